"""What `ask` and `eval` need from a strategy, and the options that any strategy takes."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from pcsubq.errors import InputError
from pcsubq.models.protocol import Model
from pcsubq.strategies.outcome import Exchange, Outcome, StepResult
from pcsubq.strategies.problem import Problem

OnStep = Callable[[StepResult], None]
MAX_SAMPLES = 1000


@dataclass(frozen=True, slots=True)
class Options:
    samples: int = 1  # replies that vote at each step
    shots: int | None = None  # demonstrations a step, at most; None for all
    two_calls: bool = False  # the paper's separate call for the answer
    teacher_forcing: bool = False  # each step is handed the true input
    rename: bool = False  # demonstrations use Z, Y, X... for A, B, C...
    paraphrase: bool = False  # demonstrations use each relation's other wording
    prompts: Path | None = None  # a folder of edited prompts

    def __post_init__(self) -> None:
        if not 1 <= self.samples <= MAX_SAMPLES:
            raise InputError(f"--samples must be from 1 to {MAX_SAMPLES}, not {self.samples}.")
        if self.shots is not None and self.shots < 0:
            raise InputError(f"--shots must be 0 or more, not {self.shots}.")


class Strategy(Protocol):
    @property
    def name(self) -> str:
        """The name in results, with any perturbation: `pc-subq+renamed`."""

    @property
    def needs_model(self) -> bool: ...

    @property
    def templates(self) -> dict[str, str]:
        """Each prompt before a problem is put in, by file name. A run records them."""

    async def run(
        self, problem: Problem, model: Model | None, on_step: OnStep | None = None
    ) -> Outcome:
        """Answer one problem. A model's failure is raised, never returned as an outcome."""

    def rehearse(self, problem: Problem) -> list[Exchange]:
        """The calls that a flawless model would get, with its replies. Nothing is sent."""
