"""Runs the real command in its own process."""

import subprocess
import sys

PCSUBQ = [sys.executable, "-m", "pcsubq"]


def pcsubq(*arguments, stdin="", timeout=120, **options):
    return subprocess.run(
        [*PCSUBQ, *map(str, arguments)],
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        timeout=timeout,
        check=False,
        **options,
    )
