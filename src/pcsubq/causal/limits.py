"""How much the engine takes on. Past a limit it refuses; it never guesses."""

from collections.abc import Iterable
from time import monotonic

from pcsubq.causal.refusals import PastLimit, Reason
from pcsubq.causal.statements import Claim, Dependence, Independence, PagEdge, Premise, Statement

MAX_VARIABLES = 500
MAX_STATEMENTS = 500_000

# An open premise goes to a solver. Sizes are in rules of its program, as `program_size` counts.
MAX_OPEN_VARIABLES = 40
MAX_OPEN_SIZE = 1_000_000
MAX_CLASH_SIZE = 100_000  # past this, a closed premise's clash is not made minimal

# With hidden causes, what a closed premise's marks leave open goes to the solver too.
MAX_CLASS_SIZE = 1_000_000  # variables times the arrows that could be there
MAX_QUOTED_VARIABLES = 8  # past this, its evidence is a derivation alone, and not also sentences
MAX_ALTERNATIVES = 8  # how many sets of links are listed, where any one of them would do

MAX_ADJUSTMENT_SETS = 20  # how many are listed, smallest first
MAX_WAYS_OUT = 12  # of a clash, smallest first
MAX_SETTLING = 24  # how many tests are listed that would settle a question, and experiments
MAX_PROBED_VARIABLES = 11  # up to here, the solver has room for a set of any size to hold fixed
MAX_SEARCHED_TESTS = 30_000  # every test on 11 variables; on more, those that hold fewest fixed

MAX_PRUNED_EDGES = 800  # past this, an example graph may keep edges that it does not need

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
        elif isinstance(statement, PagEdge):
            copies.add(statement)
        elif isinstance(statement, Independence | Dependence) and (
            given := frozenset(statement.given)
        ):
            copies.update((given, name) for name in (statement.x, statement.y, *given))
            rules += len(given) ** 3
    return rules + len(copies) * variables**2


def excess(premise: Premise) -> PastLimit | None:
    """The refusal for an open premise that is too large for the solver, if it is."""
    size = len(premise.variables)
    if size > MAX_OPEN_VARIABLES:
        return PastLimit(Reason.TOO_MANY_OPEN_VARIABLES, count=size, limit=MAX_OPEN_VARIABLES)
    rules = program_size(size, premise.statements)
    if premise.assumptions.hidden_causes:
        rules *= 2  # a trek can have a link at its top
    if rules <= MAX_OPEN_SIZE:
        return None
    count = len(premise.statements)
    limit = count * MAX_OPEN_SIZE // rules
    return PastLimit(Reason.TOO_MANY_OPEN_STATEMENTS, count=count, size=size, limit=limit)


def is_small(variables: int, statements: Iterable[Statement]) -> bool:
    """Whether it is worth asking the solver which few of the statements matter."""
    return variables <= MAX_OPEN_VARIABLES and program_size(variables, statements) <= MAX_CLASH_SIZE


class Deadline:
    """The moment at which a search must give up."""

    __slots__ = ("_end", "_seconds")

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._end = monotonic() + seconds

    def check(self) -> None:
        if monotonic() >= self._end:
            raise PastLimit(Reason.OUT_OF_TIME, seconds=self._seconds)
