"""What became of one step: its calls, its answer and its grades."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from pcsubq.models.protocol import Reply, Request


class Status(StrEnum):
    ANSWERED = "answered"
    UNREADABLE = "unreadable"
    CUT_OFF = "cut_off"


@dataclass(frozen=True, slots=True)
class Exchange:
    """One call, as sent and as answered."""

    request: Request
    reply: Reply


@dataclass(frozen=True, slots=True)
class StepResult:
    """One step's answer and its two grades. A grade is None where it has no meaning."""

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
        }


def first_slip(steps: tuple[StepResult, ...]) -> int | None:
    """The number of the first step that doesn't follow from its input."""
    return next((step.number for step in steps if step.follows is False), None)
