"""Finds the edges of a graph that a claim is about, for a picture to mark.

These are the shortest paths of the claim's shape. Marking them says nothing of the verdict.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator

from pcsubq.causal.graphs.graph import Graph, Mark, MarkedEdge
from pcsubq.causal.statements import Claim, Relation, Shape

Trail = tuple[MarkedEdge, ...]
Steps = dict[str, list[tuple[str, MarkedEdge]]]  # where each variable leads, and by which edge

_SINGLE_STEPS = (Relation.DIRECT_CAUSE, Relation.COMMON_CHILD, Relation.COMMON_PARENT)


def edges_asked_about(graph: Graph, claim: Claim) -> set[MarkedEdge]:
    """Paths of arrows if there are any, and else of edges that could point the right way."""
    arrows = [edge for edge in graph.edges if _is_arrow(edge)]
    certain = [edge for edge in graph.edges if edge.marks.certain]
    links = [edge for edge in certain if _is_link(edge) and not graph.ancestral]
    firm = [edge for edge in arrows if edge.marks.certain] + links
    for edges in (firm, arrows, certain, graph.edges):
        if trail := min(_trails(edges, claim), key=len, default=()):
            return set(trail)
    return set()


def _trails(edges: Collection[MarkedEdge], claim: Claim) -> Iterator[Trail]:
    a, b, third, shape = claim.a, claim.b, claim.third, claim.relation.shape
    longest = 1 if claim.relation in _SINGLE_STEPS else len(edges)
    down, up = _steps(edges)
    if shape is Shape.ARROW:
        if trail := _reach(down, a, longest).get(b):
            yield trail
        return
    # The other shapes are two paths that meet at a third variable.
    from_a = _reach(up if shape is Shape.FORK else down, a, longest, avoid=b)
    from_b = _reach(down if shape is Shape.COLLIDER else up, b, longest, avoid=a)
    for name, trail in from_a.items():
        if trail and from_b.get(name) and third in (None, name):
            yield trail + from_b[name]
    if shape is Shape.FORK and third is None:  # They may also meet at a link's hidden cause.
        for link in filter(_is_link, edges):
            for x, y in (link[:2], link[1::-1]):
                if x in from_a and y in from_b and len(from_a[x] + from_b[y]) < longest:
                    yield (*from_a[x], link, *from_b[y])


def _steps(edges: Collection[MarkedEdge]) -> tuple[Steps, Steps]:
    """From causes to their effects, and back. An edge leads from any end with no arrowhead."""
    down: Steps = defaultdict(list)
    up: Steps = defaultdict(list)
    for edge in edges:
        for cause, effect, marks in (edge, edge.turned()):
            if marks.at_a is not Mark.ARROW:
                down[cause].append((effect, edge))
                up[effect].append((cause, edge))
    return down, up


def _reach(steps: Steps, start: str, longest: int, avoid: str | None = None) -> dict[str, Trail]:
    """A shortest trail to each variable that has one."""
    trails: dict[str, Trail] = {start: ()}
    queue = [start]
    for name in queue:
        for onward, edge in steps[name]:
            if onward not in trails and onward != avoid and len(trails[name]) < longest:
                trails[onward] = (*trails[name], edge)
                queue.append(onward)
    return trails


def _is_arrow(edge: MarkedEdge) -> bool:
    return edge.marks[:2] == (Mark.TAIL, Mark.ARROW)


def _is_link(edge: MarkedEdge) -> bool:
    return edge.marks[:2] == (Mark.ARROW, Mark.ARROW)
