"""Refusals. Each quotes the user's sentence and, where it can, shows a form that works."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from pcsubq.errors import InputError, Span

_LONGEST_QUOTATION = 300


class SentenceError(InputError):
    """An error that one `sentence` is the cause of. Its reader adds the `span`: see `quoting`."""

    def __init__(self, message: str, sentence: str = "", span: Span | None = None) -> None:
        super().__init__(message)
        self.sentence = sentence
        self.span = span

    def sentences(self) -> Iterable[tuple[str, Span | None]]:
        return [(self.sentence, self.span)] if self.sentence else []


class Unreadable(SentenceError):
    """The grammar can't be sure what the text says. A model may still be able to read it."""

    category = "unreadable"


class Unclear(Exception):
    """Why the sentence at hand can't be read. Its reader adds the sentence: see `quoting`."""


class Tangled(Unclear):
    """The sentence takes too long to parse, so it is not worth a second try."""


def quote(text: str) -> str:
    """The text in quotation marks, on one line, and cut short if it is very long."""
    line = " ".join(text[: 2 * _LONGEST_QUOTATION].split())
    return f'"{line[:_LONGEST_QUOTATION]}…"' if len(line) > _LONGEST_QUOTATION else f'"{line}"'


def unreadable(sentence: str, reason: object, span: Span | None = None) -> Unreadable:
    return Unreadable(f"Can't read {quote(sentence)}: {reason}", sentence, span)


@contextmanager
def quoting(sentence: str, span: Span | None = None) -> Iterator[None]:
    """Turn what is unclear into a refusal that quotes the sentence, and give refusals its span."""
    try:
        yield
    except Unclear as reason:
        raise unreadable(sentence, reason, span) from None
    except SentenceError as error:
        if error.span is None:
            error.sentence, error.span = sentence, span
        raise
