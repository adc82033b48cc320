"""The partial ancestral graph (PAG) that the engine works on, and what can be read from its marks.

Two nodes are adjacent if no set separates them. A mark at a's end of an edge to b is a tail if a
causes b, an arrowhead if it does not, and a circle if that is not known. No sample is taken to be
selected, so a tail always has an arrowhead at the other end.

Where a – k – b has no edge from a to b and is not marked as a collider, k causes a or b. So a path
on which every such triple is unshielded, and no arrowhead points back, is all tails once its first
mark is one. Zhang (2008) calls such a path uncovered and potentially directed.
"""

from collections.abc import Iterator

from pcsubq.causal.graphs.admg import Admg
from pcsubq.causal.graphs.graph import Graph, Mark, MarkedEdge, Marks
from pcsubq.causal.graphs.pdag import Arrow, Pdag, first, mask, members
from pcsubq.causal.graphs.relations import Trail, unshielded_paths, unwind
from pcsubq.causal.graphs.separation import closure
from pcsubq.causal.graphs.through import Route

End = tuple[int, int, bool]  # a mark: a node, its neighbour, and whether it causes that neighbour


class Pag:
    """Each list holds a mask of neighbours per node. Circles get marked; nothing else changes."""

    __slots__ = ("adjacent", "children", "heads", "onward", "parents", "points")

    def __init__(self, adjacent: list[int]) -> None:
        self.adjacent = adjacent
        self.heads = [0] * len(adjacent)  # node ←* neighbour
        self.onward = adjacent.copy()  # any other: those that the node may cause
        self.points = [0] * len(adjacent)  # node *→ neighbour
        self.children = [0] * len(adjacent)  # node → neighbour
        self.parents = [0] * len(adjacent)  # node ← neighbour

    def copy(self) -> "Pag":
        twin = Pag(self.adjacent)
        twin.heads[:], twin.onward[:], twin.points[:] = self.heads, self.onward, self.points
        twin.children[:], twin.parents[:] = self.children, self.parents
        return twin

    def put(self, node: int, other: int, causes: bool) -> None:
        """Mark the node's end of its edge to the other: with a tail, or else with an arrowhead."""
        if causes:
            self.children[node] |= 1 << other
            self.parents[other] |= 1 << node
            node, other = other, node
        self.heads[node] |= 1 << other
        self.onward[node] &= ~(1 << other)
        self.points[other] |= 1 << node

    def circles(self, node: int) -> int:
        return self.onward[node] & ~self.children[node]

    def edges(self) -> list[Arrow]:
        """The adjacent pairs, each once."""
        return [(a, b) for a, ends in enumerate(self.adjacent) for b in members(ends >> a << a)]

    def apart(self, nodes: int) -> Arrow | None:
        """Two of the nodes that are not adjacent, if there are any."""
        for node in members(nodes):
            if others := nodes & ~self.adjacent[node] & ~(1 << node):
                return node, first(others)
        return None

    def possible_descendants(self, node: int) -> int:
        """The node itself, and those that it causes in some graph of the class (Zhang, 2006)."""
        return closure(self.onward, 1 << node)

    def first_steps(self, a: int, b: int) -> int:
        """The neighbours of a by way of which no arrowhead stops it from causing b."""
        backward = [ends & ~points for ends, points in zip(self.adjacent, self.points, strict=True)]
        backward[a] = 0
        return self.onward[a] & closure(backward, 1 << b)

    def downstream(self, node: int, step: int) -> dict[int, Trail]:
        """An uncovered path to each node that `node` causes if it causes its neighbour `step`."""
        return unshielded_paths(self.adjacent, (self.onward, self.onward), node, 1 << step)

    def routes(self, a: int, b: int) -> dict[int, Route]:
        """By first step, the uncovered paths on which a could cause b."""
        trails = {step: self.downstream(a, step).get(b) for step in members(self.onward[a])}
        return {step: unwind(trail)[::-1] for step, trail in trails.items() if trail}

    def sure_routes(self, a: int, b: int) -> tuple[Route, ...]:
        """A route from a to b that starts with a tail, or two whose first steps are not adjacent.

        Either shows that a causes b in every graph of the class (Mooij and Claassen, 2020).
        """
        routes = self.routes(a, b)
        steps = mask(routes)
        if tails := steps & self.children[a]:
            return (min((routes[step] for step in members(tails)), key=len),)
        return tuple(routes[step] for step in self.apart(steps) or ())

    def visible(self, a: int, b: int) -> bool:
        """Whether a → b is seen to have no link beside it (Zhang, 2008).

        A link would make b inseparable from any node with an arrowhead into a, or into a chain of
        parents of b that is joined to a by ↔ edges.
        """
        if not self.children[a] >> b & 1:
            return False
        chain, seen = [a], 1 << a
        for node in chain:
            if self.heads[node] & ~self.adjacent[b]:
                return True
            more = self.heads[node] & self.points[node] & self.parents[b] & ~seen
            seen |= more
            chain += members(more)
        return False

    def non_colliders(self) -> Iterator[tuple[int, int, int]]:
        """Each a – k – b with no edge from a to b, where k causes one of the two."""
        for middle, around in enumerate(self.adjacent):
            for a in members(around):
                ends = around & ~self.adjacent[a] & -2 << a
                if self.heads[middle] >> a & 1:
                    ends &= ~self.heads[middle]
                yield from ((a, middle, b) for b in members(ends))

    def allows(self, graph: Admg) -> bool:
        """Whether a graph is in the class. The PAG must be closed under FCI's rules.

        With the same adjacencies, marks and non-colliders, the two have the same colliders with
        order, and so the same independences (Ali, Richardson and Spirtes, 2009).
        """
        if not graph.has_skeleton(self.adjacent):
            return False
        for node, around in enumerate(self.adjacent):
            caused = around & closure(graph.dag.children, 1 << node)
            if caused & self.heads[node] or self.children[node] & ~caused:
                return False
            uncaused = around & ~caused
            for other in members(uncaused & ~self.heads[node]):
                if uncaused & ~self.adjacent[other] != 1 << other:
                    return False
        return True

    def member(self, unobserved: int = 0, *, backwards: bool = False) -> Admg | None:
        """The graph with a tail for each circle that can take one; None if that leaves a cycle.

        Each o→ becomes →, and the o–o edges are directed with no new collider. For a PAG that is
        closed under FCI's rules, this is a member of its class (Zhang, 2008, theorem 2).
        """
        pdag = Pdag(self.adjacent)
        links = []
        for node, (heads, points) in enumerate(zip(self.heads, self.points, strict=True)):
            pdag.undirected[node] &= ~(heads | points)
            pdag.parents[node], pdag.children[node] = heads & ~points, points & ~heads
            if both := heads & points:
                links += [(node, other) for other in members(both)]
        dag = pdag.extension(backwards=backwards)
        return Admg(len(self.adjacent), dag.arrows(), links, unobserved) if dag else None

    def named(self, names: tuple[str, ...]) -> Graph:
        def mark(node: int, other: int) -> Mark:
            if self.heads[node] >> other & 1:
                return Mark.ARROW
            return Mark.TAIL if self.children[node] >> other & 1 else Mark.CIRCLE

        edges = [
            MarkedEdge(names[a], names[b], Marks(mark(a, b), mark(b, a))) for a, b in self.edges()
        ]
        return Graph(names, edges=edges, ancestral=True)
