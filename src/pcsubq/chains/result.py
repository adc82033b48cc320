"""What became of one step: its calls, its answer and its grades."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any, NamedTuple

from pcsubq.models.protocol import Reply, Request


class Status(StrEnum):
    ANSWERED = "answered"
    UNREADABLE = "unreadable"
    CUT_OFF = "cut_off"


class Lapse(StrEnum):
    """A failure of form, for which the model was asked again for its answer alone."""

    FORM = "form"  # the reply had no answer that could be read in full
    LOOP = "loop"  # it kept repeating itself
    DEFAULT_LIMIT = "default_limit"  # it passed the limit that pcsubq sets where the user has not


class Overlap(NamedTuple):
    """How many items an answer shares with a right one, and how many each of them has."""

    shared: int
    given: int
    wanted: int

    @property
    def f1(self) -> float:
        """1.0 where both are empty."""
        return 2 * self.shared / (self.given + self.wanted) if self.given or self.wanted else 1.0


@dataclass(frozen=True, slots=True)
class Exchange:
    """One call, as sent and as answered."""

    request: Request
    reply: Reply


@dataclass(frozen=True, slots=True)
class StepResult:
    """One step's answer and its two grades.

    A grade is None where it has no meaning, as for an answer that can't be read: that is a failure
    of form, which `status` shows, and says nothing about the model's reasoning.
    """

    number: int
    title: str
    reasoning: str
    answer: str
    status: Status = Status.ANSWERED
    follows: bool | None = None  # it is what the procedure gives on the input handed over
    correct: bool | None = None  # it is the truth for the premise
    # How the answer differs from the procedure's or, where it follows, from the truth.
    missing: tuple[str, ...] = ()
    extra: tuple[str, ...] = ()
    value: Any = None  # the answer as read; None if it has none
    exchanges: tuple[Exchange, ...] = ()
    asked_again: Lapse | None = None
    # Partial credit, against what `follows` and `correct` each go by.
    follows_items: Overlap | None = None
    correct_items: Overlap | None = None

    def ungraded(self) -> "StepResult":
        return replace(
            self,
            follows=None,
            correct=None,
            missing=(),
            extra=(),
            follows_items=None,
            correct_items=None,
        )

    def to_dict(self) -> dict[str, Any]:
        return {
            "number": self.number,
            "title": self.title,
            "reasoning": self.reasoning,
            "answer": self.answer,
            "status": self.status.value,
            "follows": self.follows,
            "correct": self.correct,
            "missing": list(self.missing),
            "extra": list(self.extra),
            "asked_again": self.asked_again and self.asked_again.value,
            "follows_items": self.follows_items and self.follows_items._asdict(),
            "correct_items": self.correct_items and self.correct_items._asdict(),
        }


def first_slip(steps: tuple[StepResult, ...]) -> int | None:
    """The number of the first step that doesn't follow from its input."""
    return next((step.number for step in steps if step.follows is False), None)
