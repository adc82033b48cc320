"""A short cut through Corr2Cause's own sentences, which come by the thousand.

It takes a sentence only if it is the template's, letter for letter, around names exactly as they
were declared. The grammar reads these sentences too, and to the same statements: it takes over
from the first one that doesn't fit.
"""

import re
from collections.abc import Collection, Iterable
from typing import NamedTuple

from pcsubq.causal.statements import Claim, Dependence, Independence, Relation, Statement
from pcsubq.language.doubts.errors import unreadable
from pcsubq.language.relations import BENCHMARK_WORDINGS

_CORRELATES = " correlates with "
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
    statements: list[Statement]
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
    known = frozenset(variables)
    if len(known) < len(variables):
        end = closure.start() + 1
        raise unreadable(text[:end], "it lists one variable twice.", (start, start + end))
    hidden_causes = not opening["closed"]
    sentences = f"{body} ".split(". ")
    statements = _statements(sentences[:-1], known, start + len(text) - len(body))
    if len(statements) + 1 == len(sentences) and not sentences[-1].strip():
        return Start(variables, statements, "", hidden_causes)
    del statements[-1:]  # The grammar reads this one again, since the next may refer back to it.
    return Start(variables, statements, ". ".join(sentences[len(statements) :])[:-1], hidden_causes)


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


def _statements(sentences: Iterable[str], known: frozenset[str], start: int) -> list[Statement]:
    """The statements, up to the first sentence that doesn't fit. This loop is kept quick."""
    # A name with "and" in it can make a list of names mean two things.
    lists_are_clear = not any(" and " in name for name in known)
    conditions: dict[str, tuple[str, ...]] = {}
    statements: list[Statement] = []
    kind: type[Independence | Dependence] = Dependence
    given: tuple[str, ...] = ()
    verb, x, y, last_pair = _CORRELATES, "", "", ""
    for sentence in sentences:
        # Sentences of one form come together, so the last one's form is tried first.
        if not given:
            x, _, y = sentence.partition(verb)
        if given or x not in known or y not in known:
            pair, is_conditional, condition = sentence.partition(" are independent given ")
            if not is_conditional:
                given, verb = (), _CORRELATES if _CORRELATES in pair else " is independent of "
                x, _, y = pair.removeprefix("However, ").partition(verb)
                kind = Dependence if verb == _CORRELATES else Independence
            else:
                if not given or pair != last_pair:
                    x, _, y = pair.removeprefix("However, ").partition(" and ")
                kind, last_pair, given = Independence, pair, conditions.get(condition, ())
                if not given:
                    given = tuple(condition.replace(" and ", ", ").split(", "))
                    if not lists_are_clear or len(known.intersection(given)) < len(given):
                        break
                    conditions[condition] = given
            if x not in known or y not in known or x in given or y in given:
                break
        if x == y:
            break
        end = start + len(sentence) + 1
        statements.append(kind(x, y, given, sentence + ".", (start, end)))
        start = end + 1
    return statements
