"""What each kind of edge is called and means, and its colour. Its shape follows from its marks."""

from collections.abc import Iterator
from typing import NamedTuple

from pcsubq.causal.graphs.graph import (
    DIRECTED,
    LINK,
    NONDIRECTED,
    PARTLY_DIRECTED,
    POSSIBLE,
    POSSIBLE_LINK,
    UNDIRECTED,
    Graph,
    Mark,
    MarkedEdge,
    Marks,
)


class Style(NamedTuple):
    name: str  # its `kind` in networkx
    symbol: str  # between two names, where any character can be shown
    meaning: str
    colour: str  # its name in the palette


ARROW_STYLES = {
    DIRECTED: Style("directed", "→", "direct cause", "ink"),
    UNDIRECTED: Style("undirected", "–", "either direction", "undirected"),
    POSSIBLE: Style("possible", "?", "an edge in only some graphs", "possible"),
    LINK: Style("link", "↔", "hidden common cause", "link"),
    POSSIBLE_LINK: Style(
        "possible_link", "↔?", "a hidden cause in only some graphs", "possible-link"
    ),
}
# A PAG's marks speak of ancestry, so its edges have a colour that no other edge has.
ANCESTRY_STYLES = {
    DIRECTED: Style("ancestor", "⟶", "a cause, perhaps not a direct one", "ancestry"),
    PARTLY_DIRECTED: Style(
        "partly_directed", "o→", "a cause, a hidden common cause, or both", "ancestry"
    ),
    NONDIRECTED: Style(
        "nondirected", "o–o", "a cause either way, or a hidden common cause", "ancestry"
    ),
    LINK: Style("bidirected", "⟷", "dependent, but neither causes the other", "ancestry"),
}
# A pair that is inseparable in only some graphs. Its marks still say what causes what.
ANCESTRY_STYLES |= {
    marks._replace(certain=False): Style(name, symbol, meaning, "ancestry")
    for marks, name, symbol, meaning in (
        (DIRECTED, "possible_ancestor", "⟶?", "a cause, perhaps only through the others"),
        (PARTLY_DIRECTED, "possible_partly_directed", "o→?", "perhaps a cause; never the reverse"),
        (NONDIRECTED, "possible_nondirected", "o–o?", "perhaps a cause, either way"),
        (LINK, "possible_bidirected", "⟷?", "neither causes the other"),
    )
}

_ENDS = {Mark.TAIL: ("", ""), Mark.ARROW: ("<", ">"), Mark.CIRCLE: ("o", "o")}


def style_of(graph: Graph, marks: Marks) -> Style:
    return (ANCESTRY_STYLES if graph.ancestral else ARROW_STYLES)[marks]


def sign_of(graph: Graph, marks: Marks) -> str:
    """The edge in ASCII, such as -> or o-o. It is dotted if only some graphs have it.

    A PAG's --> and <--> are longer than an arrow and a link, which they would otherwise look like.
    """
    line = "-" if marks.certain else "."
    shaft = line * 2 if graph.ancestral and Mark.CIRCLE not in marks[:2] else line
    return f"{_ENDS[marks.at_a][0]}{shaft}{_ENDS[marks.at_b][1]}".ljust(2, line)


def key_of(graph: Graph) -> list[str]:
    """What each kind of edge means, for a graph with marks or links. Others are plain enough."""
    if not (graph.ancestral or graph.links or graph.possible_links):
        return []
    kinds = dict.fromkeys(edge.marks for edge in graph.edges)
    return [f"{sign_of(graph, marks)} {style_of(graph, marks).meaning}" for marks in kinds]


def edge_name(graph: Graph, edge: MarkedEdge) -> str:
    """One name for the edge, whichever of two like ends comes first."""
    a, b, marks = edge
    first, second = sorted((a, b)) if marks.at_a is marks.at_b else (a, b)
    return f"{first} {style_of(graph, marks).symbol} {second}"


def edge_lines(graph: Graph) -> Iterator[str]:
    """A line of ASCII for each edge. The first of a kind says its meaning, unless it is plain."""
    explained = set() if graph.ancestral else {DIRECTED}
    for a, b, marks in graph.edges:
        meaning = "" if marks in explained else f" ({style_of(graph, marks).meaning})"
        explained.add(marks)
        yield f"{a} {sign_of(graph, marks)} {b}{meaning}"
