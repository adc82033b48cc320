"""Each export is read back by the real program, where it is installed."""

import json
import os
import re
import shutil
import subprocess
from itertools import pairwise
from xml.etree import ElementTree

import networkx as nx
import pytest

from pcsubq.causal.graphs.graph import Graph
from pcsubq.errors import InputError
from pcsubq.views.graph.exports import (
    from_networkx,
    to_dagitty,
    to_dot,
    to_mermaid,
    to_networkx,
)
from pcsubq.views.graph.saving import check_suffix, save_graph

AWKWARD = (
    'say "hi"',
    "say _hi_",
    "back\\slash",
    "ends in \\",
    'both \\" kinds',
    "\\N",
    "two\nlines",
    "two lines",
    "$5 and $$x$$",
    "<b>bold</b>",
    "<script>alert(1)</script>",
    "a &amp; b",
    "%1",
    "%% note",
    "graph",
    "node",
    "end",
    "constructor",
    "__proto__",
    "direction TB",
    "a -> b; c",
    "x [exposure] {y}",
    "port:north",
    "fa:fa-user",
    "#35;",
    "1. first",
    "`code` **strong**",
    "睡眠",
    "сон",
    "café ☕",
)
LINKS = list(pairwise(AWKWARD))
GRAPH = Graph(AWKWARD, tuple(LINKS[0::3]), tuple(LINKS[1::3]), tuple(LINKS[2::3]))
EDGES = {(kind, a, b) for kind, pairs in GRAPH.to_dict().items() for a, b in pairs}


def run(command, text):
    return subprocess.run(
        command, input=text, capture_output=True, encoding="utf-8", check=True, timeout=60
    ).stdout


def script_named_by(variable):
    if not os.environ.get(variable):
        pytest.skip(f"set {variable} to the script's path (see docs/graphs.md)")
    return os.environ[variable]


def program(name):
    return shutil.which(name) or pytest.skip(f"needs {name}")


def test_graphviz_shows_each_name_and_edge():
    drawn = json.loads(run([program("dot"), "-Tjson"], to_dot(GRAPH)))
    shown = [
        "\n".join(step["text"] for step in node["_ldraw_"] if step["op"] == "T")
        for node in drawn["objects"]
    ]
    assert shown == list(AWKWARD)

    def kind(edge):
        if edge.get("style") == "dashed":
            return "possible"
        return "directed" if "_hdraw_" in edge else "undirected"

    edges = {(kind(edge), shown[edge["tail"]], shown[edge["head"]]) for edge in drawn["edges"]}
    assert edges == EDGES


def test_dot_keeps_ordinary_names_as_ids():
    assert '"rain" -> "wet grass";' in to_dot(
        Graph(("wet grass", "rain"), (("rain", "wet grass"),))
    )


def test_mermaid_shows_each_name_and_edge():
    from playwright.sync_api import sync_playwright

    script, chromium = script_named_by("MERMAID_JS"), program("chromium")
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium).new_page()
        page.add_script_tag(path=script)
        shown, links = page.evaluate(
            """async text => {
                document.body.innerHTML = (await mermaid.render("chart", text)).svg;
                const all = selector => [...document.querySelectorAll(selector)];
                const kind = edge => edge.matches(".edge-pattern-dotted") ? "possible"
                    : edge.matches("[marker-end], :has(.marker)") ? "directed" : "undirected";
                return [
                    all(".node").map(node => node.textContent),
                    all(".flowchart-link").map(edge => [kind(edge), edge.dataset.id]),
                ];
            }""",
            to_mermaid(GRAPH),
        )
    # Mermaid breaks lines where it likes, so spacing is left out of the comparison.
    assert sorted("".join(n.split()) for n in shown) == sorted("".join(n.split()) for n in AWKWARD)
    edges = {(kind, *(AWKWARD[int(n)] for n in re.findall(r"v(\d+)", id))) for kind, id in links}
    assert edges == EDGES


def test_dagitty_reads_each_name_and_edge():
    code = """
        const fs = require("fs");
        require("vm").runInThisContext(fs.readFileSync(process.argv[1], "utf8"));
        const graph = DAGitty.GraphParser.parseGuess(fs.readFileSync(0, "utf8"));
        const kind = e => e.attributes?.possible ? "possible"
            : e.directed === DAGitty.Graph.Edgetype.Directed ? "directed" : "undirected";
        console.log(JSON.stringify([
            graph.getVertices().map(v => v.id),
            graph.getEdges().map(e => [kind(e), e.v1.id, e.v2.id])
        ]));
    """
    command = [program("node"), "-e", code, script_named_by("DAGITTY_JS")]
    ids, edges = json.loads(run(command, to_dagitty(GRAPH)))
    name = dict(zip(ids, AWKWARD, strict=True))
    assert {node: old for node, old in name.items() if node != old} == {
        "ends in \\ ": "ends in \\",
        'both \\ " kinds': 'both \\" kinds',
        "two lines_": "two\nlines",
        "graph_": "graph",
        "node_": "node",
        "constructor_": "constructor",
        "__proto___": "__proto__",
    }
    assert {(kind, name[a], name[b]) for kind, a, b in edges} == EDGES


def test_dagitty_calls_a_dag_a_dag():
    assert to_dagitty(Graph(("A", "B"), (("A", "B"),))) == 'dag {\n  "A"\n  "B"\n  "A" -> "B"\n}\n'
    assert to_dagitty(GRAPH).startswith("pdag {")


def test_networkx_round_trip():
    assert from_networkx(to_networkx(GRAPH)) == GRAPH


def test_a_users_networkx_graph():
    digraph = nx.DiGraph([(1, 2), (2, 3), (3, 2)])
    digraph.add_node("alone")
    assert from_networkx(digraph) == Graph(("1", "2", "3", "alone"), (("1", "2"),), (("2", "3"),))
    assert from_networkx(nx.Graph([("a", "b")])) == Graph(("a", "b"), (), (("a", "b"),))


@pytest.mark.parametrize(
    ("graph", "cause"),
    [
        (nx.DiGraph([(1, "1")]), "both named '1'"),
        (nx.DiGraph([("a", "a")]), "itself"),
        ([("a", "b")], "not list"),
    ],
)
def test_unusable_networkx_graphs(graph, cause):
    with pytest.raises(InputError, match=cause):
        from_networkx(graph)


def test_the_suffix_picks_the_format(tmp_path):
    for suffix, export in ((".DOT", to_dot), (".mmd", to_mermaid), (".dagitty", to_dagitty)):
        save_graph(GRAPH, tmp_path / f"graph{suffix}")
        assert (tmp_path / f"graph{suffix}").read_text(encoding="utf-8") == export(GRAPH)
    save_graph(GRAPH, tmp_path / "new" / "graph.svg")
    assert ElementTree.parse(tmp_path / "new" / "graph.svg").getroot().tag.endswith("svg")
    with pytest.raises(InputError, match=r"\.svg, \.png"):
        check_suffix(tmp_path / "graph.jpg")
