"""Runs a coroutine from plain code, whether or not an event loop is already running."""

import asyncio
from collections.abc import Coroutine
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from contextvars import copy_context
from typing import Any, TypeVar

T = TypeVar("T")


def run_blocking(coroutine: Coroutine[Any, Any, T]) -> T:
    """The coroutine's result. Ctrl-C cancels it, lets it clean up, and is then raised."""
    if not _loop_is_running():
        return asyncio.run(coroutine)

    # A notebook's loop is busy running the caller, so the work gets a loop on another thread.
    loop = asyncio.new_event_loop()
    task = loop.create_task(coroutine)

    async def outcome() -> T:
        return await task

    def work() -> T:
        with asyncio.Runner(loop_factory=lambda: loop) as runner:
            return runner.run(outcome())

    with ThreadPoolExecutor(1) as thread:
        result = thread.submit(copy_context().run, work)
        try:
            while not result.done():
                wait([result], timeout=0.1)  # Windows can't interrupt an endless wait
        except KeyboardInterrupt:
            with suppress(RuntimeError):  # the loop has just closed
                loop.call_soon_threadsafe(task.cancel)
            raise
        return result.result()


def _loop_is_running() -> bool:
    try:
        asyncio.get_running_loop()
    except RuntimeError:
        return False
    return True
