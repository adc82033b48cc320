"""The best parents for a variable, by BIC, among those that may be its parents.

A variable's main features are regressed on *terms*. A term is all the main features of another
variable, or one of its curves. Terms are added greedily and then dropped greedily ("grow and
shrink"), and every regression is remembered by its set of terms.
"""

from functools import cache, lru_cache
from math import log, sqrt

import numpy as np

from pcsubq.causal.graphs.pdag import members
from pcsubq.tables.features import Layout
from pcsubq.tables.input.cells import Floats
from pcsubq.tables.limits import CURVE_PENALTY

_REMEMBERED = 512  # sets of candidates a variable; a search asks about the same ones for a while
_TINY = 1e-12  # stands in for the variance that is left of a term that is already in the regression


class Terms:
    """The terms of one matrix of correlations. Term v is the main features of variable v."""

    def __init__(self, correlations: Floats, layout: Layout, rows: float, penalty: float) -> None:
        size = len(layout.owners)
        curves = range(layout.main[-1].stop, size)
        self.features = [list(span) for span in layout.main] + [[curve] for curve in curves]
        self.owners = [1 << layout.owners[features[0]] for features in self.features]
        self.rows = rows
        price = penalty * log(rows)
        self._prices = [price] * len(layout.main) + [CURVE_PENALTY * price] * len(curves)
        self._firsts = np.array([features[0] for features in self.features])

        # Categories are scored all at once, each padded to one width with features of pure noise.
        self._wide = [term for term, features in enumerate(self.features) if len(features) > 1]
        width = max(map(len, self.features))
        self._matrix = np.eye(size + width - 1)
        self._matrix[:size, :size] = correlations[:size, :size]
        self._variances = self._matrix.diagonal() + _TINY
        padded = [[*self.features[term], *range(size, size + width)][:width] for term in self._wide]
        self._padded = np.array(padded, dtype=int).reshape(-1, width)
        self._blocks = self._matrix[self._padded[:, :, None], self._padded[:, None, :]]
        self._blocks += _TINY * np.eye(width)
        self.log_determinant = cache(self._log_determinant)

    def prices(self, node: int) -> list[float]:
        """What each term must gain to be a parent's.

        One coefficient costs what BIC asks. Several cost the value of chi-squared that is about as
        unlikely, since BIC's multiple of that price would hide most effects among categories.
        """
        own = len(self.features[node])
        return [
            (sqrt(own * len(features)) - 1 + sqrt(price)) ** 2
            for features, price in zip(self.features, self._prices, strict=True)
        ]

    def unexplained(self, node: int, terms: int) -> Floats:
        """For each term, the share of the variable's variance left once it joins `terms`."""
        targets = self.features[node]
        given = self._features(terms)
        covariances = self._matrix.take(given, axis=0)
        weights = np.linalg.solve(covariances.take(given, axis=1), covariances)
        variances = self._variances - (weights * covariances).sum(axis=0)
        if len(targets) == 1:
            left = self._matrix[targets[0]] - weights[:, targets[0]] @ covariances
            whitened = (left / sqrt(left[targets[0]]))[None]
            explained = whitened[0] * whitened[0]
        else:
            left = self._matrix[targets] - weights[:, targets].T @ covariances
            whitened = np.linalg.solve(np.linalg.cholesky(left[:, targets]), left)
            explained = (whitened * whitened).sum(axis=0)
        shares: Floats = 1 - explained / variances
        if self._wide:
            shares = shares[self._firsts]
            before = self._blocks - _products(
                weights[:, self._padded], covariances[:, self._padded]
            )
            shared = whitened[:, self._padded]
            after = before - _products(shared, shared)
            shares[self._wide] = np.exp(np.linalg.slogdet(after)[1] - np.linalg.slogdet(before)[1])
        return shares

    def _features(self, terms: int) -> list[int]:
        return [feature for term in members(terms) for feature in self.features[term]]

    def _log_determinant(self, terms: int) -> float:
        features = self._features(terms)
        return float(np.linalg.slogdet(self._matrix.take(features, 0).take(features, 1))[1])


def _products(left: Floats, right: Floats) -> Floats:
    """For each category, the inner products of its features' columns."""
    return left.transpose(1, 2, 0) @ right.transpose(1, 0, 2)


class Family:
    """The choice of one variable's parents. `required` ones are kept, and `barred` ones unused."""

    def __init__(self, terms: Terms, node: int, required: int = 0, barred: int = 0) -> None:
        self._terms = terms
        self._node = node
        self._required = required
        self._barred = barred | 1 << node
        self._prices = terms.prices(node)
        # A term gains its price if it leaves less than this share of the variance.
        self._break_even = np.exp(-np.array(self._prices) / terms.rows)
        self._additions: dict[int, list[tuple[int, int]]] = {}
        self._shrunk: dict[int, tuple[float, int]] = {}
        self.best = lru_cache(_REMEMBERED)(self._best)

    def _best(self, candidates: int) -> tuple[float, int]:
        """The best score that parents among the candidates give, and those parents."""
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
                break
        shrunk = self._shrunk.get(chosen)
        if shrunk is None:
            shrunk = self._shrunk[chosen] = self._shrink(chosen)
        return shrunk

    def _worth_adding(self, chosen: int) -> list[tuple[int, int]]:
        """The terms that would raise the score, best first, each after its variable."""
        margins = self._terms.unexplained(self._node, chosen) / self._break_even
        gaining = sorted((margins < 1).nonzero()[0].tolist(), key=margins.item)
        owners = self._terms.owners
        return [
            (owners[term], 1 << term)
            for term in gaining
            if not (owners[term] & self._barred or chosen >> term & 1)
        ]

    def _shrink(self, chosen: int) -> tuple[float, int]:
        score = self._score(chosen)
        # Of two terms, the first was the better one alone, and the second added to it.
        while chosen.bit_count() > 2 and (optional := chosen & ~self._required):
            fewer = max((chosen ^ 1 << term for term in members(optional)), key=self._score)
            if self._score(fewer) <= score:
                break
            chosen, score = fewer, self._score(fewer)
        parents = 0
        for term in members(chosen):
            parents |= self._terms.owners[term]
        return score, parents

    def _score(self, chosen: int) -> float:
        log_determinant = self._terms.log_determinant
        misfit = log_determinant(chosen | 1 << self._node) - log_determinant(chosen)
        return -self._terms.rows * misfit - sum([self._prices[term] for term in members(chosen)])
