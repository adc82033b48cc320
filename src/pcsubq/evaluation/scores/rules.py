"""The rules of scoring. A strategy's results keep those that they were graded under."""

from dataclasses import dataclass

# With fewer premises, a 95% interval misses too often. See benchmarks/interval_coverage.py.
LEAST_PREMISES = 10


@dataclass(frozen=True, slots=True)
class Rules:
    unusable_is_opposite: bool = False  # an unusable answer is taken for the wrong label
    steps_by_row: bool = False  # a step's answer counts once for each row that shares it
    least_premises: int = LEAST_PREMISES  # for an interval or a p-value
    needs_spread: bool = True  # an interval of no width is left out


GRADING = 2
RULES = {
    1: Rules(unusable_is_opposite=True, steps_by_row=True, least_premises=2, needs_spread=False),
    GRADING: Rules(),
}
CURRENT = RULES[GRADING]
