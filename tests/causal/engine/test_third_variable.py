"""Claims that name their third variable, against every graph on four variables, and networkx."""

from dataclasses import replace
from itertools import permutations
from random import Random

import networkx as nx
import pytest

from pcsubq.causal.engine.analysis import analyse
from pcsubq.causal.graphs.graph import Graph
from pcsubq.causal.statements import Claim, Premise, Relation, Shape
from tests.causal.hidden_support import check_everything, random_premise
from tests.support.every_graph import EveryGraph

RELATIONS = [relation for relation in Relation if relation.shape is not Shape.ARROW]
FOUR = EveryGraph(tuple("ABCD"))


def claims(world):
    return [
        Claim(relation, a, b, third=k)
        for relation in RELATIONS
        for a, b, k in permutations(world.variables, 3)
    ]


@pytest.mark.parametrize("hidden_causes", [False, True])
@pytest.mark.parametrize("closed", [False, True])
def test_as_questions_and_as_knowledge(closed, hidden_causes):
    rng = Random(f"{closed} {hidden_causes}")
    for _ in range(12):
        premise = random_premise(rng, FOUR, closed=closed, hidden_causes=hidden_causes)
        known = replace(rng.choice(claims(FOUR)), negated=rng.random() < 0.7)
        for each in (premise, replace(premise, statements=(*premise.statements, known))):
            check_everything(rng, FOUR, each, questions=rng.sample(claims(FOUR), 30), explained=2)


def test_a_common_cause_in_larger_graphs_is_two_separate_paths():
    rng = Random(0)
    names = tuple("ABCDEFGH")
    found = set()
    for _ in range(25):
        arrows = [(a, b) for a, b in permutations(names, 2) if a < b and rng.random() < 0.4]
        fits = analyse(Premise(names, (), graph=Graph(names, arrows)))
        for k, a, b in rng.sample(list(permutations(names, 3)), 60):
            flow = nx.DiGraph([*arrows, (a, "end"), (b, "end")])
            flow.add_node(k)
            expected = nx.node_connectivity(flow, k, "end") == 2
            found.add(expected)
            assert fits.verdict(Claim(Relation.COMMON_CAUSE, a, b, third=k)).label == expected
    assert found == {True, False}
