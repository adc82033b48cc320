"""What a run folder was made with, and which of it may change when the run is resumed."""

import json
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

from pcsubq import __version__
from pcsubq.chains.options import Options
from pcsubq.errors import InputError

FORMAT = 2

# Corr2Cause's labels depart from plain English on one sentence, and runs follow the benchmark.
BENCHMARK_READING = {"A is a cause for B, but not a direct one.": "mediated"}

READINGS = {
    False: "no hidden common causes",
    True: "hidden common causes allowed",
    None: "hidden common causes allowed in some rows",
}


@dataclass(frozen=True, slots=True)
class StrategyRecord:
    needs_model: bool
    reads_only: bool
    templates: dict[str, str]
    format: int = FORMAT  # of the folder, when the prompts were recorded


@dataclass(frozen=True, slots=True)
class Manifest:
    """The contents of run.json."""

    dataset: str
    dataset_sha256: str
    labels: str | None  # what the dataset's 0, 1 and 2 were said to mean
    rows: int  # to answer, for each strategy
    dataset_rows: int
    seed: int
    model: str | None
    model_settings: dict[str, Any]  # all but the reply limit, which may rise
    max_reply_tokens: int | None
    options: dict[str, Any]
    strategies: dict[str, StrategyRecord]
    # For every row, or None where they differ. A run from before this was recorded had none.
    hidden_causes: bool | None = False
    benchmark_reading: dict[str, str] = field(default_factory=BENCHMARK_READING.copy)
    pcsubq: str = __version__

    def to_json(self) -> str:
        return json.dumps({"format": FORMAT, **asdict(self)}, indent=2)

    @classmethod
    def read(cls, path: Path) -> "Manifest":
        try:
            fields = json.loads(path.read_bytes())
            version = fields.pop("format")
            if version == 1:
                _upgrade_from_1(fields)
            if version <= FORMAT:
                # An option that the run's release didn't have is one that was not set.
                fields["options"] = asdict(Options()) | fields["options"]
                named = fields.pop("strategies").items()
                return cls(**fields, strategies={k: StrategyRecord(**v) for k, v in named})
        except (ValueError, LookupError, TypeError, AttributeError) as error:
            raise InputError(f"{path} is damaged, or was not written by pcsubq: {error}") from None
        raise InputError(
            f"{path.parent} has run format {version}, and this pcsubq reads up to format "
            f"{FORMAT}. Upgrade pcsubq to open it."
        )

    def model_of(self, strategy: str) -> str | None:
        return self.model if self.strategies[strategy].needs_model else None

    def is_teacher_forced(self, strategy: str) -> bool:
        return bool(self.options["teacher_forcing"]) and self.strategies[strategy].needs_model

    def continued_by(self, new: "Manifest", *, longest_reply: int | None) -> "Manifest":
        """This run, carried on by a new command. Raises InputError if their results would mix.

        `longest_reply` is None until the model has replied. Till then it may be changed, so that
        a mistyped name doesn't spoil the folder.
        """
        clashes = _changes(self._task(), new._task())
        if new.model is None:
            new = replace(
                new,
                model=self.model,
                model_settings=self.model_settings,
                max_reply_tokens=self.max_reply_tokens,
            )
        if longest_reply is not None:
            clashes += _changes(self.model_settings, new.model_settings)
            clashes += self._lowered_limit(new.max_reply_tokens, longest_reply)
            clashes += [
                f"the prompts of {name} have changed"
                for name, strategy in new.strategies.items()
                if self.strategies.get(name, strategy).templates != strategy.templates
            ]
            # Their prompts are the same, and the old records say when those were first used.
            new = replace(new, strategies=new.strategies | self.strategies)
        if clashes:
            raise InputError("; ".join(clashes))
        return replace(new, dataset=self.dataset, strategies=self.strategies | new.strategies)

    def prompting(self) -> Options:
        """The options but for a folder of edited prompts, which the recorded prompts stand for."""
        return replace(Options(**self.options), prompts=None)

    def _task(self) -> dict[str, Any]:
        return {
            "the dataset's hash": self.dataset_sha256,
            "the number of rows": self.rows,
            "labels": self.labels,
            "seed": self.seed,
            "the reading": READINGS[self.hidden_causes],
            **self.options,
        }

    def _lowered_limit(self, limit: int | None, longest_reply: int) -> list[str]:
        # With no limit set, the longest reply so far is all that is known of the server's own.
        floor = self.max_reply_tokens or longest_reply
        if limit is None or limit >= floor:
            return []
        return [f"the reply limit may only rise, and {limit} is below {floor}"]


def _upgrade_from_1(fields: dict[str, Any]) -> None:
    for name, record in fields["strategies"].items():
        # In format 1 only the built-in `tool` left the reasoning to the engine.
        record |= {"reads_only": name.partition("+")[0] == "tool", "format": 1}


def _changes(old: dict[str, Any], new: dict[str, Any]) -> list[str]:
    return [
        f"{name.replace('_', ' ')} was {_shown(old.get(name))}, and is now {_shown(new.get(name))}"
        for name in old | new
        if old.get(name) != new.get(name)
    ]


def _shown(value: object) -> str:
    return "not set" if value is None else str(value)
