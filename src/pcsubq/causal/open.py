"""Open premises: all the DAGs on the variables in which every statement holds."""

from dataclasses import replace
from itertools import combinations

from pcsubq.causal.evidence import Evidence
from pcsubq.causal.fits import Fits
from pcsubq.causal.graph import Graph
from pcsubq.causal.limits import MAX_OPEN_SIZE, MAX_OPEN_VARIABLES, Deadline
from pcsubq.causal.numbering import Goal, Numbering
from pcsubq.causal.pdag import Pdag
from pcsubq.causal.sentences import Sentence, sentences_of, statements_of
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
        raise _too_large(f"{size} variables", MAX_OPEN_VARIABLES)
    if (count := len(set(premise.statements))) * size**2 > MAX_OPEN_SIZE:
        raise _too_large(f"{count:,} statements on {size} variables", MAX_OPEN_SIZE // size**2)
    sentences = sentences_of(premise.statements)
    solver = Solver(numbering, sentences)
    dag = solver.find([], deadline)
    return None if dag is None else OpenFits(numbering, sentences, solver, dag, seconds)


def _too_large(amount: str, limit: int) -> LimitError:
    return LimitError(
        f"The premise is open and has {amount}; the limit is {limit:,}. If it gives an "
        "independence for every pair that has one, read it as closed (--closed)."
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
        holds_in, fails_in = (solver.find([side], deadline) for side in (goal, goal.denial()))
        evidence = self._two_sided(holds_in, fails_in)
        if holds_in and fails_in:
            return evidence
        solver = Solver(self._numbering, self._sentences, optional=True)
        parts, minimal = solver.core([goal.denial() if holds_in else goal])
        forced_by = statements_of(self._sentences[part] for part in parts)
        return replace(evidence, forced_by=forced_by, minimal=minimal)
