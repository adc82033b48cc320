import csv
import json
import tracemalloc

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pcsubq.causal.statements import Claim, Relation, Verdict
from pcsubq.errors import InputError
from pcsubq.evaluation.datasets.formats import json_file
from pcsubq.evaluation.datasets.named import open_dataset
from pcsubq.evaluation.datasets.reading import under_reading
from tests.support.shared import shared_cases, shared_file

ALWAYS, SOMETIMES, NEVER = Verdict


def write(folder, name, text):
    (folder / name).write_bytes(text.encode())
    return folder / name


def save(path, records):
    """The records in the format of the path's suffix, as the usual libraries write it."""
    if path.suffix == ".parquet":
        pq.write_table(pa.Table.from_pylist(records), path)
    elif path.suffix == ".json":
        path.write_text(json.dumps(records, indent=2), encoding="utf-8")
    elif path.suffix == ".jsonl":
        path.write_text("".join(json.dumps(each) + "\n" for each in records), encoding="utf-8")
    else:
        with path.open("w", encoding="utf-8", newline="") as file:
            writer = csv.DictWriter(file, records[0], delimiter=",\t"[path.suffix == ".tsv"])
            writer.writeheader()
            writer.writerows(records)
    return path


def contents(path, **options):
    return [(row.premise, row.hypothesis, row.label) for row in open_dataset(path, **options)]


def refusal(path, **options):
    with pytest.raises(InputError) as caught:
        open_dataset(path, **options)
    return str(caught.value)


SUFFIXES = [".csv", ".tsv", ".jsonl", ".json", ".parquet"]
TEXT = st.text('ab,;\t"\\{}[]é睡 ', min_size=1).filter(lambda text: text == text.strip())


@pytest.mark.parametrize("suffix", SUFFIXES)
@given(rows=st.lists(st.tuples(TEXT, TEXT, st.sampled_from([0, 1, None])), min_size=1, max_size=4))
def test_what_a_library_writes_is_read_back(tmp_path, suffix, rows):
    records = [dict(zip(("premise", "hypothesis", "label"), row, strict=True)) for row in rows]
    assert contents(save(tmp_path / f"rows{suffix}", records)) == rows


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.CSV", "\ufeffPremise ;HYPOTHESIS; Gold Label;\r\nP, p;H;Yes;\r\n;;;\r\nQ;G;no.;\r\n"),
        ("a.csv", 'sep=,\nMy problems,,\n\nlabel,hypothesis,premise\n1.0,H, "P, p" \n\n0E+00,G,Q'),
        ("a.csv", 'input,label\n"Premise: P, p\nHypothesis: H",TRUE\nPremise: Q Hypothesis: G,0'),
        ("a.txt", "premise\thypothesis\tlabel\rP, p\tH\t1\rpremise\thypothesis\tlabel\rQ\tG\t0\r"),
        ("a.jsonl", '[{"premise":"P, p","hypothesis":"H","label":true},\n'
                    '{"Premise":"Q","Hypothesis":"G","Label":"0"},]'),
        ("a.json", '{"premise":"P, p","hypothesis":"H","label":1}\n \n'
                   '{"premise":"Q","hypothesis":"G","verdict":"Never"}'),
        ("a.json", '{"version": 1, "data": [{"premise":"P, p","hypothesis":"H","label":1},'
                   '{"premise":"Q","hypothesis":"G","label":0}]}'),
        ("a.json", '{\n"premise":"P, p","hypothesis":"H","label":1}\n'
                   '{\n"premise":"Q","hypothesis":"G","label":0}\n'),
    ],
)  # fmt: skip
def test_files_as_people_save_them(tmp_path, name, text):
    assert contents(write(tmp_path, name, text)) == [("P, p", "H", 1), ("Q", "G", 0)]


@pytest.mark.parametrize("chunk", [8, 50, 1000])
def test_a_json_list_keeps_its_lines_across_chunks(tmp_path, monkeypatch, chunk):
    monkeypatch.setattr(json_file, "CHUNK", chunk)
    records = [{"premise": "p" * size, "hypothesis": "h"} for size in range(1, 40)]
    rows = list(open_dataset(save(tmp_path / "a.json", records)))
    assert [(len(row.premise), row.line) for row in rows] == [(n, 4 * n - 2) for n in range(1, 40)]


def test_every_bad_row_is_reported_by_line(tmp_path):
    text = 'premise,hypothesis,label\n"two\nlines",H,1\nP,,1\nP,,0\nP,H,maybe\nP,p,H,1\nP,1\n"P,H,1'
    lines = refusal(write(tmp_path, "a.csv", text)).splitlines()
    assert "6 bad rows" in lines[0]
    expected = [
        "lines 4-5: its hypothesis is empty",
        "line 6: its label 'maybe'",
        "line 7: the header",
        "line 8: the header",
        "line 9: its quotation marks",
    ]
    for line, start in zip(lines[1:], expected, strict=True):
        assert line.strip().startswith(start)


def test_bad_json_lines_are_all_reported(tmp_path):
    good = '{"premise": "P", "hypothesis": "H"}'
    bad = ["{oops", "[1]", '{"text": "P"}', '{"premise": 3, "hypothesis": "H"}', '{"input": "P"}',
           good[:-1] + ', "closed": "shut"}', good.replace("P", "\\ud800")]  # fmt: skip
    message = refusal(write(tmp_path, "a.jsonl", "\n".join([good, *bad, good])))
    assert [line.split(":")[0] for line in message.splitlines()[1:]] == [
        f"  line {number}" for number in range(2, 9)
    ]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", b"", "is empty"),
        ("a.csv", b"premise,hypothesis\n", "no rows"),
        ("a.csv", b"text,label\nP,1\n", "needs a header"),
        ("a.csv", b"input,label,label\nP,1,0\n", "two columns named"),
        ("a.csv", b"premise,hypothesis,label,Label\nP,H,1,0\n", "both 'label' and 'Label'"),
        ("a.csv", b"premise,hypothesis\ncaf\xe9,H\n", "UTF-8"),
        ("a.csv", b"premise,hypothesis,label,verdict\nP,H,neutral,never\n", "disagree"),
        ("a.json", b'[{"premise": "P", "hypothesis": "H"},\n{"premise": "P"', "line 2: it is not"),
        ("a.json", b'[{"premise": "P", "hypothesis": "H"}]\n[{"input": "P"}]', "more data"),
        ("a.parquet", b"premise,hypothesis\n", "Parquet"),
        ("a.xlsx", b"PK", ".csv"),
    ],
)
def test_unusable_files(tmp_path, name, content, cause):
    (tmp_path / name).write_bytes(content)
    assert cause in refusal(tmp_path / name)


def test_unknown_names(tmp_path):
    assert "Did you mean corr2cause?" in refusal("cor2cause")
    assert "not a plain file" in refusal(tmp_path)
    assert "for files" in refusal("sample", labels="neutral,entailment,contradiction")


def test_three_numbers_need_their_meaning(tmp_path):
    path = write(tmp_path, "a.csv", "premise,hypothesis,label\nP,H,0\nP,H,1\nP,H,2\n")
    assert "labels=" in refusal(path)
    assert "in that order" in refusal(path, labels="neutral,neutral,entailment")
    rows = open_dataset(path, labels="Entailment, neutral, contradiction")
    assert [(row.label, row.verdict) for row in rows] == [(1, ALWAYS), (0, SOMETIMES), (0, NEVER)]


def test_words_give_numbers_their_meaning(tmp_path):
    head = "premise,hypothesis,label,relation\nP,H,0,entailment\nP,H,1,neutral\n"
    assert [row.label for row in open_dataset(write(tmp_path, "a.csv", head))] == [1, 0]
    mixed = head + "P,H,2,contradiction\nP,H,2,contradiction\nP,H,2,neutral\n"
    assert "line 6: the label 2" in refusal(write(tmp_path, "b.csv", mixed))


def test_a_file_that_changes_is_not_read_unchecked(tmp_path):
    dataset = open_dataset(write(tmp_path, "a.csv", "premise,hypothesis\nP,H\n"))
    before = dataset.sha256
    write(tmp_path, "a.csv", "premise,hypothesis\nP,H\nQ,G\n")
    with pytest.raises(InputError, match="changed"):
        list(dataset)
    assert open_dataset(tmp_path / "a.csv").sha256 != before


@pytest.mark.parametrize("suffix", [".csv", ".jsonl", ".json", ".parquet"])
def test_memory_does_not_follow_the_files_size(tmp_path, suffix):
    records = [{"premise": f"{number} " + "x" * 2000, "hypothesis": "H"} for number in range(8000)]
    path = save(tmp_path / f"big{suffix}", records)
    tracemalloc.start()
    count = sum(1 for _ in open_dataset(path))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert count == 8000
    assert peak < 16_000_000 / 4


def test_the_published_files_agree_with_one_another():
    v1 = contents(shared_file("corr2cause/v1_test.csv"))
    assert (len(v1), sum(label for *_, label in v1)) == (2246, 342)
    three = [
        open_dataset(shared_file(f"corr2cause/{name}"))
        for name in ("perturbation_by_paraphrasing_test.csv", "v1_test_3class_openai_evals.jsonl")
    ]
    assert [contents(dataset.path) for dataset in three] == [v1, v1]
    verdicts = [[row.verdict for row in dataset] for dataset in three]
    assert verdicts[0] == verdicts[1]
    assert set(verdicts[0]) == set(Verdict)


def test_the_whole_problem_may_be_in_a_column_named_query(tmp_path):
    record = {"query": "Premise: A causes B.\nHypothesis: B causes A.", "label": 0}
    (row,) = open_dataset(save(tmp_path / "a.csv", [record]))
    assert (row.premise, row.hypothesis) == ("A causes B.", "B causes A.")


def test_stories_carry_their_meaning():
    rows = under_reading(open_dataset(shared_file("cases/stories.jsonl")), hidden_causes=False)
    for row, case in zip(rows, shared_cases("stories"), strict=True):
        assert row.stated[1] is not None
        assert row.verdict == case["verdict"] == row.problem().verdict


@pytest.mark.parametrize("suffix", [".csv", ".parquet"])
def test_meaning_in_a_table(tmp_path, suffix):
    lists = {"variables": ["X", "Y"], "statements": [{"x": "X", "y": "Y", "independent": True}]}
    cells = {
        name: json.dumps(value) if suffix == ".csv" else value for name, value in lists.items()
    }
    record = {"premise": "?", "hypothesis": "?", "relation": "cause", "a": "X", "b": "Y", **cells}
    (row,) = open_dataset(save(tmp_path / f"a{suffix}", [record]))
    assert row.stated[1] == Claim(Relation.CAUSE, "X", "Y")
    assert row.problem().verdict is NEVER


@pytest.mark.parametrize(("name", "length"), [("sample", 48), ("paper-stories", 2)])
def test_built_in_datasets_are_rightly_labelled(name, length):
    dataset = open_dataset(name)
    assert (len(dataset), dataset.sha256) == (length, open_dataset(name).sha256)
    assert [row.label for row in dataset] == [row.problem().verdict.label for row in dataset]
    assert {row.label for row in dataset} == {0, 1}
