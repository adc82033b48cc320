"""Parquet, a batch of rows at a time."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from pcsubq.errors import InputError
from pcsubq.evaluation.datasets.formats.record import NEEDED, Change, Record, holds_problem

BATCH = 1024  # rows


class ParquetFile:
    unit = "row"

    def __init__(self, path: Path) -> None:
        self._path = path
        with self._open() as file:
            columns = file.schema_arrow.names
        if not holds_problem(columns):
            raise InputError(f"{path} needs {NEEDED}. It has: {', '.join(columns)}")

    @contextmanager
    def _open(self) -> Iterator[Any]:
        import pyarrow as pa
        import pyarrow.parquet as pq

        try:
            # Without these two options, a whole row group is read ahead.
            with pq.ParquetFile(self._path, pre_buffer=False, buffer_size=1 << 20) as file:
                yield file
        except pa.ArrowException as error:
            raise InputError(f"{self._path} can't be read as Parquet: {error}") from None

    def __iter__(self) -> Iterator[Record]:
        with self._open() as file:
            batches = file.iter_batches(BATCH, use_threads=False)
            rows = (row for batch in batches for row in batch.to_pylist())
            for number, cells in enumerate(rows, start=1):
                yield Record(number, cells)

    def copy(self, target: Path, changes: Iterable[Change]) -> None:
        import pyarrow as pa
        import pyarrow.parquet as pq

        pending = iter(changes)
        change = next(pending, None)
        with self._open() as file, pq.ParquetWriter(target, file.schema_arrow) as writer:
            first = 1
            for batch in file.iter_batches(BATCH):
                edited: dict[str, list[Any]] = {}
                while change and change[0].line < first + len(batch):
                    for column, value in change[1].items():
                        if column not in edited:
                            edited[column] = batch[column].to_pylist()
                        edited[column][change[0].line - first] = value
                    change = next(pending, None)
                columns = [
                    pa.array(edited[field.name], field.type) if field.name in edited else old
                    for field, old in zip(batch.schema, batch.columns, strict=True)
                ]
                writer.write_batch(pa.record_batch(columns, schema=batch.schema))
                first += len(batch)
