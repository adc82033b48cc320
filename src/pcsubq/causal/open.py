"""Open premises: all the DAGs on the variables in which every statement holds."""

from dataclasses import replace
from itertools import combinations

from pcsubq.causal.evidence import Evidence
from pcsubq.causal.fits import Fits
from pcsubq.causal.graph import Graph
from pcsubq.causal.limits import MAX_OPEN_SIZE, MAX_OPEN_VARIABLES, Deadline, program_size
from pcsubq.causal.numbering import Goal, Numbering
from pcsubq.causal.pdag import Arrow, Pdag
from pcsubq.causal.relations import Family
from pcsubq.causal.sentences import Sentence, sentences_of, shrink, statements_of
from pcsubq.causal.separation import passes
from pcsubq.causal.solver import Solver
from pcsubq.causal.statements import Premise, Relation
from pcsubq.errors import LimitError

_RELATIONS_PER_SOLVER = 300  # each question grows the program, so it is made afresh now and then


def open_fits(premise: Premise, seconds: float) -> "OpenFits | None":
    """The DAGs that fit the open reading of a premise; None if there are none."""
    deadline = Deadline(seconds)
    numbering = Numbering(premise.variables)
    size = len(premise.variables)
    if size > MAX_OPEN_VARIABLES:
        raise _too_large(f"{size} variables, and the limit is {MAX_OPEN_VARIABLES}")
    if (rules := program_size(size, premise.statements)) > MAX_OPEN_SIZE:
        count = len(premise.statements)
        raise _too_large(
            f"{count:,} statements on {size} variables, and the limit is about "
            f"{count * MAX_OPEN_SIZE // rules:,} such statements"
        )
    sentences = sentences_of(premise.statements)
    solver = Solver(numbering, sentences)
    dag = solver.find([], deadline)
    return None if dag is None else OpenFits(numbering, sentences, solver, dag, seconds)


def _too_large(excess: str) -> LimitError:
    return LimitError(
        f"The premise is too large for an open one: it has {excess}. If it gives an independence "
        "for every pair that has one, read it as closed (--closed)."
    )


class OpenFits(Fits):
    def __init__(
        self,
        numbering: Numbering,
        sentences: list[Sentence],
        solver: Solver,
        example: Pdag,
        seconds: float,
    ) -> None:
        super().__init__(numbering, example, seconds)
        self._sentences = sentences
        self._solver = solver

    def _find(self, goal: Goal, deadline: Deadline) -> Pdag | None:
        return self._find_all([goal], deadline)

    def _find_all(self, goals: list[Goal], deadline: Deadline) -> Pdag | None:
        if self._solver.relations_held > _RELATIONS_PER_SOLVER:
            self._solver = Solver(self._numbering, self._sentences)
        return self._solver.find(goals, deadline)

    def _agreement(self, deadline: Deadline) -> Graph:
        dags = [example.pdag for example in self._examples]

        def occurs(*goals: Goal) -> bool:
            for dag in reversed(dags):
                if all(dag.children[a] >> b & 1 == wanted for _, a, b, wanted in goals):
                    return True
            found = self._find_all(list(goals), deadline)
            if found is not None:
                dags.append(found)
            return found is not None

        directed, undirected, possible = [], [], []
        for a, b in combinations(range(len(self._numbering.names)), 2):
            forth, back = Goal(Relation.DIRECT_CAUSE, a, b), Goal(Relation.DIRECT_CAUSE, b, a)
            if occurs(forth.denial(), back.denial()):
                if occurs(forth) or occurs(back):
                    possible.append((a, b))
            elif not occurs(back):
                directed.append((a, b))
            elif not occurs(forth):
                directed.append((b, a))
            else:
                undirected.append((a, b))
        kinds = sorted(directed), undirected, possible
        named = (tuple(map(self._numbering.pair, pairs)) for pairs in kinds)
        return Graph(self._numbering.names, *named)

    def _explain(self, goal: Goal, deadline: Deadline) -> Evidence:
        # A fresh solver, since what one has learnt from earlier questions sways its choice of DAG.
        solver = Solver(self._numbering, self._sentences)
        holds_in, fails_in = (self._plain_dag(solver, g, deadline) for g in (goal, goal.denial()))
        evidence = self._two_sided(holds_in, fails_in)
        if holds_in and fails_in:
            return evidence
        solver = Solver(self._numbering, self._sentences, optional=True)
        parts, minimal = solver.core([goal.denial() if holds_in else goal])
        forced_by = statements_of(self._sentences[part] for part in parts)
        return replace(evidence, forced_by=forced_by, minimal=minimal)

    def _plain_dag(self, solver: Solver, goal: Goal, deadline: Deadline) -> Pdag | None:
        """A DAG that fits and meets the goal, less the arrows that it does not need."""
        dag = solver.find([goal], deadline)
        if dag is None:
            return None
        tests, knowledge = self._numbering.statements(statements_of(self._sentences))
        size = len(self._numbering.names)

        def serves(arrows: list[Arrow]) -> bool:
            part = Pdag.of_edges(size, arrows)
            return all(map(Family(part).meets, [goal, *knowledge])) and passes(
                part, tests, deadline
            )

        arrows, _ = shrink(dag.arrows(), serves)
        return Pdag.of_edges(size, arrows)
