"""Turns a question, in whichever form it came, into a `Problem`."""

import json
import re
from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from pcsubq.answers.problem import Problem
from pcsubq.causal.questions import Question, decidable
from pcsubq.causal.statements import Claim, Premise
from pcsubq.errors import InputError
from pcsubq.language.reader import Reading, split_problem
from pcsubq.language.writer import write_claim

PremiseLike = str | Premise | Mapping[str, Any]
HypothesisLike = str | Question | Mapping[str, Any] | None

_JSON_OBJECT = re.compile(r'\s*\{\s*"[^"\n]*"\s*:')


def problem_of(
    premise: PremiseLike,
    hypothesis: HypothesisLike,
    *,
    closed: bool | None = None,
    hidden_causes: bool | None = None,
) -> Problem:
    """Each part may be text, JSON text, a mapping or a typed object. A premise may hold both."""
    facts, inner = _split(premise)
    if inner is not None and hypothesis is not None:
        raise InputError("There are two hypotheses: one inside the premise, and one beside it.")
    asked = checked_hypothesis(inner if hypothesis is None else hypothesis)
    if isinstance(facts, str):
        start = _start_of(facts, premise)
        given: str | Premise | Reading = facts
    else:
        start, given = 0, _premise(facts)
    read = partial(Problem.read, given, closed=closed, hidden_causes=hidden_causes, start=start)
    if asked is None or isinstance(asked, str):
        return read(asked)

    from pcsubq.language.data import claim_from_data

    alone = read(None)
    if alone.analysed is None:
        raise alone.error or InputError("The premise can't be read.")
    claim = claim_from_data(asked, alone.analysed.premise)
    return replace(alone, hypothesis_text=write_claim(claim), hypothesis=claim)


def _start_of(facts: str, premise: PremiseLike) -> int:
    """Spans count from the start of the user's text, which may open with a label."""
    if isinstance(premise, str) and not premise.startswith(facts):
        return max(premise.find(facts), 0)
    return 0


def _split(premise: object) -> tuple[PremiseLike, Any]:
    whole = premise if isinstance(premise, Premise) else text_or_data(premise, "premise")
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


def checked_hypothesis(hypothesis: object) -> str | Claim | Mapping[str, Any] | None:
    if hypothesis is None:
        return None
    if not isinstance(hypothesis, str) and isinstance(hypothesis, Question):
        return decidable(hypothesis)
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
