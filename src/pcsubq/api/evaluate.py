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
    hidden_causes: bool | None = None,
    model: str | None = None,
    max_calls: int | None = None,
    max_total_tokens: int | None = None,
    progress: bool = True,
    **options: Unpack[SharedOptions],
) -> Run:
    """Answer a dataset's rows with each strategy, and keep the results in the folder `out`.

    The same call resumes a run that was cut short, and pays for no reply twice.

    Args:
        dataset: "corr2cause", "corr2cause-v1", "corr2cause-renamed", "sample", or a file.
        out: A new or empty folder, or that of the run to resume.
        strategy: One name or several. A chain of your own is `package.module:name`. By default
            "pc-subq", or "exact" if there is no model.
        suite: "paper" adds the paper's whole comparison, by default on "corr2cause-v1".
        limit: Answer a stratified sample of this many rows, or of a share such as "20%".
        labels: What a file's 0, 1 and 2 mean, as in "neutral,entailment,contradiction".
        hidden_causes: Whether there may be hidden common causes, for every row. By default a row's
            text or `hidden_causes` column decides. A file that is silent, and whose labels depend
            on it, is refused before any call. A resumed run keeps the reading that it had.
        model: PROVIDER/NAME, such as "ollama/qwen3".
        max_calls: Stop at this many calls, counted over all the run's resumptions.
        max_total_tokens: The same for tokens. Calls in flight can pass it.
        progress: Whether to show progress on stderr.
        options: How the model is called and prompted. `pcsubq.api.options.SharedOptions` has each.

    Returns:
        The run. If a budget ran out it is partial, and its `stopped` says which.

    Raises:
        InputError: An argument or a row can't be used, or the folder has other settings.
        RunFailed: Calls failed. Its `run` holds what was answered.

    Example:
        >>> import pcsubq, tempfile
        >>> with tempfile.TemporaryDirectory() as folder:
        ...     run = pcsubq.evaluate("sample", folder, strategy=["exact", "majority"])
        >>> [(scores.strategy, scores.corrected.f1) for scores in run]
        [('exact', 1.0), ('majority', 0.0)]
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
        dataset,
        strategy,
        suite,
        limit,
        labels,
        seed,
        setup.prompting,
        has_model=bool(model),
        hidden_causes=hidden_causes,
        resumed=folder.manifest() if folder.manifest_file.exists() else None,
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
    hidden_causes: bool | None = None,
    model: str | None = None,
    max_calls: int | None = None,
    max_total_tokens: int | None = None,
    **options: Unpack[SharedOptions],
) -> Estimate:
    """The calls and tokens that `evaluate` would take. Nothing is sent.

    The figures are for a new run whose replies are flawless, and tokens are estimated from text.

    Args:
        dataset: As in `evaluate`, and so are `strategy`, `suite`, `limit`, `labels` and
            `hidden_causes`.
        model: Only makes "pc-subq" the default strategy.
        max_calls: Ignored, as is `max_total_tokens`, so that one set of keywords serves both.
        options: Those that shape the prompts count, such as `shots`, `samples` and `two_calls`.
            The settings of the model change nothing.

    Example:
        >>> import pcsubq
        >>> expected = pcsubq.estimate("sample", strategy="zero-shot", samples=3)
        >>> expected.rows, expected.total.calls
        (48, 144)
    """
    if model is not None:
        split_name(model)
    setup, seed = set_up(model, options), options.get("seed", 0)
    work = plan(
        dataset,
        strategy,
        suite,
        limit,
        labels,
        seed,
        setup.prompting,
        has_model=bool(model),
        hidden_causes=hidden_causes,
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
