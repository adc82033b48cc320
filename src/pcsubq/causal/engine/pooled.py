"""The graphs of several premises on the same variables, as one set."""

from collections.abc import Iterable, Sequence

from pcsubq.causal.engine.evidence import Evidence
from pcsubq.causal.engine.fits import FittingGraphs
from pcsubq.causal.engine.searched import agreement
from pcsubq.causal.graphs.admg import Admg
from pcsubq.causal.graphs.graph import Graph
from pcsubq.causal.graphs.numbering import Goal, Test
from pcsubq.causal.graphs.pdag import Arrow
from pcsubq.causal.limits import DEFAULT_SECONDS, Deadline
from pcsubq.causal.statements import Verdict


def pooled(parts: Iterable[FittingGraphs], seconds: float = DEFAULT_SECONDS) -> FittingGraphs:
    """The graphs that are in any of the parts. What holds in all of them holds in each part."""
    first, *others = dict.fromkeys(parts)
    return _Pool([first, *others], seconds) if others else first


class _Pool(FittingGraphs):
    def __init__(self, parts: list[FittingGraphs], seconds: float) -> None:
        super().__init__(parts[0].numbering, parts[0].member, seconds)
        self._parts = parts

    @property
    def shares_independences(self) -> bool:
        return False

    @property
    def member(self) -> Admg:
        return self._parts[0].member

    def find(self, goals: Sequence[Goal], deadline: Deadline) -> Admg | None:
        return _first(part.find(goals, deadline) for part in self._parts)

    def find_with_any(
        self, goals: Sequence[Goal], tests: Sequence[Test], deadline: Deadline
    ) -> Admg | None:
        return _first(part.find_with_any(goals, tests, deadline) for part in self._parts)

    def plainest(self, goal: Goal, deadline: Deadline) -> Admg | None:
        return _first(part.plainest(goal, deadline) for part in self._parts)

    def _find(self, goal: Goal, deadline: Deadline) -> Admg | None:
        return self.find([goal], deadline)

    def _pairs(self) -> list[Arrow]:
        return sorted({pair for part in self._parts for pair in part._pairs()})

    def _agreement(self, deadline: Deadline) -> Graph:
        def occurs(*options: list[Goal]) -> bool:
            return any(self.find(goals, deadline) for goals in options)

        return agreement(self._numbering, self._pairs(), occurs)

    def _explain(self, goal: Goal, verdict: Verdict, deadline: Deadline) -> Evidence:
        return self._by_example(goal, verdict, deadline)


def _first(found: Iterable[Admg | None]) -> Admg | None:
    return next(filter(None, found), None)
