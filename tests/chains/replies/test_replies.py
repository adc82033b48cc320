"""An answer is read as what it means, or not at all."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pcsubq.answers.problem import Problem
from pcsubq.causal.pc import arrow, link, triple
from pcsubq.causal.statements import Verdict
from pcsubq.chains.chain import values_of
from pcsubq.chains.replies.choices import read_verdict
from pcsubq.chains.replies.lists import read_edges, read_triples
from pcsubq.strategies.causal_steps import show_all
from pcsubq.strategies.forms import claims_about, heading
from pcsubq.strategies.inputs import AskedPair, inputs_of
from pcsubq.strategies.registry import get_strategy
from tests.chains.replies import corpus
from tests.chains.replies.corpus import STEPS
from tests.support.shared import shared_cases

LETTERS = tuple("ABCD")
KNOWN = {"variables": LETTERS, "pair": AskedPair("A", "B")}


def label_in(reply):
    return STEPS["label"].value_of(reply, KNOWN)


@pytest.mark.parametrize("file", corpus.FILES, ids=lambda file: file.stem)
def test_no_reply_of_the_corpus_is_misread_and_most_are_read(file):
    cases = corpus.cases(file)
    assert [case["reply"] for case in cases if corpus.outcome(case) == "misread"] == []
    answered = [corpus.outcome(case) for case in cases if case["means"] is not None]
    assert answered.count("read") >= 2 / 3 * len(answered)


def test_right_replies_in_chat_layouts_are_never_marked_wrong():
    read = []
    for case in shared_cases("replies"):
        inputs = inputs_of(Problem.read(case["premise"], case["hypothesis"], benchmark=True))
        worked = get_strategy(case["strategy"]).chain.work(inputs)[case["step"] - 1]
        read.append(worked.step.value_of(case["reply"], values_of(inputs)))
        assert read[-1] in (None, worked.answer), case["fault"]
    assert read.count(None) <= len(read) / 3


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
        ("Answer: It is not the case that the hypothesis is true.", None),
        ("Answer: 0 (the hypothesis doesn't have to be true)", 0),
        ("Answer: 0. The hypothesis is true in only some graphs.", None),
        ("Answer: A is not a cause of B, so the hypothesis is true.", None),
        ("Answer: The arrows do not show it.", 0),
        ("Answer: The arrows show it.", 1),
        ("Answer: No arrow shows it.", None),
        ("Answer: Not necessarily.", 0),
        ("Answer: Cannot be determined, so 0", None),
        ("Answer: The hypothesis is not necessarily false.", None),
        ("Answer: It can be true.", None),
        ("Answer: 0 or 1", None),
        ("Answer: 1\nAnswer: 0", None),
        ("Answer: 1\n\nWait, that edge is undirected.", None),
        ("If the edge were there, the answer is 1.", None),
        ("The answer is as follows:\n0", 0),
        ('{"reasoning": "It is drawn.", "answer": 1}', 1),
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


def test_an_answer_in_two_boxes_is_read_whole_or_not_at_all():
    reply = "Directed: $\\boxed{A \\to B}$\nUndirected: $\\boxed{(C, D)}$"
    assert STEPS["edges"].value_of(reply, KNOWN) == MIXED
    assert STEPS["edges"].value_of("\\boxed{A -> B} or \\boxed{B -> A}", KNOWN) is None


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
        ("A -> B, (C, D). The edge (A, C) was removed.", None),
        ("A -> B, (C, D)\n\nWe dropped (A, C) above.", None),
        ("A -> B, (C, D), since (A, C) went", None),
        ("Directed edges: none\nUndirected edges: (C, D)", {link("C", "D")}),
        ("Directed edges: A -> B. Undirected edges: (C, D).", MIXED),
        ("A -> B.\nUndirected: (C, D) stays.", MIXED),
        ("A -> B and (C, D) stay; (A, C) is removed.", None),
        ("A → C ← B", {arrow("A", "C"), arrow("B", "C")}),
        ("AB, CD", None),
        ("(A, E)", None),
        ("None", set()),
        ("No directed edges found.", None),
        ("There are no v-structures, since (A, B) is an edge.", None),
        ("{}", set()),
        ("$\\emptyset$", set()),
        ("All but not (A, B)", None),
        ("(A, B) or (A, C)", None),
        ("(A, B, C)", None),
        ("A, B, C", None),
        ("The v-structure is unclear", None),
        ("", None),
        ("A -> B, (C, D) (no change)", MIXED),
        ("no change", None),
        ("No arrows", None),
        ("Directed: none", None),
        ("Directed: (A, B)", None),
        ("A -> B, (C, D) (all undirected)", None),
        ("A -> B; the remaining edges stay", None),
        ("(A, B), (A, C), ...", None),
        ("(A, B), (A, C),", None),
        ("(A, B), ~~(A, C)~~", None),
        ("(A, B)\nRemoved: (A, C)", None),
        ("Edges: (A, B), (C, D)\nArrows: A -> B", None),
        ("(A, B)\nSo the final graph is: (A, C)", None),
        ("none, (A, B)", None),
        ("A <-> B", None),
    ],
)
def test_edges(answer, edges):
    assert read_edges(answer, LETTERS) == edges


@pytest.mark.parametrize("answer", ["(A, C, B)", "(B,C,A)", "A - C - B", "* A → C ← B"])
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


CLAIMS = list(claims_about(KNOWN["pair"]))
tables = st.tuples(*(st.tuples(st.just(claim), st.sampled_from(Verdict)) for claim in CLAIMS))


def as_lines(table):
    return [f"{heading(claim)}: {verdict}" for claim, verdict in table]


def as_groups(table):
    groups = {
        each: [heading(claim) for claim, verdict in table if verdict is each] for each in Verdict
    }
    return [
        f"**{verdict.title()}:** {', '.join(names) or 'none'}" for verdict, names in groups.items()
    ]


def as_columns(table):
    rows = [
        f"| {a.relation} | {x} | {y} |"
        for (a, x), (_, y) in zip(table[:8:2], table[1:8:2], strict=True)
    ]
    rest = [f"| {claim.relation} | {verdict} |" for claim, verdict in table[8:]]
    return ["| Relation | A → B | B → A |", "|---|:-:|:-:|", *rows, "", *rest]


@given(tables, st.sampled_from([as_lines, as_groups, as_columns]), st.data())
def test_a_table_is_read_in_each_layout_but_only_whole(table, layout, data):
    lines = layout(table)
    assert STEPS["table"].read("\n".join(lines), KNOWN) == frozenset(table)
    lines.pop(data.draw(st.integers(0, len(lines) - 1)))
    assert STEPS["table"].read("\n".join(lines), KNOWN) in (None, frozenset(table))


@given(tables)
def test_a_table_with_a_line_twice_over_or_on_another_pair_is_not_read(table):
    lines = as_lines(table)
    other = next(verdict for verdict in Verdict if verdict is not table[0][1])
    for extra in (f"{heading(CLAIMS[0])}: {other}", "cause A -> C: never", "Or swap the last two."):
        assert STEPS["table"].read("\n".join([*lines, extra]), KNOWN) is None


def test_a_variable_may_share_a_word_with_a_relation():
    known = {"variables": ("parent", "child"), "pair": AskedPair("parent", "child")}
    table = frozenset((claim, Verdict.NEVER) for claim in claims_about(known["pair"]))
    assert STEPS["table"].read(STEPS["table"].write(table), known) == table


def test_verdicts():
    assert read_verdict("**Sometimes**.") is Verdict.SOMETIMES
    assert read_verdict("always or never") is None


MARKERS = [
    "Answer: {}",
    "**Final Answer:**\n\n{}",
    "### Answer\n```\n{}\n```",
    "<answer>{}</answer>",
]
WRAPS = ["{}", "**{}**", "`{}`", "${}$", "\\({}\\)", "\\text{{{}}}", "_{}_", '"{}"']
JOINTS = [", ", "; ", " and ", "\n", "\n- ", "\n\n* ", "\n3. ", ",\n", " \\\\ "]
ARROWS = ["{} -> {}", "{}→{}", "{} \\to {}", "{} --> {}", "{1} <- {0}", "({} ⟶ {})"]
LINKS = ["({}, {})", "({1},{0})", "{} - {}", "{} — {}", "{}--{}", "[{}, {}]"]
REMARKS = [
    *(
        "",
        ".",
        " (no change)",
        " (all undirected)",
        " (directed)",
        "\n\nHope this helps!",
        " (none)",
    ),
    *("\n\nNote: (A, D) was removed.", " (since A and B are independent)", "\nNo other edges."),
    *("\nDirected: none", "\nThat is all, so the answer is not none.", " (A, B, C)", " (3 edges)"),
]
edges = st.tuples(st.permutations(LETTERS), st.booleans())


@st.composite
def decorated(draw, items):
    wrap, joint = draw(st.sampled_from(WRAPS)), draw(st.sampled_from(JOINTS))
    answer = joint.join(map(wrap.format, items)) + draw(st.sampled_from(REMARKS))
    return "Take (B, D), the answer: 1.\n" + draw(st.sampled_from(MARKERS)).format(answer)


@settings(max_examples=400)
@given(st.lists(edges, max_size=5), st.data())
def test_decorated_edges_are_read_as_themselves_or_not_at_all(specs, data):
    meant = frozenset((arrow if directed else link)(a, b) for (a, b, *_), directed in specs)
    items = [
        data.draw(st.sampled_from(ARROWS if edge.directed else LINKS)).format(edge.tail, edge.head)
        for edge in sorted(meant)
    ]
    assert STEPS["edges"].value_of(data.draw(decorated(items or ["none"])), KNOWN) in (None, meant)


@given(st.sampled_from([0, 1]), tables, st.data())
def test_decorated_labels_and_tables_are_read_as_themselves_or_not_at_all(label, table, data):
    assert label_in(data.draw(decorated([label]))) in (None, label)
    reply = data.draw(decorated(as_lines(table)))
    assert STEPS["table"].value_of(reply, KNOWN) in (None, frozenset(table))


@pytest.mark.parametrize("marker", MARKERS)
@pytest.mark.parametrize("wrap", WRAPS)
def test_plain_decoration_costs_no_second_call(marker, wrap):
    for joint in JOINTS:
        for one, other in zip(ARROWS, LINKS, strict=True):
            items = map(wrap.format, (one.format("A", "B"), other.format("C", "D")))
            assert STEPS["edges"].value_of(marker.format(joint.join(items)), KNOWN) == MIXED


@given(st.text(st.sampled_from("AB(),-><→{}\\\n .:*01\U000f0005") | st.characters(), max_size=60))
def test_any_text_is_read_or_refused(text):
    for step in STEPS.values():
        found = step.value_of(f"Answer: {text}", KNOWN)
        assert found is None or isinstance(found, frozenset | int | Verdict)
    assert read_edges(text, ()) is None or text.strip()
