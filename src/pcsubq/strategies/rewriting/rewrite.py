"""A model's rewrite of one sentence, and the way back from a rewritten text to the user's own."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from pcsubq.errors import Span
from pcsubq.language.doubts.doubt import Doubt, Part, Unreadable

Changes = Mapping[Doubt, str]  # Each doubt has its span in the user's own text.


@dataclass(frozen=True)
class Rewrite:
    """What a model made of a doubtful sentence. An empty `text` says that it states no finding."""

    doubt: Doubt
    text: str

    def to_dict(self) -> dict[str, Any]:
        return {"doubt": self.doubt.to_dict(), "text": self.text}


class NotRewritten(Unreadable):
    """The doubts stand, since the model's rewrites were of no use. `note` says why."""

    def __init__(self, doubts: Iterable[Doubt], note: str = "") -> None:
        super().__init__(doubts)
        self.note = note

    def __str__(self) -> str:
        return f"{super().__str__()}\n{self.note}"


def origin(span: Span, part: Part, changes: Changes) -> Doubt | Span:
    """For a span of the rewritten text, the doubt whose rewrite it touches, or its old place."""
    start, end = span
    for doubt in sorted((each for each in changes if each.part == part), key=lambda d: d.span):
        old_start, old_end = doubt.span
        if end <= old_start:
            break
        new_end = old_start + len(changes[doubt])
        if start < new_end:
            return doubt
        start, end = start + old_end - new_end, end + old_end - new_end
    return start, end


def sorted_out(error: Unreadable, changes: Changes) -> tuple[list[Doubt], list[Doubt]]:
    """The doubts about the rewrites themselves, and those about the user's other sentences."""
    about_rewrites, others = [], []
    for doubt in error.doubts:
        place = origin(doubt.span, doubt.part, changes)
        if isinstance(place, Doubt):
            about_rewrites.append(doubt)
        else:
            others.append(replace(doubt, span=place))
    return about_rewrites, others
