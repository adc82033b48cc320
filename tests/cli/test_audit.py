import json

from tests.evaluation.datasets.test_datasets import save, write
from tests.evaluation.test_audit import records
from tests.support.command import pcsubq


def test_text_and_json(tmp_path):
    rows = records(0, 0, 1)
    rows[2]["hypothesis"] = "\x1b[2J[bold]Who knows?"
    path = save(tmp_path / "a.csv", rows)
    result = pcsubq("audit", path, "--corrected", tmp_path / "b.csv")
    assert result.returncode == 0
    assert result.stdout.startswith("Row 0 (line 2): labelled 0, should be 1 (always)\n")
    assert "A -> C" in result.stdout
    assert "Row 2 (line 4): undecided" in result.stdout
    assert result.stdout.endswith("a.csv: 3 rows, 1 wrong, 1 right, 1 undecided.\n")
    assert "\x1b" not in result.stdout
    assert "Undecided rows keep their labels" in result.stderr

    printed = json.loads(pcsubq("audit", path, "--json").stdout)
    assert (printed["rows"], printed["undecided"][0]["index"]) == (3, 2)
    assert [(row["index"], row["corrected_label"]) for row in printed["wrong"]] == [(0, 1)]


def test_a_bad_file_is_status_2(tmp_path):
    result = pcsubq("audit", write(tmp_path, "a.csv", "premise,hypothesis,label\nP,H,maybe\n"))
    assert (result.returncode, result.stdout) == (2, "")
    assert "line 2" in result.stderr
