import pytest
from hypothesis import given
from hypothesis import strategies as st

from pcsubq.causal.pc import arrow, link, triple
from pcsubq.causal.statements import Claim, Relation, Verdict
from pcsubq.chains.replies.lists import read_edges, read_triples
from pcsubq.chains.replies.parts import split_reply
from pcsubq.chains.replies.verdicts import read_label, read_table, read_verdict
from pcsubq.strategies.causal_steps import show_all

LETTERS = tuple("ABCD")


def label_in(reply):
    answer = split_reply(reply).answer
    return None if answer is None else read_label(answer)


@pytest.mark.parametrize(
    ("reply", "label"),
    [
        ("Answer: 1", 1),
        ("So it holds.\n**Answer:** 1", 1),
        ("**Answer**: 0.", 0),
        ("Answer: **True**", 1),
        ("Thus $\\boxed{0}$", 0),
        ("\\[\n\\boxed{\\text{True}}\n\\]", 1),
        ("(FINAL) ANSWER: 1", 1),
        ("### Final Answer\n\n0", 0),
        ("Answer: let me think.\nA -> B is absent.\nAnswer: 0", 0),
        ("Answer: 1\nWait, no.\nAnswer: 0", 0),
        ("Answer: 1\n\nQuestion: Graph: (A, B)\nReasoning: no.\nAnswer: 0", 1),
        ("Question: does it hold?\nIt does.\nAnswer: 1", 1),
        ("Answer:\n```\n1\n```", 1),
        ("<answer>0</answer>", 0),
        ("Answer: 0 (False)", 0),
        ("Answer: Yes, it must.", 1),
        ("Answer: No.", 0),
        ("Answer: The hypothesis is not necessarily true.", 0),
        ('Answer: The hypothesis "A directly affects B." is false.', 0),
        ("So the answer is 1.", 1),
        ("Answer: 0, since we cannot tell the direction.", 0),
        ("Answer: The hypothesis need not be true.", 0),
        ("Answer: It is not the case that the hypothesis is true.", 0),
        ("Answer: 0 (the hypothesis doesn't have to be true)", 0),
        ("Answer: 0. The hypothesis is true in only some graphs.", 0),
        ("Answer: A is not a cause of B, so the hypothesis is true.", 1),
        ("Answer: The arrows do not show it.", 0),
        ("Answer: The arrows show it.", 1),
        ("Answer: No arrow shows it.", 0),
        ("Answer: Not necessarily.", 0),
        ("Answer: Cannot be determined, so 0", 0),
        ("Answer: The hypothesis is not necessarily false.", None),
        ("Answer: It can be true.", None),
        ("Answer: 0 or 1", None),
        ("Answer: True or False", None),
        ("Answer: 1 (False)", None),
        ("Answer: 10", None),
        ("Answer: 0.5", None),
        ("Answer: We cannot tell if the hypothesis is true.", None),
        ("Answer: 1. A correlates with B\n2. B correlates with C", None),
        ("Answer: No edges", None),
        ("It needs an arrow.\n\nQuestion: another?\nAnswer: 1", None),
    ],
)
def test_labels(reply, label):
    assert label_in(reply) == label


def test_a_reply_with_no_marker_has_no_answer():
    assert split_reply("Reasoning: A points to B.") == ("A points to B.", None, False)


MIXED = {arrow("A", "B"), link("C", "D")}


@pytest.mark.parametrize(
    ("answer", "edges"),
    [
        ("A -> B, (C, D)", MIXED),
        ("A→B, C - D", MIXED),
        ("B <- A; D–C", MIXED),
        ("$A \\rightarrow B$, $(D,C)$", MIXED),
        ("\\boxed{\\{A \\to B, (C, D)\\}}", MIXED),
        ("{(A→B), (C,D)}", MIXED),
        ("[('C', 'D')], A --> B", MIXED),
        ("\n- A -> B\n- C -- D\n", MIXED),
        ("\n1. **A → B**\n2. C — D", MIXED),
        ("```text\nA -> B\n(C, D)\n```", MIXED),
        ("Directed edges: A -> B\n\nUndirected edges: (C, D)", MIXED),
        ("The graph is A -> B and (c, d).", MIXED),
        ("A -> B, (C, D). The edge (A, C) was removed.", MIXED),
        ("A -> B, (C, D)\n\nWe dropped (A, C) above.", MIXED),
        ("A -> B, (C, D), since (A, C) went", MIXED),
        ("Directed edges: none\nUndirected edges: (C, D)", {link("C", "D")}),
        ("Directed edges: A -> B. Undirected edges: (C, D).", MIXED),
        ("A -> B.\nThe edge (C, D) stays undirected.", MIXED),
        ("A -> B and (C, D) stay; (A, C) is removed.", MIXED),
        ("A → C ← B", {arrow("A", "C"), arrow("B", "C")}),
        ("AB, CD", {link("A", "B"), link("C", "D")}),
        ("(A, E)", {link("A", "E")}),
        ("None", set()),
        ("No directed edges found.", set()),
        ("There are no v-structures, since (A, B) is an edge.", set()),
        ("{}", set()),
        ("$\\emptyset$", set()),
        ("All but not (A, B)", None),
        ("(A, B) or (A, C)", None),
        ("(A, B, C)", None),
        ("A, B, C", None),
        ("The v-structure is unclear", None),
        ("", None),
    ],
)
def test_edges(answer, edges):
    assert read_edges(answer, LETTERS) == edges


@pytest.mark.parametrize("answer", ["(A, C, B)", "(B,C,A)", "A - C - B", "* A → C ← B", "ACB"])
def test_paths(answer):
    assert read_triples(answer, LETTERS) == {triple("A", "C", "B")}


def test_edges_are_no_paths():
    assert read_triples("(A, B), (B, C)", LETTERS) is None


AWKWARD = ("R&D spend", "p44/42", "net margin", "margin", "day-30 use", "LTV (USD)", "a, b", "no")


@given(st.sets(st.tuples(st.permutations(AWKWARD), st.booleans()).map(lambda t: (*t[0][:2], t[1]))))
def test_written_edges_are_read_back_under_any_names(specs):
    edges = frozenset(arrow(a, b) if directed else link(a, b) for a, b, directed in specs)
    assert read_edges(show_all(edges), AWKWARD) == edges


def test_names_of_several_words_need_not_be_known():
    found = read_edges("junk food -> obesity, (screen time, obesity)", ())
    assert found == {arrow("junk food", "obesity"), link("screen time", "obesity")}


@pytest.mark.parametrize(
    "answer",
    [
        "direct cause A -> B: always\ndirect cause B -> A: never\ncommon effect: sometimes",
        "- **Direct cause** A→B: Always; B→A: Never\n- **Common effect**: Sometimes",
        "Direct cause:\n  A -> B: always\n  A <- B: never\ncollider of A and B = sometimes",
        "| direct_cause(A, B) | always |\n| direct_cause(B, A) | never |\n"
        "| common_effect | sometimes |",
    ],
)
def test_tables(answer):
    assert dict(read_table(answer, ("A", "B"), LETTERS)) == {
        Claim(Relation.DIRECT_CAUSE, "A", "B"): Verdict.ALWAYS,
        Claim(Relation.DIRECT_CAUSE, "B", "A"): Verdict.NEVER,
        Claim(Relation.COMMON_EFFECT, "A", "B"): Verdict.SOMETIMES,
    }


@pytest.mark.parametrize(
    "answer", ["cause A -> B: always\ncause A -> B: never", "cause A -> C: always", "always"]
)
def test_tables_that_say_nothing_clear(answer):
    assert read_table(answer, ("A", "B"), LETTERS) is None


def test_verdicts():
    assert read_verdict("**Sometimes**.") is Verdict.SOMETIMES
    assert read_verdict("always or never") is None


@given(st.text(st.sampled_from("AB(),-><→{}\\\n .:*01\U000f0005") | st.characters(), max_size=60))
def test_any_text_is_read_or_refused(text):
    assert label_in(f"Answer: {text}") in (0, 1, None)
    for found in (read_edges(text, LETTERS), read_triples(text, ()), read_table(text, "AB", "AB")):
        assert found is None or isinstance(found, frozenset)
