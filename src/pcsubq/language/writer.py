"""Statements and claims as English. Whatever is written here, the reader reads back the same."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Literal

from pcsubq.causal.statements import Claim, Dependence, Independence, Premise, Relation, Statement
from pcsubq.language.grammar import lexicon

Wording = Literal["v1", "v2", "plain"]

# Each relation, stated and denied.
_PLAIN = {
    Relation.DIRECT_CAUSE: ("{a} directly causes {b}.", "{a} does not directly cause {b}."),
    Relation.CAUSE: ("{a} causes {b}.", "{a} does not cause {b}."),
    Relation.MEDIATED: (
        "{a} causes {b} through a mediator.",
        "{a} does not cause {b} through any mediator.",
    ),
    Relation.ONLY_INDIRECT: (
        "{a} causes {b}, but only indirectly.",
        "It is not the case that {a} causes {b} only indirectly.",
    ),
    Relation.COMMON_EFFECT: (
        "{a} and {b} have a common effect.",
        "{a} and {b} have no common effect.",
    ),
    Relation.COMMON_CAUSE: (
        "{a} and {b} have a common cause.",
        "{a} and {b} have no common cause.",
    ),
    Relation.COMMON_CHILD: (
        "{a} and {b} have a common child.",
        "{a} and {b} have no common child.",
    ),
    Relation.COMMON_PARENT: (
        "{a} and {b} have a common parent.",
        "{a} and {b} have no common parent.",
    ),
}

# Corr2Cause's four relations, in the wording of each release.
BENCHMARK_WORDINGS: dict[str, dict[Relation, str]] = {
    "v1": {
        Relation.DIRECT_CAUSE: "{a} directly affects {b}.",
        Relation.MEDIATED: "{a} influences {b} through some mediator(s).",
        Relation.COMMON_EFFECT: "{a} and {b} together cause some other variable(s).",
        Relation.COMMON_CAUSE: "Some variable(s) cause(s) both {a} and {b}.",
    },
    "v2": {
        Relation.DIRECT_CAUSE: "{a} directly causes {b}.",
        Relation.MEDIATED: "{a} causes something else which causes {b}.",
        Relation.COMMON_EFFECT: (
            "There exists at least one collider (i.e., common effect) of {a} and {b}."
        ),
        Relation.COMMON_CAUSE: (
            "There exists at least one confounder (i.e., common cause) of {a} and {b}."
        ),
    },
}

_ALWAYS_QUOTED = lexicon.RESERVED | lexicon.NOUN_OR_VERB | lexicon.HIDDEN
_BARE_NAME = re.compile(r"[^\W_]+(?:(?:[-_/& ]|'(?=s\b)|(?<=\d)\.(?=\d))[^\W_]+)*")


def write_premise(premise: Premise) -> str:
    """Corr2Cause's template for a closed premise, and plain sentences for an open one."""
    names = join_names(map(write_name, premise.variables))
    sentences = [write_statement(statement) for statement in premise.statements]
    if not premise.closed:
        return " ".join([f"The variables are {names}.", *sentences])
    for index, statement in enumerate(premise.statements):
        if isinstance(statement, Independence):
            if index:
                sentences[index] = f"However, {sentences[index]}"
            break
    count = len(premise.variables)
    opening = (
        f"Suppose there is a closed system of {count} variables, {names}. "
        f"All the statistical relations among these {count} variables are as follows:"
    )
    return " ".join([opening, *sentences])


def write_statement(statement: Statement) -> str:
    """One sentence."""
    if isinstance(statement, Claim):
        claim = write_claim(statement)
        return f"We know that {claim.replace('It is not', 'it is not', claim.startswith('It is'))}"
    x, y = write_name(statement.x), write_name(statement.y)
    dependent = isinstance(statement, Dependence)
    if not statement.given:
        return f"{x} correlates with {y}." if dependent else f"{x} is independent of {y}."
    given = join_names(map(write_name, statement.given))
    return f"{x} and {y} are {'dependent' if dependent else 'independent'} given {given}."


def write_claim(claim: Claim, wording: Wording = "plain") -> str:
    """One sentence. What Corr2Cause has no wording for is written plainly."""
    pattern = _PLAIN[claim.relation][claim.negated]
    if wording != "plain" and not claim.negated:
        pattern = BENCHMARK_WORDINGS[wording].get(claim.relation, pattern)
    return pattern.format(a=write_name(claim.a), b=write_name(claim.b))


def join_names(names: Iterable[str]) -> str:
    """A list as in a sentence: "A, B and C"."""
    *others, last = list(names) or [""]
    return f"{', '.join(others)} and {last}" if others else last


@lru_cache(maxsize=4096)
def write_name(name: str) -> str:
    """The name, in quotation marks if it could be taken for part of the sentence around it."""
    words = name.lower().split(" ")
    if (
        _BARE_NAME.fullmatch(name)
        and _ALWAYS_QUOTED.isdisjoint(words)
        and not (words[-1] in lexicon.ABBREVIATIONS or any(map(lexicon.is_adverb, words)))
        and lexicon.PREPOSITIONS.isdisjoint((words[0], words[-1]))
        and (words[0] not in lexicon.ARTICLES or words == ["a"])
    ):
        return name
    return '"' + name.replace("\\", "\\\\").replace('"', '\\"') + '"'
