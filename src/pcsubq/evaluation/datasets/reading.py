"""Which reading a dataset's rows are labelled under: with hidden common causes, or without."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace

from pcsubq.answers.problem import Problem, verdict_in_time
from pcsubq.causal.statements import Verdict
from pcsubq.errors import InputError
from pcsubq.evaluation.datasets.row import Dataset, Row
from pcsubq.models.notices import notify


class UnderReading:
    """A dataset with one reading for every row or, given None, with each row's own."""

    def __init__(self, dataset: Dataset, hidden_causes: bool | None) -> None:
        self.name, self.sha256 = dataset.name, dataset.sha256
        self.hidden_causes = hidden_causes
        self._dataset = dataset

    def __len__(self) -> int:
        return len(self._dataset)

    def __iter__(self) -> Iterator[Row]:
        return under_reading(self._dataset, self.hidden_causes)


def under_reading(rows: Iterable[Row], hidden_causes: bool | None) -> Iterator[Row]:
    if hidden_causes is None:
        return iter(rows)
    return (replace(row, hidden_causes=hidden_causes) for row in rows)


def settle_reading(dataset: Dataset, hidden_causes: bool | None) -> UnderReading:
    """The dataset under the reading that the user chose or, failing that, under its own.

    A row that is silent allows hidden causes, as any premise does. But its label may have been
    written under either reading, so InputError is raised if the two would label it differently.
    """
    readings: Counter[bool | None] = Counter()
    for row in dataset:
        readings[reading := row.reading()] += 1
        if reading is None and hidden_causes is None:
            _check_silent(row, dataset.name)
    if hidden_causes is None:
        found = {reading is not False for reading in readings}
        return UnderReading(dataset, found.pop() if len(found) == 1 else None)
    if overridden := readings[not hidden_causes]:
        notify(
            f"{overridden:,} of the rows of {dataset.name} say that there "
            f"{'are no' if hidden_causes else 'may be'} hidden common causes. They are labelled "
            "as if they said the opposite, but a model is shown their text as it is."
        )
    return UnderReading(dataset, hidden_causes)


def _check_silent(row: Row, name: str) -> None:
    # Hidden causes only add graphs, so they can only turn a verdict into "sometimes". Most rows
    # are therefore cleared by the quicker reading alone.
    without = _verdict(replace(row, hidden_causes=False).problem())
    in_two_values = row.label is not None and row.verdict is None
    if without is Verdict.SOMETIMES or (without is Verdict.NEVER and in_two_values):
        return
    allowing = _verdict(replace(row, hidden_causes=True).problem())
    if allowing is without:
        return
    raise InputError(
        f"{name} doesn't say whether there may be hidden common causes, and its labels depend on "
        f"that. Row {row.place} is {_described(allowing)} if there may be, and "
        f"{_described(without)} if not.\n"
        "Add `hidden_causes=False` if there are none, as in Corr2Cause, or `hidden_causes=True` if "
        "there may be. Either holds for every row; a column hidden_causes can say it row by row."
    )


def _verdict(problem: Problem) -> Verdict | None:
    return verdict_in_time(problem.analysed.fits if problem.analysed else None, problem.hypothesis)


def _described(verdict: Verdict | None) -> str:
    return f"labelled {verdict.label} ({verdict})" if verdict else "undecided"
