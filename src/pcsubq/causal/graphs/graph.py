"""The graph that the engine hands out: by name, immutable, and with a mark at each edge's ends."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import cached_property
from typing import Any, NamedTuple

from pcsubq.causal.refusals import Reason, Refusal

Pair = tuple[str, str]
Path = tuple[str, ...]


class Mark(StrEnum):
    """What an edge has at one end. A circle is a tail in some graphs and an arrowhead in others.

    >>> Mark("circle") is Mark.CIRCLE
    True
    """

    TAIL = auto()
    CIRCLE = auto()
    ARROW = auto()


class Marks(NamedTuple):
    """A kind of edge: the mark at each end, and whether every graph that fits has the edge.

    >>> Marks(Mark.TAIL, Mark.ARROW) == DIRECTED
    True
    """

    at_a: Mark
    at_b: Mark
    certain: bool = True


DIRECTED = Marks(Mark.TAIL, Mark.ARROW)  # a → b
UNDIRECTED = Marks(Mark.TAIL, Mark.TAIL)  # a – b
POSSIBLE = Marks(Mark.TAIL, Mark.TAIL, certain=False)
LINK = Marks(Mark.ARROW, Mark.ARROW)  # a ↔ b
POSSIBLE_LINK = Marks(Mark.ARROW, Mark.ARROW, certain=False)
PARTLY_DIRECTED = Marks(Mark.CIRCLE, Mark.ARROW)  # a o→ b
NONDIRECTED = Marks(Mark.CIRCLE, Mark.CIRCLE)  # a o–o b

# The edges that a graph can have, in the order in which it keeps them.
_OF_ARROWS = (DIRECTED, UNDIRECTED, POSSIBLE, LINK, POSSIBLE_LINK)
_OF_ANCESTRY = tuple(
    marks._replace(certain=certain)
    for certain in (True, False)
    for marks in (DIRECTED, PARTLY_DIRECTED, NONDIRECTED, LINK)
)


class MarkedEdge(NamedTuple):
    """An edge between the variables `a` and `b`, with its `marks`.

    >>> MarkedEdge("mud", "rain", Marks(Mark.ARROW, Mark.TAIL)).turned()[:2]
    ('rain', 'mud')
    """

    a: str
    b: str
    marks: Marks

    def turned(self) -> "MarkedEdge":
        """The same edge, read from its other end."""
        at_a, at_b, certain = self.marks
        return MarkedEdge(self.b, self.a, Marks(at_b, at_a, certain))


class GraphKind(StrEnum):
    """What a graph stands for.

    >>> Graph(("A", "B"), undirected=[("A", "B")]).kind
    <GraphKind.CPDAG: 'cpdag'>
    """

    DAG = auto()  # arrows alone
    ADMG = auto()  # arrows and links: a DAG with hidden common causes
    CPDAG = auto()  # arrows and undirected edges: DAGs that share their adjacencies
    SUMMARY = auto()  # what any other set of graphs agrees on, such as edges that may be absent
    PAG = auto()  # a partial ancestral graph, whose marks speak of ancestry


@dataclass(frozen=True, init=False, repr=False)
class Graph:
    """One causal graph, or what a set of them agree on.

    Args:
        variables: Every variable's name.
        directed: The arrows (cause, effect) that every graph has.
        undirected: The pairs that always have an arrow, but not always the same way.
        possible: The pairs that have an arrow in only some graphs.
        links: The pairs a ↔ b that always have a hidden common cause. They may have an arrow too.
        possible_links: The pairs that have one in only some graphs.
        edges: Any further edges, by their marks. One given as b ← a is kept as a → b.
        ancestral: Whether it is a PAG. Its a → b is a cause that need not be direct, its a ↔ b
            says that neither causes the other, and it alone can have circles.

    >>> graph = Graph(("rain", "mud"), directed=[("rain", "mud")], links=[("rain", "mud")])
    >>> graph.kind.value, [(edge.marks.at_a.value, edge.marks.at_b.value) for edge in graph.edges]
    ('admg', [('tail', 'arrow'), ('arrow', 'arrow')])
    """

    variables: tuple[str, ...]
    edges: tuple[MarkedEdge, ...]
    ancestral: bool

    def __init__(
        self,
        variables: Iterable[str],
        directed: Iterable[Pair] = (),
        undirected: Iterable[Pair] = (),
        possible: Iterable[Pair] = (),
        *,
        links: Iterable[Pair] = (),
        possible_links: Iterable[Pair] = (),
        edges: Iterable[MarkedEdge] = (),
        ancestral: bool = False,
    ) -> None:
        lists = zip(
            _OF_ARROWS, (directed, undirected, possible, links, possible_links), strict=True
        )
        every = [MarkedEdge(a, b, marks) for marks, pairs in lists for a, b in pairs]
        if edges or ancestral:
            every = _in_order([*every, *edges], _OF_ANCESTRY if ancestral else _OF_ARROWS)
        vars(self).update(variables=tuple(variables), edges=tuple(every), ancestral=ancestral)

    @cached_property
    def kind(self) -> GraphKind:
        if self.ancestral:
            return GraphKind.PAG
        others = {edge.marks for edge in self.edges} - {DIRECTED}
        if not others:
            return GraphKind.DAG
        if others == {UNDIRECTED}:
            return GraphKind.CPDAG
        return GraphKind.ADMG if others == {LINK} else GraphKind.SUMMARY

    def pairs(self, marks: Marks) -> tuple[Pair, ...]:
        """The ends of each edge that has these marks."""
        return tuple([(a, b) for a, b, its_marks in self.edges if its_marks == marks])

    @cached_property
    def directed(self) -> tuple[Pair, ...]:
        return self.pairs(DIRECTED)

    @cached_property
    def undirected(self) -> tuple[Pair, ...]:
        return self.pairs(UNDIRECTED)

    @cached_property
    def possible(self) -> tuple[Pair, ...]:
        return self.pairs(POSSIBLE)

    @cached_property
    def links(self) -> tuple[Pair, ...]:
        return self.pairs(LINK)

    @cached_property
    def possible_links(self) -> tuple[Pair, ...]:
        return self.pairs(POSSIBLE_LINK)

    def to_dict(self) -> dict[str, Any]:
        """The edges as JSON data: a PAG's `marks`, or else a list of pairs for each kind."""
        if self.ancestral:
            marked = [
                {"a": a, "b": b, "at_a": at_a.value, "at_b": at_b.value, "certain": certain}
                for a, b, (at_a, at_b, certain) in self.edges
            ]
            return {"marks": marked}
        return {name: [list(pair) for pair in pairs] for name, pairs in self._lists().items()}

    def _lists(self) -> dict[str, tuple[Pair, ...]]:
        lists = {
            "directed": self.directed,
            "undirected": self.undirected,
            "possible": self.possible,
        }
        if self.links or self.possible_links:
            lists |= {"links": self.links, "possible_links": self.possible_links}
        return lists

    def __repr__(self) -> str:
        parts = {"edges": self.edges, "ancestral": True} if self.ancestral else self._lists()
        listed = "".join(f", {name}={value!r}" for name, value in parts.items())
        return f"Graph(variables={self.variables!r}{listed})"


def _in_order(edges: Iterable[MarkedEdge], kinds: tuple[Marks, ...]) -> list[MarkedEdge]:
    """The edges kind by kind, each read from the end that its kind starts at."""
    oriented = [edge if edge.marks in kinds else edge.turned() for edge in edges]
    for edge in oriented:
        if edge.marks not in kinds:
            raise Refusal(Reason.MARKS_OF_ANOTHER_KIND, edge=[edge.b, edge.a])
    return sorted(oriented, key=lambda edge: kinds.index(edge.marks))
