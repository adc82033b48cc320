"""A premise and a hypothesis as given, with as much of their meaning as the engine can find."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache, cached_property, lru_cache
from typing import Any

from pcsubq.causal.engine.analysis import FittingGraphs, analyse
from pcsubq.causal.engine.contradiction import Contradiction
from pcsubq.causal.limits import SHRINK_SECONDS
from pcsubq.causal.questions import Question, has_verdict
from pcsubq.causal.statements import Claim, Premise, Verdict
from pcsubq.errors import InputError, LimitError
from pcsubq.language.reader import (
    Reading,
    read_hypothesis,
    read_premise,
    read_question,
    with_hidden_causes,
)
from pcsubq.language.writer import write_premise, write_question


class AnalysedPremise:
    """One premise, read and analysed. All the problems that have the premise share it.

    `fits` are the graphs of its own reading. Those of any other are found when first asked for.
    """

    def __init__(self, reading: Reading) -> None:
        self.reading = reading
        self.premise = reading.premise
        self.hidden_causes = reading.premise.assumptions.hidden_causes
        try:
            self.fits = analyse(reading.premise)
        except Contradiction as contradiction:
            if self.hidden_causes:
                raise
            raise ClashWithoutHiddenCauses(contradiction, reading.premise) from None
        self._others: dict[tuple[bool, bool], FittingGraphs | LimitError | None] = {}

    @staticmethod
    def of_graphs(
        reading: Reading,
        fits: FittingGraphs,
        without_hidden_causes: Callable[[], FittingGraphs | None],
    ) -> "AnalysedPremise":
        """Graphs that were found some other way. The reading has what is known besides."""
        return _GivenGraphs(reading, fits, without_hidden_causes)

    def fits_if(
        self, *, hidden_causes: bool | None = None, closed: bool | None = None
    ) -> FittingGraphs | None:
        """The graphs under other settings. None if none fits; `LimitError` past a limit."""
        premise = self.reading.overridden(closed=closed, hidden_causes=hidden_causes).premise
        if premise is self.premise:
            return self.fits
        settings = premise.closed, premise.assumptions.hidden_causes
        if settings not in self._others:
            try:
                self._others[settings] = analyse(premise)
            except Contradiction:
                self._others[settings] = None
            except LimitError as error:
                self._others[settings] = error
        if isinstance(found := self._others[settings], LimitError):
            raise found.with_traceback(None)
        return found

    @cached_property
    def closed_fits(self) -> FittingGraphs | None:
        """The DAGs that PC's steps assume: closed, with nothing hidden. None if there are none."""
        if self.premise.unobserved:
            return None
        try:
            return self.fits_if(hidden_causes=False, closed=True)
        except LimitError:
            return None


class _GivenGraphs(AnalysedPremise):
    def __init__(
        self,
        reading: Reading,
        fits: FittingGraphs,
        without_hidden_causes: Callable[[], FittingGraphs | None],
    ) -> None:
        self.reading, self.premise, self.fits = reading, reading.premise, fits
        self.hidden_causes = reading.premise.assumptions.hidden_causes
        self._without_hidden_causes = cache(without_hidden_causes)

    def fits_if(
        self, *, hidden_causes: bool | None = None, closed: bool | None = None
    ) -> FittingGraphs | None:
        if closed is not None or (hidden_causes and not self.hidden_causes):
            return None
        is_own = hidden_causes in (None, self.hidden_causes)
        return self.fits if is_own else self._without_hidden_causes()


class ClashWithoutHiddenCauses(Contradiction):
    """No graph fits a premise that rules out hidden causes. It says if allowing them would do."""

    def __init__(self, contradiction: Contradiction, premise: Premise) -> None:
        super().__init__(lambda: contradiction.clash, contradiction.premise)
        self._premise = premise

    @cached_property
    def hidden_causes_would_fit(self) -> bool | None:
        """None if that is past a limit."""
        try:
            analyse(with_hidden_causes(self._premise, True), seconds=SHRINK_SECONDS)
        except Contradiction:
            return False
        except LimitError:
            return None
        return True

    def to_dict(self) -> dict[str, Any]:
        return super().to_dict() | {"hidden_causes_would_fit": self.hidden_causes_would_fit}

    def __str__(self) -> str:
        mend = "\nA hidden common cause would explain it. Allow those with `hidden_causes=True`."
        return super().__str__() + (mend if self.hidden_causes_would_fit else "")


def verdict_in_time(fits: FittingGraphs | None, claim: Question | None) -> Verdict | None:
    """For grades and remarks, which can do without a verdict whose search runs out of time."""
    try:
        return fits.verdict(claim) if fits and claim else None
    except LimitError:
        return None


def label_in_time(fits: FittingGraphs | None, claim: Claim | None) -> int | None:
    verdict = verdict_in_time(fits, claim)
    return verdict.label if verdict else None


def _typed(premise: Premise, set_aside: tuple[str, ...] = ()) -> Reading:
    """A `Premise` has its assumptions, so it is never silent on hidden causes."""
    return Reading(premise, set_aside, stated_hidden_causes=premise.assumptions.hidden_causes)


def _analyse(read: Callable[[], Reading]) -> AnalysedPremise | InputError:
    try:
        return AnalysedPremise(read())
    except InputError as error:
        return error.with_traceback(None)


# A dataset puts many hypotheses to one premise, so both its analysis and its refusal are kept.


@lru_cache(maxsize=64)
def _analyse_text(
    text: str, closed: bool | None, hidden_causes: bool | None, start: int
) -> AnalysedPremise | InputError:
    return _analyse(
        lambda: read_premise(text, closed=closed, hidden_causes=hidden_causes, start=start)
    )


@lru_cache(maxsize=64)
def _analyse_meaning(reading: Reading, sources: tuple[str, ...]) -> AnalysedPremise | InputError:
    """The `sources` are part of the key, since statements compare equal without them."""
    return _analyse(lambda: reading)


@dataclass(frozen=True)
class Problem:
    """What a strategy is asked. Where the engine could not read a part, `error` says why."""

    as_given: str | Premise
    hypothesis_text: str | None
    analysed: AnalysedPremise | None = None
    hypothesis: Claim | None = None
    error: InputError | None = None
    closed: bool | None = None  # overrides what the text says
    hidden_causes: bool | None = None  # likewise
    other_question: Question | None = None  # what is asked, if that is no causal claim

    @classmethod
    def read(
        cls,
        premise: str | Premise | Reading,
        hypothesis: str | None,
        *,
        closed: bool | None = None,
        hidden_causes: bool | None = None,
        benchmark: bool = False,
        stated: tuple[Premise, Claim | None] | None = None,
        set_aside: tuple[str, ...] = (),
        start: int = 0,
        any_question: bool = False,
    ) -> "Problem":
        """Read a problem without raising.

        `closed` and `hidden_causes` override what the premise says.
        `benchmark` follows Corr2Cause on the one sentence where it departs from plain English.
        `stated` is what the text means, where that is known as data; the text is then not parsed.
        `start` is where the premise began in a longer text, from whose beginning spans count.
        `any_question` lets the hypothesis be a question of another kind than a causal claim.
        """
        given: str | Premise
        if not isinstance(premise, str):
            own = premise if isinstance(premise, Reading) else _typed(premise)
            reading = own.overridden(closed=closed, hidden_causes=hidden_causes)
            given, analysed = reading.premise, _analyse(lambda: reading)
        elif stated:
            sources = tuple(each.source for each in stated[0].statements)
            own = _typed(stated[0], set_aside)
            reading = own.overridden(closed=None, hidden_causes=hidden_causes)
            given, analysed = premise, _analyse_meaning(reading, sources)
        else:
            given, analysed = premise, _analyse_text(premise, closed, hidden_causes, start)
        if isinstance(analysed, InputError):
            error = analysed.with_traceback(None)
            return cls(given, hypothesis, None, None, error, closed, hidden_causes)
        asked: Question | None = stated[1] if stated else None
        if asked is None and hypothesis is not None:
            try:
                if any_question:
                    asked = read_question(hypothesis, analysed.reading)
                else:
                    asked = read_hypothesis(hypothesis, analysed.reading, benchmark=benchmark)
            except InputError as error:
                return cls(given, hypothesis, analysed, None, error, closed, hidden_causes)
        claim, other = (asked, None) if isinstance(asked, Claim) else (None, asked)
        return cls(given, hypothesis, analysed, claim, None, closed, hidden_causes, other)

    def asking(self, question: Question) -> "Problem":
        """The problem with a question that came as data."""
        claim, other = (question, None) if isinstance(question, Claim) else (None, question)
        text = write_question(question)
        return replace(self, hypothesis_text=text, hypothesis=claim, other_question=other)

    @property
    def question(self) -> Question | None:
        return self.hypothesis or self.other_question

    @cached_property
    def premise_text(self) -> str:
        """The premise in English. One that came as data is written out only for a model."""
        return self.as_given if isinstance(self.as_given, str) else write_premise(self.as_given)

    @cached_property
    def verdict(self) -> Verdict | None:
        """The exact verdict. Raises `LimitError` if the search runs out of time."""
        question = self.question
        if self.analysed is None or question is None or not has_verdict(question):
            return None
        return self.analysed.fits.verdict(question)
