"""A whole run, from an empty or half-finished folder to its exported scores."""

import json
from collections import Counter
from collections.abc import Callable
from contextlib import ExitStack, suppress
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Protocol

from pcsubq.errors import InputError, ModelError
from pcsubq.evaluation.datasets.row import Dataset
from pcsubq.evaluation.regrading.regrader import Regrader
from pcsubq.evaluation.runs.database import discard_if_damaged, reading, writing
from pcsubq.evaluation.runs.folder import RunFolder
from pcsubq.evaluation.runs.manifest import Manifest, StrategyRecord
from pcsubq.evaluation.runs.plan import Plan
from pcsubq.evaluation.runs.result_reader import ResultReader
from pcsubq.evaluation.runs.result_writer import ResultWriter
from pcsubq.evaluation.runs.runner import Job, Runner
from pcsubq.evaluation.scores.rules import GRADING
from pcsubq.evaluation.scores.summary import Scores
from pcsubq.models.blocking import run_blocking
from pcsubq.models.connect import connect, public_settings
from pcsubq.models.notices import notify
from pcsubq.models.protocol import ModelSettings
from pcsubq.models.store import ReplyStore
from pcsubq.models.usage import Budget, Usage
from pcsubq.strategies.protocol import Strategy

CARRIES_ON = "The replies so far are kept, and the same command carries on."


class Watcher(Protocol):
    """Is told how a run is getting on."""

    def start(self, done: int, total: int, usage: Callable[[], Usage]) -> None:
        """Rows are about to be answered. `usage` gives what has been paid for since."""

    def advance(self) -> None: ...


@dataclass(frozen=True, slots=True)
class Ending:
    scores: tuple[Scores, ...]
    stopped_by: ModelError | None  # a spent budget, or an error that would fail every call
    failures: Counter[str]  # rows whose calls failed, by message


@dataclass(frozen=True, slots=True)
class Experiment:
    """A plan, the model to carry it out, and the limits to keep to."""

    plan: Plan
    model: ModelSettings | None
    concurrency: int
    cache: bool
    budget: Budget

    def run(self, folder: RunFolder, watcher: Watcher) -> Ending:
        """Do what the folder still lacks. Its exports are written however the run ends."""
        with folder.locked():
            # The manifest marks the folder as ours, so it comes before any other file.
            if not folder.manifest_file.exists():
                folder.save_manifest(self._manifest(self.plan))
            with ReplyStore(folder.replies_file) as store:
                plan = self._take_over(folder, store)
                try:
                    stopped_by, failures = self._answer(plan, folder, store, watcher)
                except BaseException as error:
                    # What ended the run is the news, even if it spoils the export too.
                    with suppress(OSError, InputError):
                        folder.export(store.paid())
                    if isinstance(error, OSError):
                        raise OSError(f"{error} {CARRIES_ON}") from error
                    raise
                return Ending(folder.export(store.paid()), stopped_by, failures)

    def _manifest(self, plan: Plan) -> Manifest:
        # As they will be read back, where a tuple in a server's arguments has become a list.
        settings = json.loads(json.dumps(public_settings(self.model))) if self.model else {}
        settings.pop("max_reply_tokens", None)
        return Manifest(
            dataset=plan.dataset.name,
            dataset_sha256=plan.dataset.sha256,
            labels=plan.labels,
            rows=len(plan.dataset),
            dataset_rows=plan.dataset_rows,
            seed=plan.seed,
            hidden_causes=plan.dataset.hidden_causes,
            model=self.model.name if self.model else None,
            model_settings=settings,
            max_reply_tokens=self.model.max_reply_tokens if self.model else None,
            options=asdict(plan.options) | {"prompts": plan.options.prompts and "edited"},
            strategies={
                strategy.name: StrategyRecord(
                    strategy.needs_model, strategy.reads_only, dict(strategy.templates)
                )
                for strategy in plan.strategies
            },
        )

    def _take_over(self, folder: RunFolder, store: ReplyStore) -> Plan:
        """Check these settings against the folder's, record what may change, and fit the plan."""
        old = folder.manifest()
        for file in folder.databases:
            discard_if_damaged(file)
        with reading(folder.graded_file) as db:
            longest = ResultWriter(db).longest_reply()
        if longest is None and store.paid() != Usage():
            longest = 0
        plan = self.plan if longest is None else self.plan.with_prompts_of(old)
        try:
            new = old.continued_by(self._manifest(plan), longest_reply=longest)
        except InputError as clash:
            raise InputError(
                f"{folder.path} holds a run with other settings: {clash}. "
                "Repeat that run's settings to resume it, or give `out=` a new folder."
            ) from None
        has_new_limit = new.max_reply_tokens != old.max_reply_tokens
        _regrade_unfinished(plan, folder, store, has_new_limit=has_new_limit)
        if has_new_limit:
            for file in filter(lambda file: file.exists(), folder.databases):
                with writing(file) as db:
                    ResultWriter(db).forget_cut_off()
        folder.save_manifest(new)
        return plan

    def _answer(
        self, plan: Plan, folder: RunFolder, store: ReplyStore, watcher: Watcher
    ) -> tuple[ModelError | None, Counter[str]]:
        work = _work(plan, folder)
        regrader, regraded = Regrader(folder, store), folder.earlier()
        with ExitStack() as stack:
            writers = {
                file: stack.enter_context(ResultWriter(stack.enter_context(writing(file))))
                for file in {file for *_, file in work}
            }
            jobs = []
            for strategy, dataset, file in work:
                job = Job(strategy, dataset, writers[file])
                if strategy.name in regraded and job.rows_left():
                    job = replace(job, strategy=regrader.replaying(strategy, file))
                jobs.append(job)
            # What is free comes first, so that neither a budget nor a failure holds it up.
            jobs.sort(key=lambda job: job.strategy.needs_model)
            failures: Counter[str] = Counter()
            try:
                run_blocking(self._run_jobs(jobs, store, watcher, failures))
            except ModelError as error:
                return error, failures
            return None, failures

    async def _run_jobs(
        self, jobs: list[Job], store: ReplyStore, watcher: Watcher, failures: Counter[str]
    ) -> None:
        total = sum(len(job.dataset) for job in jobs)
        jobs = [job for job in jobs if job.rows_left()]
        done = total - sum(job.rows_left() for job in jobs)

        def on_row(error: Exception | None) -> None:
            if error:
                failures[str(error)] += 1
            watcher.advance()

        if not jobs:
            return
        if self.model is None or not jobs[-1].strategy.needs_model:
            watcher.start(done, total, Usage)
            await Runner(None, self.concurrency, on_row).run(jobs)
            return
        async with connect(
            self.model,
            concurrency=self.concurrency,
            cache=self.cache,
            store=store,
            budget=self.budget,
        ) as session:
            watcher.start(done, total, lambda: session.usage)
            await Runner(session, self.concurrency, on_row).run(jobs)


def _work(plan: Plan, folder: RunFolder) -> list[tuple[Strategy, Dataset, Path]]:
    """Each strategy with its rows, and the file that takes its results."""
    work: list[tuple[Strategy, Dataset, Path]] = [
        (strategy, plan.dataset, folder.graded_file) for strategy in plan.strategies
    ]
    return [*work, (*plan.stories, folder.stories_file)] if plan.stories else work


def _regrade_unfinished(
    plan: Plan, folder: RunFolder, store: ReplyStore, *, has_new_limit: bool
) -> None:
    """Regrade each strategy that older rules graded and that has more to answer.

    Its scores would otherwise mix two ways of grading. A finished strategy keeps its scores.
    """
    regrader = Regrader(folder, store)
    names = set()
    for strategy, dataset, file in _work(plan, folder):
        with reading(file) as db:
            old = ResultReader(db, strategy.name)
            if old.grading() < GRADING and (
                sum(1 for _ in old.results()) < len(dataset)
                or (has_new_limit and strategy.needs_model)
                or regrader.has_empty_reply(old)
            ):
                names.add(strategy.name)
    if names:
        notify(
            f"An earlier pcsubq began {', '.join(sorted(names))}. The replies so far are graded "
            "afresh, so that all rows are graded alike. The old scores are kept."
        )
        regrader.regrade([each for each in plan.strategies if each.name in names], plan.dataset)
