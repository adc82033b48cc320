"""A list of variables, whose commas let its names hold almost any word."""

from collections.abc import Sequence

from pcsubq.language.grammar import lexicon
from pcsubq.language.grammar.interpreter import Matches
from pcsubq.language.grammar.lexicon import NUMBER_WORDS, PREPOSITIONS, words_of
from pcsubq.language.grammar.scanners.names import goes_on
from pcsubq.language.grammar.scanners.places import place_words
from pcsubq.language.grammar.scanners.words import LETTERS, is_plain, is_sign, span
from pcsubq.language.text.tokens import NAME, WORD

# Reserved words that a declared name may hold, since commas mark where it ends.
_IN_A_LISTING = frozenset(NUMBER_WORDS) | words_of("""
    and over under through before after within about whether how much many variable alone
""")
_MAY_END_A_LISTING = lexicon.NOUN_OR_VERB | {";", ":"}
_BEFORE_A_PLACE = words_of("in at for from on using")


def listing(words: Sequence[str], at: int) -> Matches:
    """The names of a declaration, with their glosses. `declarations.py` takes them apart."""
    ends, depth, is_list = [], 0, False
    if words[at] in ("and", "is", "was", "has", "had") or is_sign(words[at]):
        return {}
    is_bare_row = words[at - 1] == ":" and LETTERS.issuperset(words[at:-1])
    for index in range(at, len(words) - 1):
        word = words[index]
        if word == ")" and not depth:
            break
        depth += (word == "(") - (word == ")")
        is_list |= word in (",", ";", "and") or (index > at and is_bare_row)
        if not (depth or _fits_a_listing(words, index)):
            break
        following = words[index + 1]
        can_stop = not is_plain(following) or following in PREPOSITIONS or following == "the"
        if is_list and not depth and can_stop and (word == ")" or not is_sign(word)):
            ends += [index + 1] * (word != "and" and not goes_on(words, index + 1))
    return {end: span(at, end, 0, extra=_cost_of_listing(words, at, end)) for end in ends[-12:]}


def _cost_of_listing(words: Sequence[str], at: int, end: int) -> int:
    """Nothing if it ends the sentence and can hide no clause or place. Else its names' cost."""
    listed = words[at:end]
    places = (place_words(words, i + 1) for i in range(at, end) if words[i] in _BEFORE_A_PLACE)
    if not words[end] and _MAY_END_A_LISTING.isdisjoint(listed) and not any(places):
        return 0
    return sum(word != "and" and not is_sign(word) for word in listed)


def _fits_a_listing(words: Sequence[str], index: int) -> bool:
    word = words[index]
    if word in ("independent", "dependent", "conditional"):  # "independent reading"
        return words[index - 1] in (",", ":", "and", "namely") and words[index + 1] == WORD
    if word in ("cause", "causes"):
        return words[index + 1] == "of"
    if word in ("was", "is", "are", "has", "had", "it", "they", "or", "not"):
        return "whether" in words[max(0, index - 5) : index]
    return is_plain(word) or word in _IN_A_LISTING or word in (NAME, ",", ";", ":", "=", ")")
