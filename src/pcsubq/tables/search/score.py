"""The best parents for a variable, by BIC, among those that may be its parents.

A variable's main features are regressed on *terms*. A term is all the main features of another
variable, or one of its curves. Terms are added greedily and then dropped greedily ("grow and
shrink"). What each set of terms leaves unexplained is worked out once, from a set with one fewer.
"""

from itertools import accumulate, pairwise
from math import log, sqrt
from typing import NamedTuple

import numpy as np

from pcsubq.causal.graphs.pdag import members
from pcsubq.tables.features import Layout
from pcsubq.tables.input.cells import Floats
from pcsubq.tables.limits import CURVE_PENALTY

_TINY = 1e-11  # stands in for the variance that is left of a term once it is given


class Remainder(NamedTuple):
    """What is left of the features once some terms are given."""

    factor: tuple[Floats, ...]  # Cholesky rows, one for each given feature, shared with subsets
    variances: Floats  # by feature
    sizes: Floats  # by term: the logarithm of its variance, or of its features' determinant


class Terms:
    """The terms of one matrix of correlations. Term v is the main features of variable v."""

    def __init__(self, correlations: Floats, layout: Layout, rows: float, penalty: float) -> None:
        size = len(layout.owners)
        curves = range(layout.main[-1].stop, size)
        self._features = [*layout.main, *(range(curve, curve + 1) for curve in curves)]
        self.owners = [1 << layout.owners[features[0]] for features in self._features]
        self._rows = rows
        self._widths = np.array([len(features) for features in self._features])
        prices = [penalty] * len(layout.main) + [CURVE_PENALTY * penalty] * len(curves)
        self._thresholds = np.sqrt(np.array(prices) * log(rows))

        # Categories are sized all at once, each padded to one width with features of pure noise.
        self._firsts = np.array([features[0] for features in self._features])
        self._wide = [term for term, features in enumerate(self._features) if len(features) > 1]
        width = max(map(len, self._features))
        self._matrix = np.eye(size + width - 1)
        self._matrix[:size, :size] = correlations[:size, :size]
        padded = [
            [*self._features[term], *range(size, size + width)][:width] for term in self._wide
        ]
        self._padded = np.array(padded, dtype=int).reshape(-1, width)
        self._blocks = self._matrix[self._padded[:, :, None], self._padded[:, None, :]]
        self._blocks += _TINY * np.eye(width)
        self._known = {0: self._remainder((), self._matrix.diagonal() + _TINY)}

    def prices(self, node: int) -> Floats:
        """By how much each term must lower the variable's size, to be worth having.

        One coefficient costs what BIC asks. Several cost the value of chi-squared that is about as
        unlikely, since BIC's multiple of that price would hide most effects among categories.
        """
        coefficients = self._widths * len(self._features[node])
        return np.asarray((np.sqrt(coefficients) - 1 + self._thresholds) ** 2 / self._rows)

    def given(self, terms: int) -> Remainder:
        if (known := self._known.get(terms)) is not None:
            return known
        for last in members(terms):
            if terms ^ 1 << last in self._known:
                break
        factor, variances, _ = self.given(terms ^ 1 << last)
        for feature in self._features[last]:
            row = self._matrix[feature]
            if factor:
                rows = np.array(factor)
                row = row - rows[:, feature].dot(rows)
            row = row / sqrt(abs(variances.item(feature)))
            factor, variances = (*factor, row), variances - row * row
        known = self._known[terms] = self._remainder(factor, variances)
        return known

    def losses(self, node: int, terms: list[int]) -> Floats:
        """By how much the variable's size would grow without each of the terms."""
        features = [feature for term in (*terms, node) for feature in self._features[term]]
        among = self._matrix.take(features, 0).take(features, 1)
        own = len(self._features[node])
        precisions = np.linalg.inv(among)[:-own, :-own], np.linalg.inv(among[:-own, :-own])
        if len(features) == len(terms) + own:
            return np.asarray(np.log(precisions[0].diagonal() / precisions[1].diagonal()))
        both, ends = np.array(precisions), accumulate(self._widths[terms].tolist(), initial=0)
        sizes = np.array([np.linalg.slogdet(both[:, a:b, a:b])[1] for a, b in pairwise(ends)])
        return np.asarray(sizes[:, 0] - sizes[:, 1])

    def _remainder(self, factor: tuple[Floats, ...], variances: Floats) -> Remainder:
        sizes = np.log(abs(variances))
        if self._wide:
            sizes, blocks = sizes[self._firsts], self._blocks
            if factor:
                shared = np.array(factor).T[self._padded]
                blocks = blocks - shared @ shared.transpose(0, 2, 1)
            sizes[self._wide] = np.linalg.slogdet(blocks)[1]
        return Remainder(factor, variances, sizes)


class Family:
    """The choice of one variable's parents. `required` ones are kept, and `barred` ones unused."""

    def __init__(self, terms: Terms, node: int, required: int = 0, barred: int = 0) -> None:
        self._terms = terms
        self._node = node
        self._required = required
        self._barred = barred | 1 << node
        self._prices = terms.prices(node)
        self._additions: dict[int, list[tuple[int, int]]] = {}
        self._shrunk: dict[int, tuple[float, int]] = {}
        self._bests: dict[int, tuple[float, int]] = {}

    def best(self, candidates: int) -> tuple[float, int]:
        """The best score a row that parents among the candidates give, and those parents."""
        if known := self._bests.get(candidates):
            return known
        best = self._bests[candidates] = self._shrink(self._grow(candidates))
        return best

    def _grow(self, candidates: int) -> int:
        chosen = self._required & candidates
        while True:
            additions = self._additions.get(chosen)
            if additions is None:
                additions = self._additions[chosen] = self._worth_adding(chosen)
            for owner, term in additions:
                if owner & candidates:
                    chosen |= term
                    break
            else:
                return chosen

    def _worth_adding(self, chosen: int) -> list[tuple[int, int]]:
        """The terms that would raise the score, best first, each after its variable."""
        given, owners = self._terms.given, self._terms.owners
        # A term tells as much about the variable as the variable tells about the term.
        losses = self._prices - given(chosen).sizes + given(chosen | 1 << self._node).sizes
        worthwhile = losses.argsort(kind="stable")[: np.count_nonzero(losses < 0)].tolist()
        return [
            (owners[term], 1 << term)
            for term in worthwhile
            if not (owners[term] & self._barred or chosen >> term & 1)
        ]

    def _shrink(self, chosen: int) -> tuple[float, int]:
        if known := self._shrunk.get(chosen):
            return known
        terms = list(members(chosen))
        if needless := self._least_needed(terms):
            shrunk = self._shrink(chosen ^ needless)
        else:
            price = sum(map(self._prices.item, terms))
            parents = sum({self._terms.owners[term] for term in terms})
            shrunk = -self._terms.given(chosen).sizes.item(self._node) - price, parents
        self._shrunk[chosen] = shrunk
        return shrunk

    def _least_needed(self, terms: list[int]) -> int:
        """The term, as a mask, whose loss would raise the score most; 0 if none would."""
        if len(terms) <= 2:  # The first was the better one alone, and the second added to it.
            return 0
        gains = (self._prices[terms] - self._terms.losses(self._node, terms)).tolist()
        optional = (
            each for each in zip(gains, terms, strict=True) if not self._required >> each[1] & 1
        )
        gain, term = max(optional, default=(0, 0))
        return (gain > 0) << term
