import asyncio
import signal
from _thread import interrupt_main
from contextlib import closing

import pytest

from pcsubq.models.blocking import run_blocking


def in_notebook(function):
    """A notebook runs each cell inside its loop, and leaves Ctrl-C to Python."""

    async def cell():
        try:
            return function()
        except KeyboardInterrupt as interrupt:
            return interrupt

    with closing(asyncio.new_event_loop()) as loop:
        return loop.run_until_complete(cell())


def in_script(function):
    try:
        return function()
    except KeyboardInterrupt as interrupt:
        return interrupt


@pytest.fixture(params=[in_script, in_notebook])
def run(request):
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield lambda coroutine: request.param(lambda: run_blocking(coroutine))
    signal.signal(signal.SIGINT, before)


def test_result_and_error(run):
    async def divide(by):
        await asyncio.sleep(0)
        return 6 / by

    assert run(divide(2)) == 3
    with pytest.raises(ZeroDivisionError):
        run(divide(0))


def test_ctrl_c_cleans_up_before_it_is_raised(run):
    events = []

    async def work():
        try:
            await asyncio.sleep(0.05)
            interrupt_main()
            await asyncio.sleep(60)
            events.append("went on")
        finally:
            await asyncio.sleep(0.01)
            events.append("cleaned up")

    assert isinstance(run(work()), KeyboardInterrupt)
    assert events == ["cleaned up"]
