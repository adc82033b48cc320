"""Whom the data are about, and the words that lead up to a declaration."""

from collections.abc import Sequence

from pcsubq.language.grammar import lexicon
from pcsubq.language.grammar.interpreter import Matches
from pcsubq.language.grammar.lexicon import ARTICLES, PREPOSITIONS, words_of
from pcsubq.language.grammar.scanners.words import (
    COUNTING,
    POINTING,
    is_plain,
    is_sign,
    passes,
    run_of,
    span,
)

_LONGEST_PLACE = 14
_LONGEST_PREAMBLE = 30
_IN_A_PLACE = POINTING | COUNTING | {"all", "across", "over", "about", "several", "many", "each"}
_ENDS_A_PLACE = lexicon.STUDY_WORDS | {word for word in lexicon.POPULATIONS if word[-1] == "s"}
_GOES_ON = (lexicon.STUDY_WORDS | lexicon.POPULATIONS | PREPOSITIONS) | words_of("""
    set over across followed aged collected recruited enrolled surveyed studied covering period
    level
""")
_NOT_IN_A_PREAMBLE = (
    lexicon.BEARING | lexicon.NEGATIONS | lexicon.HEDGES | lexicon.RESTRICTIONS
) - {"only", "random", "then"}


def place_words(words: Sequence[str], at: int) -> Matches:
    """A phrase such as "our sample of 44 countries", taken to its end."""

    def fits(word: str) -> bool:
        return word in _IN_A_PLACE or (is_plain(word) and word not in _NOT_IN_A_PREAMBLE)

    run = run_of(words, at, _LONGEST_PLACE, fits)
    # It stops at its noun, lest it take a name too: "In our data age, sex and…".
    stops = (end for end in run if words[end - 1] in _ENDS_A_PLACE and words[end] not in _GOES_ON)
    run = range(at + 1, next(stops, run.stop - 1) + 1)
    anchors = (
        lexicon.STUDY_WORDS,
        lexicon.POPULATIONS,
        lexicon.SUBGROUPS - {"groups"},
        POINTING,
        COUNTING,
    )
    return {
        end: span(at, end, 0, extra=1)
        for end in run
        if (end == run[-1] or words[end] in ("about", "on", "at", "with", "by", "for"))
        and words[end - 1] not in PREPOSITIONS | ARTICLES | POINTING
        and any(not kind.isdisjoint(words[at:end]) for kind in anchors)
    }


def after_a_place(words: Sequence[str], at: int) -> Matches:
    return passes(at) if words[at - 1] in _ENDS_A_PLACE else {}


def population_word(words: Sequence[str], at: int) -> Matches:
    return {at + 1: span(at, at + 1, 0)} if words[at] in lexicon.POPULATIONS else {}


def preamble(words: Sequence[str], at: int) -> Matches:
    """Whatever opens a declaration: "The district gave us", "We swept 300 runs and"."""
    if at and words[at - 1] not in (":", ";", ","):
        return {}

    def fits(word: str) -> bool:
        return word == "," or not (is_sign(word) or word in _NOT_IN_A_PREAMBLE)

    ends = run_of(words, at, _LONGEST_PREAMBLE, fits)
    return {end: span(at, end, 3) for end in ends if words[end - 1] not in ("a", "our", "this")}
