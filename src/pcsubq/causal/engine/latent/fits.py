"""Closed premises where something may be unmeasured: all the graphs behind one PAG.

The premise says which observed pairs are inseparable, and gives a separating set for each of the
rest. That fixes all its independences, and FCI's rules find what they say of ancestry. They say
less of arrows and links: an adjacency may be an arrow, a link, both, or only an inducing path.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import TYPE_CHECKING

from pcsubq.causal.engine.evidence import Evidence
from pcsubq.causal.engine.searched import SearchedFittingGraphs
from pcsubq.causal.engine.searching import Search
from pcsubq.causal.graphs.admg import Admg
from pcsubq.causal.graphs.fci import Step, close_arrowheads, orient
from pcsubq.causal.graphs.graph import Graph
from pcsubq.causal.graphs.numbering import Goal, Numbering, Tie
from pcsubq.causal.graphs.pag import Pag
from pcsubq.causal.graphs.pdag import Arrow, members
from pcsubq.causal.graphs.separation import Separators, passes, skeleton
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

    def reasons(self, goal: Goal, evidence: Evidence, deadline: Deadline) -> Evidence:
        from pcsubq.causal.engine.latent.reasons import with_reasons  # it loads the solver

        return with_reasons(self, goal, evidence)

    def rules_out(self, goal: Goal) -> bool:
        relation, a, b, wanted = goal
        pag = self.pag
        if super().rules_out(goal):
            return True
        if not self.sees(a, b):
            return False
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

    def _guesses(self, goals: Sequence[Goal]) -> Iterator[Admg]:
        """The member of the class whose circles are marked as the goals would have them."""
        pag = self.pag.copy()
        wishes = (*self.knowledge, *goals)
        for goal in wishes:
            if _lean(pag, goal):
                close_arrowheads(pag, self.separators)
        if member := pag.member(self.numbering.unobserved):
            links = [(a, b) for relation, a, b, wanted in wishes if relation is Tie.LINK and wanted]
            yield member.with_edges(member.arrows, member.links + links) if links else member

    def _solve(self, goals: Sequence[Goal], deadline: Deadline) -> Admg | None:
        if self._solver is None:
            from pcsubq.causal.engine.latent.solver import ClassSolver  # slow to import

            marks = [Goal(Relation.CAUSE, step.b, step.c, step.causes) for step in self.steps]
            self._solver = ClassSolver(self.numbering, self.pag, self.pag, marks + self.knowledge)
        found = self._solver.find(goals, deadline)
        return found if isinstance(found, Admg) else None


def _lean(pag: Pag, goal: Goal) -> bool:
    """Mark circles at the goal's first node in the way that helps it. Returns whether any were."""
    relation, a, b, wanted = goal
    if not (circles := pag.circles(a)):
        return False
    if relation is Relation.DIRECT_CAUSE:
        steps = [b] if circles >> b & 1 else []
    elif relation is Relation.CAUSE:
        routes = pag.routes(a, b)
        steps = sorted(routes, key=lambda step: len(routes[step]))
        if any(step in routes for step in members(pag.children[a])):
            return False
    else:
        return False
    for step in steps[:1] if wanted else steps:
        (pag.put_tail if wanted else pag.put_head)(a, step)
    return bool(steps)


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
