"""A graph for other tools: DOT, Mermaid, dagitty and networkx. A name is always only text."""

import re
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from pcsubq.causal.graphs.graph import (
    DIRECTED,
    UNDIRECTED,
    Graph,
    GraphKind,
    Mark,
    MarkedEdge,
    Marks,
)
from pcsubq.errors import InputError
from pcsubq.views.graph.drawing.arrange import names_of
from pcsubq.views.graph.legend import ANCESTRY_STYLES, ARROW_STYLES, key_of, sign_of, style_of
from pcsubq.views.style.palette import PALETTE
from pcsubq.views.text import printable

if TYPE_CHECKING:
    import networkx as nx

# dagitty's keywords, and the properties that every JavaScript object has.
_DAGITTY_RESERVED = re.compile(
    r"|graph|node|__\w+__|constructor|to(Locale)?String|valueOf|hasOwnProperty|isPrototypeOf"
    r"|propertyIsEnumerable"
)

_DOT_ENDS = {Mark.TAIL: "none", Mark.ARROW: "normal", Mark.CIRCLE: "odot"}
_DAGITTY_ENDS = {Mark.TAIL: ("", ""), Mark.ARROW: ("<", ">"), Mark.CIRCLE: ("@", "@")}
_DAGITTY_KINDS = {GraphKind.DAG: "dag", GraphKind.ADMG: "dag", GraphKind.PAG: "pag"}
_MERMAID_ENDS = {Mark.TAIL: ("", "-"), Mark.ARROW: ("<", ">"), Mark.CIRCLE: ("o", "o")}


def to_dot(graph: Graph) -> str:
    """Graphviz's language. A node's id is its name wherever DOT can hold that unchanged.

    Args:
        graph: The graph to write.

    >>> print(to_dot(Graph(("rain", "mud"), [("rain", "mud")])))
    digraph {
      node [shape=box, style=rounded];
      "rain";
      "mud";
      "rain" -> "mud";
    }
    <BLANKLINE>
    """
    # Graphviz expands escapes and entities in labels, and takes an id with % for its own.
    ids = _identifiers(graph, lambda name: re.sub(r'[\\"&\n]|^%', "_", printable(name)))
    lines = ["digraph {", "  node [shape=box, style=rounded];"]
    if key := key_of(graph):
        lines.append('  label="' + "".join(rf"{line}\l" for line in key) + '"; fontsize=10;')
    for name, node in ids.items():
        text = re.sub(r'([\\"])', r"\\\1", printable(name)).replace("&", "&amp;")
        label = "" if node == name else ' [label="' + text.replace("\n", r"\n") + '"]'
        lines.append(f'  "{node}"{label};')
    lines += [
        f'  "{ids[a]}" -> "{ids[b]}"{_dot_style(graph, marks)};' for a, b, marks in graph.edges
    ]
    return "\n".join([*lines, "}", ""])


def _dot_style(graph: Graph, marks: Marks) -> str:
    at_a, at_b, certain = marks
    settings = []
    if at_a is not Mark.TAIL or graph.ancestral:
        ends = _DOT_ENDS | {Mark.ARROW: "empty"} if graph.ancestral else _DOT_ENDS
        settings = ["dir=both", f"arrowtail={ends[at_a]}", f"arrowhead={ends[at_b]}"]
    elif at_b is Mark.TAIL:
        settings = ["dir=none"]
    if not certain:
        settings.append("style=dashed")
    if graph.ancestral or at_a is Mark.ARROW:
        settings.append(f'color="{PALETTE[style_of(graph, marks).colour].light}"')
    return f" [{', '.join(settings)}]" if settings else ""


def to_mermaid(graph: Graph) -> str:
    """A Mermaid flowchart.

    Args:
        graph: The graph to write.

    >>> to_mermaid(Graph(("rain", "mud"), [("rain", "mud")])).splitlines()
    ['flowchart TD', '  v0["rain"]', '  v1["mud"]', '  v0 --> v1']
    """
    ids = {name: f"v{number}" for number, name in enumerate(names_of(graph))}
    lines = ["flowchart TD"]
    lines += [f'  {node}["{_mermaid_label(name)}"]' for name, node in ids.items()]
    lines += [f"  {ids[a]} {_mermaid_link(graph, marks)} {ids[b]}" for a, b, marks in graph.edges]
    if graph.ancestral and graph.edges:
        numbers = ",".join(map(str, range(len(graph.edges))))
        lines.append(
            f"  linkStyle {numbers} stroke:{PALETTE[style_of(graph, DIRECTED).colour].light}"
        )
    for number, line in enumerate(key_of(graph)):
        node = f"key{number}"
        lines += [f'  {node}["{_mermaid_label(line)}"]', f"  style {node} fill:none,stroke:none"]
        if number:
            lines.append(f"  key{number - 1} ~~~ {node}")  # An unseen link stacks the two.
    return "\n".join([*lines, ""])


def _mermaid_link(graph: Graph, marks: Marks) -> str:
    """Mermaid draws a mark at a link's start only if its end has the same, so a PAG's are named."""
    start = _MERMAID_ENDS[marks.at_a][0] if marks.at_a is marks.at_b else ""
    end = _MERMAID_ENDS[marks.at_b][1]
    link = f"{start}--{end}" if marks.certain else f"{start}-.-{end.strip('-')}"
    return f'{link}|"{_mermaid_label(sign_of(graph, marks))}"|' if graph.ancestral else link


def _mermaid_label(name: str) -> str:
    # Even in quotes, Mermaid looks for HTML, Markdown, maths, icons and "direction TB".
    active = r"[^\w \n]|_|(?<=direction) "
    text = re.sub(active, lambda match: f"#{ord(match[0])};", printable(name))
    return text.replace("\n", "<br>") or " "


def to_dagitty(graph: Graph) -> str:
    """dagitty's language. It has no edge that may be absent, so that is one with an attribute.

    Args:
        graph: The graph to write.

    >>> to_dagitty(Graph(("rain", "mud"), [("rain", "mud")])).splitlines()
    ['dag {', '  "rain"', '  "mud"', '  "rain" -> "mud"', '}']
    """
    ids = {
        name: '"' + node.replace('"', r"\"") + '"'
        for name, node in _identifiers(graph, _dagitty_name).items()
    }
    lines = [_DAGITTY_KINDS.get(graph.kind, "pdag") + " {"]
    lines += [f"  {node}" for node in ids.values()]
    for a, b, (at_a, at_b, certain) in graph.edges:
        sign = f"{_DAGITTY_ENDS[at_a][0]}-{_DAGITTY_ENDS[at_b][1]}".ljust(2, "-")
        lines.append(f"  {ids[a]} {sign} {ids[b]}" + ("" if certain else ' [possible="yes"]'))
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
    """A `DiGraph` whose edges have a `kind`. An edge with like ends is an arrow each way.

    A graph with links gives a `MultiDiGraph`, since a pair may have an arrow and a link.

    Args:
        graph: The graph to convert.

    >>> list(to_networkx(Graph(("rain", "mud"), [("rain", "mud")])).edges(data="kind"))
    [('rain', 'mud', 'directed')]
    """
    import networkx as nx

    has_links = not graph.ancestral and (graph.links or graph.possible_links)
    digraph: nx.DiGraph[str] = nx.MultiDiGraph() if has_links else nx.DiGraph()
    digraph.add_nodes_from(graph.variables)
    if graph.ancestral:
        digraph.graph["ancestral"] = True
    for a, b, marks in graph.edges:
        kind = style_of(graph, marks).name
        digraph.add_edge(a, b, kind=kind)
        if marks.at_a is marks.at_b:
            digraph.add_edge(b, a, kind=kind)
    return digraph


def from_networkx(digraph: "nx.Graph[Any]") -> Graph:
    """The reverse of `to_networkx`.

    Args:
        digraph: Its nodes are named by `str`. An edge with no `kind` is an arrow, or is undirected
            if the graph has it both ways.

    >>> import networkx as nx
    >>> from_networkx(nx.DiGraph([("rain", "mud")])).directed
    (('rain', 'mud'),)
    """
    import networkx as nx

    if not isinstance(digraph, nx.Graph):
        raise InputError(f"Expected a networkx graph, not {type(digraph).__name__}.")
    place = {node: number for number, node in enumerate(digraph)}
    names = tuple(map(str, digraph))
    if len(set(names)) < len(names):
        twice = next(name for name in names if names.count(name) > 1)
        raise InputError(f"Two of the graph's nodes are both named {twice!r}.")
    ancestral = bool(digraph.graph.get("ancestral"))
    styles = ANCESTRY_STYLES if ancestral else ARROW_STYLES
    kinds = {style.name: marks for marks, style in styles.items()}
    others = kinds.keys() - {"directed"}
    given = [(a, b, attributes.get("kind")) for a, b, attributes in digraph.edges(data=True)]
    plain = {(a, b) for a, b, kind in given if kind not in others}
    edges = []
    for a, b, kind in given:
        if a == b:
            raise InputError(f"{a} has an edge to itself, and a causal graph has no cycles.")
        if kind in others:
            marks = kinds[kind]
        else:
            marks = UNDIRECTED if (b, a) in plain or not digraph.is_directed() else DIRECTED
        if marks.at_a is marks.at_b and place[b] < place[a]:
            a, b = b, a
        edges.append(MarkedEdge(str(a), str(b), marks))
    return Graph(names, edges=list(dict.fromkeys(edges)), ancestral=ancestral)
