"""What a user asks of the generator, checked before any work is done."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from math import isqrt

from pcsubq.causal.statements import Relation
from pcsubq.errors import InputError

BENCHMARK_RELATIONS = (
    Relation.DIRECT_CAUSE,
    Relation.MEDIATED,
    Relation.COMMON_EFFECT,
    Relation.COMMON_CAUSE,
)
NAMINGS = ("letters", "reversed", "invented")
WORDINGS = ("v1", "v2", "plain", "mixed")
MIN_VARIABLES, MAX_VARIABLES = 2, 30
MAX_COUNT = 10_000_000
USUAL_COUNT = 1000


@dataclass(frozen=True, slots=True)
class Recipe:
    """A field that is None takes a value that suits the others."""

    variables: tuple[int, int] | None = None  # the fewest and the most
    count: int | None = None
    seed: int = 0
    density: float | None = None  # the chance that two variables are adjacent
    positives: float | None = None  # the share of rows with label 1
    per_premise: int | None = None  # rows, at most
    relations: tuple[Relation, ...] | None = None
    denials: bool = False
    names: str = "letters"
    wording: str = "v2"
    hidden_causes: bool = False

    def __post_init__(self) -> None:
        if self.variables and not (
            MIN_VARIABLES <= self.variables[0] <= self.variables[1] <= MAX_VARIABLES
        ):
            raise InputError(
                f"`variables=` must be from {MIN_VARIABLES} to {MAX_VARIABLES}, smaller first."
            )
        if self.count is not None and not 1 <= self.count <= MAX_COUNT:
            raise InputError(f"`count=` must be from 1 to {MAX_COUNT:,}.")
        if self.per_premise is not None and self.per_premise < 1:
            raise InputError("`per_premise=` must be at least 1.")
        for option, share in (("density", self.density), ("positives", self.positives)):
            if share is not None and not 0 <= share <= 1:
                raise InputError(f"`{option}=` is a share from 0 to 1, such as 0.3.")
        if self.names not in NAMINGS:
            raise InputError(f"`names=` must be one of: {', '.join(NAMINGS)}.")
        if self.wording not in WORDINGS:
            raise InputError(f"`wording=` must be one of: {', '.join(WORDINGS)}.")

    @property
    def rows_per_premise(self) -> int:
        """Few, so that even a small file has many premises."""
        return self.per_premise or min(20, max(1, isqrt(self.count or USUAL_COUNT) // 3))

    def density_at(self, size: int) -> float:
        """By default a variable has two or three neighbours, as in the usual Bayesian networks."""
        return min(0.5, 2.5 / (size - 1)) if self.density is None else self.density


def parse_sizes(variables: int | str | tuple[int, int] | None) -> tuple[int, int] | None:
    """6, "6" or "4-8" as the fewest and the most variables."""
    if variables is None or isinstance(variables, tuple):
        return variables
    match = re.fullmatch(r"\s*(\d{1,9})\s*(?:(?:-|–|\.\.)\s*(\d{1,9})\s*)?", str(variables))
    if not match:
        raise InputError(f"`variables=` takes a number or a range such as 4-8, not {variables}.")
    return int(match[1]), int(match[2] or match[1])


def parse_relations(names: str | Iterable[str] | None) -> tuple[Relation, ...] | None:
    """Relations from their names, in a list or between commas. "all" is every one."""
    if names is None:
        return None
    text = names if isinstance(names, str) else ",".join(names)
    wanted = {re.sub(r"[\s-]+", "_", name.strip().lower()) for name in text.split(",")} - {""}
    if not wanted or wanted - {*Relation, "all"}:
        raise InputError(f"`relations=` takes some of {', '.join(Relation)}, or all; not {text!r}.")
    return tuple(relation for relation in Relation if wanted & {relation.value, "all"})
