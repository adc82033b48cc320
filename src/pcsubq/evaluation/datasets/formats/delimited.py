"""CSV and TSV, as spreadsheets and people save them."""

import csv
import io
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from pathlib import Path
from typing import Any

from pcsubq.errors import InputError
from pcsubq.evaluation.datasets.formats.record import (
    NEEDED,
    Change,
    Record,
    holds_problem,
    open_text,
    splice,
)

SEPARATORS = ",\t;|"
HEADER_WITHIN = 100  # lines; titles and notes may stand above it
MAX_CELL = 50_000_000  # characters


class DelimitedFile:
    unit = "line"

    def __init__(self, path: Path) -> None:
        csv.field_size_limit(max(csv.field_size_limit(), MAX_CELL))
        self._path = path
        self._header_line, self._separator, self._header = _find_header(path)

    def __iter__(self) -> Iterator[Record]:
        with open_text(self._path) as file:
            position = sum(map(len, islice(file, self._header_line)))

            def lines() -> Iterator[str]:
                nonlocal position
                for line in file:
                    position += len(line)
                    yield line.rstrip(" \r\n") + "\n"

            reader = self._reader(lines())
            while True:
                line, start = self._header_line + reader.line_num + 1, position
                try:
                    values = next(reader, None)
                except csv.Error as error:
                    yield Record(line, {}, fault=f"its quotation marks don't pair up ({error})")
                    continue
                if values is None:
                    return
                if any(map(str.strip, values)) and values != self._header:
                    yield self._record(line, values, (start, position))

    def _record(self, line: int, values: list[str], span: tuple[int, int]) -> Record:
        width = len(self._header)
        if len(values) < width or any(map(str.strip, values[width:])):
            fault = f"the header has {width} cells and this row has {len(values)}"
            if len(values) > width:
                fault += f" (put text that contains {self._separator!r} in quotation marks)"
            return Record(line, {}, fault=fault)
        return Record(line, dict(zip(self._header, values, strict=False)), span)

    def _reader(self, lines: Iterable[str]) -> Any:
        return csv.reader(lines, delimiter=self._separator, skipinitialspace=True, strict=True)

    def copy(self, target: Path, changes: Iterable[Change]) -> None:
        splice(self._path, target, changes, self._edit)

    def _edit(self, old_text: str, cells: Mapping[str, Any]) -> str:
        body = old_text.rstrip(" \r\n")
        values = next(self._reader(io.StringIO(body, newline="")))
        all_quoted = body == self._join(values, csv.QUOTE_ALL)
        for column, value in cells.items():
            values[self._header.index(column)] = value
        quoting = csv.QUOTE_ALL if all_quoted else csv.QUOTE_MINIMAL
        return self._join(values, quoting) + old_text[len(body) :]

    def _join(self, values: list[str], quoting: Any) -> str:
        text = io.StringIO()
        csv.writer(text, delimiter=self._separator, quoting=quoting).writerow(values)
        return text.getvalue().removesuffix("\r\n")


def _find_header(path: Path) -> tuple[int, str, list[str]]:
    """The first line that names a problem's columns, with the separator under which it does."""
    first = ""
    with open_text(path) as file:
        for number, line in enumerate(islice(file, HEADER_WITHIN), start=1):
            first = first or line.strip()
            for separator in SEPARATORS:
                text = line[:100_000].rstrip(f" \r\n{separator}")
                header = next(csv.reader([text], delimiter=separator, skipinitialspace=True))
                if holds_problem(header):
                    _refuse_repeats(path, header)
                    return number, separator, header
    if not first:
        raise InputError(f"{path} is empty.")
    raise InputError(f"{path} needs a header with {NEEDED}. It begins: {first[:100]}")


def _refuse_repeats(path: Path, header: list[str]) -> None:
    seen = set()
    for column in filter(str.strip, header):
        if column in seen:
            raise InputError(f"{path} has two columns named {column!r}. Rename or remove one.")
        seen.add(column)
