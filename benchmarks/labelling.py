"""Labelling 200,000 generated rows, beside listing each class with networkx on a sample.

The rows are those of `pcsubq generate --count 200000`, whose graphs are sparse and whose classes
are small. The second table has dense graphs, with large classes. Each ratio is of rows a second.

networkx reads no text: it starts from each premise's CPDAG and claims. It lists a class once for
all its rows, directing one edge at a time and dropping a branch at its first cycle or new
v-structure. It leaves a row as soon as two DAGs disagree on it. It gets a seeded sample of the
premises, and its verdicts must equal pcsubq's.

pcsubq labels every row twice: from the same CPDAGs and claims, and from the text.
"""

import json
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import NamedTuple

import networkx as nx

import pcsubq
from benchmarks.timing import duration, print_table, ratio, timed
from pcsubq import Claim, Graph, Relation, Verdict
from pcsubq.answers.problem import Problem
from pcsubq.causal.engine.analysis import fits_of_graph

USUAL = {"count": 200_000}
DENSE = {"count": 10_000, "variables": 8, "density": 0.9}


class Group(NamedTuple):
    """The rows of one premise, as text and as read."""

    premise: str
    hypotheses: list[str]
    graph: Graph
    claims: list[Claim]
    verdicts: list[Verdict]


def every_dag(graph: Graph) -> Iterator[nx.DiGraph]:
    skeleton, dag = nx.Graph(graph.directed + graph.undirected), nx.DiGraph()
    dag.add_nodes_from(graph.variables)
    dag.add_edges_from(graph.directed)

    def extend(lines: tuple[tuple[str, str], ...]) -> Iterator[nx.DiGraph]:
        if not lines:
            yield dag.copy()
            return
        for tail, head in lines[0], lines[0][::-1]:
            shielded = all(skeleton.has_edge(tail, other) for other in dag.pred[head])
            if shielded and not nx.has_path(dag, head, tail):
                dag.add_edge(tail, head)
                yield from extend(lines[1:])
                dag.remove_edge(tail, head)

    return extend(graph.undirected)


def holds(dag: nx.DiGraph, claim: Claim) -> bool:
    a, b = claim.a, claim.b
    if claim.relation is Relation.DIRECT_CAUSE:
        return dag.has_edge(a, b)
    if claim.relation is Relation.MEDIATED:
        return not nx.descendants(dag, a).isdisjoint(dag.pred[b])
    onward = dag.pred if claim.relation is Relation.COMMON_CAUSE else dag.succ

    def reached(start: str, avoided: str) -> set[str]:
        edges = nx.generic_bfs_edges(dag, start, lambda v: (w for w in onward[v] if w != avoided))
        return {node for _, node in edges}

    return not reached(a, b).isdisjoint(reached(b, a))


def by_listing(group: Group) -> list[Verdict]:
    first, *others = every_dag(group.graph)
    verdicts = []
    for claim in group.claims:
        found = holds(first, claim)
        if any(holds(dag, claim) != found for dag in others):
            verdicts.append(Verdict.SOMETIMES)
        else:
            verdicts.append(Verdict.ALWAYS if found else Verdict.NEVER)
    return verdicts


def from_graph(group: Group) -> list[Verdict]:
    return list(map(fits_of_graph(group.graph).verdict, group.claims))


def from_text(group: Group) -> list[Verdict]:
    return [Problem.read(group.premise, hypothesis).verdict for hypothesis in group.hypotheses]


def generated(settings: dict[str, float]) -> tuple[float, list[Group]]:
    """The seconds that `generate` takes, and its rows."""
    texts = defaultdict(list)
    with TemporaryDirectory() as folder:
        path = Path(folder, "rows.jsonl")
        seconds, _ = timed(partial(pcsubq.generate, path, **settings))
        with path.open(encoding="utf-8") as file:
            for row in map(json.loads, file):
                texts[row["premise"]].append(row["hypothesis"])
    groups = []
    for premise, hypotheses in texts.items():
        problems = [Problem.read(premise, hypothesis) for hypothesis in hypotheses]
        claims = [problem.hypothesis for problem in problems]
        verdicts = [problem.verdict for problem in problems]
        groups.append(Group(premise, hypotheses, problems[0].analysed.fits.graph, claims, verdicts))
    return seconds, groups


def measure(label: Callable[[Group], list[Verdict]], groups: list[Group]) -> tuple[int, float]:
    """The rows labelled, and the seconds taken."""
    seconds, verdicts = timed(lambda: list(map(label, groups)))
    for group, found in zip(groups, verdicts, strict=True):
        if found != group.verdicts:
            raise SystemExit(f"The verdicts differ on: {group.premise}")
    return sum(map(len, verdicts)), seconds


def compare(title: str, settings: dict[str, float], *, sampled_premises: int) -> None:
    generating, groups = generated(settings)
    listed, listing = measure(by_listing, Random(0).sample(groups, sampled_premises))
    jobs = {
        "networkx, from the CPDAG": (listed, listing),
        "pcsubq, from the CPDAG": measure(from_graph, groups),
        "pcsubq, from the text": measure(from_text, groups),
        "`generate`: drawing, labelling and writing": (settings["count"], generating),
    }
    table = []
    for job, (rows, seconds) in jobs.items():
        speed = rows / seconds
        figures = f"{rows:,}", duration(seconds), f"{speed:,.0f}", ratio(speed, listed / listing)
        table.append([job, *figures])
    print_table([title, "rows", "time", "rows a second", "beside networkx"], table)


def main() -> None:
    compare("4 to 10 variables, sparse", USUAL, sampled_premises=2000)
    compare("8 variables, dense", DENSE, sampled_premises=30)


if __name__ == "__main__":
    main()
