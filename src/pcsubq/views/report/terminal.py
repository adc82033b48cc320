"""A report's tables in the terminal. No cell is cut short: a name carries its run's marks."""

from collections.abc import Iterator

from rich import box
from rich.cells import cell_len
from rich.console import Console, Group, RenderableType
from rich.table import Table as RichTable
from rich.text import Text

from pcsubq.views.report.cells import UNDEFINED, Table
from pcsubq.views.report.document import Document
from pcsubq.views.text import printable

_UNBOUNDED = 400
_GAP = 2  # between columns
_LONGEST_WORD = 30  # a longer one may be broken


def show(document: Document) -> None:
    console = Console()
    if not console.is_terminal:
        console.width = _UNBOUNDED  # A file or a pipe gets each line whole.
    console.print(_drawn(document, console.width))


def to_text(document: Document, width: int = _UNBOUNDED) -> str:
    console = Console(width=width, color_system=None, force_jupyter=False)
    with console.capture() as capture:
        console.print(_drawn(document, width))
    return capture.get().rstrip()


def _drawn(document: Document, width: int) -> Group:
    parts: list[RenderableType] = [_text(line, "bold") for line in document.descriptions]
    parts += [_text(line, "yellow") for line in document.warnings]
    for table in document.tables:
        parts += [""] * bool(parts)
        parts += [_text(table.title, "bold cyan"), *_grids(table, width)]
        parts += [_text(table.note, "dim")] * bool(table.note)
    return Group(*parts)


def _grids(table: Table, width: int) -> Iterator[RenderableType]:
    """The table or, if it is too wide, its first columns with the others beneath them."""
    names, last = table.text_columns, len(table.columns)
    count = last
    while count > names + 1 and sum(_widths(table.only(range(count)), width)) > _room(count, width):
        count -= 1
    yield _grid(table.only(range(count)), width)
    if count < last:
        yield ""
        yield from _grids(table.only([*range(names), *range(count, last)]), width)


def _grid(table: Table, width: int) -> RichTable:
    grid = RichTable(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 1, 0, 0))
    for place, (column, cells) in enumerate(zip(table.columns, _widths(table, width), strict=True)):
        is_text = place < table.text_columns
        grid.add_column(
            _text(column), justify="left" if is_text else "right", overflow="fold", width=cells
        )
    for line in table.lines:
        if set(line[table.text_columns :]) != {UNDEFINED}:
            grid.add_row(*map(_text, line))
    return grid


def _widths(table: Table, width: int) -> list[int]:
    """Headings wrap first, and then names, as far as they must. Numbers never do."""
    columns = [
        list(map(printable, cells)) for cells in zip(table.columns, *table.lines, strict=True)
    ]
    widths = [max(map(cell_len, column)) for column in columns]
    for place in reversed(range(len(columns))):
        heading, *cells = columns[place]
        whole = " ".join(cells).split() if place < table.text_columns else cells
        least = min(_LONGEST_WORD, max(map(cell_len, [*heading.split(), *whole])))
        excess = sum(widths) - _room(len(widths), width)
        widths[place] = max(least, widths[place] - max(0, excess))
    return widths


def _room(columns: int, width: int) -> int:
    return width - _GAP * (columns - 1)


def _text(text: str, style: str = "") -> Text:
    return Text(printable(text), style)
