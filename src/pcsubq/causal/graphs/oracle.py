"""From a DAG to the statements that are true of it."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial
from itertools import combinations
from math import comb

from pcsubq.causal.graphs.graph import Graph
from pcsubq.causal.graphs.numbering import Numbering
from pcsubq.causal.graphs.pdag import Pdag, members
from pcsubq.causal.graphs.separation import connected
from pcsubq.causal.limits import MAX_STATEMENTS
from pcsubq.causal.refusals import PastLimit, Reason
from pcsubq.causal.statements import Dependence, Independence, Premise

Ball = Callable[[int, int], int]  # `connected`, for one DAG


def d_separated(dag: Graph, x: str, y: str, given: Iterable[str] = ()) -> bool:
    numbering = Numbering(dag.variables)
    [(source, target, mask, _)], _ = numbering.statements((Independence(x, y, tuple(given)),))
    return not connected(numbering.dag(dag), source, mask) >> target & 1


def premise_of(dag: Graph, *, every_independence: bool) -> Premise:
    """The closed premise of a DAG: its correlations, then its independences, pair by pair.

    Without `every_independence`, a pair gets one separating set, with no variable to spare.
    """
    numbering = Numbering(dag.variables)
    names, full = numbering.names, numbering.dag(dag)
    size = len(names)
    if every_independence and comb(size, 2) << max(size - 2, 0) > MAX_STATEMENTS:
        raise PastLimit(Reason.TOO_MANY_INDEPENDENCES, size=size, limit=MAX_STATEMENTS)
    ball = cache(partial(connected, full))
    separators = _every_separator if every_independence else _one_separator
    pairs = list(combinations(range(size), 2))
    dependences = [Dependence(names[x], names[y]) for x, y in pairs if ball(x, 0) >> y & 1]
    independences = [
        Independence(names[x], names[y], tuple(names[node] for node in members(given)))
        for x, y in pairs
        if not full.adjacent[x] >> y & 1
        for given in separators(full, ball, x, y)
    ]
    return Premise(names, (*dependences, *independences), closed=True)


def _every_separator(dag: Pdag, ball: Ball, x: int, y: int) -> Iterator[int]:
    others = [1 << node for node in range(len(dag.adjacent)) if node not in (x, y)]
    for size in range(len(others) + 1):
        for given in map(sum, combinations(others, size)):
            if not ball(x, given) >> y & 1:
                yield given


def _one_separator(dag: Pdag, ball: Ball, x: int, y: int) -> Iterator[int]:
    if not ball(x, 0) >> y & 1:
        yield 0
        return
    # The parents of whichever comes later separate the two.
    if ball(y, dag.parents[y]) >> x & 1:
        x, y = y, x
    given = dag.parents[y]
    for parent in members(given):
        if not ball(y, given ^ 1 << parent) >> x & 1:
            given ^= 1 << parent
    yield given
