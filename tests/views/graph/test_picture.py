import csv
from itertools import combinations
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from pcsubq.causal.graphs.graph import Graph
from pcsubq.errors import LimitError
from pcsubq.views.graph.drawing.arrange import draw
from pcsubq.views.graph.drawing.layout import lay_out
from pcsubq.views.graph.drawing.shapes import FONT_SIZE
from pcsubq.views.graph.picture import to_svg
from pcsubq.views.graph.saving import save_graph
from tests.support.shared import shared_file
from tests.views.graph.test_exports import GRAPH

SVG = "{http://www.w3.org/2000/svg}"


@st.composite
def graphs(draw):
    """Any graph that a model might answer with, cycles and repeated edges included."""
    names = draw(st.lists(st.text(min_size=1, max_size=40), min_size=1, max_size=9, unique=True))
    pairs = st.lists(st.tuples(*[st.sampled_from(names)] * 2), max_size=9).map(tuple)
    return Graph(tuple(names), draw(pairs), draw(pairs), draw(pairs))


def along(curve):
    for start in range(0, len(curve.points) - 1, 3):
        controls = curve.points[start : start + 4]
        for t in (step / 16 for step in range(17)):
            weights = ((1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t * t * (1 - t), t**3)
            yield [
                sum(w * p[axis] for w, p in zip(weights, controls, strict=True)) for axis in (0, 1)
            ]


def assert_clean(graph):
    ((width, height, nodes, curves, _, _),) = draw([graph], {"every_edge": True}, key=False)
    boxes = [node.box for node in nodes]
    for one, other in combinations(boxes, 2):
        assert (
            one.left + one.width < other.left
            or other.left + other.width < one.left
            or one.top + one.height < other.top
            or other.top + other.height < one.top
        )
    for box in boxes:
        assert 0 < box.left < box.left + box.width < width
        assert 0 < box.top < box.top + box.height < height
    for x, y in (point for curve in curves for point in along(curve)):
        assert 0 < x < width
        for box in boxes:
            inside = box.left - 3 < x < box.left + box.width + 3
            assert not (inside and box.top + 0.01 < y < box.top + box.height - 0.01)


@given(graphs())
def test_nothing_overlaps_and_the_svg_is_well_formed(graph):
    assert_clean(graph)
    ElementTree.fromstring(to_svg(graph, key=True))


@pytest.mark.parametrize("network", ["asia", "sachs", "child", "alarm"])
def test_standard_networks_have_causes_above_effects(network):
    with shared_file(f"networks/{network}.csv").open() as file:
        edges = tuple(map(tuple, csv.reader(file)))[1:]
    graph = Graph(tuple(sorted({name for edge in edges for name in edge})), edges)
    assert_clean(graph)
    _, _, boxes, routes = lay_out(graph.edges, dict.fromkeys(graph.variables, (60, 30)))
    for (cause, effect), points in zip(edges, routes, strict=True):
        assert points[0][1] == boxes[cause].top + 30 < boxes[effect].top == points[-1][1]
        assert boxes[cause].left < points[0][0] < boxes[cause].left + boxes[cause].width
        assert boxes[effect].left < points[-1][0] < boxes[effect].left + boxes[effect].width


def test_an_avoidable_crossing_is_avoided():
    graph = Graph(tuple("ABCD"), (("A", "D"), ("B", "C")))
    boxes = lay_out(graph.edges, dict.fromkeys("ABCD", (40, 30))).boxes
    assert (boxes["A"].left < boxes["B"].left) == (boxes["D"].left < boxes["C"].left)


def test_each_kind_of_edge_looks_different():
    root = ElementTree.fromstring(
        to_svg(Graph(tuple("ABCD"), (("A", "B"),), (("B", "C"),), (("C", "D"),)))
    )
    assert len(root.findall(f".//{SVG}polygon")) == 1
    assert ["stroke-dasharray" in p.attrib for p in root.iter(f"{SVG}path")] == [False, False, True]


def test_names_stay_text_and_pages_can_hold_many():
    root = ElementTree.fromstring(to_svg(GRAPH))
    tags = {"svg", "g", "title", "rect", "path", "polygon", "text"}
    assert {part.tag.removeprefix(SVG) for part in root.iter()} == tags
    assert not any("id" in part.attrib for part in root.iter())
    assert "<b>bold</b>" in [part.text for part in root.iter()]


def test_long_names_are_whole_and_inside_their_boxes():
    from matplotlib.textpath import TextPath

    for name in ("family history of diabetes in first-degree relatives", "WM" * 30, "уровень шума"):
        ((_, box, labels, _),) = draw([Graph((name,))], {}, key=False)[0].nodes
        assert "".join(label.text for label in labels).replace(" ", "") == name.replace(" ", "")
        for label in labels:
            assert TextPath((0, 0), label.text, size=FONT_SIZE).get_extents().width < box.width - 8


@pytest.mark.filterwarnings("error")
def test_png_of_awkward_names(tmp_path):
    save_graph(GRAPH, tmp_path / "graph.png")
    with Image.open(tmp_path / "graph.png") as image:
        assert image.format == "PNG"
        assert image.height >= 2 * int(draw([GRAPH], {}, key=False)[0].height)
        assert len(image.convert("L").getcolors()) > 50


def test_a_graph_past_reading_is_refused():
    names = tuple(map(str, range(100)))
    with pytest.raises(LimitError, match=r"\.dot"):
        to_svg(Graph(names, (), tuple(combinations(names, 2))), every_edge=True)
