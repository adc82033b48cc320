"""The graph that the engine works on: partly directed, with sets of nodes as bit masks."""

from collections.abc import Iterable, Iterator, Sequence

from pcsubq.causal.graphs.graph import Graph

Arrow = tuple[int, int]


def members(nodes: int) -> Iterator[int]:
    """The nodes of a mask, lowest first."""
    while nodes:
        lowest = nodes & -nodes
        yield lowest.bit_length() - 1
        nodes ^= lowest


def mask(nodes: Iterable[int]) -> int:
    """The mask of some distinct nodes."""
    return sum(1 << node for node in nodes)


def first(nodes: int) -> int:
    return (nodes & -nodes).bit_length() - 1


class Pdag:
    """Each list holds a mask per node. Edges get directed, but are never added or removed."""

    __slots__ = ("adjacent", "children", "parents", "undirected")

    def __init__(self, adjacent: list[int]) -> None:
        self.adjacent = adjacent
        self.undirected = adjacent.copy()
        self.parents = [0] * len(adjacent)
        self.children = [0] * len(adjacent)

    @classmethod
    def of_edges(cls, size: int, arrows: Sequence[Arrow], lines: Iterable[Arrow] = ()) -> "Pdag":
        adjacent = [0] * size
        for a, b in (*arrows, *lines):
            adjacent[a] |= 1 << b
            adjacent[b] |= 1 << a
        pdag = cls(adjacent)
        for tail, head in arrows:
            pdag.direct(tail, head)
        return pdag

    def copy(self) -> "Pdag":
        twin = Pdag(self.adjacent)
        twin.undirected[:] = self.undirected
        twin.parents[:] = self.parents
        twin.children[:] = self.children
        return twin

    def direct(self, tail: int, head: int) -> None:
        self.children[tail] |= 1 << head
        self.parents[head] |= 1 << tail
        self.undirected[tail] &= ~(1 << head)
        self.undirected[head] &= ~(1 << tail)

    def arrows(self) -> list[Arrow]:
        return [(a, b) for a, heads in enumerate(self.children) if heads for b in members(heads)]

    def lines(self) -> list[Arrow]:
        """The undirected edges, each once."""
        return [(a, b) for a, ends in enumerate(self.undirected) for b in members(ends >> a << a)]

    def named(self, names: tuple[str, ...]) -> Graph:
        return Graph(
            names,
            directed=tuple((names[a], names[b]) for a, b in self.arrows()),
            undirected=tuple((names[a], names[b]) for a, b in self.lines()),
        )

    def extension(self, *, backwards: bool = False) -> "Pdag | None":
        """A DAG that keeps the arrows and adds no v-structure, or None if there is none.

        Dor and Tarsi (1992): take away, one by one, a node that can come last. Free edges follow
        the order of the nodes, or go against it if `backwards`.
        """
        dag = self.copy()
        left = candidates = (1 << len(self.adjacent)) - 1
        while candidates:
            node = first(candidates) if backwards else candidates.bit_length() - 1
            candidates ^= 1 << node
            if dag.children[node] & left:
                continue
            around = dag.adjacent[node] & left
            if loose := dag.undirected[node]:
                others = list(members(loose))
                if any(around & ~dag.adjacent[other] != 1 << other for other in others):
                    continue
                for other in others:
                    dag.direct(other, node)
            left ^= 1 << node
            candidates |= around
        return None if left else dag
