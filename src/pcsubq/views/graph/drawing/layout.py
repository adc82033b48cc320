"""Where a graph's boxes and lines go: a layered layout, after Sugiyama, Tagawa and Toda (1981).

Causes stand above their effects. An edge that crosses a layer gets a slot of its own there, and
bends only in the gaps between layers, so no line ever runs through a box.
"""

from bisect import bisect_right, insort
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import accumulate, pairwise
from typing import NamedTuple

from pcsubq.causal.graphs.graph import Mark, MarkedEdge
from pcsubq.errors import LimitError

Point = tuple[float, float]

MARGIN = 16.0
BOX_GAP = 28.0
LINE_GAP = 14.0
PORT_GAP = 12.0  # between the ends of two lines on one side of a box
LAYER_GAP = 50.0
MAX_SLOTS = 50_000  # far past what anyone could read


class Box(NamedTuple):
    left: float
    top: float
    width: float
    height: float

    @property
    def centre(self) -> Point:
        return self.left + self.width / 2, self.top + self.height / 2

    def overlaps(self, other: "Box") -> bool:
        across = -other.width < other.left - self.left < self.width
        return across and -other.height < other.top - self.top < self.height


class Layout(NamedTuple):
    width: float
    height: float
    boxes: dict[str, Box]
    routes: list[tuple[Point, ...]]  # for each edge, from a to b; it is vertical at each point


@dataclass(eq=False, slots=True)
class _Slot:
    """A place in a layer, for a variable's box or (with no name) for a passing edge."""

    name: str | None
    layer: int
    width: float = 0.0
    x: float = 0.0
    above: list["_Slot"] = field(default_factory=list)
    below: list["_Slot"] = field(default_factory=list)


def lay_out(
    edges: Sequence[MarkedEdge], sizes: Mapping[str, tuple[float, float]], least_width: float = 0
) -> Layout:
    """`sizes` has each variable's least width and height. The edges may form cycles."""
    depth = _assign_layers(list(sizes), edges)
    slots = len(sizes) + sum(abs(depth[a] - depth[b]) for a, b, _ in edges)
    if slots > MAX_SLOTS:
        raise LimitError(
            f"A graph of {len(sizes):,} variables and {len(edges):,} edges is too large to draw. "
            "Save it as .dot instead."
        )
    nodes = {name: _Slot(name, depth[name]) for name in sizes}
    layers: list[list[_Slot]] = [[] for _ in range(max(depth.values(), default=0) + 1)]
    for node in nodes.values():
        layers[node.layer].append(node)
    chains = [_chain(nodes[a], nodes[b], layers) for a, b, _ in edges]
    for name, node in nodes.items():
        node.width = max(sizes[name][0], PORT_GAP * (max(len(node.above), len(node.below)) + 1))

    sweeps = max(2, min(12, 30_000 // (slots + 1)))
    _untangle(layers, sweeps)
    width = _spread(layers, 2 * sweeps, least_width)

    bands, top = [], MARGIN
    for layer in layers:
        height = max((sizes[slot.name][1] for slot in layer if slot.name is not None), default=0)
        bands.append((top, top + height))
        reach = max((abs(slot.x - other.x) for slot in layer for other in slot.below), default=0)
        top += height + min(3 * LAYER_GAP, max(LAYER_GAP, reach / 3.5))
    boxes = {}
    for name, node in nodes.items():
        top, bottom = bands[node.layer]
        boxes[name] = Box(node.x - node.width / 2, top, node.width, bottom - top)
    routes = [
        points if depth[a] < depth[b] else points[::-1]
        for (a, b, _), points in zip(edges, _trace(chains, bands), strict=True)
    ]
    return Layout(width, bands[-1][1] + MARGIN, boxes, routes)


def _assign_layers(names: list[str], edges: Sequence[MarkedEdge]) -> dict[str, int]:
    """Arrows point down, the ends of other edges are in different layers, and edges are short."""
    parents: dict[str, list[str]] = {name: [] for name in names}
    children: dict[str, list[str]] = {name: [] for name in names}
    around: dict[str, list[str]] = {name: [] for name in names}
    for a, b, marks in edges:
        around[a].append(b)
        around[b].append(a)
        if marks.at_b is Mark.ARROW and marks.at_a is not Mark.ARROW:
            parents[b].append(a)
            children[a].append(b)

    depth: dict[str, int] = {}
    waiting = {name: len(parents[name]) for name in names}
    while waiting:
        name = min(waiting, key=waiting.__getitem__)  # in a cycle, an arrow is left pointing up
        del waiting[name]
        for child in children[name]:
            if child in waiting:
                waiting[child] -= 1
        taken = {depth[other] for other in around[name] if other in depth}
        depth[name] = 1 + max((depth[p] for p in parents[name] if p in depth), default=-1)
        while depth[name] in taken:
            depth[name] += 1

    for name in [*reversed(depth)] * 3:
        levels = [depth[other] for other in around[name]]
        here = depth[name]
        first = max((depth[p] + 1 for p in parents[name] if depth[p] < here), default=0)
        last = min((depth[c] - 1 for c in children[name] if depth[c] > here), default=len(names))
        beside = {level + step for level in levels for step in (-1, 1)} - set(levels)
        choices = [here, *sorted(level for level in beside if first <= level <= last)]
        depth[name] = min(choices, key=lambda choice: sum(abs(choice - at) for at in levels))
    rank = {level: place for place, level in enumerate(sorted(set(depth.values())))}
    return {name: rank[level] for name, level in depth.items()}


def _chain(a: _Slot, b: _Slot, layers: list[list[_Slot]]) -> list[_Slot]:
    """An edge's slots from top to bottom, added to the layers that it passes."""
    upper, lower = (a, b) if a.layer < b.layer else (b, a)
    chain = [upper, *(_Slot(None, level) for level in range(upper.layer + 1, lower.layer)), lower]
    for slot in chain[1:-1]:
        layers[slot.layer].append(slot)
    for first, second in pairwise(chain):
        first.below.append(second)
        second.above.append(first)
    return chain


def _untangle(layers: list[list[_Slot]], sweeps: int) -> None:
    """Order each layer by its neighbours' mean place, and keep the order that crosses least."""

    def number(layer: list[_Slot]) -> None:
        for place, slot in enumerate(layer):
            slot.x = place

    for layer in layers:
        number(layer)
    fewest, best = _crossings(layers), [list(layer) for layer in layers]
    for sweep in range(sweeps):
        if not fewest:
            break
        for layer in layers[::-1] if sweep % 2 else layers:
            pulls = {slot: slot.below if sweep % 2 else slot.above for slot in layer}
            means = {
                slot: sum(other.x for other in others) / len(others) if others else slot.x
                for slot, others in pulls.items()
            }
            layer.sort(key=means.__getitem__)
            number(layer)
        for layer in layers * 2:
            _swap_neighbours(layer)
        if (crossings := _crossings(layers)) < fewest:
            fewest, best = crossings, [list(layer) for layer in layers]
    layers[:] = best


def _swap_neighbours(layer: list[_Slot]) -> None:
    for place in range(len(layer) - 1):
        left, right = layer[place], layer[place + 1]
        gain = sum(
            (mine.x > theirs.x) - (mine.x < theirs.x)
            for ours, others in ((left.above, right.above), (left.below, right.below))
            for mine in ours
            for theirs in others
        )
        if gain > 0:
            layer[place], layer[place + 1] = right, left
            left.x, right.x = right.x, left.x


def _crossings(layers: list[list[_Slot]]) -> int:
    count = 0
    for layer in layers:
        ends: list[float] = []
        for slot in layer:
            count += sum(len(ends) - bisect_right(ends, other.x) for other in slot.below)
            for other in slot.below:
                insort(ends, other.x)
    return count


def _spread(layers: list[list[_Slot]], sweeps: int, least_width: float) -> float:
    """Move each slot as near its neighbours as the layer's order allows. Return the width."""
    offsets = []
    for layer in layers:
        steps = (
            (left.width + right.width) / 2 + (BOX_GAP if left.width and right.width else LINE_GAP)
            for left, right in pairwise(layer)
        )
        offsets.append(list(accumulate(steps, initial=0.0)))
        for slot, offset in zip(layer, offsets[-1], strict=False):
            slot.x = offset - offsets[-1][-1] / 2
    rows = list(zip(layers, offsets, strict=True))
    for sweep in range(sweeps):
        for row in rows[::-1] if sweep % 2 else rows:
            _settle(*row)
    slots = [slot for layer in layers for slot in layer]
    left = min((slot.x - slot.width / 2 for slot in slots), default=0.0)
    right = max((slot.x + slot.width / 2 for slot in slots), default=0.0)
    width = max(right - left + 2 * MARGIN, least_width)
    for slot in slots:
        slot.x += (width - left - right) / 2
    return width


def _settle(layer: list[_Slot], offsets: list[float]) -> None:
    """Least squares under the order: slots that would collide move as one block."""
    blocks: list[tuple[float, float, int]] = []  # position less offset, weight, slots
    for slot, offset in zip(layer, offsets, strict=False):
        # Long edges pull harder, which straightens them.
        pulls = [(1 if slot.width or o.width else 6, o.x) for o in slot.above + slot.below]
        weight = sum(pull for pull, _ in pulls) or 0.01
        goal = (sum(pull * x for pull, x in pulls) / weight if pulls else 0.0) - offset
        size = 1
        while blocks and blocks[-1][0] > goal:
            other_goal, other_weight, other_size = blocks.pop()
            goal = (goal * weight + other_goal * other_weight) / (weight + other_weight)
            weight, size = weight + other_weight, size + other_size
        blocks.append((goal, weight, size))
    goals = (goal for goal, _, size in blocks for _ in range(size))
    for slot, offset, goal in zip(layer, offsets, goals, strict=False):
        slot.x = goal + offset


def _trace(chains: list[list[_Slot]], bands: list[Point]) -> list[tuple[Point, ...]]:
    """Each edge's points from top to bottom. Edges share a box's side in the order they leave."""
    sides: dict[tuple[_Slot, bool], list[tuple[float, int]]] = {}
    for number, chain in enumerate(chains):
        sides.setdefault((chain[0], True), []).append((chain[1].x, number))
        sides.setdefault((chain[-1], False), []).append((chain[-2].x, number))
    ports = {}
    for (node, leaving), lines in sides.items():
        step = min(2 * PORT_GAP, node.width / (len(lines) + 1))
        for place, (_, number) in enumerate(sorted(lines)):
            x = node.x + step * (place - (len(lines) - 1) / 2)
            ports[number, leaving] = (x, bands[node.layer][leaving])
    return [
        (
            ports[number, True],
            *((slot.x, y) for slot in chain[1:-1] for y in bands[slot.layer]),
            ports[number, False],
        )
        for number, chain in enumerate(chains)
    ]
