"""A step: a question, its exact solution, the telling of it, and how to read a model's answer."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from types import MappingProxyType
from typing import Any, Generic, TypeVar

from pcsubq.chains import consulting
from pcsubq.chains.consulting import Attempt
from pcsubq.chains.form import Form, Values
from pcsubq.chains.options import Options
from pcsubq.chains.replies.parts import Parts, json_object, plain_answer, split_reply
from pcsubq.chains.template import gaps
from pcsubq.models.protocol import Model, Request

T = TypeVar("T", bound=Hashable)


@dataclass(frozen=True, slots=True)
class Given:
    """An input to a step, for a value that doesn't print as the prompt should read.

    Args:
        text: What goes in the prompt.
        value: What `solve` and `narrate` get. None if the meaning is not known.
        sense: Tells apart two meanings of one text, so that they share no result.

    >>> Given("rain and mud", ("rain", "mud")).value
    ('rain', 'mud')
    """

    text: str
    value: Any = None
    sense: Hashable = None


class Step(ABC, Generic[T]):
    """One subquestion of a chain.

    Each gap in `question`, such as `{{roads}}`, names an input of the problem or an earlier step.
    `solve` and `narrate` get just those, by keyword. Answers are compared with `==`.

    >>> from pcsubq import Chain
    >>> class Double(Step):
    ...     name, title, question = "twice", "Double it", "What is twice {{number}}?"
    ...     def solve(self, number):
    ...         return 2 * number
    ...     def narrate(self, number):
    ...         return f"Add {number} to itself."
    ...     def read(self, answer, known):
    ...         return int(answer) if answer.isdecimal() else None
    >>> Chain("doubling", [Double()]).work({"number": 21})[0].reply
    'Add 21 to itself.\\nAnswer: 42'
    """

    name: str  # what later questions call this step's answer
    title: str
    question: str
    instruction: str = ""  # the method
    examples: Sequence[Any] = ()  # whole problems; the chain solves them to make demonstrations
    form: Form[T] | None = None  # a step with none needs a `read` of its own
    reasons = True  # False asks for the bare answer
    # Further gaps in the question, which help the model but are no input to `solve`.
    aids: Mapping[str, Callable[[Values], str]] = MappingProxyType({})

    @abstractmethod
    def solve(self, *args: Any, **inputs: Any) -> T | None:
        """What the procedure gives on these inputs, or None where it gives nothing."""

    @abstractmethod
    def narrate(self, *args: Any, **inputs: Any) -> str:
        """The reasoning by which `solve` gets there."""

    def read(self, answer: str, known: Values) -> T | None:
        """The meaning of what follows "Answer:", or None. `known` holds all values so far."""
        return self.form.read(answer, known) if self.form else None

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

    def leads_on(self, answer: T | None) -> bool:
        """Whether the chain goes on. By default even an unreadable answer is passed on, as text."""
        return True

    def first_schema(self, known: Values) -> Mapping[str, Any] | None:
        """A JSON Schema for the first reply. By default it is free, for the reasoning."""
        return None

    @cached_property
    def inputs(self) -> tuple[str, ...]:
        return tuple(gap for gap in gaps(self.question) if gap not in self.aids)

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
        layout = f" {self.form.layout}".rstrip() if self.form else ""
        opening = f"{self.instruction}\n{manner}{layout}{shown}".strip()
        return "\n\n".join([opening, *demonstrations, self.pose(self.question)])

    async def consult(
        self, request: Request, model: Model, known: Values, *, two_calls: bool
    ) -> Attempt:
        """Ask the model, and ask again for the answer alone if it can't be read in full."""
        return await consulting.consult(self, request, model, known, two_calls=two_calls)

    def split(self, reply: str, known: Values, *, bare: bool = False) -> Parts:
        """A `bare` reply is one to a call for the answer alone, and needs no marker."""
        if self.form and (entries := json_object(reply)) is not None:
            return Parts(reply, plain_answer(entries))
        parts = split_reply(reply)
        if parts.answer is None and (bare or not self.reasons):
            return Parts("", parts.reasoning)
        if self.form and parts.answer and (plain := plain_answer(json_object(parts.answer) or ())):
            return parts._replace(answer=plain)
        return parts

    def value_of(self, reply: str, known: Values, *, bare: bool = False) -> T | None:
        """What a whole reply answers, or None if it can't be read in full."""
        _, answer, rivals = self.split(reply, known, bare=bare)
        value = None if answer is None else self.read(answer, known)
        return value if all(self.read(each, known) in (None, value) for each in rivals) else None
