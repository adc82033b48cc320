"""Finds the few sentences that clash in a premise that no DAG fits.

A clash stands by itself: its sentences and adjacencies rule out every DAG, whatever else is said.
The solver can shrink one until nothing is to spare, but only if it is small. So in a closed
premise the clash is first traced to a few variables, by a fact about induced subgraphs: if a DAG
fits, then its part on some of the variables keeps their adjacencies, their independences (given
what is left of each set), their known arrows, and the absence of paths between them. We call such
statements local. A dependence or a known path is not: it may run through any variable.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import combinations

from pcsubq.causal.engine.closed.fits import closed_fits
from pcsubq.causal.engine.contradiction import Clash
from pcsubq.causal.engine.sentences import Sentence, group_by_sentence, shrink, statements_of
from pcsubq.causal.graphs.graph import Pair
from pcsubq.causal.graphs.numbering import Numbering
from pcsubq.causal.limits import (
    MAX_CLASH_SIZE,
    MAX_OPEN_VARIABLES,
    SHRINK_SECONDS,
    Deadline,
    program_size,
)
from pcsubq.causal.statements import Claim, Independence, Premise, Relation, Statement
from pcsubq.errors import LimitError


def find_clash(premise: Premise) -> Clash:
    variables, sentences = premise.variables, group_by_sentence(premise.statements)
    if denial := _plain_denial(sentences):
        small = _is_small(variables, denial)
        return _minimal_clash(variables, denial, []) if small else Clash(statements_of(denial))
    if not premise.closed:
        return _minimal_clash(variables, sentences, [])
    try:
        return _closed_clash(premise, sentences, Deadline(SHRINK_SECONDS))
    except LimitError:
        return Clash(premise.statements, _silent(variables, premise.statements), minimal=False)


def _plain_denial(sentences: list[Sentence]) -> list[Sentence]:
    """The sentences that say a thing and its opposite, if there are any."""
    said: dict[tuple[object, bool], Sentence] = {}
    for sentence in sentences:
        for statement in sentence:
            matter: object
            if isinstance(statement, Claim):
                matter, stance = (statement.relation, statement.a, statement.b), statement.negated
            else:
                matter = frozenset((statement.x, statement.y)), frozenset(statement.given)
                stance = statement.independent
            if opposite := said.get((matter, not stance)):
                return [sentence] if opposite is sentence else [opposite, sentence]
            said[matter, stance] = sentence
    return []


def _closed_clash(premise: Premise, sentences: list[Sentence], deadline: Deadline) -> Clash:
    variables = premise.variables
    local = tuple(filter(_is_local, premise.statements))
    if not _fits(variables, local, deadline):
        few, _ = shrink(variables, lambda some: not _fits(some, _within(some, local), deadline))
        links = _silent(few, local)

        def clashes(some: list[Sentence]) -> bool:
            inside = _within(few, statements_of(some))
            return _silent(few, inside) == links and not _fits(few, inside, deadline)

        suspects, _ = shrink([each for each in sentences if _within(few, each)], clashes)
        if _is_small(variables, suspects):
            return _minimal_clash(variables, suspects, links)
        return Clash(statements_of(suspects), links, minimal=False)

    if _is_small(variables, sentences):
        clash = _minimal_clash(variables, sentences, _silent(variables, local))
        if clash.minimal:
            return clash
    deadline = Deadline(SHRINK_SECONDS)
    graph = tuple(statement for statement in local if isinstance(statement, Independence))
    others = [each for each in sentences if not all(isinstance(s, Independence) for s in each)]
    culprits, minimal = shrink(
        others, lambda some: not _fits(variables, graph + statements_of(some), deadline)
    )
    return Clash(statements_of(culprits), minimal=minimal, with_the_rest=True)


def _minimal_clash(
    variables: tuple[str, ...], sentences: list[Sentence], links: Sequence[Pair]
) -> Clash:
    from pcsubq.causal.engine.open.solver import (
        Solver,  # slow to import, and many clashes do without it
    )

    numbered = [(variables.index(a), variables.index(b)) for a, b in links]
    parts, minimal = Solver(Numbering(variables), sentences, numbered, optional=True).core([])
    count = len(sentences)
    return Clash(
        statements_of(sentences[part] for part in parts if part < count),
        tuple(links[part - count] for part in parts if part >= count),
        minimal,
    )


def _is_small(variables: tuple[str, ...], sentences: list[Sentence]) -> bool:
    size = len(variables)
    return (
        size <= MAX_OPEN_VARIABLES
        and program_size(size, statements_of(sentences)) <= MAX_CLASH_SIZE
    )


def _is_local(statement: Statement) -> bool:
    if isinstance(statement, Claim):
        return statement.negated or statement.relation is Relation.DIRECT_CAUSE
    return statement.independent


def _fits(variables: Sequence[str], statements: tuple[Statement, ...], deadline: Deadline) -> bool:
    deadline.check()
    return closed_fits(Premise(tuple(variables), statements), SHRINK_SECONDS) is not None


def _within(variables: Sequence[str], statements: Iterable[Statement]) -> tuple[Statement, ...]:
    """What the local statements say of the subgraph on these variables."""
    inside = set(variables)
    kept: list[Statement] = []
    for statement in statements:
        if isinstance(statement, Claim):
            if statement.a in inside and statement.b in inside and _is_local(statement):
                kept.append(statement)
        elif statement.x in inside and statement.y in inside and statement.independent:
            given = tuple(name for name in statement.given if name in inside)
            kept.append(statement if given == statement.given else replace(statement, given=given))
    return tuple(kept)


def _silent(variables: Sequence[str], statements: Iterable[Statement]) -> tuple[Pair, ...]:
    """The pairs with no stated independence."""
    apart = {(s.x, s.y) for s in statements if isinstance(s, Independence)}
    return tuple(p for p in combinations(variables, 2) if p not in apart and p[::-1] not in apart)
