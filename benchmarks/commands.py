"""The time and memory of `generate`, `audit`, `eval` and `report`, as the input grows.

    python -m benchmarks.commands [--largest ROWS]

Each figure is one whole process, start-up included. The files are generated, with 5 or 6 variables
a premise. The usual size is that of Corr2Cause's v1 test split, and the largest that of its
training split.
"""

import argparse
import json
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import pcsubq
from benchmarks.timing import Process, duration, print_table, whole_process

USUAL_ROWS = 2246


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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--largest", type=int, default=200_000, metavar="ROWS")
    sizes = USUAL_ROWS, 10 * USUAL_ROWS, parser.parse_args().largest
    with TemporaryDirectory() as name:
        print_table(
            ("rows", "`generate`", "`audit`", "`eval`, exact", "resuming it", "`report`"),
            [without_model(Path(name), rows) for rows in sizes],
        )


if __name__ == "__main__":
    main()
