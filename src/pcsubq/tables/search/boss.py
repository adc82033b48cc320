"""Best order score search (Andrews, Ramsey, Sanchez-Romero, Camchong and Kummerfeld, 2023).

An order of the variables gives a DAG: each takes its best parents from those before it. The search
moves one variable at a time to its best place, until no move raises the score. Moved instead to a
place drawn by its score, the variables wander among all the orders that fit well (Friedman and
Koller, 2003).
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from math import exp
from random import Random

from pcsubq.causal.graphs.pdag import mask
from pcsubq.tables.search.score import Family

_LEAST_GAIN = 1e-9  # Equivalent DAGs differ in score by rounding alone.


@dataclass(frozen=True)
class OrderedDag:
    order: tuple[int, ...]  # causes first
    parents: tuple[int, ...]  # a mask for each node

    @property
    def edges(self) -> int:
        return sum(parents.bit_count() for parents in self.parents)


Order = Sequence[int]


def random_order(earlier: Sequence[int], rng: Random) -> Order:
    """An order in which each node comes after those in its `earlier` mask."""
    waiting, order, placed = rng.sample(range(len(earlier)), len(earlier)), [], 0
    while waiting:
        order.append(node := next(each for each in waiting if not earlier[each] & ~placed))
        waiting.remove(node)
        placed |= 1 << node
    return order


def boss(families: Sequence[Family], earlier: Sequence[int], starts: Iterable[Order]) -> OrderedDag:
    """The best DAG that any of the `starts` leads to. Of DAGs that score alike, it is the first."""
    climbs = (_climb(list(start), families, earlier) for start in starts)
    return max(climbs, key=lambda climb: round(climb[0], 8))[1]


def draws(
    families: Sequence[Family], earlier: Sequence[int], start: Order, rows: int, rng: Random
) -> Iterator[OrderedDag]:
    """DAGs without end, whose orders come up in proportion to their penalised likelihood.

    It is Gibbs sampling. Between two DAGs, each node is taken out of the order and put back.
    """
    order = list(start)
    while True:
        for node in range(len(order)):
            order.remove(node)
            scores = _scores_by_place(node, order, families, earlier)
            top = max(scores.values())
            weights = [exp((score - top) * rows / 2) for score in scores.values()]
            order.insert(rng.choices(list(scores), weights)[0], node)
        yield _dag_of(order, families)[1]


def _climb(
    order: list[int], families: Sequence[Family], earlier: Sequence[int]
) -> tuple[float, OrderedDag]:
    nodes = order.copy()
    unmoved = 0
    while unmoved < len(nodes):
        nodes.append(node := nodes.pop(0))
        unmoved = 1 if _move(node, order, families, earlier) else unmoved + 1
    return _dag_of(order, families)


def _dag_of(order: Order, families: Sequence[Family]) -> tuple[float, OrderedDag]:
    best = {node: families[node].best(mask(order[:place])) for place, node in enumerate(order)}
    parents = tuple(best[node][1] for node in sorted(best))
    return sum(score for score, _ in best.values()), OrderedDag(tuple(order), parents)


def _move(node: int, order: list[int], families: Sequence[Family], earlier: Sequence[int]) -> bool:
    """Move the node to its best place in the order. Returns whether that is a new one."""
    home = order.index(node)
    del order[home]
    scores = _scores_by_place(node, order, families, earlier)
    top = max(scores.values())
    moves = top > scores[home] + _LEAST_GAIN
    order.insert(next(p for p in scores if scores[p] > top - _LEAST_GAIN) if moves else home, node)
    return moves


def _scores_by_place(
    node: int, order: Order, families: Sequence[Family], earlier: Sequence[int]
) -> dict[int, float]:
    """The score, up to a constant, with the node at each place that it may take in the order."""
    bit, own_best = 1 << node, families[node].best
    scores: dict[int, float] = {}
    before, others = 0, 0.0
    for place, other in enumerate(order):
        if not earlier[node] & ~before:
            scores[place] = others + own_best(before)[0]
        if earlier[other] & bit:
            break
        # Once the node has passed another, that one can't have it as a parent.
        others += families[other].best(before)[0] - families[other].best(before | bit)[0]
        before |= 1 << other
    else:
        scores[len(order)] = others + own_best(before)[0]
    return scores
