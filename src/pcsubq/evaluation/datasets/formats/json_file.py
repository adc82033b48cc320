"""JSON Lines, and JSON that holds a list of objects. The content decides which, not the suffix."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, TextIO

from pcsubq.evaluation.datasets.formats.record import (
    CHUNK,
    Change,
    Record,
    holds_problem,
    open_text,
    splice,
)

MAX_ITEM = 50_000_000  # characters

# The list is the whole file, or stands under a key after any plain values: {"v": 1, "data": [{
_STRING = r'"(?:[^"\\]|\\.)*+"'
_LIST_START = re.compile(
    rf"\s*(?:\[|(?P<wrapper>\{{\s*(?:{_STRING}\s*:\s*(?:{_STRING}|[\w.+-]++)\s*,\s*)*+"
    rf'"(?:data|rows|problems|examples|items|records|samples|test)"\s*:\s*)\[(?=\s*\{{))'
)
_GAP = re.compile(r"[\s,]*")
_DECODER = json.JSONDecoder()


class JsonFile:
    unit = "line"

    def __init__(self, path: Path) -> None:
        self._path = path

    def __iter__(self) -> Iterator[Record]:
        with open_text(self._path) as file:
            head = file.read(CHUNK)
            file.seek(0)
            opening = _LIST_START.match(head)
            if opening and not _begins_with_problem(head):
                yield from _items(file, opening.end(), in_list=True)
            elif head.lstrip().partition("\n")[0].strip() == "{":
                yield from _items(file, 0, in_list=False)
            else:
                yield from _lines(file)

    def copy(self, target: Path, changes: Iterable[Change]) -> None:
        splice(self._path, target, changes, _edit)


def _begins_with_problem(head: str) -> bool:
    try:
        first = _DECODER.raw_decode(head.lstrip())[0]
    except (ValueError, RecursionError):
        return False
    return isinstance(first, dict) and holds_problem(first)


def _lines(file: TextIO) -> Iterator[Record]:
    end = 0
    for number, line in enumerate(file, start=1):
        start, end = end, end + len(line)
        if not line.isspace():
            try:
                yield _record(number, json.loads(line), (start, end))
            except (ValueError, RecursionError) as error:
                yield _invalid(number, error)


def _items(file: TextIO, skipped: int, *, in_list: bool) -> Iterator[Record]:
    """Objects that may each take many lines. Only a chunk of the file is held at a time."""
    line = file.read(skipped).count("\n") + 1
    text, offset, cursor = "", skipped, 0  # `text` begins `offset` characters into the file
    while True:
        start = _skip(text, cursor)
        line, cursor = line + text.count("\n", cursor, start), start
        if in_list and text.startswith("]", start):
            rest = (text[start + 1 :] + file.read(CHUNK)).strip()
            if "[" in rest or rest.startswith("{"):
                yield Record(line, {}, fault="more data follows the list of problems")
            return
        try:
            value, cursor = _DECODER.raw_decode(text, start)
        except (ValueError, RecursionError) as error:
            # The item may only be cut short by the chunk's end. Doubling keeps this linear.
            held = len(text) - start
            if held < MAX_ITEM and (more := file.read(max(CHUNK, held))):
                text, offset, cursor = text[start:] + more, offset + start, 0
                continue
            if held or in_list:
                yield _invalid(line + text.count("\n", start, getattr(error, "pos", start)), error)
            return
        yield _record(line, value, (offset + start, offset + cursor))
        line += text.count("\n", start, cursor)


def _record(line: int, value: object, span: tuple[int, int]) -> Record:
    if isinstance(value, dict):
        return Record(line, value, span)
    return Record(line, {}, fault="it is not a JSON object")


def _invalid(line: int, error: Exception) -> Record:
    return Record(line, {}, fault=f"it is not valid JSON ({getattr(error, 'msg', 'too large')})")


def _edit(old_text: str, cells: Mapping[str, Any]) -> str:
    """Put new values in the place of the object's own, and leave its spacing alone."""
    pieces, kept, cursor = [], 0, old_text.index("{") + 1
    while old_text[cursor := _skip(old_text, cursor)] != "}":
        key, cursor = _DECODER.raw_decode(old_text, cursor)
        start = _skip(old_text, old_text.index(":", cursor) + 1)
        cursor = _DECODER.raw_decode(old_text, start)[1]
        if key in cells:
            pieces += [old_text[kept:start], json.dumps(cells[key])]
            kept = cursor
    return "".join(pieces) + old_text[kept:]


def _skip(text: str, cursor: int) -> int:
    """The place of the next value or bracket."""
    gap = _GAP.match(text, cursor)
    return gap.end() if gap else cursor
