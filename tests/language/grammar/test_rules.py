"""The rules are well formed, and the texts in `texts/` exercise every alternative of each."""

import re
from dataclasses import fields, is_dataclass

import pytest

from pcsubq.language.grammar import clauses, parser, reading
from pcsubq.language.grammar.parser import Capture, Choice, Series, Value, rules
from pcsubq.language.grammar.scanners import KnownNames, scanners
from pcsubq.language.meaning import layout
from tests.language.corpus import TEXTS, groups, outcome

SOURCE = " ".join(line for lines in rules().values() for line in lines)
USED = "used"


def test_each_rule_is_defined_and_used():
    used = set(re.findall(r"(?<![\w@])[A-Z][A-Z_]+\b", SOURCE)) | {"SENTENCE", "QUESTION"}
    assert used == {*rules(), *scanners((), KnownNames())}


def test_each_field_that_a_rule_fills_belongs_to_some_clause():
    types = [kind for kind in vars(clauses).values() if is_dataclass(kind)]
    known = {field.name for kind in types for field in fields(kind)}
    filled = re.findall(r"\+(\w+)|\b([a-z_]+)(?:=\w|:[\w([<])", SOURCE)
    assert {flag or name for flag, name in filled} <= known
    assert set(re.findall(r"@(\w+)", SOURCE)) <= {kind.__name__ for kind in types}


def test_a_bracket_that_is_never_closed_is_reported(monkeypatch):
    monkeypatch.setitem(rules(), "BROKEN", ["a [b"])
    with pytest.raises(ValueError, match="never closed"):
        parser.pattern_of.__wrapped__("BROKEN")


def without_traces(marks, seen):
    seen.update(value for field, value in marks if field == USED)
    return tuple(
        (field, value._replace(marks=without_traces(value.marks, seen)))
        if isinstance(value, Capture)
        else (field, value)
        for field, value in marks
        if field != USED
    )


def unused_alternatives(monkeypatch):
    """Those that are in no reading of any text. One that only a lookahead tries counts as tried."""
    seen = set()
    patterns = {
        rule: Choice(
            Series([parser.compiled(line), Value(USED, (rule, line.strip()))]) for line in lines
        )
        for rule, lines in rules().items()
    }

    def typed(marks, tokens, build=reading.typed):
        traces = set()
        parse = build(without_traces(marks, traces), tokens)
        seen.update(traces if parse else ())
        return parse

    def not_before(self, parsing, at):
        found = self.inner.match(parsing, at)
        for match in found.values():
            without_traces(match.readings[0], seen)
        return parser.NOTHING if found else {at: parser.EMPTY}

    monkeypatch.setattr(parser, "pattern_of", patterns.__getitem__)
    monkeypatch.setattr(parser.NotBefore, "match", not_before)
    monkeypatch.setattr(reading, "typed", typed)
    monkeypatch.setattr(layout, "clauses_of", reading.clauses_of.__wrapped__)
    for path in TEXTS.glob("*.txt"):
        for _, texts in groups(path):
            for text in texts:
                outcome(path.stem, text.removeprefix("? "))
    every = [(rule, line.strip()) for rule, lines in rules().items() for line in lines]
    return [alternative for alternative in every if alternative not in seen]


def test_every_alternative_is_exercised(monkeypatch):
    assert unused_alternatives(monkeypatch) == []
