"""The exact engine's working, told by the same steps that `pc-subq-plus` puts to a model."""

from pcsubq.answers.exact import ExactAnswer
from pcsubq.chains.chain import Chain
from pcsubq.chains.result import StepResult
from pcsubq.chains.step import Given
from pcsubq.language.writer import write_claim
from pcsubq.strategies.causal_steps import show_all
from pcsubq.strategies.pc_subq_plus import Colliders, MeekRules, Skeleton


def exact_steps(findings: ExactAnswer) -> tuple[StepResult, ...]:
    """PC's steps apply to a closed premise only; an open one has just the last step."""
    analysed, told = findings.analysed, []
    if analysed.premise.closed:
        chain = Chain("exact", [Skeleton(), Colliders(), MeekRules()])
        for worked in chain.work(
            {"premise": Given("", analysed.premise), "analysed": Given("", analysed)}
        ):
            reasoning, answer = worked.reasoning, worked.truth or worked.solution
            if more := answer - worked.solution:
                reasoning += f"\nThe rest of the causal knowledge forces {show_all(more)}."
            told.append((worked.step.title, reasoning, show_all(answer)))
    if findings.hypothesis and findings.verdict:
        title = f"Decide: {write_claim(findings.hypothesis)}"
        told.append((title, "\n".join(findings.explanation), findings.verdict.value))
    return tuple(
        StepResult(number, *step, follows=True, correct=True)
        for number, step in enumerate(told, start=1)
    )
