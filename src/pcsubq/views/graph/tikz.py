"""A graph as a TikZ picture, for a paper. It needs no package but `tikz`."""

import re
from collections.abc import Iterator
from typing import Unpack

from pcsubq.causal.graphs.graph import Graph
from pcsubq.errors import LimitError
from pcsubq.views.graph.drawing.arrange import draw
from pcsubq.views.graph.drawing.layout import Box, Point
from pcsubq.views.graph.drawing.shapes import BAND, CORNER, DASHES, FONT_SIZE, Curve, Drawing, Node
from pcsubq.views.graph.emphasis import Emphasis
from pcsubq.views.latex import escape_latex
from pcsubq.views.style.palette import PALETTE

UNIT = 10 / FONT_SIZE  # points for each pixel, so that names are set in 10 points
LONGEST_SIDE = 16_000  # pixels; TeX can't hold a number or a length past 16,384

# A character that plain LaTeX lacks is set if the document's font has it, and else is shown as its
# code. A line that comes out wider than its box is then shrunk to fit.
_RARE_CHARACTERS = r"""  \def\rare#1#2{\ifdefined\Umathchar
    \iffontchar\font"#1 #2\else[U+#1]\fi
  \else\ifnum\pdfstrcmp{\csname f@encoding\endcsname}{OT1}=0 [U+#1]%
    \else\ifcsname u8:\detokenize{#2}\endcsname#2\else[U+#1]\fi\fi\fi}
  \def\within#1#2{\resizebox{\ifdim\width>#1 #1\else\width\fi}{!}{#2}}"""


def to_tikz(graph: Graph, *, key: bool = False, **emphasis: Unpack[Emphasis]) -> str:
    r"""One `tikzpicture`, to `\input` into a document that has `\usepackage{tikz}`.

    Args:
        graph: The graph to draw, with causes above their effects.
        key: Whether to add what each kind of line means.
        **emphasis: As for `to_svg`.

    >>> r"{R\&D}" in to_tikz(Graph(("R&D", "sales"), [("R&D", "sales")]))
    True
    """
    (drawing,) = draw([graph], emphasis, key=key)
    if max(drawing.width, drawing.height) > LONGEST_SIDE:
        raise LimitError("This graph is too large for TeX to draw. Save it as .pdf instead.")
    body = [f"  {line}" for line in _commands(drawing)]
    used = set(re.findall(r"=pc-([\w-]+)", "\n".join(body))) | {"ink", "muted"}
    lines = [
        r"% Needs \usepackage{tikz}.",
        rf"\begin{{tikzpicture}}[x={UNIT:.4f}pt, y=-{UNIT:.4f}pt, line join=round,",
        r"    vertex/.style={text=pc-ink, font=\sffamily\fontsize{10}{13}\selectfont,",
        f"      align=center, inner sep=0pt, rounded corners={_points(CORNER)}}},",
        r"    note/.style={font=\sffamily\fontsize{8}{10}\selectfont, inner sep=0pt},",
        f"    possible/.style={{dash pattern=on {_points(DASHES[0])} off {_points(DASHES[1])}}}]",
        *(
            rf"  \definecolor{{pc-{name}}}{{HTML}}{{{colour.light[1:].upper()}}}"
            for name, colour in PALETTE.items()
            if name in used
        ),
        *([] if all(line.isascii() for line in body) else [_RARE_CHARACTERS]),
        *body,
        r"\end{tikzpicture}",
    ]
    return "\n".join(lines) + "\n"


def _commands(drawing: Drawing) -> Iterator[str]:
    for curve in drawing.curves:
        if curve.band:
            yield rf"\draw[draw=pc-{curve.band}, line width={_points(BAND)}] {_path(curve)};"
    for curve in drawing.curves:
        if curve.colour:
            yield from _edge(curve)
    for number, node in enumerate(drawing.nodes):
        style = f"vertex, draw=pc-{node.stroke}, fill=pc-{node.fill}"
        place = f"(v{number}) at {_at(node.box.centre)}"
        yield rf"\node[{style}, {_size(node.box)}] {place} {_name(node)};"
    for box, label in drawing.tags:
        style = f"note, text=pc-ink, fill=white, {_size(box)}"
        yield rf"\node[{style}] at {_at(box.centre)} {{{escape_latex(label.text)}}};"
    for text, x, y in drawing.notes:
        style = "note, text=pc-muted, anchor=base west"
        yield rf"\node[{style}] at {_at((x, y))} {{{escape_latex(text)}}};"


def _edge(curve: Curve) -> Iterator[str]:
    ink, dashes = f"draw=pc-{curve.colour}", ", possible" if curve.dashed else ""
    yield rf"\draw[{ink}, line width={_points(curve.width)}{dashes}] {_path(curve)};"
    for corners, filled in curve.ends:
        fill = f"pc-{curve.colour}" if filled else "white"
        outline = " -- ".join(map(_at, corners))
        yield rf"\draw[{ink}, fill={fill}, line width={_points(1.2)}] {outline} -- cycle;"


def _name(node: Node) -> str:
    lines = []
    for label in node.lines:
        line = escape_latex(label.text)
        if not line.isascii():
            line = re.sub(r"[^\0-\x7f]", lambda c: rf"\rare{{{ord(c[0]):04X}}}{{{c[0]}}}", line)
            line = rf"\within{{{_points(node.box.width - 8)}}}{{{line}}}"
        lines.append(line)
    # The braces stop a leading "[" from being read as part of the line break before it.
    return "{" + r"\\{}".join(lines) + "}"


def _path(curve: Curve) -> str:
    start, *rest = map(_at, curve.points)
    segments = zip(rest[::3], rest[1::3], rest[2::3], strict=True)
    return start + "".join(f" .. controls {a} and {b} .. {end}" for a, b, end in segments)


def _size(box: Box) -> str:
    return f"minimum width={_points(box.width)}, minimum height={_points(box.height)}"


def _at(point: Point) -> str:
    return "({:.1f},{:.1f})".format(*point)


def _points(pixels: float) -> str:
    return f"{pixels * UNIT:.1f}pt"
