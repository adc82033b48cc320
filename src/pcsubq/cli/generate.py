"""`pcsubq generate`"""

import sys
from pathlib import Path
from typing import Any

from pcsubq.cli.common import FORCE, PATH, Option, section, subcommand
from pcsubq.views.text import printable

_RELATIONS = (
    "Between commas: direct_cause, mediated, common_effect, common_cause (the default four), "
    "cause, only_indirect, common_child, common_parent; or all."
)


@subcommand(
    "generate",
    Option("--out -o", "FILE", "The JSON Lines file to write.", type=PATH, required=True),
    Option("--variables", "N", "2 to 30, or a range. Default: 4-10. A story has 3 to 6."),
    Option("--count", "N", "Default: 1,000 problems, or 100 stories.", type=int),
    Option("--seed", "N", "The same seed gives the same file.", default=0),
    Option("--density", "SHARE", "The chance that two variables are adjacent.", type=float),
    Option(
        "--positives",
        "SHARE",
        "Rows with label 1. Default: 0.15; with stories or hidden causes, 1/3.",
        type=float,
    ),
    Option("--per-premise", "N", "Rows on one premise, at most. Default: up to 20.", type=int),
    Option("--relations", "NAMES", _RELATIONS),
    Option("--denials", None, "Also deny the relations."),
    Option("--names", "KIND", "letters (A, B), reversed (Z, Y) or invented.", default="letters"),
    Option("--wording", "KIND", "Of hypotheses: v1, v2 (default), plain or mixed.", default="v2"),
    Option(
        "--hidden-causes/--no-hidden-causes",
        None,
        "Allow for unmeasured common causes, so that many labels differ from PC's. Default: none.",
        default=False,
    ),
    Option("--stories", None, "Write stories over real-world names, each in three forms."),
    FORCE,
    *section(
        "Training",
        Option("--traces", "STRATEGY", "Write its prompts and flawless replies, as chats."),
        Option("--shots", "N", "Demonstrations a prompt, at most.", type=int),
        Option("--keep-test-graphs", None, "Keep the graphs of Corr2Cause's test splits."),
    ),
)
def command(out: Path, traces: str | None, **options: Any) -> None:
    """Write fresh problems with right labels.

    They serve as a benchmark, as stories, or for training.
    """
    from pcsubq.api.generate import generate

    written = generate(out, traces=traces, **options)
    chats = f"{written.lines:,} chats on " if traces else ""
    flips = f", {written.flips:,} that hidden causes flip to 0" * options["hidden_causes"]
    summary = (
        f"Wrote {chats}{written.problems:,} problems to {out} "
        f"({written.premises:,} premises; {written.positives:,} with label 1{flips})."
    )
    print(printable(summary), *written.notes, sep="\n", file=sys.stderr)
