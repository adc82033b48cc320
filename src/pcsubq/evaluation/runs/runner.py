"""Puts a stream of rows to strategies, keeping the model busy and memory bounded.

Datasets are sorted by premise, and a chain asks about a premise one step at a time, so a hundred
rows in a row can all be waiting on one call. The runner therefore counts distinct calls, not rows:
it starts more rows whenever too few calls are waiting, up to a window of fixed size.
"""

import asyncio
import gc
import time
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

from pcsubq.answers.problem import Problem
from pcsubq.errors import InputError, ModelError
from pcsubq.evaluation.datasets.row import Dataset, Row
from pcsubq.evaluation.runs.result_writer import ResultWriter
from pcsubq.models.errors import CallFailed
from pcsubq.models.protocol import Model, Reply, Request
from pcsubq.strategies.protocol import Strategy

# The window, for each call allowed at once. Corr2Cause's largest premises have about 200 rows.
ROWS_PER_CALL = 256
# At Python's usual pace the collector walks the waiting rows over and over, while every call waits.
OBJECTS_BETWEEN_COLLECTIONS = 20_000


@dataclass(frozen=True, slots=True)
class Job:
    """A strategy to run on a dataset, and where its results go."""

    strategy: Strategy
    dataset: Dataset
    writer: ResultWriter

    def rows_left(self) -> int:
        return len(self.dataset) - self.writer.answered(self.strategy.name)


class Runner:
    """`on_row` is called as each row ends, with the error that failed it, if any."""

    def __init__(
        self, model: Model | None, concurrency: int, on_row: Callable[[Exception | None], None]
    ) -> None:
        self._model = model
        self._concurrency = concurrency
        self._on_row = on_row
        self._rows: set[asyncio.Task[None]] = set()
        self._calls: Counter[tuple[str, int]] = Counter()  # how many rows wait on each
        self._changed = asyncio.Event()
        self._stop: BaseException | None = None

    async def run(self, jobs: Iterable[Job]) -> None:
        """Answer each row that has no result yet.

        A row whose call fails is noted, and left for a later run. An error that would fail every
        row is raised, once the calls in flight have finished.
        """
        usual = gc.get_threshold()
        gc.set_threshold(usual[0] and max(usual[0], OBJECTS_BETWEEN_COLLECTIONS))
        try:
            for job in jobs:
                await self._start_rows(job)
            while self._rows:
                await self._change()
        finally:
            gc.set_threshold(*usual)
            for task in self._rows:
                task.cancel()
            await asyncio.gather(*self._rows, return_exceptions=True)
        if self._stop:
            raise self._stop

    async def _start_rows(self, job: Job) -> None:
        name, room = job.strategy.name, 0
        model = _Metered(self, job) if job.strategy.needs_model else None
        if self._stop:
            return
        job.writer.mark_as_current(name)
        job.writer.forget_failures(name)
        for row in job.dataset:
            if job.writer.has(name, row):
                continue
            room = room or await self._room()
            if self._stop:
                return
            room -= 1
            if model is None:
                await self._answer(job, row, None)
            else:
                task = asyncio.create_task(self._answer(job, row, model))
                task.add_done_callback(self._finished)
                self._rows.add(task)

    async def _room(self) -> int:
        """Wait until more rows are wanted, and say how many."""
        await asyncio.sleep(0)  # The rows just started get as far as their first call.
        while True:
            # Twice the concurrency, so that a call is always ready when another ends.
            calls = 2 * self._concurrency - len(self._calls)
            rows = ROWS_PER_CALL * self._concurrency - len(self._rows)
            if min(calls, rows) > 0 or not self._rows:
                return max(1, min(calls, rows))
            await self._change()

    async def _change(self) -> None:
        self._changed.clear()
        await self._changed.wait()

    def _finished(self, task: asyncio.Task[None]) -> None:
        self._rows.remove(task)
        self._changed.set()
        if not task.cancelled() and (error := task.exception()):
            self._stop = self._stop or error

    async def _answer(self, job: Job, row: Row, model: Model | None) -> None:
        name, started = job.strategy.name, time.perf_counter()
        problem = solved(row)
        try:
            outcome = await job.strategy.run(problem, model)
        except (ModelError, InputError) as error:
            if isinstance(error, CallFailed) and error.fatal:
                raise
            job.writer.add_failure(name, row, error)
            self._on_row(error)
        else:
            # A model's time is counted call by call, without the wait for a turn.
            seconds = 0.0 if model else time.perf_counter() - started
            job.writer.add_result(job.strategy, row, problem, outcome, seconds)
            self._on_row(None)

    async def complete(self, job: Job, request: Request) -> Reply:
        """Make one call for a job, and put it on the strategy's account."""
        assert self._model is not None
        if self._stop and not isinstance(self._stop, CallFailed):
            raise self._stop  # Results can't be kept, as on a full disk, so nothing more is bought.
        call = request.prompt, request.sample
        self._calls[call] += 1
        try:
            reply = await self._model.complete(request)
        finally:
            self._calls[call] -= 1
            if not self._calls[call]:
                del self._calls[call]
                self._changed.set()
        job.writer.add_call(job.strategy.name, reply)
        return reply


@dataclass(frozen=True, eq=False)
class _Metered:
    """The model as one job's strategy sees it."""

    runner: Runner
    job: Job

    async def complete(self, request: Request) -> Reply:
        return await self.runner.complete(self.job, request)


def solved(row: Row) -> Problem:
    """The row's problem with its verdict found or, if the search fails, left ungraded."""
    problem = row.problem()
    try:
        _ = problem.verdict
    except InputError as error:
        return replace(problem, hypothesis=None, error=error)
    return problem
