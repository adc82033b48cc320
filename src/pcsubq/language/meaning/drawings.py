"""Edges in notation. Each is a statement, unless it is part of a whole CPDAG or PAG."""

from collections.abc import Iterator
from itertools import pairwise, product

from pcsubq.causal.graphs import graph
from pcsubq.causal.graphs.graph import MarkedEdge
from pcsubq.causal.statements import Claim, Link, PagEdge, Relation, Statement
from pcsubq.language.doubts.doubt import Cause, Unclear, quote
from pcsubq.language.grammar.clauses import Complete, Drawing, Edge, Join
from pcsubq.language.meaning.layout import Parsed
from pcsubq.language.meaning.references import Discourse
from pcsubq.language.meaning.settings import Settings

_MARKS = {
    Edge.ARROW: graph.DIRECTED,
    Edge.LINK: graph.LINK,
    Edge.UNDIRECTED: graph.UNDIRECTED,
    Edge.CIRCLE_ARROW: graph.PARTLY_DIRECTED,
    Edge.CIRCLES: graph.NONDIRECTED,
}
_OF_A_CLASS = {
    Complete.CPDAG: (Edge.ARROW, Edge.UNDIRECTED),
    Complete.PAG: (Edge.ARROW, Edge.LINK, Edge.CIRCLE_ARROW, Edge.CIRCLES),
}


class Drawings:
    def __init__(self, discourse: Discourse, settings: Settings) -> None:
        self.edges: list[MarkedEdge] = []  # every edge that was drawn as being there
        self._discourse = discourse
        self._settings = settings
        self._is_forbidding = self._was_denied = False

    def statements(self, drawing: Drawing, sentence: Parsed) -> Iterator[Statement]:
        if drawing.denied and drawing.join is Join.BUT and self._was_denied:
            raise Unclear(Cause.UNCLEAR_DENIAL, 'Its "not" may deny the edge, or the ban on it.')
        self._was_denied = drawing.denied
        if drawing.labelled:
            self._is_forbidding = drawing.denied and ":" in sentence.text
        elif self._is_forbidding and not drawing.denied:
            raise Unclear(
                Cause.UNCLEAR_DENIAL,
                "It may go on the list of forbidden edges.",
                f"Forbidden: {sentence.text}",
                f"Required: {sentence.text}",
            )
        for chain in drawing.chains:
            if drawing.denied and len(chain.steps) > 2:
                raise Unclear(Cause.UNCLEAR_DENIAL, "It does not say which of its edges is absent.")
            for start, step in pairwise(chain.steps):
                assert step.edge is not None
                ends = [self._discourse.named(each.to) for each in (start, step)]
                for a, b in product(*(ends[::-1] if step.backward else ends)):
                    if a == b:
                        raise Unclear(Cause.REPEATED_NAME, f"It joins {quote(a)} to itself.")
                    yield from self._edge(step.edge, a, b, drawing)

    def _edge(self, edge: Edge, a: str, b: str, drawing: Drawing) -> Iterator[Statement]:
        whole, is_ancestral = (
            self._settings.whole_graph,
            self._settings.has_circles or drawing.ancestral,
        )
        is_knowledge = drawing.denied or drawing.labelled or edge in (Edge.NO_ARROW, Edge.PATH)
        if whole in _OF_A_CLASS and not is_knowledge:
            if edge not in _OF_A_CLASS[whole]:
                raise Unclear(Cause.UNCLEAR_GRAPH, f"A {whole.name} has no such edge.")
            self.edges.append(MarkedEdge(a, b, _MARKS[edge]))
        elif edge is Edge.UNDIRECTED or (
            drawing.denied and edge not in (Edge.ARROW, Edge.LINK, Edge.PATH)
        ):
            raise Unclear(
                Cause.UNCLEAR_GRAPH,
                'Such an edge has a meaning only in a whole graph: "CPDAG: A -- B, B -- C".',
            )
        elif edge in (Edge.CIRCLE_ARROW, Edge.CIRCLES) or (is_ancestral and not is_knowledge):
            yield PagEdge(a, b, _MARKS[edge].at_a, _MARKS[edge].at_b)
        else:
            negated = drawing.denied or edge is Edge.NO_ARROW
            if not negated and edge in _MARKS:
                self.edges.append(MarkedEdge(a, b, _MARKS[edge]))
            relation = Relation.CAUSE if edge is Edge.PATH else Relation.DIRECT_CAUSE
            yield Link(a, b, negated) if edge is Edge.LINK else Claim(relation, a, b, negated)
