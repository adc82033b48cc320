"""A run's progress on stderr: a live bar in a terminal, and otherwise a line a minute."""

import time
from collections.abc import Callable
from typing import Self

from rich.console import Console
from rich.progress import BarColumn, Progress, RenderableColumn, TimeRemainingColumn

from pcsubq.models.usage import Usage

_SECONDS_BETWEEN_LINES = 60


class RunProgress:
    def __init__(self, *, shown: bool) -> None:
        self._console = Console(stderr=True, force_jupyter=False, quiet=not shown, highlight=False)
        self._live = shown and self._console.is_terminal
        self._time_left = TimeRemainingColumn()
        self._bar = Progress(
            BarColumn(bar_width=14),
            RenderableColumn(self),
            self._time_left,
            "left",
            console=self._console,
            transient=True,
            get_time=time.monotonic,
            refresh_per_second=4,
            speed_estimate_period=3600,  # A chain finishes rows in bursts, minutes apart.
        )
        self._paying = False
        self._timed_at = self._logged_at = time.monotonic()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._live:
            self._bar.stop()

    def __rich__(self) -> str:
        usage, rows = self._usage(), f"{self._done:,}/{self._total:,} rows"
        if not usage.calls:
            return f"{rows},"
        tokens = usage.total_tokens
        shown = f"{tokens / 1e6:.1f}M" if tokens >= 1e6 else f"{tokens:,}"
        return f"{rows}, {usage.calls:,} calls, {shown} tokens,"

    def start(self, done: int, total: int, usage: Callable[[], Usage]) -> None:
        self._done, self._total, self._usage = done, total, usage
        self._task = self._bar.add_task("", total=total, completed=done)
        if done:
            self._console.print(f"Resuming: {done:,} of {total:,} rows are done.")
        if self._live:
            self._bar.start()

    def advance(self) -> None:
        self._done += 1
        now = time.monotonic()
        if now - self._timed_at < 0.1:
            return
        self._timed_at = now
        if not self._paying and self._usage().calls:
            self._paying = True  # The rows so far were free, and say nothing of the pace to come.
            self._bar.reset(self._task, completed=self._done - 1)
        self._bar.update(self._task, completed=self._done)
        if not self._live and now - self._logged_at > _SECONDS_BETWEEN_LINES:
            self._logged_at = now
            self._console.print(self.__rich__(), self._time_left(self._bar.tasks[0]), "left")
