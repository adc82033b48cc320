from collections import Counter
from itertools import islice, permutations
from random import Random

import numpy as np
import pytest

from pcsubq.causal.graphs.pdag import mask
from pcsubq.tables.search.boss import boss, draws, random_order
from pcsubq.tables.search.fitting import as_graph
from pcsubq.tables.search.score import Family, Terms
from tests.tables.support import data_of, linear


def families_of(data):
    terms = Terms(data.correlations, data.layout.straight(), data.rows / 2, 1)
    return [Family(terms, node) for node in range(len(data.names))]


def score(families, order):
    return sum(families[node].best(mask(order[:place]))[0] for place, node in enumerate(order))


def test_sizes_are_those_of_least_squares():
    rng = np.random.default_rng(0)
    table = linear("AB BC", 300)
    table |= {
        "D": (table["A"] + rng.normal(size=300)).round().clip(-1, 2),
        "E": rng.integers(3, size=300),
    }
    data = data_of(table)
    features = (data.sample - data.sample.mean(axis=0)) / data.sample.std(axis=0)
    given = features[:, [*data.layout.main[1], *data.layout.main[4]]]
    sizes = Terms(data.correlations, data.layout, 300, 1).given(0b10010).sizes
    for node in 0, 2, 3:
        target = features[:, data.layout.main[node]]
        left = target - given @ np.linalg.lstsq(given, target, rcond=None)[0]
        assert sizes[node] == pytest.approx(np.linalg.slogdet(left.T @ left / 300)[1], abs=1e-5)


@pytest.mark.parametrize("arrows", ["AC BC CD DE", "AB AC BD CD DE", "AB BC AC CE DE"])
def test_it_finds_the_best_of_all_orders(arrows):
    families, free = families_of(data_of(linear(arrows, 3000))), [0] * 5
    rng = Random(0)
    found = boss(families, free, [random_order(free, rng) for _ in range(5)])
    best = max(score(families, order) for order in permutations(range(5)))
    assert score(families, found.order) == pytest.approx(best)
    edges = {
        "".join(sorted("ABCDE"[end] for end in arrow)) for arrow in as_graph(found.parents).arrows
    }
    assert edges == set(arrows.split())


def test_it_keeps_an_order_that_the_data_dislike():
    families, earlier = families_of(data_of(linear("AC BC", 2000))), [0b100, 0b100, 0]
    found = boss(families, earlier, [random_order(earlier, Random(0))])
    assert (found.order[0], found.edges) == (2, 3)


def test_orders_are_drawn_in_proportion_to_their_fit():
    families, rows = families_of(data_of(linear("AC BC CD", 60))), 20
    weights = {order: np.exp(score(families, order) * rows / 2) for order in permutations(range(4))}
    drawn = islice(draws(families, [0] * 4, range(4), rows, Random(0)), 5000)
    counts = Counter(dag.order for dag in drawn)
    for order, weight in weights.items():
        assert counts[order] / 5000 == pytest.approx(weight / sum(weights.values()), abs=0.025)


def test_the_loss_of_a_term_is_that_of_a_fit_without_it():
    rng = np.random.default_rng(0)
    table = linear("AB BC", 300) | {name: rng.integers(3, size=300) for name in "DE"}
    data = data_of(table)
    terms = Terms(data.correlations, data.layout, 300, 1)
    for node, chosen in (1, [0, 2, 5]), (1, [0, 3, 4]), (3, [0, 1, 2]), (3, [0, 4, 6]):
        size = terms.given(mask(chosen)).sizes[node]
        refitted = [terms.given(mask(chosen) ^ 1 << term).sizes[node] - size for term in chosen]
        assert terms.losses(node, chosen) == pytest.approx(refitted, abs=1e-7)
