"""The quick rules against the exact engine, on random graphs with random true knowledge."""

from collections import Counter
from itertools import combinations, permutations
from random import Random

import pytest

from pcsubq.causal.graphs.admg import Admg
from pcsubq.causal.graphs.numbering import Goal
from pcsubq.causal.statements import Claim, Randomised, Relation
from pcsubq.tables.verdicts.classes import Classes
from tests.tables.support import background

NAMES = "ABCDE"
GOALS = [
    Goal(relation, a, b)
    for relation in Relation
    for a, b in (combinations if relation.symmetric else permutations)(range(5), 2)
]


def random_case(rng, pieces):
    pairs = list(combinations(rng.sample(range(5), 5), 2))
    graph = Admg(
        5, [p for p in pairs if rng.random() < 0.4], [p for p in pairs if rng.random() < 0.1]
    )
    known = [
        Claim(goal.relation, NAMES[goal.a], NAMES[goal.b], not graph.meets(goal))
        for goal in rng.sample(GOALS, pieces)
    ]
    roots = [Randomised(NAMES[node]) for node in range(5) if not graph.dag.parents[node]]
    return graph, background(NAMES, *known, *roots[: bool(pieces) * rng.randrange(2)])


@pytest.mark.parametrize("pieces", [0, 6])
def test_what_the_marks_settle_is_exact(pieces):
    rng, seen = Random(pieces), Counter()
    for _ in range(10):
        graph, knowledge = random_case(rng, pieces)
        graphs = Classes(knowledge).of(graph)
        assert not graphs.clashes
        for goal in GOALS:
            quick, exact = (
                graphs.verdict(goal),
                graphs.fits.verdict(knowledge.numbering.claim(goal)),
            )
            is_complete = goal.relation is Relation.CAUSE and not pieces
            assert quick is exact or (quick == "sometimes" and not is_complete), (
                graph.arrows,
                goal,
            )
            seen[exact != "sometimes", quick != "sometimes"] += 1
    assert seen[True, True] > 0.85 * (seen[True, True] + seen[True, False])


def test_a_clash_that_the_marks_show_is_real():
    rng, clashes = Random(0), 0
    for _ in range(60):
        (graph, _), (_, knowledge) = random_case(rng, 0), random_case(rng, 3)
        graphs = Classes(knowledge).of(graph)
        if graphs.clashes:
            clashes += 1
            assert graphs.fits is None
    assert clashes > 10
