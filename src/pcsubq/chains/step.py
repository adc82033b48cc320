"""A step: a question, its exact solution, the telling of it, and how to read a model's answer."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any, Generic, TypeVar

from pcsubq.chains.options import Options
from pcsubq.chains.replies.parts import Parts, split_reply
from pcsubq.chains.result import Exchange, Lapse, Status
from pcsubq.chains.template import gaps
from pcsubq.models.protocol import Model, Request

T = TypeVar("T", bound=Hashable)
Values = Mapping[str, Any]

ASK_FOR_ANSWER = "\n\nNow give the answer alone, in the form that was asked for.\nAnswer:"


@dataclass(frozen=True, slots=True)
class Given:
    """An input to a step: the text that goes in the prompt, and its meaning if that is known."""

    text: str
    value: Any = None
    sense: Hashable = None  # tells apart two meanings of one text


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


class Step(ABC, Generic[T]):
    """One subquestion of a chain.

    Each gap in `question`, such as `{{roads}}`, names an input of the problem or an earlier step.
    `solve` and `narrate` get just those, by keyword. Answers are compared with `==`.
    """

    name: str  # what later questions call this step's answer
    title: str
    question: str
    instruction: str = ""  # the method, and the form of the answer
    examples: Sequence[Any] = ()  # whole problems; the chain solves them to make demonstrations

    reasons = True  # False asks for the bare answer
    passes_on_text = True  # False ends the chain at an answer that can't be read
    schema: Mapping[str, Any] | None = None

    @abstractmethod
    def solve(self, *args: Any, **inputs: Any) -> T | None:
        """What the procedure gives on these inputs, or None where it gives nothing."""

    @abstractmethod
    def narrate(self, *args: Any, **inputs: Any) -> str:
        """The reasoning by which `solve` gets there."""

    @abstractmethod
    def read(self, answer: str, known: Values) -> T | None:
        """The meaning of what follows "Answer:", or None. `known` holds all values so far."""

    def write(self, answer: T) -> str:
        return str(answer)

    def reply(self, answer: T) -> str:
        """The answer as a model should give it, if that is not as later steps are handed it."""
        return self.write(answer)

    def parts(self, answer: T) -> list[str]:
        """The answer in pieces, to show which are missing and which are extra."""
        return [self.write(answer)]

    def truth(self, problem: Values, solution: T | None) -> T | None:
        """The right answer. By default it is `solution`, which a flawless chain reaches."""
        return solution

    def demonstrations(self, options: Options) -> Sequence[Values]:
        return self.examples

    @cached_property
    def inputs(self) -> tuple[str, ...]:
        return gaps(self.question)

    def pose(self, question: str) -> str:
        return f"Question: {question}\n{'Reasoning:' if self.reasons else 'Answer:'}"

    def template(self, demonstrations: Sequence[str]) -> str:
        """The whole prompt. What is constant comes first, so that servers can cache it."""
        manner = (
            'Reason step by step, then end with "Answer:" and the answer.'
            if self.reasons
            else "Reply with the answer alone."
        )
        shown = " Worked examples come first; answer only the last question." * bool(demonstrations)
        opening = f"{self.instruction}\n{manner}{shown}".strip()
        return "\n\n".join([opening, *demonstrations, self.pose(self.question)])

    async def consult(
        self, request: Request, model: Model, known: Values, *, two_calls: bool
    ) -> Attempt:
        """Ask once, and a second time only if the reply has no answer marker."""
        exchanges = []

        async def call(request: Request, *, bare: bool) -> Parts | None:
            request = replace(request, is_complete=partial(self._is_complete, known, bare))
            reply = await model.complete(request)
            exchanges.append(Exchange(request, reply))
            parts = self.split(reply.text, known, bare=bare)
            return None if reply.cut_off and not parts.ran_on else parts

        parts = await call(request, bare=False)
        reasoning = parts.reasoning if parts else exchanges[0].reply.text
        if parts and (parts.answer is None or (two_calls and self.reasons)):
            parts = await call(self.answer_request(request, reasoning), bare=True)
        if parts is None:
            return Attempt(reasoning, "", None, tuple(exchanges), cut_off=True)
        if parts.answer is None:
            return Attempt(reasoning, parts.reasoning, None, tuple(exchanges))
        return Attempt(reasoning, parts.answer, self.read(parts.answer, known), tuple(exchanges))

    def answer_request(self, request: Request, reasoning: str) -> Request:
        return replace(request, prompt=f"{request.prompt} {reasoning}{ASK_FOR_ANSWER}")

    def split(self, reply: str, known: Values, *, bare: bool = False) -> Parts:
        """Where the prompt ended with the marker, a reply that can be read is all answer."""
        parts = split_reply(reply)
        unmarked = parts.answer is None and (bare or not self.reasons)
        if unmarked and self.read(parts.reasoning, known) is not None:
            return Parts("", parts.reasoning, parts.ran_on)
        return parts

    def value_of(self, reply: str, known: Values) -> T | None:
        """What a whole reply answers, or None if it can't be read in full."""
        answer = self.split(reply, known).answer
        return None if answer is None else self.read(answer, known)

    def _is_complete(self, known: Values, bare: bool, reply: str) -> bool:
        """Whether nothing that a reply goes on to say could belong to its answer."""
        if split_reply(reply).ran_on:
            return True
        # A list that starts below its marker may go on after an empty line.
        earlier, _, last = reply.strip().rpartition("\n")
        answer = (split_reply(last) if earlier else self.split(last, known, bare=bare)).answer
        return bool(reply.endswith("\n\n") and answer and self.read(answer, known) is not None)
