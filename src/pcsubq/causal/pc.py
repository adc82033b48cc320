"""The PC algorithm (Spirtes, Glymour and Scheines, 2000), one small step at a time.

A model's answer to one step is the input to the next, so these functions take any set of edges,
however wrong, and do just what the procedure says.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import combinations
from typing import NamedTuple

from pcsubq.causal.graphs.graph import Graph, Mark, Pair
from pcsubq.causal.statements import (
    Claim,
    Independence,
    Knowledge,
    PagEdge,
    Premise,
    Randomised,
    Relation,
)


class Edge(NamedTuple):
    tail: str
    head: str
    directed: bool

    @property
    def undirected(self) -> "Edge":
        return link(self.tail, self.head)


def link(a: str, b: str) -> Edge:
    """The undirected edge a - b, which equals b - a."""
    return Edge(min(a, b), max(a, b), directed=False)


def arrow(cause: str, effect: str) -> Edge:
    return Edge(cause, effect, directed=True)


class Triple(NamedTuple):
    """A path of two edges."""

    start: str
    middle: str
    end: str


def triple(a: str, middle: str, b: str) -> Triple:
    """The path a - middle - b, which equals its reverse."""
    return Triple(min(a, b), middle, max(a, b))


Edges = frozenset[Edge]
Triples = frozenset[Triple]
Separators = Mapping[Edge, list[tuple[str, ...]]]


def edges_of(graph: Graph) -> Edges:
    return frozenset(
        [*(arrow(*pair) for pair in graph.directed), *(link(*pair) for pair in graph.undirected)]
    )


def graph_of(edges: Edges, variables: Iterable[str] = ()) -> Graph:
    """The graph on `variables` and on any further names that the edges use."""
    ordered = sorted(edges)
    return Graph(
        tuple(dict.fromkeys([*variables, *variables_of(edges)])),
        directed=tuple((edge.tail, edge.head) for edge in ordered if edge.directed),
        undirected=tuple((edge.tail, edge.head) for edge in ordered if not edge.directed),
    )


def variables_of(edges: Edges) -> list[str]:
    return sorted({name for edge in edges for name in (edge.tail, edge.head)})


def links_of(edges: Iterable[Edge]) -> Edges:
    return frozenset(edge.undirected for edge in edges)


def neighbours(edges: Edges) -> dict[str, list[str]]:
    around = defaultdict(list)
    for a, b, _ in sorted(links_of(edges)):
        if a != b:
            around[a].append(b)
            around[b].append(a)
    return dict(sorted(around.items()))


def separators(premise: Premise) -> Separators:
    """For each pair stated to be independent, the sets given which it is."""
    found = defaultdict(list)
    for statement in premise.statements:
        if isinstance(statement, Independence):
            found[link(statement.x, statement.y)].append(statement.given)
    return dict(found)


def complete_graph(variables: Iterable[str]) -> Edges:
    return frozenset(link(a, b) for a, b in combinations(variables, 2))


def remove_separated(edges: Edges, separated: Separators) -> Edges:
    return links_of(edges).difference(separated)


def two_edge_paths(edges: Edges) -> Triples:
    return frozenset(
        triple(a, middle, b)
        for middle, around in neighbours(edges).items()
        for a, b in combinations(around, 2)
    )


def unshielded(paths: Triples, edges: Edges) -> Triples:
    """The paths whose two ends are not adjacent."""
    adjacent = links_of(edges)
    return frozenset(path for path in paths if link(path.start, path.end) not in adjacent)


def is_v_structure(path: Triple, separated: Separators) -> bool:
    """start → middle ← end, if the middle is in no set that separates the ends."""
    return all(path.middle not in given for given in separated.get(link(path.start, path.end), ()))


def v_structure_arrows(candidates: Triples, separated: Separators) -> Edges:
    return frozenset(
        arrow(end, path.middle)
        for path in candidates
        if is_v_structure(path, separated)
        for end in (path.start, path.end)
    )


def known_arrows(premise: Premise, skeleton: Edges) -> dict[Edge, Knowledge]:
    """The arrows that causal knowledge puts on an edge outright, each with its statement."""
    return {
        edge: known
        for known in premise.statements
        if isinstance(known, Knowledge)
        for edge in _directions(known, premise.variables)
        if edge.undirected in skeleton
    }


def _directions(known: Knowledge, variables: Iterable[str]) -> list[Edge]:
    """The way that some edges must point, if they are there."""
    match known:
        case Claim(relation, a, b, negated=False) if relation in _FORWARD:
            return [arrow(a, b)]
        case Claim(Relation.DIRECT_CAUSE | Relation.CAUSE, a, b, negated=True):
            return [arrow(b, a)]
        case Randomised(variable):
            return [arrow(variable, other) for other in variables]
        case PagEdge(a, b, Mark.TAIL, _) | PagEdge(a, b, _, Mark.ARROW):
            return [arrow(a, b)]
        case PagEdge(a, b, _, Mark.TAIL) | PagEdge(a, b, Mark.ARROW, _):
            return [arrow(b, a)]
    return []


# With any of these, an edge b → a would close a cycle.
_FORWARD = (Relation.DIRECT_CAUSE, Relation.CAUSE, Relation.MEDIATED)


def orient(edges: Edges, arrows: Iterable[Edge]) -> Edges:
    """The graph with each arrow in the place of its undirected edge."""
    used = {edge for edge in arrows if edge.directed and edge.undirected in edges}
    return (edges - links_of(used)) | used


def arrow_away(path: Triple, edges: Edges) -> Edge | None:
    """Meek's rule 1 on one path: a → middle - b gives middle → b, if a and b aren't adjacent."""
    for a, b in ((path.start, path.end), (path.end, path.start)):
        shielded = not edges.isdisjoint((link(a, b), arrow(a, b), arrow(b, a)))
        if arrow(a, path.middle) in edges and link(path.middle, b) in edges and not shielded:
            return arrow(path.middle, b)
    return None


def orient_away(edges: Edges, paths: Triples) -> Edges:
    """One pass of rule 1, from the arrows that the graph has at the start."""
    return orient(edges, filter(None, (arrow_away(path, edges) for path in paths)))


def arrows_to_find(claim: Claim, edges: Edges) -> dict[str | None, tuple[Pair, ...]] | None:
    """The paper's test of a hypothesis: for each middle variable, the arrows that would show it.

    None for a hypothesis that the paper has no test for.
    """
    a, b = claim.a, claim.b
    others = [name for name in variables_of(edges) if name not in (a, b)]
    match None if claim.negated else claim.relation:
        case Relation.DIRECT_CAUSE:
            return {None: ((a, b),)}
        case Relation.MEDIATED:
            return {other: ((a, other), (other, b)) for other in others}
        case Relation.COMMON_EFFECT:
            return {other: ((a, other), (b, other)) for other in others}
        case Relation.COMMON_CAUSE:
            return {other: ((other, a), (other, b)) for other in others}
    return None


def is_drawn(claim: Claim, edges: Edges) -> bool | None:
    """Whether the graph's arrows show the hypothesis over at most one middle variable."""
    wanted = arrows_to_find(claim, edges)
    if wanted is None:
        return None
    return any(all(arrow(*pair) in edges for pair in pairs) for pairs in wanted.values())
