"""A premise that gives a whole graph, which is read directly or spelt out as statements."""

from dataclasses import replace
from itertools import combinations, permutations

from pcsubq.causal.assumptions import Assumptions
from pcsubq.causal.engine.contradiction import Clash, Contradiction
from pcsubq.causal.engine.drawn import DrawnSearch
from pcsubq.causal.engine.searched import SearchedFittingGraphs
from pcsubq.causal.graphs.admg import Admg
from pcsubq.causal.graphs.graph import Graph, GraphKind
from pcsubq.causal.graphs.numbering import Numbering
from pcsubq.causal.graphs.oracle import premise_of
from pcsubq.causal.limits import Deadline
from pcsubq.causal.refusals import Reason, Refusal
from pcsubq.causal.statements import Claim, Independence, Link, Premise, Relation, Statement

NO_OTHER_EDGES = "The graph has no other edges."


def only_graph(premise: Premise, graph: Graph, seconds: float) -> SearchedFittingGraphs | None:
    """The one graph that fits, if this is a DAG with any links and agrees with the statements."""
    if graph.kind not in (GraphKind.DAG, GraphKind.ADMG):
        return None
    numbering = Numbering.of(premise)
    arrows, links = (map(numbering.edge, pairs) for pairs in (graph.directed, graph.links))
    only = Admg(len(numbering.names), set(arrows), links, numbering.unobserved)
    if (only.links and not numbering.hidden_causes) or not only.acyclic:
        return None
    if not only.satisfies(numbering.statements(premise.statements), Deadline(seconds)):
        return None
    search = DrawnSearch(numbering, only, lambda: spelt_out(premise, graph).statements)
    return SearchedFittingGraphs(search, only, seconds)


def spelt_out(premise: Premise, graph: Graph) -> Premise:
    """A premise with no `graph` that the same graphs fit."""
    graph = Graph(premise.variables, edges=graph.edges, ancestral=graph.ancestral)
    whole, premise = premise, replace(premise, graph=None)
    if graph.kind in (GraphKind.DAG, GraphKind.ADMG):
        return replace(premise, statements=_every_edge(premise, graph), closed=False)
    if graph.kind is GraphKind.SUMMARY or premise.unobserved:
        raise Refusal(Reason.NO_ONE_CLASS)
    # In a closed premise, an independence would take the pair's edge away instead of clashing.
    adjacent = {frozenset(edge[:2]) for edge in graph.edges}
    for each in premise.statements:
        if isinstance(each, Independence) and frozenset((each.x, each.y)) in adjacent:
            raise Contradiction(Clash((each,), with_the_rest=True), whole)
    if graph.kind is GraphKind.PAG:
        implied = premise_of(graph, every_independence=False).statements
    else:
        implied = _of_a_cpdag(graph)
        premise = replace(premise, assumptions=Assumptions(hidden_causes=False))
    return replace(premise, statements=(*implied, *premise.statements), closed=True)


def _every_edge(premise: Premise, graph: Graph) -> tuple[Statement, ...]:
    """The premise's statements, and one for each arrow and link that says whether it is there."""
    names, arrows, links = premise.variables, set(graph.directed), set(map(frozenset, graph.links))
    numbering = Numbering(names)
    for edge in graph.edges:
        numbering.edge(edge[:2])  # It refuses a name that is not a variable's.
    drawn: list[Statement] = [Claim(Relation.DIRECT_CAUSE, a, b) for a, b in graph.directed]
    drawn += [Link(a, b) for a, b in graph.links]
    absent: list[Statement] = [
        Claim(Relation.DIRECT_CAUSE, a, b, True, NO_OTHER_EDGES)
        for a, b in permutations(names, 2)
        if (a, b) not in arrows and (b, a) not in arrows
    ]
    if premise.assumptions.hidden_causes:
        pairs = (pair for pair in combinations(names, 2) if frozenset(pair) not in links)
        absent += [Link(a, b, True, NO_OTHER_EDGES) for a, b in pairs]
    stated = set(premise.statements)
    # The graph comes last, so that it is what counts where a statement says otherwise.
    return (*premise.statements, *(each for each in drawn if each not in stated), *absent)


def _of_a_cpdag(graph: Graph) -> tuple[Statement, ...]:
    numbering = Numbering(graph.variables)
    member = numbering.pdag(graph).extension()
    if member is None:
        raise Refusal(Reason.NO_EXTENSION)
    implied = premise_of(member.named(graph.variables), every_independence=False).statements
    return (*implied, *(Claim(Relation.DIRECT_CAUSE, a, b) for a, b in graph.directed))
