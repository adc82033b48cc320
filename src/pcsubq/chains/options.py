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
    """How a chain prompts a model.

    Args:
        samples: How many replies vote at each step.
        shots: The most demonstrations that a step shows. None shows all of its own.
        two_calls: Ask for every answer in a second call, as the paper does.
        teacher_forcing: Hand each step the true input, in place of the model's own answers.
        rename: Demonstrations use Z, Y, X for A, B, C.
        paraphrase: Demonstrations use each relation's other wording.
        prompts: A folder of edited prompts.

    >>> Options(samples=5).shots is None
    True
    """

    samples: int = 1
    shots: int | None = None
    two_calls: bool = False
    teacher_forcing: bool = False
    rename: bool = False
    paraphrase: bool = False
    prompts: Path | None = None

    def __post_init__(self) -> None:
        if not 1 <= self.samples <= MAX_SAMPLES:
            raise InputError(f"`samples=` must be from 1 to {MAX_SAMPLES}, not {self.samples}.")
        if self.shots is not None and self.shots < 0:
            raise InputError(f"`shots=` must be 0 or more, not {self.shots}.")
