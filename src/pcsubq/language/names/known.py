"""Finds, in a sentence, the names that the rest of the text has already made plain."""

from collections.abc import Iterable, Sequence

from pcsubq.language.grammar.lexicon import RESERVED
from pcsubq.language.grammar.scanners import Spans
from pcsubq.language.text.tokens import Token


class KnownNames:
    def __init__(self, names: Iterable[str]) -> None:
        self._phrases = {_phrase(name.split()) for name in names if name.lower() not in RESERVED}
        self._lengths: dict[str, set[int]] = {}
        for phrase in filter(None, self._phrases):
            self._lengths.setdefault(phrase[0], set()).add(len(phrase))

    def spans(self, tokens: Sequence[Token]) -> Spans:
        words = _phrase(token.text for token in tokens)
        return tuple(
            (start, start + length)
            for start, word in enumerate(words)
            for length in sorted(self._lengths.get(word, ()))
            if start + length <= len(words) and words[start : start + length] in self._phrases
        )


def _phrase(words: Iterable[str]) -> tuple[str, ...]:
    return tuple(
        word.lower().removesuffix("s") if len(word) > 3 else word.lower() for word in words
    )
