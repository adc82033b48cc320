"""The names that a clause mentions, and the kinds that can't be taken as they stand."""

import re
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from itertools import pairwise

from pcsubq.language.doubts.doubt import Cause, Unclear, quote
from pcsubq.language.grammar import lexicon
from pcsubq.language.grammar.clauses import Group, Name
from pcsubq.language.grammar.scanners import is_symbol
from pcsubq.language.names.spelling import is_plural
from pcsubq.language.writer import join_names, write_name

_ADJECTIVE = re.compile(r"\w{3,}(?:olic|onic|tic|mic|[dlnrtuc]al|ial|ive|ous|ary|ular|-term)")
_SEVERAL = r"(?:\w+ )?(?:range|variety|couple|set|host|lots|loads|series) of "
_SET_PHRASES = lexicon.words_of("""
    research&development wear&tear drinking&driving health&safety salt&pepper law&order food&drink
    food&beverage oil&gas profit&loss trial&error bed&breakfast fish&chips mergers&acquisitions
    terms&conditions stop&search hit&run arts&crafts shipping&handling room&board head&neck
    sales&marketing breaking&entering pain&suffering assault&battery
""")
_WHOSE = lexicon.words_of("maternal paternal parental spousal childhood baseline")
_NOUNS = lexicon.words_of("""
    capital hospital rental metal signal material mineral plastic salary library vocabulary festival
    journal withdrawal referral incentive pandemic epidemic arithmetic potential denial
""")


def parts_of(node: object) -> Iterator[Name | Group]:
    """Every name and group in some clauses, in the order of their fields."""
    if isinstance(node, Name | Group):
        yield node
    if isinstance(node, tuple):
        for item in node:
            yield from parts_of(item)
    elif hasattr(node, "__dataclass_fields__") and not isinstance(node, Name):
        for value in vars(node).values():
            if value and not isinstance(value, bool | str):
                yield from parts_of(value)


def names_in(node: object) -> list[Name]:
    return [part for part in parts_of(node) if isinstance(part, Name)]


def check_not_vague(name: Name) -> None:
    text = name.text.lower()
    is_vague = (
        text.split()[-1] in lexicon.VAGUE or re.match(_SEVERAL, text) or text in lexicon.CHANCE
    )
    if not name.quoted and (is_vague or text in lexicon.STUDY_WORDS):
        raise Unclear(
            Cause.UNNAMED_VARIABLES,
            f"{quote(name.text)} does not say which variables are meant. Name them, or put it in "
            "double quotes if it is one variable.",
        )


class Wariness(Enum):
    """How readily two names in a list are suspected of sharing a word."""

    LOW = auto()  # The sentence sets the two against each other: "A and B are linked".
    USUAL = auto()
    HIGH = auto()  # They are causes or effects, where a wrong name gives a wrong "yes".


def check_nothing_shared(group: Group, sentence: str, unsure: set[str], wary: Wariness) -> None:
    """Stop where two names in a list may share words, or be one. Only `unsure` names are doubted.

    "Food and fuel prices" may be two prices, and "fear of spiders and snakes" one fear.
    """
    for first, second in pairwise(() if group.apart else group.names):
        short = min(second, first, key=lambda name: len(name.text.split()))
        if short.quoted or short.text not in unsure or is_symbol(short.text):
            continue
        joined = re.search(
            rf"{re.escape(first.text)} (?:and|or) {re.escape(second.text)}", sentence
        )
        if joined and f"{first.text.split()[-1]}&{second.text.split()[0]}".lower() in _SET_PHRASES:
            ways = f'"{joined[0]}"', f'"{first.text}" and "{second.text}"'
            reason = f"{quote(joined[0])} may be one variable or two."
            raise Unclear(
                Cause.SIMILAR_NAMES, reason, *(sentence.replace(joined[0], w) for w in ways)
            )
        if whole := _in_full(first.text, second.text, wary if joined else Wariness.LOW):
            kept = {name.text: name.text for name in group.names}
            raise Unclear(
                Cause.SIMILAR_NAMES,
                f"{quote(short.text)} may be short for {quote(whole)}. List the variables first, "
                "or put it in double quotes.",
                re.sub(rf"\b{re.escape(short.text)}\b", lambda name: f'"{name[0]}"', sentence),
                renamed(sentence, kept | {short.text: whole}),
            )


def _in_full(first: str, second: str, wary: Wariness) -> str | None:
    """The shorter of the two names, with the words that it may share with the other."""
    one, other = first.split(), second.split()
    is_modifier = _ADJECTIVE.fullmatch(one[0].lower()) and one[0].lower() not in _NOUNS
    is_modifier = is_modifier or one[0].lower() in lexicon.VALUES
    if len(one) == 1 < len(other) and lexicon.PREPOSITIONS.isdisjoint(other):
        is_likely = is_modifier or (wary is Wariness.USUAL and is_plural(second))
        return " ".join(one + other[1:]) if is_likely or wary is Wariness.HIGH else None
    cut = max((at for at, word in enumerate(one) if word in lexicon.PREPOSITIONS), default=0)
    if len(other) == 1 < len(one) and (one[0].lower() in _WHOSE or "'" in one[0]):
        return " ".join(one[:-1] + other)
    if wary is Wariness.LOW or not lexicon.PREPOSITIONS.isdisjoint(other):
        return None
    if cut and len(other) < len(one) - cut:
        return " ".join(one[: cut + 1] + other)
    if len(other) == 1 < len(one) and (is_modifier or wary is Wariness.HIGH):
        return " ".join(one[:-1] + other)
    return None


def renamed(sentence: str, names: dict[str, str]) -> str:
    """The sentence with other names, where a name that maps to itself protects longer ones."""
    pattern = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))

    def new_name(old: re.Match[str]) -> str:
        name = names[old[1]]
        if name == old[1]:
            return old[0]
        written = write_name(name)
        is_plain_word = not old.start() and written.split()[0].islower() and len(written) > 2
        return written[0].upper() + written[1:] if is_plain_word else written

    return re.sub(rf'(?<![\w-])"?({pattern})"?(?![\w-])', new_name, sentence)


def as_variables(names: Sequence[str]) -> str:
    """A sentence that lists the names, to put before one that is unsure of them."""
    if not names:
        return ""
    verb = "are different variables" if len(names) > 1 else "is also a variable"
    written = (quote(name) if " " in name else write_name(name) for name in names)
    return f"{join_names(written)} {verb}. "
