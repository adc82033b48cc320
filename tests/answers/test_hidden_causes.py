"""Hidden common causes as users meet them: through text, data and the command."""

import json
from itertools import pairwise

import pytest

import pcsubq
from pcsubq import Claim, Graph, InputError, LimitError, Relation
from pcsubq.answers.problem import Problem
from pcsubq.causal.engine.contradiction import Contradiction
from pcsubq.language.data import claim_to_data, premise_to_data
from tests.support.command import pcsubq as command
from tests.support.shared import shared_cases

ICE_CREAM = "Ice cream is correlated with drowning. Drowning does not cause ice cream."
ASKED = "Does ice cream cause drowning?"
MARKER = (
    "A genotype is correlated with a marker. The marker is correlated with disease. "
    "The genotype is independent of disease. The marker comes before disease."
)


def verdict(premise, hypothesis, **options):
    try:
        return pcsubq.ask(premise, hypothesis, **options).verdict
    except Contradiction:
        return None


def test_the_shared_cases_on_both_readings_as_text_and_as_data():
    for case in shared_cases("hidden"):
        text, asked = case["premise"], case["hypothesis"]
        assert verdict(text, asked) == case["verdict"], text
        other = case["verdict_without_hidden_causes"]
        assert verdict(text, asked, hidden_causes=False) == other, text
        if case["verdict"] is None:
            continue
        answer = pcsubq.ask(text, asked)
        data = answer.to_dict()
        assert data["verdict_without_hidden_causes"] == other
        assert data == json.loads(json.dumps(data))
        assert bool(data["needed_hidden_causes"]) == (other is None)
        assert ("But " in answer.summary) == (other not in (None, case["verdict"]))
        assert len(str(answer).splitlines()) <= 24

        facts = premise_to_data(answer.problem.analysed.premise)
        claim = claim_to_data(answer.problem.hypothesis)
        assert verdict(facts, claim) == case["verdict"]
        assert verdict(facts | {"hidden_causes": False}, claim) == other


def test_a_correlation_and_a_denial_prove_no_cause():
    answer = pcsubq.ask(ICE_CREAM, ASKED)
    assert answer.summary == (
        "Not settled: ice cream may or may not cause drowning. "
        "But yes, if no unmeasured variable causes two of these."
    )
    assert answer.explanation[-1].endswith("ice cream <- (hidden cause) -> drowning")
    data = answer.to_dict()
    assert data["evidence"]["fails_in"]["links"] == [["ice cream", "drowning"]]
    assert data["graph"] == {
        "directed": [],
        "undirected": [],
        "possible": [["ice cream", "drowning"]],
        "links": [],
        "possible_links": [["ice cream", "drowning"]],
        "marks": [
            {"a": "ice cream", "b": "drowning", "at_a": "circle", "at_b": "arrow", "certain": True}
        ],
    }


@pytest.mark.parametrize(
    ("hypothesis", "summary"),
    [
        ("Does treatment cause recovery?", "Yes: treatment causes recovery."),
        ("Does recovery cause treatment?", "No: recovery does not cause treatment."),
        ("Treatment does not cause recovery.", "No: treatment causes recovery."),
        ("Treatment and recovery are confounded.", "No: treatment and recovery have no common"),
    ],
)
def test_a_trial_needs_no_caveat(hypothesis, summary):
    trial = "Treatment was randomly assigned. Treatment is correlated with recovery."
    answer = pcsubq.ask(trial, hypothesis)
    assert answer.summary.lower().startswith(summary.lower())
    assert "unmeasured" not in answer.summary


@pytest.mark.parametrize(
    ("said", "option", "stated", "expected"),
    [
        ("", None, None, "sometimes"),
        ("", False, None, "always"),
        ("There are no hidden confounders.", None, False, "always"),
        ("There are no hidden confounders.", True, False, "sometimes"),
        ("There may be hidden confounders.", False, True, "always"),
        ("There are no independences.", None, None, "sometimes"),
        ("Ice cream and drowning are not confounded.", None, None, "always"),
    ],
)
def test_the_text_decides_unless_it_is_overridden(said, option, stated, expected):
    problem = Problem.read(f"{ICE_CREAM} {said}", ASKED, hidden_causes=option)
    assert (problem.verdict, problem.analysed.reading.stated_hidden_causes) == (expected, stated)
    assert problem.analysed.reading.set_aside == ()


def test_data_has_every_new_statement():
    facts = {"statements": [{"x": "A", "y": "B", "independent": False}]}
    asked = {"relation": "cause", "a": "A", "b": "B"}
    assert verdict(facts, asked) == "sometimes"
    assert verdict(facts | {"randomised": ["A"]}, asked) == "always"
    edge = {"a": "A", "b": "B", "at_a": "tail", "at_b": "arrow"}
    assert verdict({"marks": [edge]}, asked) == "always"
    linked = {"links": [{"a": "A", "b": "B"}]}
    assert verdict(linked, asked | {"relation": "common_parent"}) == "always"
    assert verdict(linked | {"hidden_causes": False}, asked) is None


@pytest.mark.parametrize(
    ("facts", "cause"),
    [
        ({"variables": ["A"], "hidden_causes": "no"}, "true or false"),
        ({"variables": ["A"], "unobserved": ["U"]}, '"U"'),
        ({"variables": ["A"], "randomised": ["U"]}, '"U"'),
        ({"links": [{"a": "A", "b": "A"}]}, "twice"),
        ({"marks": [{"a": "A", "b": "B", "at_a": "o", "at_b": "arrow"}]}, "tail, circle, arrow"),
        ("U is correlated with A. U is unobserved.", "said to be unobserved"),
    ],
)
def test_a_bad_statement_on_hidden_causes_is_named(facts, cause):
    with pytest.raises(InputError, match=cause):
        pcsubq.ask(facts)


def test_an_unobserved_variable_is_shown_and_has_no_marks():
    answer = pcsubq.ask("U -> A. U -> B. U is unobserved.", "Do A and B have a common cause?")
    assert answer.verdict == "always"
    assert "U is unobserved." in " ".join(str(answer).split())
    assert [edge[:2] for edge in answer.marks.edges] == [("A", "B")]


def test_facts_that_only_a_hidden_cause_explains_are_a_finding():
    answer = pcsubq.ask(MARKER, "Does the marker cause disease?")
    assert (answer.verdict, answer.verdict_without_hidden_causes) == ("never", None)
    assert answer.summary.endswith("Only a hidden common cause explains these facts.")
    assert "has a hidden cause of marker and disease." in str(answer)
    assert answer.to_dict()["needed_hidden_causes"]["links"] == [["marker", "disease"]]


def test_a_finding_lists_the_alternatives():
    facts = "A correlates with B. A does not cause B. B does not cause A. C does not cause A."
    note, confounded, _ = pcsubq.ask(facts).to_dict()["notes"]
    assert note == "Every graph that fits has a hidden cause of A and B; or of A and C."
    assert confounded == "Either way, A and B have a common cause."


def test_a_clash_says_whether_hidden_causes_would_mend_it():
    for text, mends in (MARKER, True), ("A <-> B.", True), ("A causes B. B causes A.", False):
        with pytest.raises(Contradiction) as caught:
            pcsubq.ask(text, hidden_causes=False)
        assert caught.value.to_dict()["hidden_causes_would_fit"] is mends
        assert ("`hidden_causes=True`" in str(caught.value)) is mends


def test_both_example_graphs_outlast_the_other_lists_on_a_screen():
    facts = (
        "Stress and diet are independent. Both are correlated with blood pressure. "
        "Stress is linked to stroke, but not after controlling for blood pressure."
    )
    printed = str(pcsubq.ask(facts, "Does diet cause stroke?"))
    assert "marks a cut" in printed
    assert "<- (hidden cause) ->" in " ".join(printed.split())


def test_pairs_have_both_readings():
    (pair,) = pcsubq.ask(ICE_CREAM).to_dict()["pairs"]
    assert "Without hidden causes, ice cream causes drowning directly" in pair["summary"]
    direct = pair["relations"][0]
    assert (direct["verdict"], direct["verdict_without_hidden_causes"]) == ("sometimes", "always")


def test_a_large_closed_premise_is_proved_from_its_marks():
    names = [f"X{number}" for number in range(12)]
    arrows = [("X0", "X2"), *pairwise(names[1:])]
    premise = pcsubq.premise_from_dag(Graph(names, arrows, links=[("X5", "X9")]))
    answer = pcsubq.ask(premise, "X2 causes X4.")
    assert answer.explanation[-1].endswith("X2 causes X3, which causes X4.")
    assert any('"X0 and X3 are independent given X2."' in line for line in answer.explanation)
    assert answer.steps[0].reasoning.startswith("PC's steps assume no hidden common causes")


def test_past_a_limit_the_other_reading_is_not_used():
    names = [f"X{number}" for number in range(40)]
    tests = [
        {"x": x, "y": y, "given": names[place : place + 2], "independent": True}
        for place in range(20, 38)
        for x, y in zip(names[:10], names[10:20], strict=True)
    ]
    facts, claim = {"variables": names, "statements": tests}, Claim(Relation.CAUSE, "X0", "X10")
    with pytest.raises(LimitError, match="too large"):
        pcsubq.ask(facts, claim)


def test_the_command_takes_either_reading_and_saves_both_graphs(tmp_path):
    graph, marks = tmp_path / "graph.dagitty", tmp_path / "marks.dagitty"
    done = command("ask", ICE_CREAM, ASKED, "--graph", graph, "--marks", marks)
    assert done.stdout.startswith("Not settled: ")
    assert '"ice cream" <-> "drowning" [possible="yes"]' in graph.read_text()
    assert '"ice cream" @-> "drowning"' in marks.read_text()
    assert command("ask", ICE_CREAM, ASKED, "--no-hidden-causes").stdout.startswith("Yes: ")
    assert "--hidden-causes" in command("ask", MARKER, "--no-hidden-causes").stderr
    twice = command("ask", ICE_CREAM, "--graph", graph, "--marks", graph, "--force")
    assert (twice.returncode, "twice" in twice.stderr) == (2, True)
