"""A small interpreter for the rules in `wordings/`, whose README explains how they are written.

It tries every way to match. Of two that cover the same words it keeps the cheaper, and if they cost
the same it keeps both: an ambiguous sentence is refused, never settled by the order of the rules.
A rule is compiled when it is first needed, so that start-up costs next to nothing.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import Any, NamedTuple

from pcsubq.language.doubts.errors import Tangled

# What a match found, in order: (flag, ()), (label, the marks inside it) or a scanner's own.
Marks = tuple[tuple[str, Any], ...]


class Match(NamedTuple):
    cost: int
    marks: Marks
    rivals: tuple[Marks, ...] = ()  # other readings of the same words, at the same cost

    @property
    def readings(self) -> tuple[Marks, ...]:
        return self.marks, *self.rivals


Matches = Mapping[int, Match]  # by the place where each ends
Scanner = Callable[[Sequence[str], int], Matches]  # a rule that is written in Python

_MOST_RIVALS = 64
_TANGLED = "it is too long or too tangled. Break it into shorter sentences."
_NOTHING: Matches = {}
_EMPTY = Match(0, ())
_PIECE = re.compile(r"'[^' ]+'|\w+:|[][(){}|!]|[^][(){}|\s]+")
_BRACKETS = {"(": ")", "[": "]", "{": "}"}


class Parser:
    """Matches rules against one sentence. It gives up after `steps`, so time stays linear."""

    def __init__(self, words: Sequence[str], scanners: Mapping[str, Scanner], steps: int) -> None:
        self.words = (*words, "")
        self.steps = steps
        self._scanners = scanners
        self._found: dict[tuple[str, int], Matches] = {}

    def whole(self, rule: str) -> Match | None:
        try:
            return self.match(rule, 0).get(len(self.words) - 1)
        except RecursionError:  # brackets inside brackets, by the hundred
            raise Tangled(_TANGLED) from None

    def match(self, rule: str, at: int) -> Matches:
        found = self._found.get((rule, at))
        if found is None:
            scanner = self._scanners.get(rule)
            found = scanner(self.words, at) if scanner else pattern_of(rule).match(self, at)
            self._found[rule, at] = found
        return found

    def extend(self, matches: Matches, pattern: "Pattern") -> dict[int, Match]:
        """Each of the matches, continued by the pattern."""
        longer: dict[int, Match] = {}
        for middle, first in matches.items():
            found = pattern.match(self, middle)
            self.steps -= 1 + len(found)
            for end, second in found.items():
                _keep_best(longer, end, first if second is _EMPTY else _joined(first, second))
        if self.steps < 0:
            raise Tangled(_TANGLED)
        return longer


def _joined(first: Match, second: Match) -> Match:
    cost = first.cost + second.cost
    if first.rivals or second.rivals:
        return _any_of(cost, [a + b for a in first.readings for b in second.readings])
    return Match(cost, first.marks + second.marks)


def _any_of(cost: int, readings: Iterable[Marks]) -> Match:
    marks, *rivals = {_without_order(each): each for each in readings}.values()
    if len(rivals) > _MOST_RIVALS:
        raise Tangled(_TANGLED)
    return Match(cost, marks, tuple(rivals))


def _without_order(marks: Marks) -> tuple[Marks, ...]:
    """Inside a clause, it makes no difference which of two marks a rule happens to set first."""
    clauses = groupby(marks, key=lambda mark: mark[0] == "clause")
    return tuple(tuple(sorted(run, key=itemgetter(0))) for _, run in clauses)


def _keep_best(matches: dict[int, Match], end: int, new: Match) -> None:
    old = matches.get(end)
    if old is None or new.cost < old.cost:
        matches[end] = new
    elif new.cost == old.cost and new != old:
        matches[end] = _any_of(old.cost, old.readings + new.readings)


class Pattern:
    def match(self, parser: Parser, at: int) -> Matches:
        raise NotImplementedError


class _Word(Pattern):
    def __init__(self, forms: Iterable[str]) -> None:
        self.forms = frozenset(forms)

    def match(self, parser: Parser, at: int) -> Matches:
        return {at + 1: _EMPTY} if parser.words[at] in self.forms else _NOTHING


class _Rule(Pattern):
    def __init__(self, name: str) -> None:
        self.name = name

    def match(self, parser: Parser, at: int) -> Matches:
        return parser.match(self.name, at)


class _Flag(Pattern):
    def __init__(self, name: str) -> None:
        self.found = Match(0, ((name, ()),))

    def match(self, parser: Parser, at: int) -> Matches:
        return {at: self.found}


class _Label(Pattern):
    def __init__(self, label: str, inner: Pattern) -> None:
        self.label, self.inner = label, inner

    def match(self, parser: Parser, at: int) -> Matches:
        label = self.label
        return {
            end: Match(cost, ((label, marks),), rivals and tuple(((label, r),) for r in rivals))
            for end, (cost, marks, rivals) in self.inner.match(parser, at).items()
        }


class _NotBefore(Pattern):
    def __init__(self, inner: Pattern) -> None:
        self.inner = inner

    def match(self, parser: Parser, at: int) -> Matches:
        return _NOTHING if self.inner.match(parser, at) else {at: _EMPTY}


class _Sequence(Pattern):
    def __init__(self, parts: Sequence[Pattern]) -> None:
        self.first, *self.rest = parts

    def match(self, parser: Parser, at: int) -> Matches:
        matches = self.first.match(parser, at)
        for part in self.rest:
            if not matches:
                break
            matches = parser.extend(matches, part)
        return matches


class _Choice(Pattern):
    """Any of the options. Those that start with a word are looked up by it."""

    def __init__(self, options: Iterable[Pattern], *, optional: bool = False) -> None:
        self.optional = optional
        self.by_word: dict[str, list[Pattern]] = {}
        self.others: list[Pattern] = []
        for option in options:
            first = option.first if isinstance(option, _Sequence) else option
            if isinstance(first, _Word):
                for form in first.forms:
                    self.by_word.setdefault(form, []).append(option)
            else:
                self.others.append(option)

    def match(self, parser: Parser, at: int) -> Matches:
        matches = {at: _EMPTY} if self.optional else {}
        for option in (*self.by_word.get(parser.words[at], ()), *self.others):
            for end, found in option.match(parser, at).items():
                _keep_best(matches, end, found)
        return matches


class _Repeat(Pattern):
    def __init__(self, inner: Pattern) -> None:
        self.inner = inner

    def match(self, parser: Parser, at: int) -> Matches:
        matches, waiting = {at: _EMPTY}, {at}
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
def vocabulary() -> frozenset[str]:
    """Every word and sign that some rule spells out."""
    pieces = set(_PIECE.findall(" ".join(line for lines in rules().values() for line in lines)))
    return frozenset(form for piece in pieces if _is_word(piece) for form in _word(piece).forms)


@cache
def pattern_of(rule: str) -> Pattern:
    return _Choice(_options(iter(_PIECE.findall(" | ".join(rules()[rule]))), until=""))


def _options(pieces: Iterator[str], until: str) -> list[Pattern]:
    options: list[list[Pattern]] = [[]]
    while (piece := next(pieces, "")) != until:
        if piece == "|":
            options.append([])
        else:
            options[-1].append(_element(piece, pieces))
    return [parts[0] if len(parts) == 1 else _Sequence(parts) for parts in options if parts]


def _element(piece: str, pieces: Iterator[str]) -> Pattern:
    if not piece:
        raise ValueError("A rule in wordings/ has a bracket that is never closed.")
    if piece in _BRACKETS:
        options = _options(pieces, _BRACKETS[piece])
        choice = _Choice(options, optional=piece == "[" or not options)
        return _Repeat(choice) if piece == "{" else choice
    if _is_word(piece):
        return _word(piece)
    if piece == "!":
        return _NotBefore(_element(next(pieces), pieces))
    if piece.endswith(":"):
        return _Label(piece[:-1], _element(next(pieces), pieces))
    return _Flag(piece[1:]) if piece[0] == "+" else _Rule(piece)


@cache
def _word(piece: str) -> _Word:
    return _Word(_forms(piece))


@cache
def _is_word(piece: str) -> bool:
    is_label = piece.endswith(":") and piece[:-1].isidentifier()
    return not (is_label or piece.isupper() or piece[0] in "+!|()[]{}")


def _forms(piece: str) -> Iterator[str]:
    """`a/b` is either word, and `a~` is the word with or without -s or -ed."""
    if piece.startswith("'"):
        yield piece[1:-1]
        return
    for word in piece.split("/"):
        stem = word.removesuffix("~")
        yield stem
        if stem != word and stem[-1] == "y" and stem[-2] not in "aeiou":
            yield from (f"{stem[:-1]}ies", f"{stem[:-1]}ied")
        elif stem != word:
            yield stem + ("es" if stem.endswith(("s", "sh", "ch", "x")) else "s")
            yield stem + ("d" if stem.endswith("e") else "ed")
