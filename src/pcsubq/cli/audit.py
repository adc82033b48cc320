"""`pcsubq audit`"""

import json
import shutil
import sys
from pathlib import Path

from click import Argument

from pcsubq.cli.common import FORCE, HIDDEN_CAUSES, JSON, LABELS, PATH, Option, subcommand
from pcsubq.views.text import printable


@subcommand(
    "audit",
    Argument(["dataset"]),
    Option("--corrected", "FILE", "Write a copy with the wrong labels put right.", type=PATH),
    LABELS,
    HIDDEN_CAUSES,
    JSON,
    FORCE,
)
def command(
    dataset: str,
    corrected: Path | None,
    labels: str | None,
    hidden_causes: bool | None,
    as_json: bool,
    force: bool,
) -> None:
    """List a dataset's wrong labels, each with its proof.

    DATASET is corr2cause, corr2cause-v1, corr2cause-renamed, sample, or a file.
    """
    from pcsubq.api.audit import audit
    from pcsubq.views.audit import audit_lines

    result = audit(
        dataset, corrected=corrected, labels=labels, hidden_causes=hidden_causes, force=force
    )
    if as_json:
        print(json.dumps(result.to_dict()))
    else:
        for line in audit_lines(result, min(100, max(40, shutil.get_terminal_size().columns))):
            print(line)
    if corrected:
        kept = " Undecided rows keep their labels." if result.undecided else ""
        print(printable(f"Wrote the corrected copy to {corrected}.{kept}"), file=sys.stderr)
