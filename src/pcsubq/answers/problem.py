"""A premise and a hypothesis as given, with as much of their meaning as the engine can find."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from pcsubq.causal.engine.analysis import FittingGraphs, analyse
from pcsubq.causal.statements import Claim, Premise, Verdict
from pcsubq.errors import InputError, LimitError
from pcsubq.language.reader import Reading, read_hypothesis, read_premise
from pcsubq.language.writer import write_premise


class AnalysedPremise:
    """One premise, read and analysed. All the problems that have the premise share it."""

    def __init__(self, reading: Reading) -> None:
        self.reading = reading
        self.premise = reading.premise
        self.fits = analyse(reading.premise)

    @cached_property
    def closed_fits(self) -> FittingGraphs | None:
        """The DAGs of the closed reading, which PC's steps assume; None if there are none."""
        if self.premise.closed:
            return self.fits
        try:
            return analyse(replace(self.premise, closed=True))
        except InputError:
            return None


def verdict_in_time(fits: FittingGraphs | None, claim: Claim | None) -> Verdict | None:
    """For grades and remarks, which can do without a verdict whose search runs out of time."""
    try:
        return fits.verdict(claim) if fits and claim else None
    except LimitError:
        return None


def label_in_time(fits: FittingGraphs | None, claim: Claim | None) -> int | None:
    verdict = verdict_in_time(fits, claim)
    return verdict.label if verdict else None


def _analyse(read: Callable[[], Reading]) -> AnalysedPremise | InputError:
    try:
        return AnalysedPremise(read())
    except InputError as error:
        return error.with_traceback(None)


# A dataset puts many hypotheses to one premise, so both its analysis and its refusal are kept.


@lru_cache(maxsize=64)
def _analyse_text(text: str, closed: bool | None, start: int) -> AnalysedPremise | InputError:
    return _analyse(lambda: read_premise(text, closed=closed, start=start))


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

    @classmethod
    def read(
        cls,
        premise: str | Premise,
        hypothesis: str | None,
        *,
        closed: bool | None = None,
        benchmark: bool = False,
        stated: tuple[Premise, Claim | None] | None = None,
        set_aside: tuple[str, ...] = (),
        start: int = 0,
    ) -> "Problem":
        """Read a problem without raising.

        `benchmark` follows Corr2Cause on the one sentence where it departs from plain English.
        `stated` is what the text means, where that is known as data; the text is then not parsed.
        `start` is where the premise began in a longer text, from whose beginning spans count.
        """
        if not isinstance(premise, str):
            analysed = _analyse(lambda: Reading(premise))
        elif stated:
            sources = tuple(each.source for each in stated[0].statements)
            analysed = _analyse_meaning(Reading(stated[0], set_aside), sources)
        else:
            analysed = _analyse_text(premise, closed, start)
        if isinstance(analysed, InputError):
            return cls(premise, hypothesis, None, None, analysed.with_traceback(None), closed)
        claim = stated[1] if stated else None
        if claim is None and hypothesis is not None:
            try:
                claim = read_hypothesis(hypothesis, analysed.reading, benchmark=benchmark)
            except InputError as error:
                return cls(premise, hypothesis, analysed, None, error, closed)
        return cls(premise, hypothesis, analysed, claim, None, closed)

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
