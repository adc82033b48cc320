"""`pcsubq eval`"""

import shlex
import sys
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Exit

from pcsubq.cli import common
from pcsubq.cli.common import flag, value
from pcsubq.views.text import printable

LIMITS = "Limits (these may change on resuming)"
INTERRUPTED = 130

DATASETS = "corr2cause, corr2cause-v1, corr2cause-renamed, sample, or a file."
Labels = Annotated[
    str | None,
    value("WORDS", "What a file's 0, 1 and 2 mean, as in neutral,entailment,contradiction."),
]
_STRATEGY = f"{common.STRATEGIES} Repeat it for several. Default: pc-subq, or exact with no model."


def command(
    dataset: Annotated[str | None, Argument(help=DATASETS)] = None,
    out: Annotated[Path | None, value("DIR", "The run's folder.", None, "--out", "-o")] = None,
    suite: Annotated[
        str | None, value("paper", "Run the paper's whole comparison, by default on corr2cause-v1.")
    ] = None,
    limit: Annotated[str | None, value("N|N%", "Take a stratified sample, by --seed.")] = None,
    labels: Labels = None,
    dry_run: Annotated[
        bool, flag("--dry-run", "Print the calls and tokens to expect, and send nothing.")
    ] = False,
    strategy: Annotated[
        list[str] | None, value("NAME", _STRATEGY, common.STRATEGY, "--strategy", "-s")
    ] = None,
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
        int | None, value("N", "Calls at once. Default: 8, or 32 for hf/.", LIMITS)
    ] = None,
    max_calls: Annotated[int | None, value("N", "Stop at this many calls in all.", LIMITS)] = None,
    max_total_tokens: Annotated[
        int | None, value("N", "Stop at this many tokens in all.", LIMITS)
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
        print(f"\nStopped: {run.stopped} Raise it to carry on.", file=sys.stderr)
    folder = printable(shlex.quote(str(run.folder)))
    print(f"\nFor charts and traces: pcsubq report {folder}", file=sys.stderr)
