"""Guesses at a DAG that meets a goal, each an arrow or two away from a DAG that is known to fit.

Where little is said of many variables, most questions have such an answer, and checking a guess is
far quicker than asking the solver. A guess proves nothing until it is checked.
"""

from collections.abc import Iterator

from pcsubq.causal.graphs.numbering import Goal
from pcsubq.causal.graphs.pdag import Arrow, Pdag
from pcsubq.causal.statements import Shape


def edits(dag: Pdag, goal: Goal) -> Iterator[Pdag]:
    """The DAG with the shortest paths that the relation asks for, in each way that has no cycle."""
    size, old = len(dag.adjacent), set(dag.arrows())
    for new in _shortest_forms(goal, size) if goal.wanted else ():
        kept = old.difference((head, tail) for tail, head in new)
        if edited := Pdag.of_edges(size, [*kept, *new]).extension():
            yield edited


def _shortest_forms(goal: Goal, size: int) -> list[list[Arrow]]:
    relation, a, b, _ = goal
    if relation.shape is Shape.ARROW:
        return [[(a, b)]]
    nodes = ({"a": a, "b": b, "k": k} for k in range(size) if k not in (a, b))
    return [[(node[arrow[0]], node[arrow[1]]) for arrow in relation.shape.value] for node in nodes]
