"""The rule files hold together. Rules compile lazily, so a slip in one could otherwise hide."""

import re
from pathlib import Path

import pcsubq.language
from pcsubq.language.grammar.interpreter import pattern_of, rules
from pcsubq.language.grammar.scanners import scanners

TEXT = " ".join(line for lines in rules().values() for line in lines)


def test_every_rule_compiles():
    assert all(pattern_of(rule) for rule in rules())


def test_the_rules_that_are_used_are_the_rules_that_are_defined():
    used = set(re.findall(r"[A-Z][A-Z_]+", TEXT)) | {"SENTENCE", "HYPOTHESIS"}
    assert used == {*rules(), *scanners(())}


def test_no_rule_is_written_as_if_it_were_a_word():
    assert not re.findall(r"\S*/[A-Z]\S*|[A-Z]/\S*", TEXT)


def test_the_code_knows_every_flag():
    code = " ".join(
        p.read_text("utf-8") for p in Path(pcsubq.language.__file__).parent.rglob("*.py")
    )
    flags = set(re.findall(r"\+(\w+)", TEXT))
    relations = {flag for flag in flags if flag.startswith("common_")}
    assert not {flag for flag in flags - relations if f'"{flag}"' not in code}
