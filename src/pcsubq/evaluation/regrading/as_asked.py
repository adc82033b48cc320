"""Grades each stored reply of a row against the prompt that it really answered.

Once an early reply is read otherwise than before, the later prompts are not those that the chain
would send now. They hold the earlier reading, and the model is judged on what it made of that.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from pcsubq.answers.problem import Problem
from pcsubq.chains.chain import Chain
from pcsubq.chains.consulting import Attempt
from pcsubq.chains.grading import graded, vote
from pcsubq.chains.result import StepResult
from pcsubq.chains.step import Step
from pcsubq.errors import ModelError
from pcsubq.evaluation.regrading.recorded import RecordedReplies, pattern_of
from pcsubq.models.protocol import Reply, Request
from pcsubq.strategies.inputs import inputs_of


class NotStored(ModelError):
    """The run holds no reply to a call."""


class NoModel:
    async def complete(self, request: Request) -> Reply:
        raise NotStored


async def grade_as_asked(
    chain: Chain, problem: Problem, stored: Sequence[Mapping[str, Any]], replies: RecordedReplies
) -> tuple[StepResult, ...]:
    """`stored` holds the row's steps as they were last graded. One with no reply is left out."""
    inputs = inputs_of(problem)
    known = {name: given.value for name, given in inputs.items()}
    first_calls = {step["number"]: step["calls"][0] for step in stored if step["calls"]}
    templates = dict(
        zip((step.name for step in chain.steps), chain.templates.values(), strict=True)
    )
    results: dict[str, StepResult] = {}
    for worked in chain.work(inputs):
        step = worked.step
        call = replies.look_up(first_calls[worked.number]) if worked.number in first_calls else None
        match = pattern_of(templates[step.name]).fullmatch(call[0]) if call else None
        if match is None:
            continue
        prompt, held = match[0], match.groupdict()
        earlier = [each for each in chain.steps if each.name in held]
        for each in earlier:
            known[each.name] = _handed_on(each, held[each.name], results.get(each.name), known)
        if not all(each.leads_on(known[each.name]) for each in earlier):
            break
        samples = [Request(prompt, sample) for sample in range(chain.options.samples)]
        if not replies.exchanges(samples[0]):
            continue
        attempts = [await _attempt(step, each, known, replies, chain) for each in samples]
        values = {name: known.get(name) for name in step.inputs}
        solution = None if any(v is None for v in values.values()) else step.solve(**values)
        result = graded(worked.number, step, vote(attempts), solution=solution, truth=worked.truth)
        results[step.name] = result if problem.analysed else result.ungraded()
        known[step.name] = result.value
    return tuple(results.values())


def _handed_on(step: Step[Any], text: str, now: StepResult | None, known: dict[str, Any]) -> Any:
    """The meaning of a step's answer as a later prompt held it."""
    return now.value if now and now.answer == text else step.read(text, known)


async def _attempt(
    step: Step[Any], request: Request, known: dict[str, Any], replies: RecordedReplies, chain: Chain
) -> Attempt:
    try:
        return await replies.consult(
            step, request, NoModel(), known, two_calls=chain.options.two_calls
        )
    except NotStored:
        # The reply can't be read, and the call for the answer alone has yet to be made.
        first = replies.exchanges(request)[0]
        return Attempt(first.reply.text, "", None, (first,), cut_off=first.reply.cut_off)
