"""`pcsubq audit`."""

import json
import shutil
import sys
from pathlib import Path
from typing import Annotated

from typer import Argument

from pcsubq.cli.common import AsJson, Force, value
from pcsubq.cli.eval import DATASETS, Labels
from pcsubq.views.text import printable


def command(
    dataset: Annotated[str, Argument(help=DATASETS)],
    corrected: Annotated[
        Path | None, value("FILE", "Write a copy with the wrong labels put right.")
    ] = None,
    labels: Labels = None,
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
