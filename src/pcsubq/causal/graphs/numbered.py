"""Statements that a reader has numbered already, and that become objects only if they are read.

A benchmark's premise has hundreds of sentences, and a verdict needs just their numbers. Making an
object for each, and numbering it again, would be a third of the time from text to verdict.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any

from pcsubq.causal.statements import Statement

Test = tuple[int, int, int, bool]  # x, y, the mask of the given nodes, and whether independent


class NumberedStatements(Sequence[Statement]):
    """It equals the tuple of the statements that `make` gives, one for each of the `tests`."""

    def __init__(
        self, variables: tuple[str, ...], tests: list[Test], make: Callable[[], Iterable[Statement]]
    ) -> None:
        self.variables = variables
        self.tests = tests
        self._make = make

    @cached_property
    def _statements(self) -> tuple[Statement, ...]:
        return tuple(self._make())

    def __len__(self) -> int:
        return len(self.tests)

    def __getitem__(self, place: Any) -> Any:
        return self._statements[place]

    def __iter__(self) -> Iterator[Statement]:
        return iter(self._statements)

    def __eq__(self, other: object) -> bool:
        return other == self._statements

    def __hash__(self) -> int:
        return hash(self._statements)

    def __repr__(self) -> str:
        return repr(self._statements)
