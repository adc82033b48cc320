"""The form of a step's answer: how to ask for it, how to read it, and how to hold a model to it."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Mapping, Sequence
from typing import Any, Generic, TypeVar

T = TypeVar("T")
Values = Mapping[str, Any]
Schema = dict[str, Any]

# The most that OpenAI's structured output takes in one enum.
_MOST_CHOICES = 1000
_MOST_CHOICE_CHARACTERS = 15_000


class Form(ABC, Generic[T]):
    """A step states its form once. The prompt, the reading and the second call all follow from it.

    `known` holds the problem's inputs and the answers so far. A form looks at them only for the
    names that an answer may use, so that asking again hints at nothing.
    """

    layout = ""  # tells the model, in the prompt, how to lay the answer out
    json_layout = '{"answer": "..."}'  # the same for the second call

    def names(self, known: Values) -> Hashable:
        """The names that an answer may use, if they vary between problems."""
        return None

    @abstractmethod
    def read(self, answer: str, known: Values) -> T | None:
        """The meaning of the whole answer, or None."""

    @abstractmethod
    def schema(self, known: Values) -> Schema:
        """A JSON Schema for the answer alone, as `answer_of` makes one."""


def answer_of(value: Schema) -> Schema:
    """The schema of `{"answer": value}`."""
    return object_of({"answer": value})


def object_of(properties: Mapping[str, Schema]) -> Schema:
    return {
        "type": "object",
        "properties": dict(properties),
        "required": list(properties),
        "additionalProperties": False,
    }


def one_of(choices: Sequence[str]) -> Schema:
    """One of these strings. If there are none, or more than servers take, any string."""
    fits = len(choices) <= _MOST_CHOICES and sum(map(len, choices)) <= _MOST_CHOICE_CHARACTERS
    return {"type": "string", "enum": list(choices)} if choices and fits else {"type": "string"}


def list_of(item: Schema, most: int | None) -> Schema:
    return {"type": "array", "items": item} | ({} if most is None else {"maxItems": most})
