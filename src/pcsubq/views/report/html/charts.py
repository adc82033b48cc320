"""The report's charts, as inline SVG: the paper's Figures 4, 5 and 6, and where chains slip."""

import io
import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from textwrap import fill
from typing import Any

from matplotlib import style
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from pcsubq.evaluation.scores.flips import Flip
from pcsubq.evaluation.scores.summary import LabelScores, Metrics, Scores
from pcsubq.views.report.cells import relation_name
from pcsubq.views.text import printable

INK, FAINT = "#1f2937", "#d9dee6"
BLUE, PALE_BLUE, ORANGE, GREY, GREEN = "#2f63c8", "#a9bfe8", "#d9622b", "#9aa3b2", "#3f9b74"
PURPLE = "#8a63c2"
LABEL_COLOURS = {"published": PALE_BLUE, "corrected": BLUE}
FORM_COLOURS = {"sensible": GREEN, "defiant": ORANGE, "letters": GREY}
FLIP_PANELS = {
    Flip.FLIPS: ("Accuracy on rows that flip to 0", ORANGE),
    Flip.STAYS_1: ("Accuracy on rows that stay 1", BLUE),
}
METRICS = {"f1": "F1", "accuracy": "Accuracy"}
WIDTH = 10.5  # inches
LINE = 0.17  # the height of a line of text

_STYLE = {
    "svg.fonttype": "none",  # text stays text, which the browser draws and can search
    "svg.hashsalt": "pcsubq",
    "text.parse_math": False,
    "font.size": 9.5,
    "font.sans-serif": ["DejaVu Sans", "Helvetica", "Arial"],
    "text.color": INK,
    "xtick.labelcolor": INK,
    "ytick.labelcolor": INK,
    "xtick.bottom": False,
    "ytick.left": False,
    "axes.edgecolor": FAINT,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlesize": 10,
    "axes.titleweight": "bold",
    "axes.titlelocation": "left",
    "axes.titley": 1.0,
    "legend.frameon": False,
}


def score_chart(scores: Mapping[str, Scores], labels: Sequence[str]) -> str:
    """F1 and accuracy for each name, with a bar for each set of labels (Figures 4 and 5)."""
    names = [_wrapped(name, 36) for name in scores]
    row = max(0.22 * len(labels) + 0.12, LINE * max(name.count("\n") + 1 for name in names) + 0.1)
    with _styled():
        figure, panels = _figure(row * len(names), _width_of(names), columns=2, legend=True)
        for axes, (metric, title) in zip(panels, METRICS.items(), strict=True):
            thickness = 0.76 / len(labels)
            for order, name in enumerate(labels):
                places = [i - 0.38 + thickness * (order + 0.5) for i in range(len(names))]
                found = [each.against(name) for each in scores.values()]
                _score_bars(axes, places, thickness * 0.9, found, metric, name)
            _frame(axes, title, len(names))
        return _finished(figure, panels, names)


def _frame(axes: Axes, title: str, rows: int) -> None:
    axes.set(title=title, xlim=(0, 1.12), ylim=(rows - 0.5, -0.5), xticks=[0, 0.5, 1], yticks=[])


def _finished(figure: Figure, panels: Sequence[Axes], names: Sequence[str]) -> str:
    panels[0].set_yticks(range(len(names)), names)
    figure.legend(*panels[0].get_legend_handles_labels(), loc="lower center", ncols=3)
    return _svg(figure)


def _score_bars(
    axes: Axes,
    places: list[float],
    thickness: float,
    found: list[LabelScores],
    metric: str,
    labels: str,
) -> None:
    values = [getattr(scores, metric) for scores in found]
    lengths = [value or 0 for value in values]
    spans = [
        getattr(scores, f"{metric}_interval") or (length, length)
        for scores, length in zip(found, lengths, strict=True)
    ]
    axes.barh(places, lengths, thickness, color=LABEL_COLOURS[labels], label=f"{labels} labels")
    axes.hlines(places, [low for low, _ in spans], [high for _, high in spans], INK, linewidth=1)
    for place, value, (_, high) in zip(places, values, spans, strict=True):
        axes.text(max(high, value or 0) + 0.015, place, _short(value), va="center", size=8.5)


def slip_chart(scores: Scores) -> str:
    """The share of rows whose first slip is at each step."""
    bars = [(f"{step.number}. {step.title}", step.first_slip_rows, ORANGE) for step in scores.steps]
    bars.append(("No slip, and the right answer", scores.right_without_slip, GREEN))
    bars.append(("No slip, but a wrong answer", scores.wrong_without_slip, BLUE))
    bars.append(("No slip, but a failure of form", scores.form_without_slip, PURPLE))
    total = scores.rows + scores.needs_calls
    if rest := total - sum(rows for _, rows, _ in bars):
        bars.append(("Not graded", rest, GREY))
    names = [_wrapped(name, 56) for name, _, _ in bars]
    shares = [rows / total for _, rows, _ in bars]
    row = LINE * max(name.count("\n") + 1 for name in names) + 0.1
    with _styled():
        figure, (axes,) = _figure(row * len(bars), _width_of(names), columns=1)
        drawn = axes.barh(range(len(bars)), shares, 0.7, color=[colour for *_, colour in bars])
        axes.bar_label(drawn, [f"{share:.1%}" for share in shares], padding=4, size=8.5)
        axes.set(title="Rows by their first slip", xlim=(0, 1.1), ylim=(len(bars) - 0.5, -0.5))
        axes.set_xticks([0, 0.5, 1], ["0%", "50%", "100%"])
        axes.set_yticks(range(len(bars)), names)
        return _svg(figure)


def form_chart(scores: Mapping[str, LabelScores]) -> str:
    """Each name's F1 and accuracy on the three forms of the same stories."""
    names = [_wrapped(name, 36) for name in scores]
    with _styled():
        figure, panels = _figure(0.75 * len(names), _width_of(names), columns=2, legend=True)
        for axes, (metric, title) in zip(panels, METRICS.items(), strict=True):
            for order, (form, colour) in enumerate(FORM_COLOURS.items()):
                values = [getattr(each.by_form.get(form), metric, None) for each in scores.values()]
                places = [i + 0.26 * (order - 1) for i in range(len(names))]
                bars = axes.barh(places, [v or 0 for v in values], 0.23, color=colour, label=form)
                axes.bar_label(bars, list(map(_short, values)), padding=4, size=8.5)
            _frame(axes, title, len(names))
        return _finished(figure, panels, names)


def flip_chart(scores: Mapping[str, LabelScores]) -> str:
    """Each name's accuracy on the rows that PC finds certain: those that flip, and the rest."""
    names = [_wrapped(name, 36) for name in scores]
    row = max(0.34, LINE * max(name.count("\n") + 1 for name in names) + 0.1)
    with _styled():
        figure, panels = _figure(row * len(names), _width_of(names), columns=2)
        for axes, (flip, (title, colour)) in zip(panels, FLIP_PANELS.items(), strict=True):
            values = [each.accuracy_where(flip) for each in scores.values()]
            bars = axes.barh(range(len(names)), [v or 0 for v in values], 0.68, color=colour)
            axes.bar_label(bars, list(map(_short, values)), padding=4, size=8.5)
            _frame(axes, title, len(names))
        panels[0].set_yticks(range(len(names)), names)
        return _svg(figure)


def breakdown_chart(scores: LabelScores) -> str:
    """F1 and accuracy by relation, and by number of variables (Figure 6)."""
    relations = {relation_name(k).replace(" ", "\n"): v for k, v in scores.by_relation.items()}
    sizes = {str(size): metrics for size, metrics in scores.by_variables.items()}
    with _styled():
        figure, (left, right) = _figure(2.2, 0.45, columns=2, legend=True, foot=0.45)
        _grouped_bars(left, "By relation", relations)
        _grouped_bars(right, "By number of variables", sizes)
        figure.legend(*left.get_legend_handles_labels(), loc="lower center", ncols=2)
        return _svg(figure)


def _grouped_bars(axes: Axes, title: str, groups: Mapping[str, Metrics]) -> None:
    for metric, name, shift, colour in (
        ("f1", "F1", -0.2, BLUE),
        ("accuracy", "Accuracy", 0.2, GREY),
    ):
        values = [getattr(metrics, metric) for metrics in groups.values()]
        places = [i + shift for i in range(len(groups))]
        drawn = axes.bar(places, [value or 0 for value in values], 0.38, color=colour, label=name)
        if len(groups) <= 8:
            axes.bar_label(drawn, list(map(_short, values)), padding=2, size=8)
    axes.set(title=title, ylim=(0, 1.12), yticks=[0, 0.5, 1])
    axes.set_xticks(range(len(groups)), list(groups), size=9.5 if len(groups) <= 6 else 7)


@contextmanager
def _styled() -> Iterator[None]:
    with style.context(["default", _STYLE]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # The browser has its own fonts.
        yield


def _figure(
    height: float, left: float, *, columns: int, legend: bool = False, foot: float = 0.3
) -> tuple[Figure, Any]:
    """Panels of this height, in margins given in inches. A layout engine would triple the time."""
    top, bottom = 0.35, foot + 0.35 * legend
    whole = height + top + bottom
    figure = Figure(figsize=(WIDTH, whole))
    margins = {
        "left": left / WIDTH,
        "right": 0.99,
        "top": 1 - top / whole,
        "bottom": bottom / whole,
    }
    return figure, figure.subplots(
        1, columns, squeeze=False, gridspec_kw=margins | {"wspace": 0.1}
    )[0]


def _svg(figure: Figure) -> str:
    text = io.StringIO()
    figure.savefig(
        text, format="svg", metadata=dict.fromkeys(("Date", "Creator", "Format", "Type"))
    )
    svg = text.getvalue()
    return svg[svg.index("<svg") :]


def _wrapped(text: str, width: int) -> str:
    return fill(printable(text), width, max_lines=5, break_on_hyphens=False)


def _width_of(names: Sequence[str]) -> float:
    return 0.25 + 0.075 * max(len(line) for name in names for line in name.split("\n"))


def _short(value: float | None) -> str:
    return "n/a" if value is None else f"{value:.2f}"
