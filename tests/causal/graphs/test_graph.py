"""One type holds every kind of graph, by the marks at its edges' ends."""

import pickle
from dataclasses import replace

import pytest

from pcsubq.causal.graphs.graph import (
    DIRECTED,
    LINK,
    NONDIRECTED,
    PARTLY_DIRECTED,
    Graph,
    GraphKind,
    MarkedEdge,
)
from pcsubq.causal.graphs.meek import cpdag
from pcsubq.errors import InputError

NAMES = ("A", "B", "C")
AB, BC = (("A", "B"),), (("B", "C"),)
KINDS = {
    GraphKind.DAG: Graph(NAMES, AB),
    GraphKind.CPDAG: Graph(NAMES, AB, BC),
    GraphKind.SUMMARY: Graph(NAMES, AB, possible=BC),
    GraphKind.ADMG: Graph(NAMES, AB, links=AB),
    GraphKind.PAG: Graph(NAMES, AB, edges=[MarkedEdge("B", "C", NONDIRECTED)], ancestral=True),
}


@pytest.mark.parametrize(("kind", "graph"), KINDS.items())
def test_a_graph_knows_its_kind_and_survives_copying(kind, graph):
    assert graph.kind is kind
    assert graph.directed == AB
    assert {graph, replace(graph), pickle.loads(pickle.dumps(graph))} == {graph}


def test_the_same_marks_mean_something_else_in_a_pag():
    assert Graph(NAMES, AB) != Graph(NAMES, AB, ancestral=True)


def test_edges_by_their_marks_equal_the_lists():
    edges = [MarkedEdge("B", "C", LINK), MarkedEdge("A", "B", DIRECTED).turned()]
    assert Graph(NAMES, edges=edges) == Graph(NAMES, AB, links=BC)


def test_as_data():
    lists = {"directed": [["A", "B"]], "undirected": [], "possible": []}
    assert KINDS[GraphKind.DAG].to_dict() == lists
    assert KINDS[GraphKind.ADMG].to_dict() == lists | {"links": [["A", "B"]], "possible_links": []}
    assert KINDS[GraphKind.PAG].to_dict()["marks"] == [
        {"a": "A", "b": "B", "at_a": "tail", "at_b": "arrow", "certain": True},
        {"a": "B", "b": "C", "at_a": "circle", "at_b": "circle", "certain": True},
    ]


def test_marks_of_another_kind_are_refused():
    with pytest.raises(InputError, match="from A to B has marks"):
        Graph(NAMES, edges=[MarkedEdge("A", "B", PARTLY_DIRECTED)])
    with pytest.raises(InputError, match="from B to C has marks"):
        Graph(NAMES, possible=BC, ancestral=True)


@pytest.mark.parametrize("kind", [GraphKind.ADMG, GraphKind.PAG])
def test_hidden_causes_are_never_dropped_to_make_a_dag(kind):
    with pytest.raises(InputError, match="DAG"):
        cpdag(KINDS[kind])
