"""Dependences and independences: which condition each is under, and whether its figures agree."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from pcsubq.causal.statements import Dependence, Independence, Statistical
from pcsubq.language.doubts.doubt import Cause, Unclear, quote
from pcsubq.language.grammar.clauses import (
    Association,
    Change,
    Condition,
    Group,
    Join,
    Joint,
    Name,
    Place,
    Pointer,
    Sense,
)
from pcsubq.language.grammar.lexicon import EVENTS, LABELLED, OF_A_TEST, VALUES, is_participle
from pcsubq.language.grammar.scanners import is_symbol
from pcsubq.language.meaning.references import Discourse, Names, Pair, Said
from pcsubq.language.names.mentions import names_in
from pcsubq.language.text.figures import CLEARLY_SOME, Figures

NOT_SIGNIFICANT = (
    "A non-significant result was read as independence. A small sample can miss a real dependence."
)
DEPENDS_ON = '"Depends on" was read as statistical dependence, not as a cause.'

FRONTED = (Place.BEFORE, Place.HEADING)
_ABSENT = (Sense.INDEPENDENT, Sense.UNRELATED)


class Associations:
    """Reads them in the text's order, since "disappears" and "further" build on earlier ones."""

    def __init__(self, discourse: Discourse, level: float, stated: Sequence[Statistical] = ()):
        self.caveats: dict[str, None] = {}
        self._discourse = discourse
        self._level = level
        self._open: Said | None = None  # the last clause that had a condition
        self._latest = {frozenset((each.x, each.y)): each for each in stated}

    def statements(self, said: Said, figures: Sequence[Figures]) -> Iterator[Statistical]:
        clause = said.clause
        assert isinstance(clause, Association)
        figures = [Figures(clause.printed)] if clause.printed else figures
        independent = _is_independent(clause, said.negated)
        _check_each_pair_is_meant(clause, said, independent)
        self._check_has_its_object(clause, said)
        if clause.printed or clause.by_figures:
            independent = any(each.findings(self._level) == {False} for each in figures)
        clause = said.clause = replace(clause, given=self._condition(clause, said))
        condition = clause.given or Condition()
        if condition.held:
            said.given = self._discourse.names(condition.held, clause, said.xs + said.ys, ())
        self._check_figures(clause, figures, independent, bool(said.given))
        _check_condition(clause, said, independent)
        self._check_held(condition)
        if clause.given:
            self._open = said if said.given else None
        kind = Independence if independent else Dependence
        sets = [(name,) for name in said.given] if condition.separately else [said.given]
        text = "; ".join(each.text for each in figures)
        is_neither = said.negated and bool(clause.x and clause.x.pointer is Pointer.LINKS)
        flips = clause.change is Change.FLIPS or is_neither  # "Neither link survives."
        for x, y in said.pairs:
            last = self._latest.get(frozenset((x, y)))
            if last and clause.change and flips == (last.independent == independent):
                reason = "It speaks of a change, or of none, that does not fit what came before."
                raise Unclear(Cause.UNCLEAR_DENIAL, reason)
            if condition.or_not or (clause.change and last is None):
                yield (Dependence if independent == flips else Independence)(x, y)
            for given in sets:
                given = _on_top(given, last.given if last else None, clause, (x, y))
                self._latest[frozenset((x, y))] = made = kind(x, y, given, figures=text)
                yield made
        if clause.sense is Sense.DEPENDS_ON and not clause.statistical:
            self.caveats[DEPENDS_ON] = None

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

        A report of a study often names its adjustment once, at the start of a sentence. A problem
        that lists its variables and speaks in the present tense gives each statement by itself.
        """
        assert isinstance(earlier.clause, Association) and earlier.clause.given
        if clause.x and clause.x.pointer and not said.ys and earlier.pairs == said.pairs:
            return True
        place = earlier.clause.given.place
        is_a_report = clause.past or earlier.clause.past
        if place is Place.BEFORE:
            are_letters = all(map(is_symbol, said.xs + said.ys))
            is_a_problem = self._discourse.variables.is_complete and (
                are_letters or earlier.clause.join
            )
            carries = is_a_report or clause.also or not is_a_problem
        else:
            carries = place is Place.HEADING or (
                place is not Place.BAR and (clause.also or is_a_report)
            )
        gives_its_sign = clause.graded or any(name.trend for name in names_in(clause))
        return carries and (_may_cover(earlier, said) or (is_a_report and gives_its_sign))

    def _check_has_its_object(self, clause: Association, said: Said) -> None:
        """After "A was linked to Y", "B and C were unrelated" may leave out "to Y"."""
        for last in self._discourse.said[-1:]:
            is_new = set(said.xs).isdisjoint(last.xs + last.ys) and clause.x and clause.x.names
            was_a_report = isinstance(last.clause, Association) and last.clause.past and last.ys
            if was_a_report and is_new and not (clause.y or clause.oblique or clause.echoed):
                reason = f"It may be about them and {quote(last.ys[0])}, or about each other."
                raise Unclear(Cause.UNCLEAR_REFERENCE, reason)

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

    def _check_figures(
        self, clause: Association, figures: Sequence[Figures], independent: bool, is_given: bool
    ) -> None:
        found = check_figures(figures, self._level, dependent=not independent)
        if not is_given and any(each.adjusted for each in figures):
            raise Unclear(
                Cause.UNCLEAR_CONDITION, "Its figures are adjusted, and it does not say for what."
            )
        if not is_given and clause.predicts and any(each.has_a_slope for each in figures):
            reason = "A regression's other predictors are held fixed, and it does not name them."
            raise Unclear(Cause.UNCLEAR_CONDITION, reason)
        unjudged = [
            each for each in figures if each.has_an_estimate and not each.findings(self._level)
        ]
        if independent and unjudged:
            raise Unclear(
                Cause.FIGURES,
                f"Its figures ({unjudged[0].text}) have no p-value or interval, "
                "and may be against its words.",
            )
        if (clause.unproven or clause.by_figures) and not found:
            raise Unclear(
                Cause.GAP_IN_KNOWLEDGE, "With no test beside it, it leaves open what holds."
            )
        if independent and (found or clause.tested):
            self.caveats[NOT_SIGNIFICANT] = None


def check_figures(figures: Sequence[Figures], level: float, *, dependent: bool | None) -> bool:
    """Whether the figures hold a test. Raises `Unclear` unless each agrees with the words."""
    tested = False
    for each in figures:
        found = each.findings(level)
        tested |= bool(found)
        if found and (dependent is None or None in found):
            raise Unclear(Cause.FIGURES, f"It is not clear what its figures show: ({each.text}).")
        if found - {dependent}:
            shown = "no association" if dependent else "an association"
            raise Unclear(
                Cause.FIGURES,
                f"Its figures ({each.text}) show {shown} at the {level:g} level, "
                "against its words.",
            )
    return tested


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


def _is_independent(clause: Association, negated: bool) -> bool:
    if clause.value is not None:
        if 0 < clause.value < CLEARLY_SOME or clause.value > 1:
            raise Unclear(Cause.FIGURES, "The figure does not say whether there is an association.")
        return not clause.value
    y = clause.y or Group()
    is_signed = y.signed or any(name.trend for name in y.names)
    if (negated and (clause.graded or is_signed)) or (y.signed and clause.sense in _ABSENT):
        raise Unclear(
            Cause.UNCLEAR_DENIAL,
            "It denies a sign or a size, which leaves open whether there is an association.",
        )
    if clause.graded and clause.change is Change.FLIPS and not negated:
        raise Unclear(Cause.SIGN_OR_SIZE, "It may say that a link appears, or that it grows.")
    is_one_way = clause.y and clause.y.pointer is not Pointer.EACH_OTHER and not clause.statistical
    if negated and clause.sense is Sense.DEPENDS_ON and is_one_way:
        reason = '"Does not depend on" may deny a cause, or an association.'
        raise Unclear(Cause.UNCLEAR_DENIAL, reason)
    independent = (clause.sense in _ABSENT) != negated
    has_a_set = any(side and side.as_a_set and side.names[1:] for side in (clause.x, clause.y))
    if has_a_set and not independent:
        raise Unclear(Cause.CHOICE, "Dependence on a set does not say on which of its members.")
    return independent


def _check_each_pair_is_meant(clause: Association, said: Said, independent: bool) -> None:
    """Said of several variables at once, a dependence may hold for only some of them."""
    is_each = clause.pairwise or clause.each or (clause.x and clause.x.joint is Joint.NOR)
    denies_of_several = said.negated and clause.sense is Sense.INDEPENDENT and said.ys
    is_joint = (clause.jointly and len(said.xs) > 2) or (denies_of_several and len(said.xs) > 1)
    if is_joint and not (independent or is_each):
        raise Unclear(Cause.CHOICE, "It may hold for each pair, or only for some.")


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


def _on_top(given: Names, before: Names | None, clause: Association, pair: Pair) -> Names:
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
