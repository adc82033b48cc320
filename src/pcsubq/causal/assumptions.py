"""What a verdict takes for granted about the world, besides the premise's statements."""

from dataclasses import dataclass
from enum import StrEnum, auto


class Assumption(StrEnum):
    NO_HIDDEN_CAUSES = auto()
    NO_CYCLES = auto()
    FAITHFULNESS = auto()
    NO_SELECTION = auto()


@dataclass(frozen=True, slots=True)
class Assumptions:
    """Which graphs and samples a premise allows for.

    Args:
        hidden_causes: Whether an unmeasured variable may cause two of the named ones.
        cycles: Whether a variable may cause itself, by way of others.
        faithfulness: Whether variables are independent only where the graph d-separates them.
        selection: Whether the sample may have been selected on an effect of two variables.

    >>> [str(each) for each in Assumptions().made]
    ['no_cycles', 'faithfulness', 'no_selection']
    """

    hidden_causes: bool = True
    cycles: bool = False
    faithfulness: bool = True
    selection: bool = False

    @property
    def made(self) -> tuple[Assumption, ...]:
        """The assumptions that are in force."""
        in_force = {
            Assumption.NO_HIDDEN_CAUSES: not self.hidden_causes,
            Assumption.NO_CYCLES: not self.cycles,
            Assumption.FAITHFULNESS: self.faithfulness,
            Assumption.NO_SELECTION: not self.selection,
        }
        return tuple(assumption for assumption, is_made in in_force.items() if is_made)


DEFAULT_ASSUMPTIONS = Assumptions()
