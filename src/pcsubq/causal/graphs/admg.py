"""One causal graph with hidden common causes: an acyclic directed mixed graph (ADMG)."""

from collections.abc import Iterable, Iterator

from pcsubq.causal.graphs.graph import Graph
from pcsubq.causal.graphs.numbering import Goal, Part, Tie
from pcsubq.causal.graphs.pdag import Arrow, Pdag, members
from pcsubq.causal.graphs.relations import Extensions
from pcsubq.causal.graphs.separation import closure, inseparable, passes
from pcsubq.causal.limits import Deadline
from pcsubq.causal.statements import Relation


class Admg:
    """Arrows that form no cycle, and links a ↔ b. A pair can have both, and a DAG has no links.

    `dag` is the graph with a node of its own for each link, numbered after the `size` named ones.
    Separation and the eight relations are defined on that DAG, so they are read from it.
    """

    __slots__ = ("_extensions", "arrows", "dag", "links", "size", "unobserved")

    def __init__(
        self, size: int, arrows: Iterable[Arrow], links: Iterable[Arrow] = (), unobserved: int = 0
    ) -> None:
        self.size = size
        self.arrows = sorted(arrows)
        self.links = sorted({(min(link), max(link)) for link in links})
        self.unobserved = unobserved  # the named nodes that no separating set may hold
        forks = [(cause, end) for cause, link in enumerate(self.links, size) for end in link]
        self.dag = Pdag.of_edges(size + len(self.links), self.arrows + forks)
        self._extensions = Extensions(self.dag)

    def with_edges(self, arrows: Iterable[Arrow], links: Iterable[Arrow]) -> "Admg":
        """Another graph on the same nodes."""
        return Admg(self.size, arrows, links, self.unobserved)

    @property
    def observed(self) -> int:
        return (1 << self.size) - 1 ^ self.unobserved

    @property
    def acyclic(self) -> bool:
        return self.dag.extension() is not None

    def meets(self, goal: Goal) -> bool:
        relation, a, b, wanted = goal
        if relation is Relation.DIRECT_CAUSE:
            return bool(self.dag.children[a] >> b & 1) is wanted
        if relation is Tie.LINK:
            return bool((self.dag.parents[a] & self.dag.parents[b]) >> self.size) is wanted
        if relation is Tie.INSEPARABLE:
            return inseparable(self.dag, a, b, self.observed) is wanted
        return self._extensions.meets(goal)

    def satisfies(self, said: Part, deadline: Deadline) -> bool:
        """Whether every dependence, independence and piece of knowledge holds."""
        tests, goals = said
        return passes(self.dag, tests, deadline) and all(map(self.meets, goals))

    def joined(self) -> list[int]:
        """Per named node, those with which it has an arrow or a link."""
        joined = [ends & (1 << self.size) - 1 for ends in self.dag.adjacent[: self.size]]
        for a, b in self.links:
            joined[a] |= 1 << b
            joined[b] |= 1 << a
        return joined

    def induced(self, besides: list[int]) -> Iterator[Arrow]:
        """The observed pairs, `besides` some, that an inducing path joins by way of a hidden node.

        Such a path stays in one district (nodes that hidden causes tie together), but for a parent
        at either end. A pair may come more than once.
        """
        dag, observed = self.dag, self.observed
        hidden = (1 << len(dag.parents)) - 1 ^ observed
        ties = [
            parents & hidden | (children if hidden >> node & 1 else 0)
            for node, (parents, children) in enumerate(zip(dag.parents, dag.children, strict=True))
        ]
        while hidden:
            family = district = closure(ties, hidden & -hidden)
            hidden &= ~district
            for node in members(district):
                family |= dag.parents[node]
            for a in members(family & observed):
                for b in members(family & observed & ~besides[a] & -2 << a):
                    if inseparable(dag, a, b, observed):
                        yield a, b

    def has_skeleton(self, adjacent: list[int]) -> bool:
        """Whether these are just the observed pairs that no observed set separates."""
        observed = self.observed
        for a, joined in enumerate(self.joined()):
            if observed >> a & 1 and (differ := (joined & observed ^ adjacent[a]) & -2 << a):
                if differ & joined:
                    return False
                if not all(inseparable(self.dag, a, b, observed) for b in members(differ)):
                    return False
        return not any(self.induced(adjacent))

    def named(self, names: tuple[str, ...]) -> Graph:
        return Graph(
            names,
            directed=[(names[a], names[b]) for a, b in self.arrows],
            links=[(names[a], names[b]) for a, b in self.links],
        )
