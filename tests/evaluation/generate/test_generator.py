import json
from collections import Counter

import networkx as nx
import pytest

from pcsubq.answers.problem import Problem
from pcsubq.api.audit import audit
from pcsubq.api.generate import generate, premise_from_dag
from pcsubq.causal.graphs.graph import Graph
from pcsubq.causal.statements import Independence, Relation
from pcsubq.errors import InputError
from pcsubq.language.reader import read_hypothesis, read_premise
from tests.support import brute_force


@pytest.fixture
def rows(tmp_path):
    def generated(**options):
        path = generate(tmp_path / "out.jsonl", force=True, **options).path
        return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]

    return generated


@pytest.mark.parametrize(
    "options",
    [
        {"variables": "2-5", "relations": "all", "denials": True, "wording": "mixed"},
        {"variables": 6, "names": "reversed", "wording": "v1", "per_premise": 20},
        {"variables": 8, "density": 0.25, "names": "invented", "per_premise": 30},
    ],
)
def test_labels_agree_with_brute_force_on_the_text(rows, options):
    fitting = {}
    for row in rows(count=240, positives=0.4, **options):
        reading = read_premise(row["premise"])
        if row["premise"] not in fitting:
            fitting[row["premise"]] = brute_force.fitting_dags(reading.premise)
        claim = read_hypothesis(row["hypothesis"], reading, benchmark=True)
        verdict = brute_force.verdict(fitting[row["premise"]], claim)
        assert (row["label"], row["verdict"]) == (verdict.label, verdict)
        assert row["relation"] == claim.relation
        assert "but not a direct one" not in row["hypothesis"]


@pytest.mark.parametrize("size", range(2, 31))
def test_every_size_works(tmp_path, rows, size):
    written = rows(variables=size, count=20)
    assert [row["num_variables"] for row in written] == [size] * 20
    assert sum(row["label"] for row in written) == (0 if size == 2 else 3)
    assert audit(tmp_path / "out.jsonl").right == 20


def test_the_defaults_are_spread_and_never_repeat(rows):
    written = rows()
    assert len({(row["premise"], row["hypothesis"]) for row in written}) == len(written) == 1000
    assert len({row["premise"] for row in written}) >= 100
    assert sum(row["label"] for row in written) == 150
    assert 65 <= sum(row["label"] for row in written[:500]) <= 85
    relations = Counter(row["relation"] for row in written)
    assert len(relations) == 4
    assert min(relations.values()) > 150


def test_a_seed_fixes_the_file(rows):
    assert rows(count=30, seed=1) == rows(count=30, seed=1) != rows(count=30, seed=-1)


@pytest.mark.parametrize("share", [0, 0.5, 1])
def test_the_share_of_positives_is_exact(rows, share):
    assert sum(row["label"] for row in rows(variables=5, count=60, positives=share)) == 60 * share


@pytest.mark.parametrize("density", [0.1, 0.6])
def test_density(rows, density):
    premises = {
        row["premise"] for row in rows(variables=12, count=60, density=density, per_premise=1)
    }
    graphs = [Problem.read(premise, None).analysed.fits.graph for premise in premises]
    edges = sum(len(graph.directed) + len(graph.undirected) for graph in graphs)
    assert edges / (66 * len(graphs)) == pytest.approx(density, abs=0.04)


@pytest.mark.parametrize(("size", "several"), [(6, True), (7, False)])
def test_only_small_premises_list_every_independence(rows, size, several):
    statements = read_premise(rows(variables=size, count=1)[0]["premise"]).premise.statements
    sets = Counter((each.x, each.y) for each in statements if isinstance(each, Independence))
    assert (max(sets.values()) > 1) is several


def test_rows_repeat_only_when_more_are_asked_for_than_exist(tmp_path, rows):
    few = rows(variables=2)
    assert len({(row["premise"], row["hypothesis"]) for row in few}) == len(few) == 12
    written = generate(tmp_path / "many.jsonl", variables=3, count=400)
    assert (written.lines, written.premises, written.positives) == (400, 11, 60)
    assert "more than once" in written.notes[0]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"variables": 2, "positives": 0.5}, "2 variables is certain"),
        ({"variables": 9, "density": 0, "positives": 0.5}, "label 1"),
        ({"variables": 31}, "2 to 30"),
        ({"variables": "8-4"}, "smaller first"),
        ({"variables": "many"}, "range"),
        ({"count": 0}, "count="),
        ({"positives": 15}, "from 0 to 1"),
        ({"density": float("nan")}, "from 0 to 1"),
        ({"per_premise": 0}, "at least 1"),
        ({"relations": "cause,friend"}, Relation.COMMON_CHILD),
        ({"names": "greek"}, "invented"),
        ({"wording": "v3"}, "mixed"),
        ({"shots": 0}, "traces="),
        ({"stories": True, "variables": 9}, "3 to 6"),
        ({"stories": True, "density": 0.5}, "density="),
        ({"traces": "exact"}, "no prompts"),
        ({"traces": "pc-subq", "variables": 2, "density": 1}, "keep_test_graphs="),
    ],
)
def test_a_request_that_cannot_be_met_leaves_the_old_file(tmp_path, options, cause):
    (tmp_path / "out.jsonl").write_text("mine")
    with pytest.raises(InputError, match=cause):
        generate(tmp_path / "out.jsonl", force=True, **options)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


def test_the_premise_of_a_users_dag():
    dag = nx.DiGraph(
        [("rain", "wet and cold"), ("hose, garden", "wet and cold"), ("wet and cold", 7)]
    )
    premise = read_premise(premise_from_dag(dag)).premise
    assert premise.variables == tuple(map(str, dag))
    assert brute_force.fitting_dags(premise) == [frozenset((str(a), str(b)) for a, b in dag.edges)]
    assert len(premise_from_dag(dag, every_independence=False)) < len(premise_from_dag(dag))


@pytest.mark.parametrize(
    ("graph", "cause"),
    [
        (nx.cycle_graph(3, nx.DiGraph), "cycle"),
        (nx.path_graph(3), "no one direction"),
        (nx.DiGraph([("a\nb", "c")]), "line of text"),
        (Graph(("A",)), "two variables"),
        (Graph(("A", "B"), (("A", "C"),)), "C"),
    ],
)
def test_what_is_no_dag_has_no_premise(graph, cause):
    with pytest.raises(InputError, match=cause):
        premise_from_dag(graph)
