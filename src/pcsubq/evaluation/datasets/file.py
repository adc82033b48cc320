"""A dataset in a file: checked whole when it is opened, and streamed from then on."""

import hashlib
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from pcsubq.causal.statements import Verdict
from pcsubq.errors import InputError
from pcsubq.evaluation.datasets.columns import Cells
from pcsubq.evaluation.datasets.formats import open_records
from pcsubq.evaluation.datasets.formats.record import Change, Record
from pcsubq.evaluation.datasets.labels import (
    Code,
    Mark,
    infer_code,
    is_blank,
    is_number,
    parse_code,
    restyle,
)
from pcsubq.evaluation.datasets.row import Row

MAX_KINDS = 100  # of fault spelled out in one message; the lines of the rest are still listed
_UNEXPLAINED = (
    "the labels are 0, 1 and 2, and datasets disagree on what those mean; add a column `verdict` "
    'of words, or name them in order, as in `labels="neutral,entailment,contradiction"`'
)


class FileDataset:
    """`labels` says what 0, 1 and 2 mean. `two_labels` reads three labels as 0 and 1."""

    def __init__(
        self,
        path: Path,
        *,
        name: str | None = None,
        labels: str | None = None,
        two_labels: bool = False,
    ) -> None:
        self.path = path
        self.name = name or path.name
        self._two_labels = two_labels
        self._stamp = _stamp(path)
        self._records = open_records(path)
        self._length, self._code = self._check(parse_code(labels) if labels else None)
        with path.open("rb") as file:
            self.sha256 = hashlib.file_digest(file, "sha256").hexdigest()

    def __len__(self) -> int:
        return self._length

    def __iter__(self) -> Iterator[Row]:
        for index, record in enumerate(self._unchanged_records()):
            cells = Cells(record.cells)
            label, verdict = self._meaning(*cells.marks())
            yield Row(
                index,
                *cells.texts(),
                label,
                None if self._two_labels else verdict,
                cells.stated(),
                cells.closed(),
                *cells.story(),
                record.line,
                cells.hidden_causes(),
            )

    def _meaning(
        self, mark: Mark | None, word: Verdict | None
    ) -> tuple[int | None, Verdict | None]:
        if mark is None:
            return (word.label if word else None), word
        if isinstance(mark, Verdict):
            return mark.label, mark
        if self._code and is_number(mark):
            return self._code[mark].label, self._code[mark]
        return int(mark), word

    def write_corrected(self, target: Path, verdicts: Mapping[int, Verdict]) -> None:
        """Copy the file, with these rows' labels rewritten in the style that they had."""

        def changes() -> Iterator[Change]:
            for index, record in enumerate(self._unchanged_records()):
                if index in verdicts:
                    columns = filter(None, Cells(record.cells).label_columns())
                    cells = {
                        column: restyle(record.cells[column], verdicts[index], self._code)
                        for column in columns
                        if not is_blank(record.cells[column])
                    }
                    yield record, cells

        self._records.copy(target, changes())

    def _unchanged_records(self) -> Iterator[Record]:
        self._refuse_change()
        for index, record in enumerate(self._records):
            if record.fault or index % 1000 == 999:
                self._refuse_change()
            yield record
        self._refuse_change()

    def _refuse_change(self) -> None:
        if _stamp(self.path) != self._stamp:
            raise InputError(f"{self.path} changed while it was being read. Try again.")

    def _check(self, code: Code | None) -> tuple[int, Code | None]:
        """Count the rows and find what their numbers mean, or report every bad one."""
        faults: dict[str, array[int]] = defaultdict(lambda: array("L"))
        numbered: dict[tuple[int, Verdict | None], array[int]] = defaultdict(lambda: array("L"))
        length = 0
        for record in self._records:
            length += 1
            try:
                number, verdict = _check_record(record)
            except InputError as error:
                known = str(error) in faults or len(faults) < MAX_KINDS
                faults[str(error) if known else "other faults"].append(record.line)
            else:
                if number is not None:
                    numbered[number, verdict].append(record.line)
        if not length:
            raise InputError(f"{self.path} has no rows.")
        code = code or infer_code(Counter({pair: len(lines) for pair, lines in numbered.items()}))
        for (number, verdict), lines in numbered.items():
            if code is None or (number in code and verdict in (None, code[number])):
                continue
            if verdict:
                faults[f"the label {number} doesn't go with the word beside it"].extend(lines)
            elif code or number == 2:
                faults[_UNEXPLAINED].extend(lines[:1])
        if faults:
            raise InputError(self._describe(faults))
        return length, code

    def _describe(self, faults: Mapping[str, Sequence[int]]) -> str:
        count = sum(map(len, faults.values()))
        report = [f"{self.path} has {count:,} bad row{'s' * (count > 1)}:"]
        for fault, lines in sorted(faults.items(), key=lambda item: min(item[1])):
            unit = self._records.unit + "s" * (len(lines) > 1)
            report.append(f"  {unit} {_ranges(sorted(lines))}: {fault}")
        return "\n".join(report)


def _check_record(record: Record) -> tuple[int | None, Verdict | None]:
    """Raise for any fault. Return the label if it is a number, and the word beside it."""
    if record.fault:
        raise InputError(record.fault)
    cells = Cells(record.cells)
    cells.texts()
    cells.closed()
    cells.hidden_causes()
    cells.stated()
    mark, verdict = cells.marks()
    if isinstance(mark, Verdict) and verdict not in (None, mark):
        raise InputError(f"its two labels disagree: one means {mark}, the other {verdict}")
    return int(mark or 0) if is_number(mark) else None, verdict


def _ranges(numbers: Iterable[int]) -> str:
    """Ascending numbers in short: "2, 5-8"."""
    runs: list[list[int]] = []
    for number in numbers:
        if runs and number <= runs[-1][1] + 1:
            runs[-1][1] = number
        else:
            runs.append([number, number])
    return ", ".join(str(first) if first == last else f"{first}-{last}" for first, last in runs)


def _stamp(path: Path) -> tuple[int, int]:
    status = path.stat()
    return status.st_size, status.st_mtime_ns
