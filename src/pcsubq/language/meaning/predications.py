"""Which pairs of variables a clause is about, and whether it affirms or denies.

This is shared by every clause with a subject. It fills in what a clause leaves to the one before,
and stops where "and", "or" and "not" leave open which pairs are meant.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations, product

from pcsubq.language.doubts.doubt import Cause, Unclear, quote
from pcsubq.language.grammar.clauses import (
    Association,
    Echo,
    Effect,
    Group,
    Join,
    Joint,
    Name,
    Place,
    Pointer,
    Predication,
    Role,
    Sense,
)
from pcsubq.language.grammar.scanners import is_symbol
from pcsubq.language.meaning.references import Discourse, Names, Pair, Said

_LINKS = (Pointer.LINK, Pointer.LINKS)


def sayings(clause: Predication, discourse: Discourse, everyone: Names) -> Iterator[Said]:
    """What the clause says, and then what it says of any exception: "A, but not B, …"."""
    if isinstance(clause, Echo):
        clause = _echoed(clause, discourse, everyone)
    elif clause.x is None:
        last = discourse.last
        if not (last.clause and last.is_plain):
            raise Unclear(Cause.UNCLEAR_REFERENCE, "It is not clear what its last part is about.")
        denies_all = last.clause.x and (last.clause.x.joint is Joint.NOR or last.clause.x.none)
        if denies_all or (last.negated and clause.join is Join.AND and not clause.negated):
            raise Unclear(Cause.UNCLEAR_DENIAL, "Its denial may or may not cover its last part.")
        clause = replace(clause, x=_group(last.xs), goes_on=True)
        if clause.y is None and last.ys and isinstance(clause, Association) and clause.given:
            if len(last.xs) > 1:
                raise Unclear(Cause.UNCLEAR_REFERENCE, "It is not clear which pairs it is about.")
            clause = replace(clause, y=replace(_group(last.ys), joint=Joint.AND))
    said = _resolved(clause, discourse, everyone)
    assert clause.x is not None
    exception = clause.unlike or clause.x.excepted or (clause.y and clause.y.excepted)
    if not exception:
        yield said
        return
    names = discourse.named(exception)
    if exception is clause.unlike and said.ys:
        pairs = list(product(names, said.ys))
    elif clause.y and clause.y.excepted:
        pairs = list(product(said.xs, names))
    elif len(names) == 2 and clause.pairwise:
        pairs = [(names[0], names[1])]
    else:
        raise Unclear(Cause.UNCLEAR_DENIAL, "It is not clear which pairs its exception is about.")
    _check_distinct(pairs)
    _check_deniable(clause)
    excepted = set(map(frozenset, pairs))
    said.pairs = [pair for pair in said.pairs if frozenset(pair) not in excepted]
    yield replace(said, pairs=pairs, negated=not said.negated)
    yield said


def _group(names: Names) -> Group:
    return Group(names=tuple(Name(text=name, quoted=True) for name in names))


def _resolved(clause: Predication, discourse: Discourse, everyone: Names) -> Said:
    x, y = clause.x, clause.y
    assert x is not None
    if x.pointer in _LINKS:
        pairs = discourse.linked_pairs(x, discourse.named(y))
        names = tuple(dict.fromkeys(name for pair in pairs for name in pair))
        return Said(clause, names, (), pairs, clause.negated)
    condition = clause.given.held if isinstance(clause, Association) and clause.given else None
    held = discourse.named(condition)
    mutual = y is None or y.pointer is Pointer.EACH_OTHER
    if x.pointer is Pointer.OTHERS and (y is None or y.pointer in (x.pointer, Pointer.EACH_OTHER)):
        raise Unclear(Cause.UNCLEAR_REFERENCE, "It does not say which others are meant. Name them.")
    if x.pointer is Pointer.OTHERS and y:
        ys = discourse.names(y, clause, held, everyone)
        xs = discourse.names(x, clause, ys + held, everyone)
    else:
        xs = discourse.names(x, clause, discourse.named(y) + held, everyone)
        mutual |= bool(y and y.pointer is Pointer.OTHERS and set(xs) == set(everyone))
        ys = () if y is None or mutual else discourse.names(y, clause, xs + held, everyone)
    negated = _is_negated(clause, xs, ys)
    if isinstance(clause, Role):
        return Said(clause, xs, negated=negated)
    is_added = y and len(y.names) > 1 and not y.apart and (clause.as_well or y.afterthought)
    if is_added and isinstance(clause, Effect):
        raise Unclear(Cause.UNCLEAR_REFERENCE, "Its last name may be one more cause, or effect.")
    if clause.respectively and len(xs) != len(ys):
        raise Unclear(Cause.WRONG_COUNT, 'Its lists differ in length, so "respectively" fails.')
    pairs = list(
        combinations(xs, 2)
        if mutual
        else zip(xs, ys, strict=True)
        if clause.respectively
        else product(xs, ys)
    )
    if mutual and not pairs:
        raise Unclear(Cause.UNCLEAR_REFERENCE, "It names one variable where two are needed.")
    _check_distinct(pairs)
    if clause.denied and len(pairs) > 1:
        raise Unclear(Cause.UNCLEAR_DENIAL, "It does not say which of its parts is false.")
    return Said(clause, xs, ys, pairs, negated != clause.denied)


def _is_negated(clause: Predication, xs: Names, ys: Names) -> bool:
    x, y = clause.x, clause.y or Group()
    assert x is not None
    denials = clause.negated + sum(side.joint is Joint.NOR or side.none for side in (x, y))
    if denials > 1:
        raise Unclear(Cause.UNCLEAR_DENIAL, "It has two denials.")
    is_unrelated = isinstance(clause, Association) and clause.sense is Sense.UNRELATED
    if x.joint is Joint.OR or (y.joint is Joint.OR and not (denials or is_unrelated)):
        raise Unclear(Cause.CHOICE, 'Its "or" does not say which holds.')
    denies_a_list = denials and len(ys) > 1 and y.joint in (None, Joint.AND)
    denies_all_pairs = (
        clause.negated and len(xs) > 2 and not ys and (clause.pairwise or not clause.y)
    )
    is_all = x.both or x.pointer in (Pointer.EVERY, Pointer.OTHERS)
    denies_every = clause.negated and is_all and ys
    is_existential = isinstance(clause, Association) and clause.of_any
    if (denies_a_list or denies_all_pairs or denies_every) and not is_existential:
        raise Unclear(Cause.UNCLEAR_DENIAL, "Its denial may cover each of them, or only some.")
    return bool(denials)


def _check_distinct(pairs: list[Pair]) -> None:
    for a, b in pairs:
        if a == b:
            raise Unclear(Cause.REPEATED_NAME, f"It has {quote(a)} twice, where two are needed.")


def _check_deniable(clause: Predication) -> None:
    if clause.known:
        raise Unclear(Cause.GAP_IN_KNOWLEDGE, "What is not known to hold may still hold.")


def _echoed(echo: Echo, discourse: Discourse, everyone: Names) -> Predication:
    """The last clause, with the echo's parts in place of its own."""
    last = discourse.last
    model = last.clause
    unclear = Unclear(
        Cause.UNCLEAR_REFERENCE, "It leaves out words that could be filled in in two ways."
    )
    if model is None or model.denied or model.respectively or model.unlike:
        raise unclear
    subject = discourse.named(echo.x)
    if len(subject) == 1 and not echo.y and discourse.ends_with_two_predicates:
        raise unclear
    if (echo.x or echo.y) and not (last.is_plain or echo.of_a_pair):
        raise unclear
    # "Heat causes drownings but not ice cream" may deny a cause of drownings, or an effect of heat.
    may_be_a_subject = isinstance(model, Effect) or (echo.set_off and not echo.x)
    if echo.bare and may_be_a_subject and len(discourse.named(echo.y)[0]) > 1:
        raise unclear
    # "…linked to smoking, and drinking with friends" may end in one name.
    if echo.bare and not all(is_symbol(name) or name in last.xs + last.ys for name in subject):
        raise unclear
    held = discourse.named(echo.given.held) if echo.given else ()
    xs = (
        discourse.names(echo.x, echo, discourse.named(echo.y) + held, everyone)
        if echo.x
        else last.xs
    )
    y = echo.y or (_group(last.ys) if last.ys else None)
    negated = _echoes_a_denial(echo, last)
    if y and not echo.y and negated:
        y = replace(y, joint=Joint.OR)
    if echo.x and not echo.y and len(xs) > 1 and last.ys:
        # "A is linked to B, as are C and D" may link C to D, or each of them to B.
        is_a_pair = (
            model.oblique or all(map(is_symbol, xs)) or not set(xs).isdisjoint(last.xs + last.ys)
        )
        if (echo.of_a_pair and is_a_pair) or set(xs) == {*last.xs, *last.ys}:
            y = None
        elif isinstance(model, Association):
            raise unclear
    is_link = bool(model.x and model.x.pointer in _LINKS)
    if (is_link and echo.y) or (isinstance(model, Effect) and model.third):
        raise unclear
    x, y = (model.x, model.y) if is_link and not echo.x else (_group(xs), y)
    if echo.negated and not last.negated:
        _check_deniable(model)
    filled = replace(model, x=x, y=y, negated=negated, pairwise=False, echoed=True)
    filled = replace(filled, join=echo.join, also=echo.also, concluded=echo.concluded)
    if isinstance(filled, Association):
        return _with_condition(filled, echo, discourse)
    if echo.given or echo.graded or (isinstance(filled, Effect) and filled.sole):
        raise unclear
    if echo.turned:
        return replace(filled, x=_group(last.ys), y=_group(last.xs))
    return filled


def _echoes_a_denial(echo: Echo, last: Said) -> bool:
    is_unrelated = isinstance(last.clause, Association) and last.clause.sense is Sense.UNRELATED
    if echo.alike:
        is_another_pair = echo.of_a_pair and not echo.negated
        agrees = echo.negated == last.negated or (echo.negated and is_unrelated)
        if echo.join is not Join.BUT and (agrees or echo.given or echo.turned or is_another_pair):
            return last.negated
    elif echo.negated:
        # After "unrelated", "vanishes" or "is zero", a "not" may repeat that denial or deny it.
        is_absent = is_unrelated and echo.x and echo.x.names
        if not (last.negated or is_absent or getattr(last.clause, "value", None) == 0):
            return True
    elif last.negated == (echo.join is Join.BUT) or (
        last.negated and echo.x and not echo.of_a_pair
    ):
        return False
    raise Unclear(Cause.UNCLEAR_DENIAL, "It is not clear whether its last part affirms or denies.")


def _with_condition(filled: Association, echo: Echo, discourse: Discourse) -> Association:
    if echo.turned:
        raise Unclear(Cause.NO_WORDING, "An association has no direction to turn round.")
    earlier = discourse.in_this_sentence
    if echo.given and not (echo.x or echo.y) and len({tuple(each.pairs) for each in earlier}) > 1:
        raise Unclear(Cause.UNCLEAR_REFERENCE, "It does not say which pair its condition is for.")
    given = echo.given or filled.given
    is_trailing = filled.given and filled.given.place not in (Place.BEFORE, Place.HEADING)
    if echo.y and not echo.given and is_trailing and filled.given and filled.given.held:
        raise Unclear(Cause.UNCLEAR_CONDITION, "Its condition may or may not cover its last part.")
    return replace(
        filled,
        given=given,
        change=filled.change if echo.alike and not echo.given else None,
        graded=echo.graded or (filled.graded and not echo.given),
        conditional=filled.conditional and not echo.given,
        value=None if echo.negated and filled.value else filled.value,
    )
