"""The outcomes of many tests of independence in one graph, all at once."""

from itertools import combinations
from math import comb

from pcsubq.causal.graphs.admg import Admg
from pcsubq.causal.graphs.numbering import Test
from pcsubq.causal.graphs.pdag import mask, members
from pcsubq.causal.limits import MAX_SEARCHED_TESTS


class EveryTest:
    """The tests on some observed nodes, each with its own bit, so that a set of them is a mask.

    Where they are too many, these are the ones that hold fewest nodes fixed. `by_size` has the
    tests that hold none, one, two and so on, and `complete` says whether that is every test.
    """

    def __init__(self, observed: int) -> None:
        nodes = list(members(observed))
        self._pairs = list(combinations(nodes, 2))
        most_held = count = 0
        for size in range(len(nodes) - 1):
            count += len(self._pairs) * comb(len(nodes) - 2, size)
            most_held = size if count <= MAX_SEARCHED_TESTS else most_held
        self.complete = count <= MAX_SEARCHED_TESTS
        self._sets = [
            mask(each) for size in range(most_held + 1) for each in combinations(nodes, size)
        ]
        self._holding = {
            node: mask(place for place, held in enumerate(self._sets) if held >> node & 1)
            for node in nodes
        }
        self.by_size = [self._holding_exactly(size) for size in range(most_held + 1)]

    def test(self, bit: int, independent: bool) -> Test:
        pair, place = divmod(bit, len(self._sets))
        return *self._pairs[pair], self._sets[place], independent

    def dependent(self, graph: Admg) -> int:
        """The tests that find a dependence. Bits that stand for no test may be set too."""
        balls = {x: self._ball(graph, x) for x in {x for x, _ in self._pairs}}
        return self._joined([balls[x][y] for x, y in self._pairs])

    def _holding_exactly(self, size: int) -> int:
        sets = mask(place for place, held in enumerate(self._sets) if held.bit_count() == size)
        return self._joined([sets & ~(self._holding[x] | self._holding[y]) for x, y in self._pairs])

    def _joined(self, by_pair: list[int]) -> int:
        return sum(sets << pair * len(self._sets) for pair, sets in enumerate(by_pair))

    def _ball(self, graph: Admg, source: int) -> list[int]:
        """Per node, the sets given which it is d-connected to the source.

        This is `separation.connected`, with a bit for each set where that has a bit for each node.
        """
        arrows = graph.dag.arrows()
        held = [self._holding.get(node, 0) for node in range(len(graph.dag.parents))]
        rising, falling = [0] * len(held), [0] * len(held)
        rising[source] = falling[source] = (1 << len(self._sets)) - 1
        before = None
        while before != rising + falling:
            before = rising + falling
            for tail, head in arrows:
                above = rising[head] & ~held[tail]
                rising[tail] |= above
                falling[tail] |= above
                falling[head] |= falling[tail] & ~held[head]
                rising[head] |= falling[tail] & held[head]
        return falling
