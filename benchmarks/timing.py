"""What the benchmarks share: timing a call, timing a whole process, and printing a table."""

import os
import subprocess
import sys
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from time import perf_counter
from typing import TypeVar

T = TypeVar("T")

# A child's peak memory starts from its parent's, so a small go-between starts it and reports.
_GO_BETWEEN = """
import resource, subprocess, sys, time
start = time.perf_counter()
status = subprocess.run(sys.argv[1:]).returncode
seconds = time.perf_counter() - start
peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
print(f"\\n{seconds} {peak / (2**20 if sys.platform == 'darwin' else 2**10)}", end="")
sys.exit(status)
"""


@dataclass(frozen=True)
class Process:
    seconds: float
    megabytes: float
    output: str


def timed(call: Callable[[], T]) -> tuple[float, T]:
    """The seconds that one call takes, and its result."""
    start = perf_counter()
    result = call()
    return perf_counter() - start, result


def whole_process(command: Sequence[object], *, runs: int = 3) -> Process:
    """A command's median wall time and peak memory, and what it printed. Not for Windows."""
    # An installed package has its bytecode ready, so the first run may write what is missing.
    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}
    results = []
    for _ in range(runs):
        printed = subprocess.run(
            [sys.executable, "-S", "-c", _GO_BETWEEN, *map(str, command)],
            stdout=subprocess.PIPE,
            encoding="utf-8",
            env=environment,
            check=True,
        ).stdout
        output, _, figures = printed.rpartition("\n")
        seconds, megabytes = map(float, figures.split())
        results.append(Process(seconds, megabytes, output))
    return sorted(results, key=lambda result: result.seconds)[(runs - 1) // 2]


def duration(seconds: float) -> str:
    """Three significant figures, with a unit."""
    return f"{seconds * 1000:.3g} ms" if seconds < 0.9995 else f"{seconds:.3g} s"


def ratio(slow: float, fast: float) -> str:
    return f"{slow / fast:,.1f}x" if slow < 100 * fast else f"{slow / fast:,.0f}x"


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Print a Markdown table, each row as soon as it is measured."""
    print(f"| {' | '.join(header)} |\n|{'---|' * len(header)}")
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)
    print()
