"""`pcsubq discover`"""

import json
import os
import sys
from pathlib import Path
from typing import Any

from click import Argument

from pcsubq.cli import common
from pcsubq.cli.ask import check_graph_files
from pcsubq.cli.common import PATH, Option, section, subcommand
from pcsubq.cli.saving import save_graphs
from pcsubq.cli.wording import with_flags
from pcsubq.errors import InputError


@subcommand(
    "discover",
    Argument(["table"]),
    Argument(["hypothesis"], required=False),
    Option("--know", "TEXT_OR_FILE", "What is known already, or a whole graph to check."),
    common.HIDDEN_CAUSES,
    common.JSON,
    common.FORCE,
    Option("--seed", "N", "Another seed draws other resamples.", default=0),
    *section(
        "Table",
        Option("--columns", "A,B,C", "Use only these columns."),
        Option("--without", "A,B,C", "Leave these columns out.", multiple=True),
        Option(
            "kinds --kind",
            "NAME=KIND",
            "Take a column as number, yes/no, ordered, category, or a scale such as "
            "'low<medium<high'. Repeat it for several.",
            multiple=True,
        ),
        Option("--rows", "N", "The sample size of a correlation matrix.", type=int),
        Option("--sheet", "NAME", "The sheet of a workbook."),
    ),
    *section(
        "Output",
        common.SETTLE,
        Option("--full", None, "Cut no list short."),
        Option(
            "--graph",
            "FILE",
            "Save it: .svg, .png, .pdf, .tex, .dot, .mmd, .dagitty.",
            type=PATH,
            multiple=True,
        ),
        Option(
            "--marks", "FILE", "Save the marks, a PAG, in the same way.", type=PATH, multiple=True
        ),
        Option("--premise", "FILE", "Save the findings as a premise for `pcsubq ask`.", type=PATH),
        Option("--best-fit", None, "Make that premise the single best fit, for PC's steps."),
    ),
)
def command(
    table: str,
    hypothesis: str | None,
    as_json: bool,
    full: bool,
    settle: bool,
    graph: tuple[Path, ...],
    marks: tuple[Path, ...],
    premise: Path | None,
    best_fit: bool,
    force: bool,
    **options: Any,
) -> None:
    """Answer a causal question from a table of data.

    TABLE is a CSV, TSV, Parquet or Excel file, a correlation matrix, or the word sample.
    HYPOTHESIS is any question that ask takes; with none, you get all that the data show.

    \b
      pcsubq discover sample "Does blood pressure cause artery damage?"
    """
    from pcsubq.api.discover import discover
    from pcsubq.files import check_output, replacing
    from pcsubq.views.answer.from_data import TableSections
    from pcsubq.views.answer.terminal import show

    if best_fit and not premise:
        raise InputError("--best-fit goes with --premise FILE.")
    named = (table, options["know"])
    sources = [Path(each) for each in named if each and os.path.isfile(each)]  # noqa: PTH113
    check_graph_files(graph + marks, force=force, source=None)
    for path in filter(None, (*graph, *marks, premise)):
        check_output(path, force=force, inputs=sources)

    answer = discover(table, hypothesis, **options)
    # The files come first, so that they are written even if the reader of a pipe has gone.
    if premise:
        text = answer.premise(best_fit=best_fit)
        with replacing(premise) as draft:
            draft.write_text(f"{text}\n", encoding="utf-8")
        what = "single best fit, which settles more than the data do," if best_fit else "findings"
        print(f"Saved the {what} to {premise}", file=sys.stderr)
    save_graphs(answer, graph, marks, force=force)
    if as_json:
        data = answer.to_dict(full=full, settle=settle)
        print(json.dumps(data | {"notes": [*map(with_flags, data["notes"])]}))
    else:
        sections = TableSections(answer.data, answer.graph_check, full=full, settle=settle)
        show(sections.whole(answer), with_flags)
