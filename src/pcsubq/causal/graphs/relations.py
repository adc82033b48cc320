"""Whether a relation holds in all, none or only some of the DAGs of a partly directed graph.

Each relation asks for one or two directed paths. If the arrows already form them, it holds. If
the undirected edges could not complete them, it fails. Otherwise it hangs on an undirected edge.

Only unshielded paths are looked at: those on which no node is adjacent to the one two steps on.
Nothing is lost, as a DAG's shortest path between two nodes is of that kind. The gain is that, in a
graph closed under Meek's rules, directing the first edge of such a path directs the rest by
rule 1 (compare Perković, Kalisch and Maathuis, 2017). So a path that looks possible is possible,
and a search is never sent through the orderings of a clique after one that would close a cycle.
"""

from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple, Optional

from pcsubq.causal.graphs.blocking import Blocking
from pcsubq.causal.graphs.meek import close
from pcsubq.causal.graphs.numbering import Goal, Held, Purpose, Through, Tie
from pcsubq.causal.graphs.pdag import Arrow, Pdag, first, members
from pcsubq.causal.graphs.through import Route, routes_through, shortest_path
from pcsubq.causal.statements import Relation, Shape

Trail = tuple[int, Optional["Trail"]]  # a path's last node, and the path up to it

_REMEMBERED_WALKS = 256


class PathCheck(NamedTuple):
    """`holds` is None while the relation hangs on `edge`, which is given in the way that helps."""

    holds: bool | None
    routes: tuple[Route, ...] = ()
    edge: Arrow = (0, 0)


_IMPOSSIBLE = PathCheck(False)


class Extensions:
    """The DAGs that extend one graph, which is closed under Meek's rules and never changes."""

    __slots__ = ("_walks", "forced", "pdag")

    def __init__(self, pdag: Pdag, forced: tuple[Arrow, ...] = ()) -> None:
        self.pdag = pdag
        self.forced = forced  # what the rules added to the last assumption
        self._walks: dict[tuple[int, int, int, bool, bool], dict[int, Trail]] = {}

    def assuming(self, arrow: Arrow) -> "Extensions":
        """Those of the DAGs that direct an undirected edge in this way. There are always some."""
        pdag = self.pdag.copy()
        pdag.direct(*arrow)
        return Extensions(pdag, tuple((a, b) for _, a, b, _ in close(pdag, [arrow])))

    def meets(self, goal: Goal) -> bool:
        """Whether the goal is seen to be met in all the DAGs. For a single DAG, this is exact."""
        relation = goal.relation
        if goal.wanted and relation is not Relation.ONLY_INDIRECT and relation in _ROUTES:
            return bool(self._routes(goal, certain=True))
        return self.examine(goal).holds is goal.wanted

    def examine(self, goal: Goal) -> PathCheck:
        """What can be seen of the goal's relation without splitting into cases."""
        relation, a, b, _ = goal
        undirected = self.pdag.undirected
        if isinstance(relation, Through):
            return self._examine_through(relation, a, b)
        if isinstance(relation, Held):
            return self._examine_held(relation, a, b)
        if relation is Relation.ONLY_INDIRECT:
            if self.pdag.children[a] >> b & 1:
                return PathCheck(False, ((a, b),))
            if undirected[a] >> b & 1:
                return PathCheck(None, edge=(a, b))
        if routes := self._routes(goal, certain=True):
            return PathCheck(True, routes)
        if any(undirected) and (routes := self._routes(goal, certain=False)):
            return PathCheck(None, edge=self._deciding_edge(goal, routes))
        return _IMPOSSIBLE

    def _examine_through(self, through: Through, a: int, b: int) -> PathCheck:
        """Here a path that looks possible may not be, which splitting on its edges will show."""
        relation, third = through
        pdag = self.pdag
        ends = {Shape.CHAIN: (a, third, third, b), Shape.FORK: (third, a, third, b)}
        w, x, y, z = ends.get(relation.shape, (a, third, b, third))
        if not (self._path(w, x, 0, False) and self._path(y, z, 0, False)):
            return _IMPOSSIBLE
        is_full = relation is Relation.ONLY_INDIRECT
        if is_full and (bypass := shortest_path(pdag.children, a, b, 1 << third)):
            return PathCheck(False, (bypass,))
        forward, backward = (
            [arrows | lines for arrows, lines in zip(side, pdag.undirected, strict=True)]
            for side in (pdag.children, pdag.parents)
        )
        if routes := routes_through(relation, a, third, b, pdag.children, pdag.parents):
            if not (is_full and (bypass := shortest_path(forward, a, b, 1 << third))):
                return PathCheck(True, routes)
            routes = (bypass[::-1],)
        elif not (routes := routes_through(relation, a, third, b, forward, backward)):
            return _IMPOSSIBLE
        edges = (edge for route in routes for edge in pairwise(route))
        return PathCheck(None, edge=next(e for e in edges if pdag.undirected[e[0]] >> e[1] & 1))

    def _examine_held(self, held: Held, a: int, b: int) -> PathCheck:
        """All the DAGs have the same independences, so any one of them shows what separates.

        They have the same adjustment sets too, unless a causal path could start with an undirected
        edge (Perković, Kalisch and Maathuis, 2017).
        """
        pdag = self.pdag
        if held.purpose is Purpose.ADJUSTS and pdag.undirected[a]:
            if (
                pdag.parents[a] >> b & 1
                or held.nodes & Blocking(pdag, held.purpose, a, b).forbidden
            ):
                return _IMPOSSIBLE
            for step in members(pdag.undirected[a]):
                if step == b or b in self._walk(step, 0, 1 << a, False, False):
                    return PathCheck(None, edge=(step, a) if held.nodes >> step & 1 else (a, step))
        dag = pdag.extension() if any(pdag.undirected) else pdag
        assert dag is not None, "there is always an extension"
        return PathCheck(Blocking(dag, held.purpose, a, b).accepts(held.nodes))

    def _deciding_edge(self, goal: Goal, routes: tuple[Route, ...]) -> Arrow:
        """The undirected edge that does most to settle whether these paths are there."""
        relation, a, b, _ = goal
        undirected = self.pdag.undirected
        if isinstance(relation, Relation) and relation.symmetric:
            # Once a → b is fixed, k → a brings k → b with it, and b → k brings a → k. Each k is
            # then settled by one split, not two, which in a clique is n cases against 2ⁿ.
            if undirected[a] >> b & 1:
                return a, b
            if self._next(a, True, upward=routes[0][0] != a) >> b & 1:
                routes = routes[::-1]
        edges = (edge for route in routes for edge in pairwise(route))
        return next((tail, head) for tail, head in edges if undirected[tail] >> head & 1)

    def _routes(self, goal: Goal, *, certain: bool) -> tuple[Route, ...]:
        """The relation's paths, over arrows alone if `certain`; nothing if there are none."""
        relation, a, b, _ = goal
        return _ROUTES[relation](self, a, b, certain)

    def _arrow(self, a: int, b: int, certain: bool) -> tuple[Route, ...]:
        return ((a, b),) if self._next(a, certain) >> b & 1 else ()

    def _any_path(self, a: int, b: int, certain: bool) -> tuple[Route, ...]:
        return self._path(a, b, 0, certain)

    def _longer_path(self, a: int, b: int, certain: bool) -> tuple[Route, ...]:
        if self.pdag.parents[a] >> b & 1:
            return ()
        # The one path that may have to be shielded is a → k → b, by a → b itself.
        if middle := self._next(a, certain) & self._next(b, certain, upward=True):
            return ((a, first(middle), b),)
        return self._path(a, b, self.pdag.adjacent[a] & 1 << b, certain)

    def _shared_child(self, a: int, b: int, certain: bool) -> tuple[Route, ...]:
        # Between two nodes that are apart, a new common child would be a new v-structure.
        certain = certain or not self.pdag.adjacent[a] >> b & 1
        shared = self._next(a, certain) & self._next(b, certain)
        return ((a, first(shared)), (b, first(shared))) if shared else ()

    def _shared_parent(self, a: int, b: int, certain: bool) -> tuple[Route, ...]:
        shared = self._next(a, certain, upward=True) & self._next(b, certain, upward=True)
        return ((first(shared), a), (first(shared), b)) if shared else ()

    def _shared_ancestor(self, a: int, b: int, certain: bool) -> tuple[Route, ...]:
        return self._meeting(a, b, certain, upward=True)

    def _adjacency(self, a: int, b: int, certain: bool) -> tuple[Route, ...]:
        return ((a, b),) if self.pdag.adjacent[a] >> b & 1 else ()

    def _path(self, a: int, b: int, skip: int, certain: bool) -> tuple[Route, ...]:
        trail = self._walk(a, skip, 0, certain, False).get(b)
        return (unwind(trail)[::-1],) if trail else ()

    def _meeting(self, a: int, b: int, certain: bool, upward: bool = False) -> tuple[Route, ...]:
        """Paths from a and from b, each avoiding the other's start, up to where they first meet."""
        first_from_a = self._next(a, certain, upward) & ~(1 << b)
        first_from_b = self._next(b, certain, upward) & ~(1 << a)
        if not (first_from_a and first_from_b):
            return ()
        if first_from_a & first_from_b & (nearest := first_from_a & -first_from_a):
            # The search would begin with this node, and end at it.
            k = first(nearest)
            return ((k, a), (k, b)) if upward else ((a, k), (b, k))
        from_a = self._walk(a, 0, 1 << b, certain, upward)
        from_b = self._walk(b, 0, 1 << a, certain, upward)
        for node, trail in from_a.items():
            if node in from_b:
                step = 1 if upward else -1
                return unwind(trail)[::step], unwind(from_b[node])[::step]
        return ()

    def _next(self, node: int, certain: bool, upward: bool = False) -> int:
        arrows = self.pdag.parents[node] if upward else self.pdag.children[node]
        return arrows if certain else arrows | self.pdag.undirected[node]

    def _walk(
        self, start: int, skip: int, avoid: int, certain: bool, upward: bool
    ) -> dict[int, Trail]:
        """The shortest unshielded path to each node that has one, nearest first.

        No path goes to `skip` in its first step, or to `avoid` at all.
        """
        steps = self._next(start, certain, upward) & ~(skip | avoid)
        if not steps:
            return {}
        key = (start, skip, avoid, certain, upward)
        if (known := self._walks.get(key)) is not None:
            return known
        pdag = self.pdag
        arrows = pdag.parents if upward else pdag.children
        ways = (arrows, arrows if certain else pdag.undirected)
        reached = unshielded_paths(pdag.adjacent, ways, start, steps, avoid)
        if len(self._walks) >= _REMEMBERED_WALKS:
            self._walks.clear()
        self._walks[key] = reached
        return reached


_ROUTES: dict[object, Callable[[Extensions, int, int, bool], tuple[Route, ...]]] = {
    Relation.DIRECT_CAUSE: Extensions._arrow,
    Relation.CAUSE: Extensions._any_path,
    Relation.MEDIATED: Extensions._longer_path,
    Relation.ONLY_INDIRECT: Extensions._any_path,
    Relation.COMMON_EFFECT: Extensions._meeting,
    Relation.COMMON_CAUSE: Extensions._shared_ancestor,
    Relation.COMMON_CHILD: Extensions._shared_child,
    Relation.COMMON_PARENT: Extensions._shared_parent,
    Tie.LINK: lambda *_: (),
    Tie.INSEPARABLE: Extensions._adjacency,
    Tie.JOINED: Extensions._adjacency,
}


def unshielded_paths(
    adjacent: list[int], ways: tuple[list[int], list[int]], start: int, steps: int, avoid: int = 0
) -> dict[int, Trail]:
    """The shortest unshielded path to each node that has one, nearest first.

    A path leaves `start` for one of the `steps`, goes on from a node to any that either of the
    `ways` lists for it, and never enters `avoid`.
    """
    one_way, other_way = ways
    reached: dict[int, Trail] = {}
    untried: dict[int, int] = {}
    origin: Trail = (start, None)
    queue: list[tuple[int, Trail]] = [(node, origin) for node in members(steps)]
    for trail in queue:
        node, (previous, _) = trail
        if node in reached:
            ahead = untried[node]
        else:
            reached[node] = trail
            ahead = (one_way[node] | other_way[node]) & ~avoid
        onward = ahead & ~(adjacent[previous] | 1 << previous)
        untried[node] = ahead ^ onward
        while onward:  # `members`, written out for the engine's busiest loop
            lowest = onward & -onward
            queue.append((lowest.bit_length() - 1, trail))
            onward ^= lowest
    return reached


def unwind(trail: Trail | None) -> Route:
    nodes = []
    while trail:
        node, trail = trail
        nodes.append(node)
    return tuple(nodes)
