"""From text to a verdict, beside causal-learn's and pgmpy's PC from a ready list to a CPDAG.

Each problem is a seeded random DAG with 2.5 neighbours a variable. pcsubq gets Corr2Cause's text
for it, with every independence at 6 variables and one separating set a pair beyond, and a random
hypothesis. Every problem has names of its own, so nothing that it reads has been read before. The
"again" column puts a second hypothesis to the same text, as a dataset does.

A peer gets no text and no hypothesis. It gets a hash set of all the true independences that it
will ask about, found in a run before the timed one. Its CPDAG must equal pcsubq's graph. Times are
medians over the problems, and each ratio is to the faster peer.

As a whole process, `pcsubq ask` also explains its verdict and prints the graph. The
memory ratio is to the smaller peer. A peer gets the better of two runs, and pcsubq the median of
five.
"""

import json
import sys
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

import pcsubq
from benchmarks.graphs import BENCHMARK_RELATIONS, random_claim, random_dag
from benchmarks.peers import PEERS, Algorithm, Edges, look_up
from benchmarks.timing import duration, print_table, ratio, timed, whole_process
from pcsubq.causal.graphs.numbering import Numbering
from pcsubq.causal.graphs.separation import connected
from pcsubq.language.writer import write_claim

PROBLEMS = {6: 200, 20: 30, 50: 7}  # by the number of variables
COMMAND = Path(sys.executable).with_name("pcsubq")


@dataclass(frozen=True)
class Problem:
    dag: pcsubq.Graph
    text: str
    hypotheses: list[str]

    def independences(self, peer: Algorithm) -> list[tuple[int, int, list[int]]]:
        """Those that the peer finds when the DAG itself answers its tests."""
        dag = Numbering(self.dag.variables).dag(self.dag)
        found = []

        def test(x, y, given):
            x, y, given = int(x), int(y), [int(node) for node in given]
            if connected(dag, x, sum(1 << node for node in given)) >> y & 1:
                return False
            found.append((x, y, given))
            return True

        peer(test)
        return found

    def check(self, graph: pcsubq.Graph, edges: Edges) -> None:
        names = self.dag.variables
        ours = {*graph.directed, *graph.undirected, *(pair[::-1] for pair in graph.undirected)}
        if ours != {(names[tail], names[head]) for tail, head in edges}:
            raise SystemExit(f"The graphs differ on: {self.text}")


def problems(size: int, count: int) -> Iterator[Problem]:
    rng = Random(size)
    for number in range(count):
        dag = random_dag(rng, size, prefix=f"V{number}x")
        claims = [random_claim(rng, dag, BENCHMARK_RELATIONS) for _ in range(2)]
        yield Problem(dag, pcsubq.premise_from_dag(dag), [write_claim(c, "v2") for c in claims])


def in_process(size: int) -> list[object]:
    peers = {name: set_up(size) for name, set_up in PEERS.items()}
    every = list(problems(size, PROBLEMS[size] + 1))
    times, graphs = defaultdict(list), []
    for problem in every:
        for column, hypothesis in zip(("new", "again"), problem.hypotheses, strict=True):
            seconds, answer = timed(partial(pcsubq.ask, problem.text, hypothesis))
            times[column].append(seconds)
        graphs.append(answer.graph)
    for name, peer in peers.items():
        tests = [look_up(problem.independences(peer)) for problem in every]
        for problem, graph, test in zip(every, graphs, tests, strict=True):
            seconds, edges = timed(partial(peer, test))
            times[name].append(seconds)
            problem.check(graph, edges)
    # The first problem pays for each side's imports.
    new, again, *theirs = (median(column[1:]) for column in times.values())
    return [size, *map(duration, (new, again, *theirs)), ratio(min(theirs), new)]


def as_processes(size: int, folder: Path) -> list[object]:
    [problem] = problems(size, 1)
    premise, listed = folder / "premise.txt", folder / "independences.json"
    premise.write_text(problem.text, encoding="utf-8")
    ours = whole_process([COMMAND, "ask", "-f", premise, problem.hypotheses[0]], runs=5)
    answer = pcsubq.ask(problem.text, problem.hypotheses[0])
    if not " ".join(ours.output.split()).startswith(answer.summary):
        raise SystemExit(f"The command and the function differ on: {problem.text}")
    theirs = []
    for name, set_up in PEERS.items():
        listed.write_text(json.dumps([size, problem.independences(set_up(size))]), encoding="utf-8")
        command = [sys.executable, "-m", "benchmarks.peers", name, listed]
        theirs.append(whole_process(command, runs=2))
        problem.check(answer.graph, json.loads(theirs[-1].output))
    return [
        size,
        *(f"{duration(each.seconds)}, {each.megabytes:.0f} MB" for each in (ours, *theirs)),
        ratio(min(each.seconds for each in theirs), ours.seconds),
        ratio(min(each.megabytes for each in theirs), ours.megabytes),
    ]


def start_up() -> Iterator[list[object]]:
    [problem] = problems(6, 1)
    story = "Rain is correlated with mud. Sprinklers are correlated with mud. "
    story += "Rain and sprinklers are independent."
    commands = {
        "`python -c pass`": [sys.executable, "-c", "pass"],
        "`pcsubq --help`": [COMMAND, "--help"],
        "`pcsubq ask`, Corr2Cause's wording": [COMMAND, "ask", problem.text, problem.hypotheses[0]],
        "`pcsubq ask`, an open premise in prose": [COMMAND, "ask", story, "Does mud cause rain?"],
    }
    for name, command in commands.items():
        process = whole_process(command, runs=7)
        yield [name, duration(process.seconds), f"{process.megabytes:.0f} MB"]


def main() -> None:
    print_table(["variables", "pcsubq", "again", *PEERS, "faster by"], map(in_process, PROBLEMS))
    with TemporaryDirectory() as folder:
        print_table(
            ["variables, as a whole process", "pcsubq", *PEERS, "faster by", "smaller by"],
            (as_processes(size, Path(folder)) for size in PROBLEMS),
        )
    print_table(["whole process", "time", "memory"], start_up())


if __name__ == "__main__":
    main()
