"""What follows for the pairs that a text leaves out, where it says that it is complete."""

import re
from collections.abc import Iterator, Sequence
from itertools import combinations

from pcsubq.causal.graphs.graph import Graph
from pcsubq.causal.statements import (
    Claim,
    Dependence,
    Independence,
    Link,
    Relation,
    Statement,
    Statistical,
)
from pcsubq.language.doubts.doubt import Cause, Unclear, quote
from pcsubq.language.grammar.clauses import Clause, Closure, Complete, Listing, OtherPairs
from pcsubq.language.meaning.facts import Facts
from pcsubq.language.meaning.layout import Parsed
from pcsubq.language.meaning.references import Names, Pair
from pcsubq.language.meaning.settings import Settings
from pcsubq.language.names.variables import Variables

_ONLY_INDEPENDENCES = "These are the only independences."
_ONLY_EDGES = "These are the only edges."


def other_pairs(
    clause: OtherPairs, statements: Sequence[Statement], names: Names
) -> Iterator[Statement]:
    """A statement for each pair that has no unconditional one."""
    settled, touched = set(), set()
    for each in statements:
        is_statistical = isinstance(each, Statistical)
        is_contrast = isinstance(each, Independence) and not clause.independent
        pair = frozenset(each.names[:2])
        if isinstance(each, Statistical) and (not each.given or is_contrast):
            settled.add(pair)
        elif is_statistical or (clause.independent and not getattr(each, "negated", False)):
            touched.add(pair)
    for x, y in combinations(names, 2):
        if frozenset((x, y)) in touched - settled:
            reason = f"It may or may not cover {quote(x)} and {quote(y)}, which the text speaks of."
            raise Unclear(Cause.UNCLEAR_CLOSURE, reason)
        if frozenset((x, y)) not in settled:
            yield Independence(x, y) if clause.independent else Dependence(x, y)


def completed(clause: Closure, place: int, facts: Facts, names: Names, unobserved: int) -> Complete:
    """What the clause at `place` makes complete: independences, a kind of graph, or nothing."""
    counted = len(clause.among.names) if clause.among else clause.count
    if counted not in (None, len(names), len(names) + unobserved):
        reason = f"It is about {counted} variables, and the text has {len(names)}."
        raise Unclear(Cause.UNCLEAR_CLOSURE, reason)
    kinds = {type(each) for each in facts.statements}
    match clause.of:
        case Complete.EMPTY if Independence in kinds:
            reason = "It says that there are no independences, and the text states some."
            raise Unclear(Cause.UNCLEAR_CLOSURE, reason, _ONLY_INDEPENDENCES)
        case Complete.EMPTY | Complete.TEMPLATE:
            return Complete.INDEPENDENCES
        case Complete.LIST | Complete.RELATIONS:
            if (
                not any(each.span and each.span[0] < place for each in facts.statements)
                and clause.of is Complete.LIST
            ):
                reason = "It may speak of the list of the variables."
                raise Unclear(Cause.UNCLEAR_CLOSURE, reason, _ONLY_INDEPENDENCES, _ONLY_EDGES)
            if not kinds & {Independence, Dependence}:
                return _of_edges(Complete.DAG, facts)
            if kinds != {Independence} or clause.denying:
                _check_every_pair(facts.statements, names)
            return Complete.INDEPENDENCES
        case Complete.DAG | Complete.CPDAG | Complete.PAG:
            return _of_edges(clause.of, facts) if clause.loose else clause.of
    return clause.of


def whole_graph(kind: Complete, facts: Facts, names: Names) -> Graph:
    if kind is not Complete.DAG:
        return Graph(names, edges=facts.drawings.edges, ancestral=kind is Complete.PAG)
    links = [(s.a, s.b) for s in facts.statements if isinstance(s, Link) and not s.negated]
    return Graph(names, dict.fromkeys(_arrows(facts.statements)), links=dict.fromkeys(links))


def check_drawn(clauses: Sequence[Clause], graph: Graph, variables: Variables) -> None:
    """Stop at "Nothing is known about C" beside a whole graph, in which C would have no edge."""
    drawn = {name for edge in graph.edges for name in edge[:2]}
    for clause in clauses:
        for name in clause.names if isinstance(clause, Listing) and clause.partial else ():
            if variables.of(name) not in drawn:
                reason = f"The graph may leave out {quote(name.text)}, or say that it has no edge."
                raise Unclear(Cause.UNCLEAR_GRAPH, reason)


def check_not_whole(sentence: Parsed, settings: Settings) -> None:
    """Stop at "Nodes: A, B, C. Edges: A -> B", which may be the whole graph or a part of it."""
    is_of_a_graph = settings.speaks_of_a_graph or re.search(r"(?i)\b(?:dag|graph)\b", sentence.text)
    if is_of_a_graph and any(getattr(each, "may_be_all", False) for each in sentence.clauses):
        text = sentence.text.rstrip(".")
        raise Unclear(
            Cause.UNCLEAR_GRAPH,
            "It may give all of the graph's edges, or some.",
            f"{text}. {_ONLY_EDGES}",
            f"{text}. This list may be incomplete.",
        )


def is_drawn_in_full(facts: Facts, names: Names) -> bool:
    """Whether a text that is read as closed is a graph, as its arrows reach every variable."""
    if {name for edge in facts.drawings.edges for name in edge[:2]} != set(names):
        return False
    separated = {frozenset(s.names[:2]) for s in facts.statements if isinstance(s, Independence)}
    joined = {frozenset(edge[:2]) for edge in facts.drawings.edges}
    if separated and len(separated | joined) < len(names) * (len(names) - 1) // 2:
        raise Unclear(
            Cause.UNCLEAR_CLOSURE,
            "Read as closed, the text may give every edge, or every independence. Leave `closed=` "
            f"out, and end it with {quote(_ONLY_EDGES)} or {quote(_ONLY_INDEPENDENCES)}",
        )
    return not separated


def _arrows(statements: Sequence[Statement]) -> list[Pair]:
    return [
        (each.a, each.b)
        for each in statements
        if isinstance(each, Claim) and each.relation is Relation.DIRECT_CAUSE and not each.negated
    ]


def _of_edges(kind: Complete, facts: Facts) -> Complete:
    """The kind, unless the words may speak of something else than direct edges."""
    claims = [each for each in facts.statements if isinstance(each, Claim)]
    causes = [each for each in claims if each.relation is Relation.CAUSE and not each.negated]
    constraints = [
        each for each in claims if each.relation is Relation.DIRECT_CAUSE and each.negated
    ]
    if causes or constraints or not (_arrows(facts.statements) or facts.drawings.edges):
        raise Unclear(
            Cause.UNCLEAR_CLOSURE,
            "It may speak of edges or of correlations. For a whole graph, give each edge as "
            '"A -> B".',
            "No other pairs are correlated.",
            _ONLY_INDEPENDENCES,
        )
    return kind


def _check_every_pair(statements: Sequence[Statement], names: Names) -> None:
    mentioned = {frozenset(each.names[:2]) for each in statements if isinstance(each, Statistical)}
    for x, y in combinations(names, 2):
        if frozenset((x, y)) not in mentioned:
            raise Unclear(
                Cause.UNCLEAR_CLOSURE,
                f"The text says nothing of {quote(x)} and {quote(y)}. They may be uncorrelated, "
                "as no correlation is listed, or dependent, as no independence is.",
                f"No other pairs are correlated. {_ONLY_INDEPENDENCES}",
                _ONLY_INDEPENDENCES,
            )
