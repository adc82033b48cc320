"""Real names, many of which hold words of the grammar, in every place that a name can stand."""

import re

import pytest

from pcsubq.language.doubts.doubt import Unreadable
from pcsubq.language.names.spelling import name_key
from pcsubq.language.reader import read_hypothesis, read_premise
from tests.language.corpus import NAMES, expected_facts, facts_of, facts_of_premise

STATEMENTS = {
    "{} is correlated with zinc.": "N ~ zinc",
    "zinc is independent of {}.": "N ⊥ zinc",
    "{} and zinc are independent given iron.": "N ⊥ zinc | iron",
    "given {}, zinc is unrelated to iron.": "zinc ⊥ iron | N",
    "zinc and iron are independent after controlling for {}.": "zinc ⊥ iron | N",
    "holding {} fixed, zinc and iron are correlated.": "zinc ~ iron | N",
    "zinc correlates with iron and {}.": "zinc ~ iron; zinc ~ N",
    "{} does not cause zinc.": "not cause(N, zinc)",
    "{} ⊥ zinc | iron": "N ⊥ zinc | iron",
}
HYPOTHESES = {
    "does {} cause zinc?": "cause(N, zinc)",
    "does zinc directly affect {}?": "direct_cause(zinc, N)",
    "is {} caused by zinc?": "cause(zinc, N)",
    "{} has no effect on zinc.": "not cause(N, zinc)",
    "zinc and {} have a common cause.": "common_cause(N, zinc)",
}


def sentence(pattern, name):
    text = pattern.format(name)
    return text[0].upper() + text[1:] if text[:2].islower() and text[0].isascii() else text


def expected(reading, name):
    return expected_facts("= " + re.sub(r"\bN\b", lambda _: name, reading))


@pytest.mark.parametrize("pattern", STATEMENTS)
@pytest.mark.parametrize(
    ("opening", "times", "refusals"),
    [("", 1, 0.08), ("", 2, 0.04), ("Variables: zinc, iron, {}. ", 1, 0.02)],
)
def test_a_name_is_seldom_refused_and_never_misread(pattern, opening, times, refusals):
    refused = []
    for name in NAMES:
        text = opening.format(name) + "\n".join([sentence(pattern, name)] * times)
        try:
            premise = read_premise(text).premise
        except Unreadable:
            refused.append(name)
        else:
            declared = {"variable iron"} if opening else set()
            assert facts_of_premise(premise) == expected(STATEMENTS[pattern], name) | declared
    # After "iron and", a name may share its last word with "iron", so more are asked about.
    assert len(refused) <= (refusals + 0.08 * ("iron and {}" in pattern)) * len(NAMES), refused


def test_a_hypothesis_can_be_about_any_variable():
    for name in NAMES:
        reading = read_premise(f'"{name}" is correlated with zinc.')
        for pattern, claim in HYPOTHESES.items():
            found = read_hypothesis(sentence(pattern, name), reading)
            assert facts_of(found) == expected(claim, name)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Oil prices", "the oil price"),
        ("price of oil", "oil price"),
        ("café visits", "Café visit"),
        ("tumour_size", "tumour size"),
        ("X₁", "X_1"),
        ("allergies", "an allergy"),
    ],
)
def test_spellings_of_one_name_share_a_key(one, other):
    assert name_key(one) == name_key(other)


def test_different_names_have_different_keys():
    names = ["A", "As", "X1", "X10", "gas", "GA", "stress", "plan A", "plan B", "plan", "1-2", "12"]
    names += ["AIDS", "aid", "Ŷ", "Y", "time of day", "daytime", "X(t)", "X(t-1)"]
    assert len(set(map(name_key, names))) == len(names)


def test_letters_that_differ_in_case_can_be_declared_apart():
    premise = read_premise("Variables: r, R, s. r ⊥ s | R").premise
    assert (premise.statements[0].x, premise.statements[0].given) == ("r", ("R",))
