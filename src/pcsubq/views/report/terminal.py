"""A report's tables in the terminal."""

from collections.abc import Iterator, Sequence

from rich import box
from rich.console import Console, Group, RenderableType
from rich.table import Table as RichTable
from rich.text import Text

from pcsubq.views.report.document import Document
from pcsubq.views.report.tables import Table
from pcsubq.views.text import printable

_UNBOUNDED = 400


def show(document: Document) -> None:
    console = Console()
    if not console.is_terminal:
        console.width = _UNBOUNDED  # A file or a pipe gets each line whole.
    console.print(_drawn(document))


def to_text(document: Document) -> str:
    console = Console(width=_UNBOUNDED, color_system=None, force_jupyter=False)
    with console.capture() as capture:
        console.print(_drawn(document))
    return capture.get().rstrip()


def _drawn(document: Document) -> Group:
    parts: list[RenderableType] = [_text(line, "bold") for line in document.descriptions]
    parts += [_text(line, "yellow") for line in document.warnings]
    for table in document.tables:
        parts += _table(table) if not parts else ["", *_table(table)]
    return Group(*parts)


def _table(table: Table) -> Iterator[RenderableType]:
    drawn = RichTable(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 1, 0, 0))
    for position, column in enumerate(table.columns):
        is_text = position < table.text_columns
        # Only names may wrap, and nothing is ever cut short: a name carries its run's marks.
        drawn.add_column(
            _text(column),
            justify="left" if is_text else "right",
            overflow="fold",
            min_width=None if is_text else _widest(table.lines, position),
        )
    for line in table.lines:
        drawn.add_row(*map(_text, line))
    yield _text(table.title, "bold cyan")
    yield drawn
    if table.note:
        yield _text(table.note, "dim")


def _widest(lines: Sequence[Sequence[str]], position: int) -> int:
    return max((len(line[position]) for line in lines), default=0)


def _text(text: str, style: str = "") -> Text:
    return Text(printable(text), style)
