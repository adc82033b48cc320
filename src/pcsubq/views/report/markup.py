"""A report as Markdown, LaTeX or CSV. Names from users stay text in each."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from typing import Any

from pcsubq.evaluation.scores.flips import Flip
from pcsubq.evaluation.scores.steps import flat_lapses
from pcsubq.views.latex import escape_latex
from pcsubq.views.report.cells import Table
from pcsubq.views.report.document import Document
from pcsubq.views.report.entries import Entry, short_paths
from pcsubq.views.text import printable

# A bracket is inert unless "(" or "[" follows its partner, which keeps intervals readable.
_MARKDOWN_ACTIVE = re.compile(r"[\\`*_<>|~$&#!@]|\](?=[(\[:])|:(?=//)|(?<=www)\.")
_FORMULA_MARKS = ("=", "+", "-", "@")


def to_markdown(document: Document) -> str:
    blocks = [_markdown(line) for line in document.descriptions]
    blocks += [f"> {_markdown(line)}" for line in document.warnings]
    for table in document.tables:
        numbers = len(table.columns) - table.text_columns
        lines = [
            map(_markdown, table.columns),
            [":--"] * table.text_columns + ["--:"] * numbers,
            *(map(_markdown, line) for line in table.lines),
        ]
        grid = "\n".join(f"| {' | '.join(line)} |" for line in lines)
        blocks += [f"### {_markdown(table.title)}", grid, _markdown(table.note)]
    return "\n\n".join(filter(None, blocks)) + "\n"


def _markdown(text: str) -> str:
    return _MARKDOWN_ACTIVE.sub(lambda mark: "\\" + mark[0], _one_line(text))


def to_latex(document: Document) -> str:
    comments = [r"Needs \usepackage{booktabs}.", *map(_latex, document.descriptions)]
    comments += map(_latex, document.warnings)
    head = "\n".join(f"% {comment}" for comment in comments)
    return "\n\n".join([head, *("\n".join(_tabular(table)) for table in document.tables)]) + "\n"


def _tabular(table: Table) -> Iterator[str]:
    def line(cells: Sequence[str]) -> str:
        # The braces stop a leading "[" or "*" from being read as part of the line break before it.
        return "    {}" + " & ".join(map(_latex, cells)) + r" \\"

    alignment = ("l" * table.text_columns).ljust(len(table.columns), "r")
    yield r"\begin{table}"
    yield r"  \centering\small"
    yield rf"  \caption{{{_latex(f'{table.title}. {table.note}')}}}"
    yield rf"  \begin{{tabular}}{{{alignment}}}"
    yield from (r"    \toprule", line(table.columns), r"    \midrule")
    yield from map(line, table.lines)
    yield from (r"    \bottomrule", r"  \end{tabular}", r"\end{table}")


def _latex(text: str) -> str:
    return escape_latex(_one_line(text))


def flat_scores(entries: Sequence[Entry]) -> list[dict[str, Any]]:
    """One flat record of unrounded numbers for each entry."""
    places = short_paths([entry.folder for entry in entries])
    records = []
    for entry in entries:
        record = {"run": places[entry.folder], **asdict(entry.scores)}
        del record["steps"]
        record["no_verdict"] = sum(record["no_verdict"].values())
        for labels in ("published", "corrected"):
            scores = {k: v for k, v in record.pop(labels).items() if not k.startswith("by_")}
            for name in ("f1", "accuracy"):
                span = scores.pop(f"{name}_interval") or (None, None)
                scores[f"{name}_low"], scores[f"{name}_high"] = span
                scores[f"usable_{name}"] = scores["usable_only"][name]
            del scores["usable_only"]
            record |= {f"{labels}_{name}": value for name, value in scores.items()}
        if (corrected := entry.scores.corrected).by_flip:
            record |= {f"{flip}_accuracy": corrected.accuracy_where(flip) for flip in Flip}
            record["flip_balanced"] = corrected.flip_balanced
        graph = record.pop("graph") or {}
        for name in ("exact_match", "hamming_distance", "skeleton_f1", "arrows_f1"):
            record[f"graph_{name}"] = graph.get(name)
        record |= flat_lapses(record.pop("asked_again"))
        for step in entry.scores.steps:
            record |= {f"step_{step.number}_{name}": value for name, value in step.flat().items()}
        records.append(record)
    blank = dict.fromkeys(name for record in records for name in record)
    return [blank | record for record in records]


def to_csv(entries: Sequence[Entry]) -> str:
    records = flat_scores(entries)
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(records[0])
    writer.writerows(map(_cell, record.values()) for record in records)
    return text.getvalue()


def _cell(value: object) -> object:
    """A spreadsheet runs text that begins like a formula, unless an apostrophe comes first."""
    if not isinstance(value, str):
        return value
    text = _one_line(value)
    return f"'{text}" if text.startswith(_FORMULA_MARKS) else text


def _one_line(text: str) -> str:
    return " ".join(printable(text).split())
