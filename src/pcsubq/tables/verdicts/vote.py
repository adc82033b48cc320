"""A verdict from data is one that the best fit gives, and that survives resampling of the rows."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from functools import cached_property
from random import Random
from typing import NamedTuple

from pcsubq.causal.assumptions import Assumptions
from pcsubq.causal.graphs.numbering import Goal
from pcsubq.causal.questions import Question
from pcsubq.causal.statements import Claim, Verdict
from pcsubq.tables.data import Data
from pcsubq.tables.independence import IndependenceTester
from pcsubq.tables.input.cells import Floats
from pcsubq.tables.limits import AGREEMENT, BEST_FIT_STARTS, STARTS
from pcsubq.tables.progress import Track, untracked
from pcsubq.tables.search.boss import random_order
from pcsubq.tables.search.fitting import Fit, Fitter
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


class Vote(NamedTuple):
    verdict: Verdict
    basis: Basis


@dataclass(frozen=True)
class Finding:
    verdict: Verdict
    basis: Basis
    shares: dict[Verdict, float]  # of the resamples, by the verdict that each gives

    @property
    def support(self) -> float:
        return self.shares[self.verdict]


Judge = Callable[[GraphClass], Verdict]


@dataclass(frozen=True)
class Voter:
    """The classes of one fit's graphs."""

    found: GraphClass
    checked: GraphClass
    thinned: GraphClass | None
    lacks_rows: bool

    @cached_property
    def classes(self) -> list[GraphClass]:
        """Those that keep the knowledge. If the checked one does not, the voter abstains."""
        classes = dict.fromkeys(filter(None, (self.found, self.checked, self.thinned)))
        return [] if self.checked.clashes else [each for each in classes if not each.clashes]

    @property
    def rejects_knowledge(self) -> bool:
        return all(each.clashes for each in (self.found, self.checked, self.thinned) if each)

    def vote(self, judge: Judge) -> Vote:
        if not self.classes:
            return Vote(Verdict.SOMETIMES, Basis.KNOWLEDGE_CLASHES)
        first, *others = self.classes
        verdict = judge(first)
        if verdict is Verdict.SOMETIMES:
            return Vote(verdict, Basis.GRAPHS_DISAGREE)
        if all(judge(other) is verdict for other in others):
            return Vote(verdict, Basis.DATA)
        return Vote(
            Verdict.SOMETIMES, Basis.TOO_FEW_ROWS if self.lacks_rows else Basis.FAILED_CHECK
        )


class Discovery:
    """The fit to all the rows and the fits to the resamples, ready to vote on any question."""

    def __init__(
        self,
        data: Data,
        tester: IndependenceTester,
        knowledge: Background,
        best: Fit,
        resampled: Sequence[Fit],
    ) -> None:
        self.data = data
        self.tester = tester
        self.knowledge = knowledge
        self.best_fit = best
        self.resampled = resampled
        self.classes = Classes(knowledge)
        self.best = self._voter(best)

    @classmethod
    def search(
        cls,
        data: Data,
        tester: IndependenceTester,
        knowledge: Background,
        seed: int,
        track: Track = untracked,
    ) -> "Discovery":
        fitter, rng = Fitter(data, knowledge, tester), Random(seed)

        def fit(correlations: Floats, starts: int) -> Fit:
            # No search starts from another's result, which would make them agree too readily.
            orders = [random_order(knowledge.earlier, rng) for _ in range(starts)]
            return fitter.fit(correlations, orders)

        # Even on A → C ← B, C → D half of the searches get stuck. Small tables can afford more.
        starts = max(STARTS, round(STARTS * (10 / len(data.names)) ** 2))
        resamples = track(data.resamples, "Searching resamples", len(data.resamples))
        resampled = [fit(correlations, starts) for correlations in resamples]
        return cls(
            data, tester, knowledge, fit(data.correlations, max(starts, BEST_FIT_STARTS)), resampled
        )

    def reread(self, knowledge: Background) -> "Discovery":
        """The same fits, under other knowledge or assumptions."""
        return Discovery(self.data, self.tester, knowledge, self.best_fit, self.resampled)

    def without_hidden_causes(self) -> "Discovery":
        assumptions = Assumptions(hidden_causes=False)
        return self.reread(Background(replace(self.knowledge.premise, assumptions=assumptions)))

    @cached_property
    def voters(self) -> Counter[Voter]:
        return Counter(map(self._voter, self.resampled))

    def finding(self, goal: Goal) -> Finding:
        """The verdict on one of many claims, from what can be had at once."""
        if known := self.knowledge.verdict(goal):
            return Finding(known, Basis.KNOWLEDGE, {each: float(each is known) for each in Verdict})
        return self._tally(lambda graphs: graphs.verdict(goal))

    def verdict(self, goal: Goal) -> Verdict:
        """The finding's verdict alone, which needs no tally where the best fit leaves it open."""
        is_open = self.best.vote(lambda graphs: graphs.verdict(goal)).verdict is Verdict.SOMETIMES
        if is_open and not self.knowledge.verdict(goal):
            return Verdict.SOMETIMES
        return self.finding(goal).verdict

    def exact_finding(self, question: Question) -> Finding:
        """The verdict on one question, with the solver's help wherever that could settle it."""
        if isinstance(question, Claim):
            goal = self.knowledge.numbering.goal(question)
            quick = self.finding(goal)
            exact = self.best.vote(lambda graphs: graphs.exact_verdict(question))
            if quick.verdict is not Verdict.SOMETIMES or exact.verdict is Verdict.SOMETIMES:
                return quick

            def judge(graphs: GraphClass) -> Verdict:
                shown = graphs.verdict(goal)
                return graphs.exact_verdict(question) if shown is Verdict.SOMETIMES else shown

            return self._tally(judge)
        return self._tally(lambda graphs: graphs.exact_verdict(question))

    def edge(self, a: int, b: int) -> Finding:
        """The verdict on whether two nodes are joined: dependent, whatever else is given."""
        verdicts = Verdict.NEVER, Verdict.ALWAYS
        return self._tally(lambda graphs: verdicts[graphs.pag.adjacent[a] >> b & 1])

    def _tally(self, judge: Judge) -> Finding:
        verdicts: Counter[Verdict] = Counter()
        bases: Counter[Basis] = Counter()
        for voter, count in self.voters.items():
            verdict, basis = voter.vote(judge)
            verdicts[verdict] += count
            bases[basis] += count
        total = len(self.resampled)
        shares = {verdict: verdicts[verdict] / total for verdict in Verdict}
        verdict, basis = self.best.vote(judge)
        if verdict is not Verdict.SOMETIMES and shares[verdict] >= AGREEMENT:
            return Finding(verdict, Basis.DATA, shares)
        if bases[Basis.GRAPHS_DISAGREE] >= AGREEMENT * total:
            return Finding(Verdict.SOMETIMES, Basis.GRAPHS_DISAGREE, shares)
        # A fault that by itself takes away the agreement is named. Otherwise the resamples waver.
        faults = (Basis.KNOWLEDGE_CLASHES, Basis.FAILED_CHECK)
        named = (each for each in faults if bases[each] > (1 - AGREEMENT) * total)
        return Finding(Verdict.SOMETIMES, next(named, Basis.TOO_FEW_ROWS), shares)

    def _voter(self, fit: Fit) -> Voter:
        found = self.classes.of(fit.found)
        checked = found if fit.checked == fit.found else self.classes.of(fit.checked)
        thinned = self.classes.of(fit.thinned) if fit.thinned else None
        return Voter(found, checked, thinned, lacks_rows=len(fit.unshown) > len(fit.rejected))
