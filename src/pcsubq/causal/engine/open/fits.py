"""Open premises: all the DAGs on the variables in which every statement holds."""

from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import combinations, islice, product

from pcsubq.causal.engine.evidence import Evidence
from pcsubq.causal.engine.fits import FittingGraphs
from pcsubq.causal.engine.open.edits import edits
from pcsubq.causal.engine.open.solver import Solver
from pcsubq.causal.engine.sentences import Sentence, group_by_sentence, shrink, statements_of
from pcsubq.causal.graphs.graph import Graph
from pcsubq.causal.graphs.numbering import Goal, Numbering
from pcsubq.causal.graphs.pdag import Pdag
from pcsubq.causal.graphs.relations import Extensions
from pcsubq.causal.graphs.separation import passes
from pcsubq.causal.limits import MAX_OPEN_SIZE, MAX_OPEN_VARIABLES, Deadline, program_size
from pcsubq.causal.refusals import PastLimit, Reason
from pcsubq.causal.statements import Premise, Relation, Verdict

_RELATIONS_PER_SOLVER = 300  # each question grows the program, so it is made afresh now and then
_DAGS_TO_EDIT = 12
_MOST_GUESSES = 40  # about as long as one easy question to the solver takes


def open_fits(premise: Premise, seconds: float) -> "OpenFittingGraphs | None":
    """The DAGs that fit the open reading of a premise; None if there are none."""
    deadline = Deadline(seconds)
    numbering = Numbering(premise.variables)
    size = len(premise.variables)
    if size > MAX_OPEN_VARIABLES:
        raise PastLimit(Reason.TOO_MANY_OPEN_VARIABLES, count=size, limit=MAX_OPEN_VARIABLES)
    if (rules := program_size(size, premise.statements)) > MAX_OPEN_SIZE:
        count = len(premise.statements)
        limit = count * MAX_OPEN_SIZE // rules
        raise PastLimit(Reason.TOO_MANY_OPEN_STATEMENTS, count=count, size=size, limit=limit)
    sentences = group_by_sentence(premise.statements)
    solver = Solver(numbering, sentences)
    dag = solver.find([], deadline)
    return None if dag is None else OpenFittingGraphs(numbering, sentences, solver, dag, seconds)


class OpenFittingGraphs(FittingGraphs):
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
        self._tests, self._knowledge = numbering.statements(statements_of(sentences))
        self._solver = solver
        self._solved = deque([example], maxlen=_DAGS_TO_EDIT)

    def _find(self, goal: Goal, deadline: Deadline) -> Pdag | None:
        return self._find_any([[goal]], deadline)

    def _find_any(self, options: Sequence[list[Goal]], deadline: Deadline) -> Pdag | None:
        """A DAG that fits and meets all the goals of some option. Guesses go before the solver."""
        for goals in options:
            guesses = (guess for dag in self._solved for guess in edits(dag, goals[0]))
            for guess in islice(guesses, _MOST_GUESSES):
                if self._serves(guess, goals, deadline):
                    return guess
        if self._solver.relations_held > _RELATIONS_PER_SOLVER:
            self._solver = Solver(self._numbering, self._sentences)
        for goals in options:
            if found := self._solver.find(goals, deadline):
                self._solved.appendleft(found)
                return found
        return None

    def _agreement(self, deadline: Deadline) -> Graph:
        dags = [example.pdag for example in self._examples]

        def occurs(*options: list[Goal]) -> bool:
            for dag, goals in product(reversed(dags), options):
                if all(dag.children[a] >> b & 1 == wanted for _, a, b, wanted in goals):
                    return True
            if found := self._find_any(options, deadline):
                dags.append(found)
            return found is not None

        directed, undirected, possible = [], [], []
        for a, b in combinations(range(len(self._numbering.names)), 2):
            forth, back = Goal(Relation.DIRECT_CAUSE, a, b), Goal(Relation.DIRECT_CAUSE, b, a)
            if occurs([forth.denial(), back.denial()]):
                if occurs([forth], [back]):
                    possible.append((a, b))
            elif not occurs([back]):
                directed.append((a, b))
            elif not occurs([forth]):
                directed.append((b, a))
            else:
                undirected.append((a, b))
        kinds = sorted(directed), undirected, possible
        named = (tuple(map(self._numbering.pair, pairs)) for pairs in kinds)
        return Graph(self._numbering.names, *named)

    def _explain(self, goal: Goal, verdict: Verdict, deadline: Deadline) -> Evidence:
        # A fresh solver, since what one has learnt from earlier questions sways its choice of DAG.
        solver = Solver(self._numbering, self._sentences)
        holds_in, fails_in = (
            None
            if verdict is lacking
            else self._plain(solver.find([side], deadline), side, deadline)
            for side, lacking in ((goal, Verdict.NEVER), (goal.denial(), Verdict.ALWAYS))
        )
        evidence = self._evidence(verdict, holds_in, fails_in)
        if verdict is Verdict.SOMETIMES:
            return evidence
        solver = Solver(self._numbering, self._sentences, optional=True)
        parts, minimal = solver.core([goal.denial() if holds_in else goal])
        forced_by = statements_of(self._sentences[part] for part in parts)
        return replace(evidence, forced_by=forced_by, minimal=minimal)

    def _plain(self, dag: Pdag | None, goal: Goal, deadline: Deadline) -> Pdag | None:
        """A DAG that fits and meets the goal, less the arrows that it does not need."""
        if dag is None:
            return None
        with_only = partial(Pdag.of_edges, len(dag.adjacent))
        arrows, _ = shrink(
            dag.arrows(), lambda some: self._serves(with_only(some), [goal], deadline)
        )
        return with_only(arrows)

    def _serves(self, dag: Pdag, goals: list[Goal], deadline: Deadline) -> bool:
        """Whether the DAG fits and meets the goals."""
        claims = (*goals, *self._knowledge)
        return passes(dag, self._tests, deadline) and all(map(Extensions(dag).meets, claims))
