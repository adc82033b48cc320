"""A graph for other tools: DOT, Mermaid, dagitty and networkx. A name is always only text."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pcsubq.causal.graphs.graph import Graph, Pair
from pcsubq.errors import InputError
from pcsubq.files import replacing
from pcsubq.views.graph.drawing import names_of
from pcsubq.views.graph.layout import edges_of
from pcsubq.views.graph.picture import to_svg, write_png
from pcsubq.views.text import printable

if TYPE_CHECKING:
    import networkx as nx

# dagitty's keywords, and the properties that every JavaScript object has.
_DAGITTY_RESERVED = re.compile(
    r"|graph|node|__\w+__|constructor|to(Locale)?String|valueOf|hasOwnProperty|isPrototypeOf"
    r"|propertyIsEnumerable"
)


def to_dot(graph: Graph) -> str:
    """Graphviz's language. A node's id is its name wherever DOT can hold that unchanged."""
    styles = {"directed": "", "undirected": " [dir=none]", "possible": " [dir=none, style=dashed]"}
    # Graphviz expands escapes and entities in labels, and takes an id with % for its own.
    ids = _identifiers(graph, lambda name: re.sub(r'[\\"&\n]|^%', "_", printable(name)))
    lines = ["digraph {", "  node [shape=box, style=rounded];"]
    for name, node in ids.items():
        text = re.sub(r'([\\"])', r"\\\1", printable(name)).replace("&", "&amp;")
        label = "" if node == name else ' [label="' + text.replace("\n", r"\n") + '"]'
        lines.append(f'  "{node}"{label};')
    lines += [f'  "{ids[a]}" -> "{ids[b]}"{styles[kind]};' for kind, a, b in edges_of(graph)]
    return "\n".join([*lines, "}", ""])


def to_mermaid(graph: Graph) -> str:
    """A Mermaid flowchart."""
    links = {"directed": "-->", "undirected": "---", "possible": "-.-"}
    ids = {name: f"v{number}" for number, name in enumerate(names_of(graph))}
    lines = ["flowchart TD"]
    lines += [f'  {node}["{_mermaid_label(name)}"]' for name, node in ids.items()]
    lines += [f"  {ids[a]} {links[kind]} {ids[b]}" for kind, a, b in edges_of(graph)]
    return "\n".join([*lines, ""])


def _mermaid_label(name: str) -> str:
    # Even in quotes, Mermaid looks for HTML, Markdown, maths, icons and "direction TB".
    active = r"[^\w \n]|_|(?<=direction) "
    text = re.sub(active, lambda match: f"#{ord(match[0])};", printable(name))
    return text.replace("\n", "<br>") or " "


def to_dagitty(graph: Graph) -> str:
    """dagitty's language. It has no possible edge, so that is an undirected one with a mark."""
    links = {"directed": "-> {}", "undirected": "-- {}", "possible": '-- {} [possible="yes"]'}
    ids = {
        name: '"' + node.replace('"', r"\"") + '"'
        for name, node in _identifiers(graph, _dagitty_name).items()
    }
    lines = ["pdag {" if graph.undirected or graph.possible else "dag {"]
    lines += [f"  {node}" for node in ids.values()]
    lines += [f"  {ids[a]} {links[kind].format(ids[b])}" for kind, a, b in edges_of(graph)]
    return "\n".join([*lines, "}", ""])


def _dagitty_name(name: str) -> str:
    """The nearest name that dagitty can hold: one line, with no backslash before a quote."""
    text = re.sub(r'\\(?="|$)', "\\\\ ", re.sub(r"[\n\t]", " ", printable(name)))
    return f"{text}_" if _DAGITTY_RESERVED.fullmatch(text) else text


def _identifiers(graph: Graph, fit: Callable[[str], str]) -> dict[str, str]:
    """A different id for each name. Names that `fit` leaves alone stay as they are."""
    ids = {name: fit(name) for name in names_of(graph)}
    taken = {name for name, node in ids.items() if node == name}
    for name, node in ids.items():
        if node != name:
            while node in taken:
                node += "_"
            taken.add(node)
            ids[name] = node
    return ids


def to_networkx(graph: Graph) -> "nx.DiGraph[str]":
    """Each edge has a `kind`. An undirected or a possible edge is an arrow each way."""
    import networkx as nx

    digraph: nx.DiGraph[str] = nx.DiGraph()
    digraph.add_nodes_from(graph.variables)
    for kind, a, b in edges_of(graph):
        digraph.add_edge(a, b, kind=kind)
        if kind != "directed":
            digraph.add_edge(b, a, kind=kind)
    return digraph


def from_networkx(digraph: "nx.Graph[Any]") -> Graph:
    """The reverse of `to_networkx`. Nodes are named by `str`, and a `kind` is optional."""
    import networkx as nx

    if not isinstance(digraph, nx.Graph):
        raise InputError(f"Expected a networkx graph, not {type(digraph).__name__}.")
    place = {node: number for number, node in enumerate(digraph)}
    names = tuple(map(str, digraph))
    if len(set(names)) < len(names):
        twice = next(name for name in names if names.count(name) > 1)
        raise InputError(f"Two of the graph's nodes are both named {twice!r}.")
    kinds: dict[Pair, str] = {}
    for a, b, attributes in digraph.edges(data=True):
        if a == b:
            raise InputError(f"{a} has an edge to itself, and a causal graph has no cycles.")
        kind = "undirected" if digraph.has_edge(b, a) else "directed"
        if attributes.get("kind") in ("undirected", "possible"):
            kind = attributes["kind"]
        if kind != "directed" and place[b] < place[a]:
            a, b = b, a
        kinds.setdefault((str(a), str(b)), kind)
    directed, undirected, possible = (
        tuple(pair for pair, kind in kinds.items() if kind == wanted)
        for wanted in ("directed", "undirected", "possible")
    )
    return Graph(names, directed, undirected, possible)


_TEXT_FORMATS: dict[str, Callable[[Graph], str]] = {
    ".svg": lambda graph: to_svg(graph, key=True) + "\n",
    ".dot": to_dot,
    ".gv": to_dot,
    ".mmd": to_mermaid,
    ".dagitty": to_dagitty,
}


def check_suffix(path: Path | str) -> None:
    """Refuse a file name that names no format. Call it before any costly work."""
    if Path(path).suffix.lower() not in (".png", *_TEXT_FORMATS):
        raise InputError(
            f"Can't tell a graph format from the name {path}. "
            "End it in .svg, .png, .dot, .mmd (Mermaid) or .dagitty."
        )


def save_graph(graph: Graph, path: Path | str) -> None:
    """Write the graph in the format that the suffix names, in place of any file that is there."""
    check_suffix(path)
    suffix = Path(path).suffix.lower()
    with replacing(Path(path)) as draft:
        if suffix == ".png":
            write_png(graph, draft)
        else:
            draft.write_text(_TEXT_FORMATS[suffix](graph), encoding="utf-8")
