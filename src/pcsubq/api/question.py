"""Turns a question, in whichever form it came, into a `Problem`."""

import json
import re
from collections.abc import Mapping
from typing import Any

from pcsubq.answers.problem import Problem
from pcsubq.causal.statements import Claim, Premise
from pcsubq.errors import InputError
from pcsubq.language.data import claim_from_data, claim_to_data, premise_from_data, premise_to_data
from pcsubq.language.reader import split_problem
from pcsubq.language.writer import write_claim, write_premise

PremiseLike = str | Premise | Mapping[str, Any]
HypothesisLike = str | Claim | Mapping[str, Any] | None

_JSON_OBJECT = re.compile(r'\s*\{\s*"[^"\n]*"\s*:')


def problem_of(premise: PremiseLike, hypothesis: HypothesisLike, closed: bool | None) -> Problem:
    """Each part may be text, JSON text, a mapping or a typed object. A premise may hold both."""
    facts, inner = _split(_as_data(premise, "premise"))
    if inner is not None and hypothesis is not None:
        raise InputError("There are two hypotheses: one inside the premise, and one beside it.")
    asked = inner if hypothesis is None else hypothesis
    asked = None if asked is None else _as_data(asked, "hypothesis")
    if isinstance(asked, str) and not asked.strip():
        raise InputError("The hypothesis is empty. Leave it out to see all that follows.")

    if isinstance(facts, str):
        if not isinstance(asked, Mapping):
            return Problem.read(facts, asked, closed=closed)
        alone = Problem.read(facts, None, closed=closed)
        if alone.analysed is None:
            raise InputError(str(alone.error))
        claim = claim_from_data(asked, alone.analysed.premise)
        return Problem(facts, write_claim(claim), alone.analysed, claim, closed=closed)

    stated = premise_from_data(facts if closed is None else {**facts, "closed": closed})
    typed = claim_from_data(asked, stated) if isinstance(asked, Mapping) else None
    text = write_claim(typed) if typed else asked if isinstance(asked, str) else None
    return Problem.read(write_premise(stated), text, closed=closed, stated=(stated, typed))


def _split(premise: str | Mapping[str, Any]) -> tuple[str | Mapping[str, Any], Any]:
    if isinstance(premise, str):
        return split_problem(premise)
    rest = {key: value for key, value in premise.items() if key != "hypothesis"}
    facts = _as_data(rest["premise"], "premise") if list(rest) == ["premise"] else rest
    return facts, premise.get("hypothesis")


def _as_data(part: object, name: str) -> str | Mapping[str, Any]:
    """Typed objects go by way of data too, so that they get the same checks."""
    if isinstance(part, Premise):
        return premise_to_data(part)
    if isinstance(part, Claim):
        return claim_to_data(part)
    if isinstance(part, str) and _JSON_OBJECT.match(part):
        try:
            return dict(json.loads(part))
        except (ValueError, RecursionError) as error:
            raise InputError(f"The {name} begins as JSON, but is not valid: {error}") from error
    if not isinstance(part, str | Mapping):
        raise InputError(f"The {name} must be text or statements, not {type(part).__name__}.")
    return part
