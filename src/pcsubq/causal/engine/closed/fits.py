"""Closed premises where all is observed: one Markov equivalence class, narrowed by knowledge.

The premise fixes the skeleton, and one separating set a pair fixes the v-structures. DAGs that
share both have the same independences (Verma and Pearl, 1990), so checking every statement in one
DAG checks it in all.
"""

from collections.abc import Mapping, Sequence
from functools import cached_property

from pcsubq.causal.engine.closed.cases import CaseWriter
from pcsubq.causal.engine.closed.search import narrow, search
from pcsubq.causal.engine.evidence import Evidence
from pcsubq.causal.engine.fits import FittingGraphs
from pcsubq.causal.graphs.admg import Admg
from pcsubq.causal.graphs.graph import Graph
from pcsubq.causal.graphs.meek import close
from pcsubq.causal.graphs.numbering import Goal, Numbering, Test
from pcsubq.causal.graphs.pdag import Arrow, Pdag, members
from pcsubq.causal.graphs.relations import Extensions
from pcsubq.causal.graphs.separation import passes, skeleton
from pcsubq.causal.limits import Deadline
from pcsubq.causal.statements import Claim, Knowledge, Premise, Relation, Verdict


def closed_fits(premise: Premise, seconds: float) -> "ClosedFittingGraphs | None":
    """The DAGs that fit the closed reading of a premise; None if there are none."""
    deadline = Deadline(seconds)
    numbering = Numbering(premise.variables)
    tests, goals = numbering.statements(premise.statements)
    pattern = _pattern(len(premise.variables), tests)
    dag = pattern.extension()
    if dag is None or not passes(dag, tests, deadline):
        return None
    close(pattern, pattern.arrows())
    extensions = Extensions(pattern)
    if not goals:
        return ClosedFittingGraphs(numbering, extensions, {}, dag, seconds)

    for goal in goals:
        deadline.check()
        extensions = narrow(extensions, goal)
    knowledge = {
        goal: known
        for known in premise.statements
        if isinstance(known, Knowledge)
        for goal in numbering.goals(known)
        if not extensions.meets(goal)
    }
    found = search(extensions, list(knowledge), deadline)
    if not isinstance(found, Extensions):
        return None
    return ClosedFittingGraphs(numbering, extensions, knowledge, _example(found), seconds)


def _pattern(size: int, tests: list[Test]) -> Pdag:
    """The skeleton, with its v-structures."""
    adjacent, separators = skeleton(size, tests)
    pattern = Pdag(adjacent)
    for (x, y), given in separators.items():
        if colliders := adjacent[x] & adjacent[y] & ~given:
            for collider in members(colliders):
                pattern.direct(x, collider)
                pattern.direct(y, collider)
    return pattern


def _example(extensions: Extensions, *, backwards: bool = False) -> Pdag:
    dag = extensions.pdag.extension(backwards=backwards)
    assert dag is not None, "there is always an extension"
    return dag


class ClosedFittingGraphs(FittingGraphs):
    """The extensions of a CPDAG that also meet `knowledge`, the claims that no arrow states."""

    def __init__(
        self,
        numbering: Numbering,
        extensions: Extensions,
        knowledge: Mapping[Goal, Knowledge],
        example: Pdag,
        seconds: float,
    ) -> None:
        super().__init__(numbering, Extensions(example), seconds)
        self._extensions = extensions
        self._knowledge = knowledge
        self._tight = not knowledge  # whether each undirected edge is known to go both ways
        self._backwards = False
        self._first = example

    @cached_property
    def member(self) -> Admg:
        return Admg(len(self._numbering.names), self._first.arrows())

    def find(self, goals: Sequence[Goal], deadline: Deadline) -> Admg | None:
        found = search(self._extensions, [*goals, *self._knowledge], deadline)
        if not isinstance(found, Extensions):
            return None
        return Admg(len(self._numbering.names), _example(found).arrows())

    def _decide(self, goal: Goal, deadline: Deadline) -> Verdict:
        holds = self._extensions.examine(goal).holds
        if holds is None and (stated := self._stated(goal)):
            holds = not stated.negated
        if holds is None:
            return super()._decide(goal, deadline)
        return Verdict.ALWAYS if holds else Verdict.NEVER

    def _stated(self, goal: Goal) -> Claim | None:
        """The piece of knowledge that is about the goal's very relation, if there is one."""
        relation, a, b, _ = goal
        symmetric = isinstance(relation, Relation) and relation.symmetric
        pairs = [(a, b), (b, a)] if symmetric else [(a, b)]
        for known, said in self._knowledge.items():
            if (
                known.relation is relation
                and (known.a, known.b) in pairs
                and isinstance(said, Claim)
            ):
                return said
        return None

    def _find(self, goal: Goal, deadline: Deadline) -> Extensions | None:
        found = search(self._extensions, [goal, *self._knowledge], deadline)
        # Examples that differ a lot answer more questions between them.
        self._backwards = not self._backwards
        if not isinstance(found, Extensions):
            return None
        return Extensions(_example(found, backwards=self._backwards))

    def _pairs(self) -> list[Arrow]:
        return Pdag(self._extensions.pdag.adjacent).lines()

    def _agreement(self, deadline: Deadline) -> Graph:
        return self._tightened(deadline).pdag.named(self._numbering.names)

    def _tightened(self, deadline: Deadline) -> Extensions:
        """The extensions, with every edge directed that the knowledge allows in one way only."""
        if self._tight:
            return self._extensions
        extensions, goals = self._extensions, list(self._knowledge)
        unseen = (
            extensions.pdag.undirected.copy()
        )  # per tail, the heads that no fitting DAG has shown
        for tail in range(len(unseen)):
            for head in members(unseen[tail]):
                if not (unseen[tail] & extensions.pdag.undirected[tail]) >> head & 1:
                    continue
                found = search(extensions.assuming((tail, head)), goals, deadline)
                if isinstance(found, Extensions):
                    ruled_out = found.pdag.parents
                    unseen = [heads & out for heads, out in zip(unseen, ruled_out, strict=True)]
                else:
                    extensions = extensions.assuming((head, tail))
        self._extensions, self._tight = extensions, True
        return extensions

    def _explain(self, goal: Goal, verdict: Verdict, deadline: Deadline) -> Evidence:
        root = self._tightened(deadline)
        stated = self._stated(goal)
        dags: list[Pdag | None] = []
        cases = None
        for side in (goal, goal.denial()):
            if stated and stated.negated == side.wanted:
                dags.append(None)
                continue
            found = search(root, [side, *self._knowledge], deadline)
            if isinstance(found, Extensions):
                dags.append(_example(found))
            else:
                dags.append(None)
                writer = CaseWriter(self._numbering, root, side, deadline)
                cases = writer.every_case(found, self._knowledge)
        holds_in, fails_in = dags
        if holds_in and fails_in:
            writer = CaseWriter(self._numbering, root, goal, deadline)
            cases = writer.two_cases(
                *((holds_in, fails_in) if goal.wanted else (fails_in, holds_in))
            )
        named = [dag.named(self._numbering.names) if dag else None for dag in dags]
        return Evidence(verdict, named[0], named[1], cases, forced_by=(stated,) if stated else ())
