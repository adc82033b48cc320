"""Open premises: all the graphs on the variables in which every statement holds."""

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import combinations, islice
from typing import TYPE_CHECKING

from pcsubq.causal.engine.drawn import DrawnSearch, drawn_graph
from pcsubq.causal.engine.evidence import Evidence
from pcsubq.causal.engine.open.edits import edits
from pcsubq.causal.engine.searched import SearchedFittingGraphs
from pcsubq.causal.engine.searching import Search
from pcsubq.causal.engine.sentences import Sentence, group_by_sentence, statements_of
from pcsubq.causal.graphs.admg import Admg
from pcsubq.causal.graphs.numbering import Goal, Held, Numbering, Purpose, Test, Tie
from pcsubq.causal.graphs.pdag import Arrow
from pcsubq.causal.graphs.separation import closure, skeleton
from pcsubq.causal.limits import MAX_PROBED_VARIABLES, Deadline, excess
from pcsubq.causal.statements import Premise, Relation

if TYPE_CHECKING:
    from pcsubq.causal.engine.open.neighbours import Neighbours
    from pcsubq.causal.engine.open.probing import Prober
    from pcsubq.causal.engine.open.solver import Solver

_RELATIONS_PER_SOLVER = 300  # each question grows the program, so it is made afresh now and then
_GRAPHS_TO_EDIT = 12
_MOST_GUESSES = 40  # about as long as one easy question to the solver takes


def open_fits(premise: Premise, seconds: float) -> SearchedFittingGraphs | None:
    """The graphs that fit the open reading of a premise; None if there are none."""
    deadline = Deadline(seconds)
    numbering = Numbering.of(premise)
    search = OpenSearch(numbering, group_by_sentence(premise.statements))
    if drawn := drawn_graph(numbering, search.said.goals):
        if not (drawn.acyclic and search.fits(drawn, deadline)):
            return None
        return SearchedFittingGraphs(
            DrawnSearch(numbering, drawn, lambda: premise.statements), drawn, seconds
        )
    if refusal := excess(premise):
        raise refusal
    example = search.find([], deadline=deadline)
    return OpenFittingGraphs(search, example, seconds) if example else None


class OpenSearch(Search):
    """The search among all graphs. Its guesses are edits of those that the solver has found."""

    def __init__(self, numbering: Numbering, sentences: list[Sentence]) -> None:
        self.numbering = numbering
        self._sentences = sentences
        self.said = numbering.statements(statements_of(sentences))
        self._known = set(self.said.goals)
        self._unseparated, _ = skeleton(len(numbering.names), self.said.tests)
        self._known_effects = [0] * len(numbering.names)
        for goal in self.said.goals:
            if goal.wanted and goal.needs_a_path:
                self._known_effects[goal.a] |= 1 << goal.b
        self._solver: Solver | None = None
        self._solved: deque[Admg] = deque(maxlen=_GRAPHS_TO_EDIT)

    def afresh(self) -> "OpenSearch":
        return OpenSearch(self.numbering, self._sentences)

    def pairs(self) -> list[Arrow]:
        return list(combinations(range(len(self.numbering.names)), 2))

    def fits(self, graph: Admg, deadline: Deadline) -> bool:
        return graph.satisfies(self.said, deadline)

    def reasons(self, goal: Goal, evidence: Evidence, deadline: Deadline) -> Evidence:
        from pcsubq.causal.engine.open.cores import fewest_reasons  # it loads the solver

        core = fewest_reasons(self.numbering, self._sentences, goals=[goal])
        return replace(evidence, forced_by=core.statements, minimal=core.minimal)

    def _is_denied(self, test: Test) -> bool:
        """Whether the premise states the opposite of a test."""
        x, y, given, independent = test
        return (min(x, y), max(x, y), given, not independent) in self._stated

    @cached_property
    def _stated(self) -> set[Test]:
        return {(min(x, y), max(x, y), given, found) for x, y, given, found in self.said.tests}

    def rules_out(self, goal: Goal) -> bool:
        relation, a, b, wanted = goal
        if goal.denial() in self._known or super().rules_out(goal):
            return True
        if isinstance(relation, Held):
            is_test = relation.purpose is Purpose.SEPARATES
            return is_test and self._is_denied((a, b, relation.nodes, wanted))
        is_edge = relation in (Relation.DIRECT_CAUSE, Tie.LINK, Tie.INSEPARABLE)
        if wanted and is_edge and not self._unseparated[a] >> b & 1:
            return True
        return wanted and goal.needs_a_path and bool(closure(self._known_effects, 1 << b) >> a & 1)

    def _guesses(self, goals: Sequence[Goal]) -> Iterator[Admg]:
        hidden_causes = self.numbering.hidden_causes
        guesses = (
            guess
            for graph in self._solved
            for goal in goals[:1]
            for guess in edits(graph, goal, hidden_causes=hidden_causes)
        )
        return islice(guesses, _MOST_GUESSES)

    def _solve(self, goals: Sequence[Goal], deadline: Deadline) -> Admg | None:
        is_small = len(self.numbering.names) <= MAX_PROBED_VARIABLES
        if is_small and any(isinstance(goal.relation, Held) for goal in goals):
            found = self._prober.find(goals, deadline)
        else:
            found = self._plain_solver().find(goals, deadline)
        if not isinstance(found, Admg):
            return None
        self._solved.appendleft(found)
        return found

    def find_with_any(
        self, goals: Sequence[Goal], tests: Sequence[Test], deadline: Deadline
    ) -> Admg | None:
        tests = [test for test in tests if not self._is_denied(test)]
        return self._prober.find_with_any(goals, tests, deadline) if tests else None

    def _plain_solver(self) -> "Solver":
        if self._solver is None or self._solver.relations_held > _RELATIONS_PER_SOLVER:
            from pcsubq.causal.engine.open.solver import Solver  # slow to import

            self._solver = Solver(self.numbering, [self.said])
        return self._solver

    @cached_property
    def _prober(self) -> "Prober":
        from pcsubq.causal.engine.open.probing import Prober  # it loads the solver

        return Prober(self.numbering, [self.said])


class OpenFittingGraphs(SearchedFittingGraphs):
    """The one kind of premise whose graphs may differ on a test of independence."""

    _search: OpenSearch

    @property
    def shares_independences(self) -> bool:
        return False

    def find_with_any(
        self, goals: Sequence[Goal], tests: Sequence[Test], deadline: Deadline
    ) -> Admg | None:
        with self._lock:
            return self._search.find_with_any(goals, tests, deadline)

    def near(self, graph: Admg) -> Iterator[Admg]:
        return self._neighbours.around(graph)

    @cached_property
    def _neighbours(self) -> "Neighbours":
        from pcsubq.causal.engine.open.neighbours import Neighbours  # a verdict does without it

        return Neighbours(self.numbering, self._search.said)
