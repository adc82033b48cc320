"""Datasets by name and by file. To add a named one, add a line to `NAMED`."""

import hashlib
import json
from collections.abc import Callable, Iterable, Iterator
from difflib import get_close_matches
from functools import partial
from pathlib import Path

from pcsubq.errors import InputError
from pcsubq.evaluation.datasets.file import FileDataset
from pcsubq.evaluation.datasets.row import Dataset, Row

HUB_DATASET = "causal-nlp/corr2cause"
HUB_REVISION = "42ba12c769e11ff6427c9f52d7db58e3f9bf3e53"


class ListDataset:
    """A few rows that the package makes itself."""

    def __init__(self, name: str, rows: Iterable[Row]) -> None:
        self.name = name
        self._rows = tuple(rows)
        content = [(row.premise, row.hypothesis, row.closed, row.label) for row in self._rows]
        self.sha256 = hashlib.sha256(json.dumps(content).encode()).hexdigest()

    def __len__(self) -> int:
        return len(self._rows)

    def __iter__(self) -> Iterator[Row]:
        return iter(self._rows)


def _from_hub(filename: str, name: str) -> Dataset:
    """One of Corr2Cause's test files, with two labels. It is downloaded once."""
    from huggingface_hub import hf_hub_download

    try:
        path = hf_hub_download(HUB_DATASET, filename, repo_type="dataset", revision=HUB_REVISION)
    # The Hub's client lets its HTTP library's errors through, and that library varies by release.
    except Exception as error:
        cause = (str(error).strip() or type(error).__name__).splitlines()[0]
        raise InputError(
            f"Couldn't download {name} ({filename} of {HUB_DATASET} on Hugging Face): {cause}\n"
            "Check the connection, or give the path of a copy. `sample` needs no network."
        ) from error
    return FileDataset(Path(path), name=name, two_labels=True)


def _sample(name: str) -> Dataset:
    """A few premises of three to six variables, in Corr2Cause's templates."""
    from pcsubq.evaluation.generate.closed_systems import Generator
    from pcsubq.evaluation.generate.recipe import Recipe

    recipe = Recipe(variables=(3, 6), count=48, per_premise=6, positives=1 / 3)
    rows = (
        Row(index, problem.premise_text, problem.hypothesis_text, problem.verdict.label)
        for index, problem in enumerate(Generator(recipe))
    )
    return ListDataset(name, rows)


def _paper_stories(name: str) -> Dataset:
    from pcsubq.evaluation.datasets.paper_stories import PAPER_STORIES

    rows = (
        Row(index, premise, hypothesis, label, closed=closed, hidden_causes=False)
        for index, (premise, hypothesis, closed, label) in enumerate(PAPER_STORIES)
    )
    return ListDataset(name, rows)


NAMED: dict[str, Callable[[str], Dataset]] = {
    "corr2cause": partial(_from_hub, "test.csv"),
    # v1 has left the Hub under its own name. Despite its name, this file has v1's inputs.
    "corr2cause-v1": partial(_from_hub, "perturbation_by_paraphrasing_test.csv"),
    "corr2cause-renamed": partial(_from_hub, "perturbation_by_refactorization_test.csv"),
    "sample": _sample,
    "paper-stories": _paper_stories,
}


def open_dataset(name_or_path: str | Path, *, labels: str | None = None) -> Dataset:
    """A dataset whose rows have all been checked.

    `labels` says what a file's 0, 1 and 2 mean, as in "neutral,entailment,contradiction".
    """
    name = str(name_or_path).lower()
    if name in NAMED:
        if labels:
            raise InputError(f"`labels=` is for files. The labels of {name} are known.")
        return NAMED[name](name)
    path = Path(name_or_path).expanduser()
    if path.is_file():
        return FileDataset(path, labels=labels)
    if path.exists():
        raise InputError(f"{path} is not a plain file. Name a dataset's file.")
    guess = "".join(f" Did you mean {close}?" for close in get_close_matches(name, NAMED, 1, 0.75))
    raise InputError(
        f"There is no file or dataset named {name_or_path}.{guess} "
        f"The datasets are: {', '.join(NAMED)}."
    )
