"""A causal clause as claims: knowledge in a premise, or the hypothesis."""

from collections.abc import Iterator, Sequence
from itertools import product

from pcsubq.causal.assumptions import Assumption
from pcsubq.causal.graphs.graph import Mark
from pcsubq.causal.statements import Claim, Knowledge, Link, PagEdge, Randomised, Relation
from pcsubq.language.doubts.assumptions import given_up
from pcsubq.language.doubts.errors import Unclear, quote
from pcsubq.language.grammar.clauses import Clause
from pcsubq.language.meaning.references import Discourse, Pair, Said, check_distinct
from pcsubq.language.meaning.timeline import Timeline

_SHARED = {relation.value: relation for relation in Relation if relation.symmetric}
PATHS = {"direct": Relation.DIRECT_CAUSE, "mediated": Relation.MEDIATED}
CAUSAL = frozenset({"cause", "earlier", "in_order", "uncaused", "inert", *_SHARED})
_NO_DIRECTION = 'it does not say which way the cause runs. Write "A directly causes B."'


def claims_of(
    said: Said, clause: Clause, source: str, discourse: Discourse, timeline: Timeline
) -> Iterator[Knowledge]:
    flags, negated = said.flags, said.negated
    if clause.has("concluded") and discourse.recent and discourse.last.independent is not None:
        raise Unclear(
            "it draws a causal conclusion from the statistics. Give that as the hypothesis, or "
            'write "We know that…" if it is known on other grounds.'
        )
    if clause.excepted:
        raise Unclear("say of each variable, in its own sentence, whether it is a cause.")
    if said.givens or flags & {"was", "changed", "further"}:
        raise Unclear('a causal relation takes no condition. Write "A directly causes B."')
    if negated and any(figure.significant is not None for figure in clause.figures):
        raise Unclear('a p-value tests an association. Write "A is independent of B." if so.')
    pairs = [(b, a) if "reverse" in flags else (a, b) for a, b in said.pairs]
    for pair in pairs:
        check_distinct(pair)
    if flags & {"earlier", "in_order", "uncaused", "inert"}:
        if negated or "denied" in flags:
            raise Unclear('that denial settles nothing. Write "B does not cause A." if so.')
        if "randomised" in flags:
            yield from (Randomised(name, source) for name in said.x)
            return
        if flags & {"earlier", "in_order"}:
            timeline.note(pairs, source)
        relation = Relation.DIRECT_CAUSE if "direct" in flags else Relation.CAUSE
        for a, b in pairs:
            cause, effect = (a, b) if "inert" in flags else (b, a)
            yield Claim(relation, cause, effect, True, source)
            if "unlinked" in flags:  # What has no cause has no hidden one either.
                yield Link(a, b, True, source)
        return
    if "in_pag" in flags and "drawn" in flags:
        if negated or "denied" in flags:
            raise Unclear("an edge of a PAG can be stated, but not denied.")
        at_a = Mark.CIRCLE if "circle" in flags else Mark.ARROW if "link" in flags else Mark.TAIL
        at_b = Mark.CIRCLE if "circles" in flags else Mark.ARROW
        yield from (PagEdge(a, b, at_a, at_b, source) for a, b in pairs)
        return
    if "link" in flags:
        yield from (Link(a, b, negated, source) for a, b in pairs)
        return
    if "circle" in flags:
        raise Unclear('a PAG\'s marks can be stated, but not asked about. Ask "Does A cause B?"')
    relations = _relations(said)
    if clause.z:
        (third,) = discourse.names(clause.z, clause)
        check_distinct((*said.x, *said.y, third))
        if len(discourse.variables.names) > 3:  # With three, "C" is "some variable".
            yield from _steps(third, pairs, relations, said, source)
            return
    if flags & {"mutual", "either_way"}:
        if not negated:
            if "mutual" in flags:
                raise given_up(source, Assumption.NO_CYCLES)
            raise Unclear(_NO_DIRECTION)
        pairs += [(b, a) for a, b in pairs]
    for (a, b), relation in product(pairs, relations):
        yield Claim(relation, a, b, negated, source)


def _relations(said: Said) -> list[Relation]:
    flags = said.flags
    if shared := [_SHARED[flag] for flag in flags.intersection(_SHARED)]:
        if len(shared) > 1 or len(said.pairs) > 1:
            raise Unclear('say it of two variables: "A and B have a common cause."')
        return shared
    if not said.y and not flags & {"mutual", "either_way"}:
        raise Unclear('it needs a cause and an effect, as in "A causes B."')
    relations = [relation for flag, relation in PATHS.items() if flag in flags]
    if "only_indirect" in flags:
        if "direct" in flags or said.negated:
            raise Unclear('it is not clear what is denied. Write "A does not directly cause B."')
        return [Relation.ONLY_INDIRECT]
    if said.negated and (flags & {"signed", "strength"} or len(relations) > 1):
        raise Unclear('it denies only one kind of effect. Write "A does not cause B." if so.')
    return relations or [Relation.CAUSE]


def _steps(
    third: str, pairs: Sequence[Pair], relations: Sequence[Relation], said: Said, source: str
) -> Iterator[Claim]:
    """In "A causes B through C", A causes C and C causes B. No other role comes apart so."""
    if relations != [Relation.MEDIATED] or said.negated:
        raise Unclear(
            f"it names a third variable, {quote(third)}, but a relation is between two. Write "
            '"A and B have a common cause.", or give each edge: "C directly causes A."'
        )
    for a, b in pairs:
        yield Claim(Relation.CAUSE, a, third, source=source)
        yield Claim(Relation.CAUSE, third, b, source=source)
