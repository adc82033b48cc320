"""The DAGs that fit a premise, and the questions that can be put to them."""

from abc import ABC, abstractmethod
from collections import deque
from threading import Lock

from pcsubq.causal.engine.evidence import Evidence
from pcsubq.causal.graphs.graph import Graph
from pcsubq.causal.graphs.numbering import Goal, Numbering
from pcsubq.causal.graphs.pdag import Pdag
from pcsubq.causal.graphs.relations import Extensions
from pcsubq.causal.limits import Deadline
from pcsubq.causal.questions import Question
from pcsubq.causal.statements import Relation, Verdict

_REMEMBERED_VERDICTS = 25_000
_REMEMBERED_DAGS = 12


class FittingGraphs(ABC):
    """The DAGs that fit a premise; there is at least one. Get it from `engine.analyse`.

    Each question has its own time budget, past which it raises `LimitError`. No answer depends on
    what was asked before, and threads may share one object.
    """

    def __init__(self, numbering: Numbering, example: Pdag, seconds: float) -> None:
        self._numbering = numbering
        self._seconds = seconds
        self._examples = deque([Extensions(example)], maxlen=_REMEMBERED_DAGS)
        self._verdicts: dict[tuple[Relation, int, int], Verdict] = {}
        self._graph: Graph | None = None
        self._lock = Lock()

    @property
    def graph(self) -> Graph:
        """What all the DAGs agree on."""
        with self._lock:
            if self._graph is None:
                self._graph = self._agreement(Deadline(self._seconds))
            return self._graph

    def verdict(self, question: Question) -> Verdict:
        """Whether what is asked holds in all, some or none of the DAGs."""
        relation, a, b, wanted = self._numbering.goal(question)
        verdict = self._verdicts.get((relation, a, b))
        if verdict is None:
            with self._lock:
                verdict = self._decide(Goal(relation, a, b))
                if len(self._verdicts) >= _REMEMBERED_VERDICTS:
                    self._verdicts.clear()
                self._verdicts[relation, a, b] = verdict
        return verdict if wanted else verdict.opposite

    def evidence(self, question: Question) -> Evidence:
        """The verdict, with its support."""
        goal, verdict = self._numbering.goal(question), self.verdict(question)
        with self._lock:
            return self._explain(goal, verdict, Deadline(self._seconds))

    def _decide(self, goal: Goal) -> Verdict:
        deadline = Deadline(self._seconds)
        if not self._can_meet(goal, deadline):
            return Verdict.NEVER
        return Verdict.SOMETIMES if self._can_meet(goal.denial(), deadline) else Verdict.ALWAYS

    def _can_meet(self, goal: Goal, deadline: Deadline) -> bool:
        # A DAG that answered one question often answers the next, and saves a search.
        for example in self._examples:
            if example.meets(goal):
                return True
        dag = self._find(goal, deadline)
        if dag is not None:
            self._examples.appendleft(Extensions(dag))
        return dag is not None

    def _evidence(self, verdict: Verdict, holds_in: Pdag | None, fails_in: Pdag | None) -> Evidence:
        names = self._numbering.names
        return Evidence(
            verdict,
            holds_in=holds_in.named(names) if holds_in else None,
            fails_in=fails_in.named(names) if fails_in else None,
        )

    @abstractmethod
    def _find(self, goal: Goal, deadline: Deadline) -> Pdag | None:
        """A DAG that fits and meets the goal, if there is one."""

    @abstractmethod
    def _agreement(self, deadline: Deadline) -> Graph: ...

    @abstractmethod
    def _explain(self, goal: Goal, verdict: Verdict, deadline: Deadline) -> Evidence: ...
