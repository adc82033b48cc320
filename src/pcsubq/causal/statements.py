"""What a premise can say.

Statements are made by the thousand, and a frozen class takes four times as long to make. So their
fields are `Final` instead, which the type checker enforces.

A statement also records where it came from. Equality ignores that, since it compares what is said,
but a premise keeps two statements that agree as two: each is a finding of its own.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum, StrEnum
from functools import cached_property
from typing import ClassVar, Final

from pcsubq.causal.assumptions import DEFAULT_ASSUMPTIONS, Assumptions
from pcsubq.causal.graphs.graph import Graph, Mark
from pcsubq.errors import Span


class Verdict(StrEnum):
    """In how many of the DAGs that fit the premise a claim holds. It equals its string.

    >>> Verdict.ALWAYS == "always", Verdict.ALWAYS.label, Verdict.SOMETIMES.label
    (True, 1, 0)
    """

    ALWAYS = "always"
    SOMETIMES = "sometimes"
    NEVER = "never"

    @classmethod
    def of(cls, *, can_hold: bool, can_fail: bool) -> "Verdict":
        if can_hold and can_fail:
            return cls.SOMETIMES
        return cls.ALWAYS if can_hold else cls.NEVER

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


class Shape(Enum):
    """The arrows of the smallest graph in which a relation holds. k is a third variable."""

    ARROW = ("ab",)
    CHAIN = ("ak", "kb")
    COLLIDER = ("ak", "bk")
    FORK = ("ka", "kb")


class Relation(StrEnum):
    """How two variables, a and b, can stand to each other in one DAG.

    >>> Relation("common_cause").symmetric, Relation.MEDIATED.shape.name
    (True, 'CHAIN')
    """

    DIRECT_CAUSE = "direct_cause"  # a → b
    CAUSE = "cause"  # a → … → b
    MEDIATED = "mediated"  # a → … → b over two or more edges
    ONLY_INDIRECT = "only_indirect"  # a cause, and no edge a → b
    COMMON_EFFECT = "common_effect"  # a → … → k ← … ← b, the paths sharing only k
    COMMON_CAUSE = "common_cause"  # a ← … ← k → … → b, the paths sharing only k
    COMMON_CHILD = "common_child"  # a → k ← b
    COMMON_PARENT = "common_parent"  # a ← k → b

    @cached_property
    def shape(self) -> Shape:
        match self:
            case Relation.DIRECT_CAUSE | Relation.CAUSE:
                return Shape.ARROW
            case Relation.MEDIATED | Relation.ONLY_INDIRECT:
                return Shape.CHAIN
            case Relation.COMMON_EFFECT | Relation.COMMON_CHILD:
                return Shape.COLLIDER
            case Relation.COMMON_CAUSE | Relation.COMMON_PARENT:
                return Shape.FORK

    @cached_property
    def symmetric(self) -> bool:
        """Whether a and b can change places."""
        return self.shape in (Shape.COLLIDER, Shape.FORK)


@dataclass(unsafe_hash=True, slots=True)
class _Statistical:
    x: Final[str]
    y: Final[str]
    given: Final[tuple[str, ...]] = ()
    source: Final[str] = field(default="", compare=False, repr=False)
    span: Final[Span | None] = field(default=None, compare=False, repr=False)
    figures: Final[str] = field(default="", compare=False, repr=False)

    @property
    def names(self) -> tuple[str, ...]:
        """The variables that it mentions."""
        return self.x, self.y, *self.given


class Independence(_Statistical):
    """Two variables are independent: a finding when stated, a question when asked.

    Args:
        x: One variable.
        y: The other.
        given: The variables that are held fixed.
        source: The sentence or study that it came from. Evidence and errors quote it.
        span: Where that sentence starts and ends in the text that was read.
        figures: The estimates, intervals or p-values that came with it, as they were written.

    >>> Independence("smoking", "cancer", ("tar",), source="Study 1", figures="p = 0.4")
    Independence(x='smoking', y='cancer', given=('tar',))
    """

    __slots__ = ()
    independent: ClassVar[bool] = True


class Dependence(_Statistical):
    """Two variables are dependent (correlated). It takes the same arguments as `Independence`.

    >>> Dependence("smoking", "cancer").independent
    False
    """

    __slots__ = ()
    independent: ClassVar[bool] = False


@dataclass(unsafe_hash=True, slots=True)
class Claim:
    """A causal relation or its denial: a hypothesis when asked, knowledge when stated.

    Args:
        relation: How the two variables stand to each other.
        a: The cause, where the relation has one.
        b: The effect, where the relation has one.
        negated: Whether the relation is denied.
        source: The sentence or study that it came from. Evidence and errors quote it.
        span: Where that sentence starts and ends in the text that was read.
        figures: The estimates, intervals or p-values that came with it, as they were written.
        third: The variable that is the mediator, common cause or common effect. Left out, any
            variable will do. With `ONLY_INDIRECT`, every path from a to b passes through it.

    >>> Claim(Relation.CAUSE, "mud", "rain", negated=True).names
    ('mud', 'rain')
    """

    relation: Final[Relation]
    a: Final[str]
    b: Final[str]
    negated: Final[bool] = False
    source: Final[str] = field(default="", compare=False, repr=False)
    span: Final[Span | None] = field(default=None, compare=False, repr=False)
    figures: Final[str] = field(default="", compare=False, repr=False)
    third: Final[str | None] = None

    @property
    def names(self) -> tuple[str, ...]:
        """The variables that it mentions."""
        return (self.a, self.b) if self.third is None else (self.a, self.b, self.third)


@dataclass(unsafe_hash=True, slots=True)
class Link:
    """a ↔ b: some cause of both is not among the variables, and reaches each through none of them.

    It says nothing of arrows between the two. Where hidden causes are ruled out, no graph has a
    link. Its denial is weaker than "not confounded", which denies `Relation.COMMON_CAUSE`.

    Args:
        a: One variable.
        b: The other.
        negated: Whether the link is denied.
        source: The sentence that it came from. This, `span` and `figures` are as in `Claim`.

    >>> Link("ice cream", "drownings").names
    ('ice cream', 'drownings')
    """

    a: Final[str]
    b: Final[str]
    negated: Final[bool] = False
    source: Final[str] = field(default="", compare=False, repr=False)
    span: Final[Span | None] = field(default=None, compare=False, repr=False)
    figures: Final[str] = field(default="", compare=False, repr=False)

    @property
    def names(self) -> tuple[str, ...]:
        """The variables that it mentions."""
        return self.a, self.b


@dataclass(unsafe_hash=True, slots=True)
class Randomised:
    """A variable was assigned at random: no arrow points at it, and no link touches it.

    Args:
        variable: The variable that was assigned.
        source: The sentence that it came from. This, `span` and `figures` are as in `Claim`.

    >>> Randomised("treatment").names
    ('treatment',)
    """

    variable: Final[str]
    source: Final[str] = field(default="", compare=False, repr=False)
    span: Final[Span | None] = field(default=None, compare=False, repr=False)
    figures: Final[str] = field(default="", compare=False, repr=False)

    @property
    def names(self) -> tuple[str, ...]:
        """The variables that it mentions."""
        return (self.variable,)


@dataclass(unsafe_hash=True, slots=True)
class PagEdge:
    """One edge of a partial ancestral graph, such as a o→ b.

    No set of observed variables makes a and b independent. A tail at one end says that this
    variable causes the other, directly or not. An arrowhead says that it does not, and a circle
    says nothing. So the edge states no arrow and no link, unless nothing is hidden or unobserved:
    then the two have an arrow between them.

    Args:
        a: One variable.
        b: The other.
        at_a: The mark at a's end.
        at_b: The mark at b's end.
        source: The sentence that it came from. This, `span` and `figures` are as in `Claim`.

    >>> PagEdge("smoking", "cancer", at_b=Mark.ARROW).at_a.value
    'circle'
    """

    a: Final[str]
    b: Final[str]
    at_a: Final[Mark] = Mark.CIRCLE
    at_b: Final[Mark] = Mark.CIRCLE
    source: Final[str] = field(default="", compare=False, repr=False)
    span: Final[Span | None] = field(default=None, compare=False, repr=False)
    figures: Final[str] = field(default="", compare=False, repr=False)

    @property
    def names(self) -> tuple[str, ...]:
        """The variables that it mentions."""
        return self.a, self.b


Statistical = Independence | Dependence
Knowledge = Claim | Link | Randomised | PagEdge
Statement = Statistical | Knowledge


@dataclass(frozen=True, slots=True)
class Premise:
    """Some variables, and what is known of them.

    Args:
        variables: Every variable's name.
        statements: Dependences, independences and causal knowledge.
        closed: Whether it gives an independence for every observed pair that has one. Any other
            such pair is dependent given every set of observed variables. Where nothing is hidden
            or unobserved, that means that it has an arrow.
        assumptions: What is taken for granted. Only `hidden_causes` can be changed.
        unobserved: Those of the variables that were not measured. They are nodes like any other,
            and knowledge can name them, but they are in no dependence, independence or `PagEdge`.
        graph: The whole graph, if that is known: a DAG with any links, or a CPDAG or a PAG that
            stands for its class. A statement that it contradicts is a clash, and `closed` is moot.

    >>> premise = Premise(("rain", "mud"), (Dependence("rain", "mud"),))
    >>> premise.closed, premise.assumptions.hidden_causes
    (False, True)
    """

    variables: tuple[str, ...]
    statements: Sequence[Statement]
    closed: bool = False
    assumptions: Assumptions = DEFAULT_ASSUMPTIONS
    unobserved: tuple[str, ...] = ()
    graph: Graph | None = None

    @property
    def all_observed(self) -> bool:
        """Whether no cause is hidden and no variable is unobserved, as the PC algorithm assumes."""
        return not (self.assumptions.hidden_causes or self.unobserved)
