"""What a causal problem offers to the gaps in a step's question."""

from typing import Literal, NamedTuple

from pcsubq.answers.problem import Problem
from pcsubq.chains.step import Given
from pcsubq.language.writer import join_names

Wording = Literal["v1", "v2"]
INPUT_NAMES = ("premise", "text", "variables", "hypothesis", "pair", "unread_hypothesis")


class AskedPair(NamedTuple):
    """The hypothesis's variables in the premise's order, so that hypotheses can share a prompt."""

    a: str
    b: str
    wording: Wording = "v1"


def inputs_of(problem: Problem, wording: Wording = "v1") -> dict[str, Given]:
    """Those of `INPUT_NAMES` that the problem has, and `analysed`, which is for grading alone."""
    analysed, claim = problem.analysed, problem.hypothesis
    variables = analysed.premise.variables if analysed else ()
    inputs = {
        "premise": Given(
            problem.premise_text.strip(),
            analysed.premise if analysed else None,
            sense=analysed and analysed.hidden_causes,
        ),
        # The premise again, for a step that needs the words themselves, read or not.
        "text": Given(
            problem.premise_text.strip(), problem, sense=(problem.closed, problem.hidden_causes)
        ),
        "variables": Given(join_names(variables) if variables else "not known", variables),
        "analysed": Given("", analysed),
    }
    if problem.hypothesis_text is not None:
        inputs["hypothesis"] = Given(problem.hypothesis_text.strip(), claim, sense=claim)
        if claim:
            a, b = sorted((claim.a, claim.b), key=variables.index)
            inputs["pair"] = Given(f"{a} and {b}", AskedPair(a, b, wording))
        else:
            inputs["unread_hypothesis"] = inputs["hypothesis"]
    return inputs
