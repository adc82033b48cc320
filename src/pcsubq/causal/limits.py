"""How much the engine takes on. Past a limit it refuses; it never guesses."""

from collections.abc import Iterable
from time import monotonic

from pcsubq.causal.refusals import PastLimit, Reason
from pcsubq.causal.statements import Claim, Statement

MAX_VARIABLES = 500
MAX_STATEMENTS = 500_000

# An open premise goes to a solver. Sizes are in rules of its program, as `program_size` counts.
MAX_OPEN_VARIABLES = 40
MAX_OPEN_SIZE = 1_000_000
MAX_CLASH_SIZE = 100_000  # past this, a closed premise's clash is not made minimal

DEFAULT_SECONDS = 30.0  # for each of: checking a premise, a verdict, its evidence, the graph
SHRINK_SECONDS = 3.0  # for cutting a set of sentences down to those that matter


def program_size(variables: int, statements: Iterable[Statement]) -> int:
    """Roughly how many rules the solver needs: a copy of the graph per given set and variable."""
    copies: set[object] = set()
    rules = 0
    for statement in set(statements):
        rules += variables
        if isinstance(statement, Claim):
            if statement.relation.symmetric:
                copies.add(statement)
        elif given := frozenset(statement.given):
            copies.update((given, name) for name in (statement.x, statement.y, *given))
            rules += len(given) ** 3
    return rules + len(copies) * variables**2


class Deadline:
    """The moment at which a search must give up."""

    __slots__ = ("_end", "_seconds")

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._end = monotonic() + seconds

    def check(self) -> None:
        if monotonic() >= self._end:
            raise PastLimit(Reason.OUT_OF_TIME, seconds=self._seconds)
