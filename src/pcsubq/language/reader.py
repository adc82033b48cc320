"""Text to statements. A sentence that can't be read is an error: it is never skipped or guessed."""

import re
from dataclasses import dataclass, replace

from pcsubq.causal.assumptions import DEFAULT_ASSUMPTIONS, Assumptions
from pcsubq.causal.statements import Claim, Link, Premise, Relation
from pcsubq.errors import InputError, LimitError
from pcsubq.language import template

LONGEST_TEXT = 20_000_000  # characters
LONGEST_FREE_TEXT = 1_000_000  # characters, of sentences other than Corr2Cause's
LONGEST_HYPOTHESIS = 5_000

_ASSUMPTIONS = {
    None: DEFAULT_ASSUMPTIONS,
    True: Assumptions(hidden_causes=True),
    False: Assumptions(hidden_causes=False),
}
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
    # What the text or data itself says, whatever overrides it. None if it is silent.
    stated_hidden_causes: bool | None = None

    def overridden(self, *, closed: bool | None, hidden_causes: bool | None) -> "Reading":
        """The reading with each setting that is not None in place of the premise's own."""
        premise = self.premise
        if closed not in (None, premise.closed):
            premise = replace(premise, closed=closed)
        if hidden_causes is not None:
            premise = with_hidden_causes(premise, hidden_causes)
        return self if premise is self.premise else replace(self, premise=premise)


def with_hidden_causes(premise: Premise, allowed: bool) -> Premise:
    """The same premise, with hidden common causes allowed or ruled out."""
    if premise.assumptions.hidden_causes == allowed:
        return premise
    return replace(premise, assumptions=replace(premise.assumptions, hidden_causes=allowed))


def read_premise(
    text: str, *, closed: bool | None = None, hidden_causes: bool | None = None, start: int = 0
) -> Reading:
    """Read a premise.

    It is closed if it says that it is complete, and allows hidden common causes unless it rules
    them out. `closed` and `hidden_causes` override what it says.

    Spans count as if the text began at `start`, for one that was cut from a longer text.
    """
    return _as_stated(text, start).overridden(closed=closed, hidden_causes=hidden_causes)


def _as_stated(text: str, start: int) -> Reading:
    _check_length(text, LONGEST_TEXT, "premise")
    whole, text = text, _without_label(text)
    if text is not whole:
        start += whole.rfind(text)
    if not text:
        raise InputError('The premise is empty. State some facts: "A is correlated with B."')
    opening = template.read_start(text, start)
    if opening and not opening.rest:
        hidden = opening.hidden_causes
        premise = Premise(opening.variables, opening.statements, True, _ASSUMPTIONS[hidden])
        return Reading(premise, templated=not hidden, stated_hidden_causes=hidden)

    # The benchmark's own premises never load the grammar.
    from pcsubq.language.meaning.passage import Passage

    declared, stated, rest, said = opening or ((), [], text, None)
    _check_length(rest, LONGEST_FREE_TEXT, "premise, outside Corr2Cause's template,")
    passage = Passage(rest, declared, stated, start + len(text) - len(rest), said)
    statements, said = tuple(passage.statements), passage.hidden_causes
    if said is None and any(isinstance(each, Link) and not each.negated for each in statements):
        said = True
    names, unobserved = tuple(passage.variables.names), tuple(passage.unobserved)
    return Reading(
        Premise(names, statements, passage.closed, _ASSUMPTIONS[said], unobserved),
        tuple(passage.set_aside),
        tuple(passage.caveats),
        tuple(passage.variables.aliases.items()),
        templated=template.opens(text),
        stated_hidden_causes=said,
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
