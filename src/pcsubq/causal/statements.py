"""What a premise can say, and what a hypothesis can ask."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import ClassVar, Final


class Verdict(StrEnum):
    """In how many of the DAGs that fit the premise a claim holds."""

    ALWAYS = "always"
    SOMETIMES = "sometimes"
    NEVER = "never"

    @property
    def label(self) -> int:
        """Corr2Cause's label: 1 only for what is certain."""
        return int(self is Verdict.ALWAYS)

    @property
    def opposite(self) -> "Verdict":
        """The verdict on the claim's denial."""
        if self is Verdict.SOMETIMES:
            return self
        return Verdict.NEVER if self is Verdict.ALWAYS else Verdict.ALWAYS


class Relation(StrEnum):
    """How two variables, a and b, can stand to each other in one DAG."""

    DIRECT_CAUSE = "direct_cause"  # a → b
    CAUSE = "cause"  # a → … → b
    MEDIATED = "mediated"  # a → … → b over two or more edges
    ONLY_INDIRECT = "only_indirect"  # a cause, and no edge a → b
    COMMON_EFFECT = "common_effect"  # a → … → k ← … ← b, the paths sharing only k
    COMMON_CAUSE = "common_cause"  # a ← … ← k → … → b, the paths sharing only k
    COMMON_CHILD = "common_child"  # a → k ← b
    COMMON_PARENT = "common_parent"  # a ← k → b

    @property
    def symmetric(self) -> bool:
        return self.startswith("common")


# These two are made by the thousand, and a frozen class takes four times as long to make.
@dataclass(unsafe_hash=True, slots=True)
class Independence:
    """x and y are independent, given the variables in `given`."""

    x: Final[str]
    y: Final[str]
    given: Final[tuple[str, ...]] = ()
    source: Final[str] = field(default="", compare=False, repr=False)
    independent: ClassVar[bool] = True


@dataclass(unsafe_hash=True, slots=True)
class Dependence:
    """x and y are dependent, given the variables in `given`."""

    x: Final[str]
    y: Final[str]
    given: Final[tuple[str, ...]] = ()
    source: Final[str] = field(default="", compare=False, repr=False)
    independent: ClassVar[bool] = False


@dataclass(frozen=True, slots=True)
class Claim:
    """A causal relation or its denial: a hypothesis when asked, knowledge when stated."""

    relation: Relation
    a: str
    b: str
    negated: bool = False
    source: str = field(default="", compare=False, repr=False)


# A statement's `source` is the sentence that it came from. Evidence and errors quote it.
Statement = Independence | Dependence | Claim


@dataclass(frozen=True, slots=True)
class Premise:
    """Variables and what is known of them. If `closed`, a pair never separated is adjacent."""

    variables: tuple[str, ...]
    statements: tuple[Statement, ...]
    closed: bool = False
