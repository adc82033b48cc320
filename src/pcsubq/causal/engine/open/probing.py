"""The solver with a probe: a set that it holds fixed, and that it can choose for itself.

Eight variables have 1,792 tests, too many to ask about one by one. Here the solver picks the test
along with the graph, so one proof rules out all the tests that are left. What it learns of one set
also carries over to the next, which makes this the quick way to ask about any set of a small graph.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import combinations
from random import Random

from clingo import Function, Number

from pcsubq.causal.engine.open.solver import LONG_RUNS, Core, Solver, program
from pcsubq.causal.graphs.admg import Admg
from pcsubq.causal.graphs.numbering import Goal, Held, Numbering, Part, Purpose, Test
from pcsubq.causal.graphs.pdag import Arrow, members
from pcsubq.causal.limits import MAX_PROBED_VARIABLES, Deadline

_PROBE = Function("probe")
_NAMED_TRIES = 2  # tests that are asked about one by one, before the solver picks among the rest


class Prober(Solver):
    """A `Solver` that also has the rules of `probe.lp`."""

    _tuning = LONG_RUNS

    def __init__(
        self, numbering: Numbering, parts: Sequence[Part], *, optional: bool = False
    ) -> None:
        super().__init__(numbering, parts, optional=optional, more_rules=program("probe.lp"))
        with self._control.backend() as backend:
            never = backend.add_atom()

        observed = list(members(numbering.observed))
        self._held = {node: self._literal("given", _PROBE, Number(node)) for node in observed}
        self._connected = {
            pair: self._literal("tied", *map(Number, pair)) or never
            for pair in combinations(observed, 2)
        }
        self._passes: dict[Test, int] = {}
        self._refuted: dict[tuple[Goal, ...], set[Test]] = defaultdict(set)
        self._chance = Random(0)
        self._biased: dict[Arrow, int] = {}
        self._never = self._last_request = never

    def find(
        self, goals: Sequence[Goal], deadline: Deadline, parts: Iterable[int] | None = None
    ) -> Admg | Core:
        """As `Solver.find`, where the probe takes the first goal that holds a set fixed."""
        probed = next((goal for goal in goals if isinstance(goal.relation, Held)), None)
        others = [goal for goal in goals if goal is not probed]
        return self._solve(others, parts, deadline, *(self._meeting(probed) if probed else ()))

    def find_with_any(
        self, goals: Sequence[Goal], tests: Sequence[Test], deadline: Deadline
    ) -> Admg | None:
        """A graph that fits, meets the goals and passes one of the tests, if there is one."""
        refuted = self._refuted[tuple(goals)]
        left = [test for test in tests if test not in refuted]
        # The solver is several times as quick to pass a named test as to pick one that it can pass.
        for test in self._chance.sample(left, min(len(left), _NAMED_TRIES)):
            if isinstance(found := self._solve(goals, None, deadline, *self._picking(test)), Admg):
                return found
            refuted.add(test)
            left.remove(test)
        return self._pick_among(goals, left, deadline) if left else None

    def _pick_among(
        self, goals: Sequence[Goal], tests: Sequence[Test], deadline: Deadline
    ) -> Admg | None:
        with self._control.backend() as backend:
            for test in tests:
                if test not in self._passes:
                    self._passes[test] = backend.add_atom()
                    backend.add_rule([self._passes[test]], self._picking(test))
            backend.add_rule([], [self._last_request])  # The solver can then forget it.
            request = self._last_request = backend.add_atom()
            backend.add_rule([request], choice=True)
            backend.add_rule([], [request, *(-self._passes[test] for test in tests)])
        found = self._solve(goals, None, deadline, request)
        return found if isinstance(found, Admg) else None

    def _meeting(self, goal: Goal) -> list[int]:
        held, a, b, wanted = goal
        assert isinstance(held, Held)
        if held.purpose is Purpose.SEPARATES:
            return self._picking((a, b, held.nodes, wanted))
        if (a, b) not in self._biased:
            ends = [Number(a), Number(b)]
            self._control.ground([("probe_adjusts", ends)])
            self._biased[a, b] = self._literal("biased", *ends) or self._never
        biased = self._biased[a, b]
        return [*self._holding(held.nodes | 1 << a), -biased if wanted else biased]

    def _picking(self, test: Test) -> list[int]:
        x, y, given, independent = test
        connected = self._connected[min(x, y), max(x, y)]
        return [*self._holding(given), -connected if independent else connected]

    def _holding(self, nodes: int) -> list[int]:
        return [atom if nodes >> node & 1 else -atom for node, atom in self._held.items()]


def solver_for(numbering: Numbering, parts: Sequence[Part], goals: Sequence[Goal]) -> Solver:
    """A solver with optional parts, of the kind that is quickest on such goals."""
    holds_a_set = any(isinstance(goal.relation, Held) for goal in goals)
    if holds_a_set and len(numbering.names) <= MAX_PROBED_VARIABLES:
        return Prober(numbering, parts, optional=True)
    return Solver(numbering, parts, optional=True)
