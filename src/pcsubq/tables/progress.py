"""How long work reports its progress, to a caller that may draw a bar."""

from collections.abc import Callable, Iterable, Iterator
from typing import Protocol, TypeVar

T = TypeVar("T")

Report = Callable[[str, int, int], object]  # is given a stage, and how many of its steps are done


class Track(Protocol):
    def __call__(self, items: Iterable[T], description: str, total: int) -> Iterable[T]: ...


def untracked(items: Iterable[T], description: str, total: int) -> Iterable[T]:
    return items


def reporting_to(report: Report) -> Track:
    def track(items: Iterable[T], description: str, total: int) -> Iterator[T]:
        report(description, 0, total)
        for done, item in enumerate(items, 1):
            yield item
            report(description, done, total)

    return track
