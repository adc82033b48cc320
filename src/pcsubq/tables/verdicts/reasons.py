"""The few tests that carry a verdict."""

from collections.abc import Iterator
from itertools import pairwise

from pcsubq.causal.graphs.numbering import Goal
from pcsubq.causal.graphs.pdag import Arrow, Pdag, members
from pcsubq.causal.graphs.separation import connected
from pcsubq.causal.statements import Verdict
from pcsubq.tables.independence import IndependenceTest
from pcsubq.tables.search.boss import OrderedDag
from pcsubq.tables.search.fitting import as_graph
from pcsubq.tables.verdicts.vote import Discovery

_MOST_TRIED = 40  # missing edges, nearest first

Carrier = tuple[IndependenceTest, bool]  # a test, and whether the best fit calls its pair independent


def carrying_tests(discovery: Discovery, goal: Goal) -> list[Carrier]:
    """The tests that tie the goal's two nodes together, and those that say which way."""
    order, parents = discovery.best_fit.found.order, discovery.best_fit.found.parents
    dag = as_graph(parents).dag

    def tested(pair: Arrow, given: int) -> Carrier:
        x, y = sorted(pair, key=order.index)
        return discovery.tester.two_sided(x, y, given), not connected(dag, x, given) >> y & 1

    def separator(pair: Arrow) -> int:
        return least_separator(dag, *sorted(pair, key=order.index))

    ends = goal.a, goal.b
    if not connected(dag, goal.a, 0) >> goal.b & 1:
        return [tested(ends, 0)]
    trails = _trails(dag, goal.a)
    statements = []
    for step in pairwise(trails[goal.b]):
        x, y = sorted(step, key=order.index)
        statements.append(tested(step, parents[y] & ~(1 << x)))
    if not dag.adjacent[goal.a] >> goal.b & 1:
        statements.append(tested(ends, separator(ends)))
    for pair in _needed_gaps(discovery, goal, dag, trails):
        given = separator(pair)
        middle = next(members(dag.adjacent[pair[0]] & dag.adjacent[pair[1]]))
        # It is the contrast, with the middle node given and not, that gives a direction.
        statements += [tested(pair, given), tested(pair, given ^ 1 << middle)]
    return list(dict.fromkeys(statements))


def least_separator(dag: Pdag, x: int, y: int) -> int:
    """Some of y's parents, with none to spare, that separate it from x, which it does not cause."""
    given = dag.parents[y]
    for node in members(given):
        if not connected(dag, x, given ^ 1 << node) >> y & 1:
            given ^= 1 << node
    return given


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


def _needed_gaps(
    discovery: Discovery, goal: Goal, dag: Pdag, trails: dict[int, tuple[int, ...]]
) -> Iterator[Arrow]:
    """The missing edges that the verdict needs: all others are filled in, from the farthest."""
    order, parents = discovery.best_fit.found.order, list(discovery.best_fit.found.parents)
    verdict = discovery.best.found.verdict(goal)
    if verdict is Verdict.SOMETIMES:
        return
    gaps = [
        (x, y)
        for place, y in enumerate(order)
        for x in order[:place]
        if x in trails and not dag.adjacent[x] >> y & 1 and dag.adjacent[x] & dag.adjacent[y]
    ]
    gaps.sort(key=lambda gap: sum(len(trails[node]) for node in gap))
    needed = []
    for x, y in reversed(gaps[:_MOST_TRIED]):
        parents[y] |= 1 << x
        filled = discovery.classes.of(OrderedDag(order, tuple(parents)))
        if filled.clashes or filled.verdict(goal) is not verdict:
            parents[y] ^= 1 << x
            needed.append((x, y))
    yield from reversed(needed)
