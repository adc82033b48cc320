"""The report's tables as plain text in cells. Every format draws these same tables."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from pcsubq.chains.result import Lapse
from pcsubq.evaluation.scores.bootstrap import Difference, Interval
from pcsubq.evaluation.scores.comparison import FORMS, Comparison, story_gaps
from pcsubq.evaluation.scores.rules import LEAST_PREMISES
from pcsubq.evaluation.scores.summary import LabelScores, Metrics, Scores
from pcsubq.models.usage import Usage
from pcsubq.views.report.entries import Entry, label_sets, ordinary

UNDEFINED = "–"
LAPSES = {Lapse.FORM: "Again: form", Lapse.LOOP: "Again: loop", Lapse.DEFAULT_LIMIT: "Again: long"}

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
    tables = [
        *scores(entries),
        regraded(entries),
        usable(entries),
        lapses(entries),
        graphs(entries),
        *forms(entries),
        cost(entries),
    ]
    return [table for table in tables if table.lines]


def scores(entries: Sequence[Entry]) -> Iterator[Table]:
    forced = [entry for entry in entries if entry.scores.teacher_forced]
    for group, title, note in (
        (ordinary(entries), "Scores", ""),
        (forced, "Teacher-forced scores", "Each step was handed the true input. Don't compare."),
    ):
        shown = label_sets(group)
        for labels in shown:
            found = [(entry.name, entry.scores.against(labels)) for entry in group]
            spans = [
                (score.premises, value, interval)
                for _, score in found
                for value, interval in (
                    (score.f1, score.f1_interval),
                    (score.accuracy, score.accuracy_interval),
                )
            ]
            notes = [note, _about_intervals(spans)]
            if any(score.verdict_accuracy is not None for _, score in found):
                notes.append("3-way is the accuracy of always, sometimes or never.")
            if "published" not in shown and any(entry.scores.published.rows for entry in group):
                notes.append("The published labels are the same.")
            columns = ("Strategy", "F1", "Precision", "Recall", "Accuracy", "3-way")
            lines = [(name, *_score_cells(score)) for name, score in found]
            table = Table(f"{title} against the {labels} labels", columns, lines, _joined(*notes))
            yield _without_idle(table, "3-way")


def _score_cells(score: LabelScores) -> Line:
    return (
        _ranged(score.f1, score.f1_interval),
        number(score.precision),
        number(score.recall),
        _ranged(score.accuracy, score.accuracy_interval),
        number(score.verdict_accuracy),
    )


def regraded(entries: Sequence[Entry]) -> Table:
    labels = (label_sets(entries) or ["corrected"])[-1]
    lines = []
    for folder, group in groupby(entries, lambda entry: entry.folder):
        earlier = folder.earlier_scores()
        for entry in group:
            if (before := earlier.get(entry.scores.strategy)) and before.rows:
                lines.append((entry.name, "now", *_regraded_cells(entry.scores, labels)))
                lines.append(("", "before", *_regraded_cells(before, labels)))
    columns = ("Strategy", "Graded", "Rows", "Need calls", "Usable", "F1", "Accuracy")
    note = f"Against the {labels} labels. The folder earlier/ holds the results as they were."
    return _without_idle(Table("Before and after regrading", columns, lines, note, 2), "Need calls")


def _regraded_cells(scores: Scores, labels: str) -> Line:
    score = scores.against(labels)
    rows = f"{scores.rows:,}", f"{scores.needs_calls:,}"
    return *rows, percent(scores.usable), number(score.f1), number(score.accuracy)


def usable(entries: Sequence[Entry]) -> Table:
    """How many rows end in an answer, and what hangs on those that don't."""
    shown = [e for e in entries if e.scores.rows and (e.scores.model or e.scores.usable != 1)]
    labels = label_sets(entries) if any(entry.scores.usable != 1 for entry in shown) else []
    lines = [
        (
            entry.name,
            percent(entry.scores.usable),
            f"{entry.scores.unreadable:,}",
            f"{entry.scores.cut_off:,}",
            *(number(entry.scores.against(name).f1_at_worst) for name in labels[-1:]),
            *(_pair(entry.scores.against(name).usable_only) for name in labels),
        )
        for entry in shown
    ]
    columns = ("Strategy", "Usable", "Unreadable", "Cut off", *["F1 at worst"] * bool(labels))
    note = labels and (
        f"An unusable answer is never right. At worst, each is the opposite of the {labels[-1]} "
        'label. "Without" gives F1 / accuracy on the usable rows alone.'
    )
    columns += tuple(f"Without: {name}" for name in labels)
    return Table("Rows with a usable final answer", columns, lines, note or "")


def lapses(entries: Sequence[Entry]) -> Table:
    lines = []
    for entry in entries:
        for step in entry.scores.steps:
            again = [step.asked_again[cause] for cause in LAPSES]
            counts = [*again, step.unreadable, step.cut_off, step.rows_lost]
            if any(counts):
                lines.append(
                    (entry.name, *(f"{n:,}" for n in (step.number, step.answers, *counts)))
                )
    columns = (
        "Strategy",
        "Step",
        "Answers",
        *LAPSES.values(),
        "Unreadable",
        "Cut off",
        "Rows lost",
    )
    note = (
        "These are no slips of reasoning. A step is asked again if its reply is in no readable "
        "form, loops, or passes the default length. Rows lost are those that ended at the step "
        "with no usable final answer. The other columns count answers, which rows may share."
    )
    return _without_idle(Table("Failures of form", columns, lines, note), *LAPSES.values())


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
            f"{step.answers - step.unreadable - step.cut_off:,}/{step.answers:,}",
            percent(step.follows),
            _items(step.follows_precision, step.follows_recall),
            percent(step.correct),
            _items(step.correct_precision, step.correct_recall),
            f"{step.first_slips:,}",
        )
        for step in entry.scores.steps
    ]
    columns = ("Step", "Read", "Follows", "P/R", "Correct", "P/R", "First slips")
    table = _without_idle(Table(f"Steps of {entry.name}", columns, lines), "P/R")
    wrong, read = entry.scores.wrong_without_slip, entry.scores.reading_accuracy
    note = _joined(
        "An answer that rows share counts once, and is graded if it could be read. P/R is the "
        "precision and recall of its items, for the grade on its left." * ("P/R" in table.columns),
        f"Rows that are wrong although no step slipped: {wrong:,}." * bool(wrong),
        f"Rows whose premise was read rightly: {percent(read)}." * (read is not None),
    )
    return replace(table, note=note)


def _items(precision: float | None, recall: float | None) -> str:
    if precision is None and recall is None:
        return UNDEFINED
    return "/".join(UNDEFINED if value is None else f"{value:.2f}" for value in (precision, recall))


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
    columns = ("Strategy", "Premises", "No graph", "Exact", "SHD", "Skeleton F1", "Arrows F1")
    note = "Each premise counts once. SHD is the mean structural Hamming distance from the CPDAG."
    return _without_idle(Table("The final graph", columns, lines, note), "No graph")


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
            (
                name,
                f"{metrics.rows:,}",
                percent(metrics.usable),
                *(_pair(group.get(name)) for group in groups),
            )
            for name, metrics in (groups[-1].items() if groups else ())
        ]
        columns = (title, "Rows", "Usable", *(name.capitalize() for name in labels))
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
    gaps: list[tuple[str, Comparison]] = []
    for entry in (entry for entry in ordinary(told) if entry.scores.model):
        with entry.folder.records() as records:
            found = story_gaps(records[entry.scores.strategy], "corrected")
        gaps += [(entry.name, gap) for gap in found]
    lines = [
        (name, f"{gap.first} − {gap.second}", _gap(gap.f1), _gap(gap.accuracy))
        for name, gap in gaps
    ]
    note = _joined(
        "Paired by story. An interval that leaves out zero shows that names sway the answers.",
        _about_gaps(gap for _, gap in gaps),
    )
    yield Table("Gaps between the forms", ("Strategy", "Gap", "F1", "Accuracy"), lines, note, 2)


def paired(comparisons: Iterable[Comparison], labels: str) -> Table:
    found = list(comparisons)
    lines = [
        (c.first, c.second, f"{c.rows:,}", _gap(c.f1), number(c.f1.p_value), _gap(c.accuracy))
        for c in found
    ]
    columns = ("Strategy", "Minus", "Rows", "F1", "p", "Accuracy")
    note = _joined("On the rows that both answered.", _about_gaps(found))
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
        "from characters. A reply that can't be read takes a second call.",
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


def _about_intervals(spans: Iterable[tuple[int, float | None, Interval | None]]) -> str:
    """What the brackets mean, and why any are absent. Each span is (premises, score, interval)."""
    defined = [(premises, interval) for premises, value, interval in spans if value is not None]
    absent = {premises for premises, interval in defined if interval is None}
    few = sorted(premises for premises in absent if premises < LEAST_PREMISES)
    return _joined(
        "Brackets hold 95% intervals, by a bootstrap over premises."
        * any(interval for _, interval in defined),
        f"An interval takes {LEAST_PREMISES} premises, and there are as few as {few[0]} here."
        if few
        else "",
        "A score that is the same in the bootstrap's resamples has no interval."
        * (len(few) < len(absent)),
    )


def _about_gaps(found: Iterable[Comparison]) -> str:
    return _about_intervals(
        (each.premises, gap.value, gap.interval)
        for each in found
        for gap in (each.f1, each.accuracy)
    )


def _joined(*sentences: str) -> str:
    return " ".join(filter(None, sentences))


def _without_idle(table: Table, *optional: str) -> Table:
    """The table without those of the optional columns that hold nothing."""
    return table.only(
        place
        for place, column in enumerate(table.columns)
        if column not in optional
        or any(line[place] not in (UNDEFINED, "0") for line in table.lines)
    )
