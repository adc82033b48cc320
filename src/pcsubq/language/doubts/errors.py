"""Refusals. Each quotes the user's sentence and, where it can, shows a form that works."""

from collections.abc import Iterator
from contextlib import contextmanager

from pcsubq.errors import InputError

_LONGEST_QUOTATION = 300


class Unreadable(InputError):
    """The grammar can't be sure what the text says. A model may still be able to read it."""


class Unclear(Exception):
    """Why the sentence at hand can't be read. Its reader adds the sentence: see `quoting`."""


class Tangled(Unclear):
    """The sentence takes too long to parse, so it is not worth a second try."""


def quote(text: str) -> str:
    """The text in quotation marks, on one line, and cut short if it is very long."""
    line = " ".join(text[: 2 * _LONGEST_QUOTATION].split())
    return f'"{line[:_LONGEST_QUOTATION]}…"' if len(line) > _LONGEST_QUOTATION else f'"{line}"'


def unreadable(sentence: str, reason: object) -> Unreadable:
    return Unreadable(f"Can't read {quote(sentence)}: {reason}")


@contextmanager
def quoting(sentence: str) -> Iterator[None]:
    """Turn what is unclear into a refusal that quotes the sentence."""
    try:
        yield
    except Unclear as reason:
        raise unreadable(sentence, reason) from None
