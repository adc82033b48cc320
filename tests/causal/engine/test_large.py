"""Classes far too large to list. A search that blew up would end in `LimitError`."""

from itertools import combinations, pairwise, permutations, product
from random import Random

import networkx as nx
import pytest

from pcsubq.causal.engine.analysis import analyse, fits_of_graph
from pcsubq.causal.graphs.graph import Graph
from pcsubq.causal.limits import MAX_VARIABLES
from pcsubq.causal.statements import Claim, Relation, Verdict
from tests.causal.support import closed_premise, leaves

CLIQUE = [f"K{number}" for number in range(30)]
DIAMOND = [("X", "A"), ("X", "B"), ("A", "Y"), ("B", "Y")]


@pytest.mark.parametrize("joined", ["X", "Y", "XA", "XABY"])
@pytest.mark.parametrize("relation", [Relation.CAUSE, Relation.MEDIATED, Relation.ONLY_INDIRECT])
def test_a_clique_does_not_lengthen_a_proof(joined, relation):
    arrows = [*DIAMOND, *combinations(CLIQUE, 2), *product(CLIQUE, joined)]
    fits = analyse(closed_premise([*CLIQUE, *"XABY"], arrows))
    evidence = fits.evidence(Claim(relation, "X", "Y"))
    assert evidence.verdict is Verdict.ALWAYS
    assert len(leaves(evidence.cases)) == 2


@pytest.mark.parametrize("relation", Relation)
def test_a_pair_inside_a_clique(relation):
    known = Claim(Relation.CAUSE, "K1", "K2")
    fits = analyse(closed_premise(CLIQUE, combinations(CLIQUE, 2), known))
    possible = relation is not Relation.ONLY_INDIRECT
    for a, b, can_hold in ("K3", "K4", possible), ("K2", "K1", relation.symmetric):
        expected = Verdict.SOMETIMES if can_hold else Verdict.NEVER
        assert fits.verdict(Claim(relation, a, b)) is expected
        assert fits.evidence(Claim(relation, a, b)).verdict is expected


def test_a_clique_between_the_pair():
    arrows = [*combinations(CLIQUE, 2), *product(CLIQUE, "AB")]
    fits = analyse(closed_premise([*CLIQUE, *"AB"], arrows))
    assert fits.verdict(Claim(Relation.COMMON_EFFECT, "A", "B")) is Verdict.NEVER
    assert fits.verdict(Claim(Relation.COMMON_CAUSE, "A", "B")) is Verdict.SOMETIMES


def test_knowledge_about_paths_inside_a_clique():
    # In a clique a DAG is an ordering. K0 is not last, so it must not be K1 either.
    knowledge = Claim(Relation.COMMON_EFFECT, "K0", "K2"), Claim(Relation.MEDIATED, "K1", "K3")
    fits = analyse(closed_premise(CLIQUE, combinations(CLIQUE, 2), *knowledge))
    assert fits.graph.directed == (("K1", "K3"),)
    assert fits.verdict(Claim(Relation.COMMON_CHILD, "K0", "K1")) is Verdict.ALWAYS


def test_every_pair_of_a_hundred_sparse_variables():
    rng, names = Random(0), [f"X{number}" for number in range(100)]
    dag = nx.DiGraph(rng.sample(list(combinations(names, 2)), 110))
    dag.add_nodes_from(names)
    fits = analyse(closed_premise(names, dag.edges))
    causes = nx.transitive_closure_dag(dag)
    drawn = nx.transitive_closure_dag(nx.DiGraph(fits.graph.directed))
    for a, b in permutations(names, 2):
        verdict = fits.verdict(Claim(Relation.CAUSE, a, b))
        assert verdict is not (Verdict.NEVER if causes.has_edge(a, b) else Verdict.ALWAYS)
        assert verdict is Verdict.ALWAYS or not drawn.has_edge(a, b)


def test_the_longest_chain_needs_no_deep_recursion():
    names = tuple(f"X{number}" for number in range(MAX_VARIABLES))
    fits = fits_of_graph(Graph(names, undirected=tuple(pairwise(names))))
    evidence = fits.evidence(Claim(Relation.CAUSE, names[0], names[-1]))
    assert leaves(evidence.cases)[0].paths == (names,)
    assert fits.verdict(Claim(Relation.COMMON_EFFECT, names[0], names[-1])) is Verdict.NEVER
