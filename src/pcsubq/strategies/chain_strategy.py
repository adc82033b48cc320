"""Runs a chain on a causal problem, and draws the conclusion from its last answer."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, Self

from pcsubq.answers.problem import Problem
from pcsubq.causal.pc import graph_of
from pcsubq.causal.statements import Claim, Verdict
from pcsubq.chains.chain import Chain
from pcsubq.chains.options import OnStep, Options
from pcsubq.chains.result import Exchange, Status, StepResult
from pcsubq.errors import InputError
from pcsubq.models.protocol import Model
from pcsubq.strategies.causal_steps import GraphStep
from pcsubq.strategies.inputs import INPUT_NAMES, inputs_of
from pcsubq.strategies.protocol import Outcome


class ChainStrategy:
    """A chain whose last answer is a label, a `Verdict`, or a table of verdicts for the pair."""

    needs_model = True
    is_engine = False
    reads_only = False

    def __init__(self, chain: Chain) -> None:
        self.chain = chain
        options = chain.options
        self.name = chain.name + "+renamed" * options.rename + "+paraphrased" * options.paraphrase
        offered = list(INPUT_NAMES)
        for step in chain.steps:
            if unknown := [name for name in step.inputs if name not in offered]:
                raise InputError(
                    f"The step {step.name} asks for {unknown[0]}, but at that point "
                    f"the chain has only {', '.join(offered)}."
                )
            offered.append(step.name)

    @property
    def templates(self) -> dict[str, str]:
        return self.chain.templates

    def with_options(self, options: Options) -> Self:
        chosen = type(self)(Chain(self.chain.name, self.chain.steps, options))
        _ = chosen.templates  # so that a mistake in an edited prompt shows before any call
        return chosen

    def with_templates(self, templates: Mapping[str, str]) -> Self:
        """The same strategy with the prompts that an earlier run recorded."""
        chain = Chain(self.chain.name, self.chain.steps, self.chain.options)
        chain.templates = dict(templates)
        return type(self)(chain)

    def rehearse(self, problem: Problem) -> list[Exchange]:
        return self.chain.rehearse(inputs_of(problem))

    async def run(
        self, problem: Problem, model: Model | None, on_step: OnStep | None = None
    ) -> Outcome:
        if model is None:
            raise InputError(f"The strategy {self.name} needs a model. Name one with `model=`.")
        # What the engine can't read it doesn't grade, even at steps that never see the premise.
        steps = await self.chain.run(
            inputs_of(problem), model, on_step, grade=bool(problem.analysed)
        )
        return self.conclude(problem, steps)

    def conclude(self, problem: Problem, steps: tuple[StepResult, ...]) -> Outcome:
        if not steps:
            raise InputError(f"The strategy {self.name} needs a hypothesis.")
        outcome = Outcome(steps[-1].status, steps=steps)
        graph_titles = [step.title for step in self.chain.steps if isinstance(step, GraphStep)]
        for result in steps:
            if result.title in graph_titles and result.value is not None:
                variables = problem.analysed.premise.variables if problem.analysed else ()
                outcome = replace(outcome, graph=graph_of(result.value, variables))
        if outcome.status is not Status.ANSWERED or problem.hypothesis_text is None:
            return outcome
        answer = _on_hypothesis(steps[-1].value, problem.hypothesis)
        if isinstance(answer, Verdict):
            return replace(outcome, label=answer.label, verdict=answer)
        if answer in (0, 1):
            return replace(outcome, label=int(answer))
        note = "The last answer says nothing about the hypothesis."
        return replace(outcome, status=Status.UNREADABLE, note=note)


def _on_hypothesis(answer: Any, hypothesis: Claim | None) -> Any:
    """The entry that was asked for, if the answer is a table; else the answer itself."""
    if not isinstance(answer, frozenset) or hypothesis is None:
        return answer
    plain = replace(hypothesis, negated=False)
    asked = [plain, replace(plain, a=plain.b, b=plain.a)] if plain.relation.symmetric else [plain]
    for verdict in Verdict:
        if any((claim, verdict) in answer for claim in asked):
            return verdict.opposite if hypothesis.negated else verdict
    return None
