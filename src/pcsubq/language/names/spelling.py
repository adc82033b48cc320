"""How two names compare as strings: one name spelt two ways, or two that might be meant as one."""

import re
import unicodedata
from functools import lru_cache

from pcsubq.language.grammar import lexicon

_NOT_PLURALS = lexicon.words_of("""
    news means goods arms customs damages savings glasses species series economics physics politics
    ethics statistics diabetes measles aids lens spirits woods manners interests works grounds
    returns conditions premises quarters minutes letters papers forces sands waters
    asbestos bias canvas atlas chaos pancreas herpes rabies
""")
_SPANS = lexicon.words_of("time year month week day hour")
_IRREGULAR = {"children": "child", "people": "person", "mice": "mouse", "teeth": "tooth"}
_ENDING = re.compile(
    r"(?<=\w{3})(?:i[sz]ation|ational|ation|ivity|ition|ment|ness|ance|ence|ancy|ency|ated|ity"
    r"|ing|ion|ant|ent|ive|ous|ful|ate|ed|er|or|al|ic|e|y|s)$"
)

# These say how a thing is measured or how much there is of it. "Alcohol use" and "alcohol intake"
# may well be one variable, and so may "high stress" and "low stress".
_MEASURES = lexicon.TRENDS | lexicon.words_of("""
    level amount degree number status value exposure intake use usage consumption drinking dose
    duration time hour length score rate count frequency concentration index risk odds prevalence
    incidence severity daily weekly total average mean high low good poor bad heavy light severe
    mild long short
""")


@lru_cache(maxsize=8192)
def name_key(name: str) -> str:
    """A key that two spellings share only if they are surely one name.

    They may differ by an article, a regular plural, spaces, hyphens or underscores, "of" turned
    round, and ordinary capitals.

    >>> name_key("The price of oil") == name_key("oil_prices"), name_key("AIDS") == name_key("aid")
    (True, False)
    """
    words = _words(name)
    return "".join(word if word.isupper() and len(words) == 1 else _plain(word) for word in words)


def is_plural(name: str) -> bool:
    last = (_words(name) or [""])[-1].lower()
    return last.endswith("s") and "'" not in last and _singular(last) != last


def stem(word: str) -> str:
    letters = unicodedata.normalize("NFKD", word.lower())
    word = _singular("".join(each for each in letters if not unicodedata.combining(each)))
    return _ENDING.sub(
        "", _IRREGULAR.get(word, word).replace("our", "or").replace("ae", "e").replace("oe", "e")
    )


@lru_cache(maxsize=8192)
def stems(name: str) -> frozenset[str]:
    """The roots of the words that carry the name's meaning."""
    words = [
        re.sub(r"'s?$", "", word.lower())
        for part in _words(name)
        for word in re.split(r"(?=[([])|[/+]|(?<=\d)[-–](?=[A-Za-z]?\d)", part)
        if word
    ]
    content = [word for word in words if word not in lexicon.PREPOSITIONS]
    core = [word for word in content if _singular(word) not in _MEASURES and word not in _MEASURES]
    return frozenset(map(stem, core or content or words))


def may_be_one(one: str, other: str) -> bool:
    """Whether one name lies inside the other, abbreviates it, or differs from it by a slip."""
    here, there = stems(one), stems(other)
    if here <= there or there <= here or abbreviates(one, other) or abbreviates(other, one):
        return True
    spelt_here, spelt_there = (
        {_singular(w.lower()) for w in _words(name)} for name in (one, other)
    )
    if spelt_here <= spelt_there or spelt_there <= spelt_here:
        return True
    if _letters_and_digits(one) == _letters_and_digits(other):
        return True
    if len(here - there) != 1 or len(there - here) != 1:
        return False
    return any(
        _is_slip(*sorted((a, b), key=len))
        for a in spelt_here - spelt_there
        for b in spelt_there - spelt_here
    )


def can_stand_for(letters: str, name: str) -> bool:
    """Whether the letters, in brackets after the name, can be its abbreviation: "LTV", "X"."""
    if letters in ("C", "F", "K"):  # These may be degrees.
        return any(word[0].upper() == letters for word in name.split())
    if len(letters) == 1 or re.fullmatch(r"[A-SU-Z]_?\d", letters):
        return True
    rest = iter(name.lower())
    return letters[0].lower() == name[0].lower() and all(
        letter in rest for letter in letters.lower().removesuffix("s") if letter.isalpha()
    )


def _words(name: str) -> list[str]:
    text = unicodedata.normalize("NFKC", name.replace("’", "'"))
    text = re.sub(r"(?<!\d)_(?=\d)|(?<=\b\w)_(?=\w\b)", "", text)
    words = [
        word
        for word in re.split(r"\s+|(?<!\d)_+|_+(?!\d)|(?<=[^\W\d]{2})(?<!\b[Rr]e)-(?=\w)", text)
        if word
    ]
    if len(words) > 2 or words[:1] != ["A"]:
        words = words[1:] if words[1:] and words[0].lower() in lexicon.ARTICLES else words
    words = [word for word in words if word != "the"] or words
    # "Time of day" is not "daytime", nor "years of school" the "school year".
    if words.count("of") == 1 and _singular(words[0].lower()) not in _SPANS:
        cut = words.index("of")
        return words[cut + 1 :] + words[:cut] or words
    return words


def _letters_and_digits(name: str) -> str:
    return re.sub(r"[._]", "", name_key(name).lower())


def _plain(word: str) -> str:
    """The word without its plural or its ordinary capitals. "AIDS" keeps both."""
    if len(word.removesuffix("s")) > 1 and word.removesuffix("s").isupper() and word.isalpha():
        return word.removesuffix("s")
    return _singular(word.lower()) if word.isalpha() else word[0].upper() + word[1:].lower()


def _singular(word: str) -> str:
    """One form for both numbers. It need not be a word: "viruse" and "virus" both give "virus"."""
    if len(word) < 4 or word in _NOT_PLURALS:
        return word
    if word.endswith(("ies", "ie")):
        return word.removesuffix("s")[:-2] + "y"
    if word.endswith(("sses", "xes", "shes", "tches", "uses", "oes")):
        return word[:-2]
    if word.endswith(("use", "oe")):
        return word[:-1]
    return word if word.endswith(("ss", "us", "is")) else word.removesuffix("s")


def abbreviates(letters: str, name: str) -> bool:
    """Whether the letters hold the name's initials: "BMI", or "LTV" for "lifetime value"."""
    if not (2 <= len(letters) <= 6 and letters.isupper()):
        return False
    if len(name) == 1:
        return name in letters and len(letters) == 2 and letters.isalpha()  # "BC" may be B and C.
    words = re.split(r"[ -]", name.upper())
    initials = "".join(word[:1] for word in words if word.lower() not in lexicon.PREPOSITIONS)
    return len(initials) > 1 and (
        letters == initials or (can_stand_for(letters, name) and set(initials) <= set(letters))
    )


def _is_slip(short: str, long: str) -> bool:
    if len(short) > 3 and short.isalpha() and long.removeprefix(short).isdigit():
        return True  # a footnote's number
    if not (short + long).isalpha() or len(short) < 3:
        return False  # X1 and X10, or "group A" and "group B", differ on purpose.
    if len(short) == 3:
        return short[0] == long[0] and set(short) == set(long)
    if long.removesuffix(short) in ("un", "in", "non", "dis"):
        return len(short) > 5  # "Unemployment" may be "employment" turned round.
    if short[0] != long[0]:
        return len(long) > 8 and _within(short, long, 1)  # "maternal" and "paternal" are two.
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
