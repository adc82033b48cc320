"""The search for one graph that fits a premise and meets some goals, with or without links."""

from abc import ABC, abstractmethod
from collections.abc import Container, Iterable, Sequence

from pcsubq.causal.engine.evidence import Evidence
from pcsubq.causal.engine.sentences import shrink
from pcsubq.causal.graphs.admg import Admg
from pcsubq.causal.graphs.numbering import Goal, Numbering, Tie
from pcsubq.causal.graphs.pdag import Arrow
from pcsubq.causal.limits import MAX_PRUNED_EDGES, SHRINK_SECONDS, Deadline


class Search(ABC):
    """Cheap guesses go first, and count only once they are checked. The solver has the last word.

    A search learns as it goes, so which graph it finds depends on what it was asked before.
    """

    numbering: Numbering

    @abstractmethod
    def afresh(self) -> "Search":
        """The same search, as it was before any question."""

    @abstractmethod
    def pairs(self) -> list[Arrow]:
        """The pairs that may have an arrow or a link, or be inseparable, lowest node first."""

    @abstractmethod
    def fits(self, graph: Admg, deadline: Deadline) -> bool:
        """Whether a graph with no cycle fits the premise."""

    @abstractmethod
    def reasons(self, goal: Goal, evidence: Evidence, deadline: Deadline) -> Evidence:
        """The evidence, with what it is that keeps every graph from meeting the goal."""

    def samples(self, deadline: Deadline) -> list[Admg]:
        """Any graphs that fit and that take no search to find."""
        return []

    def rules_out(self, goal: Goal) -> bool:
        """Whether it is plain, with no search, that no graph meets the goal."""
        return goal.relation is Tie.LINK and goal.wanted and not self.numbering.hidden_causes

    @abstractmethod
    def _guesses(self, goals: Sequence[Goal]) -> Iterable[Admg]:
        """Graphs with no cycle that may fit and meet the goals."""

    @abstractmethod
    def _solve(self, goals: Sequence[Goal], deadline: Deadline) -> Admg | None: ...

    def serves(self, graph: Admg, goals: Sequence[Goal], deadline: Deadline) -> bool:
        """Whether a graph with no cycle fits the premise and meets the goals."""
        return all(map(graph.meets, goals)) and self.fits(graph, deadline)

    def find(self, *options: Sequence[Goal], deadline: Deadline) -> Admg | None:
        """A graph that fits and meets all the goals of some option, if there is one."""
        deadline.check()
        viable = [goals for goals in options if not any(map(self.rules_out, goals))]
        for goals in viable:
            for guess in self._guesses(goals):
                if self.serves(guess, goals, deadline):
                    return guess
        for goals in viable:
            if found := self._solve(goals, deadline):
                return found
        return None

    def only_links(self, allowed: Container[Arrow]) -> list[Goal]:
        """The goals that forbid every other link."""
        return [Goal(Tie.LINK, *pair, False) for pair in self.pairs() if pair not in allowed]

    def with_fewer_links(
        self, graph: Admg, goals: Sequence[Goal], deadline: Deadline, certain: Sequence[Arrow] = ()
    ) -> Admg:
        """From a graph that serves, one with no link to spare, or the best when time runs out.

        No graph that fits and meets the goals then has only some of the result's links. Those that
        are `certain` to be needed are not tried.
        """
        best = graph

        def enough(links: list[Arrow]) -> bool:
            nonlocal best
            allowed = {*links, *certain}
            if not allowed.issuperset(best.links):
                best = self.find([*goals, *self.only_links(allowed)], deadline=deadline) or best
            return allowed.issuperset(best.links)

        shrink([link for link in graph.links if link not in certain], enough)
        return best

    def plainest(self, goal: Goal, deadline: Deadline) -> Admg | None:
        """A graph that fits and meets the goal, from which no link or arrow can be dropped.

        One that is too large for anyone to read is left as it was found.
        """
        found = self.find([goal], deadline=deadline)
        if found is None or len(found.arrows) + len(found.links) > MAX_PRUNED_EDGES:
            return found
        graph = self.with_fewer_links(found, [goal], Deadline(SHRINK_SECONDS))

        def keeping(edges: list[tuple[bool, Arrow]]) -> Admg:
            arrows = [pair for is_link, pair in edges if not is_link]
            return graph.with_edges(arrows, [pair for is_link, pair in edges if is_link])

        edges = [(False, arrow) for arrow in graph.arrows] + [(True, link) for link in graph.links]
        while True:  # Dropping one edge can make another needless that was needed before.
            fewer, _ = shrink(edges, lambda some: self.serves(keeping(some), [goal], deadline))
            if len(fewer) == len(edges):
                return keeping(edges)
            edges = fewer
