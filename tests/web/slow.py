"""Work that takes long, and a way to see whether the server is still at it."""

import time
from contextlib import suppress

import numpy as np
import psutil


def slow_premise():
    """An open premise of 30 variables, which keeps the solver at work until its time is up."""
    linked = [f"X{n} is linked to X{n + 1}." for n in range(1, 30)]
    apart = [f"X{n} is independent of X{n + 2} given X{n + 1}." for n in range(1, 29)]
    return "\n".join(linked + apart)


def slow_table():
    """A CSV file of 35 columns."""
    values = np.random.default_rng(0).normal(size=(1000, 35))
    for column in range(2, 35):
        values[:, column] += 0.5 * values[:, column - 1] + 0.4 * values[:, column // 2]
    lines = (",".join(f"{value:.3f}" for value in row) for row in values)
    return "\n".join([",".join(f"v{number}" for number in range(35)), *lines]).encode()


def cpu_seconds(server):
    seconds = {}
    for worker in server.workers():
        with suppress(psutil.NoSuchProcess):
            seconds[worker.pid] = sum(worker.cpu_times()[:2])
    return seconds


def wait_for_search(server):
    """Return once a worker has been at it for longer than any takes to start."""
    start, deadline = cpu_seconds(server), time.monotonic() + 60
    while all(cpu_seconds(server).get(pid, 0) - before < 1.2 for pid, before in start.items()):
        assert time.monotonic() < deadline
        time.sleep(0.1)


def is_working(server):
    before = cpu_seconds(server)
    time.sleep(0.5)
    return cpu_seconds(server) != before


def comes_to_rest(server, further_seconds=3):
    """Whether the workers stop, having used no more processor time than a fresh one needs."""
    start = cpu_seconds(server)
    while is_working(server):
        used = sum(now - start.get(pid, 0) for pid, now in cpu_seconds(server).items())
        if used > further_seconds:
            return False
    return True
