"""Turns names into node numbers, and refuses what makes no sense on the way."""

from collections import Counter
from typing import NamedTuple

from pcsubq.causal.graphs.graph import Graph, GraphKind, Pair
from pcsubq.causal.graphs.pdag import Arrow, Pdag
from pcsubq.causal.limits import MAX_VARIABLES
from pcsubq.causal.questions import Question, decidable
from pcsubq.causal.refusals import PastLimit, Reason, Refusal
from pcsubq.causal.statements import Claim, Relation, Statement

Test = tuple[int, int, int, bool]  # x, y, the mask of the given nodes, and whether independent


class Goal(NamedTuple):
    """A claim on numbered nodes: the relation is `wanted` to hold, or to fail."""

    relation: Relation
    a: int
    b: int
    wanted: bool = True

    def denial(self) -> "Goal":
        return Goal(self.relation, self.a, self.b, not self.wanted)


class Numbering:
    """The variables of one premise or graph, numbered in order."""

    def __init__(self, names: tuple[str, ...]) -> None:
        if len(names) > MAX_VARIABLES:
            raise PastLimit(Reason.TOO_MANY_VARIABLES, count=len(names), limit=MAX_VARIABLES)
        self.names = tuple(names)
        self._numbers = {name: number for number, name in enumerate(names)}
        if len(self._numbers) < len(names):
            [(name, _)] = Counter(names).most_common(1)
            raise Refusal(Reason.LISTED_TWICE, name=name)

    def goal(self, question: Question) -> Goal:
        claim = decidable(question)
        a, b = self._numbers.get(claim.a), self._numbers.get(claim.b)
        if a is None or b is None or a == b:
            raise self._misuse(claim.names, claim)
        return Goal(claim.relation, a, b, not claim.negated)

    def claim(self, goal: Goal) -> Claim:
        return Claim(goal.relation, self.names[goal.a], self.names[goal.b], not goal.wanted)

    def pair(self, arrow: Arrow) -> Pair:
        return self.names[arrow[0]], self.names[arrow[1]]

    def statements(self, statements: tuple[Statement, ...]) -> tuple[list[Test], list[Goal]]:
        """What the statements say of independence, and what they say of causes."""
        tests: list[Test] = []
        goals: list[Goal] = []
        numbers = self._numbers
        masks: dict[tuple[str, ...], int] = {(): 0}  # many statements hold the same set fixed
        for statement in statements:
            if isinstance(statement, Claim):
                goals.append(self.goal(statement))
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
        return tests, goals

    def pdag(self, graph: Graph) -> Pdag:
        arrows = [self._edge(pair) for pair in graph.directed]
        return Pdag.of_edges(len(self.names), arrows, map(self._edge, graph.undirected))

    def dag(self, graph: Graph) -> Pdag:
        if graph.kind is not GraphKind.DAG:
            raise Refusal(Reason.NOT_DIRECTED)
        dag = self.pdag(graph).extension()
        if dag is None:
            raise Refusal(Reason.CYCLIC)
        return dag

    def _edge(self, pair: Pair) -> Arrow:
        a, b = self._numbers.get(pair[0]), self._numbers.get(pair[1])
        if a is None or b is None or a == b:
            raise self._misuse(pair, edge=list(pair))
        return a, b

    def _misuse(
        self, names: tuple[str, ...], subject: Statement | None = None, **details: object
    ) -> Refusal:
        """The refusal for names of which one is unknown, or else is there twice."""
        for name in names:
            if name not in self._numbers:
                known = list(self.names)
                return Refusal(
                    Reason.UNKNOWN_VARIABLE, subject, name=name, variables=known, **details
                )
        repeated = names[0] if names[0] in names[1:] else names[1]
        return Refusal(Reason.REPEATED_VARIABLE, subject, name=repeated, **details)
