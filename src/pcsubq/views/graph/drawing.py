"""A graph as plain shapes, from which the SVG and the PNG are both made."""

import textwrap
import unicodedata
from collections.abc import Callable, Iterable
from itertools import pairwise
from math import copysign, cos, sin, tau
from typing import NamedTuple

from pcsubq.causal.graphs.graph import DIRECTED, Graph, Mark, MarkedEdge, Marks
from pcsubq.views.graph.layout import MARGIN, Box, Point, lay_out
from pcsubq.views.graph.legend import edge_name, style_of
from pcsubq.views.text import printable

FONT_SIZE = 14.0
NOTE_SIZE = 11.0
LINE_HEIGHT = 18.0
WRAP_AT = 22  # characters
ARROW = 8.0

INK = "#1f2937"
BOX_FILL = "#f1f5f9"
BOX_EDGE = "#64748b"


class End(NamedTuple):
    """A mark at the end of a line, as a polygon."""

    corners: tuple[Point, ...]
    filled: bool


# Each mark's outline, as (how far back along the line, how far to its side). A tail has none.
_TURNS = [step * tau / 16 for step in range(16)]
_ENDS = {
    Mark.ARROW: End(((0, 0), (ARROW, 3.5), (ARROW, -3.5)), filled=True),
    Mark.CIRCLE: End(tuple((4 + 4 * cos(turn), 4 * sin(turn)) for turn in _TURNS), filled=False),
}


class Curve(NamedTuple):
    colour: str
    dashed: bool
    points: list[Point]  # a start, then three points for each cubic Bézier segment
    ends: list[End]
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
    return list(dict.fromkeys([*graph.variables, *(n for edge in graph.edges for n in edge[:2])]))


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
    curves = [
        _curve(graph, marks, points, edge_name(graph, MarkedEdge(*ends, marks)))
        for marks, ends, points in routes
    ]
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

    kinds = dict.fromkeys(route.marks for route in routes)
    if key and (graph.ancestral or kinds.keys() - {DIRECTED}):
        for marks in kinds:
            # A sample is drawn downward, like any edge, and then laid on its side.
            sample = _curve(graph, marks, ((height + 4, MARGIN), (height + 4, MARGIN + 28)))
            ends = [end._replace(corners=tuple(_flipped(end.corners))) for end in sample.ends]
            curves.append(sample._replace(points=_flipped(sample.points), ends=ends))
            note(style_of(graph, marks).meaning, MARGIN + 36)
    if footnote:
        note(footnote, MARGIN)
    return Drawing(width, height, list(boxes.values()), curves, labels)


def _curve(graph: Graph, marks: Marks, through: tuple[Point, ...], name: str = "") -> Curve:
    points, ends = list(through), []
    for place, mark in ((0, marks.at_a), (-1, marks.at_b)):
        if shape := _ENDS.get(mark):
            x, y = through[place]
            back = copysign(1, through[-1 - place][1] - y)
            corners = tuple((x + side, y + back * along) for along, side in shape.corners)
            # A PAG's arrowheads are hollow, so that they differ from an arrow's without colour too.
            ends.append(End(corners, shape.filled and not graph.ancestral))
            points[place] = (x, y + back * ARROW)
    controls = [points[0]]
    for (x1, y1), (x2, y2) in pairwise(points):
        controls += [(x1, (y1 + y2) / 2), (x2, (y1 + y2) / 2), (x2, y2)]
    return Curve(style_of(graph, marks).colour, not marks.certain, controls, ends, name)


def _flipped(points: Iterable[Point]) -> list[Point]:
    return [(y, x) for x, y in points]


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
