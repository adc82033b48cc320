"""The parts of a picture. Lengths are in pixels, y runs downward, and colours are the palette's."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from math import copysign, cos, sin, tau
from typing import NamedTuple

from pcsubq.causal.graphs.graph import Graph, Mark, MarkedEdge, Marks
from pcsubq.views.graph.drawing.layout import Box, Point
from pcsubq.views.graph.legend import style_of

FONT_SIZE = 14.0
NOTE_SIZE = 11.0
LINE_HEIGHT = 18.0
STROKE = 1.5
BAND = 9.0  # the width of the band behind a marked edge
DASHES = (5, 4)
CORNER = 8
MARK_LENGTH = 9.0


class End(NamedTuple):
    """A mark at the end of a line, as a polygon."""

    corners: tuple[Point, ...]
    filled: bool


class Curve(NamedTuple):
    """An edge or, with no `edge`, a sample in the key."""

    points: list[Point]  # a start, then three points for each cubic Bézier segment
    ends: Sequence[End] = ()
    colour: str | None = None  # None for the sample of a band
    dashed: bool = False
    width: float = STROKE
    band: str | None = None  # the colour behind it
    edge: MarkedEdge | None = None
    name: str = ""

    def flipped(self) -> "Curve":
        """The curve with x and y exchanged."""
        ends = [end._replace(corners=tuple(_flipped(end.corners))) for end in self.ends]
        return self._replace(points=_flipped(self.points), ends=ends)

    def at(self, share: float) -> Point:
        """The point that lies this share of the way through its segments."""
        segment, t = divmod(share * (len(self.points) // 3), 1)
        controls = self.points[3 * int(segment) :]
        weights = ((1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t * t * (1 - t), t**3)
        x, y = (
            sum(weight * point[axis] for weight, point in zip(weights, controls, strict=False))
            for axis in (0, 1)
        )
        return x, y


class Label(NamedTuple):
    text: str
    x: float
    baseline: float


class Node(NamedTuple):
    name: str
    box: Box
    lines: list[Label]  # each centred on its x
    marked: bool = False

    @property
    def fill(self) -> str:
        return "marked" if self.marked else "wash"

    @property
    def stroke(self) -> str:
        return "ink" if self.marked else "outline"


class Tag(NamedTuple):
    """A figure that sits on an edge, in small type on a patch of the background."""

    box: Box
    label: Label  # centred on its x


class Drawing(NamedTuple):
    width: float
    height: float
    nodes: list[Node]
    curves: list[Curve]
    tags: list[Tag]
    notes: list[Label]  # the key's lines, in small type, each starting at its x


# Each mark's outline, as (how far back along the line, how far to its side). A tail has none.
_RADIUS = MARK_LENGTH / 2 - 0.5
_TURNS = [step * tau / 16 for step in range(16)]
_ENDS = {
    Mark.ARROW: End(((0.5, 0), (MARK_LENGTH, 3.8), (MARK_LENGTH, -3.8)), filled=True),
    Mark.CIRCLE: End(
        tuple((_RADIUS * (1 + cos(turn)) + 1, _RADIUS * sin(turn)) for turn in _TURNS), filled=False
    ),
}


def curve_through(through: Sequence[Point], graph: Graph, marks: Marks) -> Curve:
    """An edge of that kind, which is vertical at each of the points."""
    points, ends = list(through), []
    for place, mark in ((0, marks.at_a), (-1, marks.at_b)):
        if shape := _ENDS.get(mark):
            x, y = through[place]
            back = copysign(1, through[-1 - place][1] - y)
            corners = tuple((x + side, y + back * along) for along, side in shape.corners)
            # A PAG's arrowheads are hollow, so that they differ from an arrow's without colour too.
            ends.append(End(corners, shape.filled and not graph.ancestral))
            points[place] = (x, y + back * MARK_LENGTH)
    controls = [points[0]]
    for (x1, y1), (x2, y2) in pairwise(points):
        controls += [(x1, (y1 + y2) / 2), (x2, (y1 + y2) / 2), (x2, y2)]
    return Curve(controls, ends, style_of(graph, marks).colour, dashed=not marks.certain)


def _flipped(points: Iterable[Point]) -> list[Point]:
    return [(y, x) for x, y in points]
