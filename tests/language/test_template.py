"""Corr2Cause's sentences, with any names, by the short cut and by the grammar."""

import csv

import pytest

from pcsubq.causal.assumptions import Assumptions
from pcsubq.causal.statements import Claim, Dependence, Independence, Premise, Relation
from pcsubq.language.reader import read_hypothesis, read_premise, split_problem
from tests.support.shared import shared_file

PREMISE = (
    "Suppose there is a closed system of 4 variables, {a}, {b}, {c} and {d}. All the statistical "
    "relations among these 4 variables are as follows: {a} correlates with {c}. However, {a} is "
    "independent of {b}. {a} and {d} are independent given {c}. {b} and {d} are independent given "
    "{a} and {c}."
)
HYPOTHESES = {
    "{a} directly affects {b}.": Relation.DIRECT_CAUSE,
    "{a} directly causes {b}.": Relation.DIRECT_CAUSE,
    "{a} influences {b} through some mediator(s).": Relation.MEDIATED,
    "{a} causes something else which causes {b}.": Relation.MEDIATED,
    "{a} is a cause for {b}, but not a direct one.": Relation.ONLY_INDIRECT,
    "{a} and {b} together cause some other variable(s).": Relation.COMMON_EFFECT,
    "There exists at least one collider (i.e., common effect) of {a} and {b}.": (
        Relation.COMMON_EFFECT
    ),
    "Some variable(s) cause(s) both {a} and {b}.": Relation.COMMON_CAUSE,
    "There exists at least one confounder (i.e., common cause) of {a} and {b}.": (
        Relation.COMMON_CAUSE
    ),
}
NAMES = [
    ("A", "B", "C", "D"),
    ("X1", "X10", "X100", "X"),
    ("rain", "acid rain", "rain gauge", "drain"),
    ("Na+", "Ca2+ level", "C++ use", "p-value"),
    ("cost ($)", "% of votes", "CO₂", "weight (kg)"),
    ("research and development", "cause of death", "time given", "risk"),
    ("age", "income", "sex", "salt and pepper"),
    ("St. Louis rent", "v1.2 uptake", "No. of beds", "B"),
    ("身高", "年龄", "größe", "ΔT"),
    ("being independent", "not working", "A or B", "days since signup"),
]
# A line break, or a doubled space, is enough to make the short cut hand over to the grammar.
SPACINGS = [
    lambda text: text,
    lambda text: text.replace(": ", ":\n").replace("However, ", "However,  "),
]


@pytest.mark.parametrize("spaced", SPACINGS)
@pytest.mark.parametrize("names", NAMES, ids=" / ".join)
def test_every_wording_with_any_names(names, spaced):
    a, b, c, d = names
    reading = read_premise(spaced(PREMISE.format(a=a, b=b, c=c, d=d)))
    statements = (
        Dependence(a, c),
        Independence(a, b),
        Independence(a, d, (c,)),
        Independence(b, d, (a, c)),
    )
    assert reading.premise == Premise(names, statements, True, Assumptions(hidden_causes=False))
    for wording, relation in HYPOTHESES.items():
        for text in (wording.format(a=a, b=b), wording.format(a=a, b=b).removesuffix(".")):
            assert read_hypothesis(text, reading) == Claim(relation, a, b)


def test_only_the_benchmark_takes_not_a_direct_one_for_mediated():
    hypothesis = "A is a cause for B, but not a direct one."
    templated = read_premise(PREMISE.format(a="A", b="B", c="C", d="D"))
    plain = read_premise("A is correlated with B.")
    assert read_hypothesis(hypothesis, templated, benchmark=True).relation is Relation.MEDIATED
    assert read_hypothesis(hypothesis, templated).relation is Relation.ONLY_INDIRECT
    assert read_hypothesis(hypothesis, plain, benchmark=True).relation is Relation.ONLY_INDIRECT


def test_knowledge_can_follow_the_template():
    text = PREMISE.format(a="A", b="B", c="C", d="D") + " We know that D does not cause B."
    premise = read_premise(text).premise
    assert premise.closed
    assert len(premise.statements) == 5
    assert premise.statements[-1] == Claim(Relation.CAUSE, "D", "B", negated=True)


def test_plural_names_take_plural_verbs():
    reading = read_premise(
        "Suppose there is a closed system of 2 variables, kite sales and wind speed. All the "
        "statistical relations among these 2 variables are as follows: kite sales correlate with "
        "wind speed."
    )
    assert reading.premise.statements == (Dependence("kite sales", "wind speed"),)
    claim = read_hypothesis("Kite sales directly affect wind speed.", reading)
    assert claim == Claim(Relation.DIRECT_CAUSE, "kite sales", "wind speed")


@pytest.mark.parametrize("name", ["v1_test", "v2_test", "perturbation_by_refactorization_test"])
def test_the_grammar_agrees_with_the_short_cut_on_the_benchmark(name):
    with shared_file(f"corr2cause/{name}.csv").open(encoding="utf-8", newline="") as file:
        problems = [split_problem(row["input"]) for row in csv.DictReader(file)]
    readings = {premise: read_premise(premise) for premise in dict(problems)}
    for premise, reading in readings.items():
        by_grammar = read_premise(premise.replace("Suppose there is", "Consider")).premise
        assert by_grammar == reading.premise
    for premise, hypothesis in problems[::10]:
        claim = read_hypothesis(hypothesis, readings[premise])
        assert read_hypothesis(hypothesis.removesuffix("."), readings[premise]) == claim
