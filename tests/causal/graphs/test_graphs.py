"""Meek's rules, CPDAGs and d-separation, against pgmpy, networkx and brute force."""

import csv
from itertools import combinations, product
from random import Random

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pcsubq.causal.engine.analysis import analyse
from pcsubq.causal.engine.evidence import Orientation
from pcsubq.causal.graphs.graph import Graph
from pcsubq.causal.graphs.meek import apply_rules, cpdag
from pcsubq.causal.graphs.oracle import d_separated, premise_of
from pcsubq.causal.statements import Dependence, Independence
from tests.causal.support import graph, letters, random_dag
from tests.support import brute_force
from tests.support.shared import shared_file


@pytest.mark.parametrize(
    ("text", "rule", "via"),
    [
        ("c>a a-b", 1, "c"),
        ("a>c c>b a-b", 2, "c"),
        ("a-c a-d c>b d>b a-b", 3, "cd"),
        ("a-c c>d d>b a-d a-b", 4, "cd"),
    ],
)
def test_each_rule(text, rule, via):
    result, steps = apply_rules(graph(text))
    assert steps == [Orientation(rule, ("a", "b"), tuple(via))]
    assert set(result.directed) == {*graph(text).directed, ("a", "b")}


pairs = st.lists(st.tuples(st.sampled_from("ABCDEZ"), st.sampled_from("ABCDE")), max_size=12)


@given(pairs, pairs)
def test_the_rules_come_to_rest_on_any_nonsense(arrows, lines):
    result, steps = apply_rules(Graph(letters(5), tuple(arrows), tuple(lines)))
    kept = {(a, b) for a, b in arrows if a != b}
    assert set(result.directed) == kept | {step.arrow for step in steps}
    assert apply_rules(result) == (result, [])


def test_the_cpdag_is_what_equivalent_dags_agree_on():
    rng, variables = Random(0), letters(6)
    for _ in range(100):
        dag = random_dag(rng, variables)
        expected = brute_force.agreement(variables, brute_force.equivalent_dags(dag))
        assert cpdag(Graph(variables, tuple(dag))) == expected


@pytest.mark.parametrize("name", ["asia", "sachs", "child", "alarm"])
def test_standard_networks_against_pgmpy(name):
    from pgmpy.base import DAG

    lines = shared_file(f"networks/{name}.csv").read_text(encoding="utf-8").splitlines()
    arrows = tuple(map(tuple, csv.reader(lines[1:])))
    reference = DAG(arrows)
    expected = reference.to_pdag()
    dag = Graph(tuple(reference.nodes), arrows)
    for found in cpdag(dag), analyse(premise_of(dag, every_independence=False)).graph:
        assert set(found.directed) == set(expected.directed_edges)
        assert set(map(frozenset, found.undirected)) == set(
            map(frozenset, expected.undirected_edges)
        )


def test_d_separation_against_networkx():
    rng, variables = Random(0), letters(8)
    outcomes = []
    for _, count in product(range(150), range(6)):
        arrows = random_dag(rng, variables, most_edges=14)
        reference = nx.DiGraph(list(arrows))
        reference.add_nodes_from(variables)
        x, y, *others = rng.sample(variables, 2 + count)
        outcomes.append(nx.is_d_separator(reference, x, y, set(others)))
        assert d_separated(Graph(variables, tuple(arrows)), x, y, others) == outcomes[-1]
        assert brute_force.separated(arrows, x, y, others) == outcomes[-1]
    assert 200 < sum(outcomes) < 700


def test_one_separating_set_a_pair_has_nothing_to_spare():
    rng, variables = Random(1), letters(8)
    for _ in range(30):
        arrows = random_dag(rng, variables, most_edges=16)
        reference = nx.DiGraph(list(arrows))
        reference.add_nodes_from(variables)
        premise = premise_of(Graph(variables, tuple(arrows)), every_independence=False)
        found = [s for s in premise.statements if s.independent]
        apart = [pair for pair in combinations(variables, 2) if not {pair, pair[::-1]} & arrows]
        assert [(s.x, s.y) for s in found] == apart
        assert all(nx.is_minimal_d_separator(reference, s.x, s.y, set(s.given)) for s in found)


def test_every_independence_comes_after_the_correlations():
    assert premise_of(graph("A>C B>C C>D"), every_independence=True).statements == (
        *(Dependence(*pair) for pair in ("AC", "AD", "BC", "BD", "CD")),
        Independence("A", "B"),
        Independence("A", "D", ("C",)),
        Independence("A", "D", ("B", "C")),
        Independence("B", "D", ("C",)),
        Independence("B", "D", ("A", "C")),
    )
