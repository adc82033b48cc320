"""The rules that match words which no table could list: names, populations, opening words.

Each returns the places where it could end. Every word that goes into a name costs 1, so the
grammar prefers a reading that understands a word to one that swallows it.
"""

from collections.abc import Callable, Sequence

from pcsubq.language import lexicon
from pcsubq.language.grammar import Match, Matches, Scanner
from pcsubq.language.lexicon import (
    ARTICLES,
    NUMBER_WORDS,
    PREPOSITIONS,
    RESERVED,
    is_adverb,
    words_of,
)
from pcsubq.language.tokens import ADVERB, NAME, NUMBER, POSSESSIVE, SYMBOL

Spans = tuple[tuple[int, int], ...]  # where each of some phrases starts and ends

LONGEST_NAME = 7
_LONGEST_PLACE = 14
_LONGEST_PREAMBLE = 30
_LONGEST_LATE_SUBJECT = 30

_LETTERS = frozenset({SYMBOL, *"aihqrvρ"})  # The rules spell out these few.
_POINTING = frozenset({"our", "my", "this", "these"})
_COUNTING = frozenset({NUMBER, *NUMBER_WORDS})
_IN_A_PLACE = _POINTING | _COUNTING | {"all", "across", "over", "about", "several", "many", "each"}
_ENDS_A_PLACE = lexicon.STUDY_WORDS | {word for word in lexicon.POPULATIONS if word[-1] == "s"}
_GOES_ON = (lexicon.STUDY_WORDS | lexicon.POPULATIONS | PREPOSITIONS) | words_of("""
    set over across followed aged collected recruited enrolled surveyed studied covering period
    level
""")
_NO_SOURCE = (lexicon.BEARING | lexicon.BELIEFS | lexicon.SUBGROUPS | {"model"}) - words_of("""
    randomised randomized controlled prior earlier later further additional independence
""")
_NEVER_ALONE = words_of("first second third last more less")
# Reserved words that a declared name may hold, since commas mark where it ends.
_IN_A_LISTING = frozenset(NUMBER_WORDS) | words_of("""
    and over under through before after within about whether how much many variable alone
""")
_MAY_END_A_LISTING = lexicon.NOUN_OR_VERB | {";", ":"}
_BEFORE_A_PLACE = words_of("in at for from on using")
_NOT_IN_A_PREAMBLE = (
    lexicon.BEARING | lexicon.NEGATIONS | lexicon.HEDGES | lexicon.RESTRICTIONS
) - {"only", "random", "then"}


def _span(start: int, end: int, cost_of_a_word: int = 1, extra: int = 0) -> Match:
    return Match((end - start) * cost_of_a_word + extra, (("words", (start, end)),))


def _is_sign(word: str) -> bool:
    return len(word) < 2 and not word.isalnum()


def _is_plain(word: str) -> bool:
    """Whether the word can be part of a name that was neither declared nor quoted."""
    return not (word in RESERVED or word in (NAME, ADVERB) or _is_sign(word) or is_adverb(word))


def _run(words: Sequence[str], at: int, longest: int, fits: Callable[[str], bool]) -> range:
    """The ends of the runs of words that fit, from `at` on."""
    end = at
    while end < at + longest and words[end] and fits(words[end]):
        end += 1
    return range(at + 1, end + 1)


def _takes(noun: str, preposition: str) -> bool:
    return noun in lexicon.TAKES_A_PREPOSITION.get(preposition, ())


def _name_words(words: Sequence[str], at: int) -> Matches:
    found: dict[int, Match] = {}
    if words[at] in PREPOSITIONS or words[at] in ("the", "an"):
        return found
    doubt = 0
    for end in range(at + 1, min(at + LONGEST_NAME + 1, len(words))):
        word, before = words[end - 1], words[end - 2] if end - 1 > at else ""
        is_occasion = before and word in ("before", "after") and words[end] in lexicon.OCCASIONS
        if not (_is_plain(word) or is_occasion):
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
            found[end] = _span(at, end, extra=doubt + _LONGEST_PLACE * _goes_on(words, end))
    return found


def _goes_on(words: Sequence[str], end: int) -> bool:
    """Whether a name is unlikely to stop here: "time" before "on site", not "in our data"."""
    if not _takes(words[end - 1], words[end]):
        return False
    following = words[end + 1 : end + 3]
    is_place = following[0] in _POINTING | _COUNTING or not {"data", "sample"}.isdisjoint(following)
    return not is_place and words[end] in ("in", "on", "at", "from", "for")


def _source_words(words: Sequence[str], at: int) -> Matches:
    """Who or what vouches for a fact. "The adjusted model" and "the rumour" don't."""
    found = _name_words(words, at).items()
    return {end: name for end, name in found if _NO_SOURCE.isdisjoint(words[at:end])}


def _quoted_name(words: Sequence[str], at: int) -> Matches:
    return {at + 1: _span(at, at + 1)} if words[at] == NAME else {}


def _possessor(words: Sequence[str], at: int) -> Matches:
    return {
        end: name for end, name in _name_words(words, at).items() if words[end - 1] == POSSESSIVE
    }


def _symbol(words: Sequence[str], at: int) -> Matches:
    is_symbol = words[at] in _LETTERS
    return {at + 1: Match(1, (("symbol", (at, at + 1)),))} if is_symbol else {}


def _gloss(words: Sequence[str], at: int) -> Matches:
    run = _run(words, at, LONGEST_NAME, lambda word: _is_plain(word) or word == NAME)
    return {run[-1]: _span(at, run[-1])} if run else {}


def _count(words: Sequence[str], at: int) -> Matches:
    return {at + 1: _span(at, at + 1, 0)} if words[at] in _COUNTING else {}


def _few(words: Sequence[str], at: int) -> Matches:
    return _count(words, at) if words[at] in NUMBER_WORDS else {}


def _preposition(words: Sequence[str], at: int) -> Matches:
    """One that the sentence has had before: "correlated with B and with C"."""
    is_echo = (
        words[at] in ("with", "of", "to", "from", "on", "by")
        and words[at] in words[max(0, at - 200) : at]
    )
    return _at(at + 1) if is_echo else {}


def _population_word(words: Sequence[str], at: int) -> Matches:
    return {at + 1: _span(at, at + 1, 0)} if words[at] in lexicon.POPULATIONS else {}


def _place(words: Sequence[str], at: int) -> Matches:
    """A phrase such as "our sample of 44 countries", taken to its end."""

    def fits(word: str) -> bool:
        return word in _IN_A_PLACE or (_is_plain(word) and word not in _NOT_IN_A_PREAMBLE)

    run = _run(words, at, _LONGEST_PLACE, fits)
    # It stops at its noun, lest it take a name too: "In our data age, sex and…".
    stops = (end for end in run if words[end - 1] in _ENDS_A_PLACE and words[end] not in _GOES_ON)
    run = range(at + 1, next(stops, run.stop - 1) + 1)
    anchors = (
        lexicon.STUDY_WORDS,
        lexicon.POPULATIONS,
        lexicon.SUBGROUPS - {"groups"},
        _POINTING,
        _COUNTING,
    )
    return {
        end: _span(at, end, 0, extra=1)
        for end in run
        if (end == run[-1] or words[end] in ("about", "on", "at", "with", "by", "for"))
        and words[end - 1] not in PREPOSITIONS | ARTICLES | _POINTING
        and any(not kind.isdisjoint(words[at:end]) for kind in anchors)
    }


def _after_a_place(words: Sequence[str], at: int) -> Matches:
    return _at(at) if words[at - 1] in _ENDS_A_PLACE else {}


def _preamble(words: Sequence[str], at: int) -> Matches:
    """Whatever opens a declaration: "The district gave us", "We swept 300 runs and"."""
    if at and words[at - 1] not in (":", ";", ","):
        return {}

    def fits(word: str) -> bool:
        return word == "," or not (_is_sign(word) or word in _NOT_IN_A_PREAMBLE)

    ends = _run(words, at, _LONGEST_PREAMBLE, fits)
    return {end: _span(at, end, 3) for end in ends if words[end - 1] not in ("a", "our", "this")}


def _listing(words: Sequence[str], at: int) -> Matches:
    """The names of a declaration, with their glosses. `declarations.py` takes them apart."""
    ends, depth, is_list = [], 0, False
    if words[at] in ("and", "is", "was", "has", "had") or _is_sign(words[at]):
        return {}
    is_bare_row = words[at - 1] == ":" and _LETTERS.issuperset(words[at:-1])
    for index in range(at, len(words) - 1):
        word = words[index]
        if word == ")" and not depth:
            break
        depth += (word == "(") - (word == ")")
        is_list |= word in (",", ";", "and") or (index > at and is_bare_row)
        if not (depth or _fits_a_listing(words, index)):
            break
        following = words[index + 1]
        can_stop = not _is_plain(following) or following in PREPOSITIONS
        if is_list and not depth and can_stop and (word == ")" or not _is_sign(word)):
            ends += [index + 1] * (word != "and" and not _goes_on(words, index + 1))
    return {end: _span(at, end, 0, extra=_cost_of_listing(words, at, end)) for end in ends[-12:]}


def _cost_of_listing(words: Sequence[str], at: int, end: int) -> int:
    """Nothing if it ends the sentence and can hide no clause or place. Else its names' cost."""
    listed = words[at:end]
    places = (_place(words, i + 1) for i in range(at, end) if words[i] in _BEFORE_A_PLACE)
    if not words[end] and _MAY_END_A_LISTING.isdisjoint(listed) and not any(places):
        return 0
    return sum(word != "and" and not _is_sign(word) for word in listed)


def _fits_a_listing(words: Sequence[str], index: int) -> bool:
    word = words[index]
    if word in ("cause", "causes"):
        return words[index + 1] == "of"
    if word in ("was", "is", "are", "has", "had", "it", "they", "or", "not"):
        return "whether" in words[max(0, index - 5) : index]
    return _is_plain(word) or word in _IN_A_LISTING or word in (NAME, ",", ";", ":", "=", ")")


def _verb_ahead(words: Sequence[str], at: int) -> Matches:
    """No clause starts deep inside a long list of names. This keeps lists from taking n² steps."""
    ahead = words[at : at + _LONGEST_LATE_SUBJECT]
    names = (w in (",", NAME) or (_is_plain(w) and w not in lexicon.NOUN_OR_VERB) for w in ahead)
    return {} if ahead.count(",") > 5 and all(names) else _at(at)


def _at(place: int, cost: int = 0) -> Matches:
    """A match that records nothing."""
    return {place: Match(cost, ())}


def _noun_cost(words: Sequence[str], at: int) -> Matches:
    """As a verb, "impact" in "and impact speed" costs what it does in a name: neither wins."""
    return _at(at, words[at] in lexicon.STARTS_NAMES)


def _start(words: Sequence[str], at: int) -> Matches:
    return _at(at) if not at or words[at - 1] in (":", ";") else {}


def _end(words: Sequence[str], at: int) -> Matches:
    return _at(at) if words[at : at + 2] in (("",), (":", "")) else {}


def _last_resort(words: Sequence[str], at: int) -> Matches:
    return _at(at, 3)


def scanners(known: Spans) -> dict[str, Scanner]:
    """All the scanners. A name that the text has elsewhere is preferred, whatever its words."""
    ends: dict[int, dict[int, Match]] = {}
    for start, end in known:
        ends.setdefault(start, {})[end] = _span(start, end, -1)
    return {**_SCANNERS, "KNOWN_NAME": lambda _, at: ends.get(at, {})}


_SCANNERS: dict[str, Scanner] = {
    "NAME_WORDS": _name_words,
    "SOURCE_WORDS": _source_words,
    "QUOTED_NAME": _quoted_name,
    "POSSESSOR": _possessor,
    "SYMBOL": _symbol,
    "GLOSS": _gloss,
    "COUNT": _count,
    "FEW": _few,
    "SAME_PREPOSITION": _preposition,
    "POPULATION_WORD": _population_word,
    "PLACE": _place,
    "AFTER_A_PLACE": _after_a_place,
    "PREAMBLE": _preamble,
    "LISTING": _listing,
    "NOUN_COST": _noun_cost,
    "VERB_AHEAD": _verb_ahead,
    "START": _start,
    "END": _end,
    "LAST_RESORT": _last_resort,
}
