"""Causal knowledge from clauses in words."""

from collections.abc import Iterator

from pcsubq.causal.assumptions import Assumption
from pcsubq.causal.statements import Claim, Link, Relation
from pcsubq.language.doubts.assumptions import given_up
from pcsubq.language.doubts.doubt import Cause, Unclear, quote
from pcsubq.language.grammar.clauses import Effect, Sign
from pcsubq.language.meaning.references import Discourse, Pair, Said
from pcsubq.language.names.mentions import names_in
from pcsubq.language.writer import write_effect

SIGNED = (Sign.RAISES, Sign.LOWERS, Sign.SIZED)


def effects_of(said: Said, discourse: Discourse) -> Iterator[Claim | Link]:
    """The relations that the clause states or denies, one for each of its pairs."""
    clause = said.clause
    assert isinstance(clause, Effect)
    both_ways = clause.both_ways or not (said.ys or clause.relation.symmetric)
    if both_ways and said.pairs and not said.negated:
        raise given_up(Assumption.NO_CYCLES)
    if clause.relation.symmetric and len(said.xs) > 2 and not said.ys:
        raise Unclear(Cause.UNCLEAR_REFERENCE, "It may be about all of them, or about each pair.")
    if clause.relation.symmetric and clause.severally and not (said.ys or said.negated):
        raise Unclear(Cause.UNCLEAR_REFERENCE, "It does not say that the two share the same one.")
    is_each = clause.each or clause.respectively or any(g and g.both for g in (clause.x, clause.y))
    if len(said.xs) == len(said.ys) > 1 and not (
        is_each or said.negated or (clause.x and clause.x.as_a_set)
    ):
        raise Unclear(Cause.CHOICE, 'It may pair its lists in order. Add "each" or "respectively".')
    third = next(iter(discourse.named(clause.third)), None)
    pairs = directed_pairs(said)
    if both_ways:
        pairs += [(b, a) for a, b in pairs]
    if any(third in pair for pair in pairs):
        raise Unclear(Cause.REPEATED_NAME, f"It has {quote(str(third))} twice.")
    claims = [Claim(clause.relation, a, b, said.negated, third=third) for a, b in pairs]
    if said.negated and (clause.sign in SIGNED or clause.sole or clause.sign is Sign.MAKES):
        reason = "It denies one kind of effect, which leaves open whether there is another."
        raise Unclear(Cause.SIGN_OR_SIZE, reason, " ".join(map(write_effect, claims)))
    if (
        said.negated
        and clause.relation is Relation.ONLY_INDIRECT
        and not (clause.denied or clause.oblique)
    ):
        raise Unclear(Cause.UNCLEAR_DENIAL, 'It is not clear what its "not" denies.')
    if any(name.trend for name in names_in(clause)):
        reason = 'A word such as "higher" may give a sign, or be a part of a name.'
        raise Unclear(Cause.SIGN_OR_SIZE, reason, " ".join(map(write_effect, claims)))
    if clause.hidden and not third:
        yield from (Link(a, b, said.negated) for a, b in pairs)
    else:
        yield from claims


def directed_pairs(said: Said) -> list[Pair]:
    """Each pair with its cause, or its earlier variable, first."""
    backward = getattr(said.clause, "backward", False)
    return [(b, a) if backward else (a, b) for a, b in said.pairs]
