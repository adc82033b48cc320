"""What a PAG's marks show of each relation, once knowledge has been added to them.

A table needs thousands of verdicts on each of many PAGs, which is too many for the solver. These
rules take microseconds. What they settle is exact. On "cause" with no knowledge they are complete;
elsewhere they may leave open what the solver would settle.
"""

from collections.abc import Iterator
from enum import IntEnum
from functools import cache

from pcsubq.causal.graphs.fci import close_arrowheads
from pcsubq.causal.graphs.numbering import Goal, Held, Kind, Through, Tie
from pcsubq.causal.graphs.pag import Pag
from pcsubq.causal.graphs.pdag import members
from pcsubq.causal.graphs.separation import Separators, closure
from pcsubq.causal.statements import Relation, Verdict
from pcsubq.tables.search.knowledge import Background


class Truth(IntEnum):
    """Kleene's three values, in which `min` is "and" and `max` is "or"."""

    NO = 0
    OPEN = 1
    YES = 2


NO, OPEN, YES = Truth
_VERDICTS = {NO: Verdict.NEVER, OPEN: Verdict.SOMETIMES, YES: Verdict.ALWAYS}


def add_knowledge(pag: Pag, separators: Separators, knowledge: Background) -> None:
    """Mark, in place, the circles that the knowledge decides, and all that follows from them."""
    marked = bool(knowledge.goals)
    while marked:
        marked = False
        for node, other, causes in _known_marks(pag, knowledge):
            if pag.circles(node) >> other & 1:
                pag.put(node, other, causes)
                close_arrowheads(pag, separators)
                marked = True


def _known_marks(pag: Pag, knowledge: Background) -> Iterator[tuple[int, int, bool]]:
    """A node, a neighbour, and whether it causes that one. The PAG may change between them."""
    for a, b in pag.edges():
        for node, other in (a, b), (b, a):
            if knowledge.ancestors[other] >> node & 1:
                yield node, other, True
            elif knowledge.not_ancestors[other] >> node & 1 or (
                knowledge.forbidden[other] >> node & 1 and not _may_be_mediated(pag, node, other)
            ):
                yield node, other, False
    for a in range(len(pag.adjacent)):
        for b in members(pag.possible_descendants(a) & ~pag.adjacent[a] if pag.circles(a) else 0):
            # To cause the first step of any route is to cause b, and there is no other way to.
            if knowledge.not_ancestors[b] >> a & 1:
                yield from ((a, step, False) for step in pag.routes(a, b))
            elif knowledge.ancestors[b] >> a & 1 and len(steps := list(pag.routes(a, b))) == 1:
                yield a, steps[0], True
    for a, b in knowledge.unconfounded_pairs():
        if pag.heads[a] >> b & 1:  # Neighbours with no common cause are cause and effect.
            yield b, a, True


def _may_be_mediated(pag: Pag, a: int, b: int) -> bool:
    return bool(_reach(pag.onward, a, b) & pag.adjacent[b] & ~pag.points[b] & ~(1 << a))


def _reach(steps: list[int], start: int, avoid: int) -> int:
    """The node, and those that the steps lead to from it other than by way of `avoid`."""
    blocked = steps.copy()
    blocked[avoid] = 0
    return closure(blocked, 1 << start) & ~(1 << avoid)


class MarkedRelations:
    """The relations in one PAG. `connected` masks the nodes that each is dependent on."""

    def __init__(self, pag: Pag, connected: list[int], knowledge: Background) -> None:
        self._pag = pag
        self._connected = connected
        self._knowledge = knowledge
        self._nodes = range(len(pag.adjacent))
        self._backward = [
            around & ~heads for around, heads in zip(pag.adjacent, pag.points, strict=True)
        ]
        self._possible_descendants = [pag.possible_descendants(node) for node in self._nodes]
        self.cause = cache(self._cause)
        self.direct = cache(self._direct)
        self._sure_arrows = cache(self._arrows_that_are_sure)

    def verdict(self, goal: Goal) -> Verdict:
        verdict = _VERDICTS[self._holds(goal.relation, goal.a, goal.b)]
        return verdict if goal.wanted else verdict.opposite

    def break_knowledge(self) -> bool:
        """Whether the marks show that some piece of knowledge holds in no graph."""
        knowledge = self._knowledge
        if any(self._common_cause(a, b) is YES for a, b in knowledge.unconfounded_pairs()):
            return True
        for b, others in enumerate(knowledge.not_ancestors):
            if any(self.cause(a, b) is YES for a in members(others)):
                return True
        return any(self.verdict(goal) is Verdict.NEVER for goal in knowledge.goals)

    def _holds(self, relation: Kind, a: int, b: int) -> Truth:
        match relation:
            case Through():
                return min(OPEN, self._holds(relation.relation, a, b))
            case Held():
                return OPEN
            case Tie.LINK:
                return OPEN if self._may_be_linked(a, b) else NO
            case Tie.INSEPARABLE | Tie.JOINED:
                return YES if self._pag.adjacent[a] >> b & 1 else NO
            case Relation.CAUSE:
                return self.cause(a, b)
            case Relation.DIRECT_CAUSE:
                return self.direct(a, b)
            case Relation.MEDIATED:
                return self._mediated(a, b)
            case Relation.ONLY_INDIRECT:
                return min(self.cause(a, b), Truth(YES - self.direct(a, b)))
            case Relation.COMMON_CHILD:
                shared = members(self._pag.adjacent[a] & self._pag.adjacent[b])
                return max((min(self.direct(a, k), self.direct(b, k)) for k in shared), default=NO)
            case Relation.COMMON_PARENT:
                shared = members(self._pag.adjacent[a] & self._pag.adjacent[b])
                named = (min(self.direct(k, a), self.direct(k, b)) for k in shared)
                return max([self._holds(Tie.LINK, a, b), *named])
            case Relation.COMMON_EFFECT:
                return self._common_effect(a, b)
            case Relation.COMMON_CAUSE:
                return self._common_cause(a, b)

    def _cause(self, a: int, b: int) -> Truth:
        if not self._possible_descendants[a] >> b & 1:
            return NO
        if self._pag.sure_routes(a, b):
            return YES
        if self._knowledge.not_ancestors[b] >> a & 1 or self._pag.sure_routes(b, a):
            return NO
        return YES if self._knowledge.ancestors[b] >> a & 1 else OPEN

    def _direct(self, a: int, b: int) -> Truth:
        if not self._pag.onward[a] >> b & 1:
            return NO
        if self._knowledge.required[b] >> a & 1 or not _may_be_mediated(self._pag, a, b):
            return self.cause(a, b)
        if self._knowledge.forbidden[b] >> a & 1:
            return NO
        # With no arrow, only a link from one of b's causes could keep the pair inseparable.
        is_linked = any(self._may_be_linked(k, b) for k in members(self._backward[b]))
        return min(self.cause(a, b), OPEN if is_linked else YES)

    def _mediated(self, a: int, b: int) -> Truth:
        if not _may_be_mediated(self._pag, a, b):
            return NO
        if not self._pag.adjacent[a] >> b & 1:
            return self.cause(a, b)
        between = (k for k in self._nodes if k not in (a, b))
        return max(min(self.cause(a, k), self.cause(k, b)) for k in between)

    def _common_effect(self, a: int, b: int) -> Truth:
        shared = _reach(self._pag.onward, a, b) & _reach(self._pag.onward, b, a)
        if not shared:
            return NO
        sure = (
            self._surely_leads(a, k, b) and self._surely_leads(b, k, a) for k in members(shared)
        )
        return YES if any(sure) else OPEN

    def _common_cause(self, a: int, b: int) -> Truth:
        if not self._connected[a] >> b & 1:
            return NO
        if self.cause(a, b) is NO and self.cause(b, a) is NO:
            return YES  # Nothing else is left to connect them.
        above_a, above_b = _reach(self._backward, a, b), _reach(self._backward, b, a)
        for k in members(above_a & above_b):
            if self._surely_leads(k, a, b) and self._surely_leads(k, b, a):
                return YES
        ends = ((x, y) for x in members(above_a) for y in members(self._pag.adjacent[x] & above_b))
        return OPEN if above_a & above_b or any(self._may_be_linked(*each) for each in ends) else NO

    def _surely_leads(self, start: int, end: int, avoid: int) -> bool:
        """Whether every graph has a directed path from `start` to `end` that misses `avoid`."""
        if self.cause(start, end) is not YES:
            return False
        if NO in (self.cause(start, avoid), self.cause(avoid, end)):
            return True
        arrows = [heads & ~(1 << avoid) for heads in self._sure_arrows()]
        return bool(closure(arrows, 1 << start) >> end & 1)

    def _arrows_that_are_sure(self) -> list[int]:
        return [
            sum(1 << b for b in members(heads) if self.direct(a, b) is YES)
            for a, heads in enumerate(self._pag.onward)
        ]

    def _may_be_linked(self, a: int, b: int) -> bool:
        pag = self._pag
        return bool(pag.adjacent[a] >> b & 1) and not (pag.visible(a, b) or pag.visible(b, a))
