"""The G-test of whether two categories are independent, in strata that other categories make.

It is made twice. Stratum by stratum, it sees an effect that shows only in combination with the
others. On the sum of the strata it has fewer degrees of freedom, so it sees a weaker effect that is
alike in all of them. Unlike a z score, G is not misled by a cell in which few rows are expected.
"""

from collections.abc import Iterable
from math import erfc, sqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pcsubq.tables.input.cells import Floats

Codes = NDArray[np.intp]  # a level for each row, numbered from 0


class GTest(NamedTuple):
    p_value: float
    strength: float  # the z score that is as unlikely
    size: float  # Cohen's w, less what chance gives; for two yes/no columns it is about their r


def strata_of(columns: Iterable[Codes], rows: int) -> Codes:
    """A code for each combination of the columns' levels that occurs."""
    strata = np.zeros(rows, dtype=np.intp)
    for codes in columns:
        strata = np.unique(strata * (codes.max() + 1) + codes, return_inverse=True)[1]
    return strata


def g_test(x: Codes, y: Codes, strata: Codes) -> GTest:
    shape = strata.max() + 1, x.max() + 1, y.max() + 1
    cells = np.ravel_multi_index((strata, x, y), shape)
    counts = np.bincount(cells, minlength=np.prod(shape)).reshape(shape).astype(float)
    of_x, of_y = counts.sum(axis=2, keepdims=True), counts.sum(axis=1, keepdims=True)
    rows = of_x.sum(axis=1, keepdims=True)
    expected = of_x * of_y / rows
    # With the margins fixed, a count's variance is this share of its mean (hypergeometric).
    shares = (1 - of_x / rows) * (1 - of_y / rows) * rows / (rows - 1).clip(1)
    variances = (shares * expected).sum(axis=0)
    if not variances.any():  # In each stratum, one of the two is constant.
        return GTest(1.0, 0.0, 0.0)
    within = _z_score(_g(counts, expected), shares[expected > 0].sum())

    # A sum of strata varies less than one table does, so its G is scaled up to the usual mean.
    summed, varies = expected.sum(axis=0), variances > 0
    freedom = (varies.any(axis=0).sum() - 1) * (varies.any(axis=1).sum() - 1)
    g = _g(counts.sum(axis=0), summed) * freedom / (variances[varies] / summed[varies]).sum()

    strength = max(within, _z_score(g, freedom))
    tests = min(2, len(counts))  # Bonferroni's bound. With one stratum the two are the same.
    p_value = min(1.0, tests * erfc(strength / sqrt(2)) / 2)
    return GTest(p_value, strength, sqrt(max(0, g - freedom) / len(x)))


def _g(counts: Floats, expected: Floats) -> float:
    seen = counts > 0
    return max(0.0, 2 * float(counts[seen] @ np.log(counts[seen] / expected[seen])))


def _z_score(chi_squared: float, freedom: float) -> float:
    """By Wilson and Hilferty's (1931) cube root."""
    variance = 2 / (9 * freedom)
    return float((chi_squared / freedom) ** (1 / 3) - 1 + variance) / sqrt(variance)
