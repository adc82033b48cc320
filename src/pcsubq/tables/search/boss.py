"""Best order score search (Andrews, Ramsey, Sanchez-Romero, Camchong and Kummerfeld, 2023).

An order of the variables gives a DAG: each takes its best parents from those before it. The search
moves one variable at a time to its best place, until no move raises the score.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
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


def _climb(
    order: list[int], families: Sequence[Family], earlier: Sequence[int]
) -> tuple[float, OrderedDag]:
    nodes = order.copy()
    unmoved = 0
    while unmoved < len(nodes):
        nodes.append(node := nodes.pop(0))
        unmoved = 1 if _move(node, order, families, earlier) else unmoved + 1

    best = {node: families[node].best(mask(order[:place])) for place, node in enumerate(order)}
    parents = tuple(best[node][1] for node in sorted(best))
    return sum(score for score, _ in best.values()), OrderedDag(tuple(order), parents)


def _move(node: int, order: list[int], families: Sequence[Family], earlier: Sequence[int]) -> bool:
    """Move the node to its best place in the order. Returns whether that is a new one."""
    home = order.index(node)
    del order[home]
    bit, own_best = 1 << node, families[node].best
    scores: dict[int, float] = {}  # by place, up to a constant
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
    top = max(scores.values())
    moves = top > scores[home] + _LEAST_GAIN
    order.insert(next(p for p in scores if scores[p] > top - _LEAST_GAIN) if moves else home, node)
    return moves
