"""Text to statements."""

import re
from dataclasses import dataclass, replace

from pcsubq.causal.statements import Claim, Premise, Relation
from pcsubq.errors import InputError
from pcsubq.language import template
from pcsubq.language.errors import unreadable


@dataclass(frozen=True)
class Reading:
    premise: Premise
    set_aside: tuple[str, ...] = ()
    caveats: tuple[str, ...] = ()


def read_premise(text: str, *, closed: bool | None = None) -> Reading:
    text = text.strip().removeprefix("Premise: ")
    if not text:
        raise InputError("The premise is empty.")
    start = template.read_start(text)
    if start is None or start.rest:
        raise unreadable(text, "it does not follow Corr2Cause's template.")
    return Reading(Premise(start.variables, tuple(start.statements), closed is not False))


def read_hypothesis(text: str, reading: Reading, *, benchmark: bool = False) -> Claim:
    claim = template.read_claim(text.strip(), reading.premise.variables)
    if claim is None:
        raise unreadable(text, "it is not one of Corr2Cause's hypotheses.")
    if benchmark and claim.relation is Relation.ONLY_INDIRECT:
        return replace(claim, relation=Relation.MEDIATED)
    return claim


def split_problem(text: str) -> tuple[str, str | None]:
    premise, *rest = re.split(r"\bHypothesis:", text, maxsplit=1)
    return premise.strip().removeprefix("Premise:").strip(), rest[0].strip() if rest else None
