"""A premise that gives a whole graph, against every graph on four variables."""

from dataclasses import replace
from itertools import pairwise
from random import Random

import pytest

from pcsubq.causal.assumptions import Assumptions
from pcsubq.causal.engine.analysis import analyse
from pcsubq.causal.engine.contradiction import Contradiction
from pcsubq.causal.graphs.graph import Graph
from pcsubq.causal.graphs.oracle import premise_of
from pcsubq.causal.statements import Claim, Dependence, Independence, Premise, Relation
from tests.causal.hidden_support import every_question, random_admg, random_knowledge, true_test
from tests.support.every_graph import EveryGraph, share

WORLD = EveryGraph(tuple("ABCD"))
NAMES = WORLD.variables


def drawn_and_meant(rng, kind):
    """A graph of the kind, and the set of graphs that it stands for."""
    graph = random_admg(rng, NAMES)
    if kind == "dag":
        return graph, WORLD.only(graph.directed, graph.links)
    if kind == "cpdag":
        graph = Graph(NAMES, graph.directed)
    closed = premise_of(graph, every_independence=True)
    closed = replace(closed, assumptions=Assumptions(hidden_causes=kind == "pag"))
    fits = analyse(closed)
    return fits.marks if kind == "pag" else fits.graph, WORLD.fitting(closed)


@pytest.mark.parametrize("hidden_causes", [False, True])
@pytest.mark.parametrize("kind", ["dag", "cpdag", "pag"])
def test_a_graph_with_a_statement(kind, hidden_causes):
    rng = Random(f"{kind} {hidden_causes}")
    clashes = []
    for _ in range(25):
        graph, meant = drawn_and_meant(rng, kind)
        other = random_admg(rng, NAMES)
        finding = true_test(rng, WORLD, WORLD.only(other.directed, other.links), NAMES)
        said = rng.choice([(), (finding,), (random_knowledge(rng, NAMES),)])
        premise = Premise(NAMES, said, rng.random() < 0.5, Assumptions(hidden_causes), graph=graph)
        meant &= WORLD.fitting(replace(premise, closed=False))
        clashes.append(not meant)
        if not meant:
            with pytest.raises(Contradiction, match="No causal graph fits"):
                analyse(premise)
            continue
        fits = analyse(premise)
        for question in rng.sample(every_question(NAMES), 25):
            assert fits.verdict(question) is share(meant, WORLD.where(question)), (
                premise,
                question,
            )
    assert set(clashes) == {True, False}


@pytest.mark.parametrize("field", ["directed", "undirected"])
def test_a_hundred_variables(field):
    names = tuple(f"X{number}" for number in range(100))
    premise = Premise(names, (), graph=Graph(names, **{field: list(pairwise(names))}))
    claim = Claim(Relation.ONLY_INDIRECT, "X0", "X99", third="X50")
    assert analyse(premise).verdict(claim) == ("always" if field == "directed" else "sometimes")
    for refuted in Independence("X3", "X4"), Dependence("X3", "X5", ("X4",)):
        with pytest.raises(Contradiction) as raised:
            analyse(replace(premise, statements=(refuted,)))
        assert refuted in raised.value.clash.statements
