"""Hidden common causes: closed premises beside causal-learn's FCI, and open ones by size.

Each problem is a seeded random DAG with 2.5 neighbours a variable, and a link on a random pair for
every five variables.

The first table goes from a closed premise's text, with one separating set a pair, to `ask`'s
verdict on "cause". FCI gets no text and no hypothesis. The graph itself answers its tests, and the
time that they take is not counted. Times are medians. A run of FCI that takes too long is stopped,
and the figure is then a lower bound. Where it ends, its PAG is compared with ours.

The second table starts from closed `Premise` objects, alone and with some true knowledge, and asks
each relation of pairs that are at most two edges apart, since the marks settle most others at once.
Each question gets a new analysis. The third does the same for what an answer shows besides. The
fourth has the open premises of `solver`. No verdict may go against the graph that gave the premise.
"""

import io
import signal
from collections.abc import Callable, Iterator
from contextlib import redirect_stdout
from dataclasses import replace
from functools import partial
from itertools import combinations, cycle, islice
from random import Random
from statistics import median, quantiles
from time import perf_counter

from benchmarks.graphs import random_claim, random_dag
from benchmarks.peers import Test
from benchmarks.solver import half_of_everything, many_tests, mostly_arrows, some_tests
from benchmarks.timing import duration, print_table, ratio, timed
from pcsubq import Claim, Graph, LimitError, Premise, Relation, Verdict, ask
from pcsubq.causal.assumptions import Assumptions
from pcsubq.causal.engine.analysis import analyse, fits_of_graph
from pcsubq.causal.graphs.graph import Mark, MarkedEdge, Marks
from pcsubq.causal.graphs.numbering import Numbering
from pcsubq.causal.graphs.oracle import admg_of, premise_of
from pcsubq.causal.graphs.pdag import mask
from pcsubq.causal.graphs.separation import connected
from pcsubq.language.writer import write_claim, write_premise

HIDDEN = Assumptions(hidden_causes=True)
BESIDE_FCI = {6: 100, 20: 30, 50: 9, 100: 9, 500: 3}  # problems, by the number of variables
MOST_FOR_FCI = 50  # variables
FCI_SECONDS = 8
CLOSED_PREMISES = {10: 20, 20: 12, 50: 8, 100: 2}
OPEN_PREMISES = {6: 40, 8: 40, 10: 100, 12: 100, 14: 20, 16: 12}
SECONDS = 10.0


def random_admg(rng: Random, size: int, prefix: str = "X", degree: float = 2.5) -> Graph:
    dag = random_dag(rng, size, degree, prefix)
    links = rng.sample(list(combinations(dag.variables, 2)), size // 5)
    return Graph(dag.variables, dag.directed, links=links)


def causal_learn_fci(names: tuple[str, ...]) -> Callable[[Test], set[MarkedEdge]]:
    """causal-learn's FCI as it comes, from an independence test to its edges, each both ways."""
    import numpy as np
    from causallearn.search.ConstraintBased.FCI import fci
    from causallearn.utils.cit import CIT_Base, register_ci_test

    class Given(CIT_Base):
        method = "given"

        def __init__(self, data, test):  # the base class would hash the data, which is not used
            self.test = test

        def __call__(self, x, y, given=()):
            return float(self.test(x, y, given))

    register_ci_test("given", Given)
    no_data = np.zeros((len(names), len(names)))
    marks = {-1: Mark.TAIL, 1: Mark.ARROW, 2: Mark.CIRCLE}

    def run(test: Test) -> set[MarkedEdge]:
        with redirect_stdout(io.StringIO()):  # it prints some of the edges
            ends = fci(no_data, "given", 0.5, show_progress=False, test=test)[0].graph
        return {
            MarkedEdge(names[a], names[b], Marks(marks[ends[a, b]], marks[ends[b, a]]))
            for a, b in np.argwhere(ends).tolist()
        }

    return run


def both_ways(pag: Graph) -> set[MarkedEdge]:
    return {*pag.edges, *(edge.turned() for edge in pag.edges)}


def arrowheads(edges: set[MarkedEdge]) -> dict[tuple[str, str], bool]:
    """For each end of each edge, whether it has an arrowhead."""
    return {(a, b): marks.at_a is Mark.ARROW for a, b, marks in edges}


def within(seconds: int, call: Callable[[], set[MarkedEdge]]) -> set[MarkedEdge] | None:
    """The call's result, or None if it had to be stopped."""

    def stop(*_: object) -> None:
        raise TimeoutError

    signal.signal(signal.SIGALRM, stop)
    signal.alarm(seconds)
    try:
        return call()
    except TimeoutError:
        return None
    finally:
        signal.alarm(0)


def time_fci(graph: Graph) -> tuple[float, set[MarkedEdge] | None]:
    """FCI's time, less that of its tests; and its PAG, unless it had to be stopped."""
    dag, testing = admg_of(Numbering(graph.variables), graph).dag, 0.0

    def oracle(x, y, given):
        nonlocal testing
        start = perf_counter()
        is_independent = not connected(dag, int(x), mask(map(int, given))) >> int(y) & 1
        testing += perf_counter() - start
        return is_independent

    run = partial(causal_learn_fci(graph.variables), oracle)
    seconds, pag = timed(partial(within, FCI_SECONDS, run))
    return seconds - testing, pag


def from_text(text: str, hypothesis: str) -> Verdict:
    return ask(text, hypothesis, hidden_causes=True).verdict


def check(graph: Graph, claim: Claim, verdict: Verdict) -> None:
    if verdict is fits_of_graph(graph).verdict(claim).opposite:
        raise SystemExit(f"{claim} is not {verdict} true of {graph}")


def beside_fci(size: int) -> list[object]:
    rng, ours, pags = Random(size), [], {}
    for number in range(BESIDE_FCI[size]):
        graph = random_admg(rng, size, prefix=f"V{number}x")
        claim = random_claim(rng, graph, (Relation.CAUSE,))
        premise = premise_of(graph, every_independence=False)
        text = write_premise(premise)
        seconds, verdict = timed(partial(from_text, text, write_claim(claim)))
        check(graph, claim, verdict)
        ours.append(seconds)
        pags[graph] = both_ways(analyse(premise).marks)
    if size > MOST_FOR_FCI:
        return [size, len(ours), duration(median(ours)), "", "", "", ""]
    theirs = {graph: time_fci(graph) for graph in pags}
    seconds = median(seconds for seconds, _ in theirs.values())
    ended = [(pag, pags[graph]) for graph, (_, pag) in theirs.items() if pag is not None]
    over = "over " * (len(ended) < len(theirs))
    return [
        size,
        len(ours),
        duration(median(ours)),
        over + duration(seconds),
        over + ratio(seconds, median(ours)),
        f"{sum(arrowheads(one) == arrowheads(other) for one, other in ended)} of {len(ended)}",
        f"{sum(one == other for one, other in ended)} of {len(ended)}",
    ]


def seconds_for(
    graph: Graph, premise: Premise, claim: Claim, also: Callable[..., object] | None = None
) -> float:
    """Infinite for a search that runs out of time. `also` reads more from the analysis."""

    def answer() -> Verdict:
        fits = analyse(premise, seconds=SECONDS)
        if also:
            also(fits, claim)
        return fits.verdict(claim)

    try:
        seconds, verdict = timed(answer)
    except LimitError:
        return float("inf")
    check(graph, claim, verdict)
    return seconds


def shown(seconds: float) -> str:
    return duration(seconds) if seconds < SECONDS else f"over {SECONDS:g} s"


def closed_problems(size: int, relations: list[Relation]) -> Iterator[tuple[Graph, Premise, Claim]]:
    rng = Random(size)
    for number, relation in enumerate(islice(cycle(relations), 2 * CLOSED_PREMISES[size])):
        graph = random_admg(rng, size)
        premise, truth = premise_of(graph, every_independence=False), fits_of_graph(graph)
        near = [edge[:2] for edge in graph.edges]
        near += [
            tuple(sorted(ends))
            for one, other in combinations(near, 2)
            if len(ends := {*one} ^ {*other}) == 2
        ]
        claims = [
            Claim(rng.choice(list(Relation)), *rng.sample(rng.choice(near), 2))
            for _ in range(size // 5)
        ]
        known = [replace(claim, negated=truth.verdict(claim) is Verdict.NEVER) for claim in claims]
        if number % 2:
            premise = replace(premise, statements=(*premise.statements, *known))
        yield graph, premise, Claim(relation, *rng.sample(rng.choice(near), 2))


def closed_row(
    name: str, relations: list[Relation], also: Callable[..., object] | None = None
) -> list[str]:
    columns = (
        [seconds_for(*problem, also) for problem in closed_problems(size, relations)]
        for size in CLOSED_PREMISES
    )
    return [name, *(f"{shown(median(times))}, {shown(max(times))}" for times in columns)]


def open_row(size: int) -> list[object]:
    rng, times = Random(size), []
    kinds = some_tests, many_tests, half_of_everything, mostly_arrows
    for kind in islice(cycle(kinds), OPEN_PREMISES[size]):
        graph = random_admg(rng, size)
        premise = replace(kind(rng, graph), assumptions=HIDDEN)
        times.append(seconds_for(graph, premise, random_claim(rng, graph)))
    figures = median(times), quantiles(times, n=10)[-1], max(times)
    in_time = sum(seconds < SECONDS for seconds in times) / len(times)
    return [size, len(times), *map(shown, figures), f"{in_time:.1%}"]


def beside_fci_table() -> None:
    header = ["variables", "premises", "pcsubq", "causal-learn's FCI", "faster by"]
    header += ["same arrowheads", "same tails too"]
    print_table(header, map(beside_fci, BESIDE_FCI))


def closed_tables() -> None:
    sizes = [f"{size} variables" for size in CLOSED_PREMISES]
    print_table(
        ["verdict: median, slowest", *sizes],
        (closed_row(relation.replace("_", " "), [relation]) for relation in Relation),
    )
    parts = {
        "evidence": lambda fits, claim: fits.evidence(claim),
        "`marks`": lambda fits, _: fits.marks,
        "`graph`": lambda fits, _: fits.graph,
        "`needed_links`": lambda fits, _: fits.needed_links,
    }
    print_table(
        ["with the verdict: median, slowest", *sizes],
        (closed_row(name, list(Relation), also) for name, also in parts.items()),
    )


def open_table() -> None:
    print_table(
        [
            "variables",
            "open premises",
            "median",
            "90th percentile",
            "slowest",
            f"under {SECONDS:g} s",
        ],
        map(open_row, OPEN_PREMISES),
    )


def main() -> None:
    analyse(Premise(("A", "B"), (), assumptions=HIDDEN))  # loads the solver
    beside_fci_table()
    closed_tables()
    open_table()


if __name__ == "__main__":
    main()
