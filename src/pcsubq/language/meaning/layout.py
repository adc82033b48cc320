"""A text as parsed sentences: printouts taken whole, and headings joined to their items."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile

from pcsubq.errors import Span
from pcsubq.language.doubts.doubt import Cause, Unclear
from pcsubq.language.grammar.clauses import Clause, Listing, Timeline
from pcsubq.language.grammar.printouts.finding import printouts
from pcsubq.language.grammar.reading import clauses_of
from pcsubq.language.grammar.scanners import KnownNames
from pcsubq.language.text.figures import Figures
from pcsubq.language.text.sentences import Sentence, on_one_line, sentences_of
from pcsubq.language.text.tokens import tokenize


@dataclass(eq=False)
class Parsed:
    """A sentence with its clauses. If it is `unclear`, it has none."""

    text: str
    span: Span
    paragraph: int = 0
    clauses: tuple[Clause, ...] = ()
    figures: tuple[Figures, ...] = ()
    unclear: Unclear | None = None
    is_waiting: bool = False  # It points back at a sentence that is unclear.
    is_printout: bool = False


class NoWording(Unclear):
    """No rule fits the sentence. Why not is found out only if it is reported."""

    def __init__(self) -> None:
        super().__init__(Cause.NO_WORDING, "It fits no wording.")


def parsed_sentences(text: str, start: int, known: KnownNames) -> Iterator[Parsed]:
    """Spans count as if the text began at `start`."""
    done = 0
    for (first, end), clauses in printouts(text):
        yield from _with_headings(list(sentences_of(text[done:first], start + done)), known)
        file = Parsed(on_one_line(text[first:end]), (start + first, start + end), is_printout=True)
        if isinstance(clauses, Unclear):
            file.unclear = clauses
        else:
            file.clauses = clauses
        yield file
        done = end
    yield from _with_headings(list(sentences_of(text[done:], start + done)), known)


def parse(sentence: Sentence, known: KnownNames, rule: str = "SENTENCE") -> Parsed:
    parsed = Parsed(sentence.text, sentence.span, sentence.paragraph)
    tokens, parsed.figures = tokenize(sentence.text)
    try:
        clauses = clauses_of(tokens, known, rule) if tokens else ()
    except Unclear as unclear:
        parsed.unclear = unclear
    else:
        parsed.clauses, parsed.unclear = clauses or (), NoWording() if clauses is None else None
    return parsed


def _with_headings(sentences: Sequence[Sentence], known: KnownNames) -> Iterator[Parsed]:
    index = 0
    while index < len(sentences):
        sentence = sentences[index]
        index += 1
        heading = _as_heading(sentence)
        if heading is None:
            yield parse(sentence, known)
            continue
        alone = parse(heading, known)
        items = list(_items(sentences, index))
        if not alone.unclear and not (items and parse(items[0], known).unclear):
            items = []  # The heading stands by itself, and so do the lines below it.
        joined, taken = _as_one_list(heading, items, known) or _on_each(heading, items, known)
        index += taken
        yield from joined or [parse(sentence, known) if alone.unclear else alone]


def _as_heading(sentence: Sentence) -> Sentence | None:
    """The sentence with a colon at its end, if it has one, or is a Markdown or one-word heading."""
    text = sentence.text.strip("*_")
    if (
        text.endswith(":")
        or text.startswith(("# ", "##"))
        or (text.isalpha() and not sentence.bulleted)
    ):
        return sentence._replace(text=text.lstrip("# ").rstrip(":") + ":")
    return None


def _items(sentences: Sequence[Sentence], start: int) -> Iterator[Sentence]:
    for index in range(start, len(sentences)):
        item, first = sentences[index], sentences[start]
        is_apart = item.paragraph != first.paragraph and not item.bulleted
        is_apart |= item.indent < first.indent
        if item.text.strip("*_").endswith(":") or item.bulleted != first.bulleted or is_apart:
            return
        yield item


def _as_one_list(
    heading: Sentence, items: Sequence[Sentence], known: KnownNames
) -> tuple[list[Parsed], int] | None:
    """For "Variables:", above lines that state nothing by themselves."""

    def is_bare(item: Sentence) -> bool:
        alone, as_heading = parse(item, known), _as_heading(item)
        if as_heading and not parse(as_heading, known).unclear:
            return False  # The next heading, such as "Results", ends the list.
        return bool(alone.unclear) or all(
            isinstance(each, Listing) and each.partial for each in alone.clauses
        )

    bare = list(takewhile(is_bare, items))
    if not bare:
        return None
    text = f"{heading.text} {', '.join(item.text.rstrip('.,;') for item in bare)}"
    whole = parse(heading._replace(text=text, span=(heading.span[0], bare[-1].span[1])), known)
    is_list = whole.clauses and isinstance(whole.clauses[-1], Listing | Timeline)
    return ([whole], len(bare)) if is_list else None


def _on_each(
    heading: Sentence, items: Sequence[Sentence], known: KnownNames
) -> tuple[list[Parsed], int]:
    """For "Controlling for age:" or "Forbidden edges:", which hold for each item below."""
    joined = [parse(item._replace(text=f"{heading.text} {item.text}"), known) for item in items]
    return (joined, len(joined)) if joined and not joined[0].unclear else ([], 0)
