"""Guesses at a graph that meets a goal, each an edge or two away from one that is known to fit.

Where little is said of many variables, most questions have such an answer, and checking a guess is
far quicker than asking the solver. A guess proves nothing until it is checked.
"""

from collections.abc import Iterator

from pcsubq.causal.graphs.admg import Admg
from pcsubq.causal.graphs.numbering import Goal, Held, Through, Tie
from pcsubq.causal.graphs.pdag import Arrow
from pcsubq.causal.statements import Relation, Shape


def edits(graph: Admg, goal: Goal, *, hidden_causes: bool) -> Iterator[Admg]:
    """The graph with the fewest edges that the goal asks for, in each way that has no cycle."""
    relation, a, b, wanted = goal
    if isinstance(relation, Held):
        if not wanted:  # An edge that nothing can block defeats any set.
            for unblockable in Goal(Tie.LINK, a, b), Goal(Relation.DIRECT_CAUSE, b, a):
                yield from edits(graph, unblockable, hidden_causes=hidden_causes)
        return
    if not wanted:
        return
    if hidden_causes and (isinstance(relation, Tie) or relation.shape is Shape.FORK):
        yield graph.with_edges(graph.arrows, [*graph.links, (a, b)])
    old = set(graph.arrows)
    for new in _shortest_forms(relation, a, b, graph.size):
        kept = old.difference((head, tail) for tail, head in new)
        edited = graph.with_edges(kept.union(new), graph.links)
        if edited.acyclic:
            yield edited


def _shortest_forms(
    relation: Relation | Tie | Through, a: int, b: int, size: int
) -> list[list[Arrow]]:
    if isinstance(relation, Tie):
        return [] if relation is Tie.LINK else [[(a, b)], [(b, a)]]
    if relation.shape is Shape.ARROW:
        return [[(a, b)]]
    thirds = [relation.third] if isinstance(relation, Through) else range(size)
    nodes = ({"a": a, "b": b, "k": k} for k in thirds if k not in (a, b))
    return [[(node[arrow[0]], node[arrow[1]]) for arrow in relation.shape.value] for node in nodes]
