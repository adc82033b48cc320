"""A run's progress on stderr: a live bar in a terminal, and otherwise a line a minute."""

import time
from collections.abc import Callable
from typing import Self

from rich.console import Console
from rich.progress import (
    BarColumn,
    MofNCompleteColumn,
    Progress,
    ProgressColumn,
    Task,
    TimeRemainingColumn,
)
from rich.text import Text

from pcsubq.models.usage import Usage

_SECONDS_BETWEEN_LINES = 60


class _Spent(ProgressColumn):
    def render(self, task: Task) -> Text:
        usage: Usage = task.fields["usage"]()
        if not (usage.calls or usage.reused):
            return Text("rows")
        return Text(f"rows, {usage.calls:,} calls, {usage.total_tokens:,} tokens")


class RunProgress:
    def __init__(self, *, shown: bool) -> None:
        self._console = Console(stderr=True, force_jupyter=False, quiet=not shown)
        self._live = shown and self._console.is_terminal
        self._columns = MofNCompleteColumn(), _Spent(), TimeRemainingColumn()
        self._bar = Progress(
            BarColumn(bar_width=24),
            *self._columns,
            "left",
            console=self._console,
            transient=True,
            refresh_per_second=4,
            speed_estimate_period=3600,  # A chain finishes rows in bursts, minutes apart.
        )
        self._rows = 0
        self._drawn_at = self._logged_at = time.monotonic()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._live:
            self._bar.stop()

    def start(self, done: int, total: int, usage: Callable[[], Usage]) -> None:
        self._task = self._bar.add_task("", total=total, completed=done, usage=usage)
        if done:
            self._console.print(f"Resuming: {done:,} of {total:,} rows are done.", highlight=False)
        if self._live:
            self._bar.start()

    def advance(self) -> None:
        self._rows += 1
        now = time.monotonic()
        if now - self._drawn_at < 0.1:
            return
        self._bar.advance(self._task, self._rows)
        self._rows, self._drawn_at = 0, now
        if not self._live and now - self._logged_at > _SECONDS_BETWEEN_LINES:
            self._logged_at = now
            self._console.print(*(column(self._bar.tasks[0]) for column in self._columns), "left")
