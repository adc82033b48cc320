"""The file formats of datasets. Each streams its records, and can write a copy with changes."""

from pathlib import Path

from pcsubq.errors import InputError
from pcsubq.evaluation.datasets.formats.delimited import DelimitedFile
from pcsubq.evaluation.datasets.formats.json_file import JsonFile
from pcsubq.evaluation.datasets.formats.parquet import ParquetFile
from pcsubq.evaluation.datasets.formats.record import RecordFile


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
