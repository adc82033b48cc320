"""Changes to a premise's text, a sentence at a time, that leave the others' meaning as it was."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from pcsubq.api.question import Asked
from pcsubq.api.sentences import Outline, Sentence, Taken, outline
from pcsubq.causal.statements import Statement, Statistical
from pcsubq.errors import Span
from pcsubq.language.writer import write_listing, write_statement


@dataclass(frozen=True)
class Remainder:
    """A premise with some sentences switched off.

    Attributes:
        text: The text to ask about.
        outline: Each sentence of the whole text, with its span there, as it now stands.
        moved: For each sentence that is spelt out at the end of `text`, its span in the whole text.
    """

    text: str
    outline: Outline
    moved: dict[Span, Span]

    def origin(self, span: Span) -> Span:
        """Where a statement that has this span in `text` stands in the whole text."""
        places = (whole for (start, end), whole in self.moved.items() if start <= span[0] < end)
        return next(places, span)


def without(text: str, off: Iterable[Span], **reading: Any) -> Remainder:
    """Switch some sentences off. They then state nothing, but their variables stay.

    A sentence that points back at one of them keeps its meaning.

    Args:
        text: The premise. It may end with its hypothesis.
        off: The spans of the sentences to do without.
        **reading: The keywords of `outline`.

    >>> without("A and B are independent. Both cause C.", [(0, 24)]).text.strip()
    'We know that A causes C. We know that B causes C.'
    """
    whole, spans = outline(text, **reading), set(off)
    if not spans:
        return Remainder(text, whole, {})
    asked = Asked.of(text, None)
    facts = text[: _end_of_facts(text, asked)]
    earlier = {sentence.span: sentence for sentence in whole.sentences}
    spelt_out: list[Sentence] = []
    while True:  # Another sentence may point back at one that has just been spelt out.
        left = _blanked(facts, spans.union(sentence.span for sentence in spelt_out))
        rest = outline(left, **reading)
        changed = [earlier[s.span] for s in rest.sentences if _has_changed(earlier.get(s.span), s)]
        if not changed:
            break
        spelt_out += changed

    moved = {}
    for sentence in spelt_out:
        words = " ".join(map(_spelt_out, sentence.statements))
        start, left = len(left), f"{left}\n\n{words}"
        moved[start, len(left)] = sentence.span

    # A list of the variables keeps those that only a sentence that is off named. It could also
    # settle a doubt about a name, but that is the user's to settle.
    stated = (name for statement in whole.premise.statements for name in statement.names)
    variables = tuple(dict.fromkeys([*stated, *rest.premise.variables]))
    if _is_clear(rest) and not reading.get("columns"):
        unlisted = outline(left, **reading) if spelt_out else rest
        if len(unlisted.premise.variables) < len(variables) or not _is_clear(unlisted):
            left += f"\n\n{write_listing(variables)}"
    if asked.hypothesis:
        left += f"\nHypothesis: {asked.hypothesis}"

    sentences = [*rest.sentences, *spelt_out, *(Sentence(span, Taken.OFF) for span in spans)]
    sentences += [each for each in whole.sentences if each.taken is Taken.QUESTION]
    sentences.sort(key=lambda sentence: sentence.span)
    return Remainder(left, Outline(sentences, replace(rest.premise, variables=variables)), moved)


def addition(text: str, sentence: str, **reading: Any) -> tuple[int, str] | None:
    r"""Where to add a sentence to a premise's text, and what to put there, so that it stands alone.

    Args:
        text: The premise. It may end with its hypothesis.
        sentence: The sentence to add.
        **reading: The `closed` and `columns` of `outline`.

    Returns None if the premise is data, or if the sentence would be in doubt there.

    >>> addition("A causes B. Does B cause A?", "B causes C.")
    (11, '\nB causes C.\n')
    """
    asked = Asked.of(text, None)
    if not isinstance(asked.facts, str):
        return None
    # Only an empty line ends a heading's list, or a last line that has no full stop.
    gap = "\n" if asked.facts.endswith(".") and not {":", "#"} & set(asked.facts) else "\n\n"
    for form in (sentence, _unconditional(sentence)):
        last = outline(asked.facts + gap + form, doubts=False, **reading).sentences[-1]
        if last.taken is Taken.READ:
            words = gap * bool(asked.facts) + form + "\n" * bool(asked.hypothesis)
            return _end_of_facts(text, asked), words
    return None


def _spelt_out(statement: Statement) -> str:
    is_plain = isinstance(statement, Statistical) and not statement.given
    return _unconditional(write_statement(statement)) if is_plain else write_statement(statement)


def _unconditional(sentence: str) -> str:
    """After "Controlling for age, …", the reader asks whether that holds for what follows too."""
    return f"{sentence.removesuffix('.')} (unconditionally)."


def _end_of_facts(text: str, asked: Asked) -> int:
    if asked.hypothesis and isinstance(asked.facts, str):
        return asked.facts_start + len(asked.facts)
    return len(text.rstrip())


def _is_clear(read: Outline) -> bool:
    return all(sentence.taken is not Taken.IN_DOUBT for sentence in read.sentences)


def _has_changed(before: Sentence | None, after: Sentence) -> bool:
    """Whether it says something new, or nothing. It may well say less, as an order in time does."""
    if before is None or not before.statements or before.settings:
        return False
    return not after.statements or not set(after.statements) <= set(before.statements)


def _blanked(text: str, spans: Iterable[Span]) -> str:
    """The text with spaces for some sentences, so that the others stay where they were."""
    for start, end in sorted(spans):
        # An empty line would end the list that the sentence is in, and so change those after it.
        line = text.rfind("\n", 0, start)
        if line >= 0 and not text[line:start].strip() and not text[end:].partition("\n")[0].strip():
            start = line
        text = text[:start] + " " * len(text[start:end]) + text[end:]
    return text
