import pytest

from pcsubq.causal.statements import Claim, Dependence, Independence, Premise, Relation
from pcsubq.errors import InputError
from pcsubq.language.data import claim_from_data, premise_from_data

FACT = {"x": "A", "y": "B", "independent": True}
EDGE = {"relation": "direct_cause", "a": "A", "b": "C"}


def test_the_variables_default_to_those_mentioned():
    data = {
        "statements": [FACT, FACT | {"given": ["C"], "independent": False}],
        "knowledge": [EDGE],
    }
    statements = (
        Independence("A", "B"),
        Dependence("A", "B", ("C",)),
        Claim(Relation.DIRECT_CAUSE, "A", "C"),
    )
    assert premise_from_data(data) == Premise(("A", "B", "C"), statements, closed=False)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ([], "must be an object"),
        ({}, "empty"),
        ({"statement": [FACT]}, 'unknown key "statement"'),
        ({"statements": FACT}, "must be a list"),
        ({"statements": ["A ⊥ B"]}, r"statements\[0\] must be an object"),
        (
            {"statements": [FACT, {"x": "A", "y": "B"}]},
            r'statements\[1\] lacks the key "independent"',
        ),
        ({"statements": [FACT | {"independent": "false"}]}, "true or false"),
        ({"statements": [FACT | {"given": "C"}]}, "must be a list"),
        ({"statements": [FACT | {"given": ["A"]}]}, '"A" twice'),
        ({"statements": [FACT | {"x": 1}]}, "a name must be"),
        ({"statements": [FACT | {"x": "a\nb"}]}, "a name must be"),
        ({"statements": [FACT], "variables": ["A"]}, '"B", which is not one of'),
        ({"variables": ["A", "A"]}, "twice"),
        ({"variables": ["A"], "closed": 1}, "true or false"),
        ({"knowledge": [EDGE | {"relation": "parent"}]}, "The relations are: direct_cause"),
        ({"knowledge": [EDGE | {"relation": ["cause"]}]}, "unknown relation"),
    ],
)
def test_bad_data_names_its_fault(data, message):
    with pytest.raises(InputError, match=message):
        premise_from_data(data)


def test_a_claim_must_be_about_two_of_the_variables():
    premise = premise_from_data({"statements": [FACT]})
    denied = claim_from_data(EDGE | {"b": "B", "negated": True}, premise)
    assert denied == Claim(Relation.DIRECT_CAUSE, "A", "B", negated=True)
    with pytest.raises(InputError, match='"C", which is not one of'):
        claim_from_data(EDGE, premise)
    with pytest.raises(InputError, match="twice"):
        claim_from_data(EDGE | {"b": "A"}, premise)
