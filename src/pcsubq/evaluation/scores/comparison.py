"""Paired comparisons: two runs on the same rows, or two forms of the same stories."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import combinations, groupby
from operator import itemgetter

from pcsubq.evaluation.runs.result_reader import ResultReader
from pcsubq.evaluation.scores.bootstrap import Difference, differences
from pcsubq.evaluation.scores.metrics import Confusion
from pcsubq.evaluation.scores.rules import RULES, Rules
from pcsubq.evaluation.scores.summary import LABELS

FORMS = ("sensible", "defiant", "letters")

# A row's label and prediction, by (premise, index) in that order.
Answers = dict[tuple[int, int], tuple[int, int | None]]


@dataclass(frozen=True, slots=True)
class Comparison:
    """First minus second, on what both answered. Intervals are by a bootstrap over premises."""

    first: str
    second: str
    rows: int
    premises: int
    f1: Difference
    accuracy: Difference


def labelled_answers(records: ResultReader, labels: str) -> Answers:
    lines = records.count("cluster", "position", LABELS[labels][0], "prediction")
    return {
        (premise, index): (label, prediction)
        for premise, index, label, prediction, _ in lines
        if label is not None
    }


def compare(names: tuple[str, str], first: Answers, second: Answers, rules: Rules) -> Comparison:
    def premises() -> Iterator[tuple[Confusion, Confusion]]:
        for _, group in groupby((row for row in first if row in second), itemgetter(0)):
            rows = list(group)
            yield (
                Confusion.of((first[row] for row in rows), rules),
                Confusion.of((second[row] for row in rows), rules),
            )

    return _comparison(names, premises(), rules)


def story_gaps(records: ResultReader, labels: str) -> list[Comparison]:
    """Each form against each other. A model that reasons, and doesn't recall, shows no gap."""
    stories: dict[tuple[str, str], Counter[tuple[Confusion, Confusion]]] = defaultdict(Counter)
    rules = RULES[records.grading()]
    lines = records.count("story", "form", LABELS[labels][0], "prediction")
    for _, story in groupby((line for line in lines if None not in line[:3]), itemgetter(0)):
        forms = {
            form: Confusion.weighted((line[2:] for line in group), rules)
            for form, group in groupby(story, itemgetter(1))
        }
        for one, other in combinations((form for form in FORMS if form in forms), 2):
            stories[one, other][forms[one], forms[other]] += 1
    return [
        _comparison(pair, stories[pair].elements(), rules)
        for pair in combinations(FORMS, 2)
        if pair in stories
    ]


def _comparison(
    names: tuple[str, str], pairs: Iterable[tuple[Confusion, Confusion]], rules: Rules
) -> Comparison:
    premises = Counter(pairs)
    rows = sum(first.rows * count for (first, _), count in premises.items())
    return Comparison(*names, rows, premises.total(), *differences(premises, rules))
