"""The report's tables as plain text in cells. Every format draws these same tables."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from pcsubq.evaluation.scores.bootstrap import Difference, Interval
from pcsubq.evaluation.scores.comparison import FORMS, Comparison, story_gaps
from pcsubq.evaluation.scores.summary import LabelScores, Metrics
from pcsubq.models.usage import Usage
from pcsubq.views.report.entries import Entry, label_sets, ordinary

UNDEFINED = "–"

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


def summary_tables(entries: Sequence[Entry]) -> list[Table]:
    """The tables that a run ends with. Those with nothing to say are left out."""
    tables = [*scores(entries), usable(entries), graphs(entries), *forms(entries), cost(entries)]
    return [table for table in tables if table.lines]


def scores(entries: Sequence[Entry]) -> Iterator[Table]:
    forced = [entry for entry in entries if entry.scores.teacher_forced]
    for group, title, note in (
        (ordinary(entries), "Scores", "Brackets hold 95% intervals, by a bootstrap over premises."),
        (forced, "Teacher-forced scores", "Each step was handed the true input. Don't compare."),
    ):
        shown = label_sets(group)
        for labels in shown:
            found = [(entry.name, entry.scores.against(labels)) for entry in group]
            notes = [note]
            if any(score.verdict_accuracy is not None for _, score in found):
                notes.append("3-way is the accuracy of always, sometimes or never.")
            if "published" not in shown and any(entry.scores.published.rows for entry in group):
                notes.append("The published labels are the same.")
            columns = ("Strategy", "F1", "Precision", "Recall", "Accuracy", "3-way")
            lines = [(name, *_score_cells(score)) for name, score in found]
            table = Table(f"{title} against the {labels} labels", columns, lines, " ".join(notes))
            yield _without_idle(table, "3-way")


def _score_cells(score: LabelScores) -> Line:
    return (
        _ranged(score.f1, score.f1_interval),
        number(score.precision),
        number(score.recall),
        _ranged(score.accuracy, score.accuracy_interval),
        number(score.verdict_accuracy),
    )


def usable(entries: Sequence[Entry]) -> Table:
    labels = label_sets(entries)
    lines = [
        (
            entry.name,
            f"{entry.scores.unreadable:,}",
            f"{entry.scores.cut_off:,}",
            *(_pair(entry.scores.against(name).usable_only) for name in labels),
        )
        for entry in entries
        if entry.scores.unreadable or entry.scores.cut_off
    ]
    columns = ("Strategy", "Unreadable", "Cut off", *(f"Without: {name}" for name in labels))
    note = "These count as wrong in the scores. The last columns give F1 / accuracy without them."
    return Table("Rows with no usable answer", columns, lines, note)


def cost(entries: Sequence[Entry]) -> Table:
    lines = []
    for entry in entries:
        spent, rows = entry.scores, entry.scores.rows
        each = (
            f"{spent.calls / rows:.2f}",
            f"{spent.prompt_tokens / rows:,.0f}",
            f"{spent.reply_tokens / rows:,.0f}",
            f"{spent.seconds / rows:,.{3 if spent.calls else 5}f}",
        ) if rows else (UNDEFINED,) * 4  # fmt: skip
        lines.append((entry.name, f"{rows:,}", f"{spent.calls:,}", *each))
    columns = ("Strategy", "Rows", "All calls", "Calls", "Prompt tokens", "Reply tokens", "Seconds")
    note = "The last four are for one question. Seconds add up calls that overlap."
    return Table("Cost", columns, lines, note)


def steps(entry: Entry) -> Table:
    lines = [
        (
            f"{step.number}. {step.title}",
            percent(step.follows),
            percent(step.correct),
            f"{step.first_slips:,}",
            f"{step.unreadable:,}",
            f"{step.cut_off:,}",
        )
        for step in entry.scores.steps
    ]
    rows = entry.scores.wrong_without_slip
    note = f"Rows that are wrong although no step slipped: {rows:,}." if rows else ""
    columns = ("Step", "Follows", "Correct", "First slips", "Unreadable", "Cut off")
    table = Table(f"Steps of {entry.name}", columns, lines, note)
    return _without_idle(table, "Unreadable", "Cut off")


def graphs(entries: Sequence[Entry]) -> Table:
    lines = [
        (
            entry.name,
            f"{graph.premises:,}",
            f"{graph.unreadable:,}",
            percent(graph.exact_match),
            f"{graph.hamming_distance:.2f}",
            number(graph.skeleton_f1),
            number(graph.arrows_f1),
        )
        for entry in entries
        if (graph := entry.scores.graph)
    ]
    columns = ("Strategy", "Premises", "Unreadable", "Exact", "SHD", "Skeleton F1", "Arrows F1")
    note = "Each premise counts once. SHD is the mean structural Hamming distance from the CPDAG."
    return _without_idle(Table("The final graph", columns, lines, note), "Unreadable")


def breakdowns(entry: Entry) -> Iterator[Table]:
    """The paper's Figure 6: scores by relation, and by number of variables."""
    labels = label_sets([entry])
    found = [entry.scores.against(name) for name in labels]
    for title, groups in (
        ("Relation", [{relation_name(k): v for k, v in s.by_relation.items()} for s in found]),
        ("Variables", [{str(k): v for k, v in s.by_variables.items()} for s in found]),
    ):
        # The last set of labels is the corrected one, which every graded row has.
        lines = [
            (name, f"{metrics.rows:,}", *(_pair(group.get(name)) for group in groups))
            for name, metrics in (groups[-1].items() if groups else ())
        ]
        columns = (title, "Rows", *(name.capitalize() for name in labels))
        note = "F1 / accuracy. F1 is undefined in a group with no positive."
        yield Table(f"{entry.name}, by {title.lower()}", columns, lines, note)


def forms(entries: Sequence[Entry]) -> Iterator[Table]:
    """The same stories under names that agree with common sense, that defy it, and as letters."""
    told = [entry for entry in entries if entry.scores.corrected.by_form]
    lines = [
        (entry.name, *(_pair(entry.scores.corrected.by_form.get(form)) for form in FORMS))
        for entry in told
    ]
    columns = ("Strategy", *(form.capitalize() for form in FORMS))
    yield Table("The three forms of each story", columns, lines, "F1 / accuracy.")
    gaps: list[Line] = []
    for entry in (entry for entry in ordinary(told) if entry.scores.model):
        with entry.folder.records() as records:
            gaps += [
                (entry.name, f"{gap.first} − {gap.second}", _gap(gap.f1), _gap(gap.accuracy))
                for gap in story_gaps(records[entry.scores.strategy], "corrected")
            ]
    note = "Paired by story. A 95% interval that leaves out zero shows that names sway the answers."
    yield Table("Gaps between the forms", ("Strategy", "Gap", "F1", "Accuracy"), gaps, note, 2)


def paired(found: Iterable[Comparison], labels: str) -> Table:
    lines = [
        (c.first, c.second, f"{c.rows:,}", _gap(c.f1), number(c.f1.p_value), _gap(c.accuracy))
        for c in found
    ]
    columns = ("Strategy", "Minus", "Rows", "F1", "p", "Accuracy")
    note = "On the rows that both answered. Intervals and p are by a bootstrap over premises."
    return Table(f"Paired differences against the {labels} labels", columns, lines, note, 2)


def paired_with(base: Entry, found: Iterable[Comparison], labels: str) -> Table:
    title = f"Each strategy minus {base.name}, against the {labels} labels"
    return replace(paired(found, labels), title=title).only((0, 2, 3, 4, 5))


def expected_cost(dataset: str, rows: int, strategies: dict[str, Usage], total: Usage) -> Table:
    costs = strategies | {"Together": total} if len(strategies) > 1 else strategies
    lines = [
        (name, f"{cost.calls:,}", f"{cost.prompt_tokens:,}", f"{cost.reply_tokens:,}")
        for name, cost in costs.items()
    ]
    return Table(
        f"Expected cost on {rows:,} rows of {dataset}",
        ("Strategy", "Calls", "Prompt tokens", "Reply tokens"),
        lines,
        "For a new run with flawless replies, no thinking and an empty cache. Tokens are estimated "
        "from characters. A reply with no answer marker takes a second call.",
    )


def relation_name(relation: str) -> str:
    return relation.replace("_", " ")


def number(value: float | None) -> str:
    return UNDEFINED if value is None else f"{value:.3f}"


def percent(value: float | None) -> str:
    return UNDEFINED if value is None else f"{value:.1%}"


def _pair(metrics: Metrics | None) -> str:
    return f"{number(metrics.f1)} / {number(metrics.accuracy)}" if metrics else UNDEFINED


def _ranged(value: float | None, interval: Interval | None) -> str:
    return number(value) + (f" [{interval[0]:.2f}, {interval[1]:.2f}]" if interval else "")


def _gap(gap: Difference) -> str:
    if gap.value is None:
        return UNDEFINED
    span = f" [{gap.interval[0]:+z.2f}, {gap.interval[1]:+z.2f}]" if gap.interval else ""
    return f"{gap.value:+z.3f}{span}"


def _without_idle(table: Table, *optional: str) -> Table:
    """The table without those of the optional columns that hold nothing."""
    return table.only(
        place
        for place, column in enumerate(table.columns)
        if column not in optional
        or any(line[place] not in (UNDEFINED, "0") for line in table.lines)
    )
