"""A short cut through Corr2Cause's own sentences, which come by the thousand.

It takes a sentence only if it is the template's, letter for letter, around names exactly as they
were declared. The grammar reads these sentences too, and to the same statements: it takes over
from the first one that doesn't fit.
"""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from pcsubq.causal.graphs.numbered import NumberedStatements, Test
from pcsubq.causal.statements import Claim, Dependence, Independence, Relation, Statement
from pcsubq.language.doubts.doubt import Cause, Doubt, Unreadable
from pcsubq.language.relations import BENCHMARK_WORDINGS

_CORRELATES = " correlates with "
_INDEPENDENT = " is independent of "
_GIVEN = " are independent given "
_NOT_A_DIRECT_ONE = "{a} is a cause for {b}, but not a direct one."

# Corr2Cause's opening, and ours for a complete list of facts that allows hidden common causes.
_OPENING = re.compile(
    r"(?:(?P<closed>Suppose there is a closed)"
    r"|There may be hidden common causes\. Suppose there is a)"
    r" system of (?P<count>\d{1,6}) variables,? "
)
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
    statements: Sequence[Statement]
    rest: str
    hidden_causes: bool


def read_start(text: str, start: int = 0) -> Start | None:
    """Read as far as the text follows the template; None if it doesn't open like it.

    Spans count as if the text began at `start`. The text has no space at either end.
    """
    opening = _OPENING.match(text)
    closure = opening and _CLOSURE.search(text, opening.end())
    if not opening or not closure:
        return None
    listed, body = text[opening.end() : closure.start()], text[closure.end() :].strip()
    variables = _declared(listed, int(opening["count"]), body)
    if variables is None:
        return None
    if len(set(variables)) < len(variables):
        end = closure.start() + 1
        reason = "It lists one variable twice."
        doubt = Doubt(text[:end], (start, start + end), Cause.REPEATED_NAME, reason, (), False)
        raise Unreadable([doubt])
    hidden_causes = not opening["closed"]
    sentences = f"{body} ".split(". ")
    tests = _tests(sentences[:-1], variables)
    rest = ""
    if len(tests) + 1 < len(sentences) or sentences[-1].strip():
        del tests[-1:]  # The grammar reads this one again, since the next may refer back to it.
        rest = ". ".join(sentences[len(tests) :])[:-1]
    told = partial(_statements, variables, tests, sentences, start + len(text) - len(body))
    return Start(variables, NumberedStatements(variables, tests, told), rest, hidden_causes)


def opens(text: str) -> bool:
    return bool((opening := _OPENING.match(text)) and opening["closed"])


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


def _tests(sentences: Iterable[str], variables: tuple[str, ...]) -> list[Test]:
    """What the sentences say, up to the first that doesn't fit. This loop is kept quick."""
    numbers = {name: number for number, name in enumerate(variables)}
    conditions: dict[str, int] = {}
    tests: list[Test] = []
    verb, x, y = _CORRELATES, 0, 0
    last_pair: str | None = None
    # A name with "and" in it can make a list of names mean two things.
    lists_are_clear = not any(" and " in name for name in variables)
    with suppress(KeyError):  # a name that was not declared
        for sentence in sentences:
            pair, is_conditional, condition = sentence.partition(_GIVEN)
            if not is_conditional:
                first, found, second = pair.partition(verb)
                if not found or first not in numbers:
                    verb = _CORRELATES if _CORRELATES in pair else _INDEPENDENT
                    first, _, second = pair.removeprefix("However, ").partition(verb)
                x, y, last_pair = numbers[first], numbers[second], None
                if x == y:
                    break
                tests.append((x, y, 0, verb is _INDEPENDENT))
                continue
            if pair != last_pair:
                first, _, second = pair.removeprefix("However, ").partition(" and ")
                x, y, last_pair = numbers[first], numbers[second], pair
            if not (given := conditions.get(condition, 0)):
                names = _listed(condition)
                for name in names:
                    given |= 1 << numbers[name]
                if not lists_are_clear or given.bit_count() < len(names):
                    break
                conditions[condition] = given
            if x == y or (given >> x | given >> y) & 1:
                break
            tests.append((x, y, given, True))
    return tests


def _listed(names: str) -> list[str]:
    return names.replace(" and ", ", ").split(", ")


def _statements(
    variables: tuple[str, ...], tests: list[Test], sentences: list[str], start: int
) -> Iterator[Statement]:
    for (x, y, _, independent), sentence in zip(tests, sentences, strict=False):
        condition = sentence.partition(_GIVEN)[2]
        given = tuple(_listed(condition)) if condition else ()
        end = start + len(sentence) + 1
        kind = Independence if independent else Dependence
        yield kind(variables[x], variables[y], given, f"{sentence}.", (start, end))
        start = end + 1
