"""Run strategies on a dataset, and score them."""

from collections.abc import Sequence
from pathlib import Path
from typing import Unpack

from pcsubq.api.options import SharedOptions, needs_model, set_up
from pcsubq.api.run import Estimate, Run, RunFailed
from pcsubq.errors import InputError
from pcsubq.evaluation.runs.estimate import rehearse
from pcsubq.evaluation.runs.experiment import CARRIES_ON, Ending, Experiment
from pcsubq.evaluation.runs.folder import RunFolder
from pcsubq.evaluation.runs.plan import plan
from pcsubq.models.connect import check_settings
from pcsubq.models.errors import BudgetSpent
from pcsubq.models.providers import split_name
from pcsubq.models.usage import Budget
from pcsubq.views.report.progress import RunProgress


def evaluate(
    dataset: str | Path | None = None,
    out: str | Path | None = None,
    *,
    strategy: str | Sequence[str] = (),
    suite: str | None = None,
    limit: int | str | None = None,
    labels: str | None = None,
    model: str | None = None,
    max_calls: int | None = None,
    max_total_tokens: int | None = None,
    progress: bool = True,
    **options: Unpack[SharedOptions],
) -> Run:
    """Answer a dataset's rows with each strategy, and keep the results in the folder `out`.

    The arguments are those of `pcsubq eval`. The same call resumes a run that was cut short. A
    spent budget returns a partial run, and failed calls raise `RunFailed`, which holds one.
    """
    if out is None:
        raise InputError("Name a folder for the run with `out=`. It keeps every reply as it comes.")
    folder = RunFolder(out)
    folder.check_usable()
    setup, seed = set_up(model, options), options.get("seed", 0)
    _check_counts(
        concurrency=setup.concurrency, max_calls=max_calls, max_total_tokens=max_total_tokens
    )
    work = plan(
        dataset, strategy, suite, limit, labels, seed, setup.prompting, has_model=bool(model)
    )
    if asking := [each.name for each in work.strategies if each.needs_model]:
        if setup.model is None:
            raise needs_model(asking[0])
        check_settings(setup.model)
    budget = Budget(max_calls, max_total_tokens)
    experiment = Experiment(
        work, setup.model if asking else None, setup.concurrency, setup.cache, budget
    )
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
    max_calls: int | None = None,
    max_total_tokens: int | None = None,
    **options: Unpack[SharedOptions],
) -> Estimate:
    """The calls and tokens that `evaluate` would take. Nothing is sent.

    It takes the arguments of `evaluate`. The budgets and the settings of the model change nothing.
    """
    if model is not None:
        split_name(model)
    setup, seed = set_up(model, options), options.get("seed", 0)
    work = plan(
        dataset, strategy, suite, limit, labels, seed, setup.prompting, has_model=bool(model)
    )
    return Estimate(work.dataset.name, len(work.dataset), *rehearse(work.jobs()))


def _check_counts(**counts: int | None) -> None:
    for name, count in counts.items():
        if count is not None and count < 1:
            raise InputError(f"`{name}=` must be at least 1, not {count}.")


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
