"""`pcsubq generate`."""

import sys
from pathlib import Path
from typing import Annotated

from pcsubq.cli.common import Force, flag, value
from pcsubq.views.text import printable

TRAINING = "Training"
_RELATIONS = (
    "Between commas: direct_cause, mediated, common_effect, common_cause (the default four), "
    "cause, only_indirect, common_child, common_parent; or all."
)


def command(
    out: Annotated[Path, value("FILE", "The JSON Lines file to write.", None, "--out", "-o")],
    variables: Annotated[
        str | None, value("N", "2 to 30, or a range. Default: 4-10, or 3-5 for stories.")
    ] = None,
    count: Annotated[int | None, value("N", "Default: 1,000 problems, or 100 stories.")] = None,
    seed: Annotated[int, value("N", "The same seed gives the same file.")] = 0,
    density: Annotated[
        float | None, value("SHARE", "The chance that two variables are adjacent.")
    ] = None,
    positives: Annotated[
        float | None, value("SHARE", "Rows with label 1. Default: 0.15, or a third for stories.")
    ] = None,
    per_premise: Annotated[
        int | None, value("N", "Rows on one premise, at most. Default: up to 20.")
    ] = None,
    relations: Annotated[str | None, value("NAMES", _RELATIONS)] = None,
    denials: Annotated[bool, flag("--denials", "Also deny the relations.")] = False,
    names: Annotated[
        str, value("KIND", "letters (A, B), reversed (Z, Y) or invented (words).")
    ] = "letters",
    wording: Annotated[
        str, value("KIND", "Of hypotheses: Corr2Cause's v1 or v2, plain, or mixed.")
    ] = "v2",
    stories: Annotated[
        bool, flag("--stories", "Write stories over real-world names, each in three forms.")
    ] = False,
    traces: Annotated[
        str | None,
        value("STRATEGY", "Write its prompts and flawless replies, as chats.", TRAINING),
    ] = None,
    shots: Annotated[int | None, value("N", "Demonstrations a prompt, at most.", TRAINING)] = None,
    keep_test_graphs: Annotated[
        bool, flag("--keep-test-graphs", "Keep the graphs of Corr2Cause's test splits.", TRAINING)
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
