"""`pcsubq regrade`"""

import sys
from pathlib import Path

from click import Argument

from pcsubq.cli.common import PATH, Option, subcommand

_STRATEGY = (
    "Regrade only this one. Repeat it for several. Name your own as package.module:name. "
    "Default: every built-in strategy of the run."
)
_DATASET = "The run's dataset, for the few old folders that need it. An error says when."


@subcommand(
    "regrade",
    Argument(["folder"], type=PATH),
    Option("--strategy -s", "NAME", _STRATEGY, multiple=True),
    Option("--dataset", "FILE", _DATASET),
)
def command(folder: Path, strategy: tuple[str, ...], dataset: str | None) -> None:
    """Grade a run's stored replies afresh, with no model.

    FOLDER is a run folder. Its old scores are kept, and shown beside the new.
    """
    from pcsubq.api.regrade import regrade

    run = regrade(folder, strategy=strategy, dataset=dataset)
    run.show()
    if not run.earlier:
        print("\nRegrading changed no score.", file=sys.stderr)
