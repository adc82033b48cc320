"""The time and memory of `generate`, `audit`, `eval` and `report`, as the input grows.

    python -m benchmarks.commands [--largest ROWS]

Each figure is one whole process, start-up included. The files are generated, with 5 or 6 variables
a premise. The usual size is that of Corr2Cause's v1 test split, and the largest that of its
training split.

The paper suite is run first, untimed, against a loopback server, on a file with v1's numbers of
rows and distinct rows. At ten times the size each row comes ten times, so the results grow tenfold
and the replies don't.
"""

import argparse
import json
import shutil
import sys
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

import pcsubq
from benchmarks.serving import flawless_replies, server_process
from benchmarks.timing import Process, duration, print_table, whole_process
from pcsubq.benchmark.plan import PAPER_STRATEGIES

USUAL_ROWS, DISTINCT_ROWS = 2246, 1522


def command(*arguments: object) -> Process:
    return whole_process([sys.executable, "-m", "pcsubq", *arguments], runs=1)


def cell(process: Process) -> str:
    return f"{duration(process.seconds)}, {process.megabytes:.0f} MB"


def without_model(folder: Path, rows: int) -> tuple[str, ...]:
    file, out = folder / f"{rows}.jsonl", folder / f"exact-{rows}"
    generate = command("generate", "--variables", "5-6", "--count", rows, "--out", file)
    audit = command("audit", file, "--json")
    assert json.loads(audit.output)["right"] == rows
    evaluate, resume = (command("eval", file, "--out", out) for _ in range(2))
    assert pcsubq.Run(out)["exact"].published.accuracy == 1
    return f"{rows:,}", *map(cell, (generate, audit, evaluate, resume, command("report", out)))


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
            page = (out / "report.html").stat().st_size / 1e6
            yield f"{rows:,}", *map(cell, measured), f"{page:.1f} MB"
            earlier = out


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--largest", type=int, default=200_000, metavar="ROWS")
    sizes = USUAL_ROWS, 10 * USUAL_ROWS, parser.parse_args().largest
    with TemporaryDirectory() as name:
        print_table(
            ("rows", "`generate`", "`audit`", "`eval`, exact", "resuming it", "`report`"),
            [without_model(Path(name), rows) for rows in sizes],
        )
        print_table(
            ("the paper suite: rows", "resuming it, finished", "`report`", "the page"),
            list(paper_suite(Path(name))),
        )


if __name__ == "__main__":
    main()
