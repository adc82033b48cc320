"""Options that several commands share."""

from pathlib import Path
from typing import Annotated, Any

from typer import Option

MODEL = "Model"
STRATEGY = "Strategy"
STRATEGIES = (
    "Choose from exact, pc-subq, pc-subq-plus, tool, zero-shot, zero-shot-cot, zero-shot-cot-pc, "
    "few-shot, few-shot-cot, majority, or your own as package.module:name."
)


def flag(name: str, meaning: str, panel: str | None = None) -> Any:
    return Option(name, help=meaning, metavar="", show_default=False, rich_help_panel=panel)


def value(metavar: str, meaning: str, panel: str | None = None, *names: str) -> Any:
    return Option(*names, help=meaning, metavar=metavar, rich_help_panel=panel)


_PROVIDERS = "Providers: openai, anthropic, gemini, openrouter, ollama, server, hf."
ModelName = Annotated[str | None, value("PROVIDER/NAME", _PROVIDERS, MODEL, "--model", "-m")]
BaseUrl = Annotated[str | None, value("URL", "The address of a server/ or ollama/ model.", MODEL)]
Temperature = Annotated[float | None, value("T", "Default: 0, or 0.7 with --samples.", MODEL)]
MaxReplyTokens = Annotated[int | None, value("N", "Default: the server's own limit.", MODEL)]
ReasoningEffort = Annotated[
    str | None, value("LEVEL", "For models that think: low, medium, high...", MODEL)
]
Seed = Annotated[int, value("N", "Another seed gets fresh replies.", MODEL)]
Cache = Annotated[bool, flag("--cache/--no-cache", "Keep and reuse replies. Default: on.", MODEL)]

Samples = Annotated[int, value("N", "Replies that vote at each step.", STRATEGY)]
Shots = Annotated[int | None, value("N", "Demonstrations a step, at most.", STRATEGY)]
TwoCalls = Annotated[bool, flag("--two-calls", "Ask for each answer in a second call.", STRATEGY)]
TeacherForcing = Annotated[
    bool, flag("--teacher-forcing", "Hand each step the true input.", STRATEGY)
]
Rename = Annotated[bool, flag("--rename", "Demonstrations use Z, Y, X for A, B, C.", STRATEGY)]
Paraphrase = Annotated[bool, flag("--paraphrase", "Demonstrations reword the relations.", STRATEGY)]
Prompts = Annotated[Path | None, value("DIR", "Use the edited prompts in this folder.", STRATEGY)]

AsJson = Annotated[bool, flag("--json", "Print one JSON object.")]
Force = Annotated[bool, flag("--force", "Overwrite an existing output file.")]
