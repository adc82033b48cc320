"""Why the engine gives no answer, as data. `language.refusals` has the words for each reason."""

from collections.abc import Iterable
from enum import StrEnum, auto
from typing import TYPE_CHECKING, Any

from pcsubq.errors import InputError, LimitError, Span

if TYPE_CHECKING:
    from pcsubq.causal.questions import Question
    from pcsubq.causal.statements import Statement


class Reason(StrEnum):
    """Beside each reason are the details that come with it."""

    # The input makes no sense.
    NO_VARIABLES = auto()
    LISTED_TWICE = auto()  # name
    UNKNOWN_VARIABLE = auto()  # name, variables; and edge, if there is no subject
    REPEATED_VARIABLE = auto()  # name; and edge, if there is no subject
    UNOBSERVED_MEASURED = auto()  # name
    CONTRADICTION = auto()  # see `Contradiction`

    # A graph is not of the kind that is needed.
    NOT_DIRECTED = auto()
    CYCLIC = auto()
    NO_ONE_CLASS = auto()
    NO_EXTENSION = auto()
    NOT_A_PAG = auto()
    MARKS_OF_ANOTHER_KIND = auto()  # edge

    # The engine does not decide this.
    ASSUMPTION_GIVEN_UP = auto()  # assumption
    THIRD_VARIABLE = auto()  # name
    NOT_A_CLAIM = auto()
    ASKS_FOR_A_LIST = auto()

    # The input is past a limit.
    TOO_MANY_VARIABLES = auto()  # count, limit
    TOO_MANY_STATEMENTS = auto()  # count, limit
    TOO_MANY_OPEN_VARIABLES = auto()  # count, limit
    TOO_MANY_OPEN_STATEMENTS = auto()  # count, size, limit
    CLASS_TOO_LARGE = auto()  # size; count and limit, of arrows that could be there
    TOO_MANY_INDEPENDENCES = auto()  # size, limit
    TOO_MANY_TESTS = auto()  # limit, of the variables that a test holds fixed
    OUT_OF_TIME = auto()  # seconds


class Refusal(InputError):
    """A `reason`, the statement or question that is its `subject` if one is, and `details`."""

    def __init__(
        self, reason: Reason, subject: "Question | Statement | None" = None, **details: Any
    ) -> None:
        super().__init__(reason)
        self.reason = reason
        self.subject = subject
        self.details = details

    def sentences(self) -> Iterable[tuple[str, Span | None]]:
        subject = self.subject
        return [(subject.source, subject.span)] if subject and subject.source else []

    def to_dict(self) -> dict[str, Any]:
        return super().to_dict() | {"reason": self.reason.value, **self.details}

    def __str__(self) -> str:
        # This is the one import that points up the layers, so that a traceback reads well.
        from pcsubq.language.refusals import write_refusal

        return write_refusal(self)


class PastLimit(Refusal, LimitError):
    """A refusal for a limit on size or search time."""
