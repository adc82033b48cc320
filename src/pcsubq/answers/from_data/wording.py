"""Puts a table's columns and its tests into words, and into JSON data."""

from collections.abc import Iterable
from math import copysign
from typing import Any

from pcsubq.causal.graphs.pdag import members
from pcsubq.language.writer import join_names
from pcsubq.tables.data import Data
from pcsubq.tables.independence import IndependenceTest, Shape
from pcsubq.tables.input.columns import Kind
from pcsubq.tables.limits import LEVEL

_SHAPES = {Shape.CURVE: "along a curve, ", Shape.SPREAD: "in spread, "}


def describe_rows(data: Data) -> str:
    if data.sample is None:
        return f"a correlation matrix of {data.rows:,} rows"
    if data.rows == data.rows_read:
        return f"{data.rows:,} rows"
    return f"{data.rows:,} of {data.rows_read:,} rows; the others have missing values"


def describe_columns(data: Data) -> list[str]:
    """A line for each way in which columns were taken, with those that were left out first."""
    alike: dict[tuple[Kind | None, str], list[str]] = {}
    for column in sorted(data.columns, key=lambda column: column.kind or ""):
        alike.setdefault((column.kind, column.remark), []).append(column.name)
    return [
        f"{kind or 'left out'}{f' ({remark})' if remark else ''}: {', '.join(names)}"
        for (kind, remark), names in alike.items()
    ]


def table_notes(data: Data) -> list[str]:
    """The guesses and blind spots in how the table was taken."""
    notes = []
    if coded := [c.name for c in data.columns if c.kind is Kind.CATEGORY and c.is_guess]:
        notes.append(
            f"Taken as categories, though written as numbers: {_some(coded)}. To change that, add "
            f'`kinds="{coded[0]}=ordered"` (or number).'
        )
    if counted := [c.name for c in data.columns if c.kind is Kind.NUMBER and c.is_guess]:
        notes.append(
            f"Taken as numbers, though they could be codes: {_some(counted)}. To change that, add "
            f'`kinds="{counted[0]}=category"`.'
        )
    if rare := [data.names[node] for node in members(data.rare)]:
        notes.append(f"These vary in too few rows to rule out their effects: {_some(rare)}.")
    if data.likeness:
        notes.append(
            f"Neighbouring rows are alike (r = {data.likeness:.2f}), as in pooled experiments or a "
            "time series, so they are resampled in blocks. A batch acts as a hidden cause of many "
            "columns, so no cause is taken from them. Use the rows of one batch, or name the "
            "batch in a column and shuffle the rows."
        )
    if data.sample is None:
        notes.append("A matrix shows straight lines only, so no curved effect was checked for.")
    return notes


def _some(names: list[str], most: int = 6) -> str:
    return join_names(names if len(names) <= most else [*names[:most], f"{len(names) - most} more"])


def table_to_dict(data: Data) -> dict[str, Any]:
    columns = [column.to_dict() for column in data.columns]
    return {"rows": data.rows_read, "rows_used": data.rows, "columns": columns}


def of_the_data(lines: Iterable[str]) -> list[str]:
    """The engine's account of some graphs, where it is a table and no premise that they fit."""
    return [line.replace(" the premise", " the data") for line in lines]


def describe_pair(test: IndependenceTest, data: Data, state: str) -> str:
    """As in "A and B are independent given C"."""
    given = join_names(data.names[node] for node in members(test.given))
    pair = f"{data.names[test.x]} and {data.names[test.y]}"
    return f"{pair} are {state}{f' given {given}' if given else ''}"


def figures(test: IndependenceTest, data: Data, p_value: float | None = None) -> str:
    """The correlation and the p-value; for a pair that seems independent, the interval too."""
    p_value = test.p_value if p_value is None else p_value
    p = "p < 0.001" if p_value < 0.001 else "p > 0.99" if p_value > 0.99 else f"p = {p_value:.2g}"
    if _has_levels(test, data):
        return f"largest r of any level = {test.correlation:.2f}, {p}"
    r = f"r = {_rounded(test.correlation)}"
    if p_value < LEVEL:
        return f"{_SHAPES.get(test.shape, '')}{r}, {p}"
    return f"{r}, 95% CI {' to '.join(map(_rounded, test.interval))}, {p}"


def _rounded(value: float) -> str:
    return f"{copysign(round(value, 2), round(value, 2) or 1):.2f}"


def _has_levels(test: IndependenceTest, data: Data) -> bool:
    return len(data.layout.main[test.x]) * len(data.layout.main[test.y]) > 1


def figures_to_dict(test: IndependenceTest, data: Data) -> dict[str, Any]:
    return {
        "x": data.names[test.x],
        "y": data.names[test.y],
        "given": [data.names[node] for node in members(test.given)],
        "correlation": round(test.correlation, 6),
        "interval": None if _has_levels(test, data) else [round(end, 6) for end in test.interval],
        "p_value": float(f"{test.p_value:.6g}"),
        "shape": test.shape.value,
    }
