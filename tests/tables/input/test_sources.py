import tracemalloc

import numpy as np
import openpyxl
import pandas as pd
import pyarrow as pa
import pytest

from pcsubq import InputError
from pcsubq.tables import data as data_module
from tests.tables.support import data_of, linear

FRAME = pd.DataFrame(linear("AB BC", 60)).round(2).assign(group=["red", "green", "blue"] * 20)
CLEAN = FRAME.to_csv(index=False)

SAVED = {
    "tabs": FRAME.to_csv(index=False, sep="\t"),
    "decimal commas": FRAME.to_csv(index=False, sep=";", decimal=","),
    "quoted decimal commas": FRAME.to_csv(index=False, decimal=","),
    "row labels": FRAME.to_csv(),
    "row labels, as R writes them": FRAME.to_csv(index_label=False),
    "aligned": FRAME.to_string(index=False),
    "Windows": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "old Mac": CLEAN.replace("\n", "\r"),
    "a title": "Survey of 2020, wave 3\n\n" + CLEAN,
    "empty rows": CLEAN.replace("\n", "\n,,,\n\n", 3),
    "spaces": CLEAN.replace(",", " , "),
    "an empty column": CLEAN.replace("\n", ",\n"),
    "capitals": CLEAN.replace("green", "Ｇreen.", 5),
    "minus signs": CLEAN.replace("-", "−"),
}


def same(data):
    clean = data_of(FRAME)
    assert (data.names, data.rows) == (clean.names, 60)
    assert np.allclose(data.correlations, clean.correlations)
    assert np.allclose(data.resamples, clean.resamples)


@pytest.mark.parametrize("form", SAVED)
def test_text_as_people_save_it(form, tmp_path):
    (tmp_path / "t.csv").write_bytes(SAVED[form].encode())
    same(data_of(tmp_path / "t.csv"))


def test_parquet_workbooks_and_frames(tmp_path):
    FRAME.set_index(FRAME.index.map(str)).to_parquet(tmp_path / "t.parquet")
    FRAME.to_excel(tmp_path / "t.xlsx", index=False, startrow=2)
    for table in (
        tmp_path / "t.parquet",
        tmp_path / "t.xlsx",
        pa.table(FRAME),
        FRAME.to_dict("list"),
    ):
        same(data_of(table))


def test_a_workbook_with_two_tables_needs_a_sheet(tmp_path):
    FRAME.to_excel(path := tmp_path / "t.xlsx", index=False, sheet_name="wave 1")
    book = openpyxl.load_workbook(path)
    book.create_sheet("codes").append(["name", "meaning"])
    book.save(path)
    with pytest.raises(InputError, match="sheets wave 1, codes"):
        data_of(path)
    same(data_of(path, sheet="wave 1"))


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("t.csv", "", "is empty"),
        ("t.csv", "A,B\n", "no rows"),
        ("t.csv", "A\n1\n2\n", "only one column"),
        ("t.csv", "1,2\n3,4\n5,6\n", "names its columns"),
        ("t.txt", "Graph Edges:\n1. A --> B\n2. B --> C\n", "names its columns"),
        ("t.csv", CLEAN.replace("B", "A", 1), "two columns named A"),
        ("t.csv", CLEAN + "1,2\n", "this row has 2: 1,2"),
        (
            "t.csv",
            CLEAN + "1,2,about 3,red\n",
            "C is taken as numbers, but has the value 'about 3'",
        ),
        ("t.csv", CLEAN + "1,2,inf,red\n", "the value 'inf'"),
        ("t.csv", CLEAN.encode("utf-16"), "not UTF-8"),
        ("t.parquet", CLEAN, "can't be read as Parquet"),
        ("t.xlsx", CLEAN, "can't be read as a workbook"),
    ],
    ids=lambda value: value[-20:] if isinstance(value, str) else "bytes",
)
def test_a_bad_file_names_its_fault(name, content, message, tmp_path):
    (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    with pytest.raises(InputError, match=message):
        data_of(tmp_path / name)


def test_a_long_table_is_read_whole_in_flat_memory(tmp_path, monkeypatch):
    monkeypatch.setattr(data_module, "SAMPLE_ROWS", 1000)
    peaks = []
    for rows in (40_000, 160_000):
        frame = pd.DataFrame(linear("AB", rows))
        frame.loc[::10, "A"] = np.nan
        frame.to_parquet(path := tmp_path / "t.parquet")
        tracemalloc.start()
        data = data_of(path)
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
        assert (data.rows_read, data.rows) == (rows, rows * 0.9)
        assert data.correlations[0, 1] == pytest.approx(frame.corr().loc["A", "B"], abs=1e-9)
    assert peaks[1] < 1.2 * peaks[0]
