"""A premise and a hypothesis as text, with as much of their meaning as the engine can find."""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from pcsubq.causal.engine.analysis import FittingGraphs, analyse
from pcsubq.causal.statements import Claim, Premise, Verdict
from pcsubq.errors import InputError, LimitError
from pcsubq.language.reader import Reading, read_hypothesis, read_premise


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


@lru_cache(maxsize=64)
def _facts(text: str, closed: bool | None) -> AnalysedPremise:
    return AnalysedPremise(read_premise(text, closed=closed))


@dataclass(frozen=True)
class Problem:
    """What a strategy is asked. Where the engine could not read a part, `error` says why."""

    premise_text: str
    hypothesis_text: str | None
    analysed: AnalysedPremise | None = None
    hypothesis: Claim | None = None
    error: InputError | None = None
    closed: bool | None = None  # overrides what the text says

    @classmethod
    def read(
        cls,
        premise: str,
        hypothesis: str | None,
        *,
        closed: bool | None = None,
        benchmark: bool = False,
        stated: tuple[Premise, Claim | None] | None = None,
        set_aside: tuple[str, ...] = (),
    ) -> "Problem":
        """Read a problem without raising.

        `benchmark` follows Corr2Cause on the one sentence where it departs from plain English.
        `stated` is what the text means, where that is known as data; the text is then not parsed.
        """
        analysed = claim = None
        try:
            analysed = (
                AnalysedPremise(Reading(stated[0], set_aside))
                if stated
                else _facts(premise, closed)
            )
            if stated and stated[1]:
                claim = stated[1]
            elif hypothesis is not None:
                claim = read_hypothesis(hypothesis, analysed.reading, benchmark=benchmark)
        except InputError as error:
            return cls(premise, hypothesis, analysed, None, error, closed)
        return cls(premise, hypothesis, analysed, claim, None, closed)

    @cached_property
    def verdict(self) -> Verdict | None:
        """The exact verdict. Raises `LimitError` if the search runs out of time."""
        if self.analysed is None or self.hypothesis is None:
            return None
        return self.analysed.fits.verdict(self.hypothesis)
