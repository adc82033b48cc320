"""The many ways in which a story says one thing. With one seed, only the names differ."""

from random import Random

from pcsubq.causal.statements import (
    Claim,
    Dependence,
    Independence,
    Premise,
    Relation,
    Statement,
    Statistical,
)
from pcsubq.language.writer import join_names, write_statement

_NUMBERS = ("three", "four", "five", "six")

_OPENINGS = (
    "We measured {count} things: {names}.",
    "The variables are {names}.",
    "A study recorded {count} variables: {names}.",
    "Consider {names}.",
    "Our data has {count} variables: {names}.",
    "Researchers tracked {names}.",
)
_CLOSINGS = (
    "These are all the statistical relations among these variables.",
    "There are no other independences.",
    "No other independence holds.",
    "These are all the relations.",
)

# By whether hidden causes are allowed.
_READINGS = {
    False: (
        "There are no hidden common causes.",
        "There are no unmeasured confounders.",
        "Assume no hidden confounders.",
    ),
    True: (
        "There may be hidden common causes.",
        "There may be unmeasured confounders.",
        "There may be hidden confounders.",
    ),
}

# By whether the two are independent, and whether there is a condition.
_STATEMENTS = {
    (False, False): (
        "{x} is correlated with {y}",
        "{x} and {y} are correlated",
        "{x} is associated with {y}",
        "{x} correlates with {y}",
        "{x} is linked to {y}",
        "there is an association between {x} and {y}",
        "{x} and {y} are dependent",
    ),
    (True, False): (
        "{x} is independent of {y}",
        "{x} and {y} are independent",
        "{x} is unrelated to {y}",
        "{x} and {y} are uncorrelated",
        "there is no association between {x} and {y}",
        "{x} is not associated with {y}",
    ),
    (False, True): (
        "{x} and {y} are dependent given {given}",
        "controlling for {given}, {x} is correlated with {y}",
        "{x} is associated with {y} after adjusting for {given}",
        "holding {given} fixed, {x} and {y} are correlated",
        "{x} and {y} are correlated conditional on {given}",
    ),
    (True, True): (
        "{x} and {y} are independent given {given}",
        "controlling for {given}, {x} is unrelated to {y}",
        "{x} is independent of {y} conditional on {given}",
        "after adjusting for {given}, {x} is not associated with {y}",
        "holding {given} fixed, {x} and {y} are independent",
        "{x} and {y} are uncorrelated once we control for {given}",
    ),
}
_KNOWN = ("we know that {}", "it is known that {}", "{}")

# For each relation: ways to state it, to deny it, and to ask it.
_CLAIMS = {
    Relation.DIRECT_CAUSE: (
        ("{a} directly causes {b}", "{a} directly affects {b}", "{a} is a direct cause of {b}"),
        ("{a} does not directly cause {b}", "{a} has no direct effect on {b}"),
        ("does {a} directly affect {b}", "is {b} directly caused by {a}"),
    ),
    Relation.CAUSE: (
        ("{a} causes {b}", "{a} is a cause of {b}", "{b} is caused by {a}"),
        ("{a} does not cause {b}", "{a} is not a cause of {b}", "{b} is not caused by {a}"),
        ("does {a} cause {b}", "is {a} a cause of {b}"),
    ),
    Relation.MEDIATED: (
        ("{a} causes {b} through a mediator", "{a} affects {b} through another variable"),
        ("{a} does not cause {b} through any mediator",),
        ("does {a} affect {b} through a mediator",),
    ),
    Relation.ONLY_INDIRECT: (
        ("{a} causes {b}, but only indirectly", "{a} affects {b} only indirectly"),
        ("it is not the case that {a} causes {b} only indirectly",),
        ("does {a} cause {b} only indirectly",),
    ),
    **{
        relation: (
            (f"{{a}} and {{b}} have a common {noun}", f"{{a}} and {{b}} share a common {noun}"),
            (f"{{a}} and {{b}} have no common {noun}",),
            (f"do {{a}} and {{b}} have a common {noun}",),
        )
        for relation in Relation
        if relation.symmetric
        for noun in [relation.removeprefix("common_")]
    },
}


def tell_premise(premise: Premise, random: Random) -> str:
    style = random.choices(("sentences", "bullets", "notation"), (6, 2, 1))[0]
    count = _NUMBERS[len(premise.variables) - 3]
    opening = random.choice(_OPENINGS).format(count=count, names=join_names(premise.variables))
    body = [
        _in_words(statement, random)
        if style != "notation" or not isinstance(statement, Statistical)
        else _in_notation(statement)
        for statement in premise.statements
    ]
    closing = [random.choice(_CLOSINGS)] * premise.closed
    reading = random.choice(_READINGS[premise.assumptions.hidden_causes])
    if style == "bullets":
        body = [f"- {sentence}" for sentence in body]
    return (" " if style == "sentences" else "\n").join([opening, reading, *body, *closing])


def tell_hypothesis(claim: Claim, random: Random) -> str:
    if claim.negated or random.random() < 0.6:
        return _sentence(_clause(claim, random))
    question = random.choice(_CLAIMS[claim.relation][2])
    return _sentence(question.format(a=claim.a, b=claim.b), "?")


def _in_words(statement: Statement, random: Random) -> str:
    if isinstance(statement, Claim):
        return _sentence(random.choice(_KNOWN).format(_clause(statement, random)))
    if not isinstance(statement, Statistical):
        return write_statement(statement)
    pattern = random.choice(_STATEMENTS[statement.independent, bool(statement.given)])
    given = join_names(statement.given)
    return _sentence(pattern.format(x=statement.x, y=statement.y, given=given))


def _in_notation(statement: Independence | Dependence) -> str:
    condition = f" | {', '.join(statement.given)}" if statement.given else ""
    return f"{statement.x} {'⊥' if statement.independent else '⊥̸'} {statement.y}{condition}"


def _clause(claim: Claim, random: Random) -> str:
    return random.choice(_CLAIMS[claim.relation][claim.negated]).format(a=claim.a, b=claim.b)


def _sentence(clause: str, end: str = ".") -> str:
    return clause[0].upper() + clause[1:] + end
