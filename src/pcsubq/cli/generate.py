"""`pcsubq generate`."""

import sys
from pathlib import Path
from typing import Annotated

from typer import Option

from pcsubq.cli.common import Force
from pcsubq.views.text import printable

TRAINING = "Training"


def command(
    out: Annotated[Path, Option(metavar="FILE", help="The JSON Lines file to write.")],
    variables: Annotated[
        str | None,
        Option(metavar="N", help="2 to 30, or a range. Default: 4-10, and 3-5 for stories."),
    ] = None,
    count: Annotated[
        int | None, Option(metavar="N", help="Default: 1,000 problems, or 100 stories.")
    ] = None,
    seed: Annotated[int, Option(metavar="N", help="The same seed gives the same file.")] = 0,
    density: Annotated[
        float | None, Option(metavar="SHARE", help="The chance that two variables are adjacent.")
    ] = None,
    positives: Annotated[
        float | None,
        Option(metavar="SHARE", help="Rows with label 1. Default: 0.15, and a third for stories."),
    ] = None,
    per_premise: Annotated[
        int | None, Option(metavar="N", help="Rows on one premise, at most. Default: up to 20.")
    ] = None,
    relations: Annotated[
        str | None,
        Option(
            metavar="NAMES",
            help="Between commas: direct_cause, mediated, common_effect, common_cause (the default "
            "four), cause, only_indirect, common_child, common_parent; or all.",
        ),
    ] = None,
    denials: Annotated[bool, Option("--denials", help="Also deny the relations.")] = False,
    names: Annotated[
        str, Option(metavar="KIND", help="letters (A, B), reversed (Z, Y) or invented (words).")
    ] = "letters",
    wording: Annotated[
        str, Option(metavar="KIND", help="Of hypotheses: Corr2Cause's v1 or v2, plain, or mixed.")
    ] = "v2",
    stories: Annotated[
        bool, Option("--stories", help="Write stories over real-world names, each in three forms.")
    ] = False,
    traces: Annotated[
        str | None,
        Option(
            metavar="STRATEGY",
            help="Write this strategy's prompts and flawless replies, as chats.",
            rich_help_panel=TRAINING,
        ),
    ] = None,
    shots: Annotated[
        int | None,
        Option(
            min=0, metavar="N", help="Demonstrations a prompt, at most.", rich_help_panel=TRAINING
        ),
    ] = None,
    keep_test_graphs: Annotated[
        bool,
        Option(
            "--keep-test-graphs",
            help="Don't leave out the graphs of Corr2Cause's test splits.",
            rich_help_panel=TRAINING,
        ),
    ] = False,
    force: Force = False,
) -> None:
    """Write fresh problems with right labels: for a benchmark, as stories, or for training."""
    from pcsubq.api.generate import generate

    written = generate(
        out,
        variables=variables,
        count=count,
        seed=seed,
        density=density,
        positives=positives,
        per_premise=per_premise,
        relations=relations,
        denials=denials,
        names=names,
        wording=wording,
        stories=stories,
        traces=traces,
        shots=shots,
        keep_test_graphs=keep_test_graphs,
        force=force,
    )
    chats = f"{written.lines:,} chats on " if traces else ""
    summary = (
        f"Wrote {chats}{written.problems:,} problems to {out} "
        f"({written.premises:,} premises; {written.positives:,} with label 1)."
    )
    print(printable(summary), *written.notes, sep="\n", file=sys.stderr)
