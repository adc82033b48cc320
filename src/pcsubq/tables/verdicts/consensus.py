"""The graph that the resamples agree on. An edge is certain where it is firm."""

from collections.abc import Iterator
from itertools import combinations

from pcsubq.causal.graphs.graph import Graph, Mark, MarkedEdge, Marks
from pcsubq.causal.graphs.numbering import Goal, Tie
from pcsubq.causal.statements import Relation, Verdict
from pcsubq.tables.verdicts.vote import Discovery

_MARKS = {Verdict.ALWAYS: Mark.TAIL, Verdict.SOMETIMES: Mark.CIRCLE, Verdict.NEVER: Mark.ARROW}


def consensus_marks(discovery: Discovery) -> Graph:
    """A PAG, in which the mark at a's end of an edge to b is the verdict on "a causes b"."""
    numbering, edges = discovery.knowledge.numbering, []
    for a, b, is_firm in _edges(discovery):
        causes = (discovery.finding(Goal(Relation.CAUSE, *ends)) for ends in ((a, b), (b, a)))
        at_a, at_b = (_MARKS[finding.verdict] for finding in causes)
        edges.append(MarkedEdge(*numbering.pair((a, b)), Marks(at_a, at_b, certain=is_firm)))
    return Graph(numbering.names, edges=edges, ancestral=True)


def consensus_graph(discovery: Discovery) -> Graph:
    """The arrows and links, as the verdicts on each give them."""
    knowledge = discovery.knowledge
    directed, undirected, possible, links, possible_links = [], [], [], [], []
    for a, b, is_firm in _edges(discovery):
        arrows = {
            ends: discovery.finding(Goal(Relation.DIRECT_CAUSE, *ends)).verdict
            for ends in ((a, b), (b, a))
        }
        if sure := [ends for ends, verdict in arrows.items() if verdict is Verdict.ALWAYS]:
            directed += sure
        elif is_firm and not knowledge.hidden_causes:
            undirected.append((a, b))
        elif Verdict.SOMETIMES in arrows.values():
            possible.append((a, b))
        if knowledge.hidden_causes:
            link = discovery.finding(Goal(Tie.LINK, a, b)).verdict
            links += [(a, b)] * (link is Verdict.ALWAYS)
            possible_links += [(a, b)] * (link is Verdict.SOMETIMES)
    named = knowledge.numbering.pairs
    return Graph(
        knowledge.numbering.names,
        *map(named, (sorted(directed), undirected, possible)),
        links=named(links),
        possible_links=named(possible_links),
    )


def _edges(discovery: Discovery) -> Iterator[tuple[int, int, bool]]:
    """The pairs that may be joined, each with whether it firmly is."""
    for a, b in combinations(range(len(discovery.data.names)), 2):
        if (verdict := discovery.edge(a, b).verdict) is not Verdict.NEVER:
            yield a, b, verdict is Verdict.ALWAYS
