"""`pcsubq report`"""

import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from pcsubq.cli import common


class Format(StrEnum):
    CSV = "csv"
    MARKDOWN = "markdown"
    LATEX = "latex"


def command(
    folders: Annotated[list[Path], Argument(metavar="DIR...", help="Folders that eval wrote.")],
    out: Annotated[
        list[Path] | None,
        Option(
            "--out",
            "-o",
            metavar="FILE",
            help="A .html, .csv, .md or .tex file; repeat it for several. "
            "Default: report.html, in the run's folder if there is just one.",
        ),
    ] = None,
    format: Annotated[
        Format | None,
        Option(case_sensitive=False, help="Print this, and write no file but those in --out."),
    ] = None,
    against: Annotated[
        str | None,
        Option(metavar="STRATEGY|DIR", help="What to compare the rest with. Default: the best F1."),
    ] = None,
    force: common.Force = False,
) -> None:
    """Show runs side by side, and write one HTML file with their charts and traces."""
    from pcsubq.api.report import Report

    report = Report(folders, against)
    if format:
        sys.stdout.write(report.render(format))
    else:
        report.show()
    files = out or ([] if format else [report.default_page()])
    report.save(*files, force=force)
    if files:
        print(f"\nWrote {', '.join(map(str, files))}", file=sys.stderr)
