"""Statements grouped as the user gave them, and the search for the few that matter."""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from pcsubq.causal.statements import Statement
from pcsubq.errors import LimitError

T = TypeVar("T")
Sentence = tuple[Statement, ...]


def group_by_sentence(statements: Iterable[Statement]) -> list[Sentence]:
    """The statements by where they came from, in order. One with no source stands by itself."""
    groups: dict[object, dict[Statement, None]] = {}
    for statement in statements:
        origin = (statement.source, statement.span) if statement.source else statement
        groups.setdefault(origin, {})[statement] = None
    return [tuple(group) for group in groups.values()]


def statements_of(sentences: Iterable[Sentence]) -> tuple[Statement, ...]:
    return tuple(statement for sentence in sentences for statement in sentence)


def shrink(items: Sequence[T], suffices: Callable[[list[T]], bool]) -> tuple[list[T], bool]:
    """Drop items while the rest still suffice. Returns the rest, and whether none is to spare.

    Blocks of half, a quarter and so on are tried in turn, so a few items are found among many in
    few tries. If `suffices` runs out of time, the result is the smallest set that it has passed.
    """
    kept = list(items)
    block = len(kept)
    try:
        while block:
            for end in range(len(kept), 0, -block):
                fewer = kept[: max(end - block, 0)] + kept[end:]
                if suffices(fewer):
                    kept = fewer
            block = min((block + 1) // 2, len(kept)) if block > 1 else 0
    except LimitError:
        return kept, False
    return kept, True


def shrink_by_cores(
    parts: Sequence[int], blamed: Callable[[list[int]], set[int] | None]
) -> tuple[list[int], bool]:
    """`shrink`, where `blamed` gives some of the parts that suffice, or None if all do not.

    A solver's own cores are far from minimal, but each saves some solving.
    """
    core = set(parts)

    def suffices(some: list[int]) -> bool:
        nonlocal core
        if core.issubset(some):
            return True
        if (found := blamed(some)) is not None:
            core = found
        return found is not None

    kept, minimal = shrink(parts, suffices)
    return sorted(core.intersection(kept)), minimal
