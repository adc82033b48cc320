"""What each table of a report holds. Every format draws these same tables."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from pcsubq.chains.result import Lapse
from pcsubq.evaluation.scores.comparison import FORMS, Comparison, story_gaps
from pcsubq.evaluation.scores.flips import Flip
from pcsubq.evaluation.scores.rules import GRADING
from pcsubq.evaluation.scores.summary import LabelScores, Metrics, Scores
from pcsubq.models.usage import Usage
from pcsubq.views.report.cells import (
    FLIP_NAMES,
    UNDEFINED,
    Line,
    Table,
    about_gaps,
    about_intervals,
    f1_and_accuracy,
    joined,
    number,
    percent,
    precision_and_recall,
    relation_name,
    signed,
    with_interval,
    without_idle,
)
from pcsubq.views.report.entries import Entry, flipping, label_sets, ordinary

LAPSES = {Lapse.FORM: "Again: form", Lapse.LOOP: "Again: loop", Lapse.DEFAULT_LIMIT: "Again: long"}


def summary_tables(entries: Sequence[Entry]) -> list[Table]:
    """The tables that a run ends with. Those with nothing to say are left out."""
    tables = [
        *scores(entries),
        flips(entries),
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
            notes = [note, about_intervals(spans)]
            if any(score.verdict_accuracy is not None for _, score in found):
                notes.append("3-way is the accuracy of always, sometimes or never.")
            if "published" not in shown and any(entry.scores.published.rows for entry in group):
                notes.append("The published labels are the same.")
            columns = ("Strategy", "F1", "Precision", "Recall", "Accuracy", "3-way")
            lines = [(name, *_score_cells(score)) for name, score in found]
            table = Table(f"{title} against the {labels} labels", columns, lines, joined(*notes))
            yield without_idle(table, "3-way")


def _score_cells(score: LabelScores) -> Line:
    return (
        with_interval(score.f1, score.f1_interval),
        number(score.precision),
        number(score.recall),
        with_interval(score.accuracy, score.accuracy_interval),
        number(score.verdict_accuracy),
    )


def flips(entries: Sequence[Entry]) -> Table:
    """Accuracy on the rows that allow hidden causes, by what their label is without them."""
    lines = [
        (
            entry.name,
            *(_accuracy_and_rows(entry.scores.corrected.by_flip.get(flip)) for flip in FLIP_NAMES),
            percent(entry.scores.corrected.flip_balanced),
        )
        for entry in flipping(entries)
    ]
    columns = ("Strategy", *FLIP_NAMES.values(), "Balanced")
    table = without_idle(Table("Rows that hidden causes flip", columns, lines), *columns[2:])
    note = joined(
        "Accuracy, and the number of rows. A row flips if its label would be 1 without hidden "
        "causes, and is 0 with them.",
        "Only a hidden cause explains a premise that no DAG fits."
        * (FLIP_NAMES[Flip.NO_DAG] in table.columns),
        "Balanced is the mean of the first two: answering 0 throughout gets 50%, as does answering "
        "as PC would." * ("Balanced" in table.columns),
    )
    return replace(table, note=note)


def _accuracy_and_rows(metrics: Metrics | None) -> str:
    return f"{percent(metrics.accuracy)} of {metrics.rows:,}" if metrics else UNDEFINED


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
    return without_idle(Table("Before and after regrading", columns, lines, note, 2), "Need calls")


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
            *(f1_and_accuracy(entry.scores.against(name).usable_only) for name in labels),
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
        "A step is asked again if its reply is in no readable form, loops, or passes the default "
        "length. Rows lost are those that ended at the step with no usable final answer. The other "
        "columns count answers, which rows may share."
    )
    return without_idle(Table("Failures of form", columns, lines, note), *LAPSES.values())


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
            precision_and_recall(step.follows_precision, step.follows_recall),
            percent(step.correct),
            precision_and_recall(step.correct_precision, step.correct_recall),
            f"{step.first_slips:,}",
        )
        for step in entry.scores.steps
    ]
    columns = ("Step", "Read", "Follows", "P/R", "Correct", "P/R", "First slips")
    table = without_idle(Table(f"Steps of {entry.name}", columns, lines), "P/R")
    is_current, has_items = entry.scores.grading == GRADING, "P/R" in table.columns
    wrong, read = entry.scores.wrong_without_slip, entry.scores.reading_accuracy
    note = joined(
        "An answer that rows share counts once, and is graded if it could be read." * is_current,
        "P/R is the precision and recall of its items, for the grade on its left." * has_items,
        f"Rows that are wrong although no step slipped: {wrong:,}." * bool(wrong),
        f"Rows whose premise was read rightly: {percent(read)}." * (read is not None),
    )
    return replace(table, note=note)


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
    return without_idle(Table("The final graph", columns, lines, note), "No graph")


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
                *(f1_and_accuracy(group.get(name)) for group in groups),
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
        (entry.name, *(f1_and_accuracy(entry.scores.corrected.by_form.get(form)) for form in FORMS))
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
        (name, f"{gap.first} − {gap.second}", signed(gap.f1), signed(gap.accuracy))
        for name, gap in gaps
    ]
    note = joined(
        "Paired by story. An interval that leaves out zero shows that names sway the answers.",
        about_gaps(gap for _, gap in gaps),
    )
    yield Table("Gaps between the forms", ("Strategy", "Gap", "F1", "Accuracy"), lines, note, 2)


def paired_with(base: Entry, comparisons: Iterable[Comparison], labels: str) -> Table:
    found = list(comparisons)
    lines = [
        (c.first, f"{c.rows:,}", signed(c.f1), number(c.f1.p_value), signed(c.accuracy))
        for c in found
    ]
    title = f"Each strategy minus {base.name}, against the {labels} labels"
    note = joined("On the rows that both answered.", about_gaps(found))
    return Table(title, ("Strategy", "Rows", "F1", "p", "Accuracy"), lines, note)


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
