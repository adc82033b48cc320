"""Puts one step to a model: one call, and a second for the answer alone if its form has failed."""

from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING, Any

from pcsubq.chains.form import Values
from pcsubq.chains.replies.parts import own_part, split_reply, without_repeats
from pcsubq.chains.result import Exchange, Lapse, Status
from pcsubq.models.protocol import Model, Reply, Request
from pcsubq.models.schemas import longest_json

if TYPE_CHECKING:
    from pcsubq.chains.step import Step

ASK_FOR_ANSWER = "\n\nNow give the answer alone, {manner}.\nAnswer:"


@dataclass(frozen=True, slots=True)
class Attempt:
    """One sample of a model's answer to a step."""

    reasoning: str
    text: str
    value: Any
    exchanges: tuple[Exchange, ...]
    cut_off: bool = False
    asked_again: Lapse | None = None

    @property
    def status(self) -> Status:
        if self.cut_off:
            return Status.CUT_OFF
        return Status.UNREADABLE if self.value is None else Status.ANSWERED


async def consult(
    step: "Step[Any]", request: Request, model: Model, known: Values, *, two_calls: bool
) -> Attempt:
    """Form alone decides whether there is a second call. Nothing here knows the right answer."""
    first = await _attempt(step, request, model, known, bare=False)
    reply = first.exchanges[0].reply
    if first.cut_off and not reply.ran_away:
        return first
    planned = two_calls and step.reasons
    if first.value is not None and not planned:
        return first
    said = first.reasoning if first.value is not None else said_so_far(reply)
    second = await _attempt(
        step, answer_request(step, request, said, known), model, known, bare=True
    )
    lapse = lapse_of(reply) if first.cut_off or not planned else None
    exchanges = first.exchanges + second.exchanges
    return replace(second, reasoning=said, exchanges=exchanges, asked_again=lapse)


def answer_request(step: "Step[Any]", request: Request, said: str, known: Values) -> Request:
    """The paper's second call, held to the step's form if it has one."""
    manner = f"as JSON: {step.form.json_layout}" if step.form else "in the form that was asked for"
    prompt = f"{request.prompt} {said}{ASK_FOR_ANSWER.format(manner=manner)}"
    if step.form is None:
        return replace(request, prompt=prompt)
    schema = step.form.schema(known)
    length = longest_json(schema) or request.expected_length
    return replace(request, prompt=prompt, schema=schema, expected_length=length)


def lapse_of(reply: Reply) -> Lapse:
    return Lapse(reply.ran_away) if reply.ran_away else Lapse.FORM


def said_so_far(reply: Reply) -> str:
    """What a second call shows the model of its first reply."""
    return own_part(without_repeats(reply.text) if reply.cut_off else reply.text).strip()


async def _attempt(
    step: "Step[Any]", request: Request, model: Model, known: Values, *, bare: bool
) -> Attempt:
    request = replace(request, is_complete=partial(_is_complete, step, known))
    reply = await model.complete(request)
    exchanges = (Exchange(request, reply),)
    parts = step.split(reply.text, known, bare=bare)
    # A cut that falls in a question which the model went on to invent leaves its answer whole.
    if reply.cut_off and (parts.answer is None or own_part(reply.text) == reply.text):
        return Attempt(reply.text, "", None, exchanges, cut_off=True)
    text = parts.reasoning if parts.answer is None else parts.answer
    return Attempt(parts.reasoning, text, step.value_of(reply.text, known, bare=bare), exchanges)


def _is_complete(step: "Step[Any]", known: Values, reply: str) -> bool:
    """Whether nothing that a reply goes on to say could belong to its answer."""
    if own_part(reply) != reply:
        return True
    # A list that has headings, or starts below its marker, may go on after an empty line.
    answer = split_reply(reply.strip().rpartition("\n")[2]).answer
    if not (reply.endswith("\n\n") and answer) or ":" in answer:
        return False
    return step.read(answer, known) is not None
