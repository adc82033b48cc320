"""Names, and the other runs of free words that stand where a name could."""

from collections.abc import Sequence

from pcsubq.language.grammar import lexicon
from pcsubq.language.grammar.interpreter import Match, Matches
from pcsubq.language.grammar.lexicon import NUMBER_WORDS, PREPOSITIONS, words_of
from pcsubq.language.grammar.scanners.words import (
    COUNTING,
    LETTERS,
    POINTING,
    is_plain,
    run_of,
    span,
)
from pcsubq.language.text.tokens import NAME, NUMBER, POSSESSIVE

LONGEST_NAME = 7
_NEVER_ALONE = words_of("first second third last more less")
_NO_SOURCE = (
    lexicon.BEARING | lexicon.BELIEFS | lexicon.SUBGROUPS | {"model", "please"}
) - words_of("""
    randomised randomized controlled prior earlier later further additional independence
""")


def name_words(words: Sequence[str], at: int) -> Matches:
    found: dict[int, Match] = {}
    if words[at] in PREPOSITIONS or words[at] in ("the", "an", "hold", "keep"):
        return found
    doubt = 0
    for end in range(at + 1, min(at + LONGEST_NAME + 1, len(words))):
        word, before = words[end - 1], words[end - 2] if end - 1 > at else ""
        is_occasion = before and word in ("before", "after") and words[end] in lexicon.OCCASIONS
        if not (is_plain(word) or is_occasion):
            break
        if before in lexicon.NOUN_OR_VERB and end - 2 > at:
            break
        if word in PREPOSITIONS:
            is_usual = word in ("of", "per", "in", "at", "on") or _takes(before, word)
            doubt += 0 if is_usual else LONGEST_NAME
        elif word == NUMBER and before in PREPOSITIONS:
            break
        elif word not in ("the", "an", "before", "after") and not (
            end == at + 1 and word in _NEVER_ALONE
        ):
            found[end] = span(at, end, extra=doubt + 2 * LONGEST_NAME * goes_on(words, end))
    return found


def goes_on(words: Sequence[str], end: int) -> bool:
    """Whether a name is unlikely to stop here: "time" before "on site", not "in our data"."""
    if not _takes(words[end - 1], words[end]):
        return False
    following = words[end + 1 : end + 3]
    is_place = following[0] in POINTING | COUNTING or not {"data", "sample"}.isdisjoint(following)
    return not is_place and words[end] in ("in", "on", "at", "from", "for")


def _takes(noun: str, preposition: str) -> bool:
    return noun in lexicon.TAKES_A_PREPOSITION.get(preposition, ())


def source_words(words: Sequence[str], at: int) -> Matches:
    """Who or what vouches for a fact. "The adjusted model" and "the rumour" don't."""
    found = name_words(words, at).items()
    return {end: name for end, name in found if _NO_SOURCE.isdisjoint(words[at:end])}


def quoted_name(words: Sequence[str], at: int) -> Matches:
    return {at + 1: span(at, at + 1)} if words[at] == NAME else {}


def possessor(words: Sequence[str], at: int) -> Matches:
    return {
        end: name for end, name in name_words(words, at).items() if words[end - 1] == POSSESSIVE
    }


def symbol(words: Sequence[str], at: int) -> Matches:
    is_symbol = words[at] in LETTERS
    return {at + 1: Match(1, (("symbol", (at, at + 1)),))} if is_symbol else {}


def gloss(words: Sequence[str], at: int) -> Matches:
    run = run_of(words, at, LONGEST_NAME, lambda word: is_plain(word) or word == NAME)
    return {run[-1]: span(at, run[-1])} if run else {}


def count(words: Sequence[str], at: int) -> Matches:
    return {at + 1: span(at, at + 1, 0)} if words[at] in COUNTING else {}


def few(words: Sequence[str], at: int) -> Matches:
    return count(words, at) if words[at] in NUMBER_WORDS else {}
