import numpy as np
import pandas as pd
import pytest
from causallearn.utils.cit import CIT

from pcsubq.tables.independence import IndependenceTester
from tests.tables.support import data_of, linear


def result(x, y, *given):
    columns = dict(zip("ABCD", (x, y, *given), strict=False))
    return IndependenceTester(data_of(columns)).two_sided(0, 1, (1 << len(given)) - 1 << 2)


def test_on_a_matrix_it_is_fishers_z():
    frame = pd.DataFrame(linear("AC CB CD", 200))
    ours = IndependenceTester(data_of(frame.corr(), rows=200)).two_sided(0, 1, 0b1100)
    assert ours.p_value == pytest.approx(CIT(frame.to_numpy(), "fisherz")(0, 1, [2, 3]))


@pytest.mark.parametrize("shape", ["line", "curve", "spread", "levels"])
def test_it_sees_each_shape_from_either_end(shape):
    rng = np.random.default_rng(0)
    x, noise = rng.normal(size=(2, 800))
    if shape == "levels":
        x = rng.integers(3, size=800)
    y = {
        "line": 0.3 * x + noise,
        "curve": 0.3 * x**2 + noise,
        "spread": np.exp(0.3 * x) * noise,
        "levels": 0.6 * (x == 1) + noise,
    }[shape]
    for test in result(x, y), result(y, x):
        assert test.p_value < 1e-4
        # From its other end, a curve is a change in spread, and the other way round.
        assert test.shape == shape or {test.shape, shape} == {"curve", "spread"}


@pytest.mark.parametrize("kind", ["normal", "curved", "skewed", "uneven", "interacting"])
def test_it_keeps_its_level(kind):
    alarms = 0
    for seed in range(60):
        rng = np.random.default_rng(seed)
        c, d = (
            rng.integers(2, size=(2, 400)) if kind == "interacting" else rng.normal(size=(2, 400))
        )
        noise = rng.exponential(size=(2, 400)) if kind == "skewed" else rng.normal(size=(2, 400))
        cause = {"curved": np.tanh(2 * c) + d**2, "interacting": 2.0 * c * d}.get(kind, c + d)
        x, y = cause + noise * (1 + abs(c) if kind == "uneven" else 1)
        alarms += result(x, y, c, d).p_value < 0.05
    assert alarms <= 7  # 3 are expected at most


def test_few_rows_or_rare_levels_show_no_independence():
    rng = np.random.default_rng(0)
    assert result(*rng.normal(size=(2, 1000))).is_precise
    assert not result(*rng.normal(size=(2, 40))).is_precise
    assert not result(*(rng.random((2, 1000)) < 0.02)).is_precise
