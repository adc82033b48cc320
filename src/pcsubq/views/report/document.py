"""Which tables a report holds, whatever the format."""

from collections.abc import Sequence
from dataclasses import dataclass

from pcsubq.views.report import notes, tables
from pcsubq.views.report.entries import Entry, comparisons, label_sets, ordinary
from pcsubq.views.report.tables import Table


@dataclass(frozen=True, slots=True)
class Document:
    tables: Sequence[Table]
    descriptions: Sequence[str] = ()
    warnings: Sequence[str] = ()


def summary(entries: Sequence[Entry]) -> Document:
    """Scores, steps and cost: what a run ends with."""
    return _document(entries, [*tables.summary_tables(entries), *map(tables.steps, entries)])


def full(entries: Sequence[Entry], against: Entry | None, *, breakdowns: bool) -> Document:
    """The summary, and each entry against one: by default, the one with the best F1."""
    found = list(summary(entries).tables)
    for labels in label_sets(ordinary(entries)):
        best = against or max(ordinary(entries), key=lambda e: e.scores.against(labels).f1 or 0)
        found.append(tables.paired(comparisons(entries, labels, best), labels))
    if breakdowns:
        found += [table for entry in entries for table in tables.breakdowns(entry)]
    return _document(entries, found)


def _document(entries: Sequence[Entry], found: Sequence[Table]) -> Document:
    filled = [table for table in found if table.lines]
    return Document(filled, notes.descriptions(entries), notes.warnings(entries))
