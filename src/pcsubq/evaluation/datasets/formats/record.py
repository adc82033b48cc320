"""What all formats share: a record, and the rule that says whether its columns hold a problem."""

import codecs
import re
import shutil
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any, Protocol, TextIO

from pcsubq.errors import InputError

WHOLE_PROBLEM = ("input", "query")  # the first of these that a file has holds both texts
NEEDED = "a column `input`, or the two columns `premise` and `hypothesis`"
CHUNK = 1 << 18  # characters read at a time


@dataclass(slots=True)
class Record:
    """One entry of a file, or the `fault` that keeps it from being read."""

    line: int  # from 1; in Parquet, the row
    cells: Mapping[str, Any]  # by column, as the file spells it
    span: tuple[int, int] = (0, 0)  # its characters, in a text file
    fault: str | None = None


# A record, and the new values of some of its cells.
Change = tuple[Record, Mapping[str, Any]]


class RecordFile(Protocol):
    @property
    def unit(self) -> str:
        """What `Record.line` counts: "line" or "row"."""

    def __iter__(self) -> Iterator[Record]: ...

    def copy(self, target: Path, changes: Iterable[Change]) -> None:
        """Write the file again with these changes, which come in the file's order."""


@lru_cache(maxsize=1024)
def plain_name(column: str) -> str:
    """A column's name, whatever its case and spacing: " Gold Label" is `gold_label`."""
    return re.sub(r"[\s-]+", "_", unicodedata.normalize("NFKC", column).strip().casefold())


def holds_problem(columns: Iterable[str]) -> bool:
    names = set(map(plain_name, columns))
    return not names.isdisjoint(WHOLE_PROBLEM) or {"premise", "hypothesis"} <= names


@contextmanager
def open_text(path: Path) -> Iterator[TextIO]:
    try:
        with path.open(encoding="utf-8-sig", newline="") as file:
            yield file
    except UnicodeDecodeError:
        raise InputError(f"{path} is not UTF-8 text. Save it again as UTF-8.") from None


class Edit(Protocol):
    def __call__(self, old_text: str, cells: Mapping[str, Any], /) -> str: ...


def splice(source: Path, target: Path, changes: Iterable[Change], edit: Edit) -> None:
    """Copy a text file, so that every byte outside the changed records stays as it is."""
    with source.open("rb") as raw:
        encoding = "utf-8-sig" if raw.read(3) == codecs.BOM_UTF8 else "utf-8"
    with open_text(source) as old, target.open("w", encoding=encoding, newline="") as new:
        position = 0
        for record, cells in changes:
            start, end = record.span
            for offset in range(position, start, CHUNK):
                new.write(old.read(min(CHUNK, start - offset)))
            new.write(edit(old.read(end - start), cells))
            position = end
        shutil.copyfileobj(old, new)
