"""The graphs that fit a premise and differ from a given one at just one pair.

A graph that the solver has found is hard to come by, and its neighbours often answer the next
questions. All of them are checked together, in less time than one call to the solver takes.
"""

from collections.abc import Iterator
from itertools import combinations, product
from random import Random
from typing import NamedTuple

from pcsubq.causal.graphs.admg import Admg
from pcsubq.causal.graphs.lanes import connected_in_lanes
from pcsubq.causal.graphs.numbering import Numbering, Part
from pcsubq.causal.graphs.pdag import Arrow, mask
from pcsubq.causal.graphs.separation import closure

_MOST_PAIRS = 55  # every pair of 11 variables; of more, a sample


class _Change(NamedTuple):
    """The arrows and the links that are switched on or off."""

    arrows: frozenset[Arrow]
    links: frozenset[Arrow]


class Neighbours:
    """Finds the neighbours that agree with all that is `said`. Sets of its tests are masks."""

    def __init__(self, numbering: Numbering, said: Part) -> None:
        nodes, tests = range(len(numbering.names)), list(enumerate(said.tests))
        self._said = said
        self._hidden_causes = numbering.hidden_causes
        self._pairs = list(combinations(nodes, 2))
        self._chance = Random(0)
        self._sources = [mask(n for n, (x, _, _, _) in tests if x == node) for node in nodes]
        self._targets = [mask(n for n, (_, y, _, _) in tests if y == node) for node in nodes]
        self._held = [mask(n for n, (_, _, z, _) in tests if z >> node & 1) for node in nodes]
        self._dependent = mask(n for n, (_, _, _, independent) in tests if not independent)

    def around(self, graph: Admg) -> Iterator[Admg]:
        changes = list(self._changes(graph))
        for change, failed in zip(changes, self._failed_tests(graph, changes), strict=True):
            if not failed:
                neighbour = graph.with_edges(
                    change.arrows.symmetric_difference(graph.arrows),
                    change.links.symmetric_difference(graph.links),
                )
                if all(map(neighbour.meets, self._said.goals)):
                    yield neighbour

    def _changes(self, graph: Admg) -> Iterator[_Change]:
        """Every other way to join one pair that makes no cycle."""
        children = graph.dag.children
        effects = [closure(children, children[node]) for node in range(graph.size)]
        remote = [0] * graph.size  # what each node causes by way of another
        for tail, head in graph.arrows:
            remote[tail] |= effects[head]
        for a, b in self._chance.sample(self._pairs, min(len(self._pairs), _MOST_PAIRS)):
            ways = (a, b), (b, a)
            present = frozenset(way for way in ways if children[way[0]] >> way[1] & 1)
            arrows = [present, *(present ^ {(x, y)} for x, y in ways if not remote[y] >> x & 1)]
            links = [frozenset(), *[frozenset([(a, b)])] * self._hidden_causes]
            yield from filter(any, map(_Change._make, product(arrows, links)))

    def _failed_tests(self, graph: Admg, changes: list[_Change]) -> list[int]:
        """For each change, the tests that then fail. Each change has a lane for each test."""
        width = len(self._said.tests)
        block = (1 << width) - 1
        starts = [place * width for place in range(len(changes))]
        repeat = mask(starts)
        arrows = dict.fromkeys(graph.arrows, block * repeat)
        links = dict.fromkeys(graph.links, block * repeat)
        for start, change in zip(starts, changes, strict=True):
            for edges, switched in (arrows, change.arrows), (links, change.links):
                for edge in switched:
                    edges[edge] = edges.get(edge, 0) ^ block << start
        sources, held = ([each * repeat for each in side] for side in (self._sources, self._held))
        reached = connected_in_lanes(arrows, links, sources, held)
        dependent = sum(
            lanes & targets * repeat for lanes, targets in zip(reached, self._targets, strict=True)
        )
        failed = dependent ^ self._dependent * repeat
        return [failed >> start & block for start in starts]
