"""The minimal sets that serve a purpose in every one of some graphs, smallest first.

The graphs are never listed. One of them proposes its smallest set, and a `challenge` looks for
another in which that set fails. Each failure narrows what can be proposed:

- A node that any graph forbids is out for good.
- A path that the set leaves open must be blocked at one of its non-colliders, or else a node that
  opens one of its colliders must go.

The cases are split so that they don't overlap, and the one that could hold the smallest set is
taken next (Lawler, 1972).
"""

from collections.abc import Callable, Iterator
from heapq import heappop, heappush
from itertools import count

from pcsubq.causal.graphs.admg import Admg
from pcsubq.causal.graphs.blocking import Blocking
from pcsubq.causal.graphs.numbering import Goal, Held, Purpose
from pcsubq.causal.graphs.pdag import mask, members
from pcsubq.causal.graphs.separation import closure
from pcsubq.causal.limits import Deadline
from pcsubq.causal.next_questions.cuts import Cuts

Challenge = Callable[[Goal], Admg | None]  # gives a graph that meets the goal, if any does
Case = tuple[int, int]  # the nodes that a set must include, and those that it must not


class CommonSets:
    """Iterating gives the sets. `defeats` then has each graph that a set was seen to fail in."""

    def __init__(
        self,
        purpose: Purpose,
        a: int,
        b: int,
        proposer: Admg,
        challenge: Challenge,
        deadline: Deadline,
    ) -> None:
        self._purpose, self._a, self._b = purpose, a, b
        self._challenge = challenge
        self._deadline = deadline
        self._proposer = Cuts(self._blocking(proposer))
        self._allowed = proposer.observed & ~(1 << a | 1 << b)
        self._challengers: list[Blocking] = []
        self.defeats: dict[Admg, int] = {}

    def __iter__(self) -> Iterator[int]:
        found: list[int] = []
        order = count()
        cases: list[tuple[int, int, Case]] = [(0, next(order), (0, 0))]
        while cases:
            self._deadline.check()
            least, _, case = heappop(cases)
            included, excluded = case
            held = self._proposer.smallest(included, self._allowed & ~excluded)
            if held is None:
                continue
            size = held.bit_count()
            if size > least and cases and size > cases[0][0]:
                parts = [case]  # Another case may hold a smaller set.
            elif (inside := next((each for each in found if not each & ~held), None)) is not None:
                parts = _without_one_of(inside, case)
            elif (challenger := self._failure(held)) is None:
                found.append(held)
                yield held
                parts = _without_one_of(held, case)
            elif Cuts(challenger).smallest(0, self._allowed) is None:
                return
            else:
                parts = [case] if held & ~self._allowed else self._mending(challenger, held, case)
            for part in parts:
                heappush(cases, (size, next(order), part))

    def smallest(self) -> int | None:
        return next(iter(self), None)

    def _blocking(self, graph: Admg) -> Blocking:
        return Blocking(graph.dag, self._purpose, self._a, self._b)

    def _failure(self, held: int) -> Blocking | None:
        """A graph in which the set fails, if there is one. Those found before are tried first."""
        for challenger in self._challengers:
            if not challenger.accepts(held):
                return challenger
        graph = self._challenge(Goal(Held(self._purpose, held), self._a, self._b, wanted=False))
        if graph is None:
            return None
        self.defeats[graph] = held
        self._challengers.append(challenger := self._blocking(graph))
        self._allowed &= ~challenger.forbidden
        return challenger

    def _mending(self, challenger: Blocking, held: int, case: Case) -> list[Case]:
        """The parts of a case in which a path that the set leaves open may be blocked."""
        path = challenger.open_path(held)
        colliders = challenger.colliders(path)
        openers = held & closure(challenger.dag.children, colliders)
        parts = _without_one_of(openers, case)
        included, excluded = case[0] | openers, case[1]
        for node in members(mask(path) & ~colliders & self._allowed & ~excluded):
            parts.append((included | 1 << node, excluded))
            excluded |= 1 << node
        return parts


def _without_one_of(nodes: int, case: Case) -> list[Case]:
    """The parts of a case whose sets lack at least one of the nodes."""
    included, excluded = case
    parts = []
    for node in members(nodes & ~included):
        parts.append((included, excluded | 1 << node))
        included |= 1 << node
    return parts
