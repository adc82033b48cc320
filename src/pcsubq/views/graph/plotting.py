"""A graph as a PNG or a PDF, through matplotlib."""

from io import BytesIO
from typing import TYPE_CHECKING, Unpack

from pcsubq.causal.graphs.graph import Graph
from pcsubq.views.graph.drawing.arrange import draw, names_of
from pcsubq.views.graph.drawing.layout import Box
from pcsubq.views.graph.drawing.shapes import BAND, CORNER, DASHES, FONT_SIZE, NOTE_SIZE, Label
from pcsubq.views.graph.emphasis import Emphasis
from pcsubq.views.style.palette import PALETTE
from pcsubq.views.text import printable

if TYPE_CHECKING:
    from matplotlib.figure import Figure

PNG_SCALE = 2  # pixels for each of the SVG's
MOST_PIXELS = 30_000_000
LONGEST_SIDE = 60_000  # pixels; matplotlib can't draw much more

_NO_FONT = "No installed font has the characters shown as U+ codes. An SVG keeps them."


def to_png(graph: Graph, **emphasis: Unpack[Emphasis]) -> bytes:
    figure, file = _figure(graph, emphasis), BytesIO()
    width, height = figure.get_size_inches() * 72
    scale = min(
        PNG_SCALE, (MOST_PIXELS / (width * height)) ** 0.5, LONGEST_SIDE / max(width, height)
    )
    figure.savefig(file, format="png", dpi=72 * scale, facecolor="white")
    return file.getvalue()


def to_pdf(graph: Graph, **emphasis: Unpack[Emphasis]) -> bytes:
    from matplotlib import rc_context

    file = BytesIO()
    # TrueType keeps names searchable, and many journals refuse matplotlib's usual Type 3 fonts.
    with rc_context({"pdf.fonttype": 42, "pdf.use14corefonts": False}):
        _figure(graph, emphasis).savefig(
            file, format="pdf", facecolor="white", metadata={"CreationDate": None}
        )
    return file.getvalue()


def _figure(graph: Graph, emphasis: Emphasis) -> "Figure":
    from matplotlib.figure import Figure
    from matplotlib.patches import FancyBboxPatch, PathPatch, Polygon
    from matplotlib.path import Path

    fonts, lacking = _fonts_for(printable("".join(names_of(graph))))
    codes = {ord(character): f"[U+{ord(character):04X}]" for character in lacking}
    ((width, height, nodes, curves, tags, notes),) = draw(
        [graph],
        emphasis,
        key=True,
        spell=lambda name: name.translate(codes),
        footnote=_NO_FONT if codes else "",
    )
    figure = Figure(figsize=(width / 72, height / 72))  # so that a unit is a point
    axes = figure.add_axes((0, 0, 1, 1), xlim=(0, width), ylim=(height, 0))
    axes.set_axis_off()

    def patch(box: Box, fill: str, stroke: str | None) -> None:
        rounded = f"round,pad=0,rounding_size={min(CORNER, box.height / 2)}"
        axes.add_artist(FancyBboxPatch(box[:2], *box[2:], rounded, fc=_hex(fill), ec=_hex(stroke)))

    def write(label: Label, size: float, colour: str = "ink", align: str = "center") -> None:
        text, x, y = label
        style = {"size": size, "ha": align, "family": fonts, "color": _hex(colour)}
        axes.text(x, y, text, style, parse_math=False, usetex=False)

    for curve in curves:
        path = Path(curve.points, [Path.MOVETO] + [Path.CURVE4] * (len(curve.points) - 1))
        colour = _hex(curve.colour)
        dashes = (0, [dash / curve.width for dash in DASHES]) if curve.dashed else "-"
        axes.add_artist(PathPatch(path, fill=False, ec=_hex(curve.band), lw=BAND, zorder=0))
        axes.add_artist(PathPatch(path, fill=False, ec=colour, lw=curve.width, ls=dashes))
        for corners, filled in curve.ends:
            fill = colour if filled else "white"
            axes.add_artist(Polygon(corners, fc=fill, ec=colour, lw=1.2, joinstyle="round"))
    for node in nodes:
        patch(node.box, node.fill, node.stroke)
        for line in node.lines:
            write(line, FONT_SIZE)
    for box, label in tags:
        patch(box, "surface", None)
        write(label, NOTE_SIZE)
    for note in notes:
        write(note, NOTE_SIZE, "muted", "left")
    return figure


def _hex(colour: str | None) -> str:
    return PALETTE[colour].light if colour else "none"


def _fonts_for(text: str) -> tuple[list[str], set[str]]:
    """Installed fonts that between them have the text's characters, and any that none has."""
    from matplotlib.font_manager import FontProperties, findfont, fontManager, get_font

    lacking = {character for character in text if not character.isspace()}
    installed = {
        font.name
        for font in fontManager.ttflist
        if (font.weight, font.style, font.stretch) == (400, "normal", "normal")
        and not font.name.replace(" ", "").startswith("LastResort")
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
