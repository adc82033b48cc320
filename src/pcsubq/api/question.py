"""Turns a question, in whichever form it came, into a `Problem`."""

import json
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from pcsubq.answers.problem import Problem
from pcsubq.causal.engine.contradiction import Contradiction
from pcsubq.causal.questions import Question, decidable
from pcsubq.causal.statements import Premise
from pcsubq.errors import InputError
from pcsubq.language.doubts.doubt import Doubt, Part, Unreadable, amended, quote
from pcsubq.language.reader import (
    Reading,
    doubts_of_question_beside,
    read_premise,
    read_question,
    split_problem,
)

PremiseLike = str | Premise | Mapping[str, Any]
HypothesisLike = str | Question | Mapping[str, Any] | None
Given = TypeVar("Given")

_JSON_OBJECT = re.compile(r'\s*\{\s*"[^"\n]*"\s*:')


@dataclass(frozen=True)
class Asked:
    """A question as it was given, parted into its facts and its hypothesis.

    Each start is where that part begins in the user's text, so that spans can count from there.
    """

    facts: PremiseLike
    hypothesis: HypothesisLike
    facts_start: int = 0
    hypothesis_start: int = 0

    @classmethod
    def of(cls, premise: PremiseLike, hypothesis: HypothesisLike) -> "Asked":
        """Each part may be text, JSON text, a mapping or typed. A premise may hold both."""
        whole = premise if isinstance(premise, Premise) else text_or_data(premise, "premise")
        facts, inner = _split(whole)
        if inner is not None and hypothesis is not None:
            raise InputError("There are two hypotheses: one inside the premise, and one beside it.")
        asked = checked_hypothesis(inner if hypothesis is None else hypothesis)
        if not (isinstance(whole, str) and isinstance(facts, str)):
            return cls(facts, asked)
        return cls(facts, asked, whole.find(facts), whole.rfind(inner) if inner else 0)

    @property
    def hypothesis_is_data(self) -> bool:
        return not isinstance(self.hypothesis, str | None)

    def problem(self, *, closed: bool | None = None, hidden_causes: bool | None = None) -> Problem:
        """The question as read. A hypothesis that came as data is lacking if the premise fails."""
        given = self.facts if isinstance(self.facts, str) else _premise(self.facts)
        text = self.hypothesis if isinstance(self.hypothesis, str) else None
        problem = Problem.read(
            given,
            text,
            closed=closed,
            hidden_causes=hidden_causes,
            start=self.facts_start,
            any_question=True,
        )
        if isinstance(problem.error, Unreadable):
            doubts = problem.error.doubts
            if problem.analysed is None and isinstance(given, str) and text is not None:
                own = [_moved(doubt, -self.facts_start) for doubt in doubts]
                doubts += doubts_of_question_beside(given, own, text)
            start = {"premise": 0, "hypothesis": self.hypothesis_start}
            return replace(problem, error=Unreadable(_moved(d, start[d.part]) for d in doubts))
        if problem.analysed is None or isinstance(self.hypothesis, str | None):
            return problem

        from pcsubq.language.data import question_from_data

        try:
            return problem.asking(question_from_data(self.hypothesis, problem.analysed.premise))
        except InputError as error:
            return replace(problem, error=error)

    def with_ways_out(self, clash: Contradiction, *, closed: bool | None) -> Contradiction:
        """The clash with its ways out, and with their verdicts if the hypothesis can be read."""
        from pcsubq.answers.questions.ways_out import with_ways_out
        from pcsubq.language.data import question_from_data

        question = None
        with suppress(InputError):
            if isinstance(self.hypothesis, str):
                reading = Reading(clash.premise)
                if isinstance(self.facts, str):  # The text may have other names for a variable.
                    reading = read_premise(self.facts, closed=closed)
                question = read_question(self.hypothesis, reading)
            elif self.hypothesis is not None:
                question = question_from_data(self.hypothesis, clash.premise)
        return with_ways_out(clash, question)

    def amended(self, changes: Mapping[Doubt, str]) -> "Asked":
        """The question with each doubtful sentence replaced, or left out for an empty string."""
        return replace(
            self,
            facts=_amended(self.facts, self.facts_start, "premise", changes),
            hypothesis=_amended(self.hypothesis, self.hypothesis_start, "hypothesis", changes),
        )


def problem_of(premise: PremiseLike, hypothesis: HypothesisLike) -> Problem:
    """The problem that a model would be given."""
    asked = Asked.of(premise, hypothesis)
    problem = asked.problem()
    if problem.error and asked.hypothesis_is_data:
        raise problem.error
    if problem.other_question:
        decidable(problem.other_question)
    return problem


def amend(
    changes: Mapping[Doubt, str], premise: PremiseLike, hypothesis: HypothesisLike = None
) -> tuple[PremiseLike, HypothesisLike]:
    """Put new words in the place of doubtful sentences, and get the two parts to `ask` again.

    Args:
        changes: For doubts of one `Unreadable`, the text that takes each one's place: one of its
            `rewrites`, your own words, or "" to leave the sentence out.
        premise: The premise, as `ask` got it.
        hypothesis: The hypothesis, as `ask` got it.

    Raises:
        InputError: A doubt is not about this text, or its sentence can't be left out.

    >>> from pcsubq import ask
    >>> premise = "Rain was measured before mud. Rain is linked to mud."
    >>> try:
    ...     ask(premise, "Does mud cause rain?")
    ... except Unreadable as error:
    ...     changes = {doubt: doubt.rewrites[0] for doubt in error.doubts}
    >>> amend(changes, premise, "Does mud cause rain?")
    ('Rain comes before mud. Rain is linked to mud.', 'Does mud cause rain?')
    """
    asked = Asked.of(premise, hypothesis).amended(changes)
    return asked.facts, asked.hypothesis


def _amended(given: Given, start: int, part: Part, changes: Mapping[Doubt, str]) -> Given | str:
    own = {_moved(doubt, -start): text for doubt, text in changes.items() if doubt.part == part}
    for doubt, text in own.items():
        there = given[slice(*doubt.span)] if isinstance(given, str) else ""
        if there.split() != doubt.sentence.split():
            raise InputError(f"{quote(doubt.sentence)} is not at its place in this {part}.")
        if not (text.strip() or doubt.may_leave_out):
            raise InputError(f"{quote(doubt.sentence)} can't be left out. Give other words for it.")
    return amended(given, own) if isinstance(given, str) else given


def _moved(doubt: Doubt, by: int) -> Doubt:
    return replace(doubt, span=(doubt.span[0] + by, doubt.span[1] + by))


def _split(whole: PremiseLike) -> tuple[PremiseLike, Any]:
    if isinstance(whole, str):
        return split_problem(whole)
    if isinstance(whole, Premise):
        return whole, None
    rest = {key: value for key, value in whole.items() if key != "hypothesis"}
    if list(rest) != ["premise"]:
        return rest, whole.get("hypothesis")
    facts = rest["premise"]
    facts = facts if isinstance(facts, Premise) else text_or_data(facts, "premise")
    return facts, whole.get("hypothesis")


def _premise(facts: Premise | Mapping[str, Any]) -> Premise | Reading:
    from pcsubq.language.data import checked_premise, reading_from_data

    return checked_premise(facts) if isinstance(facts, Premise) else reading_from_data(facts)


def checked_hypothesis(hypothesis: object) -> HypothesisLike:
    if hypothesis is None:
        return None
    if not isinstance(hypothesis, str) and isinstance(hypothesis, Question):
        return hypothesis
    asked = text_or_data(hypothesis, "hypothesis")
    if isinstance(asked, str) and not asked.strip():
        raise InputError("The hypothesis is empty. Leave it out to see all that follows.")
    return asked


def text_or_data(part: object, name: str) -> str | Mapping[str, Any]:
    if isinstance(part, str) and _JSON_OBJECT.match(part):
        try:
            return dict(json.loads(part))
        except (ValueError, RecursionError) as error:
            raise InputError(f"The {name} begins as JSON, but is not valid: {error}") from error
    if not isinstance(part, (str, Mapping)):
        raise InputError(f"The {name} must be text or statements, not {type(part).__name__}.")
    return part
