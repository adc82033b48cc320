"""Tests of whether one variable is independent of the others, given some.

With rows, the test is a generalised covariance measure (Shah and Peters, 2020). The variable is
regressed on those that are given, with their curves and their products. What is left of it, and how
widely that is spread, must then be unrelated to what is left of each feature of another variable.
So the test sees lines, curves, differences between levels and changes in spread, and it assumes
neither normal noise nor noise of one size. With only a matrix, it is Fisher's z. Where all the
variables are categories, and the rows are enough to split by those given, it is a G-test.
"""

from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cache
from itertools import combinations
from math import atanh, erfc, sqrt, tanh

import numpy as np

from pcsubq.causal.graphs.pdag import members
from pcsubq.tables.counts import Codes, g_test, strata_of
from pcsubq.tables.data import Data
from pcsubq.tables.input.cells import Floats
from pcsubq.tables.limits import LARGEST_UNSEEN, LEVEL

_ROWS_A_REGRESSOR = 10  # Curves and products are given only as far as the rows can bear them.
_MOST_REGRESSORS = 200
_TINY = 1e-9


class Shape(StrEnum):
    """The kind of dependence for which a test found the most evidence."""

    LINE = "line"
    CURVE = "curve"
    LEVELS = "levels"
    SPREAD = "spread"


@dataclass(frozen=True)
class IndependenceTest:
    """The evidence against the independence of nodes x and y, given a mask of others."""

    x: int
    y: int
    given: int
    p_value: float
    strength: float  # the largest z score, which still orders tests whose p-values are all 0
    shape: Shape
    correlation: float  # partial; for a category, the largest of any level, with no sign
    size: float  # that with no sign, or what a G-test makes of it
    margin: float  # the half-width of its 95% interval, on Fisher's scale
    has_rare_column: bool

    @property
    def interval(self) -> tuple[float, float]:
        centre = atanh(self.correlation)
        return tanh(centre - self.margin), tanh(centre + self.margin)

    def rules_out(self, size: float) -> bool:
        return atanh(self.size) + self.margin < atanh(size)

    @property
    def is_narrow(self) -> bool:
        """Whether the interval rules out a correlation of a size that matters."""
        return self.rules_out(LARGEST_UNSEEN)

    @property
    def is_precise(self) -> bool:
        """Whether there are enough rows to show independence."""
        return self.is_narrow and not self.has_rare_column


class IndependenceTester:
    """Tests on one table. Those of one variable given one set are made at once, and kept."""

    def __init__(self, data: Data) -> None:
        self._data = data
        self._layout = data.layout
        self.rows = data.rows if data.sample is None else len(data.sample)
        if data.sample is not None:
            self._features = (
                (data.sample - data.sample.mean(axis=0)) / data.sample.std(axis=0)
            ).T.copy()
            indicators = {n: data.sample[:, data.layout.main[n]] for n in members(data.categories)}
            self._codes = {
                n: (of.argmax(axis=1) + 1) * of.any(axis=1) for n, of in indicators.items()
            }
        self._most_regressors = min(self.rows // _ROWS_A_REGRESSOR, _MOST_REGRESSORS)
        self.level = LEVEL / len(data.names)  # Each variable is tested against all the others.
        self.against_all = cache(self._against_all)

    def test(self, x: int, y: int, given: int) -> IndependenceTest:
        """It is at its best where `given` holds y's causes."""
        return self.against_all(y, given)[x]

    def two_sided(self, x: int, y: int, given: int) -> IndependenceTest:
        """The test that also looks for curves and spread with the two variables' roles changed."""
        forth, back = self.test(x, y, given), self.test(y, x, given)
        x, y = sorted((x, y))
        if self._data.sample is None:
            return replace(forth, x=x, y=y)
        worse = min(forth, back, key=lambda test: (test.p_value, -test.strength))
        tests = 1 if self._strata(1 << x | 1 << y, given) is not None else 2  # G is symmetric.
        return replace(worse, x=x, y=y, p_value=min(1.0, tests * worse.p_value))

    def shows_independence(self, test: IndependenceTest) -> bool:
        return test.is_precise and test.p_value >= self.level

    def shows_no_effect(self, category: int) -> bool:
        """Whether the rows rule out that its levels differ much in any other variable.

        The same difference makes a smaller correlation, the more of the rows share one level.
        """
        share = min(0.5, 1 - np.bincount(self._codes[category]).max() / self.rows)
        size = LARGEST_UNSEEN * 2 * sqrt(share * (1 - share))
        return all(test.rules_out(size) for test in self.against_all(category, 0).values())

    def _against_all(self, y: int, given: int) -> dict[int, IndependenceTest]:
        main, curves = self._layout.main, self._layout.curves
        if self._data.sample is None:
            correlations, freedom = self._from_matrix(y, given)
            scores: Floats = np.arctanh(correlations) * sqrt(freedom)
        else:
            correlations, scores, freedom = self._from_rows(y, given)
        own = len(main[y])
        strengths = abs(scores)
        of_means = strengths[:own].max(axis=0).tolist()
        of_spread = strengths[own:].max(axis=0, initial=0).tolist()
        largest = (correlations[0] if own == 1 else abs(correlations).max(axis=0)).tolist()

        tests = {}
        for x in members((1 << len(main)) - 1 & ~given & ~(1 << y)):
            is_line = own == len(main[x]) == 1
            features = [*main[x], *curves[x]]
            # For each shape: its largest z score, and of how many.
            shapes = {
                Shape.LINE if is_line else Shape.LEVELS: (
                    max(of_means[f] for f in main[x]),
                    own * len(main[x]),
                )
            }
            if curves[x]:
                shapes[Shape.CURVE] = max(of_means[f] for f in curves[x]), own * len(curves[x])
            if len(scores) > own:
                shapes[Shape.SPREAD] = max(of_spread[f] for f in features), len(features)
            chances = {each: count * erfc(z / sqrt(2)) for each, (z, count) in shapes.items()}
            shape = min(chances, key=lambda each: (chances[each], -shapes[each][0]))
            correlation = largest[main[x][0]] if is_line else max(abs(largest[f]) for f in main[x])
            p_value = min(1.0, len(shapes) * chances[shape])  # Bonferroni's bound
            margin = 1.96 / sqrt(freedom)
            is_rare = bool(self._data.rare & (1 << x | 1 << y))
            strength = shapes[shape][0]
            tests[x] = IndependenceTest(
                x,
                y,
                given,
                p_value,
                strength,
                shape,
                correlation,
                abs(correlation),
                margin,
                is_rare,
            )
        if (strata := self._strata(1 << y, given)) is not None:
            for x in tests.keys() & self._codes.keys():
                p_value, strength, size = g_test(self._codes[x], self._codes[y], strata)
                size = min(size, tests[x].size)
                tests[x] = replace(tests[x], p_value=p_value, strength=strength, size=size)
        return tests

    def _strata(self, tested: int, given: int) -> Codes | None:
        """The strata for a G-test; None unless all are categories, with rows enough for each."""
        if (tested | given) & ~self._data.categories:
            return None
        strata = strata_of((self._codes[node] for node in members(given)), self.rows)
        return strata if strata.max() < self._most_regressors else None

    def _from_matrix(self, y: int, given: int) -> tuple[Floats, float]:
        matrix, held = self._data.correlations, list(members(given))
        left = matrix - matrix[:, held] @ np.linalg.solve(matrix[np.ix_(held, held)], matrix[held])
        correlations = left[[y]] / np.sqrt(left[y, y] * left.diagonal().clip(_TINY))
        return correlations.clip(_TINY - 1, 1 - _TINY), max(self.rows - len(held) - 3, _TINY)

    def _from_rows(self, y: int, given: int) -> tuple[Floats, Floats, float]:
        """Partial correlations and z scores of y (and then z scores of its spread), by feature."""
        basis = self._basis(given)
        left = self._features - (self._features @ basis.T) @ basis
        responses = left[self._layout.main[y]]
        own = len(responses)
        if self._layout.curves[y]:
            spread = abs(responses)
            responses = np.vstack([responses, spread - (spread @ basis.T) @ basis])
        sums = responses @ left.T
        squares, response_squares = np.square(left, out=left), np.square(responses)
        sizes = np.outer(response_squares.sum(axis=1), squares.sum(axis=1)) + _TINY
        freedom = max(self.rows - len(basis) - 2, _TINY)
        scores = sums / np.sqrt(response_squares @ squares.T + _TINY) * sqrt(freedom / self.rows)
        correlations = (sums / np.sqrt(sizes))[:own].clip(_TINY - 1, 1 - _TINY)
        return correlations, scores, freedom

    def _basis(self, given: int) -> Floats:
        """Orthonormal rows that span the functions of the given variables."""
        layout, features = self._layout, self._features
        main = [feature for node in members(given) for feature in layout.main[node]]
        curves = [feature for node in members(given) for feature in layout.curves[node]]
        pairs = [(a, b) for a, b in combinations(main, 2) if layout.owners[a] != layout.owners[b]]
        room = max(0, self._most_regressors - len(main))
        products = [features[a] * features[b] for a, b in pairs[: max(0, room - len(curves))]]
        spanning = np.vstack([np.ones(self.rows), features[main + curves[:room]], *products])
        sizes, axes = np.linalg.eigh(spanning @ spanning.T)
        real = sizes > _TINY * sizes[-1]
        basis: Floats = (axes[:, real] / np.sqrt(sizes[real])).T @ spanning
        return basis
