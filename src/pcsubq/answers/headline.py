"""The sentences that open an answer: the claim, and yes, no or not settled."""

from dataclasses import replace

from pcsubq.causal.statements import Claim, Premise, Verdict
from pcsubq.language.relations import RELATIONS

NO_HYPOTHESIS = "This is what every causal graph that fits agrees on."
NEEDS_A_HIDDEN_CAUSE = "Only a hidden common cause explains these facts."

IN_PLAIN_WORDS = {Verdict.ALWAYS: "yes", Verdict.SOMETIMES: "not settled", Verdict.NEVER: "no"}


def headline(claim: Claim, verdict: Verdict) -> str:
    """The answer, and then what is so.

    >>> from pcsubq import Relation
    >>> headline(Claim(Relation.CAUSE, "mud", "rain"), Verdict.NEVER)
    'No: mud does not cause rain.'
    """
    if verdict is not Verdict.SOMETIMES:
        what_is_so = _clause(replace(claim, negated=claim.negated ^ (verdict is Verdict.NEVER)))
    elif claim.negated or claim.third:
        what_is_so = f"it may or may not be true that {_clause(claim)}"
    else:
        what_is_so = RELATIONS[claim.relation].unsettled.format(a=claim.a, b=claim.b)
    return f"{IN_PLAIN_WORDS[verdict].capitalize()}: {what_is_so}"


def other_reading(verdict: Verdict, premise: Premise) -> str:
    """What the verdict becomes once hidden common causes are ruled out."""
    other = "other " * bool(premise.unobserved)
    return f"But {IN_PLAIN_WORDS[verdict]}, if no {other}unmeasured variable causes two of these."


def _clause(claim: Claim) -> str:
    words = RELATIONS[claim.relation]
    if claim.third:
        return (
            f"{claim.third} is {'not ' * claim.negated}{words.role.format(a=claim.a, b=claim.b)}."
        )
    pattern = words.denied if claim.negated else words.stated
    return pattern.replace("It is", "it is").format(a=claim.a, b=claim.b)
