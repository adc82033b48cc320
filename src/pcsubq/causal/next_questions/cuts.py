"""The smallest set that d-separates two nodes of one DAG, as a minimum cut.

A set d-separates two nodes just if it separates them in the moral graph of their ancestors and its
own (Lauritzen et al., 1990). Ancestors are all that a smallest set needs, so it is a minimum cut
of one undirected graph (Acid and de Campos, 1996).
"""

from pcsubq.causal.graphs.blocking import Blocking
from pcsubq.causal.graphs.pdag import first, members
from pcsubq.causal.graphs.separation import closure


class Cuts:
    """The sets that serve in one graph."""

    def __init__(self, blocking: Blocking) -> None:
        self.blocking = blocking
        self._moral_graphs: dict[int, list[int]] = {}

    def smallest(self, included: int, allowed: int) -> int | None:
        """A smallest set of allowed nodes that serves and has all the included; None if none does.

        Of several, it is the one nearest to b, which as a rule gives the more precise estimate.
        """
        a, b = self.blocking.a, self.blocking.b
        allowed &= ~self.blocking.forbidden
        if included & ~allowed:
            return None
        ancestors = closure(self.blocking.dag.parents, 1 << a | 1 << b | included)
        cut = _minimum_cut(self._moral_graph(ancestors), b, a, included, allowed)
        return None if cut is None else cut | included

    def _moral_graph(self, ancestors: int) -> list[int]:
        if ancestors not in self._moral_graphs:
            parents = self.blocking.dag.parents
            around = self._moral_graphs[ancestors] = [0] * len(parents)
            for node in members(ancestors):
                family = parents[node] | 1 << node
                for member in members(family):
                    around[member] |= family
        return self._moral_graphs[ancestors]


def _minimum_cut(around: list[int], start: int, end: int, gone: int, allowed: int) -> int | None:
    """The fewest allowed nodes that meet each path from start to end that avoids the `gone`.

    It adds paths that share no allowed node for as long as it can (Menger's theorem). A search
    that enters a node of an earlier path goes on from the node before it on that path.
    """
    before: dict[int, int] = {}  # for each node on a path, the one before it
    while True:
        entered, left = gone | 1 << start, [start]
        came_from = {start: (start, start)}  # for each node that was left: from where, into what
        for node in left:
            waiting = around[node] & ~entered
            while waiting and not waiting >> end & 1:
                other = first(waiting)
                entered |= 1 << other
                if not allowed >> other & 1:  # Any number of paths may pass through it.
                    waiting |= around[other]
                elif (onward := before.get(other, other)) not in came_from:
                    came_from[onward] = node, other
                    left.append(onward)
                waiting &= ~entered
            if waiting:
                break
        else:
            return sum(
                1 << each for each in before if entered >> each & 1 and each not in came_from
            )
        if node == start:
            return None
        while node != start:
            node, other = came_from[node]
            if node == other:  # The new path goes back through this node, which frees it.
                del before[other]
            else:
                before[other] = node
