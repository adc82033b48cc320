"""Tasks, a solver and a scorer for Inspect AI: `inspect eval pcsubq/corr2cause`.

They run the chains and the scores of `pcsubq eval`. Inspect finds them by its entry point.
"""

import asyncio
from collections import Counter, defaultdict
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
from pcsubq.evaluation.datasets.named import open_dataset
from pcsubq.evaluation.datasets.row import Row
from pcsubq.evaluation.datasets.sampling import sample
from pcsubq.evaluation.scores.metrics import Confusion, share_true
from pcsubq.integrations.inspect_model import SharedModel
from pcsubq.language.data import claim_from_data, claim_to_data, premise_from_data, premise_to_data
from pcsubq.language.reader import split_problem
from pcsubq.models.protocol import default_temperature
from pcsubq.strategies.registry import get_strategy

STORE_KEY = "pcsubq"


@task
def corr2cause(
    dataset: str = "corr2cause",
    strategy: str = "pc-subq",
    limit: int | str | None = None,
    seed: int = 0,
    samples: int = 1,
    labels: str | None = None,
) -> Task:
    """A dataset of `pcsubq eval`, by name or by file. `limit` takes its stratified sample."""
    rows = sample(open_dataset(dataset, labels=labels), limit, seed)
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
) -> Task:
    """Fresh problems, as `pcsubq generate` writes them."""
    with TemporaryDirectory() as folder:
        path = Path(folder, "generated.jsonl")
        generate_problems(path, variables=variables, count=count, seed=seed, stories=stories)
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
        outcome = await strategy.run(
            problem, models.setdefault((id(model), state.epoch), SharedModel(model))
        )
        for step in outcome.steps:
            for call in step.exchanges:
                state.messages.append(ChatMessageUser(content=call.request.prompt))
                state.messages.append(ChatMessageAssistant(content=call.reply.text))
        said = outcome.status.value if outcome.label is None else str(outcome.label)
        state.output = ModelOutput.from_content(model.name, said)
        truth = label_in_time(
            problem.analysed.fits if problem.analysed else None, problem.hypothesis
        )
        state.store.set(
            STORE_KEY,
            {
                "prediction": outcome.label,
                "corrected_label": truth,
                "steps": [step.to_dict() for step in outcome.steps],
            },
        )
        return state

    return solve


@metric(scores="unreduced")
def label_scores() -> Metric:
    """F1, precision, recall and accuracy, against the published and the corrected labels."""

    def compute(scores: list[SampleScore]) -> dict[str, float]:
        rows = [each.score.metadata or {} for each in scores]
        found = {}
        for key, prefix in (("label", ""), ("corrected_label", "corrected_")):
            labelled = [(row[key], row["prediction"]) for row in rows if row[key] is not None]
            for name in ("f1", "precision", "recall", "accuracy"):
                found[prefix + name] = getattr(Confusion.of(labelled), name)
        return {name: value for name, value in found.items() if value is not None}

    return compute


@metric(scores="unreduced")
def step_grades() -> Metric:
    """How often each step follows from its input, and how often it is correct."""

    def compute(scores: list[SampleScore]) -> dict[str, float]:
        grades: defaultdict[str, Counter[bool | None]] = defaultdict(Counter)
        for each in scores:
            for step in (each.score.metadata or {})["steps"]:
                for grade in ("follows", "correct"):
                    grades[f"step_{step['number']}_{grade}"][step[grade]] += 1
        shares = {name: share_true(counts.items()) for name, counts in grades.items()}
        return {name: share for name, share in shares.items() if share is not None}

    return compute


@scorer(metrics=[label_scores(), step_grades()])
def causal_scorer() -> Scorer:
    """Scores what `pcsubq_strategy` found. A row with no usable answer is wrong."""

    async def score(state: TaskState, target: Target) -> Score:
        found = state.store.get(STORE_KEY)
        if found is None:
            raise ValueError(
                "causal_scorer scores the solver pcsubq/pcsubq_strategy, and no other."
            )
        label = int(target.text) if target.text else None
        wanted = found["corrected_label"] if label is None else label
        grades = [
            "- Step {number}, {title}: follows {follows}, correct {correct}".format(**step)
            for step in found["steps"]
        ]
        return Score(
            value=int(wanted is not None and found["prediction"] == wanted),
            answer=state.output.completion,
            explanation="\n".join(grades),
            metadata={**found, "label": label},
        )

    return score


def _sample_of(row: Row) -> Sample:
    metadata: dict[str, Any] = {"premise": row.premise, "hypothesis": row.hypothesis}
    metadata["closed"] = row.closed
    if row.stated:
        premise, claim = row.stated
        metadata["stated"] = [premise_to_data(premise), claim and claim_to_data(claim)]
    return Sample(
        f"Premise: {row.premise}\nHypothesis: {row.hypothesis}",
        target="" if row.label is None else str(row.label),
        id=row.index + 1,  # Inspect counts from 1
        metadata=metadata,
    )


def _problem_of(state: TaskState) -> Problem:
    """From our own metadata or, in another author's task, from the sample's text."""
    known = state.metadata
    texts = (known["premise"], known["hypothesis"]) if "premise" in known else None
    stated = None
    if "stated" in known:
        premise, claim = premise_from_data(known["stated"][0]), known["stated"][1]
        stated = premise, claim and claim_from_data(claim, premise)
    return Problem.read(
        *(texts or split_problem(state.input_text)),
        closed=known.get("closed"),
        benchmark=True,
        stated=stated,
    )
