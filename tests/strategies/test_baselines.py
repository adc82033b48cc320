import pytest

from tests.strategies.helpers import run
from tests.support.flawless import last_question
from tests.support.scripted import Scripted

FACTS = "A correlates with B. B does not cause A."


@pytest.mark.parametrize(
    ("premise", "told", "correct"),
    [
        (FACTS, "There may be hidden common causes.", False),
        (f"{FACTS} Assume causal sufficiency.", "There are no hidden common causes.", True),
        ("Regen macht Schlamm.", "unless the premise rules them out", None),
    ],
)
def test_a_defined_baseline_is_told_and_graded_on_the_premises_own_reading(premise, told, correct):
    model = Scripted("Answer: 1")
    (step,) = run("zero-shot-defined", premise, "A causes B.", model).steps
    assert told in last_question(model.requests[0].prompt)
    assert step.correct is correct
