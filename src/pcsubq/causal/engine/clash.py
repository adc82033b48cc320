"""Finds the few sentences that clash in a premise that no graph fits.

A clash stands by itself: its sentences and adjacencies rule out every graph, whatever else is said.
The solver can shrink one until nothing is to spare, but only if it is small. So in a closed
premise the clash is first traced to a few variables, by a fact about induced subgraphs: if a DAG
fits, then its part on some of the variables keeps their adjacencies, their independences (given
what is left of each set), their known arrows, and the absence of paths between them. We call such
statements local. A dependence or a known path is not: it may run through any variable.

Where something may be unmeasured, the same holds of the graph's maximal ancestral graph. That has
arrows and links of its own, so of all denials only that of a cause stays local.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import combinations, starmap

from pcsubq.causal.assumptions import Assumptions
from pcsubq.causal.engine.analysis import fitting_graphs
from pcsubq.causal.engine.contradiction import Clash
from pcsubq.causal.engine.drawn import drawn_graph
from pcsubq.causal.engine.sentences import Sentence, group_by_sentence, shrink, statements_of
from pcsubq.causal.graphs.graph import Pair
from pcsubq.causal.graphs.numbering import Numbering
from pcsubq.causal.limits import DEFAULT_SECONDS, SHRINK_SECONDS, Deadline, excess, is_small
from pcsubq.causal.statements import (
    Claim,
    Independence,
    Link,
    PagEdge,
    Premise,
    Relation,
    Statement,
    Statistical,
)
from pcsubq.errors import LimitError


def find_clash(premise: Premise) -> Clash:
    size, sentences = len(premise.variables), group_by_sentence(premise.statements)
    if denial := _plain_denial(premise, sentences):
        said = statements_of(denial)
        return _minimal_clash(premise, denial, []) if is_small(size, said) else Clash(said)
    if not premise.closed:
        if excess(premise):
            return _drawn_clash(premise, sentences)
        return _minimal_clash(premise, sentences, [])
    try:
        return _closed_clash(premise, sentences, Deadline(SHRINK_SECONDS))
    except LimitError:
        return Clash(
            tuple(premise.statements), _silent(_observed(premise), premise.statements), False
        )


def _plain_denial(premise: Premise, sentences: list[Sentence]) -> list[Sentence]:
    """The sentences that say a thing and its opposite, or state a link where none is allowed."""
    said: dict[tuple[object, bool], Sentence] = {}
    for sentence in sentences:
        for statement in sentence:
            matter: object
            if isinstance(statement, Claim):
                matter, stance = (statement.relation, *statement.names), statement.negated
            elif isinstance(statement, Link):
                if not (statement.negated or premise.assumptions.hidden_causes):
                    return [sentence]
                matter, stance = frozenset(statement.names), statement.negated
            elif isinstance(statement, Statistical):
                matter = frozenset((statement.x, statement.y)), frozenset(statement.given)
                stance = statement.independent
            else:
                continue
            if opposite := said.get((matter, not stance)):
                return [sentence] if opposite is sentence else [opposite, sentence]
            said[matter, stance] = sentence
    return []


def _closed_clash(premise: Premise, sentences: list[Sentence], deadline: Deadline) -> Clash:
    size, observed = len(premise.variables), _observed(premise)
    reading = Assumptions(hidden_causes=not premise.all_observed)

    def part_fits(variables: Sequence[str], statements: tuple[Statement, ...]) -> bool:
        inside = _within(premise, variables, statements)
        return _fits(Premise(tuple(variables), inside, True, reading), deadline)

    local = _within(premise, observed, premise.statements)
    if not part_fits(observed, local):
        few, _ = shrink(observed, lambda some: not part_fits(some, local))
        adjacent = _silent(few, local)

        def clashes(some: list[Sentence]) -> bool:
            said = statements_of(some)
            return _silent(few, said) == adjacent and not part_fits(few, said)

        suspects, _ = shrink([each for each in sentences if _within(premise, few, each)], clashes)
        if is_small(size, statements_of(suspects)):
            return _minimal_clash(premise, suspects, adjacent)
        return Clash(statements_of(suspects), adjacent, minimal=False)

    adjacent = _silent(observed, local)
    # Where something may be unmeasured, an adjacency costs the solver as much as a stated one.
    edges = () if premise.all_observed else starmap(PagEdge, adjacent)
    if is_small(size, (*premise.statements, *edges)):
        clash = _minimal_clash(premise, sentences, adjacent)
        if clash.minimal:
            return clash
    deadline = Deadline(SHRINK_SECONDS)
    graph = tuple(statement for statement in local if isinstance(statement, Independence))
    others = [each for each in sentences if not all(isinstance(s, Independence) for s in each)]
    culprits, minimal = shrink(
        others,
        lambda some: not _fits(replace(premise, statements=graph + statements_of(some)), deadline),
    )
    return Clash(statements_of(culprits), minimal=minimal, with_the_rest=True)


def _drawn_clash(premise: Premise, sentences: list[Sentence]) -> Clash:
    """The clash in a graph that is drawn in full, which is too large for the solver."""
    numbering = Numbering.of(premise)
    graph = drawn_graph(numbering, numbering.statements(premise.statements).goals)
    assert graph is not None, "any other premise of this size is refused"
    if graph.acyclic:
        deadline = Deadline(DEFAULT_SECONDS)
        parts = ((sentence, numbering.statements(sentence)) for sentence in sentences)
        false = next(each for each, part in parts if not graph.satisfies(part, deadline))
        return Clash(false, with_the_rest=True)
    arrows, _ = shrink(graph.arrows, lambda some: not graph.with_edges(some, ()).acyclic)
    cycle = {Claim(Relation.DIRECT_CAUSE, *pair) for pair in numbering.pairs(arrows)}
    return Clash(statements_of(each for each in sentences if not cycle.isdisjoint(each)))


def _minimal_clash(premise: Premise, sentences: list[Sentence], adjacent: Sequence[Pair]) -> Clash:
    # The solver is slow to import, and many clashes do without it.
    from pcsubq.causal.engine.open.cores import fewest_reasons

    return fewest_reasons(Numbering.of(premise), sentences, adjacent)


def _fits(premise: Premise, deadline: Deadline) -> bool:
    deadline.check()
    return fitting_graphs(premise, SHRINK_SECONDS) is not None


def _observed(premise: Premise) -> list[str]:
    return [name for name in premise.variables if name not in premise.unobserved]


def _is_local_claim(claim: Statement, premise: Premise) -> bool:
    if not isinstance(claim, Claim) or claim.third is not None:
        return False
    if claim.negated:
        return premise.all_observed or claim.relation is Relation.CAUSE
    return claim.relation is Relation.DIRECT_CAUSE


def _within(
    premise: Premise, variables: Sequence[str], statements: Iterable[Statement]
) -> tuple[Statement, ...]:
    """What the local statements say of the subgraph on these variables."""
    inside = set(variables)
    kept: list[Statement] = []
    for statement in statements:
        if isinstance(statement, Independence):
            if statement.x in inside and statement.y in inside:
                given = tuple(name for name in statement.given if name in inside)
                same = given == statement.given
                kept.append(statement if same else replace(statement, given=given))
        elif _is_local_claim(statement, premise) and inside.issuperset(statement.names):
            kept.append(statement)
    return tuple(kept)


def _silent(variables: Sequence[str], statements: Iterable[Statement]) -> tuple[Pair, ...]:
    """The pairs with no stated independence."""
    apart = {(s.x, s.y) for s in statements if isinstance(s, Independence)}
    return tuple(p for p in combinations(variables, 2) if p not in apart and p[::-1] not in apart)
