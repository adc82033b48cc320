"""The graphs that fit a premise, and the questions that can be put to them."""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from threading import Lock
from typing import Any, Protocol, TypeVar

from pcsubq.causal.engine.evidence import Evidence, HiddenCauses
from pcsubq.causal.graphs.admg import Admg
from pcsubq.causal.graphs.graph import Graph, Mark, MarkedEdge, Marks
from pcsubq.causal.graphs.numbering import Goal, Held, Kind, Numbering, Part, Test, Tie
from pcsubq.causal.graphs.pdag import Arrow
from pcsubq.causal.limits import Deadline
from pcsubq.causal.questions import Question
from pcsubq.causal.statements import Relation, Verdict

_REMEMBERED_VERDICTS = 25_000
_REMEMBERED_GRAPHS = 12
_MARKS = {Verdict.ALWAYS: Mark.TAIL, Verdict.SOMETIMES: Mark.CIRCLE, Verdict.NEVER: Mark.ARROW}

T = TypeVar("T")


class Example(Protocol):
    """One graph that fits."""

    def meets(self, goal: Goal) -> bool: ...


class FittingGraphs(ABC):
    """The graphs that fit a premise; there is at least one. Get it from `engine.analyse`.

    Nothing is worked out until it is asked for. Each question has its own time budget, past which
    it raises `LimitError`. No answer depends on what was asked before, and threads may share one
    object.
    """

    def __init__(self, numbering: Numbering, example: Example, seconds: float) -> None:
        self._numbering = numbering
        self._seconds = seconds
        self._examples = deque([example], maxlen=_REMEMBERED_GRAPHS)
        self._verdicts: dict[tuple[Kind, int, int], Verdict] = {}
        self._summaries: dict[str, Any] = {}
        self._lock = Lock()

    @property
    def graph(self) -> Graph:
        """The arrows and links that all of the graphs have, or only some."""
        return self._once(self._agreement)

    @property
    def marks(self) -> Graph:
        """What the graphs say of ancestry, as a partial ancestral graph (PAG).

        An observed pair has an edge if it is inseparable (dependent given every observed set) in
        some graph, and the edge is `certain` if it is so in all. The mark at a's end of an edge to
        b is the verdict on "a causes b", over all the graphs: a tail for always, a circle for
        sometimes, and an arrowhead for never. For a closed premise with hidden causes and no
        knowledge, this is the PAG that FCI finds.
        """
        return self._once(self._ancestry)

    @property
    def needed_links(self) -> HiddenCauses | None:
        """The hidden causes without which no graph fits; None if some graph needs none."""
        return self._once(self._needed_links)

    @property
    def numbering(self) -> Numbering:
        return self._numbering

    @property
    def shares_independences(self) -> bool:
        """Whether the premise leaves no test open, as a closed one or a whole graph does not."""
        return True

    @property
    @abstractmethod
    def member(self) -> Admg:
        """One of the graphs, and always the same one."""

    def deadline(self) -> Deadline:
        """The time budget for one question."""
        return Deadline(self._seconds)

    def verdict(self, question: Question) -> Verdict:
        """Whether what is asked holds in all, some or none of the graphs."""
        relation, a, b, wanted = self._numbering.goal(question)
        verdict = self._verdicts.get((relation, a, b))
        if verdict is None:
            with self._lock:
                verdict = self._decide(Goal(relation, a, b), Deadline(self._seconds))
                if len(self._verdicts) >= _REMEMBERED_VERDICTS:
                    self._verdicts.clear()
                self._verdicts[relation, a, b] = verdict
        return verdict if wanted else verdict.opposite

    def evidence(self, question: Question) -> Evidence:
        """The verdict, with its support."""
        goal, verdict = self._numbering.goal(question), self.verdict(question)
        deadline = self.deadline()
        if isinstance(goal.relation, Held) and self.shares_independences:
            # The paths in any graph of the class say more than its sentences would.
            return self._by_example(goal, verdict, deadline)
        with self._lock:
            return self._explain(goal, verdict, deadline)

    @abstractmethod
    def find(self, goals: Sequence[Goal], deadline: Deadline) -> Admg | None:
        """A graph that meets all the goals, if there is one. Which one may vary."""

    def find_with_any(
        self, goals: Sequence[Goal], tests: Sequence[Test], deadline: Deadline
    ) -> Admg | None:
        """A graph that meets all the goals and passes at least one test, if there is one."""
        passes = any(self.member.satisfies(Part([test], []), deadline) for test in tests)
        return self.find(goals, deadline) if passes else None

    def near(self, graph: Admg) -> Iterable[Admg]:
        """Any more of the graphs that are close to one of them, and take no search to find."""
        return ()

    def plainest(self, goal: Goal, deadline: Deadline) -> Admg | None:
        """A graph that meets the goal, if there is one, with no edge to spare. It never varies."""
        return self.find([goal], deadline)

    def _by_example(self, goal: Goal, verdict: Verdict, deadline: Deadline) -> Evidence:
        sides = (goal, Verdict.NEVER), (goal.denial(), Verdict.ALWAYS)
        graphs = (
            None if verdict is lacking else self.plainest(side, deadline) for side, lacking in sides
        )
        holds_in, fails_in = (
            each.named(self._numbering.names) if each else None for each in graphs
        )
        return Evidence(verdict, holds_in, fails_in)

    def _once(self, summarise: Callable[[Deadline], T]) -> T:
        with self._lock:
            if summarise.__name__ not in self._summaries:
                self._summaries[summarise.__name__] = summarise(Deadline(self._seconds))
            summary: T = self._summaries[summarise.__name__]
            return summary

    def _decide(self, goal: Goal, deadline: Deadline) -> Verdict:
        if not self._can_meet(goal, deadline):
            return Verdict.NEVER
        return Verdict.SOMETIMES if self._can_meet(goal.denial(), deadline) else Verdict.ALWAYS

    def _can_meet(self, goal: Goal, deadline: Deadline) -> bool:
        # A graph that answered one question often answers the next, and saves a search.
        for example in self._examples:
            if example.meets(goal):
                return True
        found = self._find(goal, deadline)
        if found is not None:
            self._examples.appendleft(found)
        return found is not None

    def _ancestry(self, deadline: Deadline) -> Graph:
        numbering, edges = self._numbering, []
        for a, b in self._pairs():
            deadline.check()
            if numbering.unobserved & (1 << a | 1 << b):
                continue
            inseparable = self._decide(Goal(Tie.INSEPARABLE, a, b), deadline)
            if inseparable is not Verdict.NEVER:
                causes = Goal(Relation.CAUSE, a, b), Goal(Relation.CAUSE, b, a)
                at_a, at_b = (_MARKS[self._decide(goal, deadline)] for goal in causes)
                marks = Marks(at_a, at_b, certain=inseparable is Verdict.ALWAYS)
                edges.append(MarkedEdge(*numbering.pair((a, b)), marks))
        return Graph(numbering.names, edges=edges, ancestral=True)

    def _needed_links(self, deadline: Deadline) -> HiddenCauses | None:
        return None

    @abstractmethod
    def _find(self, goal: Goal, deadline: Deadline) -> Example | None:
        """A graph that fits and meets the goal, if there is one."""

    @abstractmethod
    def _pairs(self) -> list[Arrow]:
        """The pairs that may have an arrow or a link, or be inseparable, lowest node first."""

    @abstractmethod
    def _agreement(self, deadline: Deadline) -> Graph: ...

    @abstractmethod
    def _explain(self, goal: Goal, verdict: Verdict, deadline: Deadline) -> Evidence: ...
