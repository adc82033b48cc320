"""The tests and experiments whose outcome would settle a question that the premise leaves open.

A trial has two outcomes, and in each graph the question holds or fails, which makes four
combinations. The trial is worth making if both of its outcomes can occur, but some combination
can't. One graph shows a combination for every trial at once, so few graphs are needed to show all
that can occur. That the rest can't is the engine's proof.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import permutations, product

from pcsubq.causal.engine.fits import FittingGraphs
from pcsubq.causal.graphs.admg import Admg
from pcsubq.causal.graphs.numbering import Goal
from pcsubq.causal.graphs.pdag import mask, members
from pcsubq.causal.graphs.separation import closure
from pcsubq.causal.limits import MAX_SETTLING, SHRINK_SECONDS, Deadline
from pcsubq.causal.next_questions.every_test import EveryTest
from pcsubq.causal.next_questions.found import Found
from pcsubq.causal.questions import Question
from pcsubq.causal.refusals import PastLimit, Reason
from pcsubq.causal.statements import Claim, Relation, Verdict
from pcsubq.errors import LimitError


@dataclass(frozen=True, slots=True)
class SettlingTest:
    """A test of whether x and y are independent given some variables, and what it would show.

    Attributes:
        x: One variable.
        y: The other.
        given: The variables to hold fixed.
        if_independent: The verdict if the test finds the two independent.
        if_dependent: The verdict if it finds them dependent. At most one is `sometimes`.

    >>> from pcsubq import ask
    >>> facts = "A correlates with B. B correlates with C. B comes before C."
    >>> test = ask(facts, "Does A directly cause C?").would_settle[0]
    >>> test.x, test.y, test.given, test.if_independent.value
    ('A', 'C', (), 'never')
    """

    x: str
    y: str
    given: tuple[str, ...]
    if_independent: Verdict
    if_dependent: Verdict


@dataclass(frozen=True, slots=True)
class Experiment:
    """Changing a to see whether b responds, with the verdict after each outcome."""

    a: str
    b: str
    if_causes: Verdict
    if_not: Verdict


class _Trials:
    """Which combinations have been seen, as a mask of trials for each.

    `outcomes` gives the trials that come out positive in a graph. `find` gives a graph that meets a
    goal and in which any of some trials has a given outcome. Where that is slow, `near` gives more
    graphs from one, with no search.
    """

    def __init__(
        self,
        goal: Goal,
        outcomes: Callable[[Admg], int],
        find: Callable[[Goal, int, bool, Deadline], Admg | None],
        deadline: Deadline,
        near: Callable[[Admg], Iterable[Admg]] = lambda graph: (),
    ) -> None:
        self._goal, self._outcomes, self._find = goal, outcomes, find
        self._deadline, self._near = deadline, near
        # By whether the goal is met, and then by the outcome.
        self._seen = dict.fromkeys(product((True, False), repeat=2), 0)

    def _explore(self, graph: Admg, trials: int) -> None:
        """Note the graph, and walk on through those near it while they show something new."""
        self._note(graph)
        while telling := [each for each in self._near(graph) if self._note(each) & trials]:
            self._deadline.check()
            graph = telling[-1]

    def _note(self, graph: Admg) -> int:
        """Returns the trials for which the graph shows a new combination."""
        holds, positive = graph.meets(self._goal), self._outcomes(graph)
        new = positive & ~self._seen[holds, True] | ~positive & ~self._seen[holds, False]
        self._seen[holds, True] |= positive
        self._seen[holds, False] |= ~positive
        return new

    def _settling(self, trials: int, *, either_way: bool) -> list[tuple[int, Verdict, Verdict]]:
        """Those of the trials that would settle it, with the verdict if positive and if not.

        With `either_way`, only those that would do so whatever their outcome.
        """
        for outcome, holds in product((True, False), repeat=2):
            side = self._goal if holds else self._goal.denial()
            while True:
                if either_way:
                    trials &= ~(self._unsettled(True) | self._unsettled(False))
                unseen = trials & ~self._seen[holds, outcome]
                if not (unseen and (graph := self._find(side, unseen, outcome, self._deadline))):
                    break
                self._explore(graph, trials)
        trials &= self._occurring(True) & self._occurring(False)
        trials &= ~(self._unsettled(True) & self._unsettled(False))
        return [
            (each, self._verdict(each, True), self._verdict(each, False))
            for each in members(trials)
        ]

    def _occurring(self, outcome: bool) -> int:
        return self._seen[True, outcome] | self._seen[False, outcome]

    def _unsettled(self, outcome: bool) -> int:
        return self._seen[True, outcome] & self._seen[False, outcome]

    def _verdict(self, trial: int, outcome: bool) -> Verdict:
        can_hold, can_fail = (
            bool(self._seen[holds, outcome] >> trial & 1) for holds in (True, False)
        )
        return Verdict.of(can_hold=can_hold, can_fail=can_fail)

    def best(self, batches: list[int]) -> Found[tuple[int, Verdict, Verdict]]:
        """The trials that would settle it, batch by batch, but those that do either way first."""
        found: list[tuple[int, Verdict, Verdict]] = []
        limit = None
        try:
            for batch in batches:
                more = self._settling(batch, either_way=len(found) > MAX_SETTLING)
                if more and not found:  # One is a finding. The rest are not worth a long wait.
                    self._deadline = Deadline(SHRINK_SECONDS)
                found += more
        except LimitError as error:
            limit = error
        found.sort(key=lambda each: Verdict.SOMETIMES in each[1:])
        return Found(found[:MAX_SETTLING], not limit and len(found) <= MAX_SETTLING, limit)


def settling_tests(fits: FittingGraphs, question: Question) -> Found[SettlingTest]:
    """The tests of independence that would settle the question, with the smallest sets first."""
    if fits.shares_independences:
        return Found([])
    numbering = fits.numbering
    tests = EveryTest(len(numbering.names), numbering.observed)

    def find(side: Goal, unseen: int, independent: bool, deadline: Deadline) -> Admg | None:
        wanted = [tests.test(bit, independent) for bit in members(unseen)]
        return fits.find_with_any([side], wanted, deadline)

    def named(bit: int, if_independent: Verdict, if_dependent: Verdict) -> SettlingTest:
        x, y, given, _ = tests.test(bit, True)
        return SettlingTest(
            *numbering.pair((x, y)), numbering.named(given), if_independent, if_dependent
        )

    goal = numbering.goal(question)
    trials = _Trials(goal, lambda graph: ~tests.dependent(graph), find, fits.deadline(), fits.near)
    found = trials.best(tests.by_size)
    limit = found.limit
    if not (limit or tests.complete):
        limit = PastLimit(Reason.TOO_MANY_TESTS, limit=len(tests.by_size) - 1)
    return Found([named(*each) for each in found.items], found.complete and not limit, limit)


def settling_experiments(fits: FittingGraphs, question: Question) -> Found[Experiment]:
    """The experiments that would settle the question. Those on its own variables come first."""
    numbering = fits.numbering
    goal = numbering.goal(question)
    size, ends = len(numbering.names), {goal.a, goal.b}

    def causes(graph: Admg) -> int:
        effects = (closure(graph.dag.children, 1 << node) for node in range(size))
        return sum(each << node * size for node, each in enumerate(effects))

    def find(side: Goal, unseen: int, outcome: bool, deadline: Deadline) -> Admg | None:
        for bit in members(unseen & ~refuted[side.wanted, outcome]):
            result = Goal(Relation.CAUSE, *divmod(bit, size), outcome)
            if graph := fits.find([result, side], deadline):
                return graph
            refuted[side.wanted, outcome] |= 1 << bit
        return None

    refuted = dict.fromkeys(product((True, False), repeat=2), 0)
    pairs = list(permutations(members(numbering.observed), 2))
    batches = [
        mask(a * size + b for a, b in pairs if len(ends & {a, b}) == shared) for shared in (2, 1, 0)
    ]
    found = _Trials(goal, causes, find, fits.deadline()).best(batches)
    experiments = [
        Experiment(*numbering.pair(divmod(bit, size)), *verdicts) for bit, *verdicts in found.items
    ]
    return Found(experiments, found.complete, found.limit)


def verdict_if(fits: FittingGraphs, question: Question, known: Claim) -> Verdict | None:
    """The verdict once one more thing is known; None if no graph fits it."""
    goal, fact = fits.numbering.goal(question), fits.numbering.goal(known)
    deadline = fits.deadline()
    can_hold, can_fail = (bool(fits.find([fact, side], deadline)) for side in (goal, goal.denial()))
    return Verdict.of(can_hold=can_hold, can_fail=can_fail) if can_hold or can_fail else None
