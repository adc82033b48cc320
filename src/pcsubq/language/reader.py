"""Text to statements. A sentence that can't be read is an error: it is never skipped or guessed."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from pcsubq.causal.assumptions import Assumptions
from pcsubq.causal.questions import Question, decidable
from pcsubq.causal.statements import Claim, Premise, Relation
from pcsubq.errors import InputError, LimitError
from pcsubq.language import template
from pcsubq.language.doubts.doubt import Cause, Doubt, Unclear, Unreadable, amended

LONGEST_TEXT = 20_000_000  # characters
LONGEST_FREE_TEXT = 1_000_000  # characters, of sentences other than Corr2Cause's
LONGEST_HYPOTHESIS = 5_000

_ASSUMPTIONS = {
    True: Assumptions(hidden_causes=True),
    False: Assumptions(hidden_causes=False),
}
_PREMISE_LABEL = re.compile(r"(?:Question: )?[*_#]* ?premises?[*_]*:[*_]*", re.IGNORECASE)
# What stands before the colon that ends a premise: the first kind, or failing that the second.
# R prints "alternative hypothesis:" with each test.
_LABELS = (
    re.compile(r"[*_#]{0,3} ?\b(?<!alternative )(?i:hypothesis)[*_]{0,2} ?$"),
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
    lowering: tuple[tuple[str, str], ...] = ()  # causes that are said to lower their effects
    # What the text or data itself says, whatever overrides it. None if it is silent.
    stated_hidden_causes: bool | None = None

    def overridden(self, *, closed: bool | None, hidden_causes: bool | None) -> "Reading":
        """The reading with each setting that is not None in place of the premise's own."""
        premise = self.premise
        if closed not in (None, premise.closed) and premise.graph is None:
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
    """Read a premise, or raise `Unreadable` with every sentence that is in doubt.

    Args:
        text: English, notation, or a graph as another tool prints it.
        closed: Whether it lists every independence. Left out, the text decides.
        hidden_causes: Whether to allow for hidden common causes. Left out, the text decides.
        start: Where the text begins in a longer one, which spans then refer to.

    >>> read_premise("Rain is linked to mud, but not to fog.").premise.variables
    ('rain', 'mud', 'fog')
    """
    reading = _as_stated(text, start, read_as_closed=bool(closed))
    return reading.overridden(closed=closed, hidden_causes=hidden_causes)


def _as_stated(text: str, start: int, *, read_as_closed: bool) -> Reading:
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
    from pcsubq.language.meaning.passage import Context, Passage

    listed, stated, rest, hidden_causes = opening or ((), [], text, None)
    _check_length(rest, LONGEST_FREE_TEXT, "premise, outside Corr2Cause's template,")
    start += len(text) - len(rest)
    passage = Passage(
        rest, start, Context(listed, stated, bool(opening), hidden_causes, read_as_closed)
    )
    if passage.in_doubt:
        from pcsubq.language.doubts.asking import doubts_of

        raise Unreadable(doubts_of(passage, rest, start))
    if not passage.variables.names:
        raise InputError('The premise names no variables. State a fact: "A is correlated with B."')
    return Reading(
        passage.premise,
        tuple(passage.set_aside),
        passage.caveats,
        tuple(passage.variables.aliases.items()),
        template.opens(text),
        tuple(passage.facts.lowering),
        passage.hidden_causes,
    )


def read_question(text: str, reading: Reading) -> Question:
    """Read a causal claim, or a question about an independence or about what to adjust for.

    Args:
        text: One sentence, stated or asked, about the premise's variables.
        reading: The premise.

    >>> read_question("Are A and C independent given B?", read_premise("A -> B -> C"))
    Independence(x='A', y='C', given=('B',))
    """
    _check_length(text, LONGEST_HYPOTHESIS, "hypothesis")
    sentence = _unquoted(text.strip())
    if not sentence:
        raise InputError('The hypothesis is empty. Ask, for instance, "Does A cause B?"')
    names = reading.premise.variables
    if not reading.lowering and (claim := template.read_claim(sentence, names)):
        return claim

    from pcsubq.language.meaning.hypothesis import question_in

    read = partial(question_in, names=names, aliases=reading.aliases, lowering=reading.lowering)
    try:
        return replace(read(sentence), source=sentence)
    except Unclear as unclear:
        from pcsubq.language.doubts.asking import doubt_of_question

        raise Unreadable([doubt_of_question(text, unclear, names, read)]) from None


def doubts_of_question_beside(
    premise: str, doubts: Sequence[Doubt], question: str
) -> tuple[Doubt, ...]:
    """Any doubt that the question will have once the premise's doubts take their first rewrites.

    It is reported with those, so that one round settles both.
    """
    likeliest = {doubt: (*doubt.rewrites, "")[0] for doubt in doubts}
    try:
        read_question(question, read_premise(amended(premise, likeliest)))
    except Unreadable as later:
        doubt = later.doubts[0]
        # A name that the rewrites lack may be in a sentence that they got wrong.
        return (doubt,) if doubt.part == "hypothesis" and doubt.cause != Cause.UNKNOWN_NAME else ()
    except InputError:
        pass
    return ()


def read_hypothesis(text: str, reading: Reading, *, benchmark: bool = False) -> Claim:
    """Read a causal claim about the premise's variables, stated or asked.

    With `benchmark`, and under Corr2Cause's own premise, "A is a cause for B, but not a direct
    one." means what Corr2Cause's labels take it to mean: that some path has a mediator.
    """
    claim = decidable(read_question(text, reading))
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
