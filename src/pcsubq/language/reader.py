"""Text to statements. A sentence that can't be read is an error: it is never skipped or guessed."""

import re
from dataclasses import dataclass, replace

from pcsubq.causal.statements import Claim, Premise, Relation
from pcsubq.errors import InputError, LimitError
from pcsubq.language import template

LONGEST_TEXT = 20_000_000  # characters
LONGEST_FREE_TEXT = 1_000_000  # characters, of sentences other than Corr2Cause's
LONGEST_HYPOTHESIS = 5_000

_PREMISE_LABEL = re.compile(r"(?:Question: )?[*_#]* ?premises?[*_]*:[*_]*", re.IGNORECASE)
# What stands before the colon that ends a premise: the first kind, or failing that the second.
_LABELS = (
    re.compile(r"[*_#]{0,3} ?\b(?i:hypothesis)[*_]{0,2} ?$"),
    re.compile(r"(?:(?<=\n)|(?<=\. ))[*_#]{0,3} ?(?i:question|claim|query|q)[*_]{0,2} ?$"),
)
_LAST_QUESTION = re.compile(r"(?:(?<=[.!] )|(?<=\n))(?:[^.\n]|\.(?! )){1,500}\?$")


@dataclass(frozen=True)
class Reading:
    """A premise as it was read."""

    premise: Premise
    set_aside: tuple[str, ...] = ()  # sentences that can't bear on the problem
    caveats: tuple[str, ...] = ()  # sentences that the verdict must carry
    aliases: tuple[tuple[str, str], ...] = ()  # the text's other names, each with its variable
    templated: bool = False  # whether it opens as Corr2Cause's premises do


def read_premise(text: str, *, closed: bool | None = None, start: int = 0) -> Reading:
    """Read a premise. It is closed if it says that it is complete, unless `closed` overrides.

    Spans count as if the text began at `start`, for one that was cut from a longer text.
    """
    _check_length(text, LONGEST_TEXT, "premise")
    whole, text = text, _without_label(text)
    if text is not whole:
        start += whole.rfind(text)
    if not text:
        raise InputError('The premise is empty. State some facts: "A is correlated with B."')
    opening = template.read_start(text, start)
    if opening and not opening.rest:
        premise = Premise(opening.variables, tuple(opening.statements), closed is not False)
        return Reading(premise, templated=True)

    # The benchmark's own premises never load the grammar.
    from pcsubq.language.meaning.passage import Passage

    declared, stated, rest = opening or ((), [], text)
    _check_length(rest, LONGEST_FREE_TEXT, "premise, outside Corr2Cause's template,")
    passage = Passage(rest, declared, stated, start + len(text) - len(rest))
    if closed is None:
        closed = passage.closed
    return Reading(
        Premise(tuple(passage.variables.names), tuple(passage.statements), closed),
        tuple(passage.set_aside),
        tuple(passage.caveats),
        tuple(passage.variables.aliases.items()),
        templated=template.opens(text),
    )


def read_hypothesis(text: str, reading: Reading, *, benchmark: bool = False) -> Claim:
    """Read a causal claim about the premise's variables, stated or asked.

    With `benchmark`, and under Corr2Cause's own premise, "A is a cause for B, but not a direct
    one." means what Corr2Cause's labels take it to mean: that some path has a mediator.
    """
    _check_length(text, LONGEST_HYPOTHESIS, "hypothesis")
    text = _unquoted(text.strip())
    if not text:
        raise InputError('The hypothesis is empty. Ask, for instance, "Does A cause B?"')
    claim = template.read_claim(text, reading.premise.variables)
    if claim is None:
        from pcsubq.language.meaning.hypothesis import read_claim

        claim = read_claim(text, reading.premise.variables, reading.aliases)
    if benchmark and reading.templated and template.is_mislabelled(claim):
        return replace(claim, relation=Relation.MEDIATED)
    return claim


def split_problem(text: str) -> tuple[str, str | None]:
    """The premise and the hypothesis of one text: after "Hypothesis:", or its closing question."""
    text = _without_label(text)
    for label in _LABELS:
        colon = 0
        while (colon := text.find(":", colon + 1)) > 0:  # Far quicker than searching for the word.
            if found := label.search(text, max(0, colon - 20), colon):
                return text[: found.start()].strip(), text[colon + 1 :].lstrip("*_").strip()
    if text.endswith("?") and (question := _LAST_QUESTION.search(text, max(0, len(text) - 500))):
        return text[: question.start()].strip(), question[0].strip()
    return text, None


def _without_label(text: str) -> str:
    text = text.lstrip("\ufeff").strip()
    label = _PREMISE_LABEL.match(text)
    return _unquoted(text[label.end() :].lstrip() if label else text)


def _unquoted(text: str) -> str:
    """Without quotation marks that were pasted around the whole of it."""
    inside = text[1:-1]
    is_quoted = text[:1] + text[-1:] in ('""', "“”") and not any(mark in inside for mark in '"“')
    return inside.strip() if is_quoted else text


def _check_length(text: str, limit: int, what: str) -> None:
    if len(text) > limit:
        raise LimitError(f"The {what} has {len(text):,} characters. The limit is {limit:,}.")
