"""A premise and a hypothesis as given, with as much of their meaning as the engine can find."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

from pcsubq.causal.engine.analysis import FittingGraphs, analyse
from pcsubq.causal.engine.contradiction import Contradiction
from pcsubq.causal.limits import SHRINK_SECONDS
from pcsubq.causal.statements import Claim, Premise, Verdict
from pcsubq.errors import InputError, LimitError
from pcsubq.language.reader import Reading, read_hypothesis, read_premise, with_hidden_causes
from pcsubq.language.writer import write_premise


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


class ClashWithoutHiddenCauses(Contradiction):
    """No graph fits a premise that rules out hidden causes. It says if allowing them would do."""

    def __init__(self, contradiction: Contradiction, premise: Premise) -> None:
        super().__init__(lambda: contradiction.clash, contradiction.assumptions)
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


def verdict_in_time(fits: FittingGraphs | None, claim: Claim | None) -> Verdict | None:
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
    ) -> "Problem":
        """Read a problem without raising.

        `closed` and `hidden_causes` override what the premise says.
        `benchmark` follows Corr2Cause on the one sentence where it departs from plain English.
        `stated` is what the text means, where that is known as data; the text is then not parsed.
        `start` is where the premise began in a longer text, from whose beginning spans count.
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
        claim = stated[1] if stated else None
        if claim is None and hypothesis is not None:
            try:
                claim = read_hypothesis(hypothesis, analysed.reading, benchmark=benchmark)
            except InputError as error:
                return cls(given, hypothesis, analysed, None, error, closed, hidden_causes)
        return cls(given, hypothesis, analysed, claim, None, closed, hidden_causes)

    @cached_property
    def premise_text(self) -> str:
        """The premise in English. One that came as data is written out only for a model."""
        return self.as_given if isinstance(self.as_given, str) else write_premise(self.as_given)

    @cached_property
    def verdict(self) -> Verdict | None:
        """The exact verdict. Raises `LimitError` if the search runs out of time."""
        if self.analysed is None or self.hypothesis is None:
            return None
        return self.analysed.fits.verdict(self.hypothesis)
