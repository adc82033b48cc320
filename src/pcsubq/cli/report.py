"""`pcsubq report`"""

import sys
from pathlib import Path

from click import Argument

from pcsubq.cli.common import FORCE, PATH, Option, subcommand

_OUT = (
    "A .html, .csv, .md or .tex file. Repeat it for several. "
    "Default: report.html, in the run's folder if there is just one."
)
_FORMAT = "Print the tables as csv, markdown or latex, and write no file but those in --out."
_AGAINST = "The strategy, or the folder, to compare the rest with. Default: a model's best F1."


@subcommand(
    "report",
    Argument(["folders"], nargs=-1, required=True, type=PATH),
    Option("--out -o", "FILE", _OUT, type=PATH, multiple=True),
    Option("--format", "NAME", _FORMAT),
    Option("--against", "NAME", _AGAINST),
    FORCE,
)
def command(
    folders: tuple[Path, ...],
    out: tuple[Path, ...],
    format: str | None,
    against: str | None,
    force: bool,
) -> None:
    """Show runs side by side, with charts and traces.

    FOLDERS are run folders, as eval wrote them. The charts and traces go in one HTML file.
    """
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
