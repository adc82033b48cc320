"""The two strategies that make no call."""

from collections.abc import Callable
from dataclasses import dataclass, field

from pcsubq.answers.problem import Problem
from pcsubq.chains.options import OnStep
from pcsubq.chains.result import Exchange, Status
from pcsubq.errors import LimitError
from pcsubq.models.protocol import Model
from pcsubq.strategies.protocol import Outcome


@dataclass(frozen=True)
class WithoutModel:
    name: str
    decide: Callable[[Problem], Outcome]
    is_engine: bool = False
    needs_model: bool = False
    reads_only: bool = False
    templates: dict[str, str] = field(default_factory=dict)

    async def run(
        self, problem: Problem, model: Model | None, on_step: OnStep | None = None
    ) -> Outcome:
        return self.decide(problem)

    def rehearse(self, problem: Problem) -> list[Exchange]:
        return []


def _exact(problem: Problem) -> Outcome:
    try:
        verdict = problem.verdict
    except LimitError as error:
        return Outcome(Status.UNREADABLE, note=str(error))
    if verdict is None:
        return Outcome(Status.UNREADABLE, note=str(problem.error or "There is no hypothesis."))
    return Outcome(Status.ANSWERED, verdict.label, verdict)


EXACT = WithoutModel("exact", _exact, is_engine=True)
MAJORITY = WithoutModel("majority", lambda _: Outcome(Status.ANSWERED, label=0))
