import numpy as np

from pcsubq.tables.independence import IndependenceTester
from pcsubq.tables.progress import untracked
from pcsubq.tables.search.boss import OrderedDag
from pcsubq.tables.search.fitting import Fitter
from tests.tables.support import background, data_of, linear, noisy

CHAIN = OrderedDag((0, 1, 2), (0, 0b001, 0b010))


def fitter(table):
    data = data_of(table)
    return Fitter(data, background(data.names), IndependenceTester(data), seed=0)


def test_a_hidden_cause_that_a_dag_pays_for_with_a_triangle_is_doubted():
    fits = fitter(linear("AB uB uC DC", 5000)).fits(untracked)
    assert fits.best.found.edges == 4
    assert (fits.doubts[0].arrows, fits.doubts[0].links) == ([(0, 1), (3, 2)], [(1, 2)])


def test_an_arrow_that_passes_nothing_on_is_doubted():
    assert fitter(linear("AB BC"))._link(CHAIN) is None
    assert fitter(linear("AB uB uC"))._link(CHAIN).links == [(1, 2)]


def test_a_collider_at_a_category_is_doubted_unless_a_test_shows_it():
    rng = np.random.default_rng(0)
    a, b = rng.integers(2, size=(2, 2000))
    collider = OrderedDag((0, 1, 2), (0, 0, 0b011))
    assert fitter({"A": a, "B": b, "C": noisy(a + b, 0.3, rng)})._turn(collider) is None
    # Each of two effects reads its own half of the levels, so the graphs fit alike.
    a, b, slip_a, slip_b = np.indices((2, 2, 20, 20)).reshape(4, -1)
    fork = {"A": a ^ (slip_a < 3), "B": b ^ (slip_b < 3), "C": 2 * a + b}
    assert set(fitter(fork)._turn(collider).arrows) == {(2, 0), (2, 1)}


def test_a_parent_that_stands_in_for_a_combination_is_doubted():
    rng = np.random.default_rng(0)
    a, b = rng.integers(2, size=(2, 3000))
    table = {"A": a, "B": b, "C": noisy(a & b, 0.2, rng), "D": noisy(a & b, 0.2, rng)}
    fits = fitter(table).fits(untracked)
    assert fits.best.found.edges == 5
    assert fits.best.is_misfit
    assert fits.doubts[0].arrows == [(0, 2), (0, 3), (1, 2), (1, 3)]
