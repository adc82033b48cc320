"""Scores from counts. A row with no usable answer is wrong: it is never dropped or read as 0."""

from collections.abc import Iterable
from typing import NamedTuple


def _share(part: float, whole: float) -> float | None:
    return part / whole if whole else None


class Confusion(NamedTuple):
    """Rows by label and prediction. Each score is None where it is undefined."""

    true_positives: int = 0
    false_positives: int = 0
    false_negatives: int = 0
    true_negatives: int = 0

    @classmethod
    def of(cls, answers: Iterable[tuple[int, int | None]]) -> "Confusion":
        """Count (label, prediction) pairs. A prediction of None is an unusable answer."""
        return cls.weighted((label, prediction, 1) for label, prediction in answers)

    @classmethod
    def weighted(cls, answers: Iterable[tuple[int, int | None, int]]) -> "Confusion":
        """Count (label, prediction, number of rows) triples."""
        counts = [0, 0, 0, 0]
        for label, prediction, rows in answers:
            if prediction == label:
                counts[0 if label else 3] += rows
            else:
                counts[2 if label else 1] += rows
        return cls(*counts)

    @property
    def rows(self) -> int:
        return sum(self)

    @property
    def positives(self) -> int:
        return self.true_positives + self.false_negatives

    @property
    def accuracy(self) -> float | None:
        return _share(self.true_positives + self.true_negatives, self.rows)

    @property
    def precision(self) -> float | None:
        return _share(self.true_positives, self.true_positives + self.false_positives)

    @property
    def recall(self) -> float | None:
        return _share(self.true_positives, self.positives)

    @property
    def f1(self) -> float | None:
        """None where no row is positive, since no answers could then earn a score."""
        if not self.positives:
            return None
        found = 2 * self.true_positives
        return found / (found + self.false_positives + self.false_negatives)


def share_true(grades: Iterable[tuple[bool | None, int]]) -> float | None:
    """The share of true grades among (grade, number of rows) pairs, leaving out null grades."""
    graded = [(grade, rows) for grade, rows in grades if grade is not None]
    return _share(sum(rows for grade, rows in graded if grade), sum(rows for _, rows in graded))
