"""The lines under a picture, which say what its edges, bands and figures mean."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from pcsubq.causal.graphs.graph import DIRECTED, Graph, MarkedEdge, Marks
from pcsubq.views.graph.drawing.layout import MARGIN
from pcsubq.views.graph.drawing.lettering import width_in_ems, wrap
from pcsubq.views.graph.drawing.shapes import NOTE_SIZE, Curve, Label, curve_through
from pcsubq.views.graph.legend import style_of

SAMPLE_LENGTH = 30.0
NOTE_HEIGHT = 16.0
NOTE_EMS = 28.0

_BANDS = {"marked": "what was asked about", "apart": "where the graphs differ"}


class KeyLine(NamedTuple):
    text: str
    sample: Marks | str | None = None  # a kind of edge, or the colour of a band

    @property
    def left(self) -> float:
        return MARGIN + (SAMPLE_LENGTH + 8 if self.sample else 0)

    @property
    def right(self) -> float:
        return self.left + NOTE_SIZE * width_in_ems(self.text)


def meanings(graph: Graph, edges: Sequence[MarkedEdge], bands: Collection[str]) -> list[KeyLine]:
    """A line for each kind of edge and band. Arrows alone are plain enough."""
    kinds = dict.fromkeys(edge.marks for edge in edges)
    plain = not graph.ancestral and kinds.keys() <= {DIRECTED}
    lines = [] if plain else [KeyLine(style_of(graph, marks).meaning, marks) for marks in kinds]
    return lines + [KeyLine(text, band) for band, text in _BANDS.items() if band in bands]


def omissions(graph: Graph, left_out: Collection[MarkedEdge]) -> Iterator[KeyLine]:
    counts = Counter(edge.marks for edge in graph.edges if edge in left_out)
    if counts:
        yield KeyLine("Not drawn, so that the rest can be seen:")
    for marks, count in counts.items():
        pairs = "1 pair" if count == 1 else f"{count:,} pairs"
        yield from remark(f"{pairs}: {style_of(graph, marks).meaning}")


def remark(text: str) -> list[KeyLine]:
    return [KeyLine(line) for line in wrap(text, NOTE_EMS) if line]


def draw_key(graph: Graph, lines: Sequence[KeyLine], top: float) -> tuple[list[Curve], list[Label]]:
    samples, labels = [], []
    for number, line in enumerate(lines):
        middle = top + NOTE_HEIGHT * (number + 0.5)
        labels.append(Label(line.text, line.left, middle + 0.35 * NOTE_SIZE))
        # A sample is drawn downward, like any edge, and then laid on its side.
        start, end = (middle, MARGIN), (middle, MARGIN + SAMPLE_LENGTH)
        if isinstance(line.sample, Marks):
            samples.append(curve_through((start, end), graph, line.sample).flipped())
        elif line.sample:
            samples.append(Curve([start, start, end, end], band=line.sample).flipped())
    return samples, labels
