"""What a table says to the questions that are not about one cause."""

import json

import pytest

from pcsubq import Adjustment, Independence, InputError, Link, ask, discover
from tests.tables.support import linear

# Z confounds X and Y. The instruments I and J show which way the edges point.
ARROWS = "IX JX ZX ZY XY"
TABLE = linear(ARROWS, 4000, seed=1)
GRAPH = "dag { " + "; ".join(f"{a} -> {b}" for a, b in ARROWS.split()) + " }"


def test_the_set_to_adjust_for_is_that_of_the_true_graph():
    question = "What should I adjust for to estimate the effect of X on Y?"
    answer = discover(TABLE, question)
    data = json.loads(json.dumps(answer.to_dict()))
    assert answer.adjustment_sets == ask(GRAPH, question).adjustment_sets == [("Z",)]
    assert (data["adjustment_sets"], data["verdict"], data["pairs"]) == ([["Z"]], None, None)
    check = discover(TABLE, Adjustment("X", "Y", ("Z",)))
    assert (check.verdict, [check.support]) == ("always", data["adjustment"]["supports"])


def test_a_set_that_fails_is_told_from_one_that_works():
    answer = discover(TABLE, Adjustment("X", "Y", ()))
    assert answer.verdict == "never"
    assert answer.to_dict()["adjustment"]["flaws"][0]["path"] == ["X", "Z", "Y"]
    assert "Adjusting for Z works" in str(answer)


@pytest.mark.parametrize("rows", [40, 150, 400])
@pytest.mark.parametrize("hidden_causes", [True, False])
def test_a_set_is_listed_only_if_it_would_pass_as_a_set_to_check(rows, hidden_causes):
    table = linear(ARROWS, rows)
    listed = discover(table, Adjustment("X", "Y"), hidden_causes=hidden_causes).adjustment_sets
    check = discover(table, Adjustment("X", "Y", ("Z",)), hidden_causes=hidden_causes)
    assert listed == [("Z",)] * (check.verdict == "always")
    assert rows > 40 or not listed


@pytest.mark.parametrize(
    ("question", "verdict"),
    [
        ("Are I and J independent?", "always"),
        ("Are I and J independent given Y?", "never"),
        ("Are I and Y dependent given X and Z?", "never"),
    ],
)
def test_an_independence_is_answered_with_its_own_test(question, verdict):
    data = discover(TABLE, question).to_dict()
    assert (data["verdict"], len(data["tests"]), data["support"] > 0.75) == (verdict, 1, True)


def test_a_known_independence_is_kept_whatever_its_test_says():
    answer = discover(TABLE, "Are Y and I independent?", "I and Y are independent.")
    assert (answer.verdict, answer.to_dict()["basis"]) == ("always", "knowledge")
    assert "strongly reject" in str(answer)


def test_few_rows_show_no_independence():
    table = linear("", 40, extra="ABC")
    assert discover(table, Independence("A", "B")).to_dict()["basis"] == "too_few_rows"
    assert discover(table, "What independences does this graph imply?").independences == []


def test_the_independences_that_are_listed_are_true():
    answer = discover(TABLE, "What independences does this graph imply?")
    assert len(answer.independences) == len(answer.to_dict()["independences"]) == 5
    assert {ask(GRAPH, each).verdict for each in answer.independences} == {"always"}


def test_a_link_is_ruled_out_only_where_an_instrument_shows_it():
    assert discover(TABLE, Link("X", "Y")).verdict == "never"
    assert discover(TABLE, Link("I", "X")).verdict == "sometimes"
    assert discover(TABLE, Link("I", "X"), hidden_causes=False).verdict == "never"


def test_what_would_settle_it_does_so_when_it_is_known():
    settling = discover(TABLE, "Does I cause X?").to_dict(settle=True)["settling"]
    outcomes = [*settling["experiments"][0]["outcomes"], *settling["knowledge"]]
    assert len(outcomes) >= 4
    for each in outcomes:
        hidden = each.get("hidden_causes")
        know = each["sentence"] if hidden is None else None
        assert discover(TABLE, "Does I cause X?", know, hidden).verdict == each["verdict"]


def test_a_whole_graph_answers_them_too():
    assert discover(TABLE, Adjustment("X", "Y"), GRAPH).adjustment_sets == [("Z",)]


def test_knowledge_that_contradicts_itself_comes_with_ways_out():
    with pytest.raises(InputError) as caught:
        discover(TABLE, know="X causes Y. Y causes X.")
    assert len(caught.value.ways_out) == 2
