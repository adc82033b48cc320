"""The paths of a relation that names its third variable, in a graph given by each node's steps."""

from itertools import pairwise

from pcsubq.causal.graphs.pdag import members
from pcsubq.causal.statements import Relation, Shape

Route = tuple[int, ...]  # the nodes of a directed path, cause first


def routes_through(
    relation: Relation, a: int, third: int, b: int, forward: list[int], backward: list[int]
) -> tuple[Route, ...]:
    """The two paths that meet at the third node, each cause first; nothing if there are none.

    `forward` has for each node those that an arrow may lead to, and `backward` the reverse.
    """
    if relation.shape is Shape.CHAIN:
        into, onward = (
            shortest_path(forward, a, third, 1 << b),
            shortest_path(forward, third, b, 1 << a),
        )
        return (into, onward) if into and onward else ()
    steps, order = (forward, 1) if relation.shape is Shape.FORK else (backward, -1)
    if relation in (Relation.COMMON_PARENT, Relation.COMMON_CHILD):
        are_there = steps[third] >> a & steps[third] >> b & 1
        return ((third, a)[::order], (third, b)[::order]) if are_there else ()
    return tuple(route[::order] for route in _separate_paths(steps, third, a, b))


def shortest_path(steps: list[int], start: int, end: int, avoid: int = 0) -> Route:
    paths: list[Route] = [(start,)]
    seen = avoid | 1 << start
    for path in paths:
        if path[-1] == end:
            return path
        new = steps[path[-1]] & ~seen
        seen |= new
        paths += [(*path, node) for node in members(new)]
    return ()


def _separate_paths(steps: list[int], start: int, a: int, b: int) -> tuple[Route, ...]:
    """Paths to a and to b that share only their start, by one augmenting path (Menger's theorem).

    Each node v is split into a way in, 2v, and a way out, 2v + 1, so that one path fills it.
    """
    first = shortest_path(steps, start, a, 1 << b)
    if not first:
        return ()
    residual = [0] * (2 * len(steps))
    for node, onward in enumerate(steps):
        residual[2 * node] = 1 << 2 * node + 1
        residual[2 * node + 1] = sum(1 << 2 * each for each in members(onward) if each != start)
    used = _links([half for node in first for half in (2 * node, 2 * node + 1)][1:])
    for tail, head in used:
        residual[tail] &= ~(1 << head)
        residual[head] |= 1 << tail
    second = _links(shortest_path(residual, 2 * start + 1, 2 * b + 1))
    if not second:
        return ()
    flow = {link for link in used | second if link[::-1] not in used | second}
    following = {tail: head for tail, head in flow if tail != 2 * start + 1}
    routes = []
    for node in sorted(head for tail, head in flow if tail == 2 * start + 1):
        route = [start, node // 2]
        while (node := following.get(node + 1, -1)) >= 0:
            route.append(node // 2)
        routes.append(tuple(route))
    return tuple(sorted(routes, key=lambda route: route[-1] != a))


def _links(path: Route | list[int]) -> set[tuple[int, int]]:
    return set(pairwise(path))
