"""Run strategies on a dataset, and score them."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from pcsubq.api.run import Estimate, Run, RunFailed
from pcsubq.chains.options import Options
from pcsubq.errors import InputError
from pcsubq.evaluation.runs.estimate import rehearse
from pcsubq.evaluation.runs.experiment import CARRIES_ON, Ending, Experiment
from pcsubq.evaluation.runs.folder import RunFolder
from pcsubq.evaluation.runs.plan import plan
from pcsubq.models.connect import check_settings
from pcsubq.models.errors import BudgetSpent
from pcsubq.models.protocol import ModelSettings
from pcsubq.models.providers import IN_PROCESS, split_name
from pcsubq.models.usage import Budget
from pcsubq.strategies.registry import default_temperature
from pcsubq.views.report.progress import RunProgress

CONCURRENCY = 8
IN_PROCESS_CONCURRENCY = 32  # the batch size


def evaluate(
    dataset: str | Path | None = None,
    out: str | Path | None = None,
    *,
    strategy: str | Sequence[str] = (),
    suite: str | None = None,
    limit: int | str | None = None,
    labels: str | None = None,
    model: str | None = None,
    base_url: str | None = None,
    temperature: float | None = None,
    max_reply_tokens: int | None = None,
    reasoning_effort: str | None = None,
    seed: int = 0,
    cache: bool = True,
    samples: int = 1,
    shots: int | None = None,
    two_calls: bool = False,
    teacher_forcing: bool = False,
    rename: bool = False,
    paraphrase: bool = False,
    prompts: str | Path | None = None,
    concurrency: int | None = None,
    max_calls: int | None = None,
    max_total_tokens: int | None = None,
    progress: bool = True,
) -> Run:
    """Answer a dataset's rows with each strategy, and keep the results in the folder `out`.

    The arguments are those of `pcsubq eval`. The same call resumes a run that was cut short. A
    spent budget returns a partial run, and failed calls raise `RunFailed`, which holds one.
    """
    if out is None:
        raise InputError("Name a folder for the run with --out. It keeps every reply as it comes.")
    folder = RunFolder(out)
    folder.check_usable()
    settings = None
    if model is not None:
        temperature = default_temperature(temperature, samples)
        settings = ModelSettings(
            model, base_url, temperature, max_reply_tokens, reasoning_effort, seed
        )
    elif base_url is not None:
        raise InputError("--base-url needs a model. Add --model server/NAME.")
    if concurrency is None:
        in_process = model is not None and split_name(model)[0] == IN_PROCESS
        concurrency = IN_PROCESS_CONCURRENCY if in_process else CONCURRENCY
    _check_counts(concurrency=concurrency, max_calls=max_calls, max_total_tokens=max_total_tokens)

    options = _options(
        samples=samples,
        shots=shots,
        two_calls=two_calls,
        teacher_forcing=teacher_forcing,
        rename=rename,
        paraphrase=paraphrase,
        prompts=prompts,
    )
    work = plan(dataset, strategy, suite, limit, labels, seed, options, has_model=bool(model))
    if asking := [each.name for each in work.strategies if each.needs_model]:
        if settings is None:
            raise InputError(f"{asking[0]} needs a model. Add --model PROVIDER/NAME.")
        check_settings(settings)
    budget = Budget(max_calls, max_total_tokens)
    experiment = Experiment(work, settings if asking else None, concurrency, cache, budget)
    with RunProgress(shown=progress) as watcher:
        return _run_of(folder, experiment.run(folder, watcher))


def estimate(
    dataset: str | Path | None = None,
    *,
    strategy: str | Sequence[str] = (),
    suite: str | None = None,
    limit: int | str | None = None,
    labels: str | None = None,
    model: str | None = None,
    seed: int = 0,
    **options: Any,
) -> Estimate:
    """The calls and tokens that `evaluate` would take: `pcsubq eval --dry-run`. Nothing is sent.

    `options` are those of the strategies, such as `samples` and `two_calls`.
    """
    if model is not None:
        split_name(model)
    chosen = _options(**options)
    work = plan(dataset, strategy, suite, limit, labels, seed, chosen, has_model=bool(model))
    return Estimate(work.dataset.name, len(work.dataset), *rehearse(work.jobs()))


def _options(*, prompts: str | Path | None = None, **others: Any) -> Options:
    return Options(prompts=None if prompts is None else Path(prompts), **others)


def _check_counts(**counts: int | None) -> None:
    for name, count in counts.items():
        if count is not None and count < 1:
            raise InputError(f"--{name.replace('_', '-')} must be at least 1, not {count}.")


def _run_of(folder: RunFolder, ending: Ending) -> Run:
    run = Run(folder.path, _scores=ending.scores)
    if ending.stopped_by and not isinstance(ending.stopped_by, BudgetSpent):
        cause = str(ending.stopped_by)
    elif ending.failures:
        (commonest, _), *others = ending.failures.most_common()
        rows = ending.failures.total()
        cause = (
            f"Calls failed for {rows:,} of the rows{', most often' if others else ''}: {commonest}"
        )
    else:
        run.stopped = str(ending.stopped_by) if ending.stopped_by else None
        return run
    raise RunFailed(f"{cause}\n{CARRIES_ON}", run) from ending.stopped_by
