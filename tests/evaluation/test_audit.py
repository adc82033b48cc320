import json

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from pcsubq.api.audit import audit
from pcsubq.causal.engine.fits import FittingGraphs
from pcsubq.errors import InputError, LimitError
from pcsubq.evaluation.datasets.formats import parquet
from tests.evaluation.datasets.test_datasets import SUFFIXES, save, write
from tests.support import brute_force
from tests.support.shared import shared_file

COLLIDER = (
    "Suppose there is a closed system of 3 variables, A, B and C. All the statistical relations "
    "among these 3 variables are as follows: A correlates with C. B correlates with C. However, "
    "A is independent of B."
)
HOLDS, FAILS = "A directly causes C.", "C directly causes A."
PUBLISHED = (
    "v1_test.csv",
    "v2_test.csv",
    "perturbation_by_refactorization_test.csv",
    "perturbation_by_paraphrasing_test.csv",
    "v1_test_3class_openai_evals.jsonl",
)


def records(*labels):
    """One row where the hypothesis holds, then one where it fails, and so on."""
    return [
        {"id": f"é{n}", "premise": COLLIDER, "hypothesis": (HOLDS, FAILS)[n % 2], "label": label}
        for n, label in enumerate(labels)
    ]


@pytest.mark.parametrize("name", PUBLISHED)
def test_the_published_files(tmp_path, name):
    source = shared_file(f"corr2cause/{name}")
    expected = json.loads(shared_file("corr2cause/wrong_labels.json").read_text())[name]
    result = audit(source, corrected=tmp_path / name)
    assert [finding.row.index for finding in result.wrong] == expected
    for finding in result.wrong:
        assert finding.proof
        premise = finding.row.problem().analysed.premise
        for graph, outcome in ((finding.holds_in, True), (finding.fails_in, False)):
            if graph and finding.verdict == "sometimes":
                dag = frozenset(graph.directed)
                assert brute_force.holds(dag, finding.claim) is outcome
                assert all(brute_force.holds(dag, each) for each in premise.statements)
    assert audit(tmp_path / name).right == result.rows
    lines = zip(*(p.read_bytes().splitlines() for p in (source, tmp_path / name)), strict=True)
    changed = sum(old != new for old, new in lines)
    assert changed == len(expected) * (2 if "paraphrasing" in name else 1)


@pytest.mark.parametrize("suffix", SUFFIXES)
@pytest.mark.parametrize(
    ("yes", "no"),
    [
        (1, 0),
        (1.0, 0.0),
        (True, False),
        ("YES", "NO"),
        ("Answer: Entailment", "Answer: Contradiction"),
    ],
)
def test_the_corrected_copy_is_the_file_with_right_labels(tmp_path, monkeypatch, suffix, yes, no):
    monkeypatch.setattr(parquet, "BATCH", 2)
    source = save(tmp_path / f"wrong{suffix}", records(yes, yes, no, no, None, yes))
    right = save(tmp_path / f"right{suffix}", records(yes, no, yes, no, None, no))
    result = audit(source, corrected=tmp_path / f"copy{suffix}")
    assert ([each.row.index for each in result.wrong], result.unlabelled) == ([1, 2, 5], 1)
    read = pq.read_table if suffix == ".parquet" else lambda path: path.read_bytes()
    assert read(tmp_path / f"copy{suffix}") == read(right)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        (
            "a.csv",
            f'\ufeffTitle\r\n\r\nLabel;premise;hypothesis\r\n"@";"{COLLIDER}";"{HOLDS}"\r\n;;',
        ),
        (
            "a.json",
            f'[{{"x":{{"label":0}},  "label" :@,"input":"{COLLIDER} Hypothesis: {HOLDS}"}}]',
        ),
    ],
)
def test_the_copy_keeps_all_else(tmp_path, name, text):
    audit(write(tmp_path, name, text.replace("@", "0")), corrected=tmp_path / "new" / name)
    assert (tmp_path / "new" / name).read_bytes() == text.replace("@", "1").encode()


def test_a_parquet_copy_keeps_its_types(tmp_path):
    table = pa.Table.from_pylist(records("no", "no"))
    table = table.set_column(3, "label", table["label"].dictionary_encode())
    pq.write_table(table.replace_schema_metadata({"source": "mine"}), tmp_path / "a.parquet")
    audit(tmp_path / "a.parquet", corrected=tmp_path / "b.parquet")
    copy = pq.read_table(tmp_path / "b.parquet")
    assert (copy.schema, copy.schema.metadata) == (table.schema, {b"source": b"mine"})
    assert copy["label"].to_pylist() == ["yes", "no"]


def test_numbers_are_corrected_in_their_own_code(tmp_path):
    source = save(tmp_path / "a.jsonl", records(2, 1))
    audit(source, corrected=tmp_path / "b.jsonl", labels="entailment,neutral,contradiction")
    assert (tmp_path / "b.jsonl").read_text() == save(source, records(0, 2)).read_text()


def test_either_of_two_label_columns_can_be_wrong(tmp_path):
    rows = records(0, 0, 1)
    for row, verdict in zip(rows, ("always", "sometimes", "always"), strict=True):
        row["verdict"] = verdict
    result = audit(save(tmp_path / "a.csv", rows), corrected=tmp_path / "b.csv")
    assert [each.row.index for each in result.wrong] == [0, 1]
    assert audit(tmp_path / "b.csv").right == 3


def test_what_the_engine_cannot_decide_is_never_right(tmp_path):
    rows = records(1, 0, 1, 0, 1)
    rows[0]["premise"] = rows[1]["premise"] = COLLIDER + " A correlates with B."
    rows[2]["hypothesis"] = "A directly causes Q."
    rows[3]["premise"] = "Wibble wobble, they say."
    source = save(tmp_path / "a.csv", rows)
    result = audit(source, corrected=tmp_path / "b.csv")
    assert (result.right, result.wrong) == (1, ())
    assert [each.row.index for each in result.undecided] == [0, 1, 2, 3]
    assert "A correlates with B" in result.undecided[1].reason
    assert (tmp_path / "b.csv").read_bytes() == source.read_bytes()


@pytest.mark.parametrize(("method", "wrong", "undecided"), [("verdict", 0, 1), ("evidence", 1, 0)])
def test_a_search_that_runs_out_of_time(tmp_path, monkeypatch, method, wrong, undecided):
    def give_up(*_):
        raise LimitError("out of time")

    monkeypatch.setattr(FittingGraphs, method, give_up)
    result = audit(save(tmp_path / "a.csv", records(0)))
    assert (result.right, len(result.wrong), len(result.undecided)) == (0, wrong, undecided)


def test_refusals(tmp_path):
    source, other = save(tmp_path / "a.csv", records(0)), write(tmp_path, "b.csv", "mine")
    for cause, dataset, options in [
        ("never overwritten", source, {"corrected": source, "force": True}),
        ("force=True", source, {"corrected": other}),
        ("end its name in .csv", source, {"corrected": tmp_path / "c.json"}),
        ("built in", "sample", {"corrected": tmp_path / "c.csv"}),
        ("no labels", save(tmp_path / "d.csv", records(None)), {}),
    ]:
        with pytest.raises(InputError, match=cause):
            audit(dataset, **options)
    assert other.read_text() == "mine"
