"""What a picture marks, what it leaves out, and graphs that share a layout."""

from itertools import combinations, pairwise, permutations
from xml.etree import ElementTree

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import pcsubq
from pcsubq import Claim, Graph, Relation, to_svg, to_svgs
from pcsubq.views.graph.asked_paths import edges_asked_about
from pcsubq.views.graph.drawing.lettering import wrap
from tests.views.graph.test_picture import SVG, graphs


def groups(svg, *classes):
    root = ElementTree.fromstring(svg)
    return [g for g in root.iter(f"{SVG}g") if set(classes) <= set(g.get("class", "").split())]


def edges(svg, *classes):
    return {g.find(f"{SVG}title").text for g in groups(svg, "edge", *classes)}


def places(svg):
    return {g.get("data-name"): g.find(f"{SVG}rect").attrib for g in groups(svg, "node")}


def test_a_saved_picture_marks_the_path_asked_about(tmp_path):
    premise = "A directly causes B. B directly causes C. D directly causes C."
    answer = pcsubq.ask(premise, "Does A cause C?")
    answer.save_graph(tmp_path / "graph.svg")
    for svg in (tmp_path / "graph.svg").read_text(encoding="utf-8"), answer._repr_html_():
        svg = svg[svg.index("<svg") : svg.index("</svg>") + 6]
        assert {edge.replace("⟶", "→") for edge in edges(svg, "marked")} == {"A → B", "B → C"}
        assert {g.get("data-name") for g in groups(svg, "node", "marked")} == {"A", "C"}
        assert "what was asked about" in svg


def holds(dag, relation, a, b):
    """The relation by its definition, from every path that networkx lists."""

    def paths(graph, start, end):
        return list(nx.all_simple_paths(graph, start, end))

    if not relation.symmetric:
        lengths = {len(path) - 1 for path in paths(dag, a, b)}
        wanted = {Relation.DIRECT_CAUSE: {1}, Relation.CAUSE: {1, 2, 3, 4}}
        return bool(lengths & wanted.get(relation, {2, 3, 4}))
    toward = dag if relation in (Relation.COMMON_EFFECT, Relation.COMMON_CHILD) else dag.reverse()
    longest = 2 if relation in (Relation.COMMON_CHILD, Relation.COMMON_PARENT) else 5
    return any(
        set(one) & set(other) == {k} and max(len(one), len(other)) <= longest
        for k in set(dag) - {a, b}
        for one in paths(toward, a, k)
        for other in paths(toward, b, k)
    )


@given(st.sets(st.sampled_from(list(combinations("ABCDE", 2)))), st.sampled_from(Relation))
def test_a_dag_has_marked_edges_just_where_it_has_such_paths(arrows, relation):
    def dag(pairs):
        return nx.DiGraph({name: [b for a, b in pairs if a == name] for name in "ABCDE"})

    for a, b in permutations("ABCDE", 2):
        found = edges_asked_about(Graph("ABCDE", sorted(arrows)), Claim(relation, a, b))
        assert bool(found) == holds(dag(arrows), relation, a, b)
        assert not found or holds(dag([edge[:2] for edge in found]), relation, a, b)


@pytest.mark.parametrize(
    ("graph", "claim", "marked"),
    [
        (
            Graph("ABC", undirected=["AB", "BC"]),
            Claim(Relation.CAUSE, "C", "A"),
            {"A – B", "B – C"},
        ),
        (
            Graph("ABC", ["AB", "BC"], links=["AB"]),
            Claim(Relation.COMMON_CAUSE, "A", "C"),
            {"A ↔ B", "B → C"},
        ),
        (
            Graph("ABCD", ["AB", "BD", "AC", "CD"]),
            Claim(Relation.MEDIATED, "A", "D", third="C"),
            {"A → C", "C → D"},
        ),
    ],
)
def test_open_edges_links_and_named_mediators_are_marked(graph, claim, marked):
    assert edges(to_svg(graph, asked=claim), "marked") == marked


@pytest.mark.parametrize(
    ("asked", "marked"), [("mud", {"mud"}), (pcsubq.Independence("rain", "mud"), {"rain", "mud"})]
)
def test_a_name_or_any_other_question_marks_its_variables_alone(asked, marked):
    svg = to_svg(Graph(("rain", "mud", "m"), [("rain", "mud")]), asked=asked)
    assert {g.get("data-name") for g in groups(svg, "marked")} == marked


def test_a_path_can_be_marked_by_its_names():
    svg = to_svg(Graph("ABC", ["AB", "BC"], links=["AB"]), paths=[("B", "A")])
    assert edges(svg, "marked") == {"A → B"}


def test_a_typed_dag_is_not_buried_under_dashed_edges():
    arrows = list(pairwise("ABCDEFGHJKLM"))
    answer = pcsubq.ask(" ".join(f"{a} directly causes {b}." for a, b in arrows))
    svg = to_svg(answer.graph)
    assert edges(svg) == {f"{a} → {b}" for a, b in arrows}
    assert "55 pairs: an edge in only some graphs" in svg
    assert "66 pairs: a hidden cause in only some graphs" in svg
    assert len(edges(to_svg(answer.marks))) == len(arrows)
    assert len(edges(to_svg(answer.graph, every_edge=True))) == 11 + 55 + 66
    asked = to_svg(answer.graph, asked=Claim(Relation.DIRECT_CAUSE, "A", "D"))
    assert edges(asked, "marked") == {"A ? D"}


@given(st.lists(graphs(), min_size=2, max_size=3))
def test_graphs_in_one_layout_have_one_size_and_one_place_for_each_variable(several):
    svgs = to_svgs(several, key=True, differences=True)
    assert len({ElementTree.fromstring(svg).get("viewBox") for svg in svgs}) == 1
    for one, other in combinations(map(places, svgs), 2):
        assert all(one[name] == other[name] for name in one.keys() & other.keys())


def test_only_the_edges_that_differ_are_marked_as_apart():
    one = Graph("ABCD", ["AB", "BC"], ["CD"])
    other = Graph("DCBA", ["AB", "CB"], ["DC"])
    first, second = to_svgs([one, other], differences=True)
    assert (edges(first, "apart"), edges(second, "apart")) == ({"B → C"}, {"C → B"})
    assert places(first) == places(second)
    # The arrow that runs against the layout still has its head at its effect.
    (turned,) = groups(second, "apart")
    tip = float(turned.find(f"{SVG}polygon").get("points").split()[0].split(",")[1])
    box = places(second)["B"]
    assert tip == pytest.approx(float(box["y"]) + float(box["height"]), abs=1)


def test_a_picture_from_a_table_shows_how_firm_each_edge_is(tmp_path):
    a, b, c = np.random.default_rng(0).normal(size=(3, 300))
    answer = pcsubq.discover({"dose": a, "level": a + b, "pain": 0.16 * (a + b) + c})
    answer.save_marks(tmp_path / "marks.svg")
    svg = (tmp_path / "marks.svg").read_text(encoding="utf-8")
    supports = {(e["a"], e["b"]): e["support"] for e in answer.to_dict()["graph"]["marks"]}
    widths = {
        (g.get("data-a"), g.get("data-b")): float(g.find(f"{SVG}path").get("stroke-width"))
        for g in groups(svg, "edge")
    }
    weakest, firmest = min(supports, key=supports.get), max(supports, key=supports.get)
    assert widths[weakest] < widths[firmest]
    assert f">{supports[weakest]:.0%}</text>" in svg


@given(st.lists(st.text("abcdefMWé", min_size=1, max_size=30), min_size=1, max_size=8))
def test_a_name_breaks_only_between_words(words):
    assert " ".join(wrap(" ".join(words), 11)) == " ".join(words)


def test_a_name_with_no_spaces_breaks_at_its_underscores():
    lines = wrap("weekly_exercise_minutes_reported", 11)
    assert lines == ["weekly_exercise_", "minutes_reported"]
