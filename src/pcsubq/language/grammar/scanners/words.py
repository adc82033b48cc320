"""What the scanners share: kinds of word, and matches made of them."""

from collections.abc import Callable, Sequence

from pcsubq.language.grammar.interpreter import Match, Matches
from pcsubq.language.grammar.lexicon import (
    NUMBER_WORDS,
    RESERVED,
    is_adverb,
)
from pcsubq.language.text.tokens import ADVERB, NAME, NUMBER, SYMBOL

LETTERS = frozenset({SYMBOL, *"aihqrvρ"})  # The rules spell out these few.
POINTING = frozenset({"our", "my", "this", "these"})
COUNTING = frozenset({NUMBER, *NUMBER_WORDS})


def span(start: int, end: int, cost_of_a_word: int = 1, extra: int = 0) -> Match:
    return Match((end - start) * cost_of_a_word + extra, (("words", (start, end)),))


def passes(end: int, cost: int = 0) -> Matches:
    """A match that records nothing."""
    return {end: Match(cost, ())}


def is_sign(word: str) -> bool:
    return len(word) < 2 and not word.isalnum()


def is_plain(word: str) -> bool:
    """Whether the word can be part of a name that was neither declared nor quoted."""
    return not (word in RESERVED or word in (NAME, ADVERB) or is_sign(word) or is_adverb(word))


def run_of(words: Sequence[str], at: int, longest: int, fits: Callable[[str], bool]) -> range:
    """The ends of the runs of words that fit, from `at` on."""
    end = at
    while end < at + longest and words[end] and fits(words[end]):
        end += 1
    return range(at + 1, end + 1)
