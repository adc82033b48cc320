"""A small interpreter for the rules in `wordings/`, whose README explains how they are written.

It tries every way to match. Of two that cover the same words it keeps the one that leaves fewer of
them to names, and if they tie it keeps both: an ambiguous sentence is never settled by the order of
the rules. A rule is compiled when it is first needed, so that start-up costs next to nothing.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from pcsubq.language.doubts.doubt import Cause, Unclear
from pcsubq.language.grammar.lexicon import forms_of

# What a match found, in order: each a field's name, with a value or with a `Capture`.
Marks = tuple[tuple[str, Any], ...]


class Capture(NamedTuple):
    marks: Marks
    start: int
    end: int


class Match(NamedTuple):
    cost: int
    readings: tuple[Marks, ...]


Matches = Mapping[int, Match]  # by the place where each ends
Scanner = Callable[[int], Matches]  # a rule that is written in Python

NOTHING: Matches = {}
EMPTY = Match(0, ((),))

_MOST_READINGS = 64
_PIECE = re.compile(r"'[^' ]+'|\w+:|[][(){}|!]|[^][(){}|\s]+")
_BRACKETS = {"(": ")", "[": "]", "{": "}"}


class Parser:
    """Matches rules against one sentence. It gives up after `steps`, so time stays linear."""

    def __init__(self, words: Sequence[str], scanners: Mapping[str, Scanner], steps: int) -> None:
        self.words = (*words, "")
        self.steps = steps
        self._scanners = scanners
        self._found: dict[tuple[str, int], Matches] = {}

    def whole(self, rule: str) -> tuple[Marks, ...]:
        """The best readings of the whole sentence."""
        try:
            found = self.match(rule, 0).get(len(self.words) - 1)
        except RecursionError:  # brackets inside brackets, by the hundred
            raise _tangled() from None
        return found.readings if found else ()

    def match(self, rule: str, at: int) -> Matches:
        found = self._found.get((rule, at))
        if found is None:
            scanner = self._scanners.get(rule)
            found = scanner(at) if scanner else pattern_of(rule).match(self, at)
            self._found[rule, at] = found
        return found

    def extend(self, matches: Matches, pattern: "Pattern") -> dict[int, Match]:
        """Each of the matches, continued by the pattern."""
        longer: dict[int, Match] = {}
        for middle, first in matches.items():
            found = pattern.match(self, middle)
            self.steps -= 1 + len(found)
            for end, second in found.items():
                _keep_best(longer, end, first if second is EMPTY else _joined(first, second))
        if self.steps < 0:
            raise _tangled()
        return longer


def _tangled() -> Unclear:
    return Unclear(Cause.NO_WORDING, "It is too long or too tangled. Break it into shorter ones.")


def _joined(first: Match, second: Match) -> Match:
    if len(first.readings) * len(second.readings) > _MOST_READINGS:
        raise _tangled()
    readings = tuple([a + b for a in first.readings for b in second.readings])
    return Match(first.cost + second.cost, readings)


def _keep_best(matches: dict[int, Match], end: int, new: Match) -> None:
    old = matches.get(end)
    if old is None or new.cost < old.cost:
        matches[end] = new
    elif new.cost == old.cost and new != old:
        matches[end] = Match(old.cost, tuple(dict.fromkeys(old.readings + new.readings)))


class Pattern:
    def match(self, parser: Parser, at: int) -> Matches:
        raise NotImplementedError


class Word(Pattern):
    def __init__(self, forms: Iterable[str]) -> None:
        self.forms = frozenset(forms)

    def match(self, parser: Parser, at: int) -> Matches:
        return {at + 1: EMPTY} if parser.words[at] in self.forms else NOTHING


class Rule(Pattern):
    def __init__(self, name: str) -> None:
        self.name = name

    def match(self, parser: Parser, at: int) -> Matches:
        return parser.match(self.name, at)


class Value(Pattern):
    """Fills a field, and matches no words."""

    def __init__(self, field: str, value: object) -> None:
        self.found = Match(0, (((field, value),),))

    def match(self, parser: Parser, at: int) -> Matches:
        return {at: self.found}


class Field(Pattern):
    """Fills a field with what the inner pattern finds."""

    def __init__(self, field: str, inner: Pattern) -> None:
        self.field, self.inner = field, inner

    def match(self, parser: Parser, at: int) -> Matches:
        return {
            end: Match(cost, tuple([((self.field, Capture(each, at, end)),) for each in readings]))
            for end, (cost, readings) in self.inner.match(parser, at).items()
        }


class NotBefore(Pattern):
    def __init__(self, inner: Pattern) -> None:
        self.inner = inner

    def match(self, parser: Parser, at: int) -> Matches:
        return NOTHING if self.inner.match(parser, at) else {at: EMPTY}


class Series(Pattern):
    def __init__(self, parts: Sequence[Pattern]) -> None:
        self.first, *self.rest = parts

    def match(self, parser: Parser, at: int) -> Matches:
        matches = self.first.match(parser, at)
        for part in self.rest:
            if not matches:
                break
            matches = parser.extend(matches, part)
        return matches


class Choice(Pattern):
    """Any of the options. Those that start with a word are looked up by it."""

    def __init__(self, options: Iterable[Pattern], *, optional: bool = False) -> None:
        self.optional = optional
        self.by_word: dict[str, list[Pattern]] = {}
        self.others: list[Pattern] = []
        for option in options:
            first = option.first if isinstance(option, Series) else option
            if isinstance(first, Word):
                for form in first.forms:
                    self.by_word.setdefault(form, []).append(option)
            else:
                self.others.append(option)

    def match(self, parser: Parser, at: int) -> Matches:
        matches = {at: EMPTY} if self.optional else {}
        for option in (*self.by_word.get(parser.words[at], ()), *self.others):
            for end, found in option.match(parser, at).items():
                _keep_best(matches, end, found)
        return matches


class Repeat(Pattern):
    def __init__(self, inner: Pattern) -> None:
        self.inner = inner

    def match(self, parser: Parser, at: int) -> Matches:
        matches, waiting = {at: EMPTY}, {at}
        while waiting:
            start = min(waiting)  # In this order, nothing can improve on a match once it is used.
            waiting.remove(start)
            for end, found in parser.extend({start: matches[start]}, self.inner).items():
                if end > start:
                    _keep_best(matches, end, found)
                    waiting.add(end)
        return matches


@cache
def rules() -> dict[str, list[str]]:
    """The text of each rule's alternatives."""
    found: dict[str, list[str]] = {}
    for path in sorted(Path(__file__).with_name("wordings").glob("*.rules")):
        for line in path.read_text(encoding="utf-8").splitlines():
            if line[:1].isupper():
                alternatives = found.setdefault(line.strip(), [])
            elif line.startswith(" " * 8):
                alternatives[-1] += line
            elif line.strip() and not line.lstrip().startswith("#"):
                alternatives.append(line)
    return found


@cache
def pattern_of(rule: str) -> Pattern:
    return compiled(" | ".join(rules()[rule]))


def compiled(text: str) -> Pattern:
    return Choice(_options(iter(_PIECE.findall(text)), until=""))


def _options(pieces: Iterator[str], until: str) -> list[Pattern]:
    options: list[list[Pattern]] = [[]]
    while (piece := next(pieces, "")) != until:
        if piece == "|":
            options.append([])
        else:
            options[-1].append(_element(piece, pieces))
    return [parts[0] if len(parts) == 1 else Series(parts) for parts in options if parts]


def _element(piece: str, pieces: Iterator[str]) -> Pattern:
    if not piece:
        raise ValueError("A rule in wordings/ has a bracket that is never closed.")
    if piece in _BRACKETS:
        options = _options(pieces, _BRACKETS[piece])
        choice = Choice(options, optional=piece == "[" or not options)
        return Repeat(choice) if piece == "{" else choice
    if piece == "!":
        return NotBefore(_element(next(pieces), pieces))
    if piece[0] == "'":
        return Word([piece[1:-1]])
    if piece[0] in "@+":
        return Value("@", piece[1:]) if piece[0] == "@" else Value(piece[1:], True)
    if piece[0].isalpha() and "=" in piece:
        return Value(*piece.split("="))
    if piece.endswith(":") and piece[:-1].isidentifier():
        return Field(piece[:-1], _element(next(pieces), pieces))
    if piece.isupper():
        return Rule(piece)
    return Word(form for word in piece.split("/") for form in forms_of(word))
