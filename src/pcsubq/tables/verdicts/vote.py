"""A verdict from data is one that the best fit gives, and that survives resamples and rivals."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from functools import cached_property
from typing import NamedTuple

from pcsubq.causal.assumptions import Assumptions
from pcsubq.causal.graphs.numbering import Goal, Held, Purpose, Tie
from pcsubq.causal.questions import Adjustment, Question
from pcsubq.causal.statements import Relation, Verdict
from pcsubq.tables.data import Data
from pcsubq.tables.independence import IndependenceTest, IndependenceTester
from pcsubq.tables.limits import (
    AGREEMENT,
    AGREEMENT_IF_TESTED,
    AGREEMENT_IF_UNRELATED,
    LEVEL,
    MOST_RIVALS,
    NEAR_UNANIMITY,
    STRONG_AGREEMENT,
)
from pcsubq.tables.progress import Track, untracked
from pcsubq.tables.search.fitting import Fits, Fitter
from pcsubq.tables.search.knowledge import Background
from pcsubq.tables.verdicts.classes import Classes, GraphClass


class Basis(StrEnum):
    """Why a verdict is what it is. The first two settle it, and the others leave it open."""

    KNOWLEDGE = auto()
    DATA = auto()
    GRAPHS_DISAGREE = auto()  # More rows would not help.
    TOO_FEW_ROWS = auto()
    FAILED_CHECK = auto()  # Tests on the rows speak against what the searches found.
    KNOWLEDGE_CLASHES = auto()


class Obstacle(StrEnum):
    """The way in which the rows are too few for the best fit's verdict."""

    RESAMPLES_WAVER = auto()
    RIVALS = auto()
    WIDE_INTERVALS = auto()
    RARE_COLUMN = auto()


@dataclass(frozen=True)
class Finding:
    verdict: Verdict
    basis: Basis
    shares: dict[Verdict, float]  # of the resamples, by the verdict that each gives
    obstacle: Obstacle | None = None
    needed: float = AGREEMENT  # the share that the best fit's verdict had to have

    @property
    def support(self) -> float:
        return self.shares[self.verdict]


class Ballot(NamedTuple):
    """One question, as it is put to each class of graphs."""

    judge: Callable[[GraphClass], Verdict]
    denial: Verdict | None
    agreement_to_deny: float
    hinges_on_rare_column: bool  # if so, no denial can be believed
    fails_own_test: bool  # nor can one then
    may_come_from_batches: bool  # if so, nothing but a denial can be believed


class Discovery:
    """The graphs that a table leaves in play, ready to vote on any question."""

    def __init__(
        self, data: Data, tester: IndependenceTester, knowledge: Background, fits: Fits
    ) -> None:
        self.data = data
        self.tester = tester
        self.knowledge = knowledge
        self.fits = fits
        self._classes = Classes(knowledge)
        self.found = self._classes.of(fits.best.found)
        # Resamples share the faults of a wrong model, so their agreement then counts for less.
        self.agreement = STRONG_AGREEMENT if fits.best.is_misfit else AGREEMENT

    @classmethod
    def search(
        cls,
        data: Data,
        tester: IndependenceTester,
        knowledge: Background,
        seed: int,
        track: Track = untracked,
    ) -> "Discovery":
        return cls(data, tester, knowledge, Fitter(data, knowledge, tester, seed).fits(track))

    def reread(self, knowledge: Background) -> "Discovery":
        """The same fits, under other knowledge or assumptions."""
        return Discovery(self.data, self.tester, knowledge, self.fits)

    def without_hidden_causes(self) -> "Discovery":
        assumptions = Assumptions(hidden_causes=False)
        return self.reread(Background(replace(self.knowledge.premise, assumptions=assumptions)))

    @cached_property
    def best(self) -> list[GraphClass]:
        """The classes of the best fit, and of the doubts about it, that keep the knowledge.

        There are none if the fit that passes the tests does not keep it.
        """
        if self._classes.of(self.fits.best.checked).clashes:
            return []
        return [each for each in self._versions if not each.clashes]

    @property
    def rejects_knowledge(self) -> bool:
        return all(each.clashes for each in self._versions)

    @cached_property
    def _versions(self) -> list[GraphClass]:
        checked = self._classes.of(self.fits.best.checked)
        return [*dict.fromkeys([self.found, checked, *map(self._classes.of, self.fits.doubts)])]

    @cached_property
    def resampled(self) -> Counter[GraphClass]:
        return self._classes.count(self.fits.resampled)

    @cached_property
    def drawn(self) -> Counter[GraphClass]:
        """A graph that breaks the knowledge is no rival."""
        counts = self._classes.count(self.fits.drawn)
        return Counter({graphs: count for graphs, count in counts.items() if not graphs.clashes})

    def finding(self, goal: Goal) -> Finding:
        """The verdict on one of many claims, from what can be had at once."""
        if known := self.knowledge.verdict(goal):
            return Finding(known, Basis.KNOWLEDGE, {each: float(each is known) for each in Verdict})
        found = self._tally(self._ballot(goal, lambda graphs: graphs.verdict(goal)))
        if (test := self.test_of(goal)) and found.verdict is _denial(goal):
            # An independence that is asked about must also pass its own test.
            if not test.is_precise:
                return Finding(
                    Verdict.SOMETIMES, Basis.TOO_FEW_ROWS, found.shares, Obstacle.WIDE_INTERVALS
                )
            if not self.tester.shows_independence(test):
                return Finding(Verdict.SOMETIMES, Basis.FAILED_CHECK, found.shares)
        return found

    def test_of(self, goal: Goal) -> IndependenceTest | None:
        """The test on the rows, if the goal is an independence or a dependence."""
        if isinstance(held := goal.relation, Held) and held.purpose is Purpose.SEPARATES:
            return self.tester.two_sided(goal.a, goal.b, held.nodes)
        return None

    def verdict(self, goal: Goal) -> Verdict:
        """The finding's verdict alone, which needs no tally where the best fit leaves it open."""
        is_open = not self.best or self.best[0].verdict(goal) is Verdict.SOMETIMES
        if is_open and not self.knowledge.verdict(goal):
            return Verdict.SOMETIMES
        return self.finding(goal).verdict

    def exact_finding(self, question: Question) -> Finding:
        """The verdict on one question, with the solver's help wherever that could settle it."""
        goal = self.knowledge.numbering.goal(question)

        def judge(graphs: GraphClass) -> Verdict:
            shown = graphs.verdict(goal)
            return graphs.exact_verdict(question) if shown is Verdict.SOMETIMES else shown

        quick = self.finding(goal)
        if quick.verdict is not Verdict.SOMETIMES or not self.best:
            return quick
        is_open = judge(self.best[0]) is Verdict.SOMETIMES and not isinstance(question, Adjustment)
        return quick if is_open or self.test_of(goal) else self._tally(self._ballot(goal, judge))

    def edge(self, a: int, b: int) -> Finding:
        """The verdict on whether two nodes are joined: dependent, whatever else is given."""
        verdicts = Verdict.NEVER, Verdict.ALWAYS
        goal = Goal(Tie.INSEPARABLE, a, b)
        return self._tally(self._ballot(goal, lambda each: verdicts[each.pag.adjacent[a] >> b & 1]))

    def seem_related(self, a: int, b: int) -> bool:
        """Whether two categories that the best fit calls independent fail their own test.

        The search and the check allow for many tests, and so pass over a weak effect.
        """
        return self._are_unrelated_categories(a, b) and self.tester.test(a, b, 0).p_value < LEVEL

    def _are_unrelated_categories(self, a: int, b: int) -> bool:
        return not (1 << a | 1 << b) & ~self.data.categories and not self.found.reached[a] >> b & 1

    def _ballot(self, goal: Goal, judge: Callable[[GraphClass], Verdict]) -> Ballot:
        # A rare cause may have large effects that go unseen. Those on a rare effect are small.
        is_one_way = not (isinstance(goal.relation, Tie) or goal.relation.symmetric)
        causes = 1 << goal.a | (0 if is_one_way else 1 << goal.b)
        is_apart = not self.found.pag.adjacent[goal.a] >> goal.b & 1
        is_rare = is_apart and bool(self.fits.rare & causes)
        # Among many columns, most resamples have some stray edge that joins two unrelated parts.
        is_related = self.found.reached[goal.a] >> goal.b & 1
        agreement = AGREEMENT if is_related else AGREEMENT_IF_UNRELATED
        if self._are_unrelated_categories(goal.a, goal.b):
            agreement = AGREEMENT_IF_TESTED
        # Batches that shift some columns make false colliders, which resamples in blocks share.
        is_pooled = bool(self.data.likeness) and isinstance(goal.relation, Relation)
        fails_own_test = self.seem_related(goal.a, goal.b)
        return Ballot(judge, _denial(goal), agreement, is_rare, fails_own_test, is_pooled)

    def _tally(self, ballot: Ballot) -> Finding:
        total, clashing = self.resampled.total(), 0
        votes = dict.fromkeys(Verdict, 0)
        for graphs, count in self.resampled.items():
            clashing += count * graphs.clashes
            votes[Verdict.SOMETIMES if graphs.clashes else ballot.judge(graphs)] += count
        shares = {verdict: count / total for verdict, count in votes.items()}
        verdict = ballot.judge(self.best[0]) if self.best else Verdict.SOMETIMES
        is_denial = verdict is ballot.denial
        needed = ballot.agreement_to_deny if is_denial else self.agreement

        def unsettled(basis: Basis, obstacle: Obstacle | None = None) -> Finding:
            return Finding(Verdict.SOMETIMES, basis, shares, obstacle, needed)

        if not self.best:
            return unsettled(Basis.KNOWLEDGE_CLASHES)
        if (votes[Verdict.SOMETIMES] - clashing) / total >= AGREEMENT:
            return unsettled(Basis.GRAPHS_DISAGREE)
        if verdict is Verdict.SOMETIMES or shares[verdict] < needed:
            if clashing / total > 1 - needed:
                return unsettled(Basis.KNOWLEDGE_CLASHES)
            return unsettled(Basis.TOO_FEW_ROWS, Obstacle.RESAMPLES_WAVER)
        if is_denial and ballot.hinges_on_rare_column:
            return unsettled(Basis.TOO_FEW_ROWS, Obstacle.RARE_COLUMN)
        if ballot.fails_own_test if is_denial else ballot.may_come_from_batches:
            return unsettled(Basis.FAILED_CHECK)
        if any(ballot.judge(graphs) is not verdict for graphs in self.best[1:]):
            if len(self.fits.best.unshown) > len(self.fits.best.rejected):
                return unsettled(Basis.TOO_FEW_ROWS, Obstacle.WIDE_INTERVALS)
            return unsettled(Basis.FAILED_CHECK)
        if shares[verdict] < NEAR_UNANIMITY and self._has_rivals(ballot, verdict):
            return unsettled(Basis.TOO_FEW_ROWS, Obstacle.RIVALS)
        return Finding(verdict, Basis.DATA, shares, needed=needed)

    def _has_rivals(self, ballot: Ballot, verdict: Verdict) -> bool:
        rivals = 0
        for graphs, count in self.drawn.items():
            if ballot.judge(graphs) is not verdict and (rivals := rivals + count) > MOST_RIVALS:
                return True
        return False


def _denial(goal: Goal) -> Verdict | None:
    """The verdict which says that a relation is absent. None on a set to adjust for."""
    absent = Verdict.NEVER
    if isinstance(goal.relation, Held):
        if goal.relation.purpose is Purpose.ADJUSTS:
            return None
        absent = Verdict.ALWAYS
    return absent if goal.wanted else absent.opposite
