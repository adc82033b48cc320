"""Dependences and independences: which one a clause states, and whether its figures agree."""

from collections.abc import Iterator, Sequence

from pcsubq.causal.statements import Dependence, Independence, Statistical
from pcsubq.language.doubts.doubt import Cause, Unclear, quote
from pcsubq.language.grammar.clauses import (
    Association,
    Change,
    Condition,
    Group,
    Joint,
    Pointer,
    Sense,
)
from pcsubq.language.meaning.conditions import Conditions, on_top
from pcsubq.language.meaning.references import Discourse, Said
from pcsubq.language.text.figures import CLEARLY_SOME, Figures

NOT_SIGNIFICANT = (
    "A non-significant result was read as independence. A small sample can miss a real dependence."
)
DEPENDS_ON = '"Depends on" was read as statistical dependence, not as a cause.'


class Associations:
    """Reads them in the text's order, since "disappears" and "further" build on earlier ones."""

    def __init__(self, discourse: Discourse, level: float, stated: Sequence[Statistical] = ()):
        self.caveats: dict[str, None] = {}
        self._discourse = discourse
        self._level = level
        self._conditions = Conditions(discourse)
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
        clause = self._conditions.settle(said, independent=independent)
        condition = clause.given or Condition()
        self._check_figures(clause, figures, independent, bool(said.given))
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
                given = on_top(given, last.given if last else None, clause, (x, y))
                self._latest[frozenset((x, y))] = made = kind(x, y, given, figures=text)
                yield made
        if clause.sense is Sense.DEPENDS_ON and not clause.statistical:
            self.caveats[DEPENDS_ON] = None

    def _check_has_its_object(self, clause: Association, said: Said) -> None:
        """After "A was linked to Y", "B and C were unrelated" may leave out "to Y"."""
        for last in self._discourse.said[-1:]:
            is_new = set(said.xs).isdisjoint(last.xs + last.ys) and clause.x and clause.x.names
            was_a_report = isinstance(last.clause, Association) and last.clause.past and last.ys
            if was_a_report and is_new and not (clause.y or clause.oblique or clause.echoed):
                reason = f"It may be about them and {quote(last.ys[0])}, or about each other."
                raise Unclear(Cause.UNCLEAR_REFERENCE, reason)

    def _check_figures(
        self, clause: Association, figures: Sequence[Figures], independent: bool, is_given: bool
    ) -> None:
        found = check_figures(figures, self._level, dependent=not independent)
        if not is_given and any(each.adjusted for each in figures):
            raise Unclear(
                Cause.UNCLEAR_CONDITION, "Its figures are adjusted, and it does not say for what."
            )
        if is_given and any(each.crude for each in figures):
            raise Unclear(Cause.FIGURES, "Its figures are unadjusted, and its words are not.")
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


def _is_independent(clause: Association, negated: bool) -> bool:
    if clause.value is not None:
        if 0 < clause.value < CLEARLY_SOME or clause.value > 1:
            raise Unclear(Cause.FIGURES, "The figure does not say whether there is an association.")
        return not clause.value
    y = clause.y or Group()
    is_signed = y.signed or any(name.trend for name in y.names)
    if (negated and (clause.graded or is_signed)) or (y.signed and clause.sense.is_absence):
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
    independent = clause.sense.is_absence != negated
    has_a_set = any(side and side.as_a_set and side.names[1:] for side in (clause.x, clause.y))
    if has_a_set and not independent:
        raise Unclear(Cause.CHOICE, "Dependence on a set does not say on which of its members.")
    return independent


def _check_each_pair_is_meant(clause: Association, said: Said, independent: bool) -> None:
    """Said of several variables at once, a dependence may hold for only some of them."""
    is_each = (
        (clause.pairwise and not clause.of_any)
        or clause.each
        or (clause.x and clause.x.joint is Joint.NOR)
    )
    denies_of_several = said.negated and clause.sense is Sense.INDEPENDENT and said.ys
    is_joint = (clause.jointly and len(said.xs) > 2) or (denies_of_several and len(said.xs) > 1)
    if is_joint and not (independent or is_each):
        raise Unclear(Cause.CHOICE, "It may hold for each pair, or only for some.")
