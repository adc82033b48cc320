"""The minimal sets of sentences to drop from an open premise that no graph fits."""

from collections.abc import Iterator, Sequence

from pcsubq.causal.engine.open.solver import Solver
from pcsubq.causal.graphs.admg import Admg
from pcsubq.causal.graphs.numbering import Numbering, Part
from pcsubq.causal.graphs.pdag import mask
from pcsubq.causal.limits import Deadline


class Mender(Solver):
    """A solver that chooses for itself which parts to switch off (Liffiton and Sakallah, 2008)."""

    _tuning = "--configuration=crafty"

    def __init__(self, numbering: Numbering, parts: Sequence[Part]) -> None:
        super().__init__(numbering, parts, optional=True)
        self._said = parts
        self._on, self._switches = self._switches, []

    def corrections(self, deadline: Deadline) -> Iterator[int]:
        """Each set of parts, as a mask, smallest first. One that was found rules out any larger."""
        most = 0
        while isinstance(self._solve((), None, deadline), Admg):
            most += 1
            with self._control.backend() as backend:
                too_many = backend.add_atom()
                backend.add_weight_rule([too_many], most + 1, [(-on, 1) for on in self._on])
            while isinstance(graph := self._solve((), None, deadline, -too_many), Admg):
                said = enumerate(self._said)
                false = [number for number, part in said if not graph.satisfies(part, deadline)]
                with self._control.backend() as backend:
                    backend.add_rule([], [-self._on[number] for number in false])
                yield mask(false)
