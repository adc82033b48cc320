"""Input that makes no sense, or is past a limit."""

import pickle
from itertools import combinations

import pytest

from pcsubq.causal.assumptions import Assumptions
from pcsubq.causal.engine.analysis import analyse, fits_of_graph
from pcsubq.causal.graphs.graph import Graph
from pcsubq.causal.graphs.meek import cpdag
from pcsubq.causal.graphs.oracle import premise_of
from pcsubq.causal.limits import MAX_OPEN_VARIABLES, MAX_STATEMENTS, MAX_VARIABLES
from pcsubq.causal.questions import Adjustment
from pcsubq.causal.statements import Claim, Dependence, Independence, Premise, Relation
from pcsubq.errors import InputError, LimitError
from tests.causal.support import graph, letters, sufficient


def names(count):
    return tuple(f"X{number}" for number in range(count))


@pytest.mark.parametrize("closed", [True, False])
@pytest.mark.parametrize(
    ("variables", "statement", "message"),
    [
        ("", None, "no variables"),
        ("ABA", None, '"A" is listed twice'),
        ("AB", Dependence("A", "Q", source="A is tied to Q."), '"A is tied to Q." names "Q"'),
        ("AB", Independence("A", "B", ("Q",)), 'names "Q", which is not among the variables: A, B'),
        ("AB", Independence("A", "A"), 'names "A" twice'),
        ("AB", Independence("A", "B", ("B",)), 'names "B" twice'),
        ("AB", Claim(Relation.CAUSE, "B", "B"), 'names "B" twice'),
    ],
)
def test_a_premise_that_makes_no_sense(closed, variables, statement, message):
    with pytest.raises(InputError, match=message):
        analyse(sufficient(tuple(variables), (statement,) if statement else (), closed))


@pytest.mark.parametrize("closed", [True, False])
@pytest.mark.parametrize(("pair", "message"), [("AQ", "not among"), ("AA", "twice")])
def test_a_claim_that_makes_no_sense(closed, pair, message):
    fits = analyse(sufficient(letters(2), (), closed))
    for question in fits.verdict, fits.evidence:
        with pytest.raises(InputError, match=message):
            question(Claim(Relation.CAUSE, *pair))


@pytest.mark.parametrize(
    ("function", "given", "message"),
    [
        (cpdag, graph("A>B B>C C>A"), "cycle"),
        (cpdag, graph("A-B"), "no direction"),
        (fits_of_graph, graph("A>B B>A"), "No DAG fits"),
        (fits_of_graph, graph("A>A"), "twice"),
        (fits_of_graph, Graph(("A",), (("A", "B"),)), "not among"),
        (fits_of_graph, Graph(("A", "B"), possible=(("A", "B"),)), "may be absent"),
    ],
)
def test_a_graph_that_makes_no_sense(function, given, message):
    with pytest.raises(InputError, match=message):
        function(given)


def test_limits_on_size():
    many = tuple(Dependence(x, y, (z,)) for x, y, z in combinations(names(40), 3))
    for premise in (
        sufficient(names(MAX_VARIABLES + 1), (), closed=True),
        sufficient(letters(2), (Dependence("A", "B"),) * (MAX_STATEMENTS + 1), closed=True),
        sufficient(names(MAX_OPEN_VARIABLES + 1), ()),
        sufficient(names(40), many),
    ):
        with pytest.raises(LimitError, match="the limit is"):
            analyse(premise)
    with pytest.raises(LimitError, match="One separating set"):
        premise_of(Graph(names(20)), every_independence=True)


@pytest.mark.parametrize("closed", [True, False])
def test_no_time_means_no_answer(closed):
    with pytest.raises(LimitError, match="did not finish"):
        analyse(sufficient(letters(2), (Dependence("A", "B"),), closed), seconds=0)


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"cycles": True}, "no cycles"),
        ({"faithfulness": False}, "faithfulness"),
        ({"selection": True}, "no selection"),
    ],
)
def test_an_assumption_that_the_engine_needs(change, words):
    assert analyse(sufficient(letters(2), (), True)).graph.undirected
    with pytest.raises(InputError, match=f"every verdict needs: {words}"):
        analyse(Premise(letters(2), (), True, Assumptions(**change)))


@pytest.mark.parametrize("closed", [True, False])
@pytest.mark.parametrize(
    ("question", "message"),
    [
        (Claim(Relation.CAUSE, "A", "B", third="C"), 'names a third variable, "C"'),
        (Adjustment("A", "B"), "asks for a list"),
        (Adjustment("A", "B", ("C", "B")), 'names "B" twice'),
        (Adjustment("A", "B", ("Q",)), '"Q", which is not among'),
    ],
)
def test_a_question_that_the_engine_does_not_decide(closed, question, message):
    with pytest.raises(InputError, match=message):
        analyse(sufficient(letters(3), (), closed)).verdict(question)


@pytest.mark.parametrize("closed", [True, False])
def test_a_third_variable_in_a_relation_of_two_is_refused(closed):
    with pytest.raises(InputError, match="third variable"):
        analyse(sufficient(letters(4), (Claim(Relation.CAUSE, "A", "B", third="C"),), closed))


def test_a_refusal_is_data():
    statement = Dependence("A", "Q", source="A is tied to Q.", span=(3, 18))
    with pytest.raises(InputError) as caught:
        analyse(sufficient(letters(2), (statement,), closed=True))
    assert pickle.loads(pickle.dumps(caught.value)).to_dict() == {
        "kind": "input",
        "reason": "unknown_variable",
        "message": '"A is tied to Q." names "Q", which is not among the variables: A, B.',
        "sentences": [{"text": "A is tied to Q.", "span": [3, 18]}],
        "name": "Q",
        "variables": ["A", "B"],
    }
