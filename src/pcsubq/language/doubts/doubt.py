"""A question back: a sentence that the reader is not sure of, why, and what it could read."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Any, Literal

from pcsubq.errors import InputError, Span

Part = Literal["premise", "hypothesis"]

FORMS = (
    "A is correlated with B.",
    "A and B are independent given C.",
    "A directly causes B.",
    "A does not cause B.",
    "A comes before B.",
    "A was randomly assigned.",
)

_LONGEST_QUOTATION = 300
_MOST_SHOWN = 30


class Cause(StrEnum):
    """Why a sentence is in doubt."""

    NO_WORDING = auto()
    TWO_READINGS = auto()
    HEDGE = auto()
    GAP_IN_KNOWLEDGE = auto()
    SUBGROUP = auto()
    REMARK = auto()
    COMMENT = auto()
    QUESTION = auto()
    CONCLUSION = auto()
    CHOICE = auto()
    UNCLEAR_DENIAL = auto()
    UNCLEAR_CONDITION = auto()
    UNCLEAR_REFERENCE = auto()
    UNCLEAR_CLOSURE = auto()
    UNCLEAR_GRAPH = auto()
    ORDER_OF_MEASURING = auto()
    SIGN_OR_SIZE = auto()
    FIGURES = auto()
    UNNAMED_VARIABLES = auto()
    SIMILAR_NAMES = auto()
    UNKNOWN_NAME = auto()
    REPEATED_NAME = auto()
    WRONG_COUNT = auto()
    NOT_ONE_QUESTION = auto()
    LOST_ASSUMPTION = auto()


@dataclass(frozen=True)
class Doubt:
    """One sentence that the reader will not guess at.

    Args:
        sentence: The sentence as it was typed, on one line.
        span: Where it starts and ends in the text that was read.
        cause: The kind of doubt.
        reason: The cause in words.
        rewrites: Up to three texts that the reader does read in the sentence's place, the likeliest
            first. They are proposals: only the writer knows which one, if any, was meant.
        may_leave_out: Whether the rest of the text means the same without the sentence.
        part: Which text the sentence is in.

    >>> import pcsubq
    >>> try:
    ...     pcsubq.ask("Rain was measured before mud. Rain is linked to mud.")
    ... except Unreadable as error:
    ...     print(error.doubts[0].cause, error.doubts[0].rewrites)
    order_of_measuring ('Rain comes before mud.',)
    """

    sentence: str
    span: Span
    cause: Cause
    reason: str
    rewrites: tuple[str, ...] = ()
    may_leave_out: bool = True
    part: Part = "premise"

    def to_dict(self) -> dict[str, Any]:
        """The doubt as JSON data."""
        return {
            "sentence": self.sentence,
            "span": list(self.span),
            "cause": self.cause.value,
            "reason": self.reason,
            "rewrites": list(self.rewrites),
            "may_leave_out": self.may_leave_out,
            "part": self.part,
        }


class Unreadable(InputError):
    """The reader is not sure what some sentences say. `doubts` has each of them, in order."""

    category = "unreadable"

    def __init__(self, doubts: Iterable[Doubt]) -> None:
        self.doubts = tuple(doubts)
        super().__init__(self.doubts)

    @property
    def model_may_help(self) -> bool:
        """Whether other words could mend it. None can where the text gives up an assumption."""
        return all(doubt.cause is not Cause.LOST_ASSUMPTION for doubt in self.doubts)

    def sentences(self) -> Iterable[tuple[str, Span | None]]:
        return [(doubt.sentence, doubt.span) for doubt in self.doubts]

    def to_dict(self) -> dict[str, Any]:
        return super().to_dict() | {"doubts": [doubt.to_dict() for doubt in self.doubts]}

    def __str__(self) -> str:
        lines = []
        for doubt in self.doubts[:_MOST_SHOWN]:
            lines.append(f"Can't read {quote(doubt.sentence)} {doubt.reason}")
            for index, rewrite in enumerate(doubt.rewrites):
                lines.append(f"  {'or' if index else 'Did you mean'}: {rewrite}")
        if len(self.doubts) > _MOST_SHOWN:
            lines.append(f"{len(self.doubts) - _MOST_SHOWN:,} more sentences are in doubt.")
        if any(doubt.cause is Cause.NO_WORDING and not doubt.rewrites for doubt in self.doubts):
            lines.append(
                f"Forms that work: {' '.join(map(quote, FORMS[:3]))} "
                "Put a long or odd name in double quotes."
            )
        return "\n".join(lines)


class Unclear(Exception):
    """A doubt about the sentence at hand, with `drafts` of it that are yet to be checked."""

    def __init__(self, cause: Cause, reason: str, *drafts: str) -> None:
        super().__init__(reason)
        self.cause = cause
        self.reason = reason
        self.drafts = drafts


def amended(text: str, changes: Mapping[Doubt, str]) -> str:
    """The text with each doubtful sentence replaced. An empty string leaves a sentence out."""
    for doubt in sorted(changes, key=lambda doubt: doubt.span, reverse=True):
        start, end = doubt.span
        text = text[:start] + changes[doubt] + text[end:]
    return text


def quote(text: str) -> str:
    """The text in quotation marks, on one line, and cut short if it is very long."""
    line = " ".join(text[: 2 * _LONGEST_QUOTATION].split())
    return f'"{line[:_LONGEST_QUOTATION]}…"' if len(line) > _LONGEST_QUOTATION else f'"{line}"'
