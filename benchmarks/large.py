"""Closed premises whose DAGs are far too many to list, from Corr2Cause's text to a verdict.

The sparse premises come from seeded random DAGs with 2.5 neighbours a variable. The last premise
has X – A, X – B and A → Y ← B, where "X causes Y" is certain though no directed path is drawn, and
a clique of 30 more variables that are all adjacent to X. Each text is read once, and has new names.

The dense premise has 500 variables, and every edge but one. It goes through each front end as a
whole process, with and without a hypothesis.
"""

import sys
from collections.abc import Iterator
from functools import partial
from itertools import combinations, product
from random import Random
from statistics import median

import pcsubq
from benchmarks.graphs import random_claim, random_dag
from benchmarks.timing import duration, print_table, timed, whole_process
from pcsubq import Claim, Graph, Relation, Verdict
from pcsubq.causal.engine.analysis import fits_of_graph
from pcsubq.language.writer import write_claim

RUNS = 5
SPARSE_SIZES = (100, 250, 500)


def sparse(size: int) -> Iterator[tuple[Graph, Claim]]:
    rng = Random(size)
    for run in range(RUNS):
        dag = random_dag(rng, size, prefix=f"V{run}x")
        yield dag, random_claim(rng, dag)


def with_a_clique() -> Iterator[tuple[Graph, Claim]]:
    diamond = ("X", "A"), ("X", "B"), ("A", "Y"), ("B", "Y")
    for run in range(RUNS):
        clique = [f"K{run}x{number}" for number in range(30)]
        arrows = (*diamond, *combinations(clique, 2), *product(clique, "X"))
        yield Graph((*clique, *"XABY"), arrows), Claim(Relation.CAUSE, "X", "Y")


def row(name: str, problems: Iterator[tuple[Graph, Claim]], *, certain: bool = False) -> list[str]:
    lengths, verdicts, explanations = [], [], []
    for dag, claim in problems:
        text = pcsubq.premise_from_dag(dag)
        seconds, answer = timed(partial(pcsubq.ask, text, write_claim(claim)))
        if answer.verdict is fits_of_graph(dag).verdict(claim).opposite or (
            certain and answer.verdict is not Verdict.ALWAYS
        ):
            raise SystemExit(f"The verdict on {claim} is wrong for: {name}")
        lengths.append(len(text))
        verdicts.append(seconds)
        explanations.append(seconds + timed(partial(getattr, answer, "explanation"))[0])
    times = (duration(median(column)) for column in (verdicts, explanations))
    return [name, f"{median(lengths):,}", *times]


_PRINT = "import sys, pcsubq; print(pcsubq.ask(*sys.argv[1:]))"
_OVER_MCP = """
import asyncio, os, sys, mcp
async def call():
    arguments = dict(zip(("premise", "hypothesis"), sys.argv[1:]))
    tool = "check_hypothesis" if "hypothesis" in arguments else "find_graph"
    serve = ["-m", "pcsubq", "mcp"]
    server = mcp.StdioServerParameters(command=sys.executable, args=serve, env=dict(os.environ))
    async with mcp.Client(server) as client:
        assert (await client.call_tool(tool, arguments)).structured_content["graph"]
asyncio.run(call())
"""


def dense() -> Iterator[list[str]]:
    names = ", ".join(f"X{number}" for number in range(500))
    premise = f"Variables: {names}. X0 is independent of X1. These are the only independences."
    front_ends = {
        "`pcsubq ask`": ["-m", "pcsubq", "ask"],
        "`pcsubq ask --json`": ["-m", "pcsubq", "ask", "--json"],
        "`print(answer)`": ["-c", _PRINT],
        "MCP, with its client": ["-c", _OVER_MCP],
    }
    for name, arguments in front_ends.items():
        command = [sys.executable, *arguments, premise]
        runs = (whole_process(command + asked, runs=1) for asked in (["X3 causes X5."], []))
        yield [name, *(f"{duration(run.seconds)}, {run.megabytes:.0f} MB" for run in runs)]


def main() -> None:
    pcsubq.ask(pcsubq.premise_from_dag(Graph(("A", "B"))), "A causes B.")  # pays for the imports
    rows = [row(f"{size} variables, sparse", sparse(size)) for size in SPARSE_SIZES]
    rows.append(row("an `always` by cases, with a 30-clique", with_a_clique(), certain=True))
    print_table(["premise", "characters", "verdict", "with its evidence"], rows)
    print_table(["500 variables, dense", "with a hypothesis", "with none"], dense())


if __name__ == "__main__":
    main()
