"""`pcsubq audit`."""

import json
import shutil
import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from pcsubq.cli.common import AsJson, Force
from pcsubq.views.text import printable


def command(
    dataset: Annotated[
        str, Argument(help="A name (corr2cause, corr2cause-v1, sample...) or a file.")
    ],
    corrected: Annotated[
        Path | None, Option(metavar="FILE", help="Write a copy with the wrong labels put right.")
    ] = None,
    labels: Annotated[
        str | None,
        Option(metavar="WORDS", help="What 0, 1 and 2 mean: neutral,entailment,contradiction."),
    ] = None,
    as_json: AsJson = False,
    force: Force = False,
) -> None:
    """List the rows of a dataset whose label is wrong, each with its proof."""
    from pcsubq.api.audit import audit
    from pcsubq.views.audit import audit_lines

    result = audit(dataset, corrected=corrected, labels=labels, force=force)
    if as_json:
        print(json.dumps(result.to_dict()))
    else:
        for line in audit_lines(result, min(100, max(40, shutil.get_terminal_size().columns))):
            print(line)
    if corrected:
        kept = " Undecided rows keep their labels." if result.undecided else ""
        print(printable(f"Wrote the corrected copy to {corrected}.{kept}"), file=sys.stderr)
