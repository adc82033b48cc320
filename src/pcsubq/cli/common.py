"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

from typer import Option

MODEL = "Model"
STRATEGY = "Strategy"
STRATEGIES = (
    "Choose from exact, pc-subq, pc-subq-plus, tool, zero-shot, zero-shot-cot, zero-shot-cot-pc, "
    "few-shot, few-shot-cot, majority, or your own as package.module:name."
)

ModelName = Annotated[
    str | None,
    Option(
        "--model",
        "-m",
        metavar="PROVIDER/NAME",
        help="Providers: openai, anthropic, gemini, openrouter, ollama, server, hf.",
        rich_help_panel=MODEL,
    ),
]
BaseUrl = Annotated[
    str | None, Option(help="The address of a server/ or ollama/ model.", rich_help_panel=MODEL)
]
Temperature = Annotated[
    float | None,
    Option(min=0, help="Default: 0, or 0.7 with --samples.", rich_help_panel=MODEL),
]
MaxReplyTokens = Annotated[
    int | None, Option(min=1, help="Default: the server's own limit.", rich_help_panel=MODEL)
]
ReasoningEffort = Annotated[
    str | None, Option(help="For models that think: low, medium, high...", rich_help_panel=MODEL)
]
Seed = Annotated[int, Option(help="Another seed gets fresh replies.", rich_help_panel=MODEL)]
Cache = Annotated[bool, Option(help="Reuse and keep replies.", rich_help_panel=MODEL)]

Samples = Annotated[
    int, Option(min=1, help="Replies that vote at each step.", rich_help_panel=STRATEGY)
]
Shots = Annotated[
    int | None, Option(min=0, help="Demonstrations a step, at most.", rich_help_panel=STRATEGY)
]
TwoCalls = Annotated[
    bool,
    Option("--two-calls", help="Ask for each answer in a second call.", rich_help_panel=STRATEGY),
]
TeacherForcing = Annotated[
    bool,
    Option("--teacher-forcing", help="Hand each step the true input.", rich_help_panel=STRATEGY),
]
Rename = Annotated[
    bool,
    Option("--rename", help="Demonstrations use Z, Y, X for A, B, C.", rich_help_panel=STRATEGY),
]
Paraphrase = Annotated[
    bool,
    Option("--paraphrase", help="Demonstrations reword the relations.", rich_help_panel=STRATEGY),
]
Prompts = Annotated[
    Path | None,
    Option(metavar="DIR", help="Use the edited prompts in this folder.", rich_help_panel=STRATEGY),
]

AsJson = Annotated[bool, Option("--json", help="Print one JSON object.")]
Force = Annotated[bool, Option("--force", help="Overwrite an existing output file.")]
