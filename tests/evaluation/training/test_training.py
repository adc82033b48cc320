import json
from itertools import combinations
from random import Random

import networkx as nx
import pytest

from pcsubq import reward
from pcsubq.answers.problem import Problem
from pcsubq.api.generate import generate
from pcsubq.causal.graphs.graph import Graph
from pcsubq.causal.graphs.meek import cpdag
from pcsubq.evaluation.datasets.named import open_dataset
from pcsubq.evaluation.generate.held_out import TEST_CLASSES, fingerprint, is_test_graph
from pcsubq.views.graph.exports import to_networkx
from tests.support import brute_force
from tests.support.flawless import flawless_reply
from tests.support.shared import shared_file


def chats(folder, **options):
    written = generate(folder / "chats.jsonl", force=True, **options)
    return [json.loads(line) for line in written.path.read_text("utf-8").splitlines()]


def graph_of(premise):
    return Problem.read(premise, None).analysed.fits.graph


@pytest.fixture(scope="module")
def held_out():
    names = ("v1_test.csv", "v2_test.csv", "perturbation_by_refactorization_test.csv")
    rows = (row for name in names for row in open_dataset(shared_file(f"corr2cause/{name}")))
    return [graph_of(premise) for premise in sorted({row.premise for row in rows})]


def test_fingerprints_are_equal_just_for_isomorphic_classes():
    variables = tuple("ABCD")
    classes = {
        cpdag(Graph(variables, tuple(sorted(dag)))) for dag in brute_force.all_dags(variables)
    }
    shapes = {fingerprint(graph): to_networkx(graph) for graph in classes}
    assert all(nx.is_isomorphic(to_networkx(g), shapes[fingerprint(g)]) for g in classes)
    assert not any(nx.is_isomorphic(*pair) for pair in combinations(shapes.values(), 2))


def test_the_fingerprints_are_those_of_the_test_splits_under_any_names(held_out):
    assert set(map(fingerprint, held_out)) == TEST_CLASSES
    for graph in held_out:
        new = dict(zip(graph.variables, Random(0).sample("uvwxyz", 6), strict=False))
        edges = [
            tuple((new[a], new[b]) for a, b in kind) for kind in (graph.directed, graph.undirected)
        ]
        assert is_test_graph(Graph(tuple(sorted(new.values())), *edges))


@pytest.mark.parametrize("stories", [False, True])
def test_the_export_leaves_out_the_test_graphs(tmp_path, held_out, stories):
    shapes = [to_networkx(graph) for graph in held_out]

    def leaks(**options):
        lines = chats(tmp_path, traces="zero-shot", variables="3-5", stories=stories, **options)
        problems = (Problem.read(premise, None) for premise in {line["premise"] for line in lines})
        graphs = [to_networkx(p.analysed.fits.graph) for p in problems if p.analysed.premise.closed]
        return sum(any(nx.is_isomorphic(graph, shape) for shape in shapes) for graph in graphs)

    assert leaks(count=60) == 0 < leaks(count=60, keep_test_graphs=True)


@pytest.mark.parametrize("strategy", ["pc-subq", "pc-subq-plus", "tool", "few-shot-cot"])
def test_each_chat_is_new_and_earns_the_reward(tmp_path, strategy):
    lines = chats(tmp_path, traces=strategy, count=24, variables="4-5")
    assert len({line["messages"][0]["content"] for line in lines}) == len(lines) >= 20
    for line in lines:
        user, assistant = line.pop("messages")
        assert (user["role"], assistant["role"]) == ("user", "assistant")
        assert reward(assistant["content"], **line) == 1
        assert reward("I don't know.", **line) == 0


def test_replies_are_what_the_prompt_alone_leads_to(tmp_path):
    lines = chats(tmp_path, traces="pc-subq", count=12, variables=5, shots=0)
    assert {line["step"] for line in lines} == set(range(1, 9))
    for line in lines:
        assert reward(flawless_reply(line.pop("messages")[0]["content"]), **line) == 1


def test_a_wrong_conclusion_is_never_taught(tmp_path):
    lines = chats(tmp_path, traces="pc-subq", count=60, variables=6, positives=1, shots=0)
    endings = [line["messages"][1]["content"][-1] for line in lines if line["step"] == 8]
    assert set(endings) == {"1"}
    assert len(endings) < 60
