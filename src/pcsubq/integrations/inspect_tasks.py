"""Tasks, a solver and a scorer for Inspect AI: `inspect eval pcsubq/corr2cause`.

They run the chains and the scores of `pcsubq eval`. Inspect finds them by its entry point.
"""

import asyncio
import json
from collections import Counter
from collections.abc import Iterator
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from weakref import WeakKeyDictionary

from inspect_ai import Task, task
from inspect_ai.dataset import MemoryDataset, Sample
from inspect_ai.model import (
    ChatMessageAssistant,
    ChatMessageUser,
    GenerateConfig,
    ModelOutput,
    get_model,
)
from inspect_ai.scorer import Metric, SampleScore, Score, Scorer, Target, metric, scorer
from inspect_ai.solver import Generate, Solver, TaskState, solver

from pcsubq.answers.problem import Problem, label_in_time
from pcsubq.api.generate import generate as generate_problems
from pcsubq.chains.options import Options
from pcsubq.chains.result import Status, StepResult
from pcsubq.evaluation.datasets.meaning import meaning_to_data, with_meaning
from pcsubq.evaluation.datasets.named import open_dataset
from pcsubq.evaluation.datasets.reading import settle_reading
from pcsubq.evaluation.datasets.row import Row
from pcsubq.evaluation.datasets.sampling import sample
from pcsubq.evaluation.scores.flips import Flip, balanced, other_reading
from pcsubq.evaluation.scores.metrics import Confusion, share_true
from pcsubq.evaluation.scores.steps import StepScores, StepUse, score_steps
from pcsubq.integrations.inspect_model import SharedModel
from pcsubq.language.reader import split_problem
from pcsubq.models.errors import CallFailed
from pcsubq.models.protocol import default_temperature
from pcsubq.strategies.registry import get_strategy

STORE_KEY = "pcsubq"
LABEL_SCORES = ("f1", "precision", "recall", "accuracy", "f1_at_worst")


@task
def corr2cause(
    dataset: str = "corr2cause",
    strategy: str = "pc-subq",
    limit: int | str | None = None,
    seed: int = 0,
    samples: int = 1,
    labels: str | list[str] | None = None,
    hidden_causes: bool | None = None,
) -> Task:
    """A dataset of `pcsubq eval`, by name or by file. `limit` takes its stratified sample.

    `hidden_causes` is the reading for every row. By default each row's text or column decides.
    """
    # Inspect's command line makes a list of any value that has a comma.
    labels = ",".join(map(str, labels)) if isinstance(labels, list) else labels
    rows = settle_reading(sample(open_dataset(dataset, labels=labels), limit, seed), hidden_causes)
    return Task(
        dataset=MemoryDataset([_sample_of(row) for row in rows], name=rows.name),
        solver=pcsubq_strategy(strategy, samples=samples),
        scorer=causal_scorer(),
        config=GenerateConfig(temperature=default_temperature(None, samples) or 0),
    )


@task
def generated(
    variables: int | str = "4-10",
    count: int = 200,
    seed: int = 0,
    stories: bool = False,
    strategy: str = "pc-subq",
    hidden_causes: bool = False,
) -> Task:
    """Fresh problems, as `pcsubq generate` writes them."""
    with TemporaryDirectory() as folder:
        path = Path(folder, "generated.jsonl")
        generate_problems(
            path,
            variables=variables,
            count=count,
            seed=seed,
            stories=stories,
            hidden_causes=hidden_causes,
        )
        made: Task = corr2cause(str(path), strategy)
    return made


@solver
def pcsubq_strategy(
    name: str = "pc-subq",
    samples: int = 1,
    shots: int | None = None,
    two_calls: bool = False,
    prompts: str | None = None,
) -> Solver:
    """Any strategy of pcsubq. Samples with the same premise share its steps."""
    folder = Path(prompts) if prompts else None
    strategy = get_strategy(name, Options(samples, shots, two_calls, prompts=folder))
    # Each evaluation has its own event loop, so none sees another's replies.
    shared: WeakKeyDictionary[object, dict[object, SharedModel]] = WeakKeyDictionary()

    async def solve(state: TaskState, generate: Generate) -> TaskState:
        model = get_model()
        models = shared.setdefault(asyncio.get_running_loop(), {})
        problem = _problem_of(state)
        try:
            outcome = await strategy.run(
                problem, models.setdefault((id(model), state.epoch), SharedModel(model))
            )
        except CallFailed as failure:
            if failure.fatal:
                raise
            state.store.set(STORE_KEY, {"failure": str(failure)})
            return state
        for step in outcome.steps:
            for call in step.exchanges:
                state.messages.append(ChatMessageUser(content=call.request.prompt))
                state.messages.append(ChatMessageAssistant(content=call.reply.text))
        said = outcome.status.value if outcome.label is None else str(outcome.label)
        state.output = ModelOutput.from_content(model.name, said)
        truth = label_in_time(
            problem.analysed.fits if problem.analysed else None, problem.hypothesis
        )
        other = other_reading(problem)
        state.store.set(
            STORE_KEY,
            {
                "prediction": outcome.label,
                "corrected_label": truth,
                "flip": other.flip if other else None,
                "steps": [_record_of(step, state.epoch) for step in outcome.steps],
            },
        )
        return state

    return solve


@metric(scores="unreduced")
def label_scores() -> Metric:
    """The share of usable answers, and the scores on each set of labels and on rows that flip."""

    def compute(scores: list[SampleScore]) -> dict[str, float]:
        rows = [each.score.metadata or {} for each in scores]
        found = {"usable": share_true((row["prediction"] is not None, 1) for row in rows)}
        for key, prefix in (("label", ""), ("corrected_label", "corrected_")):
            labelled = [(row[key], row["prediction"]) for row in rows if row[key] is not None]
            for name in LABEL_SCORES:
                found[prefix + name] = getattr(Confusion.of(labelled), name)
        for flip in Flip:
            found[f"{flip}_accuracy"] = share_true(
                (row["prediction"] == row["corrected_label"], 1)
                for row in rows
                if row.get("flip") == flip
            )
        found["flip_balanced"] = balanced(found["flips_accuracy"], found["stays_1_accuracy"])
        return {name: value for name, value in found.items() if value is not None}

    return compute


@metric(scores="unreduced")
def step_grades() -> Metric:
    """Each step's grades, its precision and recall over items, and its failures of form."""

    def compute(scores: list[SampleScore]) -> dict[str, float]:
        steps = score_steps(_step_uses([each.score.metadata or {} for each in scores]))
        return {
            f"step_{step.number}_{name}": value for step in steps for name, value in _figures(step)
        }

    return compute


@scorer(metrics=[label_scores(), step_grades()])
def causal_scorer() -> Scorer:
    """Scores what `pcsubq_strategy` found. A sample whose call failed is left unscored."""

    async def score(state: TaskState, target: Target) -> Score:
        found = state.store.get(STORE_KEY)
        if found is None:
            raise ValueError(
                "causal_scorer scores the solver pcsubq/pcsubq_strategy, and no other."
            )
        if "failure" in found:
            return Score.unscored(explanation=found["failure"])
        label = int(target.text) if target.text else None
        wanted = found["corrected_label"] if label is None else label
        return Score(
            value=int(wanted is not None and found["prediction"] == wanted),
            answer=state.output.completion,
            explanation="\n".join(map(_explained, found["steps"])),
            metadata={**found, "label": label},
        )

    return score


def _record_of(step: StepResult, epoch: int) -> dict[str, Any]:
    """The step, with a name for each call that shows which samples share its reply."""
    calls = (f"{epoch} {call.request.sample} {call.request.prompt}" for call in step.exchanges)
    return step.to_dict() | {"calls": [sha256(call.encode()).hexdigest()[:32] for call in calls]}


def _step_uses(rows: list[dict[str, Any]]) -> Iterator[StepUse]:
    uses: Counter[str] = Counter()
    first_slips: Counter[str] = Counter()
    lost: Counter[str] = Counter()
    for row in rows:
        steps = [json.dumps(step, sort_keys=True) for step in row["steps"]]
        slips = [
            key for key, step in zip(steps, row["steps"], strict=True) if step["follows"] is False
        ]
        uses.update(steps)
        first_slips.update(slips[:1])
        lost.update(steps[-1:] if row["prediction"] is None else [])
    return (StepUse(json.loads(step), uses[step], first_slips[step], lost[step]) for step in uses)


def _figures(step: StepScores) -> Iterator[tuple[str, float]]:
    """Every share that is defined, and every count of slips or failures that isn't zero."""
    for name, value in step.flat().items():
        if isinstance(value, float) or (value and name not in ("title", "rows", "answers")):
            yield name, value


def _explained(step: dict[str, Any]) -> str:
    grades = "follows {follows}, correct {correct}".format(**step)
    said = grades if step["status"] == Status.ANSWERED else step["status"]
    again = f" (asked again: {step['asked_again']})" if step["asked_again"] else ""
    return f"- Step {step['number']}, {step['title']}: {said}{again}"


def _sample_of(row: Row) -> Sample:
    return Sample(
        f"Premise: {row.premise}\nHypothesis: {row.hypothesis}",
        target="" if row.label is None else str(row.label),
        id=row.index + 1,  # Inspect counts from 1
        metadata={"premise": row.premise, "hypothesis": row.hypothesis, **meaning_to_data(row)},
    )


def _problem_of(state: TaskState) -> Problem:
    """From our own metadata or, in another author's task, from the sample's text."""
    known = state.metadata
    texts = (known["premise"], known["hypothesis"]) if "premise" in known else None
    premise, hypothesis = texts or split_problem(state.input_text)
    if hypothesis is None:
        return Problem.read(premise, None, hidden_causes=False, benchmark=True)
    return with_meaning(Row(0, premise, hypothesis), known).problem()
