"""The sections of an answer from a table."""

from collections.abc import Iterator

from pcsubq.answers.from_data.findings import TableFindings
from pcsubq.answers.from_data.graph_check import GraphCheck
from pcsubq.answers.from_data.wording import describe_columns, describe_rows, table_notes
from pcsubq.language.writer import write_statement
from pcsubq.strategies.answer import AnswerData
from pcsubq.tables.data import Data
from pcsubq.views.answer.sections import TONES, Section, Sections, as_read
from pcsubq.views.graph.legend import edge_lines


class TableSections(Sections):
    """They are not squeezed onto one screen, since how the table was taken must be seen."""

    def __init__(
        self, data: Data, check: GraphCheck | None, *, full: bool = False, settle: bool = False
    ) -> None:
        super().__init__(full=full, settle=settle)
        self.steps = False
        self._data = data
        self._check = check

    @property
    def fits_a_screen(self) -> bool:
        return False

    def opening(self, answer: AnswerData) -> Iterator[Section]:
        if self._check:
            tone = "red" if self._check.rejected else "green"
            yield Section(self._check.summary, self._cut(self._check.lines()), tone)
        if isinstance(answer.exact, TableFindings):
            yield from self._of_findings(answer.exact)
        elif answer.exact and answer.exact.question:
            title = f"If your graph is right: {answer.summary}"
            yield Section(title, [*self._cut(answer.explanation), answer.assumptions])
            yield from self.of_settling(answer.exact)
        lines = [*self._cut(describe_columns(self._data)), *table_notes(self._data)]
        yield Section(f"Table, as taken: {describe_rows(self._data)}", lines)

    def _of_findings(self, findings: TableFindings) -> Iterator[Section]:
        lines = [
            *as_read(findings),
            *findings.notes,
            findings.assumptions,
            *self.how_to_settle(findings),
        ]
        yield Section(findings.summary, lines, TONES[findings.verdict] if findings.verdict else "")
        if findings.question:
            yield from self.of_settling(findings)
            yield from self.of_question(findings)
        yield Section(
            "Graph, with the share of resamples that have each edge", self._edges(findings)
        )
        if not findings.question:
            yield from self._pairs(findings)
        if statements := findings.as_read.premise.statements:
            yield Section(
                "Knowledge, as read", [self._short(" ".join(map(write_statement, statements)))]
            )

    def _edges(self, findings: TableFindings) -> list[str]:
        graph = findings.marks if findings.hidden_causes else findings.graph
        lines = (
            f"{findings.edge_support(edge.a, edge.b):4.0%}  {line}"
            for edge, line in zip(graph.edges, edge_lines(graph), strict=True)
        )
        return self._cut(lines) or ["No edges."]

    def _pairs(self, findings: TableFindings) -> Iterator[Section]:
        causes = [
            f"{support:4.0%}  {claim.a} causes {claim.b}." for claim, support in findings.causes
        ]
        lines = self._cut(causes) or [f"None is settled. {findings.why_no_causes}"]
        yield Section("Causes, with their support", lines)
        yield Section("What follows for each pair", self._cut(map(str, findings.pairs())))
