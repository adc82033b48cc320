"""A whole run, from an empty or half-finished folder to its exported scores."""

from collections import Counter
from collections.abc import Callable
from contextlib import ExitStack, suppress
from dataclasses import asdict, dataclass
from typing import Protocol

from pcsubq.errors import InputError, ModelError
from pcsubq.evaluation.runs.database import discard_if_damaged, writing
from pcsubq.evaluation.runs.folder import RunFolder
from pcsubq.evaluation.runs.manifest import Manifest, StrategyRecord
from pcsubq.evaluation.runs.plan import Plan
from pcsubq.evaluation.runs.result_writer import ResultWriter
from pcsubq.evaluation.runs.runner import Job, Runner
from pcsubq.evaluation.scores.summary import Scores
from pcsubq.models.blocking import run_blocking
from pcsubq.models.connect import connect, public_settings
from pcsubq.models.protocol import ModelSettings
from pcsubq.models.store import ReplyStore
from pcsubq.models.usage import Budget, Usage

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
                folder.save_manifest(self._manifest())
            with ReplyStore(folder.replies_file) as store:
                self._take_over(folder, store)
                try:
                    stopped_by, failures = self._answer(folder, store, watcher)
                except BaseException as error:
                    # What ended the run is the news, even if it spoils the export too.
                    with suppress(OSError, InputError):
                        folder.export(store.paid())
                    if isinstance(error, OSError):
                        raise OSError(f"{error} {CARRIES_ON}") from error
                    raise
                return Ending(folder.export(store.paid()), stopped_by, failures)

    def _manifest(self) -> Manifest:
        plan = self.plan
        settings = public_settings(self.model) if self.model else {}
        settings.pop("max_reply_tokens", None)
        return Manifest(
            dataset=plan.dataset.name,
            dataset_sha256=plan.dataset.sha256,
            labels=plan.labels,
            rows=len(plan.dataset),
            dataset_rows=plan.dataset_rows,
            seed=plan.seed,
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

    def _take_over(self, folder: RunFolder, store: ReplyStore) -> None:
        """Check these settings against the folder's, and record what may change."""
        old = folder.manifest()
        for file in folder.databases:
            discard_if_damaged(file)
        with writing(folder.graded_file) as db:
            longest = ResultWriter(db).longest_reply()
        if longest is None and store.paid() != Usage():
            longest = 0
        try:
            new = old.continued_by(self._manifest(), longest_reply=longest)
        except InputError as clash:
            raise InputError(
                f"{folder.path} holds a run with other settings: {clash}. "
                "Repeat that run's settings to resume it, or give `out=` a new folder."
            ) from None
        if new.max_reply_tokens != old.max_reply_tokens:
            for file in filter(lambda file: file.exists(), folder.databases):
                with writing(file) as db:
                    ResultWriter(db).forget_cut_off()
        if new != old:
            folder.save_manifest(new)

    def _answer(
        self, folder: RunFolder, store: ReplyStore, watcher: Watcher
    ) -> tuple[ModelError | None, Counter[str]]:
        plan = self.plan
        with ExitStack() as stack:
            main = stack.enter_context(
                ResultWriter(stack.enter_context(writing(folder.graded_file)))
            )
            jobs = [Job(strategy, plan.dataset, main) for strategy in plan.strategies]
            if plan.stories:
                db = stack.enter_context(writing(folder.stories_file))
                jobs.append(Job(*plan.stories, stack.enter_context(ResultWriter(db))))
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
