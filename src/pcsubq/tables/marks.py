"""What a PAG's marks show of each relation, once knowledge has been added to them.

A table needs thousands of verdicts on each of many PAGs, which is too many for the solver. These
rules take microseconds. What they settle is exact. On "cause" with no knowledge they are complete;
elsewhere they may leave open what the solver would settle.
"""

from enum import IntEnum
from functools import cache
from itertools import permutations

from pcsubq.causal.graphs.fci import close_arrowheads
from pcsubq.causal.graphs.numbering import Goal
from pcsubq.causal.graphs.pag import Pag
from pcsubq.causal.graphs.pdag import members
from pcsubq.causal.graphs.separation import Separators, closure
from pcsubq.causal.statements import Relation, Verdict
from pcsubq.tables.search.knowledge import Knowledge


class Truth(IntEnum):
    """Kleene's three values, in which `min` is "and" and `max` is "or"."""

    NO = 0
    OPEN = 1
    YES = 2


NO, OPEN, YES = Truth
_VERDICTS = {NO: Verdict.NEVER, OPEN: Verdict.SOMETIMES, YES: Verdict.ALWAYS}


def add_knowledge(pag: Pag, separators: Separators, knowledge: Knowledge) -> None:
    """Mark, in place, the circles that the knowledge decides, and all that follows from them."""
    unconfounded = [
        ends
        for relation, a, b, wanted in knowledge.goals
        if relation is Relation.COMMON_CAUSE and not wanted
        for ends in ((a, b), (b, a))
    ]

    def mark(node: int, other: int, *, causes: bool) -> bool:
        if not pag.circles(node) >> other & 1:
            return False
        (pag.put_tail if causes else pag.put_head)(node, other)
        close_arrowheads(pag, separators)
        return True

    marked = bool(knowledge.goals)
    while marked:
        marked = False
        for a, b in permutations(range(len(pag.adjacent)), 2):
            if pag.circles(a) and knowledge.denied[a] >> b & 1:
                # To cause the first step of any such route would be to cause b.
                for step in pag.routes(a, b):
                    marked |= mark(a, step, causes=False)
            elif knowledge.ancestors[b] >> a & 1:
                steps = [b] if pag.adjacent[a] >> b & 1 else list(pag.routes(a, b))
                marked |= len(steps) == 1 and mark(a, steps[0], causes=True)
        for a, b in unconfounded:
            # Neighbours with no common cause are cause and effect.
            marked |= bool(pag.heads[a] >> b & 1) and mark(b, a, causes=True)


class Marks:
    """The relations in one PAG, which must not change. `connected` masks what each node goes with."""

    def __init__(self, pag: Pag, connected: list[int], knowledge: Knowledge) -> None:
        self._pag = pag
        self._connected = connected
        self._knowledge = knowledge
        self._nodes = range(len(pag.adjacent))
        self._backward = [
            around & ~heads for around, heads in zip(pag.adjacent, pag.points, strict=True)
        ]
        self.cause = cache(self._cause)
        self.direct = cache(self._direct)
        self._reach = cache(self._reach_avoiding)
        self._sure_arrows = cache(self._arrows_that_are_sure)

    def verdict(self, goal: Goal) -> Verdict:
        verdict = _VERDICTS[self._holds(goal.relation, goal.a, goal.b)]
        return verdict if goal.wanted else verdict.opposite

    def _holds(self, relation: Relation, a: int, b: int) -> Truth:
        match relation:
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
                return max([OPEN if self._may_be_linked(a, b) else NO, *named])
            case Relation.COMMON_EFFECT:
                return self._common_effect(a, b)
            case Relation.COMMON_CAUSE:
                return self._common_cause(a, b)

    def _cause(self, a: int, b: int) -> Truth:
        if not self._reach(a, a, True) >> b & 1:
            return NO
        if self._pag.sure_routes(a, b):
            return YES
        if self._knowledge.denied[a] >> b & 1:
            return NO
        return YES if self._knowledge.ancestors[b] >> a & 1 else OPEN

    def _direct(self, a: int, b: int) -> Truth:
        if not self._pag.onward[a] >> b & 1:
            return NO
        if self._may_be_mediated(a, b) and not self._knowledge.required[b] >> a & 1:
            # With no arrow, the pair would be inseparable only by a link into b.
            has_no_link = not any(self._may_be_linked(k, b) for k in self._mediators(a, b))
            return min(self.cause(a, b), YES if has_no_link and self._is_pure(a, b) else OPEN)
        return self.cause(a, b)

    def _is_pure(self, a: int, b: int) -> bool:
        return self._pag.visible(a, b)

    def _mediators(self, a: int, b: int) -> list[int]:
        return list(members(self._pag.adjacent[b] & ~(1 << a)))

    def _mediated(self, a: int, b: int) -> Truth:
        if not self._may_be_mediated(a, b):
            return NO
        if not self._pag.adjacent[a] >> b & 1:
            return self.cause(a, b)
        between = (k for k in self._nodes if k not in (a, b))
        return max(min(self.cause(a, k), self.cause(k, b)) for k in between)

    def _may_be_mediated(self, a: int, b: int) -> bool:
        return bool(self._reach(a, b, True) & self._backward[b] & ~(1 << a))

    def _common_effect(self, a: int, b: int) -> Truth:
        shared = self._reach(a, b, True) & self._reach(b, a, True)
        if not shared:
            return NO
        sure = (self._surely_leads(a, k, b) and self._surely_leads(b, k, a) for k in members(shared))
        return YES if any(sure) else OPEN

    def _common_cause(self, a: int, b: int) -> Truth:
        if not self._connected[a] >> b & 1:
            return NO
        if self.cause(a, b) is NO and self.cause(b, a) is NO:
            return YES  # Nothing else is left to connect them.
        above_a, above_b = self._reach(a, b, False), self._reach(b, a, False)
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

    def _reach_avoiding(self, start: int, avoid: int, onward: bool) -> int:
        """The node and those that it may cause (or be caused by), not by way of `avoid`."""
        steps = self._pag.onward if onward else self._backward
        return closure(steps, 1 << start | 0) if start == avoid else _without(steps, start, avoid)


def _without(steps: list[int], start: int, avoid: int) -> int:
    blocked = steps.copy()
    blocked[avoid] = 0
    return closure(blocked, 1 << start) & ~(1 << avoid)
