"""What a reading holds beside its statements, and how a problem is split and limited."""

import re
from contextlib import suppress

import pytest

import pcsubq
from pcsubq.causal.engine.analysis import analyse
from pcsubq.causal.engine.contradiction import Contradiction
from pcsubq.errors import InputError, LimitError
from pcsubq.language import reader
from pcsubq.language.doubts.doubt import Unreadable
from pcsubq.language.reader import read_hypothesis, read_premise, split_problem
from pcsubq.language.text.sentences import split_sentences
from tests.support.shared import shared_cases, shared_file

STORY = (
    "Variables: oven heat, crust, proof time\n"
    "- Oven heat is correlated with crust.\n"
    "- Oven heat isn't linked to proof time.\n"
    "These are the only independences.\n"
)


def verdict(premise, hypothesis, **options):
    reading = read_premise(premise, **options, hidden_causes=False)
    return analyse(reading.premise).verdict(read_hypothesis(hypothesis, reading))


def test_each_statement_keeps_its_sentence():
    sources = [each.source for each in read_premise(STORY).premise.statements]
    assert sources == [
        "Oven heat is correlated with crust.",
        "Oven heat isn't linked to proof time.",
    ]


def test_sentences_that_are_set_aside_are_listed():
    reading = read_premise(
        "The study was funded by Acme. Heat is linked to crust. Thanks in advance!"
    )
    assert reading.set_aside == ("The study was funded by Acme.", "Thanks in advance!")


@pytest.mark.parametrize(
    ("text", "caveat"),
    [
        ("A was not significantly associated with B.", "non-significant"),
        ("A was unrelated to B (p = 0.4).", "non-significant"),
        ("A depends on B.", "statistical dependence"),
        ("We surveyed 500 hospitalised patients. A is linked to B.", "500 hospitalised patients"),
    ],
)
def test_a_reading_that_rests_on_something_says_so(text, caveat):
    (found,) = read_premise(text).caveats
    assert caveat in found


def test_a_plain_reading_has_no_caveats():
    assert read_premise(STORY).caveats == ()


def test_closed_can_be_overridden_either_way():
    assert not read_premise(STORY, closed=False).premise.closed
    assert read_premise("A ⊥ B", closed=True).premise.closed


def test_arrows_alone_are_a_whole_graph_when_read_as_closed():
    assert verdict("A -> B. B -> C.", "A directly causes C.", closed=True) == "never"
    with pytest.raises(Contradiction):
        verdict("A -> B. C -> B. A correlates with C.", "A causes C.", closed=True)
    with pytest.raises(Unreadable, match="every edge, or every independence"):
        read_premise("A -> B -> C -> D. A ⊥ C | B.", closed=True)


def test_a_name_loses_the_capital_of_its_sentence():
    text = "Rain is linked to mud. Crohn's disease is linked to IQ. Fog is linked to Asia."
    assert read_premise(text).premise.variables == (
        "rain",
        "mud",
        "Crohn's disease",
        "IQ",
        "fog",
        "Asia",
    )


def test_a_hypothesis_can_use_the_premises_abbreviations():
    reading = read_premise("Net promoter score (NPS) is correlated with churn.")
    assert read_hypothesis("Does NPS cause churn?", reading).a == "net promoter score"


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeff" + STORY,
        STORY.replace("\n", "\r\n"),
        STORY.replace("\n", "\r"),
        STORY.replace("\n", "  \n\n"),
        STORY.replace(" ", "\u00a0"),
        STORY.replace(" ", "  "),
        STORY.replace("- ", "\t•\t"),
        STORY.replace("'", "’"),
        STORY.replace("crust", "cr\u200bust"),
        STORY.replace(" with ", " with\n  "),
        "".join(f"> {line}\n" for line in STORY.splitlines()),
    ],
    ids=repr,
)
def test_text_as_people_save_it(saved):
    assert read_premise(saved).premise == read_premise(STORY).premise


def test_no_model_can_mend_a_lost_assumption():
    with pytest.raises(Unreadable, match=r'(?s)"Cats dance\.".*Forms that work') as raised:
        read_premise("A is correlated with B. Cats dance.")
    assert raised.value.model_may_help
    with pytest.raises(InputError, match="assumption") as raised:
        read_premise("A is correlated with B. They form a feedback loop.")
    assert not raised.value.model_may_help


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("Premise: A ⊥ B.\nHypothesis: A causes B.", ("A ⊥ B.", "A causes B.")),
        ("**Premise:** A ⊥ B. **Hypothesis:** A causes B.", ("A ⊥ B.", "A causes B.")),
        ("Variables: A, B\nA ⊥ B\nquestion: A -> B", ("Variables: A, B\nA ⊥ B", "A -> B")),
        ("A ⊥ B. Does A cause B?", ("A ⊥ B.", "Does A cause B?")),
        ("A ⊥ B\nDoes A cause B?\n", ("A ⊥ B", "Does A cause B?")),
        ("A ⊥ B. A causes C.", ("A ⊥ B. A causes C.", None)),
    ],
)
def test_splitting_a_problem(text, parts):
    assert split_problem(text) == parts


def test_splitting_sentences():
    text = 'Dr. Lee saw r = 0.5 (cf. Fig. 2). It was\nweak.\n- "A. B" is a name\n2) So is C'
    assert split_sentences(text) == [
        "Dr. Lee saw r = 0.5 (cf. Fig. 2).",
        "It was weak.",
        '"A. B" is a name',
        "So is C",
    ]


@pytest.mark.parametrize(
    "text",
    [
        "x" * (reader.LONGEST_TEXT + 1),
        "A ⊥ B. " * (reader.LONGEST_FREE_TEXT // 7 + 1),
        "Variables: " + ", ".join(f"X{number}" for number in range(501)),
    ],
    ids=["text", "free text", "variables"],
)
def test_text_past_a_limit_is_refused(text):
    with pytest.raises(LimitError, match="limit"):
        read_premise(text)


@pytest.mark.parametrize("blank", ["", " \n"])
def test_empty_text_is_refused(blank):
    with pytest.raises(InputError, match="premise is empty"):
        read_premise(blank)
    with pytest.raises(InputError, match="hypothesis is empty"):
        read_hypothesis(blank, read_premise(STORY))


def test_the_papers_two_stories():
    paper = shared_file("paper.txt").read_text(encoding="utf-8")
    ice_cream, junk_food = re.findall(r"Premise: (.*(?:ice cream|junk).*)\nHypothesis: (.*)", paper)
    assert verdict(*ice_cream) == "sometimes"
    assert not read_premise(junk_food[0]).premise.closed
    assert verdict(*junk_food, closed=True) == "always"


def test_the_shared_stories_take_one_round_at_most():
    for case in shared_cases("stories"):
        problem = case["premise"], case["hypothesis"]
        try:
            answer = pcsubq.ask(*problem, hidden_causes=False)
        except Unreadable as error:
            assert case["style"] == "prose", case["id"]  # These shorten their names.
            mended = pcsubq.amend({doubt: doubt.rewrites[0] for doubt in error.doubts}, *problem)
            answer = pcsubq.ask(*mended, hidden_causes=False)
        assert answer.verdict == case["verdict"], case["id"]


def test_the_shared_texts_that_must_be_read():
    for case in shared_cases("must-read"):
        assert verdict(case["premise"], case["hypothesis"]) == case["verdict"], case["premise"]


def test_the_shared_texts_that_were_misread():
    for case in shared_cases("misread"):
        with suppress(Unreadable):
            assert verdict(case["premise"], case["hypothesis"]) == case["verdict"], case["premise"]


def test_the_shared_refusals():
    for case in shared_cases("refusals"):
        with pytest.raises(InputError) as raised:
            verdict(case["premise"], case["hypothesis"])
        assert ("No causal graph fits" in str(raised.value)) == (case["kind"] == "contradiction")
