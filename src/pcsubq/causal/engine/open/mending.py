"""The minimal sets of sentences to drop from an open premise that no graph fits."""

from collections.abc import Iterator, Sequence

from pcsubq.causal.engine.open.solver import LONG_RUNS, Solver
from pcsubq.causal.graphs.admg import Admg
from pcsubq.causal.graphs.numbering import Goal, Numbering, Part
from pcsubq.causal.graphs.pdag import mask
from pcsubq.causal.limits import SHRINK_SECONDS, Deadline
from pcsubq.causal.statements import Verdict


class Mender(Solver):
    """A solver that chooses for itself which parts to switch off (Liffiton and Sakallah, 2008)."""

    _tuning = LONG_RUNS

    def __init__(self, numbering: Numbering, parts: Sequence[Part]) -> None:
        super().__init__(numbering, parts, optional=True)
        self._on, self._switches = self._switches, []

    def corrections(
        self, goal: Goal | None, deadline: Deadline
    ) -> Iterator[tuple[int, Verdict | None]]:
        """Each set of parts as a mask, smallest first, with the verdict on any goal without it.

        One that was found rules out any larger.
        """
        most = 0
        while isinstance(self._solve((), None, deadline), Admg):
            most += 1
            with self._control.backend() as backend:
                too_many = backend.add_atom()
                backend.add_weight_rule([too_many], most + 1, [(-on, 1) for on in self._on])
            while isinstance(graph := self._solve((), None, deadline, -too_many), Admg):
                dropped = self._broken_by(graph, range(len(self._on)), deadline)
                yield mask(dropped), self._verdict(goal, graph, dropped) if goal else None
                with self._control.backend() as backend:
                    backend.add_rule([], [-self._on[part] for part in sorted(dropped)])

    def _verdict(self, goal: Goal, graph: Admg, dropped: set[int]) -> Verdict:
        """The graph that fits the rest shows one side, so only the other needs a search."""
        holds = graph.meets(goal)
        switches = (-on if part in dropped else on for part, on in enumerate(self._on))
        other_side = [goal.denial() if holds else goal]
        if isinstance(self._solve(other_side, None, Deadline(SHRINK_SECONDS), *switches), Admg):
            return Verdict.SOMETIMES
        return Verdict.ALWAYS if holds else Verdict.NEVER
