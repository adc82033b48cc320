"""Asks the solver for a graph in which any one of many tests comes out a given way.

Eight variables have 1,792 tests, too many to ask about one by one. Here the solver picks the test
along with the graph, so one proof rules out all the tests that are left.
"""

from collections.abc import Sequence
from itertools import combinations

from clingo import Function, Number

from pcsubq.causal.engine.open.solver import Solver
from pcsubq.causal.graphs.admg import Admg
from pcsubq.causal.graphs.numbering import Goal, Numbering, Part, Test
from pcsubq.causal.graphs.pdag import members
from pcsubq.causal.limits import Deadline

_PROBE = Function("probe")


class Prober(Solver):
    """The graphs that fit what is `said`, for tests that hold at most `most_held` nodes fixed."""

    def __init__(self, numbering: Numbering, said: Part, most_held: int) -> None:
        super().__init__(numbering, [said], probe=most_held)
        self.most_held = most_held
        with self._control.backend() as backend:
            never = backend.add_atom()

        def atom(name: str, *nodes: int) -> int:
            return self._literal(name, _PROBE, *map(Number, nodes)) or never

        observed = list(members(numbering.observed))
        self._held = {node: atom("given", node) for node in observed}
        self._connected = {pair: atom("connected", *pair) for pair in combinations(observed, 2)}
        self._passes: dict[Test, int] = {}
        self._last_request = never

    def find_with_any(
        self, goals: Sequence[Goal], tests: Sequence[Test], deadline: Deadline
    ) -> Admg | None:
        """A graph that fits, meets the goals and passes one of the tests, if there is one."""
        with self._control.backend() as backend:
            for test in tests:
                if test not in self._passes:
                    self._passes[test] = backend.add_atom()
                    backend.add_rule([self._passes[test]], self._picking(test))
            backend.add_rule([], [self._last_request])  # The solver can then forget it.
            request = self._last_request = backend.add_atom()
            backend.add_rule([request], choice=True)
            backend.add_rule([], [request, *(-self._passes[test] for test in tests)])
        found = self._solve(goals, (), deadline, request)
        return found if isinstance(found, Admg) else None

    def _picking(self, test: Test) -> list[int]:
        x, y, given, independent = test
        held = (atom if given >> node & 1 else -atom for node, atom in self._held.items())
        connected = self._connected[min(x, y), max(x, y)]
        return [*held, -connected if independent else connected]
