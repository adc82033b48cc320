"""Turns names into node numbers, and refuses what makes no sense on the way."""

from collections import Counter
from typing import NamedTuple

from pcsubq.causal.engine.contradiction import quote
from pcsubq.causal.graphs.graph import Graph, Pair
from pcsubq.causal.graphs.pdag import Arrow, Pdag
from pcsubq.causal.limits import MAX_VARIABLES
from pcsubq.causal.statements import Claim, Dependence, Independence, Relation, Statement
from pcsubq.errors import InputError, LimitError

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
            raise LimitError(f"There are {len(names):,} variables; the limit is {MAX_VARIABLES}.")
        self.names = tuple(names)
        self._numbers = {name: number for number, name in enumerate(names)}
        if len(self._numbers) < len(names):
            [(name, _)] = Counter(names).most_common(1)
            raise InputError(f'The variable "{name}" is listed twice.')

    def goal(self, claim: Claim) -> Goal:
        a, b = self._numbers.get(claim.a), self._numbers.get(claim.b)
        if a is None or b is None or a == b:
            raise self._misuse(quote(claim), (claim.a, claim.b))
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
        for statement in statements:
            if isinstance(statement, Claim):
                goals.append(self.goal(statement))
                continue
            try:
                x, y, given = numbers[statement.x], numbers[statement.y], 0
                for name in statement.given:
                    given |= 1 << numbers[name]
            except KeyError:
                raise self._bad_test(statement) from None
            if x == y or (given and given & (1 << x | 1 << y)):
                raise self._bad_test(statement)
            tests.append((x, y, given, statement.independent))
        return tests, goals

    def pdag(self, graph: Graph) -> Pdag:
        arrows = [self._edge(pair) for pair in graph.directed]
        return Pdag.of_edges(len(self.names), arrows, map(self._edge, graph.undirected))

    def dag(self, graph: Graph) -> Pdag:
        if graph.undirected or graph.possible:
            raise InputError("The graph is not a DAG: some of its edges have no direction.")
        dag = self.pdag(graph).extension()
        if dag is None:
            raise InputError("The graph is not a DAG: its arrows form a cycle.")
        return dag

    def _edge(self, pair: Pair) -> Arrow:
        a, b = self._numbers.get(pair[0]), self._numbers.get(pair[1])
        if a is None or b is None or a == b:
            raise self._misuse(f"The edge from {pair[0]} to {pair[1]}", pair)
        return a, b

    def _bad_test(self, statement: Independence | Dependence) -> InputError:
        return self._misuse(quote(statement), (statement.x, statement.y, *statement.given))

    def _misuse(self, subject: str, names: tuple[str, ...]) -> InputError:
        for name in names:
            if name not in self._numbers:
                known = ", ".join(self.names[:20]) + (", …" if len(self.names) > 20 else "")
                return InputError(
                    f'{subject} names "{name}", which is not among the variables: {known}.'
                )
        repeated = names[0] if names[0] in names[1:] else names[1]
        return InputError(f'{subject} names "{repeated}" twice, where two variables are needed.')
