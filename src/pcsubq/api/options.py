"""The keywords that `ask`, `evaluate` and `estimate` share, and what they come to."""

from collections.abc import Mapping
from dataclasses import fields
from pathlib import Path
from typing import Any, NamedTuple, TypedDict

from pcsubq.chains.options import Options
from pcsubq.errors import InputError
from pcsubq.models.protocol import ModelSettings, default_temperature

CONCURRENCY = 8
IN_PROCESS_CONCURRENCY = 32  # the batch size


class SharedOptions(TypedDict, total=False):
    """How a model is called, and how a strategy prompts it. Every keyword may be left out.

    Attributes:
        base_url: The address of a `server/` or `ollama/` model.
        temperature: By default 0, or 0.7 where several samples vote.
        max_reply_tokens: The longest reply. By default the server's own limit.
        reasoning_effort: For models that think: "none", "low", "medium", "high".
        system: A system message to go before every prompt.
        model_args: The server's own arguments, such as `{"top_p": 0.9}`.
        seed: Another seed gets fresh replies. It also draws an evaluation's sample of rows.
        cache: Whether to keep replies in the user's cache, and reuse them. On by default.
        concurrency: How many calls go out at once. By default 8, or 32 for `hf/`.

    The other keywords are the fields of `Options`: `samples`, `shots`, `two_calls`,
    `teacher_forcing`, `rename`, `paraphrase` and `prompts`.
    """

    base_url: str | None
    temperature: float | None
    max_reply_tokens: int | None
    reasoning_effort: str | None
    system: str | None
    model_args: Mapping[str, Any] | None
    seed: int
    cache: bool
    concurrency: int | None
    samples: int
    shots: int | None
    two_calls: bool
    teacher_forcing: bool
    rename: bool
    paraphrase: bool
    prompts: str | Path | None


class Setup(NamedTuple):
    """The shared options, sorted by who needs them."""

    model: ModelSettings | None = None
    prompting: Options = Options()
    concurrency: int = CONCURRENCY
    cache: bool = True


def set_up(model: str | None, options: SharedOptions) -> Setup:
    given: dict[str, Any] = {name: value for name, value in options.items() if value is not None}
    if unknown := options.keys() - SharedOptions.__annotations__:
        raise TypeError(f"There is no option named {min(unknown)!r}.")
    if not (model or given):
        return Setup()
    if "prompts" in given:
        given["prompts"] = Path(given["prompts"])
    prompting = Options(**_those_of(Options, given))
    settings, usual = None, CONCURRENCY
    if model:
        given["temperature"] = default_temperature(given.get("temperature"), prompting.samples)
        settings = ModelSettings(model, **_those_of(ModelSettings, given))
        usual = IN_PROCESS_CONCURRENCY if settings.in_process else CONCURRENCY
    for name in ("base_url", "system", "model_args"):
        if given.get(name) and not model:
            raise needs_model(f"`{name}=`")
    return Setup(settings, prompting, given.get("concurrency", usual), given.get("cache", True))


def needs_model(what: str) -> InputError:
    return InputError(f'{what} needs a model. Name one with `model="PROVIDER/NAME"`.')


def _those_of(kind: type[Options | ModelSettings], given: Mapping[str, Any]) -> dict[str, Any]:
    return {field.name: given[field.name] for field in fields(kind) if field.name in given}
