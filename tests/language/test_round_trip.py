"""Whatever the writer emits, the reader reads back the same."""

import json
from dataclasses import replace

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from pcsubq.causal.assumptions import Assumptions
from pcsubq.causal.graphs.graph import (
    DIRECTED,
    LINK,
    NONDIRECTED,
    PARTLY_DIRECTED,
    Graph,
    MarkedEdge,
)
from pcsubq.causal.statements import (
    Claim,
    Dependence,
    Independence,
    Link,
    PagEdge,
    Premise,
    Randomised,
    Relation,
    Shape,
)
from pcsubq.language.data import (
    claim_from_data,
    claim_to_data,
    premise_from_data,
    premise_to_data,
)
from pcsubq.language.reader import read_hypothesis, read_premise, split_problem
from pcsubq.language.writer import write_claim, write_premise
from pcsubq.views.graph.exports import to_dagitty
from tests.language.corpus import GRAMMAR_WORDS, NAMES

ODD = ("oil price", 'the "big" one', "a -> b", "is not")
A_NAME = st.one_of(
    st.sampled_from(NAMES),
    st.sampled_from(["A", "B", "I", "a", "X1", "X10", "X_1", "x", "X"]),
    st.lists(st.sampled_from(GRAMMAR_WORDS) | st.sampled_from(NAMES), min_size=1, max_size=3).map(
        " ".join
    ),
    # Not `st.text`, which also draws from whatever modules other tests have imported.
    st.lists(st.integers(32, 126) | st.integers(160, 0x2FFF), min_size=1, max_size=12)
    .map(lambda points: "".join(map(chr, points)))
    .filter(lambda text: text.isprintable() and text.strip()),
)


@st.composite
def problems(draw):
    names = draw(st.lists(A_NAME, min_size=2, max_size=5, unique=True))

    def claim():
        a, b, *others = draw(st.permutations(names))
        relation, negated = draw(st.sampled_from(Relation)), draw(st.booleans())
        # "A affects B through C" is read as two causes, which say the same.
        can_name = relation.shape is not Shape.ARROW and (negated or relation != "mediated")
        third = draw(st.sampled_from([None, *others * can_name]))
        return Claim(relation, a, b, negated, third=third)

    def statement():
        kind = draw(st.sampled_from([Independence, Dependence, Claim, Link, PagEdge, Randomised]))
        x, y, *others = draw(st.permutations(names))
        if kind is Randomised:
            return Randomised(x)
        if kind is Link:
            return Link(x, y, draw(st.booleans()))
        if kind is PagEdge:
            marks = draw(st.sampled_from([DIRECTED, LINK, NONDIRECTED, PARTLY_DIRECTED]))
            return PagEdge(x, y, marks.at_a, marks.at_b)
        return claim() if kind is Claim else kind(x, y, tuple(others[: draw(st.integers(0, 3))]))

    statements = dict.fromkeys(statement() for _ in range(draw(st.integers(0, 4))))
    settings = draw(st.booleans()), Assumptions(hidden_causes=draw(st.booleans()))
    unobserved = tuple(names[: draw(st.integers(0, 1))])
    return Premise(tuple(names), tuple(statements), *settings, unobserved), claim()


@settings(max_examples=400, phases=[Phase.generate])
@given(problems(), st.sampled_from(["plain", "v1", "v2"]))
def test_through_english(problem, wording):
    premise, claim = problem
    text = f"Premise: {write_premise(premise)}\nHypothesis: {write_claim(claim, wording)}"
    premise_text, hypothesis_text = split_problem(text)
    reading = read_premise(premise_text)
    assert reading.premise == premise
    assert read_hypothesis(hypothesis_text, reading) == claim


@given(problems())
def test_through_data(problem):
    premise, claim = problem
    back = premise_from_data(json.loads(json.dumps(premise_to_data(premise))))
    assert replace(back, statements=()) == replace(premise, statements=())
    assert set(back.statements) == set(premise.statements)
    assert claim_from_data(claim_to_data(claim), premise) == claim


@pytest.mark.parametrize(
    "graph",
    [
        Graph(ODD, directed=[ODD[:2], ODD[1:3]]),
        Graph(ODD, directed=[ODD[:2]], links=[ODD[:2]]),
        Graph(ODD, undirected=[ODD[:2], ODD[1:3]]),
        Graph(ODD, edges=[MarkedEdge(*ODD[:2], NONDIRECTED)], ancestral=True),
    ],
    ids=lambda graph: graph.kind.value,
)
def test_a_whole_graph(graph):
    premise = Premise(ODD, (), graph=graph)
    assert read_premise(write_premise(premise)).premise.graph == graph
    assert read_premise(to_dagitty(graph)).premise.graph == graph
    assert premise_from_data(premise_to_data(premise)) == premise
