"""Intervals by a percentile bootstrap over premises.

Rows that share a premise share its graph, and a chain's first seven answers, so they are right or
wrong together. Resampling rows would give intervals that are far too narrow. Here each resample
draws whole premises, with replacement.

Premises with the same counts are interchangeable, so a resample is one multinomial draw over the
distinct counts. Time and memory then hardly grow with the dataset.

There is no interval from too few premises, or where the resamples agree, as they do on a perfect
score. A width of zero would claim a certainty that the rows can't give.
"""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from pcsubq.evaluation.scores.metrics import Confusion
from pcsubq.evaluation.scores.rules import CURRENT, Rules

RESAMPLES = 2000
_BATCH = 100
_CELLS = len(Confusion._fields)
_ROUNDING = 1e-12

Interval = tuple[float, float]
Floats = NDArray[np.float64]


@dataclass(frozen=True, slots=True)
class Difference:
    """One score minus another on the same rows, with a 95% interval and a two-sided p-value."""

    value: float | None
    interval: Interval | None = None
    p_value: float | None = None


def intervals(
    premises: Counter[Confusion], rules: Rules = CURRENT
) -> tuple[Interval | None, Interval | None]:
    """95% intervals for F1 and for accuracy, from how many premises have each set of counts."""
    f1, accuracy = _scores(_resample(dict(premises.items()), _CELLS, rules))
    return _interval(f1, rules), _interval(accuracy, rules)


def differences(
    premises: Counter[tuple[Confusion, Confusion]], rules: Rules = CURRENT
) -> tuple[Difference, Difference]:
    """First minus second, in F1 and in accuracy. Both are scored on the same resamples."""
    joined: dict[tuple[int, ...], int] = {(*a, *b): count for (a, b), count in premises.items()}
    totals = [sum(counts[cell] * n for counts, n in joined.items()) for cell in range(2 * _CELLS)]
    first, second = Confusion(*totals[:_CELLS]), Confusion(*totals[_CELLS:])
    drawn = _resample(joined, 2 * _CELLS, rules)
    f1, accuracy = _scores(drawn[:, :_CELLS]) - _scores(drawn[:, _CELLS:])
    return (
        _difference(first.f1, second.f1, f1, rules),
        _difference(first.accuracy, second.accuracy, accuracy, rules),
    )


def _resample(premises: Mapping[tuple[int, ...], int], width: int, rules: Rules) -> Floats:
    """A row of summed counts for each resample, or no rows if the premises are too few."""
    total = sum(premises.values())
    if total < rules.least_premises:
        return np.empty((0, width))
    kinds = sorted(premises)
    shares = [premises[kind] / total for kind in kinds]
    counts = np.array(kinds, dtype=np.float64)
    random = np.random.default_rng(0)
    return np.concatenate(
        [random.multinomial(total, shares, _BATCH) @ counts for _ in range(RESAMPLES // _BATCH)]
    )


def _scores(counts: Floats) -> Floats:
    """`Confusion.f1` and `Confusion.accuracy` for each row of counts, with NaN for undefined."""
    hits, false_alarms, misses, rejections, _ = counts.T
    f1 = 2 * hits / np.where(hits + misses, 2 * hits + false_alarms + misses, np.nan)
    return np.array([f1, (hits + rejections) / counts.sum(axis=1)])


def _interval(drawn: Floats, rules: Rules) -> Interval | None:
    defined = drawn[~np.isnan(drawn)]
    if not defined.size:
        return None
    low, high = np.quantile(defined, [0.025, 0.975])
    return None if rules.needs_spread and high - low < _ROUNDING else (float(low), float(high))


def _difference(
    first: float | None, second: float | None, drawn: Floats, rules: Rules
) -> Difference:
    if first is None or second is None:
        return Difference(None)
    interval = _interval(drawn, rules)
    if interval is None:
        return Difference(first - second)
    defined = drawn[~np.isnan(drawn)]
    tail = min(int((defined <= 0).sum()), int((defined >= 0).sum()))
    return Difference(first - second, interval, min(1.0, 2 * (tail + 1) / (defined.size + 1)))
