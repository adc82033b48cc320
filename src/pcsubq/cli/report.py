"""`pcsubq report`"""

import sys
from pathlib import Path
from typing import Annotated

from typer import Argument

from pcsubq.cli import common
from pcsubq.cli.common import value

_OUT = (
    "A .html, .csv, .md or .tex file. Repeat it for several. "
    "Default: report.html, in the run's folder if there is just one."
)
_FORMAT = "Print the tables as csv, markdown or latex, and write no file but those in --out."
_AGAINST = "The strategy, or the folder, to compare the rest with. Default: the best F1."


def command(
    folders: Annotated[list[Path], Argument(help="Run folders, as eval wrote them.")],
    out: Annotated[list[Path] | None, value("FILE", _OUT, None, "--out", "-o")] = None,
    format: Annotated[str | None, value("NAME", _FORMAT)] = None,
    against: Annotated[str | None, value("NAME", _AGAINST)] = None,
    force: common.Force = False,
) -> None:
    """Show runs side by side, and write one HTML file with their charts and traces."""
    from pcsubq.api.report import Report

    report = Report(folders, against)
    if format:
        sys.stdout.write(report.render(format.lower()))
    else:
        report.show()
    files = out or ([] if format else [report.default_page()])
    report.save(*files, force=force)
    if files:
        print(f"\nWrote {', '.join(map(str, files))}", file=sys.stderr)
