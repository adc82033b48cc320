"""What kind of values each column holds, told from a sample of its cells."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from pcsubq.errors import InputError
from pcsubq.tables.input.cells import Floats, as_keys, as_labels, as_numbers
from pcsubq.tables.limits import MAX_LEVELS, MOST_CODES


class Kind(StrEnum):
    """How a column's values are taken."""

    NUMBER = "number"
    YES_NO = "yes/no"
    ORDERED = "ordered"
    CATEGORY = "category"


KindLike = str | Sequence[str]  # a kind, or a scale's levels from lowest to highest

_IDENTIFIER = re.compile(r"(?i:(^|[\W_])(id|uuid)$|^id[\W_]|^(index|row|unnamed: ?0)$)|[a-z]I[dD]$")
_DATE = r"^(\d{4}-\d\d-\d\d|\d\d?[./-]\d\d?[./-]\d{4})"
_MISSING_CODES = (-99.0, -999.0, -9999.0)


@dataclass(frozen=True)
class Column:
    """How one column was taken. One with no `kind` was left out, and its `remark` says why."""

    name: str
    kind: Kind | None
    remark: str = ""
    is_guess: bool = False  # whether whole numbers could as well be codes as amounts
    levels: tuple[str, ...] = ()  # of a column of text, whose values are then places in this list
    decimal_mark: str = "."
    missing_code: float | None = None

    def left_out(self, why: str) -> "Column":
        return replace(self, kind=None, remark=why)

    def values(self, cells: pa.Array) -> Floats:
        """The cells as numbers, with NaN where a value is missing."""
        if self.levels:
            labels = as_labels(cells)
            places = pc.index_in(as_keys(labels), as_keys(pa.array(self.levels)))
            strays = labels.filter(places.is_null()).drop_null()
            if self.kind is Kind.ORDERED and len(strays):
                raise InputError(
                    f"The column {self.name} has the value {strays[0].as_py()!r:.60}, which is "
                    f"not on its scale: {' < '.join(self.levels)}."
                )
            # A level that is too rare to be in the sample gets a place past the others.
            places = pc.if_else(labels.is_null(), None, places.fill_null(len(self.levels)))
            return as_numbers(places)[0]
        numbers, strays = as_numbers(cells, self.decimal_mark)
        if strays:
            raise InputError(
                f"The column {self.name} is taken as numbers, but has the value "
                f"{strays[0]!r:.60}. Correct it, or empty the cell if the value is missing. If "
                f'the column holds labels, add `kinds="{self.name}=category"`.'
            )
        if self.missing_code is None:
            return numbers
        return np.where(numbers == self.missing_code, np.nan, numbers)

    def to_dict(self) -> dict[str, str | None]:
        return {"name": self.name, "kind": self.kind and self.kind.value, "remark": self.remark}


def classify(name: str, cells: pa.Array, wish: KindLike | None = None) -> Column:
    """Tell a column's kind from its cells, unless the user's `wish` gives it."""
    if wish is None and pa.types.is_dictionary(cells.type) and cells.type.ordered:
        wish = as_labels(cells.dictionary).drop_null().to_pylist()
    if isinstance(wish, str) and "<" in wish:
        wish = wish.split("<")
    if wish is not None and not isinstance(wish, str):
        scale = tuple(str(level).strip() for level in wish)
        return Column(name, Kind.ORDERED, " < ".join(scale), levels=scale)
    kind = None if wish is None else _kind(name, wish)
    try:
        labels = as_labels(cells).drop_null()
    except (pa.ArrowInvalid, pa.ArrowNotImplementedError):
        return Column(name, None, f"its cells hold {cells.type}, not single values")
    if 2 * len(labels) < len(cells):
        return Column(name, None, f"{1 - len(labels) / len(cells):.0%} of its values are missing")
    if pa.types.is_dictionary(cells.type):
        kind = kind or Kind.CATEGORY

    mark = min(".,", key=lambda mark: len(as_numbers(cells, mark)[1]))
    numbers, strays = as_numbers(cells, mark)
    numbers = numbers[~np.isnan(numbers)]
    # A few words among many different numbers are slips, which `Column.values` reports.
    has_slips = len(strays) < len(numbers) and len(np.unique(numbers)) > MOST_CODES
    if strays and (kind is Kind.NUMBER or (has_slips and kind is not Kind.CATEGORY)):
        return Column(name, Kind.NUMBER, decimal_mark=mark)
    if strays:
        return _of_labels(name, labels, kind)
    if mark == "." and not as_numbers(cells, ",")[1]:
        _refuse_lone_commas(name, labels)
    return replace(_of_numbers(name, numbers, kind), decimal_mark=mark)


def _kind(name: str, wish: str) -> Kind:
    try:
        return Kind(wish.strip().lower())
    except ValueError:
        raise InputError(
            f"{wish!r} is not a kind for the column {name}. The kinds are {', '.join(Kind)}, and "
            "a scale such as low<medium<high."
        ) from None


def _refuse_lone_commas(name: str, labels: pa.Array) -> None:
    """Refuse a column that reads as well with either decimal mark, but to other numbers."""
    has_comma = pc.match_substring(labels, ",")
    if pc.any(has_comma).as_py() and not pc.all(has_comma).as_py():
        raise InputError(
            f"In the column {name}, the comma of {labels.filter(has_comma)[0].as_py()} could mark "
            "thousands or decimals. Save the column with no thousands marks, or with points."
        )


def _of_labels(name: str, labels: pa.Array, kind: Kind | None) -> Column:
    spellings = sorted(labels.unique().to_pylist())
    levels = tuple(
        dict(zip(as_keys(pa.array(spellings)).to_pylist(), spellings, strict=True)).values()
    )
    if kind is Kind.ORDERED:
        raise InputError(
            f"The column {name} holds text, so give its order, as in "
            f'`kinds="{name}={"<".join(levels[:5])}"`.'
        )
    if kind is None and len(levels) > 2 and pc.all(pc.match_substring_regex(labels, _DATE)).as_py():
        return Column(name, None, "it holds dates; to use them, turn them into numbers")
    if 2 < len(levels) == len(labels):
        return Column(name, None, "it is an identifier, with another value in each row")
    return replace(_of_levels(name, levels, kind), levels=levels)


def _of_levels(name: str, levels: Sequence[str], kind: Kind | None) -> Column:
    if kind is Kind.YES_NO and len(levels) > 2:
        raise InputError(f"The column {name} has {len(levels)} values, so it is not yes/no.")
    if len(levels) > MAX_LEVELS:
        return Column(name, None, f"it has {len(levels):,} levels, and the limit is {MAX_LEVELS}")
    if len(levels) < 2:
        return Column(name, None, "it is constant")
    listed = ", ".join([*(level[:20] for level in levels[:6]), *["..."] * (len(levels) > 6)])
    return Column(name, Kind.YES_NO if len(levels) == 2 else Kind.CATEGORY, listed)


def _of_numbers(name: str, numbers: Floats, kind: Kind | None) -> Column:
    distinct = np.unique(numbers)
    if len(distinct) > 2 and distinct[0] in _MISSING_CODES and distinct[1] >= 0:
        column = _of_numbers(name, numbers[numbers >= 0], kind)
        remark = "; ".join(filter(None, [column.remark, f"{distinct[0]:g} is taken as missing"]))
        return replace(column, remark=remark, missing_code=distinct[0])
    whole = bool((distinct == distinct.round()).all())
    if kind is None and whole and len(distinct) > MOST_CODES:
        counts_rows = len(distinct) == len(numbers) == np.ptp(distinct) + 1
        if counts_rows or _IDENTIFIER.search(name):
            return Column(name, None, "it is an identifier")
        if len(distinct) <= MAX_LEVELS and len(distinct) == np.ptp(distinct) + 1:
            return Column(name, Kind.NUMBER, f"{distinct[0]:g} to {distinct[-1]:g}", is_guess=True)
    if kind is None and len(distinct) > 2:
        is_code = whole and len(distinct) <= MOST_CODES and len(numbers) >= 2 * len(distinct)
        column = _of_numbers(name, numbers, Kind.CATEGORY if is_code else Kind.NUMBER)
        return replace(column, is_guess=is_code)
    if kind in (Kind.NUMBER, Kind.ORDERED) and len(distinct) > 2:
        return Column(name, kind)
    return _of_levels(name, [f"{value:g}" for value in distinct], kind)
