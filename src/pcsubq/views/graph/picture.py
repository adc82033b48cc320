"""A graph as a picture: SVG as text, and PNG through matplotlib. Neither needs Graphviz."""

import re
from collections.abc import Iterable
from html import escape
from pathlib import Path

from pcsubq.causal.graphs.graph import Graph
from pcsubq.views.graph.drawing import (
    BOX_EDGE,
    BOX_FILL,
    FONT_SIZE,
    INK,
    NOTE_SIZE,
    draw,
    names_of,
)
from pcsubq.views.graph.layout import Point
from pcsubq.views.text import printable

STROKE = 1.4
DASHES = (5, 4)
CORNER = 7
PNG_SCALE = 2  # pixels for each of the SVG's, unless that would be more than...
PNG_PIXELS = 30_000_000

_NO_FONT = "No installed font has the characters shown as U+ codes. An SVG keeps them."


def to_svg(graph: Graph, *, key: bool = False) -> str:
    """One `<svg>` element with no ids, styles or scripts, so that a page can hold many.

    Args:
        graph: The graph to draw, with causes above their effects.
        key: Whether to add what each kind of line means.

    >>> to_svg(Graph(("rain", "mud"), [("rain", "mud")])).startswith("<svg")
    True
    """
    width, height, boxes, curves, labels = draw(graph, key=key)
    summary = ", ".join(curve.name for curve in curves if curve.name)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:.0f}" height="{height:.0f}" '
        f'viewBox="0 0 {width:.0f} {height:.0f}" role="img" '
        f'aria-label="{_inert(printable(summary)) or "No edges"}" font-size="{FONT_SIZE:g}" '
        'font-family="Helvetica, Arial, sans-serif">',
        '<rect width="100%" height="100%" fill="white"/>',
    ]
    for colour, dashed, points, ends, name in curves:
        dashes = f' stroke-dasharray="{DASHES[0]} {DASHES[1]}"' if dashed else ""
        parts.append(
            f"<g><title>{_inert(printable(name))}</title>"
            f'<path d="M{_xy(points[:1])}C{_xy(points[1:])}" fill="none" '
            f'stroke="{colour}" stroke-width="{STROKE}"{dashes}/>'
        )
        for corners, filled in ends:
            paint = f'fill="{colour}"' if filled else f'fill="white" stroke="{colour}"'
            parts.append(f'<polygon points="{_xy(corners)}" {paint}/>')
        parts.append("</g>")
    parts += [
        f'<rect x="{box.left:.1f}" y="{box.top:.1f}" width="{box.width:.1f}" '
        f'height="{box.height:.1f}" rx="{CORNER}" fill="{BOX_FILL}" stroke="{BOX_EDGE}"/>'
        for box in boxes
    ]
    for text, x, y, note in labels:
        style = f'font-size="{NOTE_SIZE:g}"' if note else 'text-anchor="middle"'
        parts.append(f'<text x="{x:.1f}" y="{y:.1f}" fill="{INK}" {style}>{_inert(text)}</text>')
    return "".join(parts) + "</svg>"


def _xy(points: Iterable[Point]) -> str:
    return " ".join(f"{x:.1f},{y:.1f}" for x, y in points)


def _inert(text: str) -> str:
    # XML has no way to write these two code points.
    return escape(re.sub("[\ufffe\uffff]", "\ufffd", text))


def write_png(graph: Graph, path: Path) -> None:
    from matplotlib.figure import Figure
    from matplotlib.patches import FancyBboxPatch, PathPatch, Polygon
    from matplotlib.path import Path as Outline

    fonts, lacking = _fonts_for(printable("".join(names_of(graph))))
    codes = {ord(character): f"[U+{ord(character):04X}]" for character in lacking}
    width, height, boxes, curves, labels = draw(
        graph, key=True, spell=lambda name: name.translate(codes), footnote=_NO_FONT * bool(codes)
    )
    figure = Figure(figsize=(width / 72, height / 72))  # so that a unit is a point
    axes = figure.add_axes((0, 0, 1, 1), xlim=(0, width), ylim=(height, 0))
    axes.set_axis_off()
    for colour, dashed, points, ends, _ in curves:
        outline = Outline(points, [Outline.MOVETO] + [Outline.CURVE4] * (len(points) - 1))
        dashes = (0, [dash / STROKE for dash in DASHES]) if dashed else "-"
        axes.add_artist(PathPatch(outline, fill=False, ec=colour, lw=STROKE, ls=dashes))
        for corners, filled in ends:
            fill, width_of_line = (colour, 0) if filled else ("white", 1)
            axes.add_artist(Polygon(corners, fc=fill, ec=colour, lw=width_of_line))
    rounded = f"round,pad=0,rounding_size={CORNER}"
    for box in boxes:
        axes.add_artist(FancyBboxPatch(box[:2], *box[2:], rounded, fc=BOX_FILL, ec=BOX_EDGE, lw=1))
    for text, x, y, note in labels:
        size, align = (NOTE_SIZE, "left") if note else (FONT_SIZE, "center")
        axes.text(
            x, y, text, size=size, ha=align, family=fonts, color=INK, parse_math=False, usetex=False
        )
    scale = min(PNG_SCALE, (PNG_PIXELS / (width * height)) ** 0.5, 60_000 / max(width, height))
    figure.savefig(path, format="png", dpi=72 * scale, facecolor="white")


def _fonts_for(text: str) -> tuple[list[str], set[str]]:
    """Installed fonts that between them have the text's characters, and any that none has."""
    from matplotlib.font_manager import FontProperties, findfont, fontManager, get_font

    lacking = {character for character in text if not character.isspace()}
    installed = {
        font.name
        for font in fontManager.ttflist
        if font.weight == 400 and not font.name.replace(" ", "").startswith("LastResort")
    }
    fonts: list[str] = []
    for name in ["DejaVu Sans", *sorted(installed)]:
        if fonts and not lacking:
            break
        try:
            known = get_font(findfont(FontProperties(family=[name]))).get_charmap()
        except (OSError, RuntimeError):
            continue
        found = {character for character in lacking if ord(character) in known}
        if found or not fonts:
            fonts.append(name)
            lacking -= found
    return fonts, lacking
