"""Each column as features, on which linear algebra can see categories and curves.

A column's *main* features carry the variable itself: one for a number or a scale, and an indicator
for each level but one of a category (Andrews, Ramsey and Cooper, 2019). A number also has *curves*:
a few functions of it with the straight line taken out, for effects that bend.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, pairwise
from statistics import NormalDist

import numpy as np

from pcsubq.tables.input.cells import Floats
from pcsubq.tables.input.columns import Kind
from pcsubq.tables.limits import FEWEST_FOR_CURVES, FEWEST_OF_A_LEVEL, HEAVY_TAILS


@dataclass(frozen=True)
class Layout:
    """Where each variable's features stand in a row: all the main ones, and then all curves."""

    main: tuple[range, ...]
    curves: tuple[range, ...]

    @classmethod
    def of_widths(cls, main: Sequence[int], curves: Sequence[int]) -> "Layout":
        spans = [range(*ends) for ends in pairwise(accumulate([0, *main, *curves]))]
        return cls(tuple(spans[: len(main)]), tuple(spans[len(main) :]))

    @cached_property
    def owners(self) -> list[int]:
        """The variable of each feature."""
        kinds = (self.main, self.curves)
        return [node for spans in kinds for node, span in enumerate(spans) for _ in span]

    def straight(self) -> "Layout":
        """The same variables, with no curves."""
        return Layout.of_widths([len(span) for span in self.main], [0] * len(self.main))


class Levels:
    """An indicator for each level but the commonest. Rare levels share one, or else get none."""

    by_rank = False
    curves = 0

    def __init__(self, sample: Floats) -> None:
        levels, first_rows, counts = np.unique(sample, return_index=True, return_counts=True)
        # The order owes nothing to the codes, so that another coding gives the same features.
        ranked = np.lexsort((first_rows, -counts))
        self._common = levels[ranked][: max(1, (counts >= FEWEST_OF_A_LEVEL).sum())]
        self._pools = counts[ranked][len(self._common) :].sum() >= FEWEST_OF_A_LEVEL
        self.main = len(self._common) - 1 + int(self._pools)
        self.variety = 1 - counts.max() / len(sample)  # the share of rows off the commonest level

    def __call__(self, values: Floats) -> Floats:
        matches = values[:, None] == self._common
        matches[:, 0] = ~matches.any(axis=1)
        return np.asarray(matches[:, int(not self._pools) :], dtype=float)


class Amounts:
    """The number itself, and its curves. A scale, or a number with outliers, goes by its rank."""

    main = 1

    def __init__(self, sample: Floats, *, by_rank: bool) -> None:
        peak = abs(sample).max()  # Squares of the values themselves could overflow.
        self._centre, self._spread = sample.mean(), (sample / peak).std() * peak
        self._ranks: tuple[Floats, Floats] | None = None
        self.by_rank = by_rank or bool(np.mean(self._standard(sample) ** 4) > HEAVY_TAILS)
        distinct, counts = np.unique(sample, return_counts=True)
        self.variety = 1 - counts.max() / len(sample)
        if self.by_rank:
            shares = (counts.cumsum() - counts / 2) / len(sample)
            self._ranks = distinct, np.array([*map(NormalDist().inv_cdf, shares.tolist())])
        # Few distinct values leave room for few curves.
        room = len(distinct) if len(sample) >= FEWEST_FOR_CURVES else 2
        shapes = self._shapes(sample)[:, :room]
        triangle = np.asarray(np.linalg.qr(shapes / np.sqrt(len(sample)), mode="r"))
        kept = 2 + int(np.cumprod(abs(triangle.diagonal()[2:]) > 1e-4).sum())
        triangle = triangle[:kept, :kept] * np.sign(triangle.diagonal()[:kept, None])
        self._to_orthonormal = np.linalg.inv(triangle)[:, 1:]
        self.curves = kept - 2

    def __call__(self, values: Floats) -> Floats:
        return self._shapes(values)[:, : len(self._to_orthonormal)] @ self._to_orthonormal

    def _standard(self, values: Floats) -> Floats:
        if self._ranks:
            return np.interp(values, *self._ranks)
        return np.asarray((values - self._centre) / self._spread)

    def _shapes(self, values: Floats) -> Floats:
        """A constant, a line, a U, an S, a V that levels off, and an S with a flat middle."""
        z = self._standard(values)
        s = np.tanh(z)
        return np.array([np.ones_like(z), z, np.minimum(z * z, 16), s, s * s, s * s * s]).T


Encoder = Levels | Amounts


def encoder_for(kind: Kind, sample: Floats) -> Encoder:
    _, counts = np.unique(sample, return_counts=True)
    hardly_varies = len(counts) <= 2 or len(sample) - counts.max() < FEWEST_OF_A_LEVEL
    if kind in (Kind.YES_NO, Kind.CATEGORY) or hardly_varies:
        return Levels(sample)
    return Amounts(sample, by_rank=kind is Kind.ORDERED)


def layout_of(encoders: Sequence[Encoder]) -> Layout:
    return Layout.of_widths([each.main for each in encoders], [each.curves for each in encoders])


def encode(encoders: Sequence[Encoder], columns: Sequence[Floats]) -> Floats:
    """A row of features for each row of the columns, in the order of their `Layout`."""
    blocks = [(each(values), each.main) for each, values in zip(encoders, columns, strict=True)]
    main = [block[:, :width] for block, width in blocks]
    return np.hstack([*main, *(block[:, width:] for block, width in blocks)])
