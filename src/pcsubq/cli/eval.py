"""`pcsubq eval`"""

import sys
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Exit, Option

from pcsubq.cli import common

LIMITS = "Limits (these may change on resuming)"
INTERRUPTED = 130


def command(
    dataset: Annotated[
        str | None,
        Argument(help="corr2cause, corr2cause-v1, corr2cause-renamed, sample, or a file."),
    ] = None,
    out: Annotated[
        Path | None, Option("--out", "-o", metavar="DIR", help="The run's folder.")
    ] = None,
    strategy: Annotated[
        list[str] | None,
        Option(
            "--strategy",
            "-s",
            help="Repeat it for several. Default: pc-subq with a model, exact without.",
            rich_help_panel=common.STRATEGY,
        ),
    ] = None,
    suite: Annotated[
        str | None, Option(metavar="paper", help="Run the paper's whole comparison.")
    ] = None,
    limit: Annotated[
        str | None, Option(metavar="N|N%", help="Take a stratified sample, picked by --seed.")
    ] = None,
    labels: Annotated[
        str | None,
        Option(help="What a file's 0, 1 and 2 mean, as in neutral,entailment,contradiction."),
    ] = None,
    dry_run: Annotated[
        bool, Option("--dry-run", help="Print the calls and tokens to expect, and send nothing.")
    ] = False,
    model: common.ModelName = None,
    base_url: common.BaseUrl = None,
    temperature: common.Temperature = None,
    max_reply_tokens: common.MaxReplyTokens = None,
    reasoning_effort: common.ReasoningEffort = None,
    seed: common.Seed = 0,
    cache: common.Cache = True,
    samples: common.Samples = 1,
    shots: common.Shots = None,
    two_calls: common.TwoCalls = False,
    teacher_forcing: common.TeacherForcing = False,
    rename: common.Rename = False,
    paraphrase: common.Paraphrase = False,
    prompts: common.Prompts = None,
    concurrency: Annotated[
        int | None,
        Option(min=1, help="Calls at once. Default: 8, or 32 for hf/.", rich_help_panel=LIMITS),
    ] = None,
    max_calls: Annotated[
        int | None, Option(min=1, help="Stop at this many calls in all.", rich_help_panel=LIMITS)
    ] = None,
    max_total_tokens: Annotated[
        int | None, Option(min=1, help="Stop at this many tokens in all.", rich_help_panel=LIMITS)
    ] = None,
) -> None:
    """Score strategies on a dataset. The same command resumes a run that was cut short."""
    from pcsubq.api.evaluate import estimate, evaluate
    from pcsubq.api.run import RunFailed
    from pcsubq.benchmark.experiment import CARRIES_ON

    work: dict[str, Any] = {
        "strategy": strategy or (),
        "suite": suite,
        "limit": limit,
        "labels": labels,
        "model": model,
        "seed": seed,
        "samples": samples,
        "shots": shots,
        "two_calls": two_calls,
        "teacher_forcing": teacher_forcing,
        "rename": rename,
        "paraphrase": paraphrase,
        "prompts": prompts,
    }
    if dry_run:
        estimate(dataset, **work).show()
        return
    try:
        run = evaluate(
            dataset,
            out,
            **work,
            base_url=base_url,
            temperature=temperature,
            max_reply_tokens=max_reply_tokens,
            reasoning_effort=reasoning_effort,
            cache=cache,
            concurrency=concurrency,
            max_calls=max_calls,
            max_total_tokens=max_total_tokens,
        )
    except KeyboardInterrupt:
        print(f"Stopped. {CARRIES_ON}", file=sys.stderr)
        raise Exit(INTERRUPTED) from None
    except RunFailed as failure:
        if any(scores.rows for scores in failure.run):
            failure.run.show()
        raise
    run.show()
    if run.stopped:
        print(f"\nStopped: {run.stopped}", file=sys.stderr)
    print(f"\nFor charts and traces: pcsubq report {run.folder}", file=sys.stderr)
