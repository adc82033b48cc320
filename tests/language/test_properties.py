"""What must hold of every text that is read. For a longer run: PCSUBQ_FUZZ=20 pytest …"""

import os
import re
from random import Random

import pytest

from pcsubq.language.grammar.lexicon import words_of
from tests.language.corpus import GRAMMAR_WORDS, expected_facts, outcome, readable

SCALE = int(os.environ.get("PCSUBQ_FUZZ", "1"))
TEXTS = readable("statements", "lists", "knowledge", "prose", "hypotheses")

# These may come into a sentence and leave its statements as they were.
MEAN_NOTHING = words_of("""
    a an the all both each either alone itself themselves jointly together mutually pairwise
    respectively at for and but yet although while however nevertheless also too additionally
    furthermore moreover so hence thus therefore consequently assume assumed suppose clearly indeed
    obviously really eventually ultimately conditionally statistically probabilistically
""")
# So may a sign or a size, where an association is affirmed.
GRADES = words_of("""
    significantly strongly weakly highly moderately modestly closely positively negatively inversely
    higher lower more less longer reduced better worse
""")
CHANGE_THE_MEANING = [
    *[
        "not",
        "no",
        "never",
        "only",
        "if",
        "unless",
        "perhaps",
        "allegedly",
        "hardly",
        "partly",
        "formerly",
        "supposedly",
    ],
    *[
        "false",
        "might",
        "wrongly",
        "except",
        "without",
        "almost",
        "nobody",
        "denies",
        "refutes",
        "mice",
        "zebra",
    ],
    *("in women", "in 2019", "last year", "given stress", "(rejected)", "or"),
]


@pytest.mark.parametrize("words", CHANGE_THE_MEANING)
def test_a_word_that_is_put_in_changes_the_reading_or_stops_it(words):
    random = Random(words)
    for file, heading, text in random.choices(TEXTS, k=40 * SCALE):
        parts = text.split(" ")
        at = random.randrange(len(parts))
        changed = " ".join([*parts[:at], words, *parts[at:]])
        assert outcome(file, changed) != expected_facts(heading), changed


def test_no_word_of_the_grammar_is_passed_over_in_a_plain_statement():
    for text, allowed in [
        ("noise is correlated with stress given diet", MEAN_NOTHING | GRADES),
        ("noise does not cause stress", MEAN_NOTHING),
    ]:
        parts, plain = text.split(" "), outcome("", text)
        ignored = {
            word
            for word in GRAMMAR_WORDS
            for at in range(len(parts) + 1)
            if outcome("", " ".join([*parts[:at], word, *parts[at:]])) == plain
        }
        assert ignored <= allowed


def test_the_order_of_independent_sentences_changes_nothing():
    random = Random(0)
    sentences = [
        "Rain is linked to mud.",
        "Mud is independent of fog given rain.",
        "Wind does not cause rain.",
        "Rain precedes fog.",
        "Fog comes before frost.",
        "Nothing causes wind.",
        "Wind -> frost.",
        "No other pairs are correlated.",
        "These are the only independences.",
        "Heavy rain is unrelated to wind.",
        "Variables: rain, mud, fog, wind, frost.",
        "Frost is unrelated to mud (p = 0.03).",
        "The significance level was 0.01.",
        "Dew is unobserved.",
    ]
    read = 0
    for _ in range(60 * SCALE):
        some = random.sample(sentences, random.randint(2, 6))
        one, other = (outcome("", " ".join(random.sample(some, len(some)))) for _ in range(2))
        read += not isinstance(one, str)
        assert one == other or (isinstance(one, str) and isinstance(other, str)), some
    assert read > 20 * SCALE


@pytest.mark.parametrize(
    "new", [("P", "Q", "R", "S", "T"), ("zinc", "iron", "copper", "nickel", "cobalt")]
)
def test_renaming_changes_nothing(new):
    names = dict(zip("ABCDE", new, strict=True))

    def renamed(text):
        return re.sub(
            r"\b[A-E]\b(?! (?:[a-z]{4,} )?(?:study|survey|cohort))", lambda n: names[n[0]], text
        )

    texts = [
        each
        for each in TEXTS
        if re.fullmatch(r"(?:[^A-Za-z]|\b[A-E]\b|\b[a-z_]+\b)*", each[1])
        and re.search(r"\bA\b", each[1])
    ]
    assert len(texts) > 150
    for file, heading, text in texts:
        found = outcome(file, renamed(text))
        # A few wordings are for symbols alone, such as those with no verb.
        assert found == expected_facts(renamed(heading)) or (
            isinstance(found, str) and new[0] != "P"
        ), text
