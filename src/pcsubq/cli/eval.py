"""`pcsubq eval`"""

import shlex
import sys
from pathlib import Path
from typing import Any

from click import Argument

from pcsubq.cli import common
from pcsubq.cli.common import PATH, Option, section, subcommand
from pcsubq.cli.wording import for_terminal
from pcsubq.views.text import printable

LIMITS = section(
    "Limits, which may change on resuming",
    common.concurrency(),
    Option("--max-calls", "N", "Stop at this many calls in all.", type=int),
    Option("--max-total-tokens", "N", "Stop at this many tokens in all.", type=int),
)
_STRATEGIES = (
    f"{common.STRATEGIES} Repeat it for several. Default: pc-subq, or exact with no model."
)


@subcommand(
    "eval",
    Argument(["dataset"], required=False),
    Option("--out -o", "DIR", "The run's folder.", type=PATH),
    Option("--suite", "paper", "Run the paper's whole comparison, by default on corr2cause-v1."),
    Option("--limit", "N|N%", "Take a stratified sample, by --seed."),
    common.LABELS,
    common.HIDDEN_CAUSES,
    Option("--dry-run", None, "Print the calls and tokens to expect, and send nothing."),
    *common.MODEL,
    *section("Strategy", Option("--strategy -s", "NAME", _STRATEGIES, multiple=True)),
    *common.STRATEGY,
    *LIMITS,
)
def command(dataset: str | None, out: Path | None, dry_run: bool, **options: Any) -> None:
    """Score strategies on a dataset.

    DATASET is corr2cause, corr2cause-v1, corr2cause-renamed, sample, or a file. The same command
    resumes a run that was cut short.
    """
    from pcsubq.api.evaluate import estimate, evaluate
    from pcsubq.api.run import RunFailed
    from pcsubq.evaluation.runs.experiment import CARRIES_ON

    if dry_run:
        estimate(dataset, **options).show()
        return
    try:
        run = evaluate(dataset, out, **options)
    except KeyboardInterrupt:
        print(f"Stopped. {CARRIES_ON}", file=sys.stderr)
        sys.exit(common.INTERRUPTED)
    except RunFailed as failure:
        if any(scores.rows for scores in failure.run):
            failure.run.show()
        raise
    run.show()
    if run.stopped:
        print(f"\nStopped: {for_terminal(run.stopped)} Raise it to carry on.", file=sys.stderr)
    folder = printable(shlex.quote(str(run.folder)))
    print(f"\nFor charts and traces: pcsubq report {folder}", file=sys.stderr)
