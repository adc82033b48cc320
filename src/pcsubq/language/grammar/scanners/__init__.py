"""The rules that match words which no table could list: names, populations, opening words.

Each returns the places where it could end. Every word that goes into a name costs 1, so the
grammar prefers a reading that understands a word to one that swallows it.
"""

from pcsubq.language.grammar.interpreter import Match, Scanner
from pcsubq.language.grammar.scanners import listings, names, places, positions
from pcsubq.language.grammar.scanners.words import span

Spans = tuple[tuple[int, int], ...]  # where each of some phrases starts and ends

_SCANNERS: dict[str, Scanner] = {
    "NAME_WORDS": names.name_words,
    "SOURCE_WORDS": names.source_words,
    "QUOTED_NAME": names.quoted_name,
    "POSSESSOR": names.possessor,
    "SYMBOL": names.symbol,
    "GLOSS": names.gloss,
    "COUNT": names.count,
    "FEW": names.few,
    "SAME_PREPOSITION": positions.same_preposition,
    "POPULATION_WORD": places.population_word,
    "PLACE": places.place_words,
    "AFTER_A_PLACE": places.after_a_place,
    "PREAMBLE": places.preamble,
    "LISTING": listings.listing,
    "NOUN_COST": positions.noun_cost,
    "VERB_AHEAD": positions.verb_ahead,
    "START": positions.at_start,
    "END": positions.at_end,
    "LAST_RESORT": positions.last_resort,
}


def scanners(known: Spans) -> dict[str, Scanner]:
    """All the scanners. A name that the text has elsewhere is preferred, whatever its words."""
    ends: dict[int, dict[int, Match]] = {}
    for start, end in known:
        ends.setdefault(start, {})[end] = span(start, end, -1)
    return {**_SCANNERS, "KNOWN_NAME": lambda _, at: ends.get(at, {})}
