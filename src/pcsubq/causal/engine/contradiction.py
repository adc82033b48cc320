"""The error for a premise that no DAG fits."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from pcsubq.causal.graphs.graph import Pair
from pcsubq.causal.refusals import Reason, Refusal
from pcsubq.causal.statements import Premise, Statement
from pcsubq.errors import Span


@dataclass(frozen=True, slots=True)
class Clash:
    """Parts of a premise that can't all be true."""

    statements: tuple[Statement, ...]
    adjacent: tuple[Pair, ...] = ()  # closed premises: pairs that are adjacent as nothing is said
    minimal: bool = True  # False if some of the parts may not be needed
    with_the_rest: bool = False  # the statements clash with the graph that all the others give


class Contradiction(Refusal):
    """No DAG fits the `premise`. The `clash` is sought when it or the message is first read."""

    category = "contradiction"

    def __init__(self, clash: Clash | Callable[[], Clash], premise: Premise) -> None:
        super().__init__(Reason.CONTRADICTION)
        self._clash = clash
        self.premise = premise
        self.assumptions = premise.assumptions

    @cached_property
    def clash(self) -> Clash:
        return self._clash if isinstance(self._clash, Clash) else self._clash()

    def sentences(self) -> Iterable[tuple[str, Span | None]]:
        statements = self.clash.statements
        return dict.fromkeys((each.source, each.span) for each in statements if each.source)

    def to_dict(self) -> dict[str, Any]:
        adjacent = [list(pair) for pair in self.clash.adjacent]
        return super().to_dict() | {"adjacent": adjacent, "minimal": self.clash.minimal}

    def __reduce__(self) -> tuple[type["Contradiction"], tuple[Clash, Premise]]:
        return Contradiction, (self.clash, self.premise)
