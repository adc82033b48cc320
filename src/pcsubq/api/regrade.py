"""Grade a run's stored replies afresh."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from pcsubq.api.run import Run
from pcsubq.errors import InputError
from pcsubq.evaluation.datasets.named import open_dataset
from pcsubq.evaluation.regrading.regrader import Regrader
from pcsubq.evaluation.runs.folder import RunFolder
from pcsubq.evaluation.runs.manifest import Manifest
from pcsubq.evaluation.runs.plan import strategy_names
from pcsubq.models.notices import notify
from pcsubq.strategies.chain_strategy import ChainStrategy
from pcsubq.strategies.protocol import Strategy
from pcsubq.strategies.registry import WITHOUT_MODEL, built_in_chains, get_strategy


def regrade(
    run: Run | str | Path, *, strategy: str | Sequence[str] = (), dataset: str | Path | None = None
) -> Run:
    """Grade each stored reply afresh against its stored prompt. No model is called.

    A row whose chain would now make a call that the run lacks is left unscored, with the status
    `needs_calls`. Repeating the run's `evaluate` makes just those calls. If anything changes, the
    scores as they were stay in the folder, and `Run.earlier` has them.

    Args:
        run: A run, or its folder.
        strategy: Regrade only these. By default every built-in one. Name a chain of your own as
            `package.module:name`, since a folder is never trusted to name code to run.
        dataset: The run's dataset. It is needed only for a folder of format 1 whose file gave
            rows their meaning as data, and an error says when.

    Example:
        >>> import pcsubq, tempfile
        >>> with tempfile.TemporaryDirectory() as folder:
        ...     _ = pcsubq.evaluate("sample", folder, strategy="exact", progress=False)
        ...     run = pcsubq.regrade(folder)
        ...     run["exact"].corrected.f1, run["exact"].needs_calls, run.earlier
        (1.0, 0, {})
    """
    folder = RunFolder(run.folder if isinstance(run, Run) else run)
    manifest = folder.manifest()
    strategies = list(_strategies(strategy_names(strategy) or _built_in(manifest), manifest))
    rows = None if dataset is None else open_dataset(dataset, labels=manifest.labels)
    if rows is not None and rows.sha256 != manifest.dataset_sha256:
        raise InputError(f"{dataset} is not the run's dataset, {manifest.dataset}, or has changed.")
    if not folder.replies_file.exists() and any(each.needs_model for each in strategies):
        raise InputError(f"{folder.path} has no {folder.replies_file.name}, and so none to grade.")
    with folder.locked(), folder.replies() as store:
        if Regrader(folder, store).regrade(strategies, rows):
            folder.export(store.paid())
    return Run(folder.path)


def _built_in(manifest: Manifest) -> Iterator[str]:
    for name in manifest.strategies:
        if name.partition("+")[0] in (*WITHOUT_MODEL, *built_in_chains()):
            yield name
        else:
            notify(
                f"{name} is your own chain, and is left as it is. "
                "Name it as package.module:name to regrade it."
            )


def _strategies(names: Iterable[str], manifest: Manifest) -> Iterator[Strategy]:
    """Each strategy as the run had it."""
    for name in names:
        strategy = get_strategy(name, manifest.prompting())
        record = manifest.strategies.get(strategy.name)
        if record is None:
            raise InputError(
                f"This run has no {strategy.name}. It has {', '.join(manifest.strategies)}."
            )
        if record.templates.keys() != strategy.templates.keys():
            raise InputError(f"The steps of {strategy.name} are no longer those that the run had.")
        yield (
            strategy.with_templates(record.templates)
            if isinstance(strategy, ChainStrategy)
            else strategy
        )
