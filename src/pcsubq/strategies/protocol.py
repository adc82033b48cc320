"""What `ask` and `eval` need from a strategy."""

from dataclasses import dataclass
from typing import Protocol

from pcsubq.answers.problem import Problem
from pcsubq.causal.graphs.graph import Graph
from pcsubq.causal.statements import Verdict
from pcsubq.chains.options import OnStep
from pcsubq.chains.result import Exchange, Status, StepResult
from pcsubq.models.protocol import Model


@dataclass(frozen=True, slots=True)
class Outcome:
    """A strategy's conclusion. `label` is None unless the status is ANSWERED."""

    status: Status
    label: int | None = None
    verdict: Verdict | None = None  # from strategies that conclude in three values
    steps: tuple[StepResult, ...] = ()
    graph: Graph | None = None  # the strategy's own final graph, where it has a readable one
    reading: Problem | None = None  # the problem as the model read it, for `tool`
    note: str = ""  # why there is no label, where the status doesn't say it all


class Strategy(Protocol):
    @property
    def name(self) -> str:
        """The name in results, with any perturbation: `pc-subq+renamed`."""

    @property
    def needs_model(self) -> bool: ...

    @property
    def is_engine(self) -> bool:
        """Whether it is the exact engine, whose verdict every answer has in any case."""

    @property
    def reads_only(self) -> bool:
        """Whether its model only reads the text, and leaves the reasoning to the engine."""

    @property
    def templates(self) -> dict[str, str]:
        """Each prompt before a problem is put in, by file name. A run records them."""

    async def run(
        self, problem: Problem, model: Model | None, on_step: OnStep | None = None
    ) -> Outcome:
        """Answer one problem. A model's failure is raised, never returned as an outcome."""

    def rehearse(self, problem: Problem) -> list[Exchange]:
        """The calls that a flawless model would get, with its replies. Nothing is sent."""
