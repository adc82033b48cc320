"""What a search for many things gives, so that a part is never taken for the whole."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Generic, TypeVar

from pcsubq.errors import LimitError

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Found(Generic[T]):
    """The `items`, best first. Unless it is `complete`, a `limit` stopped it or there are more."""

    items: list[T]
    complete: bool = True
    limit: LimitError | None = None

    def known(self) -> list[T]:
        """The items. If the limit came before any, it is raised, since none would mean "none"."""
        if self.limit and not self.items:
            raise self.limit.with_traceback(None)
        return self.items


def collect(search: Iterator[T], most: int) -> Found[T]:
    """The search's first items, as far as it gets."""
    items: list[T] = []
    try:
        for item in search:
            if len(items) == most:
                return Found(items, complete=False)
            items.append(item)
    except LimitError as limit:
        return Found(items, False, limit)
    return Found(items)
