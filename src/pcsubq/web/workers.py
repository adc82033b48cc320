"""Runs the page's jobs in other processes, so that none holds up the server and any can be ended.

A job is one line of JSON to a worker. The worker answers with a line for each event, waits after
each to hear whether it should go on, and ends with an empty line. `jobs/__main__.py` is its side.
"""

import asyncio
import json
import os
import sys
from collections.abc import AsyncIterator, Coroutine, Mapping
from contextlib import suppress
from subprocess import PIPE
from typing import Any

LONGEST_EVENT = 2**30  # bytes

_LOST = {"event": "failure", "message": "The work ended with no answer. Memory may have run out."}


def _line(message: object) -> bytes:
    return json.dumps(message).encode() + b"\n"


class Worker:
    """One process, which takes one job at a time."""

    def __init__(self, process: asyncio.subprocess.Process) -> None:
        self._process = process

    @classmethod
    async def start(cls, niceness: int) -> "Worker":
        # -P keeps the user's folder off the import path. In a group of its own, a worker is not hit
        # by the terminal's Ctrl-C; the server ends it.
        command = sys.executable, "-P", "-m", "pcsubq.web.jobs"
        process = await asyncio.create_subprocess_exec(
            *command, stdin=PIPE, stdout=PIPE, limit=LONGEST_EVENT, process_group=0
        )
        if sys.platform != "win32":
            with suppress(ProcessLookupError):
                os.setpriority(os.PRIO_PROCESS, process.pid, os.nice(0) + niceness)
        return cls(process)

    @property
    def has_ended(self) -> bool:
        return self._process.returncode is not None

    def send(self, message: object) -> None:
        assert self._process.stdin
        self._process.stdin.write(_line(message))

    async def receive(self) -> bytes:
        """Its next event, or nothing once it is ready for a job. Raises `EOFError` if it died."""
        assert self._process.stdout
        return (await self._process.stdout.readuntil()).lstrip()

    async def end(self) -> None:
        with suppress(ProcessLookupError):
            self._process.kill()
        await self._process.wait()


class Job:
    """A piece of work and its events so far, which any number of requests may follow.

    `grace` is how many seconds it has to stop by itself, once it is told to, before its worker is
    killed. With None it always gets as far as its next event.
    """

    def __init__(self, name: str, arguments: Mapping[str, Any], grace: float | None) -> None:
        self._order = {"job": name, "arguments": arguments}
        self._grace = grace
        self._events: list[bytes] = []
        self._news = asyncio.Event()
        self._deadline: asyncio.Timeout | None = None
        self._may_go_on = asyncio.Event()
        self._may_go_on.set()
        self._is_stopped = False
        self._is_over = False

    @property
    def is_paused(self) -> bool:
        return not (self._may_go_on.is_set() or self._is_over)

    async def events(self) -> AsyncIterator[bytes]:
        """Each event from the first, as a line of JSON, until the job is over."""
        sent = 0
        while sent < len(self._events) or not self._is_over:
            if sent == len(self._events):
                await self._news.wait()
            else:
                yield self._events[sent]
                sent += 1

    def stop(self) -> None:
        if self._deadline and self._grace is not None and not self._is_stopped:
            self._deadline.reschedule(asyncio.get_running_loop().time() + self._grace)
        self._is_stopped = True
        self._may_go_on.set()

    def pause(self) -> None:
        """Have it wait at its next event, with nothing lost, until it is resumed or stopped."""
        if not (self._is_over or self._is_stopped):
            self._may_go_on.clear()
            self._publish(_line({"event": "paused"}))

    def resume(self) -> None:
        self._may_go_on.set()
        self._publish(_line({"event": "resumed"}))

    async def run_on(self, worker: Worker) -> bool:
        """Do the work, and say whether the worker is fit for more."""
        try:
            if not self._is_stopped:
                async with asyncio.timeout(None) as self._deadline:
                    worker.send(self._order)
                    while event := await worker.receive():
                        self._publish(event)
                        await self._may_go_on.wait()
                        worker.send({"go_on": not self._is_stopped})
        except TimeoutError:
            return False
        except EOFError:
            self._publish(_line(_LOST))
            return False
        finally:
            self._deadline = None
            self.abandon()
        return True

    def abandon(self) -> None:
        """Tell those who follow it that no more will come."""
        self._is_over = True
        self._wake_followers()

    def _publish(self, event: bytes) -> None:
        self._events.append(event)
        self._wake_followers()

    def _wake_followers(self) -> None:
        self._news.set()
        self._news.clear()


class Pool:
    """A fixed number of workers, started ahead of need. One that is killed is replaced."""

    def __init__(self, size: int, *, grace: float | None, niceness: int = 0) -> None:
        self._size = size
        self._grace = grace
        self._niceness = niceness
        self._workers: set[Worker] = set()
        # The worker that was last used goes first, since it remembers the premise.
        self._idle: asyncio.LifoQueue[Worker] = asyncio.LifoQueue()
        self._tasks: set[asyncio.Task[None]] = set()

    def open(self) -> None:
        for _ in range(self._size):
            self._meanwhile(self._add_worker())

    async def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        await asyncio.gather(*(worker.end() for worker in self._workers))

    def submit(self, name: str, **arguments: Any) -> Job:
        """Start the job of this name, as soon as a worker is free."""
        job = Job(name, arguments, self._grace)
        self._meanwhile(self._run(job)).add_done_callback(lambda _: job.abandon())
        return job

    async def _run(self, job: Job) -> None:
        worker = await self._idle.get()
        if worker.has_ended:
            worker = await self._replace(worker)
        if not await job.run_on(worker):
            worker = await self._replace(worker)
        self._idle.put_nowait(worker)

    async def _add_worker(self) -> None:
        self._idle.put_nowait(await self._new_worker())

    async def _replace(self, worker: Worker) -> Worker:
        await worker.end()
        self._workers.remove(worker)
        return await self._new_worker()

    async def _new_worker(self) -> Worker:
        worker = await Worker.start(self._niceness)
        self._workers.add(worker)
        # One that dies on starting fails the job that it is given, which tells the user.
        with suppress(EOFError):
            await worker.receive()
        return worker

    def _meanwhile(self, work: Coroutine[None, None, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.remove)
        return task
