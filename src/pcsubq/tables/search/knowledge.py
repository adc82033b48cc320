"""What the user knows, on numbered nodes, in the forms that the search and the marks can use."""

from itertools import permutations

from pcsubq.causal.graphs.numbering import Goal, Held, Kind, Numbering, Purpose, Through, Tie
from pcsubq.causal.graphs.pdag import Arrow, members
from pcsubq.causal.graphs.separation import closure
from pcsubq.causal.statements import Premise, Relation, Verdict


class Background:
    """An open premise on the table's variables. Each list holds a mask for each node.

    The search takes from it an order to keep to. An order forbids arrows, but never an edge: two
    variables that can't cause each other may still share a hidden cause.
    """

    def __init__(self, premise: Premise) -> None:
        self.premise = premise
        self.numbering = Numbering.of(premise)
        self.hidden_causes = premise.assumptions.hidden_causes
        self.tests, self.goals = self.numbering.statements(premise.statements)
        self.goals += [cause for goal in self.goals for cause in _causes_within(goal)]
        self._size = size = len(premise.variables)
        self._stated = {(relation, a, b): wanted for relation, a, b, wanted in self.goals}
        self._stated |= {
            (relation, b, a): wanted
            for relation, a, b, wanted in self.goals
            if isinstance(relation, Tie) or relation.symmetric
        }
        for x, y, given, independent in self.tests:
            held = Held(Purpose.SEPARATES, given)
            self._stated[held, x, y] = self._stated[held, y, x] = independent

        self.required = self._said(True, Relation.DIRECT_CAUSE)  # the node's direct causes
        self.forbidden = self._said(False, Relation.DIRECT_CAUSE)  # and those that are not
        causes = self._said(True, *(each for each in Relation if not each.symmetric))
        self.ancestors = [closure(causes, causes[node]) for node in range(size)]
        self.not_ancestors = self._said(False, Relation.CAUSE)
        self.unconfounded = self._said(False, Relation.COMMON_CAUSE)
        unlinked = self._said(False, Tie.LINK)
        for node in range(size):
            others = (1 << size) - 1 ^ 1 << node
            for ancestor in members(self.ancestors[node]):
                self.not_ancestors[ancestor] |= 1 << node
            if self.forbidden[node] == others:  # as for a variable that was randomly assigned
                self.not_ancestors[node] = others
                self.unconfounded[node] |= others * (unlinked[node] == others)

        self.joined = self._said(True, Tie.LINK, Tie.INSEPARABLE)  # whichever way the edge points
        self.barred = [0] * size if self.hidden_causes else self.forbidden.copy()  # as parents
        for x, y, _, independent in self.tests:
            self.barred[x] |= independent << y
            self.barred[y] |= independent << x
        self.earlier = self._order()

    def verdict(self, goal: Goal) -> Verdict | None:
        """The verdict on a relation, where the knowledge plainly gives it with no data."""
        relation, a, b, wanted = goal
        holds = self._stated.get((relation, a, b))
        if relation is Relation.CAUSE and self.ancestors[b] >> a & 1:
            holds = True
        if goal.needs_a_path and self.not_ancestors[b] >> a & 1:
            holds = False
        if holds is None:
            return None
        return Verdict.ALWAYS if holds is wanted else Verdict.NEVER

    def unconfounded_pairs(self) -> list[Arrow]:
        """Those with no common cause, each from both ends."""
        pairs = [(a, b) for a, others in enumerate(self.unconfounded) for b in members(others)]
        return pairs + [(b, a) for a, b in pairs]

    def _said(self, wanted: bool, *relations: Kind) -> list[int]:
        """For each node b, the nodes a of which one of the relations is stated, or denied."""
        masks = [0] * self._size
        for (relation, a, b), holds in self._stated.items():
            if holds is wanted and relation in relations:
                masks[b] |= 1 << a
        return masks

    def _order(self) -> list[int]:
        """Those that come before each node: its causes, and what it can't cause but may follow."""
        earlier = self.ancestors.copy()
        for a, b in permutations(range(self._size), 2):
            one_way = self.not_ancestors[b] >> a & 1 and not self.not_ancestors[a] >> b & 1
            if one_way and not closure(earlier, 1 << b) >> a & 1:
                earlier[a] |= 1 << b
        return earlier


def _causes_within(goal: Goal) -> list[Goal]:
    """The causes that follow from naming a mediator, a common cause or a common effect."""
    relation, a, b, wanted = goal
    if not (wanted and isinstance(relation, Through)):
        return []
    nodes = {"a": a, "b": b, "k": relation.third}
    return [Goal(Relation.CAUSE, nodes[ends[0]], nodes[ends[1]]) for ends in relation.shape.value]
