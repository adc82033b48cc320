"""How two names compare as strings: the same, one a short form of the other, or a likely slip."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from pcsubq.language.grammar import lexicon

_SOFT = lexicon.EMPTY_IN_A_NAME | lexicon.DIRECTIONS
_NEVER_DROPPED = lexicon.CONTRASTS | lexicon.LEVELS
_SYNONYM = {word: min(words) for words in lexicon.NEAR_SYNONYMS for word in words}
_IRREGULAR = {"children": "child", "people": "person", "mice": "mouse", "indices": "index"}
_IRREGULAR |= {"teeth": "tooth", "feet": "foot", "larvae": "larva", "criteria": "criterion"}
_ENDING = re.compile(
    r"(?<=\w{3})(?:ization|ational|ations?|ivity|ition|ments?|ness|ance|ence|ancy|ency|ated|ity"
    r"|ing|ion|ant|ent|ive|ous|ful|ate|ed|er|or|al|ic|e|y)$"
)


class Spelling(NamedTuple):
    words: tuple[str, ...]  # without case, accents, articles or plurals, and "of" turned round
    key: str  # equal for two spellings of one name
    core: frozenset[str]  # the words that carry meaning
    stems: frozenset[str]
    head: tuple[str, ...]  # the words before any preposition: "distance" in "distance to college"


@lru_cache(maxsize=8192)
def spell(name: str) -> Spelling:
    letters = unicodedata.normalize("NFKD", name.replace("’", "'"))
    text = "".join(letter for letter in letters if not unicodedata.combining(letter)).casefold()
    typed = re.split(r"\s+|[-_](?=\w{3})|(?<=\w{3})[-_](?=\w)", text.strip())
    if len(typed) > 1 and typed[0] in lexicon.ARTICLES:
        del typed[0]
    parts = " ".join(word for word in typed if word != "the" or len(typed) == 1).split(" of ")
    words = tuple(_singular(word) for part in reversed(parts) for word in part.split())
    content = [word for word in words if word not in lexicon.PREPOSITIONS] or words
    core = frozenset(content) - _SOFT or frozenset(content)
    cut = next((i for i, word in enumerate(words) if i and word in lexicon.LOOSELY_JOINING), None)
    key = re.sub(r"(?<=[^\W\d])[-_](?=\w)", "", "".join(map(_either_number, words)))
    return Spelling(words, key, core, frozenset(map(stem, core)), words[:cut])


def name_key(name: str) -> str:
    """A key that is equal for names that differ only in case, article or number."""
    return spell(name).key


def _singular(word: str) -> str:
    word = re.sub(r"'s$|(?<=s)'$", "", word)
    if len(word) < 4 or not word.isalpha():
        return word
    if word.endswith("ies"):
        word = f"{word[:-3]}y"
    elif word.endswith(("sses", "xes", "shes", "tches")):
        word = word[:-2]
    elif not word.endswith(("ss", "us", "sis")):
        word = word.removesuffix("s")
    word = re.sub(r"(?<=\w{3})our(?=$|hood|al)", "or", re.sub(r"ie$", "y", word))
    return _IRREGULAR.get(word) or re.sub(r"(?<=\w{3})is(?=e[dr]?$|ation$|ing$)", "iz", word)


def _either_number(word: str) -> str:
    """One form for "virus(es)", "diagnosis/es" and "leaf/ves", whose singular can't be told."""
    if word.endswith(("use", "oe")) and len(word) > 4:
        return word[:-1]
    return re.sub(r"(?<=\w{3})sis$", "se", re.sub(r"(?<=[ae]l|ea|oa|li|wi)fe?$", "ve", word))


def stem(word: str) -> str:
    return _ENDING.sub("", _SYNONYM.get(word, word))


def is_short_for(short: Spelling, full: Spelling) -> bool:
    """Whether "smoking" can stand for "cigarette smoking". "Income" can't for "parental income"."""
    dropped = full.core - short.core
    nouns = [word for word in full.head if word in short.core or word not in lexicon.MEASURES]
    return (
        short.core < full.core
        and not short.core.isdisjoint(nouns[-1:])
        and not short.core <= lexicon.CONTRASTS - {"family", "history", "growth"}
        and dropped.isdisjoint(_NEVER_DROPPED)
    )


def is_contrasted(plain: Spelling, marked: Spelling) -> bool:
    """Whether `marked` is `plain` after a word that sets it apart: "income", "parental income"."""
    extra = marked.words[: -len(plain.words)]
    return marked.words[len(extra) :] == plain.words and not lexicon.CONTRASTS.isdisjoint(extra)


def is_acronym(letters: str, name: str) -> bool:
    words = re.split(r"[ -]", name.lower())
    initials = {"".join(word[:1] for word in words if word not in skip) for skip in ((), ("of",))}
    return len(letters) > 1 and letters.isupper() and letters.lower() in initials


def look_alike(one: Spelling, other: Spelling) -> bool:
    """Whether two different names may well be meant as one: by a typo, or in other words."""
    if one.stems <= other.stems or other.stems <= one.stems:
        return True
    only_here, only_there = one.core - other.core, other.core - one.core
    if len(only_here) != 1 or len(only_there) != 1:
        return False
    short, long = sorted([*only_here, *only_there], key=len)
    if {short, long} <= lexicon.CONTRASTS:
        return False  # "maternal" and "paternal"
    if {short, long} <= lexicon.LEVELS or (
        len(short) == 3 and short.isalpha() and short[0] + short[:0:-1] == long
    ):
        return True
    if len(short) < 4 or not (short + long).isalpha():
        return False  # X1 and X10, or "group A" and "group B", differ on purpose.
    if short[0] != long[0]:
        return len(long) > 6 and _within(short, long, 1)
    return long.startswith(short) or _within(short, long, 1 if len(short) < 8 else 2)


def _within(one: str, other: str, edits: int) -> bool:
    """Whether that many letters added, dropped, changed or swapped turn one word into the other."""
    if abs(len(one) - len(other)) > edits:
        return False
    same = next((i for i, (a, b) in enumerate(zip(one, other, strict=False)) if a != b), None)
    if same is None or not edits:
        return same is None
    one, other = one[same:], other[same:]
    rests = [(one[1:], other), (one, other[1:]), (one[1:], other[1:])]
    if one[:2] == other[1::-1]:
        rests.append((one[2:], other[2:]))
    return any(_within(a, b, edits - 1) for a, b in rests)
