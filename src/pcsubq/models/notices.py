"""Things that the user should know, though the work goes on."""

import sys


def notify(message: str) -> None:
    print(message, file=sys.stderr, flush=True)
