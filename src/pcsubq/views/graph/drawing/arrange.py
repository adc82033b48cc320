"""Graphs as plain shapes, from which every kind of picture is made."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial

from pcsubq.causal.graphs.graph import Graph, MarkedEdge
from pcsubq.views.graph.drawing.key import (
    NOTE_HEIGHT,
    KeyLine,
    draw_key,
    meanings,
    omissions,
    remark,
)
from pcsubq.views.graph.drawing.layout import MARGIN, Box, Point, lay_out
from pcsubq.views.graph.drawing.lettering import width_in_ems, wrap
from pcsubq.views.graph.drawing.shapes import (
    FONT_SIZE,
    LINE_HEIGHT,
    NOTE_SIZE,
    STROKE,
    Curve,
    Drawing,
    Label,
    Node,
    Tag,
    curve_through,
)
from pcsubq.views.graph.emphasis import Emphasis, crowding_edges, marked_edges, marked_variables
from pcsubq.views.graph.legend import edge_name
from pcsubq.views.text import printable

NAME_EMS = 11.0  # a longer name takes more lines
TAG_WIDTH, TAG_HEIGHT = 30.0, 14.0
_TAG_PLACES = (0.5, 0.4, 0.6, 0.3, 0.7, 0.2, 0.8)
_SUPPORT = "The share of resamples that join a pair is on its edge, unless it is 100%."

# A pair of variables, and which of its edges this is. Graphs in one layout share their lanes.
Lane = tuple[frozenset[str], int]


@dataclass(frozen=True)
class _Plan:
    """What one graph's picture holds, before anything has a place."""

    graph: Graph
    lanes: dict[Lane, MarkedEdge]
    bands: dict[MarkedEdge, str]
    supports: dict[MarkedEdge, float]
    left_out: set[MarkedEdge]

    def key_lines(self, *, any_marked: bool) -> list[KeyLine]:
        bands = {*self.bands.values(), *["marked"] * any_marked}
        lines = meanings(self.graph, list(self.lanes.values()), bands)
        return lines + (remark(_SUPPORT) if self.supports else [])


def names_of(graph: Graph) -> list[str]:
    """The variables, and any others that a model's edges bring in."""
    return list(dict.fromkeys([*graph.variables, *(n for edge in graph.edges for n in edge[:2])]))


def draw(
    graphs: Sequence[Graph],
    emphasis: Emphasis,
    *,
    key: bool,
    differences: bool = False,
    spell: Callable[[str], str] = str,
    footnote: str = "",
) -> list[Drawing]:
    """A drawing of each graph, all of one size, with each variable and edge in the same place.

    `key` adds what each kind of line means. `spell` gives the text to show for a name.
    """
    plans = [_plan(graph, emphasis, graphs if differences else ()) for graph in graphs]
    marked = marked_variables(emphasis)
    names = dict.fromkeys(name for graph in graphs for name in names_of(graph))
    lines = {name: wrap(spell(printable(name)), NAME_EMS) for name in names}
    keys = [
        [
            *(plan.key_lines(any_marked=bool(marked & names.keys())) if key else []),
            *omissions(plan.graph, plan.left_out),
            *remark(footnote),
        ]
        for plan in plans
    ]

    lanes: dict[Lane, MarkedEdge] = {}
    for plan in plans:
        lanes |= {lane: edge for lane, edge in plan.lanes.items() if lane not in lanes}
    layout = lay_out(
        list(lanes.values()),
        {name: _box_size(text) for name, text in lines.items()},
        least_width=max((line.right + MARGIN for each in keys for line in each), default=0),
    )
    routes = dict(zip(lanes, layout.routes, strict=True))
    longest_key = max(map(len, keys), default=0)
    height = layout.height + (NOTE_HEIGHT * longest_key + MARGIN / 2 if longest_key else 0)

    drawings = []
    for plan, key_lines in zip(plans, keys, strict=True):
        nodes = [
            _node(name, layout.boxes[name], lines[name], marked=name in marked)
            for name in names_of(plan.graph)
        ]
        curves = [
            _curve(plan, edge, routes[lane][:: 1 if edge.a == lanes[lane].a else -1])
            for lane, edge in plan.lanes.items()
        ]
        samples, notes = draw_key(plan.graph, key_lines, layout.height)
        tags = _tags(curves, nodes, plan.supports)
        drawings.append(Drawing(layout.width, height, nodes, curves + samples, tags, notes))
    return drawings


def _plan(graph: Graph, emphasis: Emphasis, compared_with: Sequence[Graph]) -> _Plan:
    marked = marked_edges(graph, emphasis)
    left_out = set() if emphasis.get("every_edge") else crowding_edges(graph, keep=marked)
    lanes = _lanes(edge for edge in graph.edges if edge not in left_out)
    others = [{edge_name(other, edge) for edge in other.edges} for other in compared_with]
    bands = dict.fromkeys(marked, "marked") | {
        edge: "apart"
        for edge in lanes.values()
        if any(edge_name(graph, edge) not in names for names in others)
    }
    supports = {}
    if support := emphasis.get("support"):
        supports = {edge: support(edge.a, edge.b) for (_, n), edge in lanes.items() if n == 0}
    return _Plan(graph, lanes, bands, supports, left_out)


def _lanes(edges: Iterable[MarkedEdge]) -> dict[Lane, MarkedEdge]:
    """A model's graph may repeat an edge, or join a variable to itself. Neither is drawn."""
    lanes = {}
    taken: Counter[frozenset[str]] = Counter()
    for edge in dict.fromkeys(edges):
        if len(pair := frozenset(edge[:2])) == 2:
            lanes[pair, taken[pair]] = edge
            taken[pair] += 1
    return lanes


def _box_size(lines: Sequence[str]) -> tuple[float, float]:
    width = FONT_SIZE * max(map(width_in_ems, lines)) + 20
    return max(40, width), LINE_HEIGHT * len(lines) + 14


def _node(name: str, box: Box, lines: Sequence[str], *, marked: bool) -> Node:
    x, y = box.centre
    first = y - LINE_HEIGHT * (len(lines) - 1) / 2 + 0.35 * FONT_SIZE
    labels = [Label(line, x, first + LINE_HEIGHT * number) for number, line in enumerate(lines)]
    return Node(name, box, labels, marked)


def _curve(plan: _Plan, edge: MarkedEdge, route: Sequence[Point]) -> Curve:
    name, width = edge_name(plan.graph, edge), STROKE
    if edge in plan.supports:
        name += f" ({plan.supports[edge]:.0%})"
        width = STROKE * (0.4 + plan.supports[edge] ** 2)
    curve = curve_through(route, plan.graph, edge.marks)
    return curve._replace(edge=edge, name=name, width=width, band=plan.bands.get(edge))


def _tags(
    curves: Sequence[Curve], nodes: Sequence[Node], supports: dict[MarkedEdge, float]
) -> list[Tag]:
    """Each support short of 100%, at the place on its edge where it covers least."""
    weak = [(c, supports[c.edge]) for c in curves if c.edge and supports.get(c.edge, 1) < 1]
    dots = [(c, Box(*c.at(step / 24), 0, 0)) for c in curves for step in range(24)] if weak else []
    taken = [node.box for node in nodes]

    def covered(curve: Curve, box: Box) -> tuple[int, int]:
        lines = sum(box.overlaps(dot) for other, dot in dots if other is not curve)
        return sum(map(box.overlaps, taken)), lines

    tags = []
    for curve, support in weak:
        boxes = [
            Box(x - TAG_WIDTH / 2, y - TAG_HEIGHT / 2, TAG_WIDTH, TAG_HEIGHT)
            for x, y in map(curve.at, _TAG_PLACES)
        ]
        taken.append(box := min(boxes, key=partial(covered, curve)))
        x, y = box.centre
        tags.append(Tag(box, Label(f"{support:.0%}", x, y + 0.35 * NOTE_SIZE)))
    return tags
