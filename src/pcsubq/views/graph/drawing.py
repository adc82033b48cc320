"""A graph as plain shapes, from which the SVG and the PNG are both made."""

import textwrap
import unicodedata
from collections.abc import Callable
from itertools import pairwise
from math import copysign
from typing import NamedTuple

from pcsubq.causal.graphs.graph import Graph
from pcsubq.views.graph.layout import MARGIN, Box, Kind, Point, Route, edges_of, lay_out
from pcsubq.views.text import printable

FONT_SIZE = 14.0
NOTE_SIZE = 11.0
LINE_HEIGHT = 18.0
WRAP_AT = 22  # characters
ARROW = 8.0

INK = "#1f2937"
BOX_FILL = "#f1f5f9"
BOX_EDGE = "#64748b"
COLOURS: dict[Kind, str] = {"directed": INK, "undirected": "#2563eb", "possible": "#8b95a5"}
SIGNS: dict[Kind, str] = {"directed": "→", "undirected": "–", "possible": "?"}
MEANINGS: dict[Kind, str] = {
    "directed": "direct cause",
    "undirected": "direct link, either way",
    "possible": "may or may not be linked",
}


class Curve(NamedTuple):
    kind: Kind
    points: list[Point]  # a start, then three points for each cubic Bézier segment
    head: tuple[Point, ...]  # the arrow's corners, if it has one
    name: str = ""


class Label(NamedTuple):
    text: str
    x: float
    baseline: float
    note: bool = False  # small, and starting at x; otherwise centred on it


class Drawing(NamedTuple):
    width: float
    height: float
    boxes: list[Box]
    curves: list[Curve]
    labels: list[Label]


def names_of(graph: Graph) -> list[str]:
    """The variables, and any others that a model's edges bring in."""
    return list(
        dict.fromkeys([*graph.variables, *(n for _, *ends in edges_of(graph) for n in ends)])
    )


def edge_name(kind: Kind, a: str, b: str) -> str:
    first, second = (a, b) if kind == "directed" else sorted((a, b))
    return f"{first} {SIGNS[kind]} {second}"


def draw(
    graph: Graph, *, key: bool, spell: Callable[[str], str] = str, footnote: str = ""
) -> Drawing:
    """`key` adds what each kind of line means. `spell` gives the text to show for a name."""
    lines = {name: _wrap(spell(printable(name))) for name in names_of(graph)}
    sizes = {
        name: (max(40, FONT_SIZE * max(map(_ems, text)) + 20), LINE_HEIGHT * len(text) + 14)
        for name, text in lines.items()
    }
    width, height, boxes, routes = lay_out(graph, sizes)
    curves = list(map(_curve, routes))
    labels = []
    for name, box in boxes.items():
        first = box.top + (box.height - LINE_HEIGHT * (len(lines[name]) - 1)) / 2 + 0.35 * FONT_SIZE
        labels += [
            Label(line, box.left + box.width / 2, first + LINE_HEIGHT * number)
            for number, line in enumerate(lines[name])
        ]

    def note(text: str, left: float) -> None:
        nonlocal width, height
        labels.append(Label(text, left, height + 8, note=True))
        width = max(width, left + NOTE_SIZE * _ems(text) + MARGIN)
        height += LINE_HEIGHT

    if key and (graph.undirected or graph.possible):
        for kind in dict.fromkeys(route.kind for route in routes):
            start, (x, y) = (MARGIN, height + 4), (MARGIN + 28, height + 4)
            head = ((x, y), (x - ARROW, y - 3.5), (x - ARROW, y + 3.5)) * (kind == "directed")
            end = (x - ARROW * bool(head), y)
            curves.append(Curve(kind, [start, start, end, end], head))
            note(MEANINGS[kind], x + 8)
    if footnote:
        note(footnote, MARGIN)
    return Drawing(width, height, list(boxes.values()), curves, labels)


def _curve(route: Route) -> Curve:
    kind, ends, points = route
    head: tuple[Point, ...] = ()
    if kind == "directed":
        x, y = points[-1]
        base = y - copysign(ARROW, y - points[0][1])
        head = ((x, y), (x - 3.5, base), (x + 3.5, base))
        points = (*points[:-1], (x, base))
    controls = [points[0]]
    for (x1, y1), (x2, y2) in pairwise(points):
        controls += [(x1, (y1 + y2) / 2), (x2, (y1 + y2) / 2), (x2, y2)]
    return Curve(kind, controls, head, edge_name(kind, *ends))


def _wrap(name: str) -> list[str]:
    lines = [line for part in name.split("\n") for line in textwrap.wrap(part, WRAP_AT)]
    return lines or [""]


def _ems(text: str) -> float:
    """A width that the text stays within in the usual sans-serif fonts."""
    return sum(map(_em, text))


def _em(character: str) -> float:
    if unicodedata.combining(character):
        return 0.0
    if character in "mwMW@%#+<=>^~" or unicodedata.east_asian_width(character) in "WF":
        return 1.02
    if character in " fijlrtI.,:;'!|()[]-/\\":
        return 0.4
    return (0.8 if character.isupper() else 0.64) + 0.1 * (not character.isascii())
