"""A small interpreter for the rules in `wordings/`, whose README explains how they are written.

It tries every way to match. Of two that cover the same words it keeps the one that leaves fewer of
them to names, and if they tie it keeps both: an ambiguous sentence is never settled by the order of
the rules. A rule is compiled when it is first needed, so that start-up costs next to nothing, and
a pattern is tried only where the next word can open it.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache, cached_property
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

# What a pattern can open with: words, and scanners that are run ahead at every place. A pattern
# that may take no words, or that opens with another scanner, can open with anything.
Openers = frozenset[str]
_ANYTHING = frozenset(["<anything>"])
_RUN_AHEAD = ("NAME", "SYMBOL", "WORD", "NUMBER", "UNIT", "TREND")

_MOST_READINGS = 64
_PIECE = re.compile(r"'[^' ]+'|\w+:|[][(){}|!&]|[^][(){}|\s]+")
_BRACKETS = {"(": ")", "[": "]", "{": "}"}


class Parser:
    """Matches rules against one sentence. It gives up after `steps`, so time stays linear."""

    def __init__(self, words: Sequence[str], scanners: Mapping[str, Scanner], steps: int) -> None:
        self.words = (*words, "")
        self.steps = steps
        self._scanners = scanners
        self._found: dict[tuple[str, int], Matches] = {}
        self.ahead = [
            _ANYTHING.union([word], [name for name in _RUN_AHEAD if self.match(name, at)])
            for at, word in enumerate(self.words)
        ]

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
            if pattern.openers.isdisjoint(self.ahead[middle]):
                continue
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
    @cached_property
    def openers(self) -> Openers:
        return _ANYTHING

    def match(self, parser: Parser, at: int) -> Matches:
        raise NotImplementedError


class Word(Pattern):
    def __init__(self, forms: Iterable[str]) -> None:
        self.openers = frozenset(forms)

    def match(self, parser: Parser, at: int) -> Matches:
        return {at + 1: EMPTY} if parser.words[at] in self.openers else NOTHING


class Rule(Pattern):
    def __init__(self, name: str) -> None:
        self.name = name

    @cached_property
    def openers(self) -> Openers:
        if self.name in rules():
            return pattern_of(self.name).openers
        return frozenset([self.name]) if self.name in _RUN_AHEAD else _ANYTHING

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

    @cached_property
    def openers(self) -> Openers:
        return self.inner.openers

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

    @cached_property
    def openers(self) -> Openers:
        found = self.first.openers
        for part in self.rest:
            if found.isdisjoint(_ANYTHING):
                break
            found = (found - _ANYTHING) | part.openers
        return found

    def match(self, parser: Parser, at: int) -> Matches:
        matches = self.first.match(parser, at)
        for part in self.rest:
            if not matches:
                break
            matches = parser.extend(matches, part)
        return matches


class Choice(Pattern):
    def __init__(self, options: Iterable[Pattern], *, optional: bool = False) -> None:
        self.options, self.optional = list(options), optional
        self._opened_by: dict[Openers, list[Pattern]] = {}

    @cached_property
    def openers(self) -> Openers:
        found = _ANYTHING if self.optional else frozenset()
        return found.union(*(option.openers for option in self.options))

    def match(self, parser: Parser, at: int) -> Matches:
        ahead = parser.ahead[at] & self.openers
        options = self._opened_by.get(ahead)
        if options is None:
            options = self._opened_by[ahead] = [o for o in self.options if o.openers & ahead]
        if len(options) == 1 and not self.optional:
            return options[0].match(parser, at)
        matches = {at: EMPTY} if self.optional else {}
        for option in options:
            for end, found in option.match(parser, at).items():
                _keep_best(matches, end, found)
        return matches


class Repeat(Pattern):
    def __init__(self, inner: Pattern) -> None:
        self.inner = inner

    @cached_property
    def openers(self) -> Openers:
        return self.inner.openers | _ANYTHING

    def match(self, parser: Parser, at: int) -> Matches:
        if self.inner.openers.isdisjoint(parser.ahead[at]):
            return {at: EMPTY}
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
    if piece == "&":
        return NotBefore(NotBefore(_element(next(pieces), pieces)))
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
