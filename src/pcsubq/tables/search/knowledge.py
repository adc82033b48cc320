"""What the user knows, on numbered nodes, in the forms that the search and the marks can use."""

from dataclasses import replace
from itertools import permutations

from pcsubq.causal.graphs.numbering import Goal, Numbering
from pcsubq.causal.graphs.pdag import members
from pcsubq.causal.graphs.separation import closure
from pcsubq.causal.statements import Premise, Relation, Shape, Verdict


class Knowledge:
    """A premise on the table's variables. Each list holds a mask for each node.

    The search takes from it an order to keep to. An order forbids arrows, but never an edge: two
    variables that can't cause each other may still share a hidden cause.
    """

    def __init__(self, premise: Premise) -> None:
        self.premise = replace(premise, closed=False)
        self.numbering = Numbering(premise.variables)
        self.hidden_causes = premise.assumptions.hidden_causes
        self.tests, self.goals = self.numbering.statements(premise.statements)
        size = len(premise.variables)
        self.required = [0] * size  # the node's direct causes
        self.barred = [0] * size  # those that have no edge into it
        self.denied = [0] * size  # those that it does not cause
        self._stated: dict[tuple[Relation, int, int], bool] = {}
        causes = [0] * size
        for relation, a, b, wanted in self.goals:
            self._stated[relation, a, b] = wanted
            if relation.symmetric:
                self._stated[relation, b, a] = wanted
            elif wanted:
                causes[b] |= 1 << a
                self.required[b] |= (relation is Relation.DIRECT_CAUSE) << a
            elif relation is Relation.CAUSE:
                self.denied[a] |= 1 << b
            elif relation is Relation.DIRECT_CAUSE and not self.hidden_causes:
                self.barred[b] |= 1 << a
        for x, y, _, independent in self.tests:
            self.barred[x] |= independent << y
            self.barred[y] |= independent << x
        self.ancestors = [closure(causes, causes[node]) for node in range(size)]
        for node, ancestors in enumerate(self.ancestors):
            self.denied[node] |= ancestors
        self.earlier = self._order()

    def verdict(self, goal: Goal) -> Verdict | None:
        """The verdict on a relation, where the knowledge plainly gives it with no data."""
        relation, a, b, wanted = goal
        holds = self._stated.get((relation, a, b))
        if relation is Relation.CAUSE and self.ancestors[b] >> a & 1:
            holds = True
        if relation.shape in (Shape.ARROW, Shape.CHAIN) and self.denied[a] >> b & 1:
            holds = False
        if holds is None:
            return None
        return Verdict.ALWAYS if holds is wanted else Verdict.NEVER

    def _order(self) -> list[int]:
        """Those that come before each node: its causes, and what it can't cause but may follow."""
        earlier = self.ancestors.copy()
        for a, b in permutations(range(len(earlier)), 2):
            one_way = self.denied[a] >> b & 1 and not self.denied[b] >> a & 1
            if one_way and not earlier[a] >> b & 1 and not closure(earlier, 1 << b) >> a & 1:
                earlier[a] |= 1 << b
        return earlier

    def dependences(self) -> list[tuple[int, int, int]]:
        """Each pair that must be connected, with the mask of the nodes that are given."""
        stated = [(x, y, given) for x, y, given, independent in self.tests if not independent]
        return stated + [(a, b, 0) for b, of in enumerate(self.ancestors) for a in members(of)]
