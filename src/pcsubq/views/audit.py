"""An audit as text for a terminal or a pipe."""

import textwrap
from collections.abc import Iterator

from pcsubq.causal.graphs.graph import Graph
from pcsubq.evaluation.audit import Audit, WrongLabel
from pcsubq.evaluation.datasets.row import Row
from pcsubq.language.writer import write_claim
from pcsubq.views.graph.legend import sign_of
from pcsubq.views.text import printable


def audit_lines(audit: Audit, width: int = 80) -> Iterator[str]:
    """Each finding, and then the counts, which stay in sight after a long list."""
    for finding in audit.wrong:
        yield from _block(_heading(finding), _details(finding), width)
    reasons: dict[str, list[Row]] = {}
    for undecided in audit.undecided:
        reasons.setdefault(undecided.reason, []).append(undecided.row)
    for reason, rows in reasons.items():
        places = ", ".join(row.place for row in rows)
        heading = f"Row{'s' * (len(rows) > 1)} {places}: undecided, so the label is not checked"
        yield from _block(heading, reason.splitlines(), width)
    yield printable(audit.summary) + "."


def _heading(finding: WrongLabel) -> str:
    row, verdict = finding.row, finding.verdict
    given = f"{row.label} ({row.verdict})" if row.verdict else row.label
    return f"Row {row.place}: labelled {given}, should be {verdict.label} ({verdict})"


def _details(finding: WrongLabel) -> list[str]:
    row, graph = finding.row, finding.graph
    # A closed premise can run to pages, and its graph says the same.
    lines = [_drawn(graph) if graph else f"Premise: {row.premise}"]
    lines.append(f"Hypothesis: {row.hypothesis}")
    if (read_as := write_claim(finding.claim)) != row.hypothesis:
        lines.append(f"Read as: {read_as}")
    lines += finding.proof
    if finding.other:
        without = finding.other.verdict
        differs = without not in (None, finding.verdict)
        lines.append(
            "This allows for hidden common causes."
            + f" Without them the verdict is {without}." * differs
        )
    return lines


def _drawn(graph: Graph) -> str:
    edges = (
        ", ".join(f"{a} {sign_of(graph, marks)} {b}" for a, b, marks in graph.edges) or "no edges"
    )
    return f"{'PAG' if graph.ancestral else 'Graph'}: {edges}"


def _block(heading: str, lines: list[str], width: int) -> Iterator[str]:
    yield from textwrap.wrap(heading, width)
    for line in map(printable, lines):
        indent = " " * (2 + len(line) - len(line.lstrip()))
        yield from textwrap.wrap(
            line.lstrip(),
            width,
            initial_indent=indent,
            subsequent_indent=indent + "    ",
            break_on_hyphens=False,
        )
    yield ""
