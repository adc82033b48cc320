"""Links and a PAG's marks reach every picture and export."""

import shutil
import subprocess
from functools import partial
from xml.etree import ElementTree

import pytest

import pcsubq
from pcsubq.causal.graphs.graph import NONDIRECTED, PARTLY_DIRECTED, Graph, MarkedEdge
from pcsubq.views.graph.legend import edge_lines
from tests.views.graph.test_picture import SVG, assert_clean

MIXED = Graph("ABC", [("A", "B")], links=[("A", "B")], possible_links=[("B", "C")])
CIRCLES = [MarkedEdge("B", "C", PARTLY_DIRECTED), MarkedEdge("C", "D", NONDIRECTED)]
PAG = Graph("ABCDE", [("A", "B")], links=[("D", "E")], edges=CIRCLES, ancestral=True)
DOTTED = [edge._replace(marks=edge.marks._replace(certain=False)) for edge in PAG.edges]
OPEN_PAG = Graph("ABCDE", edges=DOTTED, ancestral=True)


@pytest.mark.parametrize(
    ("graph", "terminal", "dagitty", "polygons"),
    [
        (MIXED, "-> <-> <.>", "-> <-> <->", 5),
        (PAG, "--> o-> o-o <-->", "-> @-> @-@ <->", 7),
        (OPEN_PAG, "..> o.> o.o <..>", "-> @-> @-@ <->", 7),
    ],
)
def test_marks(graph, terminal, dagitty, polygons):
    assert [line.split()[1] for line in edge_lines(graph)] == terminal.split()
    edges = pcsubq.to_dagitty(graph).splitlines()[1 + len(graph.variables) : -1]
    assert [line.split()[1] for line in edges] == dagitty.split()
    assert len(ElementTree.fromstring(pcsubq.to_svg(graph)).findall(f".//{SVG}polygon")) == polygons
    assert pcsubq.from_networkx(pcsubq.to_networkx(graph)) == graph
    assert_clean(graph)


@pytest.mark.parametrize(
    "write", [pcsubq.to_svg, pcsubq.to_dot, pcsubq.to_mermaid, pcsubq.to_dagitty]
)
def test_a_pags_arrow_never_looks_like_a_direct_cause(write):
    for edge in {"directed": [("A", "B")]}, {"links": [("A", "B")]}:
        assert write(Graph("AB", **edge)) != write(Graph("AB", **edge, ancestral=True))


@pytest.mark.parametrize(
    "write", [partial(pcsubq.to_svg, key=True), pcsubq.to_dot, pcsubq.to_mermaid]
)
def test_marks_and_links_come_with_a_legend(write):
    assert "neither causes the other" in write(PAG)
    assert "hidden common cause" in write(MIXED)


@pytest.mark.skipif(not shutil.which("dot"), reason="needs Graphviz")
def test_graphviz_draws_the_circles():
    done = subprocess.run(
        ["dot", "-Tsvg"], input=pcsubq.to_dot(PAG), capture_output=True, text=True, check=True
    )
    assert done.stdout.count("<ellipse") == 3
