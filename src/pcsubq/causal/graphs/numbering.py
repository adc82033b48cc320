"""Turns names into node numbers, and refuses what makes no sense on the way."""

from collections import Counter
from collections.abc import Iterable, Sequence
from enum import StrEnum, auto
from typing import NamedTuple

from pcsubq.causal.graphs.graph import Graph, GraphKind, Mark, Pair
from pcsubq.causal.graphs.numbered import NumberedStatements
from pcsubq.causal.graphs.numbered import Test as Test
from pcsubq.causal.graphs.pdag import Arrow, Pdag, mask, members
from pcsubq.causal.limits import MAX_VARIABLES
from pcsubq.causal.questions import Adjustment, Question, decidable, has_verdict
from pcsubq.causal.refusals import PastLimit, Reason, Refusal
from pcsubq.causal.statements import (
    Claim,
    Dependence,
    Independence,
    Knowledge,
    Link,
    PagEdge,
    Premise,
    Randomised,
    Relation,
    Shape,
    Statement,
)


class Tie(StrEnum):
    """How two nodes can stand to each other, besides the relations that a claim can name."""

    LINK = auto()  # a ↔ b
    JOINED = auto()  # an arrow either way, or a link; only the solver is asked this
    INSEPARABLE = auto()  # no set of observed nodes separates them


class Through(NamedTuple):
    """A relation whose mediator, common cause or common effect is the node `third`."""

    relation: Relation
    third: int

    @property
    def shape(self) -> Shape:
        return self.relation.shape

    @property
    def symmetric(self) -> bool:
        return self.relation.symmetric


class Purpose(StrEnum):
    """What holding some nodes fixed may do for two others, a and b."""

    SEPARATES = auto()  # it makes them independent
    ADJUSTS = auto()  # it is a valid adjustment set for the total effect of a on b


class Held(NamedTuple):
    """The relation of two nodes in which holding some `nodes` fixed serves a purpose."""

    purpose: Purpose
    nodes: int  # a mask

    @property
    def symmetric(self) -> bool:
        return self.purpose is Purpose.SEPARATES


Kind = Relation | Tie | Through | Held


class Goal(NamedTuple):
    """A claim on numbered nodes: the relation is `wanted` to hold, or to fail."""

    relation: Kind
    a: int
    b: int
    wanted: bool = True

    @property
    def needs_a_path(self) -> bool:
        """Whether the relation holds only where a causes b."""
        return isinstance(self.relation, Relation) and not self.relation.symmetric

    def denial(self) -> "Goal":
        return Goal(self.relation, self.a, self.b, not self.wanted)


class Part(NamedTuple):
    """What some statements say of independence, and what they say of causes."""

    tests: list[Test]
    goals: list[Goal]


class Numbering:
    """The variables of one premise or graph, numbered in order, and what may be unmeasured."""

    def __init__(
        self, names: tuple[str, ...], unobserved: Iterable[str] = (), *, hidden_causes: bool = False
    ) -> None:
        if len(names) > MAX_VARIABLES:
            raise PastLimit(Reason.TOO_MANY_VARIABLES, count=len(names), limit=MAX_VARIABLES)
        self.names = tuple(names)
        self._numbers = {name: number for number, name in enumerate(names)}
        if len(self._numbers) < len(names):
            [(name, _)] = Counter(names).most_common(1)
            raise Refusal(Reason.LISTED_TWICE, name=name)
        self.hidden_causes = hidden_causes
        self.unobserved = 0  # a mask
        for name in unobserved:
            if name not in self._numbers:
                raise self._misuse((name,))
            self.unobserved |= 1 << self._numbers[name]

    @classmethod
    def of(cls, premise: Premise) -> "Numbering":
        hidden_causes = premise.assumptions.hidden_causes
        return cls(premise.variables, premise.unobserved, hidden_causes=hidden_causes)

    @property
    def observed(self) -> int:
        return (1 << len(self.names)) - 1 ^ self.unobserved

    def goal(self, question: Question) -> Goal:
        if isinstance(question, Claim) and question.third is None:
            a, b = self._ends(question)
            return Goal(question.relation, a, b, not question.negated)
        if isinstance(question, Link):
            return Goal(Tie.LINK, *self._ends(question), not question.negated)
        if isinstance(question, Independence | Dependence):
            [(x, y, given, independent)], _ = self.statements((question,))
            return Goal(Held(Purpose.SEPARATES, given), x, y, independent)
        if not has_verdict(question):
            raise Refusal(Reason.ASKS_FOR_A_LIST, question)
        if isinstance(question, Adjustment):
            a, b, *candidate = self.measured(question)
            return Goal(Held(Purpose.ADJUSTS, mask(candidate)), a, b)
        claim = decidable(question)
        a, b = self._ends(claim)
        if (third := self._numbers.get(claim.third or "")) in (None, a, b):
            raise self._misuse(claim.names, claim)
        assert third is not None
        return Goal(Through(claim.relation, third), a, b, not claim.negated)

    def measured(self, question: Adjustment) -> list[int]:
        """The nodes that the question names. They must be distinct, and observed."""
        nodes = [self._numbers[name] for name in question.names if name in self._numbers]
        if len(set(nodes)) < len(question.names):
            raise self._misuse(question.names, question)
        self._check_observed(question)
        return nodes

    def goals(self, known: Knowledge) -> list[Goal]:
        """All that a piece of knowledge says."""
        if isinstance(known, Claim | Link):
            return [self.goal(known)]
        if isinstance(known, Randomised):
            if (node := self._numbers.get(known.variable)) is None:
                raise self._misuse(known.names, known)
            others = [other for other in range(len(self.names)) if other != node]
            edges = Relation.DIRECT_CAUSE, Tie.LINK
            return [Goal(edge, other, node, False) for other in others for edge in edges]
        a, b = self._ends(known)
        self._check_observed(known)
        return [Goal(Tie.INSEPARABLE, a, b)] + [
            Goal(Relation.CAUSE, *ends, mark is Mark.TAIL)
            for ends, mark in (((a, b), known.at_a), ((b, a), known.at_b))
            if mark is not Mark.CIRCLE
        ]

    def claim(self, goal: Goal) -> Claim:
        relation, a, b, wanted = goal
        if isinstance(relation, Through):
            third = self.names[relation.third]
            return Claim(relation.relation, *self.pair((a, b)), not wanted, third=third)
        assert isinstance(relation, Relation), "only a relation makes a claim"
        return Claim(relation, *self.pair((a, b)), not wanted)

    def named(self, nodes: int) -> tuple[str, ...]:
        return tuple(self.names[node] for node in members(nodes))

    def pair(self, arrow: Arrow) -> Pair:
        return self.names[arrow[0]], self.names[arrow[1]]

    def pairs(self, arrows: Iterable[Arrow]) -> tuple[Pair, ...]:
        return tuple(map(self.pair, arrows))

    def statements(self, statements: Sequence[Statement]) -> Part:
        if (
            type(statements) is NumberedStatements
            and statements.variables == self.names
            and not self.unobserved
        ):
            return Part(statements.tests.copy(), [])
        tests: list[Test] = []
        goals: list[Goal] = []
        numbers = self._numbers
        masks: dict[tuple[str, ...], int] = {(): 0}  # many statements hold the same set fixed
        for statement in statements:
            if not isinstance(statement, (Independence, Dependence)):
                goals += self.goals(statement)
                continue
            try:
                x, y = numbers[statement.x], numbers[statement.y]
                given = masks.get(statement.given)
                if given is None:
                    given = 0
                    for name in statement.given:
                        given |= 1 << numbers[name]
                    masks[statement.given] = given
            except KeyError:
                raise self._misuse(statement.names, statement) from None
            if x == y or (given and (given >> x | given >> y) & 1):
                raise self._misuse(statement.names, statement)
            tests.append((x, y, given, statement.independent))
        if self.unobserved:
            for statement in statements:
                if isinstance(statement, (Independence, Dependence)):
                    self._check_observed(statement)
        return Part(tests, goals)

    def pdag(self, graph: Graph) -> Pdag:
        arrows = [self.edge(pair) for pair in graph.directed]
        return Pdag.of_edges(len(self.names), arrows, map(self.edge, graph.undirected))

    def dag(self, graph: Graph) -> Pdag:
        if graph.kind is not GraphKind.DAG:
            raise Refusal(Reason.NOT_DIRECTED)
        dag = self.pdag(graph).extension()
        if dag is None:
            raise Refusal(Reason.CYCLIC)
        return dag

    def edge(self, pair: Pair) -> Arrow:
        a, b = self._numbers.get(pair[0]), self._numbers.get(pair[1])
        if a is None or b is None or a == b:
            raise self._misuse(pair, edge=list(pair))
        return a, b

    def _ends(self, said: Claim | Link | PagEdge) -> Arrow:
        a, b = self._numbers.get(said.a), self._numbers.get(said.b)
        if a is None or b is None or a == b:
            raise self._misuse(said.names, said)
        return a, b

    def _check_observed(self, statement: Statement | Question) -> None:
        for name in statement.names:
            if self.unobserved >> self._numbers[name] & 1:
                raise Refusal(Reason.UNOBSERVED_MEASURED, statement, name=name)

    def _misuse(
        self, names: tuple[str, ...], subject: Statement | Question | None = None, **details: object
    ) -> Refusal:
        """The refusal for names of which one is unknown, or else is there twice."""
        for name in names:
            if name not in self._numbers:
                known = list(self.names)
                return Refusal(
                    Reason.UNKNOWN_VARIABLE, subject, name=name, variables=known, **details
                )
        [(repeated, _)] = Counter(names).most_common(1)
        return Refusal(Reason.REPEATED_VARIABLE, subject, name=repeated, **details)
