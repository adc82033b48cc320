import json
from collections import Counter
from hashlib import sha256

import pytest

from pcsubq.api.generate import generate, premise_from_dag
from pcsubq.causal.graphs.graph import Graph
from pcsubq.errors import InputError
from pcsubq.evaluation.datasets.named import open_dataset
from pcsubq.language.reader import read_hypothesis, read_premise
from tests.causal.hidden_support import every_graph
from tests.support.every_graph import share


def rows_of(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def flips(row):
    return (row["verdict_without_hidden_causes"], row["label"]) == ("always", 0)


def by_brute_force(text, hypothesis):
    """The verdicts with and without hidden causes, from the text alone."""
    reading = read_premise(text)
    assert reading.stated_hidden_causes is True
    world = every_graph(reading.premise.variables)
    holding = world.where(read_hypothesis(hypothesis, reading, benchmark=True))
    graphs = world.fitting(reading.premise)
    dags = graphs & world.dags
    return share(graphs, holding), share(dags, holding) if dags else None


@pytest.mark.parametrize(
    "options",
    [
        {"count": 240, "relations": "all", "denials": True, "wording": "mixed"},
        {"count": 90, "names": "reversed", "wording": "v1"},
        {"count": 24, "stories": True},
    ],
)
def test_both_verdicts_agree_with_brute_force_on_the_text(tmp_path, options):
    written = generate(tmp_path / "out.jsonl", hidden_causes=True, variables=4, **options)
    rows = rows_of(written.path)
    for row in rows:
        verdict, without = by_brute_force(row["premise"], row["hypothesis"])
        assert (row["label"], row["verdict"]) == (verdict.label, verdict)
        assert (row["hidden_causes"], row["verdict_without_hidden_causes"]) == (True, without)
    assert written.flips == sum(map(flips, rows)) > len(rows) / 8
    assert written.positives == len(rows) / 3


def test_nothing_short_of_reasoning_gives_the_label(tmp_path):
    rows = rows_of(generate(tmp_path / "out.jsonl", hidden_causes=True, count=400).path)
    assert len({(row["premise"], row["hypothesis"]) for row in rows}) == 400
    assert sum(map(flips, rows)) > 0.25 * 400
    assert any(row["verdict_without_hidden_causes"] is None for row in rows)
    certain = [row["label"] for row in rows if row["verdict_without_hidden_causes"] == "always"]
    assert sum(certain) / len(certain) == pytest.approx(0.5, abs=0.08)
    for column in ("relation", "num_variables"):
        counts = Counter((row[column], row["label"]) for row in rows)
        for value in {row[column] for row in rows}:
            assert counts[value, 0] / 2 == pytest.approx(counts[value, 1], rel=0.25, abs=3)


def test_a_seed_fixes_the_file_and_too_few_variables_are_noted(tmp_path):
    first, second = (generate(tmp_path / f"{n}.jsonl", hidden_causes=True, count=9) for n in "ab")
    assert first.path.read_bytes() == second.path.read_bytes()
    few = generate(tmp_path / "few.jsonl", hidden_causes=True, variables=2, count=6)
    assert (few.lines, few.notes) == (6, ("No hypothesis was certain, so every label is 0.",))


def test_traces_are_refused(tmp_path):
    with pytest.raises(InputError, match="assumes no hidden causes"):
        generate(tmp_path / "out.jsonl", hidden_causes=True, traces="pc-subq-plus")


@pytest.mark.parametrize("stories", [False, True])
def test_other_problems_say_that_nothing_is_hidden(tmp_path, stories):
    rows = rows_of(generate(tmp_path / "out.jsonl", count=12, stories=stories).path)
    assert {read_premise(row["premise"]).stated_hidden_causes for row in rows} == {False}


def test_without_the_option_the_problems_are_those_of_release_0_1_0(tmp_path):
    written = generate(tmp_path / "out.jsonl", count=200)
    assert sha256(written.path.read_bytes()).hexdigest()[:16] == "2fd59711347801ac"
    assert open_dataset("sample").sha256[:16] == "7c43c5e78ce2badb"


def test_the_premise_of_a_graph_with_a_link():
    linked = Graph("ABCD", [("A", "B"), ("D", "C")], links=[("B", "C")])
    assert by_brute_force(premise_from_dag(linked), "B and C have a common cause.") == (
        "always",
        None,
    )
    with pytest.raises(InputError, match="B <-> C is a hidden cause"):
        premise_from_dag(linked, hidden_causes=False)
    collider = premise_from_dag(Graph("ABC", [("A", "C"), ("B", "C")]), hidden_causes=True)
    assert by_brute_force(collider, "A causes C.") == ("sometimes", "always")


@pytest.mark.parametrize(
    ("graph", "cause"),
    [
        (Graph("AB", [("A", "B")], ancestral=True), "PAG"),
        (Graph("AB", possible_links=[("A", "B")]), "only possible"),
    ],
)
def test_a_class_of_graphs_has_no_premise(graph, cause):
    with pytest.raises(InputError, match=cause):
        premise_from_dag(graph)
