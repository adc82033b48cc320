"""How a row that allows hidden common causes would be labelled without them."""

from enum import StrEnum, auto
from typing import NamedTuple

from pcsubq.answers.problem import Problem
from pcsubq.causal.statements import Verdict
from pcsubq.errors import LimitError


class Flip(StrEnum):
    """Hidden causes only add graphs, so no label goes from 0 to 1."""

    FLIPS = auto()  # label 1 without hidden causes, and 0 with them
    STAYS_1 = auto()
    STAYS_0 = auto()
    NO_DAG = auto()  # only a hidden cause explains the premise


class OtherReading(NamedTuple):
    verdict: Verdict | None = None  # without hidden causes
    flip: Flip | None = None  # None where either reading is past the engine's limits


def other_reading(problem: Problem) -> OtherReading | None:
    """None unless the problem was read, and allows hidden causes."""
    if not (problem.analysed and problem.analysed.hidden_causes):
        return None
    try:
        if problem.hypothesis is None or problem.verdict is None:
            return OtherReading()
        dags = problem.analysed.fits_if(hidden_causes=False)
        if dags is None:
            return OtherReading(None, Flip.NO_DAG)
        without = dags.verdict(problem.hypothesis)
    except LimitError:
        return OtherReading()
    if problem.verdict.label:
        return OtherReading(without, Flip.STAYS_1)
    return OtherReading(without, Flip.FLIPS if without.label else Flip.STAYS_0)


def balanced(flips: float | None, stays_1: float | None) -> float | None:
    """The mean accuracy on the two kinds of row that PC finds certain.

    Answering 0 throughout gets a half, and so does answering as PC would.
    """
    return None if flips is None or stays_1 is None else (flips + stays_1) / 2
