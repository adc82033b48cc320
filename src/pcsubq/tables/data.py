"""All that is kept of a table: correlations, of its rows and of resamples, and a sample of rows.

The rows are read twice, in batches, so memory does not grow with their number. Variables are
numbered in the order of their names, so the order of the columns changes nothing.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa

from pcsubq.causal.graphs.pdag import mask
from pcsubq.errors import InputError, LimitError
from pcsubq.language.writer import join_names
from pcsubq.tables.features import Encoder, Layout, Levels, encode, encoder_for, layout_of
from pcsubq.tables.input.cells import Floats
from pcsubq.tables.input.columns import Column, Kind, KindLike, classify
from pcsubq.tables.input.matrix import Matrix
from pcsubq.tables.input.sources import Rows
from pcsubq.tables.limits import (
    ALIKE_ROWS,
    BLOCKS,
    DETERMINED,
    FEWEST_EXPECTED,
    FEWEST_OF_A_LEVEL,
    MAX_COLUMNS,
    MAX_FEATURES,
    MAX_ROWS,
    RESAMPLES,
    SAMPLE_ROWS,
)
from pcsubq.tables.progress import Track, untracked

_RIDGE = 1e-7  # keeps the matrix invertible where two levels happen to mark the same rows
_ROWS_AT_ONCE = 4096


@dataclass(frozen=True, eq=False)
class Data:
    """`correlations` and each of `resamples` are among the features that `layout` describes."""

    columns: tuple[Column, ...]  # by name, with those that were left out
    layout: Layout
    rows: int  # those with a value in every column that is used
    rows_read: int
    correlations: Floats
    resamples: Sequence[Floats]  # each is as sure as half of the rows
    sample: Floats | None  # the features of some rows; None if only a matrix was given
    rare: int = 0  # a mask of the variables that vary in too few rows for their effects to show
    likeness: float = 0  # of neighbouring rows, if it is such that they are resampled in blocks
    categories: int = 0  # a mask of the variables whose features are indicators, yes/no included

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(column.name for column in self.columns if column.kind)


def summarise(
    table: Rows | Matrix,
    names: Iterable[str],
    kinds: Mapping[str, KindLike],
    seed: int,
    track: Track = untracked,
) -> Data:
    """Read the named columns, and draw the resamples."""
    names = sorted(names)
    if not names:
        raise InputError("All the columns are left out. Choose at least two with `columns=`.")
    if len(names) > MAX_COLUMNS:
        raise LimitError(
            f"The table has {len(names):,} columns; the limit is {MAX_COLUMNS}. "
            "Choose some with `columns=`."
        )
    rng = np.random.default_rng(seed)
    if isinstance(table, Matrix):
        if kinds:
            raise InputError(
                "`kinds=` needs the rows. A matrix has taken every column as a number."
            )
        return _of_matrix(table, names, rng)
    cells, rows_read = _sample(table.batches(names), rng)
    columns = {name: classify(name, cells[name], kinds.get(name)) for name in names}
    sample = _usable(columns, cells, rows_read)
    encoders, layout = list(sample.encoders.values()), layout_of(list(sample.encoders.values()))
    used = [columns[name] for name in sample.encoders]

    likeness = _likeness(sample.features, layout)
    block = (
        rows_read * len(sample.features) / min(rows_read, SAMPLE_ROWS) / BLOCKS
        if likeness
        else None
    )
    sums = _Sums(len(layout.owners), np.random.default_rng([seed, 1]), block)
    if rows_read <= SAMPLE_ROWS:
        sums.add(sample.features)
    else:
        pieces = _in_pieces(table.batches(list(sample.encoders)))
        for piece in track(pieces, "Reading rows", -(-rows_read // _ROWS_AT_ONCE)):
            sums.add(encode(encoders, _complete([c.values(piece[c.name]) for c in used])))
    rows = round(sums.whole[0, 0])
    return Data(
        tuple(columns.values()),
        layout,
        rows,
        rows_read,
        _correlations(sums.whole),
        [_correlations(part) for half in sums.halves for part in (half, sums.whole - half)],
        sample.features,
        mask(n for n, each in enumerate(encoders) if rows * each.variety**2 < FEWEST_EXPECTED),
        likeness,
        mask(n for n, each in enumerate(encoders) if isinstance(each, Levels)),
    )


def _sample(
    batches: Iterable[pa.Table], rng: np.random.Generator
) -> tuple[dict[str, pa.Array], int]:
    """The cells of up to `SAMPLE_ROWS` rows, drawn at random; and the number of all rows."""
    kept, lots, count = None, np.empty(0), 0
    for batch in batches:
        count += len(batch)
        if count > MAX_ROWS:
            raise LimitError(f"The table has over {MAX_ROWS:,} rows, which is the limit.")
        kept = batch if kept is None else pa.concat_tables([kept, batch])
        lots = np.append(lots, rng.random(len(batch)))
        if len(lots) > SAMPLE_ROWS:
            drawn = np.sort(lots.argpartition(SAMPLE_ROWS)[:SAMPLE_ROWS])
            kept, lots = kept.take(drawn), lots[drawn]
    if kept is None or not count:
        raise InputError("The table has a header, but no rows.")
    return {name: kept[name].combine_chunks() for name in kept.column_names}, count


def _in_pieces(batches: Iterable[pa.Table]) -> Iterator[dict[str, pa.Array]]:
    """The same rows, in pieces of one size however the file was stored."""

    def cells(rows: pa.Table) -> dict[str, pa.Array]:
        return {name: rows[name].combine_chunks() for name in rows.column_names}

    waiting = None
    for batch in batches:
        waiting = batch if waiting is None else pa.concat_tables([waiting, batch])
        while len(waiting) >= _ROWS_AT_ONCE:
            yield cells(waiting[:_ROWS_AT_ONCE])
            waiting = waiting[_ROWS_AT_ONCE:]
    if waiting:
        yield cells(waiting)


def _complete(columns: Sequence[Floats]) -> list[Floats]:
    """The rows that have a value in every column. None is ever filled in."""
    complete = ~np.isnan(columns).any(axis=0)
    return [values[complete] for values in columns]


@dataclass(frozen=True)
class _Sample:
    encoders: dict[str, Encoder]
    features: Floats


def _usable(columns: dict[str, Column], cells: Mapping[str, pa.Array], rows_read: int) -> _Sample:
    """Encode the columns that can be searched, and mark the others in `columns` as left out."""
    values = {name: column.values(cells[name]) for name, column in columns.items() if column.kind}
    while True:
        kinds = {name: column.kind for name, column in columns.items() if column.kind}
        _check_columns(list(columns.values()))
        complete = dict(zip(kinds, _complete([values[name] for name in kinds]), strict=True))
        gaps = {name: float(np.isnan(values[name]).mean()) for name in kinds}
        rows = len(next(iter(complete.values())))
        _check_rows(rows, len(kinds), rows_read, gaps)
        encoders = {name: encoder_for(kind, complete[name]) for name, kind in kinds.items()}
        faults = {
            name: f"it is almost constant: under {FEWEST_OF_A_LEVEL} rows differ from the rest"
            for name, encoder in encoders.items()
            if not encoder.main
        }
        if not faults:
            layout = layout_of(list(encoders.values()))
            _check_features(layout)
            _check_rows(rows, layout.main[-1].stop, rows_read, gaps)
            features = encode(list(encoders.values()), list(complete.values()))
            faults = _determined(list(kinds), layout, np.asarray(np.corrcoef(features.T)))
            if not faults:
                break
        columns.update({name: columns[name].left_out(why) for name, why in faults.items()})
    for name, encoder in encoders.items():
        if encoder.by_rank and columns[name].kind is Kind.NUMBER:
            remark = filter(None, [columns[name].remark, "by rank, as it has outliers"])
            columns[name] = replace(columns[name], remark="; ".join(remark))
    return _Sample(encoders, features)


def _determined(names: Sequence[str], layout: Layout, correlations: Floats) -> dict[str, str]:
    """The columns that others determine, each with the reason for leaving it out.

    Such a column is independent of everything given those others, whatever causes what. Of copies,
    the first stays. Of a total and its parts none does, since any that stayed would be credited
    with the effects of one that went.
    """
    size = layout.main[-1].stop
    matrix = correlations[:size, :size] + _RIDGE * np.eye(size)

    def unexplained(precision: Floats, span: Sequence[int]) -> float:
        return float(np.linalg.inv(precision[np.ix_(span, span)]).diagonal().max())

    precision = np.linalg.inv(matrix)
    suspects = [
        n for n, span in enumerate(layout.main) if unexplained(precision, span) < DETERMINED
    ]

    def determines(others: Sequence[int], node: int) -> bool:
        features = [feature for each in (node, *others) for feature in layout.main[each]]
        among = np.linalg.inv(matrix[np.ix_(features, features)])
        return unexplained(among, range(len(layout.main[node]))) < DETERMINED

    copies: dict[str, str] = {}
    for node in suspects:
        for earlier in suspects[: suspects.index(node)]:
            if determines([earlier], node) and determines([node], earlier):
                copies.setdefault(names[node], f"it repeats {names[earlier]}")
    if copies:
        return copies

    faults = {}
    for node in suspects:
        weights = abs(precision[layout.main[node]]).max(axis=0)
        others = sorted(
            set(range(len(names))) - {node}, key=lambda n: -weights[layout.main[n]].max()
        )
        few = next(
            (others[:count] for count in range(1, 5) if determines(others[:count], node)), []
        )
        by = join_names(sorted(names[other] for other in few)) or "the other columns together"
        faults[names[node]] = f"it is determined by {by}"
    return faults


def _check_columns(columns: Sequence[Column]) -> None:
    if sum(column.kind is not None for column in columns) < 2:
        reasons = [f" {c.name} is left out: {c.remark}." for c in columns if c.kind is None]
        raise InputError(
            f"It takes two columns that can be used, and the table has fewer.{''.join(reasons[:8])}"
        )


def _check_features(layout: Layout) -> None:
    if len(layout.owners) > MAX_FEATURES:
        raise LimitError(
            f"The columns make {len(layout.owners):,} features (five for a number, and one for "
            f"each level of a category); the limit is {MAX_FEATURES}. Choose some with `columns=`."
        )


def _check_rows(rows: int, features: int, rows_read: int, gaps: Mapping[str, float]) -> None:
    """Refuse a table so short that, in half of its rows, the columns determine each other."""
    needed = 2 * (features + 2)
    if rows >= needed:
        return
    message = f"The table has {rows:,} rows, which is too few: its columns need at least {needed}."
    if worst := sorted(filter(gaps.__getitem__, gaps), key=lambda name: -gaps[name])[:5]:
        missing = join_names(f"{name} ({gaps[name]:.0%})" for name in worst)
        among = f"its {rows_read:,} rows" if rows_read <= SAMPLE_ROWS else f"{SAMPLE_ROWS:,} rows"
        message = (
            f"The table has too few rows: {rows:,} of {among} are complete, and its columns need "
            f"at least {needed}. The most values are missing in {missing}."
        )
    raise InputError(f"{message} Choose fewer columns with `columns=`.")


def _likeness(features: Floats, layout: Layout) -> float:
    """How alike neighbouring rows are; 0 if they may well have been drawn one by one.

    It is the median, over the numbers, of the autocorrelation of what the other columns leave
    unexplained. Sorting a table by one column raises that of this column alone.
    """
    numbers = [main[0] for main, curves in zip(layout.main, layout.curves, strict=True) if curves]
    if len(numbers) < 3:
        return 0
    main = features[:, : layout.main[-1].stop]
    left = (main - main.mean(axis=0)) @ np.linalg.pinv(np.cov(main.T))[:, numbers]
    likeness = float(np.median((left[1:] * left[:-1]).mean(axis=0) / left.var(axis=0)))
    by_chance = 4 / np.sqrt(len(left))
    return likeness if likeness > max(ALIKE_ROWS, by_chance) else 0


class _Sums:
    """The sums of products of features, over all rows and over random halves of them.

    Each half stands for two resamples: itself, and the rest (Shah and Samworth, 2013). Given the
    number of rows in a `block`, a half takes whole blocks.
    """

    def __init__(self, features: int, rng: np.random.Generator, block: float | None) -> None:
        self._rng, self._block = rng, block
        self.whole = np.zeros((features + 1, features + 1))
        self.halves = np.zeros((RESAMPLES // 2, *self.whole.shape))
        if block:
            self._has_block = [rng.permutation(BLOCKS) < BLOCKS / 2 for _ in self.halves]

    def add(self, features: Floats) -> None:
        rows = np.column_stack([np.ones(len(features)), features]).copy(order="C")
        places = self.whole[0, 0] + np.arange(len(rows))
        self.whole += rows.T @ rows
        for number, half in enumerate(self.halves):
            if self._block:
                drawn = rows[self._has_block[number][(places // self._block).astype(int) % BLOCKS]]
            else:
                drawn = rows[self._rng.permutation(len(rows))[: len(rows) // 2]]
            half += drawn.T @ drawn


def _correlations(sums: Floats) -> Floats:
    means = sums[0, 1:] / sums[0, 0]
    covariances = sums[1:, 1:] / sums[0, 0] - np.outer(means, means)
    spreads = np.sqrt(covariances.diagonal().clip(_RIDGE))
    correlations: Floats = covariances / np.outer(spreads, spreads)
    np.fill_diagonal(correlations, 1 + _RIDGE)
    return correlations


def _of_matrix(matrix: Matrix, names: list[str], rng: np.random.Generator) -> Data:
    """With no rows to resample, draw correlations as normal rows would give them (Wishart)."""
    columns = {name: Column(name, Kind.NUMBER) for name in names}
    _check_rows(matrix.rows, len(names), matrix.rows, {})
    while True:
        _check_columns(list(columns.values()))
        layout = Layout.of_widths([1] * len(names), [0] * len(names))
        correlations = matrix.among(names)
        if not (faults := _determined(names, layout, correlations)):
            break
        columns.update({name: columns[name].left_out(why) for name, why in faults.items()})
        names = [name for name in names if name not in faults]

    root, size = np.linalg.cholesky(correlations), len(names)
    resamples = []
    for _ in range(RESAMPLES):
        diagonal = np.sqrt(rng.chisquare(matrix.rows - 1 - np.arange(size)))
        factor = root @ (np.tril(rng.normal(size=(size, size)), -1) + np.diag(diagonal))
        factor /= np.linalg.norm(factor, axis=1, keepdims=True)
        resamples.append(factor @ factor.T)
    everything = tuple(columns.values())
    return Data(everything, layout, matrix.rows, matrix.rows, correlations, resamples, None)
