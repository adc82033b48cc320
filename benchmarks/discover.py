"""How often `discover`'s verdicts on "cause" are right, beside causal-learn's FCI and BOSS.

Each ordered pair of columns is one claim, and only `always` and `never` are counted. The peers run
as they come, on the codes of any categories; on the discrete networks, FCI gets its chi-squared
test. `benchmarks.discover_tables` makes the tables. The method was tuned on seeds below 5,000,
which are not used here. The real tables are read from a folder `shared` beside the clone.
"""

import re
import warnings
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import permutations
from pathlib import Path

import networkx as nx
import numpy as np

import pcsubq
from benchmarks import discover_peers as peers
from benchmarks.discover_tables import simulate
from benchmarks.timing import print_table

ROWS = (500, 5000)
LINEAR = {"linear": 300}  # tables of each size
OTHER = dict.fromkeys(
    ["U-shaped", "saturating", "skewed", "categories", "skewed U-shaped", "pooled"], 60
)
NETWORKS = {"asia": 100, "sachs": 40, "child": 20, "alarm": 8}
FIRST_SEEDS = dict.fromkeys(LINEAR | OTHER, 5000) | dict.fromkeys(["categories", *NETWORKS], 7000)
SHARED = Path(__file__).parents[2] / "shared" / "tables"


def ours(columns: peers.Columns, know: str | None = None) -> peers.Verdicts:
    """A pair with a column that was left out has no verdict."""
    discovery = pcsubq.discover(columns, know=know, progress=False).exact.discovery
    goal = discovery.knowledge.numbering.goal
    return {
        pair: discovery.verdict(goal(pcsubq.Claim(pcsubq.Relation.CAUSE, *pair)))
        for pair in permutations(discovery.data.names, 2)
    }


def every_tool(columns: peers.Columns, *, discrete: bool = False) -> dict[str, peers.Verdicts]:
    return {
        "pcsubq": ours(columns),
        "FCI": peers.fci(columns, "chisq" if discrete else "fisherz"),
        "BOSS": peers.boss(columns),
    }


def cells(counts: Counter) -> list[str]:
    return [f"{counts[each, True]:,}, {counts[each, False]:,}" for each in ("always", "never")]


def total(counts: Counter, right: bool) -> int:
    return counts["always", right] + counts["never", right]


def against_fci(counts: dict[str, Counter]) -> list[str]:
    our, their = counts["pcsubq"], counts["FCI"]
    return [
        f"{total(their, False) / max(1, total(our, False)):.1f}x",
        f"{total(our, True) / total(their, True):.1%}",
        f"{our['always', True] / their['always', True]:.0%}",
    ]


def error_rates(counts: dict[str, Counter]) -> list[str]:
    our, best = counts["pcsubq"], max(total(counts[peer], True) for peer in ("FCI", "BOSS"))
    said = {verdict: our[verdict, True] + our[verdict, False] for verdict in ("always", "never")}
    wrong = [
        f"{our[verdict, False] / count:.1%}" if count else "–" for verdict, count in said.items()
    ]
    return [*wrong, f"{total(our, True) / best:.0%}"]


def simulated(families: dict[str, int], shares: Callable) -> Iterator[list[object]]:
    for family, tables in families.items():
        for rows in ROWS:
            counts: dict[str, Counter] = {}
            for seed in range(FIRST_SEEDS[family], FIRST_SEEDS[family] + tables):
                table = simulate(family, rows, seed)
                for tool, found in every_tool(table.columns, discrete=table.discrete).items():
                    counts.setdefault(tool, Counter()).update(peers.tally(found, table.causes))
            by_tool = (" / ".join(cells(each)) for each in counts.values())
            yield [f"{tables} {family}", f"{rows:,}", *by_tool, *shares(counts)]


def read_columns(name: str) -> dict[str, np.ndarray]:
    table = np.genfromtxt(SHARED / name, delimiter="\t", names=True)
    return {column: table[column] for column in table.dtype.names}


def sachs() -> Iterator[list[object]]:
    text = (SHARED / "sachs.2005.ground.truth.graph.txt").read_text(encoding="utf-8")
    causes = set(nx.transitive_closure(nx.DiGraph(re.findall(r"(\w+) --> (\w+)", text))).edges)
    for tool, verdicts in every_tool(read_columns("sachs.2005.continuous.txt")).items():
        yield [tool, *cells(peers.tally(verdicts, causes))]


def auto_mpg() -> Iterator[list[object]]:
    """The tiers say only that nothing causes what is in an earlier one. The last row knows them."""
    text = (SHARED / "auto-mpg.knowledge.txt").read_text(encoding="utf-8")
    lines = re.findall(r"^(\d+) +(.*)", text, re.MULTILINE)
    tier = {name: int(number) for number, names in lines for name in names.split()}
    columns = read_columns("auto-mpg.data.mixed.max.3.categories.txt")
    told = {"pcsubq, told the tiers": ours(columns, text)}
    for tool, verdicts in (every_tool(columns) | told).items():
        said = Counter((str(each), tier[a] > tier[b]) for (a, b), each in verdicts.items())
        yield [tool, *(said[each, back] for each in ("always", "never") for back in (False, True))]


if __name__ == "__main__":
    warnings.simplefilter("ignore")  # causal-learn's
    print("Each cell is: always right, always wrong / never right, never wrong.\n")
    header = ["tables", "rows", "pcsubq", "FCI", "BOSS"]
    of_fci = ["FCI's wrong, over ours", "right, of FCI's", "true causes, of FCI's"]
    print_table(header + of_fci, simulated(LINEAR, against_fci))
    rates = ["`always` wrong", "`never` wrong", "right, of the peer's"]
    print_table(header + rates, simulated(OTHER | NETWORKS, error_rates))
    if SHARED.exists():
        print_table(["Sachs", "always: with, against", "never: with, against"], sachs())
        ways = [f"{each}, {way}" for each in ("always", "never") for way in ("forward", "backward")]
        print_table(["auto-mpg", *ways], auto_mpg())
