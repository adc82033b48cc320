"""Writes the files that `--graph` and `--marks` name, for `ask` and `discover` alike."""

import sys
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:  # `--help` must not wait for the engine.
    from pcsubq.api.ask import Answer


def save_graphs(
    answer: "Answer", graphs: Iterable[Path], marks: Iterable[Path], *, force: bool
) -> None:
    for path in graphs:
        answer.save_graph(path, force=force)
        print(f"Saved the graph to {path}", file=sys.stderr)
    for path in marks:
        answer.save_marks(path, force=force)
        print(f"Saved the marks to {path}", file=sys.stderr)
