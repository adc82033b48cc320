"""Which tables a report holds, whatever the format."""

from collections.abc import Sequence
from dataclasses import dataclass

from pcsubq.views.report import notes, tables
from pcsubq.views.report.cells import Table
from pcsubq.views.report.entries import Entry, best, chains, comparisons, label_sets, ordinary

MOST_CHAINS_IN_SUMMARY = 2


@dataclass(frozen=True, slots=True)
class Document:
    tables: Sequence[Table]
    descriptions: Sequence[str] = ()
    warnings: Sequence[str] = ()


def summary(entries: Sequence[Entry]) -> Document:
    """Scores and cost: what a run ends with. Many chains' steps would scroll those away."""
    stepped = chains(entries) if len(chains(entries)) <= MOST_CHAINS_IN_SUMMARY else []
    return _document(entries, [*tables.summary_tables(entries), *map(tables.steps, stepped)])


def full(entries: Sequence[Entry], against: Entry | None, *, breakdowns: bool) -> Document:
    """Also every chain's steps, and each entry against one: by default, that with the best F1."""
    found = [*tables.summary_tables(entries), *map(tables.steps, chains(entries))]
    for labels in label_sets(ordinary(entries)):
        base = against or best(ordinary(entries), labels)
        found.append(tables.paired_with(base, comparisons(entries, labels, base), labels))
    if breakdowns:
        found += [table for entry in entries for table in tables.breakdowns(entry)]
    return _document(entries, found)


def _document(entries: Sequence[Entry], found: Sequence[Table]) -> Document:
    filled = [table for table in found if table.lines]
    return Document(filled, notes.descriptions(entries), notes.warnings(entries))
