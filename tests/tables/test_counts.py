import numpy as np
import pytest
from scipy.stats import chi2_contingency
from scipy.stats.contingency import crosstab

from pcsubq.tables.counts import g_test, strata_of
from pcsubq.tables.independence import IndependenceTester
from tests.tables.support import data_of, noisy


@pytest.mark.parametrize("levels", [2, 3, 6])
def test_with_nothing_given_it_is_scipys_g_test(levels):
    rng = np.random.default_rng(0)
    x = rng.integers(levels, size=600)
    y = noisy(x, 0.92, rng)
    theirs = chi2_contingency(crosstab(x, y).count, correction=False, lambda_="log-likelihood")
    assert g_test(x, y, strata_of([], 600)).p_value == pytest.approx(theirs.pvalue, rel=0.1)


@pytest.mark.parametrize("chances", [[0.25] * 4, [0.9, 0.06, 0.03, 0.01]])
def test_it_keeps_its_level_however_rare_the_levels(chances):
    alarms = 0
    for seed in range(400):
        rng = np.random.default_rng(seed)
        c, d = rng.choice(4, size=(2, 500), p=chances)
        x, y = (np.where(rng.random(500) < 0.5, c, rng.choice(4, 500, p=chances)) for _ in "xy")
        alarms += g_test(x, y, strata_of([c, d], 500)).p_value < 0.05
    assert alarms <= 32  # 20 are expected at most


def test_a_column_that_the_strata_fix_is_independent_of_any_other():
    x = np.arange(100) % 4
    assert g_test(x % 2, x, strata_of([x], 100)).p_value == 1


def test_it_sees_an_effect_that_shows_only_in_combination():
    rng = np.random.default_rng(0)
    a, b = rng.integers(2, size=(2, 500))
    tester = IndependenceTester(data_of({"A": a, "B": b, "C": noisy(a ^ b, 0.5, rng)}))
    assert tester.two_sided(0, 2, 0).p_value > 0.05
    assert tester.two_sided(0, 2, 0b010).p_value < 1e-6
