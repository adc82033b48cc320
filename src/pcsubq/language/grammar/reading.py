"""A sentence's tokens to its typed clauses: one reading, none, or a doubt between several."""

from collections.abc import Sequence
from dataclasses import MISSING, fields
from enum import Enum
from functools import cache, lru_cache
from types import UnionType
from typing import Any, get_args, get_origin, get_type_hints

from pcsubq.language.doubts.doubt import Cause, Unclear
from pcsubq.language.grammar import clauses
from pcsubq.language.grammar.clauses import Clause, Parse
from pcsubq.language.grammar.lexicon import NUMBER_WORDS
from pcsubq.language.grammar.parser import Capture, Marks, Parser
from pcsubq.language.grammar.scanners import KnownNames, scanners
from pcsubq.language.text.tokens import Token

LONGEST_SENTENCE = 2_500  # words and signs
_STEPS_A_TOKEN = 2_000

# Said twice, these would cancel out, so a second one is no reading even though it agrees.
_SAID_ONCE = ("negated", "denied", "backward")


class _MisfitError(Exception):
    """The words fill a field that their clause lacks, or fill one in two ways."""


@lru_cache(maxsize=4096)
def clauses_of(
    tokens: tuple[Token, ...], known: KnownNames, rule: str
) -> tuple[Clause, ...] | None:
    """The clauses of a sentence that fits the rule in just one way; None if it fits in none."""
    if len(tokens) > LONGEST_SENTENCE:
        reason = f"It has {len(tokens):,} words and signs, and the limit is {LONGEST_SENTENCE:,}."
        raise Unclear(Cause.NO_WORDING, reason)
    words = [token.word for token in tokens]
    parser = Parser(words, scanners(tokens, known), _STEPS_A_TOKEN * (len(tokens) + 10))
    readings = {parse: None for marks in parser.whole(rule) if (parse := typed(marks, tokens))}
    if len(readings) > 1:
        raise Unclear(
            Cause.TWO_READINGS,
            "Its words can be grouped in more than one way. Give one statement a sentence.",
        )
    return next(iter(readings)).clauses if readings else None


def typed(marks: Marks, tokens: Sequence[Token]) -> Parse | None:
    try:
        parse: Parse = _build(Parse, Capture(marks, 0, 0), tokens)
    except _MisfitError:
        return None
    return parse


def _build(kind: Any, capture: Capture, tokens: Sequence[Token]) -> Any:
    named = {value for field, value in capture.marks if field == "@"}
    if len(named) > 1:
        raise _MisfitError
    kind = getattr(clauses, named.pop()) if named else kind
    types, required = _fields_of(kind)
    values: dict[str, Any] = {}
    for field, found in capture.marks:
        if field == "@":
            continue
        if field not in types:
            raise _MisfitError
        many, inner = types[field]
        value = _value(inner, found, tokens)
        if many:
            values.setdefault(field, []).append(value)
        elif field in values and (values[field] != value or field in _SAID_ONCE):
            raise _MisfitError
        else:
            values[field] = value
    if not required <= values.keys():
        raise _MisfitError
    values = {field: tuple(each) if types[field][0] else each for field, each in values.items()}
    if "tokens" in types:
        values["tokens"] = range(capture.start, capture.end)
    return kind(**values)


def _value(kind: Any, found: Any, tokens: Sequence[Token]) -> Any:
    if issubclass(kind, Enum):
        return kind[found.upper()]
    if not isinstance(found, Capture):
        return kind(found)
    if kind not in (str, int, float):
        return _build(kind, found, tokens)
    text = " ".join(token.text for token in tokens[found.start : found.end])
    if kind is str:
        return text
    try:
        number = NUMBER_WORDS.get(text.lower()) or text.strip("()%").replace(",", "")
        return kind(number) / 100 if text.endswith("%") else kind(number)
    except ValueError:
        raise _MisfitError from None


@cache
def _fields_of(kind: Any) -> tuple[dict[str, tuple[bool, Any]], set[str]]:
    """For each field, whether it holds many values and their type; and the fields it must have."""
    types = {
        name: (
            get_origin(hint) is tuple,
            get_args(hint)[0] if get_origin(hint) in (tuple, UnionType) else hint,
        )
        for name, hint in get_type_hints(kind).items()
    }
    return types, {each.name for each in fields(kind) if each.default is MISSING}
