"""Damaged text gets a reading or a refusal, in steps that grow with its length and no faster.

For a longer run: PCSUBQ_FUZZ=50 pytest tests/language/test_fuzz.py
"""

import os
from contextlib import suppress
from random import Random

import pytest

from pcsubq.errors import InputError
from pcsubq.language.grammar.parser import Parser
from pcsubq.language.grammar.scanners import KnownNames, scanners
from pcsubq.language.reader import read_hypothesis, read_premise, split_problem
from pcsubq.language.text.tokens import tokenize
from tests.language.corpus import GRAMMAR_WORDS, TEXTS, groups

SCALE = int(os.environ.get("PCSUBQ_FUZZ", "1"))
ALL = [(h, t) for path in sorted(TEXTS.glob("*.txt")) for h, texts in groups(path) for t in texts]
PIECES = [
    *GRAMMAR_WORDS,
    *"\"“”'`$\\{}()[]|\n\t\0\ud800\u0338²½٣İß😀",
    "1e999",
    "p < .",
    "…",
]


def damaged(text, random):
    words = text.split(" ")
    for _ in range(random.randint(1, 3)):
        at = random.randrange(len(words) + 1)
        donor = random.choice(ALL)[1].split(" ")
        start = random.randrange(len(donor))
        new = random.choice([[], [random.choice(PIECES)], donor[start : start + 4], donor])
        words[at : at + random.randint(0, 2)] = new
    text = " ".join(words)
    cut = random.randrange(len(text) + 1)
    return random.choice(
        [text, text, text, text[:cut], text[:cut] + random.choice(PIECES) + text[cut:]]
    )


def test_damaged_text_never_crashes():
    random = Random(1)
    fallback = read_premise("Variables: screen time, sleep quality, stress, mood.")
    read = 0
    for _ in range(800 * SCALE):
        text = damaged(random.choice(ALL)[1], random)
        split_problem(text)
        with suppress(InputError):
            read_hypothesis(text, fallback)
        with suppress(InputError):
            premise = read_premise(text).premise
            read += 1
            for each in premise.statements:
                names = each.names
                assert len(set(names)) == len(names) and set(names) <= set(premise.variables), text
    assert read > 30 * SCALE  # Enough of them get past the parser to try the rest.


@pytest.mark.parametrize(
    ("start", "part", "end"),
    [
        ("A is correlated with ", "B, ", "C and D"),
        ("Given ", "test score, ", "A is independent of B"),
        ("", "A, ", "B and C are independent of D"),
        ("", "A is correlated with B, and ", "C is too"),
        ("", "A ⊥ B | C, D; ", "E ⊥ F"),
        ("A", " -> B", ""),
        ("", "however, ", "A causes B"),
        ("A is ", "also ", "correlated with B"),
        ("Variables: ", "A, ", "B"),
        ("", "word ", ""),
    ],
)
def test_steps_grow_with_the_length_of_a_sentence(start, part, end):
    def steps(repeats):
        tokens, _ = tokenize(start + part * repeats + end)
        parser = Parser(
            [token.word for token in tokens], scanners(tokens, KnownNames()), steps=10**9
        )
        parser.whole("SENTENCE")
        return 10**9 - parser.steps

    assert steps(200) < 5 * steps(50)


@pytest.mark.parametrize(
    "text", ["(" * 400 + "A ⊥ B" + ")" * 400, "A and B are independent" + " given C and" * 600]
)
def test_a_tangled_sentence_is_refused(text):
    with pytest.raises(InputError, match=r"too tangled|no wording"):
        read_premise(text)
