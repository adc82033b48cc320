"""All the scores of one strategy in one run: an entry of summary.json."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import asdict, dataclass
from itertools import groupby
from operator import itemgetter
from typing import Any, NamedTuple

from pcsubq.chains.result import Lapse, Status
from pcsubq.evaluation.runs.manifest import Manifest
from pcsubq.evaluation.runs.result_reader import ResultReader
from pcsubq.evaluation.scores.bootstrap import Interval, intervals
from pcsubq.evaluation.scores.flips import Flip, balanced
from pcsubq.evaluation.scores.graph_scores import GraphScores, score_graphs
from pcsubq.evaluation.scores.metrics import Confusion, share, share_true
from pcsubq.evaluation.scores.rules import GRADING, RULES, Rules
from pcsubq.evaluation.scores.steps import StepScores, score_steps

# Each set of labels, and the columns that hold it in two values and in three.
LABELS = {"published": ("label", "published_verdict"), "corrected": ("corrected_label", "verdict")}


@dataclass(frozen=True, slots=True)
class Metrics:
    rows: int
    positives: int
    f1: float | None
    precision: float | None
    recall: float | None
    accuracy: float | None
    usable: float | None  # the share of the rows that have a usable final answer


@dataclass(frozen=True, slots=True)
class LabelScores(Metrics):
    """Scores against one set of labels, on the rows that have such a label."""

    premises: int
    f1_interval: Interval | None
    accuracy_interval: Interval | None
    f1_at_worst: float | None  # if each unusable answer had been the wrong label
    verdict_accuracy: float | None  # in three values, where the strategy and the labels have them
    usable_only: Metrics  # without the unreadable and cut-off answers
    by_relation: dict[str, Metrics]
    by_variables: dict[int, Metrics]
    by_form: dict[str, Metrics]
    by_flip: dict[str, Metrics]  # the rows that allow hidden causes, by `Flip`

    def accuracy_where(self, flip: Flip) -> float | None:
        return self.by_flip[flip].accuracy if flip in self.by_flip else None

    @property
    def flip_balanced(self) -> float | None:
        """The mean accuracy on the rows that flip and those that stay 1."""
        return balanced(self.accuracy_where(Flip.FLIPS), self.accuracy_where(Flip.STAYS_1))


@dataclass(frozen=True, slots=True)
class Scores:
    strategy: str
    model: str | None
    dataset: str
    teacher_forced: bool
    grading: int  # which rules the results were graded under
    complete: bool
    rows: int  # with a result
    expected_rows: int
    failed: int  # rows with no result, because a call failed
    needs_calls: int  # rows with no result, because regrading calls for replies that the run lacks
    usable: float | None  # the share of the rows that have a usable final answer
    unreadable: int
    cut_off: int
    asked_again: dict[str, int]  # answers, at any step, by cause
    no_verdict: dict[str, int]  # rows with no corrected label, by cause
    wrong_labels: int  # rows whose published label the engine corrects
    calls: int  # distinct, whether paid for now, earlier, or by another strategy
    prompt_tokens: int
    reply_tokens: int
    seconds: float
    published: LabelScores
    corrected: LabelScores
    steps: tuple[StepScores, ...]
    right_without_slip: int
    wrong_without_slip: int  # the procedure's limit
    form_without_slip: int  # rows with no slip, but with a step that has no usable answer
    graph: GraphScores | None
    reading_accuracy: float | None  # the share of rows read rightly, where the model only reads

    @property
    def title(self) -> str:
        """The strategy's name, with the marks that must go wherever its scores do."""
        marks = ["teacher-forced"] if self.teacher_forced else []
        if self.grading < GRADING:
            marks.append("old grading")
        if not self.complete:
            marks.append(f"partial: {self.rows:,} of {self.expected_rows:,} rows")
        return f"{self.strategy} ({'; '.join(marks)})" if marks else self.strategy

    def against(self, labels: str) -> LabelScores:
        return {"published": self.published, "corrected": self.corrected}[labels]


class _Kind(NamedTuple):
    """Rows that are alike in all that is scored."""

    label: int | None
    corrected_label: int | None
    prediction: int | None
    published_verdict: str | None
    verdict: str | None
    model_verdict: str | None
    status: str
    no_verdict: str | None
    relation: str | None
    variables: int | None
    form: str | None
    flip: str | None
    first_slip: int | None
    fails_in_form: bool
    rows: int

    def has_wrong_label(self) -> bool:
        pairs = (self.label, self.corrected_label), (self.published_verdict, self.verdict)
        return any(None not in pair and pair[0] != pair[1] for pair in pairs)

    def without_slip(self, rules: Rules) -> str | None:
        """How a row of a chain ends if no step slips. None if one does, or it can't be graded."""
        if self.first_slip is not None:
            return None
        if self.prediction is None or (self.fails_in_form and not rules.unusable_is_opposite):
            return "form"
        if self.corrected_label is None:
            return None
        return "right" if self.prediction == self.corrected_label else "wrong"


def score(records: ResultReader, manifest: Manifest) -> Scores:
    name, grading = records.strategy, records.grading()
    rules = RULES[grading]
    kinds = [_Kind(*line) for line in records.count(*_Kind._fields[:-1])]
    rows = sum(kind.rows for kind in kinds)
    statuses = _tally(kinds, lambda kind: kind.status)
    steps = score_steps(records.step_uses(), rules)
    calls, prompt_tokens, reply_tokens, seconds = records.cost()
    unslipped = _tally(kinds if len(steps) > 1 else [], lambda kind: kind.without_slip(rules))
    reads_only = manifest.strategies[name].reads_only
    return Scores(
        strategy=name,
        model=manifest.model_of(name),
        dataset=manifest.dataset,
        teacher_forced=manifest.is_teacher_forced(name),
        grading=grading,
        complete=rows == manifest.rows,
        rows=rows,
        expected_rows=manifest.rows,
        failed=records.failures().total(),
        needs_calls=records.needing_calls(),
        usable=share(statuses[Status.ANSWERED], rows),
        unreadable=statuses[Status.UNREADABLE],
        cut_off=statuses[Status.CUT_OFF],
        asked_again={why.value: sum(step.asked_again[why] for step in steps) for why in Lapse},
        no_verdict=dict(_tally(kinds, lambda kind: kind.no_verdict)),
        wrong_labels=_tally(kinds, _Kind.has_wrong_label)[True],
        calls=calls,
        prompt_tokens=prompt_tokens,
        reply_tokens=reply_tokens,
        seconds=seconds,
        published=_against("published", records, kinds, rules),
        corrected=_against("corrected", records, kinds, rules),
        steps=steps,
        right_without_slip=unslipped["right"],
        wrong_without_slip=unslipped["wrong"],
        form_without_slip=unslipped["form"],
        graph=score_graphs(records.graphs()),
        reading_accuracy=_reading_accuracy(records, kinds, steps, rules) if reads_only else None,
    )


def _reading_accuracy(
    records: ResultReader, kinds: list[_Kind], steps: tuple[StepScores, ...], rules: Rules
) -> float | None:
    """Of the rows whose meaning is known. A reading that can't be used is not a right one."""
    if rules.steps_by_row:
        return steps[0].correct if steps else None
    known = sum(kind.rows for kind in kinds if kind.variables is not None)
    return share(records.correct_at_first_step(), known)


def _against(labels: str, records: ResultReader, kinds: list[_Kind], rules: Rules) -> LabelScores:
    label, verdict = LABELS[labels]
    labelled = [kind for kind in kinds if getattr(kind, label) is not None]

    def confusion(group: list[_Kind]) -> Confusion:
        return Confusion.weighted(((getattr(k, label), k.prediction, k.rows) for k in group), rules)

    def metrics(group: list[_Kind]) -> Metrics:
        c = confusion(group)
        usable = share_true((kind.prediction is not None, kind.rows) for kind in group)
        return Metrics(c.rows, c.positives, c.f1, c.precision, c.recall, c.accuracy, usable)

    def by(column: str) -> dict[Any, Metrics]:
        groups = defaultdict(list)
        for kind in labelled:
            if (value := getattr(kind, column)) is not None:
                groups[value].append(kind)
        return {value: metrics(groups[value]) for value in sorted(groups)}

    premises = Counter(_by_premise(records, label, rules)) if labelled else Counter()
    in_three_values = (
        (kind.model_verdict == getattr(kind, verdict), kind.rows)
        for kind in kinds
        if getattr(kind, verdict)
    )
    f1_interval, accuracy_interval = intervals(premises, rules)
    gives_verdicts = any(kind.model_verdict for kind in kinds)
    return LabelScores(
        **asdict(metrics(labelled)),
        premises=premises.total(),
        f1_interval=f1_interval,
        accuracy_interval=accuracy_interval,
        f1_at_worst=confusion(labelled).f1_at_worst,
        verdict_accuracy=share_true(in_three_values) if gives_verdicts else None,
        usable_only=metrics([kind for kind in labelled if kind.prediction is not None]),
        by_relation=by("relation"),
        by_variables=by("variables"),
        by_form=by("form"),
        by_flip=by("flip"),
    )


def _by_premise(records: ResultReader, label: str, rules: Rules) -> Iterator[Confusion]:
    lines = (line for line in records.count("cluster", label, "prediction") if line[1] is not None)
    for _, group in groupby(lines, itemgetter(0)):
        yield Confusion.weighted((line[1:] for line in group), rules)


def _tally(kinds: list[_Kind], key: Callable[[_Kind], Any]) -> Counter[Any]:
    counts: Counter[Any] = Counter()
    for kind in kinds:
        if (value := key(kind)) is not None:
            counts[value] += kind.rows
    return counts
