"""All the scores of one strategy in one run: an entry of summary.json."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import asdict, dataclass
from itertools import groupby
from operator import itemgetter
from typing import Any, NamedTuple

from pcsubq.chains.result import Status
from pcsubq.evaluation.runs.manifest import Manifest
from pcsubq.evaluation.runs.result_reader import ResultReader
from pcsubq.evaluation.scores.bootstrap import Interval, intervals
from pcsubq.evaluation.scores.graph_scores import GraphScores, score_graphs
from pcsubq.evaluation.scores.metrics import Confusion, share_true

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


@dataclass(frozen=True, slots=True)
class LabelScores(Metrics):
    """Scores against one set of labels, on the rows that have such a label."""

    premises: int
    f1_interval: Interval | None
    accuracy_interval: Interval | None
    verdict_accuracy: float | None  # in three values, where the strategy and the labels have them
    usable_only: Metrics  # without the unreadable and cut-off answers
    by_relation: dict[str, Metrics]
    by_variables: dict[int, Metrics]
    by_form: dict[str, Metrics]


@dataclass(frozen=True, slots=True)
class StepScores:
    """Shares are of the rows where the grade has a meaning."""

    number: int
    title: str
    rows: int
    follows: float | None
    correct: float | None
    first_slips: int
    unreadable: int
    cut_off: int


@dataclass(frozen=True, slots=True)
class Scores:
    strategy: str
    model: str | None
    dataset: str
    teacher_forced: bool
    complete: bool
    rows: int  # with a result
    expected_rows: int
    failed: int  # rows with no result, because a call failed
    unreadable: int
    cut_off: int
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
    graph: GraphScores | None
    reading_accuracy: float | None  # `tool`: how often the model read the problem rightly

    @property
    def title(self) -> str:
        """The strategy's name, with the marks that must go wherever its scores do."""
        marks = ["teacher-forced"] if self.teacher_forced else []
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
    first_slip: int | None
    rows: int

    def has_wrong_label(self) -> bool:
        pairs = (self.label, self.corrected_label), (self.published_verdict, self.verdict)
        return any(None not in pair and pair[0] != pair[1] for pair in pairs)

    def right_without_slip(self) -> bool | None:
        """None for a row that slipped, has no answer or can't be graded."""
        if self.first_slip is not None or None in (self.prediction, self.corrected_label):
            return None
        return self.prediction == self.corrected_label


def score(records: ResultReader, manifest: Manifest) -> Scores:
    name = records.strategy
    kinds = [_Kind(*line) for line in records.count(*_Kind._fields[:-1])]
    rows = sum(kind.rows for kind in kinds)
    statuses = _tally(kinds, lambda kind: kind.status)
    steps = tuple(_steps(records, _tally(kinds, lambda kind: kind.first_slip)))
    calls, prompt_tokens, reply_tokens, seconds = records.cost()
    is_tool = name.partition("+")[0] == "tool"
    unslipped = _tally(kinds if len(steps) > 1 else [], _Kind.right_without_slip)
    return Scores(
        strategy=name,
        model=manifest.model_of(name),
        dataset=manifest.dataset,
        teacher_forced=manifest.is_teacher_forced(name),
        complete=rows == manifest.rows,
        rows=rows,
        expected_rows=manifest.rows,
        failed=records.failures().total(),
        unreadable=statuses[Status.UNREADABLE],
        cut_off=statuses[Status.CUT_OFF],
        no_verdict=dict(_tally(kinds, lambda kind: kind.no_verdict)),
        wrong_labels=_tally(kinds, _Kind.has_wrong_label)[True],
        calls=calls,
        prompt_tokens=prompt_tokens,
        reply_tokens=reply_tokens,
        seconds=seconds,
        published=_against("published", records, kinds),
        corrected=_against("corrected", records, kinds),
        steps=steps,
        right_without_slip=unslipped[True],
        wrong_without_slip=unslipped[False],
        graph=score_graphs(records.graphs()),
        reading_accuracy=steps[0].correct if is_tool and steps else None,
    )


def _against(labels: str, records: ResultReader, kinds: list[_Kind]) -> LabelScores:
    label, verdict = LABELS[labels]
    labelled = [kind for kind in kinds if getattr(kind, label) is not None]

    def metrics(group: Iterable[_Kind]) -> Metrics:
        c = Confusion.weighted((getattr(k, label), k.prediction, k.rows) for k in group)
        return Metrics(c.rows, c.positives, c.f1, c.precision, c.recall, c.accuracy)

    def by(column: str) -> dict[Any, Metrics]:
        groups = defaultdict(list)
        for kind in labelled:
            if (value := getattr(kind, column)) is not None:
                groups[value].append(kind)
        return {value: metrics(groups[value]) for value in sorted(groups)}

    premises = Counter(_by_premise(records, label)) if labelled else Counter()
    in_three_values = (
        (kind.model_verdict == getattr(kind, verdict), kind.rows)
        for kind in kinds
        if getattr(kind, verdict)
    )
    f1_interval, accuracy_interval = intervals(premises)
    gives_verdicts = any(kind.model_verdict for kind in kinds)
    return LabelScores(
        **asdict(metrics(labelled)),
        premises=premises.total(),
        f1_interval=f1_interval,
        accuracy_interval=accuracy_interval,
        verdict_accuracy=share_true(in_three_values) if gives_verdicts else None,
        usable_only=metrics(kind for kind in labelled if kind.prediction is not None),
        by_relation=by("relation"),
        by_variables=by("variables"),
        by_form=by("form"),
    )


def _by_premise(records: ResultReader, label: str) -> Iterator[Confusion]:
    lines = (line for line in records.count("cluster", label, "prediction") if line[1] is not None)
    for _, group in groupby(lines, itemgetter(0)):
        yield Confusion.weighted(line[1:] for line in group)


def _steps(records: ResultReader, first_slips: Counter[int]) -> Iterator[StepScores]:
    for number, group in groupby(records.count_steps(), itemgetter(0)):
        _, titles, statuses, follows, correct, rows = zip(*group, strict=True)
        by_status: Counter[str] = Counter()
        for status, count in zip(statuses, rows, strict=True):
            by_status[status] += count
        yield StepScores(
            number,
            titles[0],
            sum(rows),
            share_true(zip(follows, rows, strict=True)),
            share_true(zip(correct, rows, strict=True)),
            first_slips[number],
            by_status[Status.UNREADABLE],
            by_status[Status.CUT_OFF],
        )


def _tally(kinds: list[_Kind], key: Callable[[_Kind], Any]) -> Counter[Any]:
    counts: Counter[Any] = Counter()
    for kind in kinds:
        if (value := key(kind)) is not None:
            counts[value] += kind.rows
    return counts
