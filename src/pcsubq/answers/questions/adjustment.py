"""What to adjust for to estimate an effect, and whether one set is enough."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

from pcsubq.answers.exact import OUT_OF_TIME, ExactAnswer, within_limits
from pcsubq.answers.explanation import explain, show_graph
from pcsubq.answers.headline import if_nothing_is_hidden, the_effect
from pcsubq.answers.problem import AnalysedPremise, verdict_in_time
from pcsubq.answers.questions.flaws import (
    describe_flaw,
    flaw_to_dict,
    in_its_graph,
    is_one_graph,
    show_path,
)
from pcsubq.causal.engine.fits import FittingGraphs
from pcsubq.causal.graphs.oracle import admg_of
from pcsubq.causal.limits import MAX_ADJUSTMENT_SETS
from pcsubq.causal.next_questions.adjusting import Names, defeats, minimal_sets, most_precise_set
from pcsubq.causal.next_questions.flaws import Fault, Flaw, flaw_in
from pcsubq.causal.next_questions.found import Found, collect
from pcsubq.causal.questions import Adjustment
from pcsubq.causal.statements import Claim, Relation, Verdict
from pcsubq.language.writer import join_names


class AdjustmentAnswer(ExactAnswer):
    """A set counts only if it is valid for the total effect in every graph that fits.

    Attributes:
        smallest: A smallest such set, or None if there is none. It alone is found at once.
        sets: The minimal sets, smallest first. None only for a set to check, past a limit.
        complete: Whether `sets` has them all.
        most_precise: The set that gives the least variance, where one is sure to.
        flaws: Why the set to check fails; or, where no set is valid, the graphs that show it.
    """

    _question: Adjustment

    def __init__(self, analysed: AnalysedPremise, question: Adjustment) -> None:
        super().__init__(analysed, question)
        if question.candidate is None:
            _ = self.smallest  # It is the answer itself, so a limit is a refusal.

    @cached_property
    def smallest(self) -> Names | None:
        return next(minimal_sets(self.analysed.fits, self._question), None)

    @property
    def sets(self) -> list[Names] | None:
        return within_limits(self._found.known)

    @property
    def complete(self) -> bool:
        return self._found.complete

    @cached_property
    def sets_without_hidden_causes(self) -> list[Names] | None:
        """None if no graph fits that reading, or past a limit."""
        fits = self._fits_without_hidden_causes
        if fits is self.analysed.fits or is_one_graph(self.analysed.premise):
            return self.sets if fits else None
        return within_limits(self._sets_in(fits).known) if fits else None

    @cached_property
    def effect(self) -> Verdict | None:
        """The verdict on whether the exposure causes the outcome at all."""
        cause = Claim(Relation.CAUSE, self._question.a, self._question.b)
        return verdict_in_time(self.analysed.fits, cause)

    @cached_property
    def most_precise(self) -> Names | None:
        if not self.sets:
            return None
        return within_limits(lambda: most_precise_set(self.analysed.fits, self._question))

    @cached_property
    def flaws(self) -> list[Flaw]:
        fits, question = self.analysed.fits, self._question
        if question.candidate is None:
            return [] if self.sets else within_limits(lambda: defeats(fits, question)) or []
        if not (self.evidence and self.evidence.fails_in):
            return []
        graph = admg_of(fits.numbering, self.evidence.fails_in)
        return [flaw_in(fits.numbering, graph, fits.numbering.goal(question))]

    @cached_property
    def _found(self) -> Found[Names]:
        return self._sets_in(self.analysed.fits)

    def _sets_in(self, fits: FittingGraphs) -> Found[Names]:
        return collect(minimal_sets(fits, self._question), MAX_ADJUSTMENT_SETS)

    def _headlines(self) -> Iterator[str]:
        question = self._question
        if self.effect is Verdict.NEVER:
            yield f"The effect is zero: {question.a} does not cause {question.b}."
        if question.candidate is not None:
            yield from super()._headlines()
            return
        if self.smallest is None:
            gives = "gives" if is_one_graph(self.analysed.premise) else "is sure to give"
            yield f"No adjustment {gives} {the_effect(question)}."
        elif self.smallest:
            yield f"To estimate {the_effect(question)}, adjust for {_listed(self.smallest)}."
        else:
            yield f"No adjustment is needed to estimate {the_effect(question)}."
        others = self.sets_without_hidden_causes
        if others and (self.smallest is None or len(others[0]) < len(self.smallest)):
            unless = if_nothing_is_hidden(self.analysed.premise)
            yield f"But adjusting for {_listed(others[0])} would do, {unless}."

    @property
    def explanation_title(self) -> str:
        return "Sets that work" if self.verdict is None and self.smallest else "Why"

    @cached_property
    def explanation(self) -> list[str]:
        if self.verdict is not None:
            return [*self._on_candidate(), *self._alternative()]
        return list(self._on_sets(self.sets) if self.sets else self._on_defeats())

    def _on_sets(self, sets: list[Names]) -> Iterator[str]:
        best = self.most_precise
        if best is not None and [best] != sets:
            yield f"For the most precise estimate, adjust for {_listed(best)}."
        if sets == [()]:
            yield "No back-door path is open, so none has to be blocked."
        elif len(sets) == 1 and self.complete:
            also = ", and it gives the most precise estimate" * (best == sets[0])
            yield f"The only set with no variable to spare is {_listed(sets[0])}{also}."
        else:
            if self.complete:
                yield f"Each of these {len(sets)} sets is enough, and has no variable to spare:"
            else:
                why = (
                    "The search for more ran out of time" if self._found.limit else "There are more"
                )
                yield f"These are the {len(sets)} smallest sets with no variable to spare. {why}."
            yield from (f"  {_listed(each)}" for each in sets)

    def _on_defeats(self) -> Iterator[str]:
        premise = self.analysed.premise
        if not self.flaws:
            yield "The answer is certain, but the search for graphs that show it ran out of time."
        elif len(self.flaws) > 1:
            yield "These graphs fit the premise, and each set fails in at least one of them."
            for flaw in self.flaws:
                yield from in_its_graph(
                    f"Adjusting for {_listed(flaw.held)} fails in", flaw, premise
                )
        else:
            [flaw] = self.flaws
            if not is_one_graph(premise):
                edges = show_graph(flaw.graph)
                yield f"No set works in {'this' if edges else 'one'} graph that fits the premise."
                yield from [f"  {edges}"] * bool(edges)
            yield _unblockable(flaw)

    def _on_candidate(self) -> Iterator[str]:
        evidence, premise = self.evidence, self.analysed.premise
        if evidence is None:
            yield OUT_OF_TIME
        elif not self.flaws:
            where = "" if is_one_graph(premise) else "in every graph that fits, "
            reason = (
                f"{where}no back-door path stays open, and no part of the effect is held fixed."
            )
            yield reason.capitalize()
            yield from explain(self._question, evidence) if evidence.forced_by else ()
        else:
            if evidence.holds_in and (edges := show_graph(evidence.holds_in)):
                yield f"It works in:  {edges}"
            lead = "It fails in" if evidence.holds_in else "It fails in every graph, such as"
            yield from in_its_graph(lead, self.flaws[0], premise)

    def _alternative(self) -> Iterator[str]:
        """What to do instead of adjusting for the set that was asked about."""
        candidate, sets = set(self._question.candidate or ()), self.sets
        if self.verdict is Verdict.ALWAYS:
            if fewer := [each for each in sets or () if candidate > set(each)]:
                yield f"Adjusting for {_listed(fewer[0])} would do too."
        elif sets:
            yield (
                f"Adjust for {_listed(sets[0])} instead." if sets[0] else "No adjustment is needed."
            )
        elif sets is not None:
            yield "No other set is sure to work either."

    def to_dict(self, *, pairs: bool = True, full: bool = False) -> dict[str, Any]:
        question, best = self._question, self.most_precise
        return super().to_dict(pairs=pairs, full=full) | {
            "adjustment_sets": _as_lists(self.sets),
            "adjustment": {
                "a": question.a,
                "b": question.b,
                "candidate": None if question.candidate is None else list(question.candidate),
                "effect": self.effect and self.effect.value,
                "complete": self.complete,
                "most_precise": None if best is None else list(best),
                "sets_without_hidden_causes": _as_lists(self.sets_without_hidden_causes),
                "flaws": list(map(flaw_to_dict, self.flaws)),
            },
        }


def _unblockable(flaw: Flaw) -> str:
    if flaw.fault is Fault.OPEN_PATH:
        return f"Nothing that may be held fixed blocks the path {show_path(flaw)}."
    return f"Some paths can be blocked only by opening another. {describe_flaw(flaw)}"


def _listed(names: Names) -> str:
    return join_names(names) or "nothing"


def _as_lists(sets: list[Names] | None) -> list[list[str]] | None:
    return None if sets is None else [list(each) for each in sets]
