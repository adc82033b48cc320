"""What a sentence can say, as typed clauses.

A rule in `wordings/` picks a clause's type and fills its fields. Words that fill a field which the
type lacks, or fill one in two ways, are no reading: that is how "A causes B given C" and a double
negation are stopped, with no rule about either.
"""

from dataclasses import dataclass, field
from enum import Enum, auto

from pcsubq.causal.statements import Relation


@dataclass(frozen=True, kw_only=True)
class Name:
    """One mention of a variable."""

    text: str
    alias: str = ""  # "BMI" in "body mass index (BMI)"
    quoted: bool = False
    definite: bool = False  # It comes after "the".
    indefinite: bool = False  # It comes after "a" or "an".
    odd: bool = False  # It holds words of the grammar, which only a list of the variables allows.
    trend: str = ""  # "higher" in "higher income"
    unobserved: bool = False  # "U (latent)"


class Pointer(Enum):
    """A word that stands for variables which are named elsewhere."""

    IT = auto()
    THEY = auto()
    BOTH = auto()
    WHICH = auto()
    FORMER = auto()
    LATTER = auto()
    FIRST_TWO = auto()
    LAST_TWO = auto()
    EVERY = auto()  # "all three", "every pair"
    OTHERS = auto()  # "any other variable"
    EACH_OTHER = auto()
    LINK = auto()  # "this association"
    LINKS = auto()


class Joint(Enum):
    AND = auto()
    OR = auto()
    NOR = auto()  # "neither A nor B", "nothing else"


@dataclass(frozen=True, kw_only=True)
class Group:
    """One side of a statement: some names, or a pointer."""

    names: tuple[Name, ...] = ()
    pointer: Pointer | None = None
    joint: Joint | None = None
    count: int | None = None
    excepted: "Group | None" = None
    none: bool = False  # "none of A, B and C", which denies its clause
    apart: bool = False  # Each name has its own preposition: "with A and with B".
    both: bool = False
    afterthought: bool = False  # "A as well as B"
    far: bool = False  # "The link", unlike "this link", need not be the last one.
    signed: bool = False  # "with A (positively) and with B"
    as_a_set: bool = False  # "{A, B}"
    outright: bool = False  # "nothing", which unlike "nothing else" makes no exception
    unnamed_too: bool = False  # "nothing" covers hidden causes, and "no other variable" does not.


class Place(Enum):
    """Where a condition stands, which decides how many clauses it may cover."""

    AFTER = auto()
    SET_OFF = auto()  # after a comma
    BEFORE = auto()
    HEADING = auto()  # before a colon
    BAR = auto()  # "| C"


@dataclass(frozen=True, kw_only=True)
class Condition:
    """What is held fixed. With no group it is nothing: "marginally", "given the empty set"."""

    held: Group | None = None
    place: Place = Place.AFTER
    separately: bool = False  # "given each of C and D"
    further: bool = False  # on top of what was held fixed before
    or_not: bool = False  # "with or without adjusting for C"
    loose: bool = False  # Its words have other senses: "once the bug is fixed", "at the same time".
    despite: bool = False  # "regardless of C", which only a dependence can be


class Join(Enum):
    """How a clause is tied to the one before it in its sentence."""

    AND = auto()
    COMMA = auto()  # with or without "and"
    BUT = auto()
    STOP = auto()  # a semicolon


@dataclass(frozen=True, kw_only=True)
class Clause:
    join: Join | None = None
    also: bool = False
    concluded: bool = False  # "so", "therefore"
    tokens: range = field(default=range(0), compare=False)


@dataclass(frozen=True, kw_only=True)
class Predication(Clause):
    """A clause about a subject `x` and an object `y`. With no subject it goes on about the last."""

    x: Group | None = None
    y: Group | None = None
    unlike: Group | None = None  # subjects of which the opposite holds: "A, but not B, …"
    negated: bool = False
    denied: bool = False  # "It is not the case that …"
    open_ended: bool = False  # Nothing marks where that denial ends.
    respectively: bool = False
    pairwise: bool = False
    each: bool = False  # "both", "each"
    severally: bool = False  # "each"
    as_well: bool = False  # It ends in "too" or "as well", which may add to a condition.
    past: bool = False
    oblique: bool = False  # Its grammatical subject is not x: "C mediates…", "There is…".
    goes_on: bool = False  # It has no subject of its own.
    echoed: bool = False  # It was filled in from an `Echo`.
    known: bool = False  # "is known to", whose denial is a gap in knowledge


class Sense(Enum):
    DEPENDENT = auto()
    INDEPENDENT = auto()
    UNRELATED = auto()  # independent, by a word that denies, so that "B or C" means neither
    DEPENDS_ON = auto()  # dependent, by a word that can also mean "is caused by"

    @property
    def is_absence(self) -> bool:
        return self in (Sense.INDEPENDENT, Sense.UNRELATED)


class Change(Enum):
    """How a finding under a condition compares with the one without it."""

    FLIPS = auto()
    STAYS = auto()


@dataclass(frozen=True, kw_only=True)
class Association(Predication):
    """A dependence or an independence."""

    sense: Sense = Sense.DEPENDENT
    given: Condition | None = None
    change: Change | None = None
    conditional: bool = False  # It needs a condition: "partial correlation", "nothing more".
    graded: bool = False  # It has a sign or a size, so its denial says little.
    statistical: bool = False
    predicts: bool = False  # "predicts", "a predictor of"
    jointly: bool = False  # Of three variables, it may say only that they are not all independent.
    may_be_an_edge: bool = False  # "link", "connection"
    tested: bool = False  # "significantly"
    of_any: bool = False  # "no link among…" denies each pair.
    unproven: bool = False  # "no evidence of"
    value: float | None = None  # a stated correlation
    by_figures: bool = False  # It has no words for its finding, so its figures decide.
    printed: str = ""  # the figures of a printed test, which decide likewise


class Sign(Enum):
    BRINGS = auto()  # "causes": any effect, but not one that is said to lower
    MAKES = auto()  # "leads to": the same, but its denial leaves a lowering effect open
    RAISES = auto()
    LOWERS = auto()
    SIZED = auto()  # "determines", "a strong effect"


@dataclass(frozen=True, kw_only=True)
class Effect(Predication):
    """A causal relation: from x to y, or between the two of x if it is symmetric."""

    relation: Relation = Relation.CAUSE
    backward: bool = False
    third: Group | None = None
    sign: Sign | None = None
    sole: bool = False  # "the only cause"
    figurative: bool = False  # "upstream of", "determines": of real things, these have other senses
    either_kind: bool = False  # "direct or indirect", which as a question may ask which
    through: bool = False  # The third comes after "through", which may give a time or a place.
    both_ways: bool = False
    presumed: bool = False  # "The effect of A on B" takes it for granted that there is one.
    hidden: bool = False  # The common cause is a hidden one.


@dataclass(frozen=True, kw_only=True)
class Order(Predication):
    """x comes before y."""

    backward: bool = False
    of_measuring: bool = False
    first: bool = False  # "comes first"
    figurative: bool = False  # "comes before", which may rank two things


class Kind(Enum):
    RANDOMISED = auto()
    UNOBSERVED = auto()


@dataclass(frozen=True, kw_only=True)
class Role(Predication):
    """What kind of variable x is."""

    kind: Kind


@dataclass(frozen=True, kw_only=True)
class Echo(Predication):
    """The last clause again, with what is given here in place of its own: "but not with C"."""

    given: Condition | None = None
    alike: bool = False  # "so is C", "nor is C"
    bare: bool = False  # It has no word to show that it is an echo: "but not C", "and B with D".
    set_off: bool = False  # It comes after a comma.
    of_a_pair: bool = False  # "and between C and D"
    turned: bool = False  # "not the other way round"
    graded: bool = False


class Edge(Enum):
    ARROW = auto()
    NO_ARROW = auto()
    PATH = auto()
    LINK = auto()
    UNDIRECTED = auto()
    CIRCLE_ARROW = auto()
    CIRCLES = auto()


@dataclass(frozen=True, kw_only=True)
class Step:
    """One node of a chain, with the edge that leads to it from the node before."""

    to: Group
    edge: Edge | None = None
    backward: bool = False


@dataclass(frozen=True, kw_only=True)
class Chain:
    steps: tuple[Step, ...]


@dataclass(frozen=True, kw_only=True)
class Drawing(Clause):
    """Edges in notation: "A -> B <- C"."""

    chains: tuple[Chain, ...]
    denied: bool = False
    labelled: bool = False  # It says itself whether its edges are there or not.
    may_be_all: bool = False  # "Edges: …", "with the edges…"
    ancestral: bool = False  # "In the PAG, …"


@dataclass(frozen=True, kw_only=True)
class Timeline(Clause):
    """Groups of variables from earliest to latest, or the one group of a numbered tier."""

    stages: tuple[Group, ...]
    tier: int | None = None


@dataclass(frozen=True, kw_only=True)
class Listing(Clause):
    """The variables, or if `partial`, some of them."""

    names: tuple[Name, ...]
    count: int | None = None
    partial: bool = False
    sufficient: bool = False  # "a closed system"
    of_a_graph: bool = False  # "Nodes: A, B"
    population: str = ""


class Complete(Enum):
    """What a text can say that it gives in full."""

    INDEPENDENCES = auto()
    RELATIONS = auto()
    TEMPLATE = auto()  # Corr2Cause's own sentence, which means every independence
    EMPTY = auto()  # "There are no independences."
    LIST = auto()  # "This list is complete."
    DAG = auto()
    CPDAG = auto()
    PAG = auto()
    NOT = auto()  # "This list may be incomplete."


@dataclass(frozen=True, kw_only=True)
class Closure(Clause):
    of: Complete
    among: Listing | None = None
    count: int | None = None  # of the variables
    denying: bool = False  # "no other relations", which may say that the rest are unrelated
    loose: bool = False  # "links", which may be edges or correlations


@dataclass(frozen=True, kw_only=True)
class OtherPairs(Clause):
    """The pairs that the text says nothing of are all dependent, or all independent."""

    independent: bool = False


@dataclass(frozen=True, kw_only=True)
class Setting(Clause):
    """What holds for the whole text."""

    hidden_causes: bool = False
    sufficient: bool = False
    level: float | None = None
    population: str = ""
    best_fit: bool = False  # The text is what `discover` wrote from its one best graph.


@dataclass(frozen=True, kw_only=True)
class Aside(Clause):
    """A routine sentence, which states nothing. Its free `words` must name no variable."""

    words: tuple[str, ...] = ()
    about: Group | None = None


@dataclass(frozen=True, kw_only=True)
class Adjusting(Clause):
    """A question about what to adjust for, to estimate the effect of x on y."""

    x: Group | None = None
    y: Group | None = None
    candidate: Condition | None = None
    direct: bool = False  # It asks about the direct effect.


@dataclass(frozen=True, kw_only=True)
class Implying(Clause):
    """A question about which independences follow from the premise."""


@dataclass(frozen=True, kw_only=True)
class Parse:
    """One reading of a whole sentence."""

    clauses: tuple[Clause, ...] = ()
