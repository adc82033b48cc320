"""What calls have cost, and what they may cost."""

from dataclasses import dataclass

from pcsubq.models.protocol import Reply

CHARACTERS_PER_TOKEN = 4


@dataclass(frozen=True, slots=True)
class Usage:
    calls: int = 0
    prompt_tokens: int = 0
    reply_tokens: int = 0
    seconds: float = 0.0  # summed over calls, which may overlap
    reused: int = 0  # requests answered without a call

    @classmethod
    def of(cls, reply: Reply) -> "Usage":
        return cls(1, reply.prompt_tokens, reply.reply_tokens, reply.seconds)

    @property
    def total_tokens(self) -> int:
        return self.prompt_tokens + self.reply_tokens

    def __add__(self, other: "Usage") -> "Usage":
        return Usage(
            self.calls + other.calls,
            self.prompt_tokens + other.prompt_tokens,
            self.reply_tokens + other.reply_tokens,
            self.seconds + other.seconds,
            self.reused + other.reused,
        )


@dataclass(frozen=True, slots=True)
class Budget:
    """Limits on a whole run, over every time that it is resumed."""

    max_calls: int | None = None
    max_total_tokens: int | None = None


def estimate_tokens(text: str) -> int:
    """A rough count, for where no tokenizer or server gives one."""
    return -(-len(text) // CHARACTERS_PER_TOKEN)
