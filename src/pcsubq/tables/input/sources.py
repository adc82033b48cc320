"""Opens a table, in whichever form it came, as rows that can be read more than once."""

import csv
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from io import BytesIO, TextIOWrapper
from itertools import islice
from os import PathLike
from pathlib import Path
from typing import IO, Any

import pyarrow as pa

from pcsubq.errors import InputError
from pcsubq.tables.input.matrix import LONGEST_MATRIX, Grid, Matrix, is_figure, read_matrix

_WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
_SEPARATORS = "\t;|, "  # of two that split the lines as well, the first is meant
_BATCH_ROWS = 32_768


@dataclass(frozen=True)
class Rows:
    """A table's column names, and a function that reads some of its columns in batches."""

    names: tuple[str, ...]
    batches: Callable[[Sequence[str]], Iterable[pa.Table]]


@dataclass(frozen=True)
class _File:
    """A file on disk, or one whose `content` is in memory."""

    path: Path
    content: bytes | None = None

    def __str__(self) -> str:
        return str(self.path)

    def open(self) -> IO[bytes]:
        return self.path.open("rb") if self.content is None else BytesIO(self.content)

    def text(self) -> IO[str]:
        return TextIOWrapper(self.open(), encoding="utf-8-sig")

    def for_arrow(self) -> Any:
        return self.path if self.content is None else pa.BufferReader(self.content)


def _as_file(table: object) -> _File | None:
    if isinstance(table, BytesIO):
        return _File(Path(getattr(table, "name", "The file")), table.getvalue())
    if not isinstance(table, str | PathLike):
        return None
    if not (path := Path(table)).is_file():
        raise InputError(f"{path} is not a file." if path.exists() else f"There is no file {path}.")
    return _File(path)


def open_table(
    table: object, *, rows: int | None = None, sheet: str | None = None
) -> Rows | Matrix:
    """Open a file, a data frame or a mapping of columns. `rows` is a matrix's sample size."""
    file = _as_file(table)
    suffix = file.path.suffix.lower() if file else ""
    if sheet is not None and suffix not in _WORKBOOKS:
        raise InputError("`sheet=` is for workbooks, and this table is not one.")
    if file is None:
        opened = _of_frame(table, rows)
    elif suffix in (".parquet", ".pq"):
        opened = _of_parquet(file)
    elif suffix in _WORKBOOKS:
        opened = _of_workbook(file, sheet, rows)
    else:
        opened = _of_text(file, rows)
    if rows is not None and isinstance(opened, Rows):
        raise InputError(
            "`rows=` is the sample size of a correlation matrix, and this table is not one. A "
            "matrix names the variables in its first line or column, and has a row for each."
        )
    return opened


def _of_frame(frame: Any, rows: int | None) -> Rows | Matrix:
    pandas = sys.modules.get("pandas")
    if pandas and isinstance(frame, pandas.DataFrame):
        header = [str(name) for name in frame.columns]
        if len(frame) == len(header) and [str(name) for name in frame.index] == header:
            lines = ([str(cell) for cell in line] for line in frame.itertuples())
            if matrix := read_matrix([["", *header], *lines], rows):
                return matrix
        return _of_arrays(header, [_array(cells) for _, cells in frame.items()])
    if isinstance(frame, Mapping):
        return _of_arrays([str(name) for name in frame], [*map(_array, frame.values())])
    if hasattr(frame, "__arrow_c_stream__"):
        table = pa.table(frame)
        return _of_arrays(table.column_names, table.columns)
    raise InputError(
        "The table must be a file's path, a data frame, or a mapping from names to columns, not "
        f"{type(frame).__name__}."
    )


def _array(cells: Any) -> pa.Array:
    if isinstance(cells, str) or not isinstance(cells, Iterable):
        raise InputError(f"Each column must be a sequence of values, not {cells!r:.60}.")
    try:
        return pa.array(cells, from_pandas=True)
    except (pa.ArrowInvalid, pa.ArrowTypeError):  # It mixes numbers and text.
        return pa.array([None if cell is None else str(cell) for cell in cells])


def _of_arrays(header: Sequence[str], arrays: Sequence[pa.Array]) -> Rows:
    places = _places(header)
    if len(lengths := {len(array) for array in arrays}) > 1:
        raise InputError(f"The columns have from {min(lengths)} to {max(lengths)} values each.")
    table = pa.table({name: arrays[place] for name, place in places.items()})

    def batches(names: Sequence[str]) -> Iterator[pa.Table]:
        for start in range(0, len(table), _BATCH_ROWS):
            yield table.select(names).slice(start, _BATCH_ROWS)

    return Rows(tuple(places), batches)


def _of_parquet(file: _File) -> Rows:
    import pyarrow.parquet as pq

    try:
        header = pq.read_schema(file.for_arrow()).names
    except pa.ArrowInvalid as error:
        raise InputError(f"{file} can't be read as Parquet: {error}") from error
    places = _places(["" if name.startswith("__index_level_") else name for name in header])

    def batches(names: Sequence[str]) -> Iterator[pa.Table]:
        stored = [header[places[name]] for name in names]
        with pq.ParquetFile(file.for_arrow(), pre_buffer=False) as stored_file:
            for batch in stored_file.iter_batches(_BATCH_ROWS, columns=stored):
                yield pa.table(batch.select(stored).columns, names=names)

    return Rows(tuple(places), batches)


def _of_workbook(file: _File, sheet: str | None, rows: int | None) -> Rows | Matrix:
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        with file.open() as stream, CalamineWorkbook.from_filelike(stream) as book:
            sheets = {
                name: book.get_sheet_by_name(name, load_merged_cells=False)
                for name in book.sheet_names
            }
            filled = [name for name, cells in sheets.items() if cells.width > 1]
            if sheet not in sheets and (sheet is not None or len(filled) != 1):
                raise InputError(
                    f"{file} has the sheets {', '.join(sheets)}. Choose with `sheet=`."
                )
            lines = sheets[sheet or filled[0]].to_python()
    except CalamineError as error:
        raise InputError(f"{file} can't be read as a workbook: {error}") from error
    grid = [[_typed(cell) for cell in line] for line in lines]
    if matrix := read_matrix(grid, rows):
        return matrix
    start = _header_line(file, grid[:LONGEST_MATRIX])
    body = [line for line in grid[start + 1 :] if any(line)]
    columns = [pa.array([line[at] for line in body], pa.string()) for at in range(len(grid[start]))]
    return _of_arrays(grid[start], columns)


def _typed(cell: object) -> str:
    """A workbook's cell, as it would have been typed."""
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)


def _of_text(file: _File, rows: int | None) -> Rows | Matrix:
    from pyarrow import csv as arrow_csv

    try:
        with file.text() as text:
            lines = [line.rstrip("\n") for line in islice(text, LONGEST_MATRIX + 1)]
        grids = {mark: _split(lines, mark) for mark in _SEPARATORS}
    except (UnicodeDecodeError, csv.Error) as error:
        raise InputError(f"{file} is not UTF-8 text. Save it as CSV in UTF-8.") from error
    for grid in grids.values():
        if matrix := read_matrix(grid, rows):
            return matrix
    separator = max(grids, key=lambda mark: _evenness(grids[mark]))
    grid = grids[separator]
    start = _header_line(file, grid)
    width = _usual_width(grid)
    if separator == " " and any("  " in line or line != line.strip() for line in lines[start:]):
        return _of_aligned(file, start, width)
    header = grid[start][:width]
    # R leaves the row names' column out of the header.
    places = _places([""] * (width - len(header)) + header)
    misfits: list[Any] = []

    def on_misfit(row: Any) -> str:
        if row.text.strip(f" {separator}"):
            misfits.append(row)
        return "error" if misfits else "skip"

    def batches(names: Sequence[str]) -> Iterator[pa.Table]:
        wanted = [str(places[name]) for name in names]
        numbered = [str(place) for place in range(width)]
        try:
            with arrow_csv.open_csv(
                file.for_arrow(),
                arrow_csv.ReadOptions(
                    skip_rows=start + 1, column_names=numbered, use_threads=False
                ),
                arrow_csv.ParseOptions(
                    delimiter=separator, newlines_in_values=True, invalid_row_handler=on_misfit
                ),
                arrow_csv.ConvertOptions(
                    column_types=dict.fromkeys(wanted, pa.string()), include_columns=wanted
                ),
            ) as reader:
                yield from (pa.table(batch.columns, names=names) for batch in reader)
        except pa.ArrowInvalid as error:
            if misfits:
                raise _misfit(file, misfits[0].text, misfits[0].actual_columns, width) from error
            raise InputError(f"{file} can't be read as a table in UTF-8: {error}") from error

    return Rows(tuple(places), batches)


def _of_aligned(file: _File, start: int, width: int) -> Rows:
    """Columns that runs of spaces line up, as a program prints them."""
    with file.text() as text:
        lines = text.read().splitlines()[start:]
    header, *body = filter(None, _split(lines, " "))
    for cells in body:
        if len(cells) != width:
            raise _misfit(file, " ".join(cells), len(cells), width)
    columns = [pa.array([cells[at] for cells in body], pa.string()) for at in range(width)]
    return _of_arrays([""] * (width - len(header)) + header, columns)


def _misfit(file: _File, line: str, cells: int, width: int) -> InputError:
    return InputError(f"{file} has {width} columns, but this row has {cells}: {line[:200]}")


def _split(lines: Iterable[str], separator: str) -> Grid:
    return [
        next(csv.reader([line.strip(" ")], delimiter=separator, skipinitialspace=True))
        for line in lines
    ]


def _usual_width(grid: Grid) -> int:
    widths = Counter(len(cells) for cells in grid if any(cells))
    return max(widths, key=lambda width: (widths[width], width), default=0)


def _evenness(grid: Grid) -> int:
    """Nearly how many lines a separator splits into the same number of cells, if it splits them."""
    width = _usual_width(grid)
    return sum(len(cells) == width for cells in grid) * 5 // (len(grid) + 1) + 1 if width > 1 else 0


def _header_line(file: _File, grid: Grid) -> int:
    """The first line that has a cell for each column. Titles and notes may stand above it."""
    width = _usual_width(grid)
    if width < 2:
        raise InputError(f"{file} has only one column." if width else f"{file} is empty.")
    fullest = max(sum(map(bool, cells)) for cells in grid if len(cells) == width)
    for number, cells in enumerate(grid):
        filled = [cell for cell in cells if cell.strip()]
        if len(filled) >= max(2, fullest - 1) and len(cells) >= width - 1:
            if is_figure(filled[0]) or sum(map(is_figure, filled)) * 2 > len(filled):
                raise InputError(
                    f"{file} needs a first row that names its columns. It begins: "
                    f"{', '.join(filled)[:100]}"
                )
            return number
    raise InputError(f"{file} has only one column.")


def _places(header: Sequence[str]) -> dict[str, int]:
    """Each column's place, by name. One with no name holds row labels, or nothing."""
    names = [" ".join(cell.lstrip("\ufeff").split()) for cell in header]
    for name, count in Counter(filter(None, names)).items():
        if count > 1:
            raise InputError(f"The table has two columns named {name}. Rename or remove one.")
    return {name: place for place, name in enumerate(names) if name}
