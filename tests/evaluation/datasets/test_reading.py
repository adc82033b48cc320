"""Which reading a dataset's rows get, in each command that takes one."""

import json

import pytest

import pcsubq
from pcsubq.causal.graphs.graph import Graph
from pcsubq.errors import InputError
from pcsubq.evaluation.runs.database import graph_from_json, graph_to_json
from tests.support.command import pcsubq as command
from tests.support.flawless import flawless_reply
from tests.support.runs import results_of, served, summary_of, write_lines
from tests.support.server import LoopbackServer

COLLIDER = "A correlates with C. B correlates with C. A is independent of B."
FLIPPING = {"premise": COLLIDER, "hypothesis": "A causes C.", "label": 1}
# Never without hidden causes, and sometimes with them: label 0 either way.
UNSETTLED = {"premise": COLLIDER, "hypothesis": "A and C have a common cause.", "label": 0}
AS_DATA = {
    "variables": ["A", "B", "C"],
    "statements": [
        {"x": "A", "y": "C", "independent": False},
        {"x": "B", "y": "C", "independent": False},
        {"x": "A", "y": "B", "independent": True},
    ],
}


def saying(sentence, **more):
    return FLIPPING | {"premise": f"{COLLIDER} {sentence}"} | more


@pytest.fixture
def file(tmp_path):
    return lambda *rows: write_lines(tmp_path / "rows.jsonl", rows)


@pytest.fixture
def exact(tmp_path):
    return lambda path, **more: pcsubq.evaluate(path, tmp_path / "run", progress=False, **more)


def reading_of(run):
    return json.loads((run.folder / "run.json").read_text())["hidden_causes"]


def test_the_column_decides_and_else_the_text(file, exact):
    none, some = "There are no hidden common causes.", "There may be hidden confounders."
    rows = {
        "always": [
            saying(none),
            saying(none) | AS_DATA,
            saying(some, hidden_causes="no"),
            FLIPPING | AS_DATA | {"hidden_causes": False},
        ],
        "sometimes": [
            saying(some),
            saying(some) | AS_DATA,
            saying(none, hidden_causes=1),
            FLIPPING | AS_DATA | {"hidden_causes": "TRUE"},
        ],
    }
    run = exact(file(*rows["always"], *rows["sometimes"]))
    found = [(r.verdict, r.hidden_causes, r.flip) for r in run.results()]
    assert found == [("always", False, None)] * 4 + [("sometimes", True, "flips")] * 4
    assert reading_of(run) is None
    assert list(pcsubq.regrade(run).results()) == list(run.results())


def test_a_cell_that_is_no_flag_is_refused(file):
    with pytest.raises(InputError, match="line 1: `hidden_causes` is 'maybe'"):
        pcsubq.audit(file(FLIPPING | {"hidden_causes": "maybe"}))


@pytest.mark.parametrize(
    "row",
    [
        FLIPPING,
        FLIPPING | AS_DATA,
        UNSETTLED | {"label": "never"},
        UNSETTLED | {"label": None},
        FLIPPING | {"premise": f"{COLLIDER} C does not cause A. A does not cause C."},
    ],
)
def test_a_silent_file_whose_labels_depend_on_it_stops_before_any_call(tmp_path, file, row):
    path = file(UNSETTLED, row)
    with LoopbackServer(flawless_reply) as server:
        for attempt in (
            lambda: pcsubq.evaluate(path, tmp_path / "run", **served(server)),
            lambda: pcsubq.estimate(path),
            lambda: pcsubq.audit(path, corrected=tmp_path / "fixed.jsonl"),
        ):
            with pytest.raises(InputError, match=r"Row 1 \(line 2\) is labelled 0"):
                attempt()
    assert (server.prompts, list(tmp_path.iterdir())) == ([], [path])


def test_the_command_asks_for_one_of_its_two_options(file):
    refused = command("eval", file(FLIPPING), "--dry-run")
    assert "Add --no-hidden-causes if" in refused.stderr
    assert "or --hidden-causes if" in refused.stderr
    assert "0 wrong, 1 right" in command("audit", file(FLIPPING), "--no-hidden-causes").stdout


def test_a_silent_file_whose_labels_agree_gets_the_default(file, exact):
    run = exact(file(UNSETTLED))
    assert ([result.verdict for result in run.results()], reading_of(run)) == (["sometimes"], True)


@pytest.mark.parametrize("name", ["sample", "paper-stories"])
def test_named_datasets_have_no_hidden_causes(name, exact):
    run = exact(name)
    assert (reading_of(run), run["exact"].published.accuracy) == (False, 1)


def test_an_option_overrides_the_rows_and_says_so(capsys):
    assert pcsubq.audit("sample", hidden_causes=True).wrong
    assert "48 of the rows of sample say that there are no hidden" in capsys.readouterr().err


def test_a_run_keeps_its_reading(tmp_path, file, exact):
    path = file(FLIPPING)
    run = exact(path, hidden_causes=False)
    assert exact(path, strategy="majority")["majority"].corrected.accuracy == 0
    assert pcsubq.regrade(run, dataset=path)["exact"].corrected.positives == 1
    with pytest.raises(InputError, match="the reading was no hidden common causes"):
        exact(path, hidden_causes=True)
    other = pcsubq.evaluate(path, tmp_path / "other", hidden_causes=True, progress=False)
    with pytest.raises(InputError, match="under one reading"):
        run.compare("exact", "exact", other=other)


def test_a_flawless_chain_is_wrong_on_just_the_rows_that_flip(tmp_path, exact):
    written = pcsubq.generate(
        tmp_path / "hard.jsonl", hidden_causes=True, count=36, variables="4-5"
    )
    with LoopbackServer(flawless_reply) as server:
        options = {"model": "server/double", "base_url": server.url}
        run = exact(written.path, strategy="exact,majority,pc-subq-plus,tool", **options)
    found = {
        entry["strategy"]: [
            entry["corrected"]["by_flip"][flip]["accuracy"] for flip in ("flips", "stays_1")
        ]
        for entry in summary_of(run.folder)["runs"]
    }
    assert found == {"exact": [1, 1], "majority": [1, 0], "pc-subq-plus": [0, 1], "tool": [1, 1]}
    assert [scores.corrected.flip_balanced for scores in run] == [1, 0.5, 0.5, 1]
    assert run["pc-subq-plus"].steps[-1].correct == 1
    assert f"0.0% of {written.flips}" in str(run)
    lines = map(json.loads, written.path.read_text().splitlines())
    for line, result in zip(lines, results_of(run.folder), strict=False):
        assert result["verdict_without_hidden_causes"] == line["verdict_without_hidden_causes"]


def test_an_audit_proves_and_corrects_labels_that_ignore_hidden_causes(tmp_path):
    written = pcsubq.generate(tmp_path / "hard.jsonl", hidden_causes=True, count=30)
    rows = list(map(json.loads, written.path.read_text().splitlines()))
    certain = {"label": 1, "verdict": "always"}
    as_pc = [r | certain if r["verdict_without_hidden_causes"] == "always" else r for r in rows]
    path, fixed = write_lines(tmp_path / "as-pc.jsonl", as_pc), tmp_path / "fixed.jsonl"
    wrong = pcsubq.audit(path, corrected=fixed).to_dict()["wrong"]
    assert len(wrong) == written.flips > 0
    for finding in wrong:
        assert finding["verdict_without_hidden_causes"] == "always"
        assert finding["fails_in"]["links"]
        assert "(hidden cause)" in finding["proof"][-1]
    printed = " ".join(command("audit", path).stdout.split())
    assert (
        printed.count("PAG: ") == printed.count("Without them the verdict is always") == len(wrong)
    )
    assert list(map(json.loads, fixed.read_text().splitlines())) == rows


def test_a_stored_graph_keeps_its_links():
    graph = Graph("ABC", [("A", "B")], links=[("A", "B")], possible_links=[("B", "C")])
    assert graph_from_json(graph_to_json(graph)) == graph
