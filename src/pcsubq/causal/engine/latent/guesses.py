"""Guesses at a graph of a PAG's class that meets some goals. Each must be checked before it counts.

Most goals that can be met are met by marking a circle or two in the obvious way. That spares the
solver, which is slow to load, and slow in a dense graph.
"""

from collections.abc import Iterator, Sequence

from pcsubq.causal.graphs.admg import Admg
from pcsubq.causal.graphs.fci import close_arrowheads
from pcsubq.causal.graphs.numbering import Goal, Held, Tie
from pcsubq.causal.graphs.pag import End, Pag
from pcsubq.causal.graphs.pdag import mask, members
from pcsubq.causal.graphs.separation import Separators, closure
from pcsubq.causal.statements import Relation, Shape


def guesses(
    pag: Pag, separators: Separators, goals: Sequence[Goal], unobserved: int
) -> Iterator[Admg]:
    """The member whose circles are marked as the goals would have them; then with their links."""
    pag = pag.copy()
    for goal in goals:
        ends = [end for end in _helpful_marks(pag, goal) if pag.circles(end[0]) >> end[1] & 1]
        for end in ends:
            pag.put(*end)
        if ends:
            close_arrowheads(pag, separators)
    if (member := pag.member(unobserved)) is None:
        return
    yield member
    arrows, links = set(member.arrows), list(member.links)
    for goal in goals:
        relation, a, b, _ = goal
        if pag.adjacent[a] >> b & 1 and _may_want_link(goal) and not member.meets(goal):
            links.append((a, b))
            if relation in (Relation.DIRECT_CAUSE, Relation.ONLY_INDIRECT):
                arrows.discard((a, b))
    if len(links) > len(member.links):
        yield member.with_edges(arrows, links)


def _may_want_link(goal: Goal) -> bool:
    """Whether a link on the goal's pair could help, beside its arrow or in its place."""
    if goal.relation is Relation.DIRECT_CAUSE:
        return not goal.wanted
    forks = Tie.LINK, Relation.COMMON_CAUSE, Relation.COMMON_PARENT
    return goal.wanted and goal.relation in (Relation.ONLY_INDIRECT, *forks)


def _helpful_marks(pag: Pag, goal: Goal) -> list[End]:
    relation, a, b, wanted = goal
    if isinstance(relation, Tie | Held):
        return []
    if relation is Relation.DIRECT_CAUSE:
        return [(a, b, wanted)]
    if wanted and relation.shape is not Shape.ARROW:
        for k in members(pag.adjacent[a] & pag.adjacent[b]):
            node = {"a": a, "b": b, "k": k}
            arrows = [(node[arrow[0]], node[arrow[1]]) for arrow in relation.shape.value]
            if all(pag.onward[tail] >> head & 1 for tail, head in arrows):
                return [(tail, head, True) for tail, head in arrows]
    if relation.symmetric:
        # A node that nothing causes shares no cause, and one that causes nothing shares no effect.
        causes = (relation.shape is Shape.FORK) is not wanted
        return [(a, other, causes) for other in members(pag.circles(a))]
    routes = pag.routes(a, b)
    if any(step in routes for step in members(pag.children[a])):
        return []
    if wanted:
        return [(a, route[1], True) for route in sorted(routes.values(), key=len)[:1]]
    # Neither a nor anything that it may still cause is to cause the first step of a route.
    steps = mask(routes)
    below = closure([ends & ~steps for ends in pag.onward], 1 << a)
    return [(node, step, False) for node in members(below) for step in members(steps)]


def extremes(pag: Pag, unobserved: int) -> list[Admg]:
    """Graphs that differ in as many edges as they can, so that a few show most of what can vary."""
    all_heads = pag.copy()
    for node in range(len(pag.adjacent)):
        for other in members(pag.circles(node)):
            all_heads.put(node, other, causes=False)
    graphs = (
        pag.member(unobserved),
        pag.member(unobserved, backwards=True),
        all_heads.member(unobserved),
    )
    return [graph for graph in graphs if graph]
