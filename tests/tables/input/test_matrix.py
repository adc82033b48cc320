import numpy as np
import pandas as pd
import pytest

from pcsubq import InputError
from tests.tables.support import data_of

NAMES = ["age", "grip", "pace"]
MATRIX = np.array([[1, -0.4, 0.25], [-0.4, 1, 0.1], [0.25, 0.1, 1]])
FRAME = pd.DataFrame(MATRIX, NAMES, NAMES)
PRINTED = {
    "Tetrad": "200\nage grip pace\n1.0\n -.40 1.0\n .25 .10 1.0",
    "covariances": "200\nage\tgrip\tpace\n4\n-2.4\t9\n0.5\t0.3\t1\n",
    "pandas": FRAME.to_csv() + "N = 200\n",
    "R": "n=200\n" + FRAME.to_string(),
    "a square": "200\n" + FRAME.to_csv(index=False),
    "an upper triangle": "N = 200\n,age,grip,pace\nage,1,-.4,.25\ngrip,,1,.1\npace,,,1\n",
    "a paper": (
        "Table 2\nVariable\tM\tSD\t1\t2\t3\n1. age\t71.2\t5.1\t—\n2. grip\t30\t8\t−.40***\t—\n"
        "3. pace\t1.1\t0.2\t.25**\t.10\t(.81)\nNote. N = 200. ** p < .01.\n"
    ),
}


@pytest.mark.parametrize("form", PRINTED)
def test_a_matrix_as_it_is_printed(form, tmp_path):
    (tmp_path / "m.txt").write_text(PRINTED[form], encoding="utf-8")
    data = data_of(tmp_path / "m.txt")
    assert (list(data.names), data.rows) == (NAMES, 200)
    assert np.allclose(data.correlations, MATRIX)


def test_resamples_vary_as_samples_of_that_size_do():
    fisher = [np.arctanh(each[0, 1]) for each in data_of(FRAME, rows=403).resamples]
    assert np.std(fisher) == pytest.approx(0.05, rel=0.3)
    assert np.mean(fisher) == pytest.approx(np.arctanh(-0.4), abs=0.025)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (FRAME.to_csv(), "Give its sample size"),
        ("99\nA B C\n1\n.9 1\n.9 -.9 1", "not positive definite"),
        ("99\nA B\n1\n1.2 1", "outside -1 to 1 for A and B"),
        ("99\n,A,B\nA,1,.2\nB,.3,1", "two different figures"),
        ("99\n,A,B\nA,1,\nB,ns,1", "has 'ns' in the row of B"),
        ("5\nA B\n1\n.2 1", "too few"),
    ],
)
def test_a_bad_matrix_names_its_fault(text, message, tmp_path):
    (tmp_path / "m.txt").write_text(text, encoding="utf-8")
    with pytest.raises(InputError, match=message):
        data_of(tmp_path / "m.txt")


def test_rows_are_never_taken_for_a_matrix():
    with pytest.raises(InputError, match="is not one"):
        data_of(FRAME.reset_index(drop=True), rows=200)
