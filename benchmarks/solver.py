"""Open premises: the time from statements to a verdict, by the number of variables.

Each premise is true of a seeded random DAG with 2.5 neighbours a variable, and gets one random
hypothesis over all eight relations. Four kinds of premise take turns:

- 2 statements a variable, each on a random pair, given up to 2 random variables;
- 4 statements a variable, given up to 3;
- a random half of what Corr2Cause's template would say, with one separating set a pair;
- the DAG's arrows as knowledge, some as "causes" only, and 5 statements of the first kind.

The second table takes the lighter premises that people write about many variables, and also times
the evidence and the whole graph. No verdict may go against the DAG that the premise is true of.
"""

from collections.abc import Callable, Iterator
from itertools import cycle, islice
from random import Random
from statistics import median, quantiles

from benchmarks.graphs import open_premise, random_claim, random_dag, sufficient
from benchmarks.timing import duration, print_table, timed
from pcsubq import Claim, Graph, LimitError, Premise, Relation, Verdict
from pcsubq.causal.engine.analysis import analyse, fits_of_graph
from pcsubq.causal.graphs.oracle import premise_of

PREMISES = {6: 100, 8: 100, 10: 100, 12: 200, 14: 40, 16: 20, 20: 12}  # by variables
LIGHT_PREMISES = {20: 6, 30: 6, 40: 4}
SECONDS = 10.0

Kind = Callable[[Random, Graph], Premise]


def few_tests(rng: Random, dag: Graph) -> Premise:
    return open_premise(rng, dag, len(dag.variables) // 2)


def some_tests(rng: Random, dag: Graph) -> Premise:
    return open_premise(rng, dag, 2 * len(dag.variables))


def many_tests(rng: Random, dag: Graph) -> Premise:
    return open_premise(rng, dag, 4 * len(dag.variables), most_given=3)


def half_of_everything(rng: Random, dag: Graph) -> Premise:
    statements = premise_of(dag, every_independence=False).statements
    return sufficient(dag.variables, tuple(rng.sample(statements, len(statements) // 2)))


def mostly_arrows(rng: Random, dag: Graph) -> Premise:
    relations = Relation.DIRECT_CAUSE, Relation.CAUSE
    known = [Claim(rng.choice(relations), *arrow) for arrow in dag.directed]
    return sufficient(dag.variables, (*known, *open_premise(rng, dag, 5).statements))


def problems(size: int, count: int, *kinds: Kind) -> Iterator[tuple[Graph, Premise, Claim]]:
    rng = Random(size)
    for kind in islice(cycle(kinds), count):
        dag = random_dag(rng, size)
        yield dag, kind(rng, dag), random_claim(rng, dag)


def seconds_for(dag: Graph, premise: Premise, claim: Claim, *, whole: bool = False) -> float:
    """Infinite for a search that runs out of time."""

    def answer() -> Verdict:
        fits = analyse(premise, seconds=SECONDS)
        if whole:
            _ = fits.evidence(claim), fits.graph
        return fits.verdict(claim)

    try:
        seconds, verdict = timed(answer)
    except LimitError:
        return float("inf")
    if verdict is fits_of_graph(dag).verdict(claim).opposite:
        raise SystemExit(f"{claim} is not {verdict} true of {premise}")
    return seconds


def shown(seconds: float) -> str:
    return duration(seconds) if seconds < SECONDS else f"over {SECONDS:g} s"


def random_row(size: int) -> list[object]:
    kinds = some_tests, many_tests, half_of_everything, mostly_arrows
    times = [seconds_for(*problem) for problem in problems(size, PREMISES[size], *kinds)]
    figures = median(times), quantiles(times, n=10)[-1], max(times)
    in_time = sum(seconds < SECONDS for seconds in times) / len(times)
    return [size, len(times), *map(shown, figures), f"{in_time:.1%}"]


def light_row(size: int) -> list[object]:
    every = list(problems(size, LIGHT_PREMISES[size], few_tests, mostly_arrows))
    columns = [[seconds_for(*each, whole=whole) for each in every] for whole in (False, True)]
    return [size, len(every), *(shown(of(times)) for times in columns for of in (median, max))]


def main() -> None:
    analyse(sufficient(("A", "B"), ()))  # loads the solver
    print_table(
        ["variables", "premises", "median", "90th percentile", "slowest", f"under {SECONDS:g} s"],
        map(random_row, PREMISES),
    )
    print_table(
        ["variables", "light premises", "verdict", "slowest", "with evidence and graph", "slowest"],
        map(light_row, LIGHT_PREMISES),
    )


if __name__ == "__main__":
    main()
