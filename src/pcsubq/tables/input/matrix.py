"""A matrix of correlations or covariances, as Tetrad, pandas or a paper prints one."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from pcsubq.errors import InputError
from pcsubq.tables.input.cells import Floats
from pcsubq.tables.limits import MAX_COLUMNS

Grid = list[list[str]]  # the cells of each line

LONGEST_MATRIX = MAX_COLUMNS + 50  # lines

_FIGURE = re.compile(r"([-+]?(?:\d+[.,]?\d*|[.,]\d+)(?:[eE][-+]?\d+)?)[*†]*")
_NO_FIGURE = re.compile(r"[-–—]*|nan|NA|\(.*\)")  # Brackets on the diagonal hold a reliability.
_SAMPLE_SIZE = re.compile(r"^(\d+)$|\b[Nn] ?= ?(\d{1,3}(?:,\d{3})+|\d+)")
_NUMBERED = re.compile(r"\(?(\d+)[.)]\s*(.+)")


@dataclass(frozen=True, eq=False)
class Matrix:
    names: tuple[str, ...]
    correlations: Floats
    rows: int

    def among(self, names: Sequence[str]) -> Floats:
        places = [self.names.index(name) for name in names]
        correlations = self.correlations[np.ix_(places, places)]
        if np.linalg.eigvalsh(correlations)[0] < -1e-8:
            raise InputError(
                "No data have these correlations: the matrix is not positive definite. Look for a "
                "mistyped figure, or choose fewer variables with `columns=`."
            )
        return correlations


def is_figure(cell: str) -> bool:
    return not np.isnan(_figure(cell))


def read_matrix(grid: Grid, rows: int | None) -> Matrix | None:
    """The matrix that the lines hold, whole or as either triangle; None if they hold no matrix."""
    if len(grid) > LONGEST_MATRIX:
        return None
    lines = [[cell.strip() for cell in line] for line in grid if any(map(str.strip, line))]
    for start, header in enumerate(lines[:10]):
        found = _labelled(header, lines[start + 1 :]) or _triangle(header, lines[start + 1 :])
        if found:
            names, cells = found
            around = [*lines[:start], *lines[start + 1 + len(names) :]]
            return Matrix(tuple(names), _filled(names, cells), _sample_size(around, rows))
    return None


def _labelled(header: list[str], lines: Grid) -> tuple[list[str], Grid] | None:
    """Rows that start with a name, which the header repeats or refers to by number."""
    numbered = [_NUMBERED.fullmatch(line[0]) for line in lines]
    if lines and numbered[0]:
        names = [match[2] for match in numbered if match]
        keys = [match[1] for match in numbered if match]
        heads = [cell.strip("().") for cell in header]
    else:
        names = keys = [line[0] for line in lines if line[0] and line[0] in header]
        heads = header
    size = len(names)
    # A triangle with no diagonal has no use for its last column.
    if size < 2 or len(lines) > size + 5 or len(set(names)) < size or keys[0] not in heads:
        return None
    first = heads.index(keys[0])
    if heads[first : first + size - 1] != keys[:-1] or any(map(is_figure, names)):
        return None
    return names, [line[max(first, 1) :][:size] for line in lines[:size]]


def _triangle(header: list[str], lines: Grid) -> tuple[list[str], Grid] | None:
    """Rows of figures alone, under the names: a lower triangle, or a symmetric square."""
    names = list(filter(None, header))
    cells = [list(filter(None, line)) for line in lines[: len(names)]]
    if not 2 <= len(names) == len(cells) or any(map(is_figure, names)):
        return None
    if not all(is_figure(cell) for line in cells for cell in line):
        return None
    if [len(line) for line in cells] == list(range(1, len(names) + 1)):
        return names, cells
    is_symmetric = cells == [list(column) for column in zip(*cells, strict=False)]
    ends_here = not any(is_figure(line[-1]) and len(line) > 1 for line in lines[len(names) :])
    return (names, cells) if is_symmetric and ends_here else None


def _figure(cell: str) -> float:
    match = _FIGURE.fullmatch(cell.strip().replace("−", "-").replace("–", "-"))
    return float(match[1].replace(",", ".")) if match else np.nan


def _filled(names: list[str], cells: Grid) -> Floats:
    """The whole matrix of correlations, from either triangle or both."""
    given = np.full((len(names), len(names)), np.nan)
    for row, line in enumerate(cells):
        for column, cell in enumerate(line):
            given[row, column] = _figure(cell)
            if not (is_figure(cell) or _NO_FIGURE.fullmatch(cell)):
                raise InputError(f"The matrix has {cell!r:.40} in the row of {names[row]}.")
    variances = np.nan_to_num(given.diagonal(), nan=1)
    if (variances <= 0).any():
        raise InputError(f"The matrix gives {names[variances.argmin()]} no variance.")
    given /= np.sqrt(np.outer(variances, variances))
    np.fill_diagonal(given, 1)
    whole = np.where(np.isnan(given), given.T, given)
    faults = {
        "has no figure": np.isnan(whole),
        "has two different figures": abs(whole - whole.T) > 1e-6,
        "has a correlation outside -1 to 1": abs(whole) > 1 + 1e-9,
    }
    for fault, where in faults.items():
        if where.any():
            a, b = np.argwhere(where)[0]
            raise InputError(f"The matrix {fault} for {names[a]} and {names[b]}.")
    return whole


def _sample_size(around: Grid, rows: int | None) -> int:
    if rows is not None:
        return rows
    matches = (_SAMPLE_SIZE.finditer(" ".join(line).strip()) for line in around)
    sizes = {int((m[1] or m[2]).replace(",", "")) for found in matches for m in found}
    if len(sizes) != 1:
        raise InputError("This is a correlation matrix. Give its sample size with `rows=`.")
    return sizes.pop()
