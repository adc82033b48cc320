"""How long `discover` takes: one search beside causal-learn's BOSS, and the whole command.

One search goes from the rows to a class of graphs, from one random order, with straight lines and
BIC. Its time is the median over some tables, since one pause of the process can outlast ten
searches. Each side is at the price of an edge that it has by default. The command is a whole
process on a CSV file, with no hypothesis, and prints every pair as JSON. All tables are linear,
with two hidden causes, except where a row says otherwise.
"""

import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from random import Random
from statistics import median

import numpy as np
import pyarrow as pa
from pyarrow import csv

from benchmarks.discover import SHARED
from benchmarks.discover_peers import as_matrix
from benchmarks.discover_tables import simulate
from benchmarks.timing import duration, print_table, ratio, timed, whole_process
from pcsubq.causal.graphs.fci import orient
from pcsubq.tables.features import Layout
from pcsubq.tables.limits import PENALTY
from pcsubq.tables.search.boss import boss, random_order
from pcsubq.tables.search.fitting import skeleton_of
from pcsubq.tables.search.score import Family, Terms

SEARCHES = {10: 20, 20: 8, 50: 3}  # tables of 5,000 rows, by their columns
COMMANDS = [
    ("linear", 10, 5000),
    ("linear", 50, 5000),
    ("U-shaped", 50, 5000),
    ("linear", 20, 100_000),
    ("linear", 20, 1_000_000),
]


def one_search(matrix: np.ndarray) -> object:
    rows, size = matrix.shape
    terms = Terms(
        np.corrcoef(matrix.T), Layout.of_widths([1] * size, [0] * size), rows / 2, PENALTY
    )
    families, free = [Family(terms, node) for node in range(size)], [0] * size
    return orient(*skeleton_of(boss(families, free, [random_order(free, Random(0))])))


def searches() -> Iterator[list[object]]:
    from causallearn.search.PermutationBased.BOSS import boss as their_boss

    warm_up = as_matrix(simulate("linear", 500, 0).columns)
    one_search(warm_up)
    their_boss(warm_up, verbose=False)
    for size, tables in SEARCHES.items():
        times = []
        for seed in range(tables):
            matrix = as_matrix(simulate("linear", 5000, seed, size).columns)
            ours = timed(lambda m=matrix: one_search(m))[0]
            times.append((ours, timed(lambda m=matrix: their_boss(m, verbose=False))[0]))
        ours, theirs = map(median, zip(*times, strict=True))
        yield [size, duration(ours), duration(theirs), ratio(theirs, ours)]


def commands() -> Iterator[list[object]]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "table.csv")
        for family, size, rows in COMMANDS:
            columns = simulate(family, rows, 0, size).columns
            csv.write_csv(pa.table({name: each.round(5) for name, each in columns.items()}), path)
            command = [sys.executable, "-m", "pcsubq", "discover", path, "--json"]
            run = whole_process(command, runs=3 if size == 10 else 1)
            yield [family, size, f"{rows:,}", duration(run.seconds), f"{run.megabytes:.0f} MB"]
    if (sachs := SHARED / "sachs.2005.continuous.txt").exists():
        run = whole_process([sys.executable, "-m", "pcsubq", "discover", sachs, "--json"], runs=1)
        yield ["Sachs", 11, "7,466", duration(run.seconds), f"{run.megabytes:.0f} MB"]


if __name__ == "__main__":
    print_table(["columns", "pcsubq", "causal-learn", "faster by"], searches())
    print_table(["table", "columns", "rows", "time", "memory"], commands())
