"""The sentences that open an answer: the claim, and yes, no or not settled."""

from dataclasses import replace

from pcsubq.causal.questions import Adjustment, Implications, Question
from pcsubq.causal.statements import Claim, Link, Premise, Statistical, Verdict
from pcsubq.language.relations import RELATIONS
from pcsubq.language.writer import join_names

NO_HYPOTHESIS = "This is what every causal graph that fits agrees on."
NEEDS_A_HIDDEN_CAUSE = "Only a hidden common cause explains these facts."

IN_PLAIN_WORDS = {Verdict.ALWAYS: "yes", Verdict.SOMETIMES: "not settled", Verdict.NEVER: "no"}

_GIVES = {
    Verdict.ALWAYS: "gives",
    Verdict.SOMETIMES: "may or may not give",
    Verdict.NEVER: "does not give",
}
_OF_A_LINK = {
    Verdict.ALWAYS: "{a} and {b} have a hidden common cause.",
    Verdict.SOMETIMES: "{a} and {b} may or may not have a hidden common cause.",
    Verdict.NEVER: "no unnamed variable directly causes both {a} and {b}.",
}


def headline(question: Question, verdict: Verdict) -> str:
    """The answer, and then what is so.

    >>> from pcsubq import Relation
    >>> headline(Claim(Relation.CAUSE, "mud", "rain"), Verdict.NEVER)
    'No: mud does not cause rain.'
    """
    assert not isinstance(question, Implications), "a list has no verdict"
    if isinstance(question, Claim):
        what_is_so = _of_claim(question, verdict)
    elif isinstance(question, Link):
        what_is_so = _OF_A_LINK[verdict.opposite if question.negated else verdict]
        what_is_so = what_is_so.format(a=question.a, b=question.b)
    elif isinstance(question, Adjustment):
        held = join_names(question.candidate or ["nothing"])
        what_is_so = f"adjusting for {held} {_GIVES[verdict]} {the_effect(question)}."
    else:
        what_is_so = _of_finding(question, verdict)
    return f"{IN_PLAIN_WORDS[verdict].capitalize()}: {what_is_so}"


def the_effect(question: Adjustment) -> str:
    return f"the effect of {question.a} on {question.b}"


def other_reading(verdict: Verdict, premise: Premise) -> str:
    """What the verdict becomes once hidden common causes are ruled out."""
    return f"But {IN_PLAIN_WORDS[verdict]}, {if_nothing_is_hidden(premise)}."


def if_nothing_is_hidden(premise: Premise) -> str:
    other = "other " * bool(premise.unobserved)
    return f"if no {other}unmeasured variable causes two of these"


def _of_claim(claim: Claim, verdict: Verdict) -> str:
    if verdict is not Verdict.SOMETIMES:
        return _clause(replace(claim, negated=claim.negated ^ (verdict is Verdict.NEVER)))
    if claim.negated or claim.third:
        return f"it may or may not be true that {_clause(claim)}"
    return RELATIONS[claim.relation].unsettled.format(a=claim.a, b=claim.b)


def _of_finding(finding: Statistical, verdict: Verdict) -> str:
    is_independent = finding.independent ^ (verdict is Verdict.NEVER)
    are = "may or may not be" if verdict is Verdict.SOMETIMES else "are"
    given = f" given {join_names(finding.given)}" if finding.given else ""
    return f"{finding.x} and {finding.y} {are} {'in' * is_independent}dependent{given}."


def _clause(claim: Claim) -> str:
    words = RELATIONS[claim.relation]
    if claim.third:
        return (
            f"{claim.third} is {'not ' * claim.negated}{words.role.format(a=claim.a, b=claim.b)}."
        )
    pattern = words.denied if claim.negated else words.stated
    return pattern.replace("It is", "it is").format(a=claim.a, b=claim.b)
