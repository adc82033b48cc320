"""A short cut through Corr2Cause's own sentences, which come by the thousand.

It takes a sentence only if it is the template's, letter for letter, around names exactly as they
were declared. The grammar reads these sentences too, and to the same statements: it takes over
from the first one that doesn't fit.
"""

import re
from collections.abc import Collection
from typing import NamedTuple

from pcsubq.causal.statements import Claim, Dependence, Independence, Relation, Statement
from pcsubq.language.errors import unreadable
from pcsubq.language.writer import BENCHMARK_WORDINGS

_NOT_A_DIRECT_ONE = "{a} is a cause for {b}, but not a direct one."

_OPENING = re.compile(r"Suppose there is a closed system of (\d{1,6}) variables,? ")
_CLOSURE = re.compile(r"\. All the statistical relations among these \d+ variables are as follows:")
_HYPOTHESES = [
    (*re.split(r"\{[ab]\}", wording), relation)
    for relation, wording in [
        *BENCHMARK_WORDINGS["v1"].items(),
        *BENCHMARK_WORDINGS["v2"].items(),
        (Relation.ONLY_INDIRECT, _NOT_A_DIRECT_ONE),
    ]
]


class Start(NamedTuple):
    """The part of a premise that follows the template, and the text that is left."""

    variables: tuple[str, ...]
    statements: list[Statement]
    rest: str


def read_start(text: str) -> Start | None:
    """Read as far as the text follows the template; None if it doesn't open like it."""
    opening = _OPENING.match(text)
    closure = opening and _CLOSURE.search(text, opening.end())
    if not opening or not closure:
        return None
    listed, body = text[opening.end() : closure.start()], text[closure.end() :].strip()
    variables = _declared(listed, int(opening[1]), body)
    if variables is None:
        return None
    known = frozenset(variables)
    if len(known) < len(variables):
        raise unreadable(text[: closure.start() + 1], "it lists one variable twice.")
    # A name with "and" or a comma in it can make a list of names mean two things.
    lists_are_clear = listed.count(" and ") <= 1
    statements: list[Statement] = []
    sentences = f"{body} ".split(". ")
    for sentence in sentences[:-1]:
        statement = _statement(sentence, known, lists_are_clear)
        if statement is None:
            break
        statements.append(statement)
    if len(statements) + 1 == len(sentences) and not sentences[-1].strip():
        return Start(variables, statements, "")
    del statements[-1:]  # The grammar reads this one again, since the next may refer back to it.
    return Start(variables, statements, ". ".join(sentences[len(statements) :]))


def opens(text: str) -> bool:
    return bool(_OPENING.match(text))


def is_mislabelled(claim: Claim) -> bool:
    """Whether the claim was made in the one sentence that Corr2Cause takes for "mediated"."""
    return (
        claim.relation is Relation.ONLY_INDIRECT
        and " is a cause for " in claim.source
        and claim.source.endswith(", but not a direct one.")
    )


def read_claim(text: str, variables: Collection[str]) -> Claim | None:
    """The claim, if the text is one of the benchmark's hypotheses about two of the variables."""
    for before, between, after, relation in _HYPOTHESES:
        if between in text and text.startswith(before) and text.endswith(after):
            a, _, b = text[len(before) : -len(after)].partition(between)
            if a != b and a in variables and b in variables:
                return Claim(Relation(relation), a, b, source=text)
    return None


def _declared(listed: str, count: int, body: str) -> tuple[str, ...] | None:
    """The names in "A, B and C". The count, and then their use, say which "and" parts two."""
    if '"' in listed or " ," in listed or "\n" in listed or listed != listed.strip():
        return None
    *names, tail = listed.split(", ")
    if len(names) + 1 == count and tail.startswith("and "):
        return *names, tail.removeprefix("and ")
    if len(names) + 2 != count:
        return None
    cuts = [(tail[: cut.start()], tail[cut.end() :]) for cut in re.finditer(" and ", tail[:1000])]
    if len(cuts) > 1:
        cuts = [cut for cut in cuts if any(_stands_alone(name, body) for name in cut)]
    return (*names, *cuts[0]) if len(cuts) == 1 else None


def _stands_alone(name: str, body: str) -> bool:
    """Whether the name fills one whole side of some sentence."""
    text = f". {body}".replace(". However, ", ". ")
    places = (f". {name} correlates", f". {name} is ", f" with {name}.", f"dent of {name}.")
    return any(place in text for place in places)


def _statement(sentence: str, known: frozenset[str], lists_are_clear: bool) -> Statement | None:
    words = sentence.removeprefix("However, ")
    x, _, y = words.partition(" correlates with ")
    if x in known and y in known:
        return Dependence(x, y, (), f"{sentence}.") if x != y else None
    pair, found, condition = words.partition(" are independent given ")
    if not found:
        x, _, y = words.partition(" is independent of ")
        fits = x != y and x in known and y in known
        return Independence(x, y, (), f"{sentence}.") if fits else None
    x, _, y = pair.partition(" and ")
    given = tuple(condition.replace(" and ", ", ").split(", "))
    names = {x, y, *given}
    if lists_are_clear and len(names) == len(given) + 2 and names <= known:
        return Independence(x, y, given, f"{sentence}.")
    return None
