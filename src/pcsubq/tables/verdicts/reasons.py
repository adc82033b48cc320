"""The few tests that carry a verdict."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import combinations, islice, pairwise

from pcsubq.causal.graphs.pdag import Arrow, Pdag, first, mask, members
from pcsubq.causal.graphs.separation import closure, connected
from pcsubq.causal.questions import Question
from pcsubq.causal.statements import Claim, Independence, Link, Verdict
from pcsubq.errors import LimitError
from pcsubq.tables.independence import IndependenceTest
from pcsubq.tables.search.fitting import as_graph, least_separator
from pcsubq.tables.verdicts.vote import Discovery

_MOST_COLLIDERS = 2

# A test, and whether the best fit calls its pair independent.
Carrier = tuple[IndependenceTest, bool]


def carrying_tests(discovery: Discovery, claim: Question) -> list[Carrier]:
    """The tests that tie the question's two nodes together, and those that say which way."""
    order, parents = discovery.fits.best.found.order, discovery.fits.best.found.parents
    dag = as_graph(parents).dag

    def tested(pair: Arrow, given: int) -> Carrier:
        x, y = sorted(pair, key=order.index)
        return discovery.tester.two_sided(x, y, given), not connected(dag, x, given) >> y & 1

    def separator(pair: Arrow) -> int:
        return least_separator(dag, *sorted(pair, key=order.index))

    goal = discovery.knowledge.numbering.goal(claim)
    ends = goal.a, goal.b
    if own := discovery.test_of(goal):
        return [tested(ends, own.given)]
    if not isinstance(claim, Claim | Link):
        return []
    if not connected(dag, goal.a, 0) >> goal.b & 1:
        return [tested(ends, 0)]
    trails = _trails(dag, goal.a)
    statements = []
    for step in pairwise(trails[goal.b]):
        x, y = sorted(step, key=order.index)
        statements.append(tested(step, parents[y] & ~(1 << x)))
    if not dag.adjacent[goal.a] >> goal.b & 1:
        statements.append(tested(ends, separator(ends)))
    for pair in _orienting_gaps(discovery, claim, dag, trails[goal.b]):
        given = separator(pair)
        statements.append(tested(pair, given))
        # It is the contrast, with the middle node given and not, that gives a direction.
        if middles := dag.adjacent[pair[0]] & dag.adjacent[pair[1]]:
            statements.append(tested(pair, given ^ 1 << first(middles)))
    return list(dict.fromkeys(statements))


def _trails(dag: Pdag, start: int) -> dict[int, tuple[int, ...]]:
    """The shortest path to each node along edges of either direction, by arrows if one does."""
    trails: dict[int, tuple[int, ...]] = {start: (start,)}
    for steps in (dag.children, dag.adjacent):
        queue = list(trails)
        for node in queue:
            for other in members(steps[node]):
                if other not in trails:
                    trails[other] = (*trails[node], other)
                    queue.append(other)
    return trails


def _orienting_gaps(
    discovery: Discovery, claim: Claim | Link, dag: Pdag, path: Sequence[int]
) -> list[Arrow]:
    """The pairs whose independence gives the directions that the verdict needs."""
    graphs = discovery.found
    if graphs.fits is None or graphs.exact_verdict(claim) is Verdict.SOMETIMES:
        return []
    numbering = discovery.knowledge.numbering
    with suppress(LimitError):
        evidence = graphs.fits.evidence(claim)
        if derivation := evidence.derivation:
            pairs = [
                (s.independence.x, s.independence.y) for s in derivation.steps if s.independence
            ]
            if len(derivation.paths) == 2:
                pairs.append((derivation.paths[0][1], derivation.paths[1][1]))
            # Where knowledge gives the first direction, no rule of FCI's is named.
            forcing = [(s.x, s.y) for s in evidence.forced_by if isinstance(s, Independence)]
            return [numbering.edge(pair) for pair in pairs or forcing]

    # With no hidden causes, directions spread from colliders. These are the nearest.
    nearby = [*path, *members(closure(dag.parents, mask(path)) & ~mask(path))]
    colliding = (combinations(members(dag.parents[node]), 2) for node in nearby)
    apart = ((x, y) for pairs in colliding for x, y in pairs if not dag.adjacent[x] >> y & 1)
    return list(islice(apart, _MOST_COLLIDERS))
