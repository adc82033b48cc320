"""What a set of nodes must do in one DAG, to separate two nodes or to adjust for an effect.

A set is valid for the total effect of a on b just if it holds no forbidden node, and d-separates
a from b once the first arrow of each causal path is taken away. The forbidden nodes are those on
causal paths, after a, and their descendants (Shpitser, VanderWeele and Robins, 2010; van der
Zander, Liśkiewicz and Textor, 2019).
"""

from pcsubq.causal.graphs.numbering import Purpose
from pcsubq.causal.graphs.pdag import Pdag, members
from pcsubq.causal.graphs.separation import closure, connected
from pcsubq.causal.graphs.through import Route


class Blocking:
    """A set serves if it has none of the `forbidden` nodes, and d-separates a and b in `dag`."""

    __slots__ = ("a", "b", "causal", "dag", "forbidden")

    def __init__(self, dag: Pdag, purpose: Purpose, a: int, b: int) -> None:
        self.a, self.b, self.dag = a, b, dag
        self.causal = self.forbidden = 0  # `causal` has the nodes on causal paths, after a
        if purpose is Purpose.ADJUSTS:
            self.causal = closure(dag.children, dag.children[a]) & closure(dag.parents, 1 << b)
        if self.causal:
            self.forbidden = closure(dag.children, self.causal)
            self.dag = dag.copy()
            self.dag.children[a] &= ~self.causal
            for node in members(dag.children[a] & self.causal):
                self.dag.parents[node] &= ~(1 << a)

    def accepts(self, held: int) -> bool:
        return not (held & self.forbidden or connected(self.dag, self.a, held) >> self.b & 1)

    def open_path(self, held: int) -> Route:
        """A shortest path from a to b that should be blocked and is not; nothing if none is."""
        parents, children = self.dag.parents, self.dag.children
        opened = closure(parents, held)
        risen = fallen = 1 << self.a
        paths: list[tuple[Route, bool]] = [((self.a,), False)]  # and whether it ends in a head
        for path, came_down in paths:
            node = path[-1]
            if node == self.b:
                return path
            passes = not held >> node & 1
            may_rise = opened >> node & 1 if came_down else passes
            above = parents[node] & ~risen if may_rise else 0
            below = children[node] & ~fallen if passes else 0
            risen |= above
            fallen |= below
            paths += [((*path, each), False) for each in members(above)]
            paths += [((*path, each), True) for each in members(below)]
        return ()

    def colliders(self, path: Route) -> int:
        """The nodes at which two of the path's arrows meet."""
        triples = zip(path, path[1:], path[2:], strict=False)
        parents = self.dag.parents
        return sum(
            1 << k for left, k, right in triples if parents[k] >> left & parents[k] >> right & 1
        )

    def most_precise(self) -> int:
        """The parents of the causal nodes that may be held (Henckel, Perković and Maathuis, 2022).

        If a causes b, this set is valid, and no valid set has a smaller asymptotic variance.
        """
        parents = 0
        for node in members(self.causal):
            parents |= self.dag.parents[node]
        return parents & ~self.forbidden
