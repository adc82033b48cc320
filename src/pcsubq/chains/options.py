"""The options that any chain takes."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from pcsubq.chains.result import StepResult
from pcsubq.errors import InputError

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
            raise InputError(f"`samples=` must be from 1 to {MAX_SAMPLES}, not {self.samples}.")
        if self.shots is not None and self.shots < 0:
            raise InputError(f"`shots=` must be 0 or more, not {self.shots}.")
