"""Options that several commands share. Each has the name of its keyword in the Python API."""

from collections.abc import Callable
from itertools import groupby
from pathlib import Path
from typing import Any

import click

INTERRUPTED = 130
PATH = click.Path(path_type=Path)
STRATEGIES = (
    "exact, pc-subq, pc-subq-plus, tool, zero-shot, zero-shot-cot, zero-shot-cot-pc, few-shot, "
    "few-shot-cot (these five also with -defined), majority, or your own as package.module:name."
)


class Option(click.Option):
    """Takes a value if it has a `metavar`, and is a flag if not."""

    section = "Options"

    def __init__(self, names: str, metavar: str | None, meaning: str, **settings: Any) -> None:
        super().__init__(
            names.split(), metavar=metavar, is_flag=not metavar, help=meaning, **settings
        )


class Command(click.Command):
    """Lists its options under their sections."""

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        options = [each for each in self.params if isinstance(each, Option)]
        for title, members in groupby(options, lambda option: option.section):
            with formatter.section(title):
                formatter.write_dl(list(filter(None, (x.get_help_record(ctx) for x in members))))


def subcommand(name: str, *parameters: click.Parameter) -> Callable[[Callable[..., None]], Command]:
    return click.command(name, cls=Command, params=list(parameters))


def section(title: str, *options: Option) -> tuple[Option, ...]:
    for option in options:
        option.section = title
    return options


def concurrency() -> Option:
    return Option("--concurrency", "N", "Calls at once. Default: 8, or 32 for hf/.", type=int)


def _model_args(
    _: click.Context, __: click.Parameter, pairs: tuple[str, ...]
) -> dict[str, Any] | None:
    """KEY=VALUE, where a value that is not JSON is text."""
    import json

    arguments = {}
    for pair in pairs:
        key, equals, value = pair.partition("=")
        if not (key.strip() and equals):
            raise click.BadParameter("write it as KEY=VALUE, such as top_p=0.9.")
        try:
            arguments[key.strip()] = json.loads(
                value.lower() if value in ("True", "False") else value
            )
        except ValueError:
            if value.lstrip().startswith(("{", "[")):
                raise click.BadParameter(
                    f"the value of {key} begins as JSON, but is not."
                ) from None
            arguments[key.strip()] = value
    return arguments or None


JSON = Option("as_json --json", None, "Print one JSON object.")
SETTLE = Option("--settle", None, "Also show the tests and experiments that would settle it.")
FORCE = Option("--force", None, "Overwrite an existing output file.")
HIDDEN_CAUSES = Option(
    "--hidden-causes/--no-hidden-causes",
    None,
    "Whether an unmeasured variable may cause two of the named ones. Overrides the text.",
    default=None,
)
LABELS = Option(
    "--labels", "WORDS", "What a file's 0, 1 and 2 mean, as in neutral,entailment,contradiction."
)
MODEL = section(
    "Model",
    Option(
        "--model -m",
        "PROVIDER/NAME",
        "Providers: openai, anthropic, gemini, openrouter, ollama, server, hf.",
    ),
    Option("--base-url", "URL", "The address of a server/ or ollama/ model."),
    Option("--temperature", "T", "Default: 0, or 0.7 with --samples.", type=float),
    Option("--max-reply-tokens", "N", "Default: the server's own limit.", type=int),
    Option("--reasoning-effort", "LEVEL", "For models that think: low, medium, high..."),
    Option("--system", "TEXT", "A system message to go before every prompt."),
    Option(
        "model_args --model-arg",
        "KEY=VALUE",
        "An argument of the server's own, such as top_p=0.9. Repeat it for several.",
        multiple=True,
        callback=_model_args,
    ),
    Option("--seed", "N", "Another seed gets fresh replies.", default=0),
    Option("--cache/--no-cache", None, "Keep and reuse replies. Default: on.", default=True),
)
PROMPTING = section(
    "Strategy",
    Option("--shots", "N", "Demonstrations a step, at most.", type=int),
    Option("--two-calls", None, "Ask for each answer in a second call."),
    Option("--rename", None, "Demonstrations use Z, Y, X for A, B, C."),
    Option("--paraphrase", None, "Demonstrations reword the relations."),
    Option("--prompts", "DIR", "Use the edited prompts in this folder.", type=PATH),
)
STRATEGY = section(
    "Strategy",
    Option("--samples", "N", "Replies that vote at each step.", default=1),
    Option("--teacher-forcing", None, "Hand each step the true input."),
    *PROMPTING,
)
