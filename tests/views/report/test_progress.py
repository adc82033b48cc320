"""The progress of a run, on a clock that the test moves."""

import re
from types import SimpleNamespace

import pytest

from pcsubq.models.usage import Usage
from pcsubq.views.report import progress


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=0.0)
    monkeypatch.setattr(progress, "time", SimpleNamespace(monotonic=lambda: clock.now))
    return clock


def test_the_time_left_goes_by_the_rows_that_were_paid_for(clock, capsys):
    usage = Usage()
    with progress.RunProgress(shown=True) as watcher:
        watcher.start(0, 1100, lambda: usage)
        for _ in range(1000):
            clock.now += 0.01
            watcher.advance()
        for calls in range(1, 41):
            usage = Usage(calls, 100 * calls)
            clock.now += 30
            watcher.advance()
    last = capsys.readouterr().err.splitlines()[-1]
    found = re.fullmatch(
        r"1,0(\d\d)/1,100 rows, \d+ calls, [\d,]+ tokens, 0:(\d\d):\d\d left", last
    )
    assert int(found[2]) == pytest.approx((100 - int(found[1])) / 2, abs=2)


def test_the_bar_of_a_long_run_fits_80_columns(monkeypatch, capsys):
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setenv("COLUMNS", "80")
    with progress.RunProgress(shown=True) as watcher:
        watcher.start(199_000, 200_000, lambda: Usage(199_000, 250_000_000))
    shown = re.sub(r"\x1b\[[\d;?]*\w", "", capsys.readouterr().err)
    assert re.search(r"199,000/200,000 rows, 199,000 calls, 250.0M tokens, +-:--:-- left", shown)
