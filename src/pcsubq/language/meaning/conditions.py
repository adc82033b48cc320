"""What a dependence or an independence holds fixed, where that is sure."""

from dataclasses import replace

from pcsubq.language.doubts.doubt import Cause, Unclear, quote
from pcsubq.language.grammar.clauses import (
    Association,
    Change,
    Condition,
    Join,
    Name,
    Place,
    Sense,
)
from pcsubq.language.grammar.lexicon import EVENTS, LABELLED, OF_A_TEST, VALUES, is_participle
from pcsubq.language.meaning.references import Discourse, Names, Pair, Said
from pcsubq.language.names.mentions import names_in

FRONTED = (Place.BEFORE, Place.HEADING)


class Conditions:
    """Give it the associations in the text's order, since a condition may cover a later one."""

    def __init__(self, discourse: Discourse) -> None:
        self._discourse = discourse
        self._open: Said | None = None  # the last clause that had a condition

    def settle(self, said: Said, *, independent: bool) -> Association:
        """Fill in what it holds fixed, and give its clause with that condition."""
        assert isinstance(said.clause, Association)
        clause = said.clause = replace(said.clause, given=self._condition(said.clause, said))
        condition = clause.given or Condition()
        if condition.held:
            said.given = self._discourse.names(condition.held, clause, said.xs + said.ys, ())
        _check_condition(clause, said, independent)
        self._check_held(condition)
        if clause.given:
            self._open = said if said.given else None
        return clause

    def _condition(self, clause: Association, said: Said) -> Condition | None:
        """Its own condition or one that surely covers it. Stops at one that only may."""
        for last in self._discourse.in_this_sentence[-1:]:
            if not isinstance(last.clause, Association):
                continue
            before = last.clause.given if last.given else None
            if before and before.place is Place.HEADING and clause.given in (None, before):
                return before
            if before and before.place is Place.BEFORE and clause.goes_on and not clause.given:
                return before
            if (before and not clause.given) or (before and before.place is Place.HEADING):
                if before.place is not Place.BAR and (
                    before.place in FRONTED or _may_cover(last, said)
                ):
                    raise _one_or_both()
            elif not last.clause.given and _may_reach_back(clause, said, last, self._discourse):
                raise _one_or_both()
        if not clause.given and self._open and self._may_carry_over(self._open, clause, said):
            reason = "The condition of an earlier sentence may or may not hold for it too."
            raise Unclear(Cause.UNCLEAR_CONDITION, reason)
        return clause.given

    def _may_carry_over(self, earlier: Said, clause: Association, said: Said) -> bool:
        """Whether a sentence with no condition may still be under that of an earlier one.

        A report of a study often names its adjustment once. A problem that lists its variables and
        speaks in the present tense gives each statement by itself.
        """
        assert isinstance(earlier.clause, Association) and earlier.clause.given
        if clause.x and clause.x.pointer and not said.ys and earlier.pairs == said.pairs:
            return True
        place = earlier.clause.given.place
        is_a_report = clause.past or earlier.clause.past
        if place is Place.BEFORE:
            carries = is_a_report or clause.also or not self._discourse.variables.is_complete
        else:
            carries = place is Place.HEADING or (
                place is not Place.BAR and (clause.also or is_a_report)
            )
        gives_its_sign = clause.graded or any(name.trend for name in names_in(clause))
        return carries and (_may_cover(earlier, said) or (is_a_report and gives_its_sign))

    def _check_held(self, condition: Condition) -> None:
        """Stop at "given high income" or "given the p-value", which hold no variable fixed."""
        variables = self._discourse.variables
        for name in condition.held.names if condition.held else ():
            words, is_lone = name.text.lower().split(), variables.is_lone(name)
            is_an_event = words[-1] in EVENTS and variables.of(name) not in variables.listed
            may_be_a_value = name.trend or name.indefinite or (is_an_event and not name.quoted)
            if may_be_a_value or (is_lone and _is_a_value(name)):
                reason = f"{quote(name.text)} may be one value of a variable, and so a subgroup."
                raise Unclear(Cause.SUBGROUP, reason)
            if is_lone and (condition.loose or words[-1] in OF_A_TEST):
                reason = f"No other sentence has {quote(name.text)}, and it may be no variable."
                raise Unclear(Cause.UNCLEAR_CONDITION, reason)


def _is_a_value(name: Name) -> bool:
    """Such as "high income", "treatment A" or "untreated"."""
    first, *rest = name.text.lower().split()
    if not rest:
        return first in VALUES or is_participle(first)
    return first in VALUES or (first in LABELLED and len(rest[-1]) == 1)


def _one_or_both() -> Unclear:
    return Unclear(Cause.UNCLEAR_CONDITION, "Its condition may cover one statement or both.")


def _may_cover(conditional: Said, other: Said) -> bool:
    """Whether one clause's condition could be meant for another, which is about other pairs."""
    is_contrast = set(map(frozenset, other.pairs)) <= set(map(frozenset, conditional.pairs))
    return not is_contrast and set(conditional.given).isdisjoint(other.xs + other.ys)


def _may_reach_back(clause: Association, said: Said, last: Said, discourse: Discourse) -> bool:
    """Whether a condition at the end of a clause may be meant for the one before it as well."""
    given = clause.given
    if not (given and given.held) or given.place not in (Place.AFTER, Place.SET_OFF):
        return False
    is_contrast = set(map(frozenset, said.pairs)) <= set(map(frozenset, last.pairs))
    is_apart = is_contrast or clause.change or clause.join is Join.STOP
    return not is_apart and set(discourse.named(given.held)).isdisjoint(last.xs + last.ys)


def _check_condition(clause: Association, said: Said, independent: bool) -> None:
    condition = clause.given or Condition()
    if not said.given and (clause.conditional or clause.change):
        raise Unclear(Cause.UNCLEAR_CONDITION, "It implies a condition, and does not say which.")
    is_parallel = (
        independent or clause.sense is Sense.DEPENDS_ON
    )  # "dependent on C, independent of B"
    if (condition.despite and is_parallel) or (condition.or_not and clause.change is Change.FLIPS):
        raise Unclear(Cause.UNCLEAR_CONDITION, "It is not clear what holds without its condition.")
    if (
        condition.place is Place.BEFORE
        and len(said.given) == 1
        and len(said.xs) > 2
        and clause.x
        and clause.x.names
    ):
        raise Unclear(Cause.UNCLEAR_CONDITION, "It is not clear at which comma its condition ends.")
    if condition.held and condition.held.afterthought:
        raise Unclear(Cause.UNCLEAR_CONDITION, "Its last name may be held fixed, or be an object.")
    for name in said.given:
        if said.given.count(name) > 1 or any(name in pair for pair in said.pairs):
            raise Unclear(Cause.REPEATED_NAME, f"It has {quote(name)} twice.")


def on_top(given: Names, before: Names | None, clause: Association, pair: Pair) -> Names:
    """The condition, with the pair's last one if the clause says that it adds to it."""
    if clause.given and clause.given.further:
        if not before:
            raise Unclear(Cause.UNCLEAR_CONDITION, "It adds to a condition that was not named.")
        return tuple(dict.fromkeys(before + given))
    if before and (clause.change or clause.as_well) and given and not set(before) <= set(given):
        raise Unclear(
            Cause.UNCLEAR_CONDITION,
            f"Its condition may add to the last one on {pair[0]} and {pair[1]}, or replace it.",
        )
    return given
