"""A table as plain text in cells, and how numbers and their intervals are worded in one."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from pcsubq.evaluation.scores.bootstrap import Difference, Interval
from pcsubq.evaluation.scores.comparison import Comparison
from pcsubq.evaluation.scores.flips import Flip
from pcsubq.evaluation.scores.rules import LEAST_PREMISES
from pcsubq.evaluation.scores.summary import Metrics

UNDEFINED = "–"
FLIP_NAMES = {
    Flip.FLIPS: "Flip to 0",
    Flip.STAYS_1: "Stay 1",
    Flip.STAYS_0: "Stay 0",
    Flip.NO_DAG: "No DAG fits",
}

Line = tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Table:
    title: str
    columns: Line
    lines: Sequence[Line]
    note: str = ""
    text_columns: int = 1  # the rest hold numbers

    def only(self, places: Iterable[int]) -> "Table":
        """The table with just the columns at these places."""
        kept = list(places)
        columns, *lines = (tuple(line[i] for i in kept) for line in (self.columns, *self.lines))
        text_columns = sum(place < self.text_columns for place in kept)
        return replace(self, columns=columns, lines=lines, text_columns=text_columns)


def relation_name(relation: str) -> str:
    return relation.replace("_", " ")


def number(value: float | None) -> str:
    return UNDEFINED if value is None else f"{value:.3f}"


def percent(value: float | None) -> str:
    return UNDEFINED if value is None else f"{value:.1%}"


def precision_and_recall(precision: float | None, recall: float | None) -> str:
    if precision is None and recall is None:
        return UNDEFINED
    return "/".join(UNDEFINED if value is None else f"{value:.2f}" for value in (precision, recall))


def f1_and_accuracy(metrics: Metrics | None) -> str:
    return f"{number(metrics.f1)} / {number(metrics.accuracy)}" if metrics else UNDEFINED


def with_interval(value: float | None, interval: Interval | None) -> str:
    return number(value) + (f" [{interval[0]:.2f}, {interval[1]:.2f}]" if interval else "")


def signed(gap: Difference) -> str:
    if gap.value is None:
        return UNDEFINED
    span = f" [{gap.interval[0]:+z.2f}, {gap.interval[1]:+z.2f}]" if gap.interval else ""
    return f"{gap.value:+z.3f}{span}"


def is_clear(gap: Difference, premises: int) -> bool:
    """Whether its interval leaves out zero. Old grading gave intervals from too few premises."""
    if gap.interval is None or premises < LEAST_PREMISES:
        return False
    return not gap.interval[0] <= 0 <= gap.interval[1]


def about_intervals(spans: Iterable[tuple[int, float | None, Interval | None]]) -> str:
    """What the brackets mean, and why any are absent. Each span is (premises, score, interval)."""
    defined = [(premises, interval) for premises, value, interval in spans if value is not None]
    absent = {premises for premises, interval in defined if interval is None}
    few = sorted(premises for premises in absent if premises < LEAST_PREMISES)
    return joined(
        "Brackets hold 95% intervals, by a bootstrap over premises."
        * any(interval for _, interval in defined),
        f"An interval takes {LEAST_PREMISES} premises, and there are as few as {few[0]} here."
        if few
        else "",
        "A score that is the same in the bootstrap's resamples has no interval."
        * (len(few) < len(absent)),
    )


def about_gaps(found: Iterable[Comparison]) -> str:
    return about_intervals(
        (each.premises, gap.value, gap.interval)
        for each in found
        for gap in (each.f1, each.accuracy)
    )


def joined(*sentences: str) -> str:
    return " ".join(filter(None, sentences))


def without_idle(table: Table, *optional: str) -> Table:
    """The table without those of the optional columns that hold nothing."""
    return table.only(
        place
        for place, column in enumerate(table.columns)
        if column not in optional
        or any(line[place] not in (UNDEFINED, "0") for line in table.lines)
    )
