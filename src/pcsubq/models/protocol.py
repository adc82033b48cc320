"""All that a strategy knows of a model: a prompt goes in and a reply comes out."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, Protocol

IN_PROCESS = "hf"
VOTE_TEMPERATURE = 0.7

Runaway = Literal["loop", "default_limit"]


@dataclass(frozen=True, slots=True)
class Request:
    """One user turn. Two requests are the same call if prompt, sample and schema are the same."""

    prompt: str
    sample: int = 0
    schema: Mapping[str, Any] | None = None  # a JSON Schema to hold the reply to, if possible

    # Hints for a model that runs in process.
    prefix_length: int = field(default=0, compare=False)  # characters that many prompts begin with
    expected_length: int = field(default=0, compare=False)  # characters in a flawless reply
    is_complete: Callable[[str], bool] | None = field(default=None, compare=False)


@dataclass(frozen=True, slots=True)
class Reply:
    """What the model said. Thinking is kept apart, and is never searched for an answer."""

    text: str
    thinking: str = ""
    cut_off: bool = False
    prompt_tokens: int = 0
    reply_tokens: int = 0
    seconds: float = 0.0
    key: str = ""  # names this call in a reply store
    # Why pcsubq itself cut the reply off. None where the user's or the server's limit did.
    ran_away: Runaway | None = None

    @property
    def is_empty(self) -> bool:
        """Whether no model wrote anything, so that this stands for a call that failed.

        A model that ends its reply at once has written a token, and its silence is its answer.
        """
        return not (self.text.strip() or self.thinking or self.cut_off or self.reply_tokens)


class Model(Protocol):
    async def complete(self, request: Request) -> Reply:
        """Answer one request, or raise `ModelError`."""


@dataclass(frozen=True, slots=True)
class ModelSettings:
    """Everything about a model that can change its replies."""

    name: str  # PROVIDER/NAME
    base_url: str | None = field(default=None, repr=False)  # may hold credentials
    temperature: float | None = None  # None: 0 where the model accepts a temperature
    max_reply_tokens: int | None = None
    reasoning_effort: str | None = None
    seed: int = 0
    system: str | None = None
    # The server's own arguments, which may hold credentials.
    model_args: Mapping[str, Any] | None = field(default=None, hash=False, repr=False)

    @property
    def in_process(self) -> bool:
        return self.name.strip().lower().startswith(f"{IN_PROCESS}/")


def default_temperature(temperature: float | None, samples: int) -> float | None:
    """At temperature 0 every sample would be the same, and a vote would be pointless."""
    return VOTE_TEMPERATURE if temperature is None and samples > 1 else temperature
