"""Reads a list of edges, or of paths.

Between the items there may stand only punctuation, a heading in words from a short list, or one of
a few set remarks. Any other word could add an item ("and the rest") or take one away ("removed").
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from pcsubq.causal.pc import Edge, Edges, Triples, arrow, link, triple
from pcsubq.chains.replies.decoration import SLOT, NotRead, names_in, undecorated

_ITEM = re.compile(
    rf"({SLOT}(?: ?[→←—] ?{SLOT})+"
    + "".join(rf"|\{a} ?{SLOT}(?: ?, ?{SLOT})+ ?\{b}" for a, b in ("()", "[]", "{}"))
    + ")"
)
_PUNCTUATION = " ,;.!()[]{}|&"
_HEADING = re.compile(
    r"(?:(?:and|so|thus|therefore|hence),? )*"
    r"(?:(?:the|a|all|only|final|whole|complete|full|resulting|remaining|following|these|those|"
    r"here|possible|candidate|(?:un)?(?:directed|oriented)|unshielded|two-edge|two|\d+|length|"
    r"graph|skeleton|cpdag|pattern|set|list|edges?|pairs?|paths?|triples?|arrows?|v-structures?|"
    r"candidates|result|answer|of|that|which|they|it|we|get|give|are|is|can|be|as|follows|still|"
    r"stays?|remains?|kept|keep|becomes|unchanged|consists|now|after|this|pass|"
    rf"through|via|from|at|middle|cent(?:er|re)(?:e?d)?|node|variable|{SLOT})(?: ?:)?(?: |$))*"
)
_REMARK = re.compile(
    r"(?:the )?(?:graph (?:is |stays |remains )?)?unchanged"
    r"|no (?:further )?changes?|nothing changes"
    r"|no (?:more |further |other )?(?:meek )?rules? appl(?:y|ies)(?: any ?more)?"
    rf"|{SLOT} (?:is isolated|has no edges)"
    r"|no (?:new arrows|arrows|edges (?:are |were )?removed)"
    r"|(?:(?:all|both) )?(?:(?:is|are|stays?|remains?) )?(?:still )?(?:un)?(?:directed|oriented)"
    r"|(?:all |both )?(?:stays?|remains?)|kept|new|only|(?:a )?v-structure|collider"
    r"|(?:by )?(?:meek )?(?:rule |r)\d|(?:total: )?\d+ (?:edges?|paths?|arrows?)(?: (?:in )?total)?"
)
_BRACKETS = re.compile(r"\(([^()]+)\)")
_NONE = r"none|∅|\{ ?\}|\[ ?\]|(?:the )?empty(?: set| list| graph)?"

EDGE_WORDS = "edges?"
ARROW_WORDS = "arrows?|directed edges?"
PATH_WORDS = "(?:two-edge )?paths?(?: of two edges)?|(?:candidate )?v-structures?|candidates?"


class _Item(NamedTuple):
    names: list[str]
    signs: list[str]  # between each two names
    line: int


@dataclass
class _Section:
    """The items under one heading."""

    heading: str = ""
    items: list[_Item] = field(default_factory=list)
    is_empty: bool = False  # it says "none"

    @property
    def is_a_part(self) -> bool:
        """Whether the heading picks out some of the answer, as "Directed:" and "Through B:" do."""
        return bool(re.search(rf"directed|oriented|arrow|{SLOT}", self.heading))


def read_edges(answer: str, variables: Sequence[str], called: str = EDGE_WORDS) -> Edges | None:
    """`(A, B)`, `A - B`, `A -> B`, `B <- A`, `A → C ← B`; or None if it is not just such a list.

    `called` matches what the question calls the items. "No arrows" is an empty list of arrows,
    but says nothing of a graph's other edges.
    """
    items = _items(answer, variables, called)
    if items is None or any(len(item.signs) > 1 and "," in item.signs for item in items):
        return None
    edges: dict[Edge, int] = {}
    for names, signs, line in items:
        for (a, b), sign in zip(pairwise(names), signs, strict=True):
            edge = arrow(a, b) if sign == "→" else arrow(b, a) if sign == "←" else link(a, b)
            others = {link(a, b), arrow(a, b), arrow(b, a)} - {edge}
            if any(edges.get(other, line) != line for other in others):
                return None  # the later line may add to the earlier one, or take its place
            edges[edge] = line
    return frozenset(edges)


def read_triples(answer: str, variables: Sequence[str]) -> Triples | None:
    """`(A, B, C)`, `A - B - C` or `A → B ← C`; or None if it is not just such a list."""
    items = _items(answer, variables, PATH_WORDS)
    if items is None or any(len(item.names) != 3 for item in items):
        return None
    return frozenset(triple(*item.names) for item in items)


def _items(answer: str, variables: Sequence[str], called: str) -> list[_Item] | None:
    reader = _ListReader(tuple(variables) or _names_used(answer), called)
    try:
        return reader.read(answer)
    except NotRead:
        return None


class _ListReader:
    def __init__(self, variables: tuple[str, ...], called: str) -> None:
        self._names = names_in(variables)
        self._none = re.compile(
            rf"(.*?)(?:{_NONE}|(?:there (?:are|is) )?no (?:{called})(?: (?:remain|stay|exist)s?)?)"
        )
        self._sections = [_Section()]

    def read(self, answer: str) -> list[_Item]:
        text = re.sub("[\"'“”‘’]", "", self._names.hide(answer)).lower()
        if ".." in text or text.endswith((",", ";")):
            raise NotRead
        for number, line in enumerate(re.split(r"\n|(?<=\.) ", text)):
            *pieces, rest = _ITEM.split(line)
            for gap, item in zip(pieces[::2], pieces[1::2], strict=True):
                self._open(self._without_remarks(gap))
                signs = re.findall("[→←—,]", item)
                self._sections[-1].items.append(_Item(self._names.reveal(item), signs, number))
            if pieces:
                self._remarks(self._without_remarks(rest))
            else:
                self._line_without_items(self._without_remarks(rest))
        return self._gathered()

    def _line_without_items(self, line: str) -> None:
        said_none = self._none.fullmatch(line.rstrip(" ,;.!")) or self._none.fullmatch(
            line.strip(_PUNCTUATION)
        )
        if said_none:
            self._open(said_none[1])
            self._sections[-1].is_empty = True
        elif line.endswith(".") or (self._sections[-1].items and _is_general_remark(line)):
            self._remarks(line)
        else:
            self._open(line)

    def _open(self, gap: str) -> None:
        """Take the words before an item as its heading."""
        heading = gap.strip(_PUNCTUATION)
        if heading in ("", "and"):
            return
        if not _HEADING.fullmatch(heading):
            raise NotRead
        last = self._sections[-1]
        if last.items or last.is_empty:
            self._sections.append(_Section(heading))
        elif last.is_a_part and _Section(heading).is_a_part:
            raise NotRead  # a heading with nothing under it
        else:
            last.heading += f" {heading}"

    def _without_remarks(self, gap: str) -> str:
        def take(brackets: re.Match[str]) -> str:
            if self._none.fullmatch(brackets[1]) and not self._sections[-1].items:
                return "none" if gap.strip(_PUNCTUATION) == brackets[1] else brackets[0]
            self._remarks(brackets[1])
            return " "

        return _BRACKETS.sub(take, gap).strip()

    def _remarks(self, text: str) -> None:
        """Pass over set remarks, if they agree with the items that they follow."""
        items = self._sections[-1].items
        for part in re.split("[,;—]", text):
            remark = part.strip(_PUNCTUATION)
            if remark and not (items and _REMARK.fullmatch(remark)):
                raise NotRead
            _check_kind(remark, items if re.match("all|both|no|are", remark) else items[-1:])

    def _gathered(self) -> list[_Item]:
        items: list[_Item] = []
        for place, section in enumerate(self._sections):
            if bool(section.items) == section.is_empty:
                raise NotRead
            _check_kind(section.heading, section.items)
            for name in self._names.reveal(section.heading):
                if any(name not in (item.names[1:-1] or item.names) for item in section.items):
                    raise NotRead
            if place and not section.is_a_part and _spelled(section.items) != _spelled(items):
                raise NotRead  # it gives the whole answer again, and differently
            items += section.items
        if not items and len(self._sections) == 1 and self._sections[0].is_a_part:
            raise NotRead  # "Directed: none" leaves the rest unsaid
        return items


def _is_general_remark(line: str) -> bool:
    """A line such as "No change", as against a heading such as "Undirected"."""
    return bool(_REMARK.fullmatch(line)) and not re.search("directed|oriented", line)


def _check_kind(words: str, items: list[_Item]) -> None:
    """Under "Directed edges", (A, B) may well mean A -> B, so it is not read as undirected."""
    undirected = re.search("un(?:directed|oriented)|no arrows", words)
    directed = re.search(r"\b(?:directed|oriented|new$)|(?<!no )(?<!no new )\barrow", words)
    signs = {sign in "→←" for item in items for sign in item.signs}
    if (undirected and True in signs) or (directed and False in signs):
        raise NotRead


def _spelled(items: list[_Item]) -> set[tuple[str, ...]]:
    return {(*item.names, *item.signs) for item in items}


def _names_used(answer: str) -> tuple[str, ...]:
    """Where the engine can't read the premise, its variables are whatever the items name."""
    text, name = undecorated(answer), r"(?!and )\w[\w'/&-]*+(?: \w[\w'/&-]*+){0,5}+"
    items = re.findall(rf"\({name}(?:, ?{name})+\)|\b{name}(?: ?[→←—] ?{name})+", text)
    return tuple(dict.fromkeys(found for item in items for found in re.findall(name, item)))
