import numpy as np
import pandas as pd
import pyarrow as pa
import pytest

from pcsubq import InputError, LimitError
from pcsubq.tables.input.columns import classify
from tests.tables.support import columns_of, data_of, linear

RNG = np.random.default_rng(0)
BASE = linear("AB", 300)


def drawn(*values):
    return RNG.choice(values, 300).tolist()


@pytest.mark.parametrize(
    ("values", "kind", "remark"),
    [
        (drawn(True, False), "yes/no", "0, 1"),
        (drawn("yes", "No", "no"), "yes/no", "no, yes"),
        (drawn("+", "-"), "yes/no", "+, -"),
        (drawn(1, 2, 3), "category", "1, 2, 3"),
        (drawn("0", "1", "2", "3+"), "category", "0, 1, 2, 3+"),
        (drawn(0.5, 1, 1.5), "number", ""),
        (drawn(*range(100), -999, -999), "number", "-999 is taken as missing"),
        (np.exp(2 * RNG.normal(size=300)), "number", "by rank"),
        (
            pd.Categorical(drawn("lo", "mid", "hi"), ["lo", "mid", "hi"], True),
            "ordered",
            "lo < mid",
        ),
        ([7] * 300, None, "constant"),
        ([7] * 298 + [8, 9], None, "almost constant"),
        (RNG.permutation(300), None, "identifier"),
        ([f"p{n}" for n in range(300)], None, "identifier"),
        (drawn(*(f"town {n}" for n in range(80))), None, "the limit is 50"),
        (drawn("2020-01-01", "2020-02-01", "2021-01-01"), None, "dates"),
        ([1.5, 2.5] * 50 + [None] * 200, None, "67% of its values are missing"),
        ([[1, 2]] * 300, None, "not single values"),
        (BASE["A"] * 1.8 + 32, None, "it repeats A"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_each_kind_is_told(values, kind, remark):
    column = columns_of(pd.DataFrame(BASE | {"X": values}))["X"]
    assert column.kind == kind
    assert remark in column.remark


def test_a_total_is_left_out_with_its_parts_despite_rounding():
    table = linear("AB CD", 300)
    columns = columns_of(table | {"total": (table["A"] + table["C"]).round(2)})
    assert [name for name, column in columns.items() if column.kind] == ["B", "D"]
    assert columns["total"].remark == "it is determined by A and C"


def test_a_coarser_category_is_left_out_alone():
    town = RNG.integers(6, size=300)
    columns = columns_of(BASE | {"town": town, "county": town // 2})
    assert (columns["town"].kind, columns["county"].remark) == (
        "category",
        "it is determined by town",
    )


def test_the_codes_of_a_category_change_nothing():
    codes = RNG.integers(3, size=300)
    one, other = (data_of(BASE | {"X": np.array(c)[codes]}) for c in ([1, 2, 3], ["c", "a", "b"]))
    assert np.allclose(one.correlations, other.correlations)


def test_the_user_can_change_a_kind():
    table = BASE | {"X": drawn(1, 2, 3), "Y": drawn("low", "mid", "high")}
    columns = columns_of(table, {"X": "number", "Y": "low<mid<high"})
    assert (columns["X"].kind, columns["Y"].kind) == ("number", "ordered")
    assert columns["Y"].values(pa.array(["high", "Low"])).tolist() == [2, 0]
    for wish, message in [
        ("ordered", "give its order"),
        ("low<high", "'mid', which is not on its scale"),
        ("number", "is taken as numbers"),
        ("yes/no", "has 3 values"),
        ("text", "is not a kind"),
    ]:
        with pytest.raises(InputError, match=message):
            columns_of(table, {"Y": wish})


@pytest.mark.parametrize(
    ("cells", "numbers"),
    [
        (["1,234.5", "$7.25", "n/a"], [1234.5, 7.25, np.nan]),
        (["1.234,5", "7,25 €", "–"], [1234.5, 7.25, np.nan]),
        (["(1,200.5)", "7.25-", "3"], [-1200.5, -7.25, 3]),
        (["12%", "1e-2", "1,000,000"], [12, 0.01, 1e6]),
    ],
)
def test_numbers_as_they_are_typed(cells, numbers):
    column = classify("X", pa.array(cells))
    assert np.array_equal(column.values(pa.array(cells)), numbers, equal_nan=True)


def test_a_comma_that_could_be_either_mark_is_refused():
    with pytest.raises(InputError, match="1,250 could mark thousands or decimals"):
        classify("X", pa.array(["980", "1,250", "12"]))


def test_rows_with_a_gap_are_dropped_and_never_filled():
    frame = pd.DataFrame(BASE)
    frame.loc[frame["A"] > 0.5, "B"] = np.nan
    data = data_of(frame)
    assert (data.rows_read, data.rows) == (300, len(frame.dropna()))
    assert data.correlations[0, 1] == pytest.approx(frame.corr().loc["A", "B"])


def test_limits_are_named():
    with pytest.raises(LimitError, match="151 columns; the limit is 150"):
        data_of({f"X{n}": [1, 2] for n in range(151)})
    with pytest.raises(InputError, match="7 rows, which is too few"):
        data_of(linear("AB", 7))
