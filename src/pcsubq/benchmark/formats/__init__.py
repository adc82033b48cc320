"""The file formats of datasets. Each streams its records, and can write a copy with changes."""

from pathlib import Path

from pcsubq.benchmark.formats.delimited import DelimitedFile
from pcsubq.benchmark.formats.json_file import JsonFile
from pcsubq.benchmark.formats.parquet import ParquetFile
from pcsubq.benchmark.formats.record import RecordFile
from pcsubq.errors import InputError


def open_records(path: Path) -> RecordFile:
    match path.suffix.lower():
        case ".csv" | ".tsv" | ".tab" | ".txt":
            return DelimitedFile(path)
        case ".jsonl" | ".ndjson" | ".json":
            return JsonFile(path)
        case ".parquet":
            return ParquetFile(path)
    raise InputError(
        f"Can't tell the format of {path} from its name. "
        "Save the dataset as .csv, .tsv, .jsonl, .json or .parquet."
    )
