"""`audit`: the rows of a dataset whose label is wrong."""

from pathlib import Path

from pcsubq.errors import InputError
from pcsubq.evaluation.audit import Audit, audit_rows
from pcsubq.evaluation.datasets.file import FileDataset
from pcsubq.evaluation.datasets.named import open_dataset
from pcsubq.evaluation.datasets.reading import settle_reading
from pcsubq.files import check_output, replacing
from pcsubq.views.tracking import tracked


def audit(
    dataset: str | Path,
    *,
    corrected: str | Path | None = None,
    labels: str | None = None,
    hidden_causes: bool | None = None,
    force: bool = False,
) -> Audit:
    """Check each label of a dataset, given by name or by path, against the exact engine.

    Args:
        dataset: A built-in dataset's name, or a file.
        corrected: A copy to write, which differs from the file in its wrong labels alone.
        labels: What a file's 0, 1 and 2 mean, as in "neutral,entailment,contradiction".
        hidden_causes: Whether there may be hidden common causes, for every row. By default a row's
            text or `hidden_causes` column decides. A file that is silent, and whose labels depend
            on it, is refused.
        force: Whether to overwrite a file that is at `corrected`.

    >>> len(audit("sample").wrong)
    0
    """
    rows = open_dataset(dataset, labels=labels)
    if corrected is not None:
        if not isinstance(rows, FileDataset):
            raise InputError(f"{rows.name} is built in, so it has no file to copy.")
        check_output(Path(corrected), force=force, inputs=[rows.path])
        if Path(corrected).suffix.lower() != rows.path.suffix.lower():
            raise InputError(
                f"The corrected copy keeps its file's format, so end its name in {rows.path.suffix}"
            )
    read = settle_reading(rows, hidden_causes)
    result = audit_rows(rows.name, tracked(read, "Checking labels", len(rows)))
    if result.unlabelled == result.rows:
        raise InputError(f"{rows.name} has no labels to check. Put them in a column `label`.")
    if corrected is not None and isinstance(rows, FileDataset):
        with replacing(Path(corrected)) as draft:
            rows.write_corrected(draft, {each.row.index: each.verdict for each in result.wrong})
    return result
