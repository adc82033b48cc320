"""Premises that leave one graph, since they say of every arrow and link whether it is there."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import combinations

from pcsubq.causal.engine.evidence import Evidence
from pcsubq.causal.engine.searching import Search
from pcsubq.causal.engine.sentences import group_by_sentence
from pcsubq.causal.graphs.admg import Admg
from pcsubq.causal.graphs.numbering import Goal, Numbering, Tie
from pcsubq.causal.graphs.pdag import Arrow
from pcsubq.causal.limits import Deadline, is_small
from pcsubq.causal.statements import Relation, Statement


def drawn_graph(numbering: Numbering, knowledge: list[Goal]) -> Admg | None:
    """The only graph that could meet the knowledge, if that leaves no edge open. Unchecked."""
    size = len(numbering.names)
    arrows = {(a, b): on for relation, a, b, on in knowledge if relation is Relation.DIRECT_CAUSE}
    links = {(min(a, b), max(a, b)): on for relation, a, b, on in knowledge if relation is Tie.LINK}
    for a, b in combinations(range(size), 2):
        forth, back = arrows.get((a, b)), arrows.get((b, a))
        if not (forth or back or forth is back is False):
            return None
        if numbering.hidden_causes and (a, b) not in links:
            return None
    return Admg(
        size,
        [arrow for arrow, on in arrows.items() if on],
        [link for link, on in links.items() if on and numbering.hidden_causes],
        numbering.unobserved,
    )


class DrawnSearch(Search):
    """The search among one graph, which needs no solver and has no limit of its own.

    `statements` gives those that leave just this graph. They are many, and seldom needed.
    """

    def __init__(
        self,
        numbering: Numbering,
        graph: Admg,
        statements: Callable[[], Sequence[Statement]] = tuple,
    ) -> None:
        self.numbering = numbering
        self._graph = graph
        self._statements = statements

    def afresh(self) -> "DrawnSearch":
        return self

    def pairs(self) -> list[Arrow]:
        graph = self._graph
        edges = (*graph.arrows, *graph.induced(graph.joined()), *graph.links)
        return sorted({(min(edge), max(edge)) for edge in edges})

    def fits(self, graph: Admg, deadline: Deadline) -> bool:
        return (graph.arrows, graph.links) == (self._graph.arrows, self._graph.links)

    def plainest(self, goal: Goal, deadline: Deadline) -> Admg | None:
        return self.find([goal], deadline=deadline)

    def reasons(self, goal: Goal, evidence: Evidence, deadline: Deadline) -> Evidence:
        statements = tuple(self._statements())
        if not (statements and is_small(len(self.numbering.names), statements)):
            return replace(evidence, forced_by=statements, minimal=False)
        from pcsubq.causal.engine.open.cores import fewest_reasons  # it loads the solver

        core = fewest_reasons(self.numbering, group_by_sentence(statements), goals=[goal])
        return replace(evidence, forced_by=core.statements, minimal=core.minimal)

    def _guesses(self, goals: Sequence[Goal]) -> list[Admg]:
        return [self._graph]

    def _solve(self, goals: Sequence[Goal], deadline: Deadline) -> None:
        return None
