"""The outcomes of many tests of independence in one graph, all at once."""

from itertools import combinations
from math import comb

from pcsubq.causal.graphs.admg import Admg
from pcsubq.causal.graphs.lanes import connected_in_lanes
from pcsubq.causal.graphs.numbering import Test
from pcsubq.causal.graphs.pdag import mask, members
from pcsubq.causal.limits import MAX_SEARCHED_TESTS


class EveryTest:
    """The tests on some observed nodes, each with its own bit, so that a set of them is a mask.

    Where they are too many, these are the ones that hold fewest nodes fixed. `by_size` has the
    tests that hold none, one, two and so on, and `complete` says whether that is every test.
    """

    def __init__(self, size: int, observed: int) -> None:
        nodes = list(members(observed))
        self._pairs = list(combinations(nodes, 2))
        most_held = count = 0
        for held in range(len(nodes) - 1):
            count += len(self._pairs) * comb(len(nodes) - 2, held)
            most_held = held if count <= MAX_SEARCHED_TESTS else most_held
        self.complete = count <= MAX_SEARCHED_TESTS
        self._sets = [
            mask(each) for size in range(most_held + 1) for each in combinations(nodes, size)
        ]
        self._holding = {
            node: mask(place for place, held in enumerate(self._sets) if held >> node & 1)
            for node in nodes
        }
        # A ball starts from each node, and has a lane for each set.
        width = len(self._sets)
        self._starts = starts = {node: place * width for place, node in enumerate(nodes)}
        self._sources = [(1 << width) - 1 << starts[n] if n in starts else 0 for n in range(size)]
        self._held = [self._holding.get(node, 0) * mask(starts.values()) for node in range(size)]
        self.by_size = [self._holding_exactly(size) for size in range(most_held + 1)]

    def test(self, bit: int, independent: bool) -> Test:
        pair, place = divmod(bit, len(self._sets))
        return *self._pairs[pair], self._sets[place], independent

    def dependent(self, graph: Admg) -> int:
        """The tests that find a dependence. Bits that stand for no test may be set too."""
        arrows, links = dict.fromkeys(graph.arrows, -1), dict.fromkeys(graph.links, -1)
        reached = connected_in_lanes(arrows, links, self._sources, self._held)
        # The pairs that start with x are its lanes for the balls of all the later nodes.
        width, found = len(self._sets), 0
        for later, (x, start) in enumerate(reversed(self._starts.items())):
            found = found << later * width | reached[x] >> start + width
        return found

    def _holding_exactly(self, size: int) -> int:
        sets = mask(place for place, held in enumerate(self._sets) if held.bit_count() == size)
        return self._joined([sets & ~(self._holding[x] | self._holding[y]) for x, y in self._pairs])

    def _joined(self, by_pair: list[int]) -> int:
        return sum(sets << pair * len(self._sets) for pair, sets in enumerate(by_pair))
