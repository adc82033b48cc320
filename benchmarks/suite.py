"""The time and memory of resuming a finished run of the paper suite, and of reporting on it.

    python -m benchmarks.suite

Each figure is one whole process, start-up included. The suite is run first, untimed, against a
loopback server, on a generated file with v1's numbers of rows and of distinct rows. At ten times
the size each row comes ten times, so the results grow tenfold and the replies don't.
"""

import shutil
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

import pcsubq
from benchmarks.commands import USUAL_ROWS, cell, command
from benchmarks.serving import flawless_replies, server_process
from benchmarks.timing import print_table
from pcsubq.evaluation.runs.plan import PAPER_STRATEGIES

DISTINCT_ROWS = 1522


def paper_suite(folder: Path) -> Iterator[tuple[str, ...]]:
    distinct = folder / "distinct.jsonl"
    pcsubq.generate(distinct, variables="5-6", count=DISTINCT_ROWS, per_premise=75)
    lines = distinct.read_text(encoding="utf-8").splitlines(keepends=True)
    replies = flawless_replies(distinct, PAPER_STRATEGIES)
    replies |= flawless_replies("paper-stories", ["pc-subq"])
    with server_process(replies) as url:
        earlier = None
        for rows in (USUAL_ROWS, 10 * USUAL_ROWS):
            file, out = folder / f"suite-{rows}.jsonl", folder / f"suite-{rows}"
            file.write_text("".join(sorted(islice(cycle(lines), rows))), encoding="utf-8")
            model = ("--model", "server/double", "--base-url", url, "--concurrency", 32)
            evaluate = ("eval", file, "--suite", "paper", "--out", out, *model)
            if earlier:  # A budget stops the new run, so that it can be given the earlier replies.
                command(*evaluate, "--max-calls", 1)
                shutil.copy(earlier / "replies.sqlite", out)
            command(*evaluate)
            assert pcsubq.Run(out).complete
            measured = command(*evaluate), command("report", out)
            yield f"{rows:,}", *map(cell, measured)
            earlier = out


def main() -> None:
    with TemporaryDirectory() as folder:
        rows = list(paper_suite(Path(folder)))
    print_table(("the paper suite: rows", "resuming it, finished", "`report`"), rows)


if __name__ == "__main__":
    main()
