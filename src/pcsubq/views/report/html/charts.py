"""What the report's bar charts hold: the paper's Figures 4, 5 and 6, and where chains slip.

The page lays them out as text and bars, so that they fit any screen.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from math import ceil
from typing import NamedTuple

from pcsubq.evaluation.scores.bootstrap import Difference, Interval
from pcsubq.evaluation.scores.comparison import Comparison
from pcsubq.evaluation.scores.flips import Flip
from pcsubq.evaluation.scores.summary import LabelScores, Metrics, Scores
from pcsubq.views.report.cells import UNDEFINED, is_clear, relation_name
from pcsubq.views.report.entries import Entry
from pcsubq.views.report.html.addresses import to_traces

METRICS = {"f1": "F1", "accuracy": "Accuracy"}
LABEL_COLOURS = {"published": "bar-pale", "corrected": "bar"}
FORM_COLOURS = {"sensible": "bar-good", "defiant": "bar-bad", "letters": "bar-pale"}
FLIP_COLUMNS = {
    Flip.FLIPS: ("Accuracy on rows that flip to 0", "bar-bad"),
    Flip.STAYS_1: ("Accuracy on rows that stay 1", "bar"),
}


class Bar(NamedTuple):
    """Its places are shares of the column's width."""

    start: float
    end: float
    text: str
    colour: str  # its name in the palette
    interval: Interval | None = None


class Line(NamedTuple):
    name: str
    columns: Sequence[Sequence[Bar]]
    address: str = ""  # of the rows that it counts


@dataclass(frozen=True, slots=True)
class Chart:
    caption: str
    headings: Sequence[str]
    lines: Sequence[Line]
    legend: Mapping[str, str] = field(default_factory=dict)  # each colour, by its meaning
    zero: float = 0.0  # where the axis stands in a column


def score_chart(caption: str, scores: Mapping[str, Scores], labels: Sequence[str]) -> Chart:
    """F1 and accuracy for each name, with a bar for each set of labels (Figures 4 and 5)."""

    def bar(found: LabelScores, metric: str, colour: str) -> Bar:
        return _bar(getattr(found, metric), colour, getattr(found, f"{metric}_interval"))

    lines = [
        Line(name, [[bar(each.against(n), m, LABEL_COLOURS[n]) for n in labels] for m in METRICS])
        for name, each in scores.items()
    ]
    legend = {f"against the {name} labels": LABEL_COLOURS[name] for name in labels}
    return Chart(caption, list(METRICS.values()), lines, legend)


def slip_chart(entry: Entry) -> Chart:
    """The share of rows whose first slip is at each step."""
    scores = entry.scores
    total = scores.rows + scores.needs_calls
    counts = [
        (f"{step.number}. {step.title}", step.first_slip_rows, "bar-bad", f"slip:{step.number}")
        for step in scores.steps
    ]
    counts += [
        ("No slip, and the right answer", scores.right_without_slip, "bar-good", ""),
        ("No slip, but a wrong answer", scores.wrong_without_slip, "bar", ""),
        ("No slip, but a failure of form", scores.form_without_slip, "bar-form", ""),
    ]
    if rest := total - sum(rows for _, rows, _, _ in counts):
        counts.append(("Not graded", rest, "bar-pale", ""))
    lines = [
        Line(
            name,
            [[Bar(0, rows / total, f"{rows / total:.1%}", colour)]],
            to_traces(entry, show) if show and rows else "",
        )
        for name, rows, colour, show in counts
    ]
    return Chart("", ["Rows by their first slip"], lines)


def form_chart(scores: Mapping[str, LabelScores]) -> Chart:
    """Each name's F1 and accuracy on the three forms of the same stories."""

    def bars(found: LabelScores, metric: str) -> list[Bar]:
        return [
            _bar(getattr(found.by_form.get(form), metric, None), colour)
            for form, colour in FORM_COLOURS.items()
        ]

    lines = [Line(name, [bars(each, m) for m in METRICS]) for name, each in scores.items()]
    return Chart("", list(METRICS.values()), lines, FORM_COLOURS)


def flip_chart(scores: Mapping[str, LabelScores]) -> Chart:
    """Each name's accuracy on the rows that PC finds certain: those that flip, and the rest."""
    lines = [
        Line(name, [[_bar(each.accuracy_where(flip), c)] for flip, (_, c) in FLIP_COLUMNS.items()])
        for name, each in scores.items()
    ]
    return Chart("", [heading for heading, _ in FLIP_COLUMNS.values()], lines)


def breakdown_charts(entry: Entry, labels: str) -> Iterator[Chart]:
    """F1 and accuracy by relation, and by number of variables (Figure 6)."""

    def columns(metrics: Metrics) -> list[list[Bar]]:
        return [[_bar(getattr(metrics, metric), LABEL_COLOURS[labels])] for metric in METRICS]

    scores, headings = entry.scores.against(labels), list(METRICS.values())
    relations = [
        Line(relation_name(name), columns(metrics), to_traces(entry, f"relation:{name}"))
        for name, metrics in scores.by_relation.items()
    ]
    sizes = [
        Line(f"{size} variables", columns(metrics), to_traces(entry, f"variables:{size}"))
        for size, metrics in scores.by_variables.items()
    ]
    for title, lines in (("By relation", relations), ("By number of variables", sizes)):
        if lines:
            yield Chart(f"{title}, against the {labels} labels", headings, lines)


def gap_chart(comparisons: Sequence[Comparison], labels: str) -> Chart:
    """Differences from one strategy, on an axis that is just long enough for them."""
    gaps = [gap for each in comparisons for gap in (each.f1, each.accuracy)]
    ends = [end for gap in gaps for end in (gap.value, *(gap.interval or ()))]
    reach = max(1, ceil(10 * max(abs(end or 0) for end in ends))) / 10
    lines = [
        Line(each.first, [[_gap(gap, each.premises, reach)] for gap in (each.f1, each.accuracy)])
        for each in comparisons
    ]
    headings = [f"{name}, from −{reach:g} to +{reach:g}" for name in METRICS.values()]
    legend = {
        "ahead": "bar-good",
        "behind": "bar-bad",
        "may be chance, or has no interval": "bar-pale",
    }
    return Chart(f"Against the {labels} labels", headings, lines, legend, zero=0.5)


def _gap(gap: Difference, premises: int, reach: float) -> Bar:
    def place(value: float) -> float:
        return (1 + value / reach) / 2

    if gap.value is None:
        return Bar(0, 0, UNDEFINED, "bar-pale")
    start, end = sorted((place(0), place(gap.value)))
    interval = gap.interval and (place(gap.interval[0]), place(gap.interval[1]))
    colour = "bar-good" if gap.value > 0 else "bar-bad"
    shown = colour if is_clear(gap, premises) else "bar-pale"
    return Bar(start, end, f"{gap.value:+z.2f}", shown, interval)


def _bar(value: float | None, colour: str, interval: Interval | None = None) -> Bar:
    return Bar(0, value or 0, UNDEFINED if value is None else f"{value:.2f}", colour, interval)
