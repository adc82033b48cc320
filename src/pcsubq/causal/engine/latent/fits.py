"""Closed premises where something may be unmeasured: all the graphs behind one PAG.

The premise says which observed pairs are inseparable, and gives a separating set for each of the
rest. That fixes all its independences, and FCI's rules find what they say of ancestry. They say
less of arrows and links: an adjacency may be an arrow, a link, both, or only an inducing path.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import combinations
from typing import TYPE_CHECKING

from pcsubq.causal.engine.evidence import Evidence
from pcsubq.causal.engine.latent.guesses import extremes, guesses
from pcsubq.causal.engine.searched import SearchedFittingGraphs
from pcsubq.causal.engine.searching import Search
from pcsubq.causal.graphs.admg import Admg
from pcsubq.causal.graphs.blocking import Blocking
from pcsubq.causal.graphs.fci import Step, orient
from pcsubq.causal.graphs.graph import Graph
from pcsubq.causal.graphs.numbering import Goal, Held, Numbering, Purpose, Tie
from pcsubq.causal.graphs.pag import Pag
from pcsubq.causal.graphs.pdag import Arrow, members
from pcsubq.causal.graphs.separation import Separators, closure, passes, skeleton
from pcsubq.causal.limits import Deadline
from pcsubq.causal.statements import Premise, Relation, Shape

if TYPE_CHECKING:
    from pcsubq.causal.engine.latent.solver import ClassSolver


def latent_fits(premise: Premise, seconds: float) -> "LatentFittingGraphs | None":
    """The graphs that fit the closed reading of a premise; None if there are none."""
    deadline = Deadline(seconds)
    numbering = Numbering.of(premise)
    tests, knowledge = numbering.statements(premise.statements)
    adjacent, separators = skeleton(len(premise.variables), tests, numbering.unobserved)
    pag, steps = orient(adjacent, separators)
    # If any graph has these independences, this one does, and all that do share their PAG.
    member = pag.member(numbering.unobserved)
    if member is None or not passes(member.dag, tests, deadline):
        return None
    search = ClassSearch(premise, numbering, pag, steps, separators, knowledge)
    example = member if search.is_whole_class else search.find([], deadline=deadline)
    return LatentFittingGraphs(search, example, seconds) if example else None


class ClassSearch(Search):
    """The search among the graphs of a PAG's class that meet the premise's `knowledge`."""

    def __init__(
        self,
        premise: Premise,
        numbering: Numbering,
        pag: Pag,
        steps: list[Step],
        separators: Separators,
        knowledge: list[Goal],
    ) -> None:
        self.premise = premise
        self.numbering = numbering
        self.pag = pag
        self.steps = steps
        self.separators = separators
        self.knowledge = knowledge
        self.is_whole_class = numbering.hidden_causes and not knowledge
        self._solver: ClassSolver | None = None

    def afresh(self) -> "ClassSearch":
        return ClassSearch(
            self.premise, self.numbering, self.pag, self.steps, self.separators, self.knowledge
        )

    def pairs(self) -> list[Arrow]:
        if not self.numbering.unobserved:
            return self.pag.edges()
        every = combinations(range(len(self.numbering.names)), 2)
        return [(a, b) for a, b in every if self.pag.adjacent[a] >> b & 1 or not self.sees(a, b)]

    def sees(self, a: int, b: int) -> bool:
        """Whether both nodes are observed, so that the PAG speaks of them."""
        return not self.numbering.unobserved & (1 << a | 1 << b)

    def fits(self, graph: Admg, deadline: Deadline) -> bool:
        deadline.check()
        if graph.links and not self.numbering.hidden_causes:
            return False
        return all(map(graph.meets, self.knowledge)) and self.pag.allows(graph)

    def samples(self, deadline: Deadline) -> list[Admg]:
        graphs = extremes(self.pag, self.numbering.unobserved)
        return [graph for graph in graphs if self.fits(graph, deadline)]

    def reasons(self, goal: Goal, evidence: Evidence, deadline: Deadline) -> Evidence:
        from pcsubq.causal.engine.latent.reasons import with_reasons  # a verdict needs none of it

        return with_reasons(self, goal, evidence)

    def rules_out(self, goal: Goal) -> bool:
        relation, a, b, wanted = goal
        pag = self.pag
        if super().rules_out(goal):
            return True
        if not self.sees(a, b):
            return False
        if isinstance(relation, Held):
            return self._serves_in_all(relation, a, b) is (not wanted)
        adjacent = bool(pag.adjacent[a] >> b & 1)
        if relation is Tie.INSEPARABLE:
            return adjacent is not wanted
        if not wanted:
            return relation is Relation.CAUSE and bool(pag.sure_routes(a, b))
        if isinstance(relation, Tie):
            return not adjacent or pag.visible(a, b) or pag.visible(b, a)
        if relation is Relation.DIRECT_CAUSE:
            return not pag.onward[a] >> b & 1
        if relation.shape is Shape.FORK:
            return self.separators.get((min(a, b), max(a, b))) == 0
        if relation.shape is Shape.COLLIDER:
            shared = pag.possible_descendants(a) & pag.possible_descendants(b)
            return not (shared or self.numbering.unobserved)
        return not pag.possible_descendants(a) >> b & 1

    def _serves_in_all(self, held: Held, a: int, b: int) -> bool | None:
        """Whether the set serves in all of the class or in none. None if the marks can't tell.

        One member speaks for all on separation. It does on adjustment too, if each causal path
        starts with a visible edge and no graph forbids any of the set (Perković et al., 2018).
        """
        pag = self.pag
        if held.purpose is Purpose.ADJUSTS:
            steps = pag.first_steps(a, b)
            if held.nodes & closure(pag.onward, steps):
                return None
            if not all(pag.visible(a, step) for step in members(steps)):
                return None
        return Blocking(self._member.dag, held.purpose, a, b).accepts(held.nodes)

    @cached_property
    def _member(self) -> Admg:
        member = self.pag.member()
        assert member is not None, "the premise has been checked in it"
        return member

    def _guesses(self, goals: Sequence[Goal]) -> Iterator[Admg]:
        wishes = (*self.knowledge, *goals)
        return guesses(self.pag, self.separators, wishes, self.numbering.unobserved)

    def _solve(self, goals: Sequence[Goal], deadline: Deadline) -> Admg | None:
        if self._solver is None:
            from pcsubq.causal.engine.latent.solver import ClassSolver  # slow to import

            marks = [Goal(Relation.CAUSE, step.b, step.c, step.causes) for step in self.steps]
            self._solver = ClassSolver(self.numbering, self.pag, self.pag, marks + self.knowledge)
        found = self._solver.find(goals, deadline)
        return found if isinstance(found, Admg) else None


class LatentFittingGraphs(SearchedFittingGraphs):
    """Where there is no knowledge to narrow the class, the marks answer for it."""

    _search: ClassSearch

    def _can_meet(self, goal: Goal, deadline: Deadline) -> bool:
        relation, a, b, wanted = goal
        search = self._search
        if search.rules_out(goal):
            return False
        if relation is Relation.CAUSE and wanted and search.is_whole_class and search.sees(a, b):
            return True  # a path that could be directed is directed in some graph
        return super()._can_meet(goal, deadline)

    def _ancestry(self, deadline: Deadline) -> Graph:
        if self._search.is_whole_class:
            return self._search.pag.named(self._numbering.names)
        return super()._ancestry(deadline)
