"""Reads lists of edges and of paths out of a model's answer."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

from pcsubq.causal.pc import Edge, Edges, Triples, arrow, link, triple
from pcsubq.chains.replies.parts import without_markup

# Each known name is swapped for one private-use character, so that its signs can't be misread.
_FIRST_SLOT = 0xF0000
_SLOT = "[\U000f0000-\U000ffffd]"

_SIGNS = {
    "—": r"<-+>|↔|\\leftrightarrow|\\text\{-+\}|(?<![<-])-{2,3}(?![->])|[–—−](?!>)",
    "→": r"-+>|[–—]>|=>|[⟶⇒➔➝]|\\(?:long)?rightarrow|\\to\b",
    "←": r"<-+|⟵|\\(?:long)?leftarrow|\\gets\b",
}
_SIGN = re.compile("|".join(f"({pattern})" for pattern in _SIGNS.values()))
_BULLET = re.compile(r"^\s*(?:[-+•—]|\d+[.)])\s+")
_NOTHING = re.compile(
    r"\W*(?:(?:there (?:are|is)|we (?:have|find|found)|the \w+ (?:has|contains)|it has|an?|the) )*"
    r"(?:no|none|nothing|empty|zero|n/a|null)\b|\W*(?:∅|\\emptyset|\\varnothing)|[\s\\{}\[\]()]+\.?$"
    r"|.*\b(?:is|are) (?:none|empty)\W*$",
    re.IGNORECASE,
)
_REMARK = re.compile(r"\(?\b(?:since|because|note|as (?=\w)|which|where)\b", re.IGNORECASE)
_DENIAL = re.compile(r"\b(?:not|no|remov\w+|except|without|or|isn't|aren't)\b", re.IGNORECASE)
_LIST_WORDS = re.compile(
    r"\b(?:and|(?:un)?directed|edges?|paths?|arrows?|none|remain\w*|stays?|are|is|the)\b|\W|\d",
    re.IGNORECASE,
)

_Item = tuple[list[str], list[str]]  # names, and the sign between each two


def read_edges(answer: str, variables: Sequence[str]) -> Edges | None:
    """`(A, B)`, `A - B`, `A -> B`, `B <- A`, `A → C ← B`; or None if it isn't such a list."""
    items = _items(answer, variables)
    if items is None or any(len(signs) > 1 and "," in signs for _, signs in items):
        return None
    return frozenset(
        _edge(a, sign, b)
        for names, signs in items
        for (a, b), sign in zip(pairwise(names), signs, strict=True)
    )


def read_triples(answer: str, variables: Sequence[str]) -> Triples | None:
    """`(A, B, C)`, `A - B - C` or `A → B ← C`; or None if it isn't such a list."""
    items = _items(answer, variables)
    if items is None or any(len(names) != 3 for names, _ in items):
        return None
    return frozenset(triple(*names) for names, _ in items)


def _edge(a: str, sign: str, b: str) -> Edge:
    return arrow(a, b) if sign == "→" else arrow(b, a) if sign == "←" else link(a, b)


class Names:
    """Finds a problem's variables in a model's text, in any letter case that is unambiguous."""

    def __init__(self, variables: tuple[str, ...]) -> None:
        self.variables = variables
        self._slots = {name: chr(_FIRST_SLOT + place) for place, name in enumerate(variables)}
        self._folded = {name.casefold(): slot for name, slot in self._slots.items()}
        # "a" and "no" are words as well as names, so only a longer name matches in any case.
        spellings = [
            re.escape(name) if len(name) < 3 else f"(?i:{re.escape(name)})"
            for name in sorted(variables, key=len, reverse=True)
        ]
        self._pattern = re.compile(rf"(?<![^\W_])(?:{'|'.join(spellings) or '(?!)'})(?![^\W_])")

    def hide(self, text: str) -> str:
        """The text without markup, with a slot for each name and one sign for each kind of edge."""
        text = self._pattern.sub(lambda name: self._slot(name[0]), re.sub(_SLOT, "?", text))
        signs = list(_SIGNS)
        return without_markup(_SIGN.sub(lambda sign: signs[(sign.lastindex or 1) - 1], text))

    def reveal(self, text: str) -> str:
        """The name that a piece of hidden text stands for. An unknown one stays as it is."""
        text = self._slot(text.strip(" '\""))
        return re.sub(_SLOT, lambda slot: self.variables[ord(slot[0]) - _FIRST_SLOT], text)

    def mentioned(self, text: str) -> list[str]:
        """The known names in a piece of hidden text, in order."""
        return [self.reveal(slot) for slot in re.findall(_SLOT, text)]

    def _slot(self, name: str) -> str:
        return self._slots.get(name) or self._folded.get(name.casefold(), name)


@lru_cache(maxsize=64)
def names_in(variables: tuple[str, ...]) -> Names:
    return Names(variables)


def _items(answer: str, variables: Sequence[str]) -> list[_Item] | None:
    """The items of the list that the answer begins with. Remarks after it are left out."""
    names = names_in(tuple(variables))
    items: list[_Item] = []
    said_none = False
    for listed in _clauses(names.hide(answer)):
        if not listed.strip(" \t{}[]\\") and not re.search(r"[{\[]\W*[}\]]", listed):
            continue
        found, rest = _scan(listed, names)
        if (items or said_none) and _LIST_WORDS.sub("", rest):
            break
        if _NOTHING.match(listed) and not (found and ":" in listed):
            said_none = True
        elif found and _DENIAL.search(rest):
            return None
        elif not found and re.search(_SLOT, rest) and not listed.rstrip().endswith(":"):
            break
        else:
            items += found
    return items if items or said_none else None


def _clauses(text: str) -> Iterator[str]:
    for line in text.splitlines():
        for sentence in re.split(r"\.(?:\s|$)", _BULLET.sub("", line)):
            yield from _REMARK.split(sentence, maxsplit=1)[0].split("; ")


_WORD = rf"(?:{_SLOT}|[^\W_](?:\w|['’](?=\w))*+)"
_PHRASE = rf"['\"]?{_WORD}(?:[ /&-]{_WORD}){{0,6}}+['\"]?"


def _item_pattern(name: str) -> re.Pattern[str]:
    return re.compile(
        rf"[(\[{{]\s*(?P<tuple>{_PHRASE}(?:\s*,\s*{_PHRASE})+)\s*[)\]}}]"
        rf"|(?<!\w)(?P<chain>{name}(?:\s*[→←—-]\s*{name})+)"
    )


_ITEM = _item_pattern(rf"['\"]?{_WORD}['\"]?")
_ITEM_OF_UNKNOWN_NAMES = _item_pattern(rf"(?!and\b){_WORD}(?: {_WORD}){{0,6}}+")


def _scan(line: str, names: Names) -> tuple[list[_Item], str]:
    """The items on one line, and the text around them."""
    pattern = _ITEM if names.variables else _ITEM_OF_UNKNOWN_NAMES
    items: list[_Item] = []

    def take(match: re.Match[str]) -> str:
        text = match["tuple"] or match["chain"]
        pieces = re.split(r"\s*(,)\s*" if match["tuple"] else r"\s*([→←—-])\s*", text)
        if _is_hyphenated_word(text, pieces):
            return text
        items.append(([names.reveal(piece) for piece in pieces[::2]], pieces[1::2]))
        return " "

    rest = pattern.sub(take, line)
    if not items and (bare := list(_bare_items(rest, names))):
        return bare, ""
    return items, rest


def _is_hyphenated_word(text: str, pieces: list[str]) -> bool:
    """The word "v-structure" is no edge, but "A-B" is one."""
    return set(pieces[1::2]) == {"-"} and " " not in text and not re.search(_SLOT, text)


def _bare_items(line: str, names: Names) -> Iterator[_Item]:
    """`AB, AC`: edges or paths run together, where every name is one letter."""
    words = re.findall(r"\w+", line)
    if all(len(word) > 1 and set(word) <= set(names.variables) for word in words):
        yield from ((list(word), ["-"] * (len(word) - 1)) for word in words)
