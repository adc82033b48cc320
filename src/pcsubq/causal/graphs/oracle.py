"""From a graph to the statements that are true of it."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cache, partial
from itertools import combinations
from math import comb

from pcsubq.causal.assumptions import Assumptions
from pcsubq.causal.graphs.admg import Admg
from pcsubq.causal.graphs.fci import orient
from pcsubq.causal.graphs.graph import Graph, GraphKind, Mark
from pcsubq.causal.graphs.numbering import Numbering
from pcsubq.causal.graphs.pag import Pag
from pcsubq.causal.graphs.pdag import Pdag, members
from pcsubq.causal.graphs.separation import best_separator, connected, skeleton
from pcsubq.causal.limits import MAX_STATEMENTS
from pcsubq.causal.refusals import PastLimit, Reason, Refusal
from pcsubq.causal.statements import Dependence, Independence, PagEdge, Premise

Ball = Callable[[int, int], int]  # `connected`, for one graph


def admg_of(numbering: Numbering, graph: Graph) -> Admg:
    """A graph of arrows and links, on numbered nodes."""
    if graph.kind not in (GraphKind.DAG, GraphKind.ADMG):
        raise Refusal(Reason.NOT_DIRECTED)
    arrows, links = (map(numbering.edge, pairs) for pairs in (graph.directed, graph.links))
    admg = Admg(len(numbering.names), arrows, links, numbering.unobserved)
    if not admg.acyclic:
        raise Refusal(Reason.CYCLIC)
    return admg


def d_separated(graph: Graph, x: str, y: str, given: Iterable[str] = ()) -> bool:
    """Whether x and y are independent in a DAG, each of whose links is a hidden node of its own."""
    numbering = Numbering(graph.variables)
    [(source, target, mask, _)], _ = numbering.statements((Independence(x, y, tuple(given)),))
    return not connected(admg_of(numbering, graph).dag, source, mask) >> target & 1


def premise_of(graph: Graph, *, every_independence: bool, without: Iterable[str] = ()) -> Premise:
    """The closed premise of a graph: its correlations, then its independences, pair by pair.

    The graph is a DAG with any links, or a PAG. The premise leaves out the variables in `without`,
    and allows hidden causes unless it is of a whole DAG. Without `every_independence`, a pair gets
    one separating set, with no variable to spare.
    """
    numbering = Numbering(graph.variables, without)
    if graph.kind is GraphKind.PAG:
        return _premise_of_pag(numbering, graph, every_independence)
    return _premise(numbering, admg_of(numbering, graph), every_independence)


def _premise(numbering: Numbering, graph: Admg, every_independence: bool) -> Premise:
    names, nodes = numbering.names, list(members(graph.observed))
    size = len(nodes)
    if every_independence and comb(size, 2) << max(size - 2, 0) > MAX_STATEMENTS:
        raise PastLimit(Reason.TOO_MANY_INDEPENDENCES, size=size, limit=MAX_STATEMENTS)
    ball = cache(partial(connected, graph.dag))
    named = cache(lambda given: tuple(names[node] for node in members(given)))
    sets = _every_separator if every_independence else _one_separator
    pairs = list(combinations(nodes, 2))
    dependences = [Dependence(names[x], names[y]) for x, y in pairs if ball(x, 0) >> y & 1]
    independences = [
        Independence(names[x], names[y], named(given))
        for x, y in pairs
        if not graph.dag.adjacent[x] >> y & 1
        for given in sets(graph, ball, x, y)
    ]
    return Premise(
        tuple(names[node] for node in nodes),
        (*dependences, *independences),
        closed=True,
        assumptions=Assumptions(hidden_causes=bool(graph.links or graph.unobserved)),
    )


def _premise_of_pag(numbering: Numbering, graph: Graph, every_independence: bool) -> Premise:
    """The premise of the PAG's class, with any marks beyond the class's own as knowledge."""
    if numbering.unobserved or not all(edge.marks.certain for edge in graph.edges):
        raise Refusal(Reason.NO_ONE_CLASS)
    edges = [(numbering.edge((a, b)), marks) for a, b, marks in graph.edges]
    drawn = Pag(Pdag.of_edges(len(numbering.names), [], [pair for pair, _ in edges]).adjacent)
    for (a, b), marks in edges:
        for node, other, mark in (a, b, marks.at_a), (b, a, marks.at_b):
            if mark is not Mark.CIRCLE:
                drawn.put(node, other, causes=mark is Mark.TAIL)
    member = drawn.member()
    if member is None:
        raise Refusal(Reason.NOT_A_PAG)
    premise = _premise(numbering, member, every_independence)
    tests, _ = numbering.statements(premise.statements)
    found, _ = orient(*skeleton(member.size, tests))
    # An arrowhead that the class has and the drawing lacks means that it drew some other class too.
    lacking = (ours & ~theirs for ours, theirs in zip(found.heads, drawn.heads, strict=True))
    if found.adjacent != drawn.adjacent or any(lacking) or not found.allows(member):
        raise Refusal(Reason.NOT_A_PAG)
    own = set(found.named(numbering.names).edges)
    beyond = [
        PagEdge(edge.a, edge.b, edge.marks.at_a, edge.marks.at_b)
        for edge in graph.edges
        if edge not in own and edge.turned() not in own
    ]
    statements = (*premise.statements, *beyond)
    return replace(premise, statements=statements, assumptions=Assumptions(hidden_causes=True))


def separators(graph: Admg) -> Callable[[int, int], Iterator[int]]:
    """For any pair, one observed set that separates it with no node to spare, if there is one."""
    return partial(_one_separator, graph, cache(partial(connected, graph.dag)))


def _every_separator(graph: Admg, ball: Ball, x: int, y: int) -> Iterator[int]:
    others = [1 << node for node in members(graph.observed) if node not in (x, y)]
    for size in range(len(others) + 1):
        for given in map(sum, combinations(others, size)):
            if not ball(x, given) >> y & 1:
                yield given


def _one_separator(graph: Admg, ball: Ball, x: int, y: int) -> Iterator[int]:
    if graph.dag.adjacent[x] >> y & 1:
        return
    if not ball(x, 0) >> y & 1:
        yield 0
        return
    # The parents of whichever comes later separate the two, but they may not all be observed.
    dag = graph.dag
    if ball(y, dag.parents[y]) >> x & 1:
        x, y = y, x
    given = dag.parents[y]
    if given & ~graph.observed:
        given = best_separator(dag, x, y, graph.observed)
        if ball(y, given) >> x & 1:
            return
    for node in members(given):
        if not ball(y, given ^ 1 << node) >> x & 1:
            given ^= 1 << node
    yield given
