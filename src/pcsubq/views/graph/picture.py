"""Graphs as SVG. Alone, a picture is dark on white; in a page, it takes the page's colours."""

import re
from collections.abc import Iterable, Sequence
from html import escape
from typing import Unpack

from pcsubq.causal.graphs.graph import Graph
from pcsubq.views.graph.drawing.arrange import draw
from pcsubq.views.graph.drawing.layout import Box, Point
from pcsubq.views.graph.drawing.shapes import (
    BAND,
    CORNER,
    DASHES,
    FONT_SIZE,
    NOTE_SIZE,
    Curve,
    Drawing,
    Label,
    Node,
)
from pcsubq.views.graph.emphasis import Emphasis
from pcsubq.views.style.palette import paint
from pcsubq.views.text import printable


def to_svg(
    graph: Graph, *, key: bool = False, pickable: bool = False, **emphasis: Unpack[Emphasis]
) -> str:
    """One `<svg>` element with no ids, styles or scripts, so that a page can hold many.

    Args:
        graph: The graph to draw, with causes above their effects.
        key: Whether to add what each kind of line means.
        pickable: Whether each variable is a button that the keyboard can reach.
        **emphasis: `asked` is a `Claim` whose variables and paths are marked, or some names.
            `paths` marks further paths. `support` is a function from two names to the share of
            resamples that join them. `every_edge` draws dashed edges however many they are.

    >>> 'data-name="rain"' in to_svg(Graph(("rain", "mud"), [("rain", "mud")]), asked=["rain"])
    True
    """
    return to_svgs([graph], key=key, pickable=pickable, **emphasis)[0]


def to_svgs(
    graphs: Sequence[Graph],
    *,
    key: bool = False,
    pickable: bool = False,
    differences: bool = False,
    **emphasis: Unpack[Emphasis],
) -> list[str]:
    """A picture of each graph, all in one layout, so that they can be compared at a glance.

    Args:
        graphs: The graphs to draw. Where they direct an edge differently, the layout follows the
            first.
        key: Whether to add what each kind of line means.
        pickable: Whether each variable is a button that the keyboard can reach.
        differences: Whether to mark the edges that not all of the graphs have.
        **emphasis: As for `to_svg`.

    >>> one, other = to_svgs([Graph("AB", [("A", "B")]), Graph("AB", [("B", "A")])])
    >>> "A → B" in one, "B → A" in other
    (True, True)
    """
    drawings = draw(graphs, emphasis, key=key, differences=differences)
    return [_svg(drawing, pickable=pickable) for drawing in drawings]


def _svg(drawing: Drawing, *, pickable: bool) -> str:
    width, height, nodes, curves, tags, notes = drawing
    summary = ", ".join(curve.name for curve in curves if curve.edge) or "No edges drawn"
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" class="graph" width="{width:.0f}" '
        f'height="{height:.0f}" viewBox="0 0 {width:.0f} {height:.0f}" '
        f'role="{"group" if pickable else "img"}" aria-label="{_inert(summary)}" '
        f'font-size="{FONT_SIZE:g}" font-family="Helvetica, Arial, sans-serif" '
        'text-anchor="middle" stroke-linejoin="round">',
        '<rect class="backdrop" width="100%" height="100%" fill="white"/>',
        *(
            f'<path d="{_path(curve)}" {paint(stroke=curve.band)} stroke-width="{BAND:g}"/>'
            for curve in curves
            if curve.band
        ),
        *(_edge(curve) for curve in curves if curve.colour),
        *(_node(node, pickable=pickable) for node in nodes),
        f'<g font-size="{NOTE_SIZE:g}">',
        *(f"<rect {_place(box)} {paint('surface')}/>{_text(label, 'ink')}" for box, label in tags),
        '<g text-anchor="start">',
        *(_text(note, "muted") for note in notes),
        "</g></g></svg>",
    ]
    return "".join(parts)


def _edge(curve: Curve) -> str:
    dashes = f' stroke-dasharray="{DASHES[0]} {DASHES[1]}"' if curve.dashed else ""
    shapes = [
        f'<path d="{_path(curve)}" {paint(stroke=curve.colour)} '
        f'stroke-width="{curve.width:.2g}"{dashes}/>',
        *(
            f'<polygon points="{_xy(corners)}" '
            f'{paint(curve.colour if filled else "surface", curve.colour)} stroke-width="1.2"/>'
            for corners, filled in curve.ends
        ),
    ]
    if curve.edge is None:
        return "".join(shapes)
    return (
        f'<g class="{_classes("edge", curve.band)}" data-a="{_inert(curve.edge.a)}" '
        f'data-b="{_inert(curve.edge.b)}"><title>{_inert(curve.name)}</title>{"".join(shapes)}</g>'
    )


def _node(node: Node, *, pickable: bool) -> str:
    name = _inert(node.name)
    button = f' tabindex="0" role="button" aria-label="{name}"' if pickable else ""
    return (
        f'<g class="{_classes("node", "marked" * node.marked)}" data-name="{name}"{button}>'
        f"<rect {_place(node.box)} {paint(node.fill, node.stroke)}/>"
        f"{''.join(_text(line, 'ink') for line in node.lines)}</g>"
    )


def _classes(*names: str | None) -> str:
    return " ".join(filter(None, names))


def _text(label: Label, colour: str) -> str:
    text, x, y = label
    return f'<text x="{x:.1f}" y="{y:.1f}" {paint(colour)}>{_inert(text)}</text>'


def _place(box: Box) -> str:
    left, top, width, height = box
    return f'x="{left:.1f}" y="{top:.1f}" width="{width:.1f}" height="{height:.1f}" rx="{CORNER}"'


def _path(curve: Curve) -> str:
    return f"M{_xy(curve.points[:1])}C{_xy(curve.points[1:])}"


def _xy(points: Iterable[Point]) -> str:
    return " ".join(f"{x:.1f},{y:.1f}" for x, y in points)


def _inert(text: str) -> str:
    # XML has no way to write these two code points, and reads a bare line break as a space.
    text = escape(re.sub("[\ufffe\uffff]", "\ufffd", printable(text)))
    return text.replace("\n", "&#10;").replace("\t", "&#9;")
