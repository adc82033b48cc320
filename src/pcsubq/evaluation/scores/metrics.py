"""Scores from counts.

A row with no usable answer is never dropped, and is never right. On a positive row it is a miss.
On a negative row it is neither a false positive nor a true negative. So it earns nothing that a
plain "0" would not, and it always costs accuracy.
"""

from collections.abc import Iterable
from typing import NamedTuple

from pcsubq.evaluation.scores.rules import CURRENT, Rules


def share(part: float, whole: float) -> float | None:
    return part / whole if whole else None


class Confusion(NamedTuple):
    """Rows by label and prediction. Each score is None where it is undefined."""

    true_positives: int = 0
    false_positives: int = 0
    false_negatives: int = 0
    true_negatives: int = 0
    unanswered_negatives: int = 0

    @classmethod
    def of(cls, answers: Iterable[tuple[int, int | None]], rules: Rules = CURRENT) -> "Confusion":
        """Count (label, prediction) pairs. A prediction of None is an unusable answer."""
        return cls.weighted(((label, prediction, 1) for label, prediction in answers), rules)

    @classmethod
    def weighted(
        cls, answers: Iterable[tuple[int, int | None, int]], rules: Rules = CURRENT
    ) -> "Confusion":
        """Count (label, prediction, number of rows) triples."""
        hits = false_alarms = misses = rejections = unanswered = 0
        for label, prediction, rows in answers:
            if label and prediction:
                hits += rows
            elif label:
                misses += rows
            elif prediction == 0:
                rejections += rows
            elif prediction or rules.unusable_is_opposite:
                false_alarms += rows
            else:
                unanswered += rows
        return cls(hits, false_alarms, misses, rejections, unanswered)

    @property
    def rows(self) -> int:
        return sum(self)

    @property
    def positives(self) -> int:
        return self.true_positives + self.false_negatives

    @property
    def accuracy(self) -> float | None:
        return share(self.true_positives + self.true_negatives, self.rows)

    @property
    def precision(self) -> float | None:
        return share(self.true_positives, self.true_positives + self.false_positives)

    @property
    def recall(self) -> float | None:
        return share(self.true_positives, self.positives)

    @property
    def f1(self) -> float | None:
        """None where no row is positive, since no answers could then earn a score."""
        if not self.positives:
            return None
        found = 2 * self.true_positives
        return found / (found + self.false_positives + self.false_negatives)

    @property
    def f1_at_worst(self) -> float | None:
        """F1 if each unusable answer had been the wrong label. No failure of form can raise it."""
        return self._replace(false_positives=self.false_positives + self.unanswered_negatives).f1


def share_true(grades: Iterable[tuple[bool | None, int]]) -> float | None:
    """The share of true grades among (grade, number of rows) pairs, leaving out null grades."""
    graded = [(grade, rows) for grade, rows in grades if grade is not None]
    return share(sum(rows for grade, rows in graded if grade), sum(rows for _, rows in graded))
