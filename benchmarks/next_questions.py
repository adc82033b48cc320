"""What to adjust for, what would settle it, what follows, and the ways out of a clash.

The first table finds one minimal adjustment set in seeded random DAGs of 100 variables, for a cause
and effect that need some adjustment. Each library starts from a list of arrows, and then from its
own graph, built beforehand. pcsubq's set is also a smallest one. Every set is checked. DoWhy needs
an older SciPy than the tests do, so the peers get an environment of their own:

    python -m venv .venv-peers && .venv-peers/bin/pip install -e ".[peers]"
    .venv-peers/bin/python -m benchmarks.next_questions

The second table has the open premises of `solver` on 8 variables, half of them with hidden causes.
Each time is from the premise to the whole answer as text, with its evidence. The clash comes from
adding false statements until no graph fits. The third has whole graphs of 100 variables.
"""

import sys
import warnings
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from importlib.util import find_spec
from random import Random
from statistics import median

from benchmarks import adjustment_peers
from benchmarks.adjustment_peers import Library
from benchmarks.graphs import open_premise, random_claim, random_dag
from benchmarks.hidden import HIDDEN, random_admg
from benchmarks.solver import (
    Kind,
    few_tests,
    half_of_everything,
    many_tests,
    mostly_arrows,
    some_tests,
)
from benchmarks.timing import duration, print_table, ratio, timed
from pcsubq import (
    Adjustment,
    Claim,
    Dependence,
    Graph,
    Implications,
    Independence,
    InputError,
    Premise,
    Relation,
    Verdict,
    ask,
)
from pcsubq.causal.engine.analysis import analyse, fits_of_graph
from pcsubq.causal.graphs.meek import cpdag
from pcsubq.causal.graphs.oracle import premise_of
from pcsubq.causal.next_questions.adjusting import minimal_sets

DEGREES = 2.5, 5, 10  # neighbours a variable
GRAPHS = 30  # of each degree
OPEN_PREMISES = 10  # of each kind
TARGET_SECONDS = 2


def confounded_pair(rng: Random, graph: Graph) -> tuple[str, str]:
    fits = fits_of_graph(graph)
    while True:
        a, b = rng.sample(graph.variables, 2)
        questions = Claim(Relation.CAUSE, a, b), Adjustment(a, b, ())
        if [fits.verdict(each) for each in questions] == [Verdict.ALWAYS, Verdict.NEVER]:
            return a, b


def our_engine(nodes, arrows):
    fits = fits_of_graph(Graph(nodes, arrows))
    return lambda a, b: next(minimal_sets(fits, Adjustment(a, b)))


def our_ask(nodes, arrows):
    premise = Premise(nodes, (), graph=Graph(nodes, arrows))
    return lambda a, b: ask(premise, Adjustment(a, b)).adjustment.smallest


def least_of_three(call: Callable[[], object]) -> float:
    return min(timed(call)[0] for _ in range(3))


def beside_peers(peers: dict[str, Library], degree: float) -> Iterator[list[object]]:
    rng = Random(int(degree * 10))
    names = ["pcsubq", *peers]
    from_arrows, from_graph = ({name: [] for name in names} for _ in range(2))
    invalid = dict.fromkeys(names, 0)
    for _ in range(GRAPHS):
        dag = random_dag(rng, 100, degree)
        pair, parts = confounded_pair(rng, dag), (dag.variables, dag.directed)
        for name, library in ({"pcsubq": our_ask} | peers).items():
            find = (our_engine if name == "pcsubq" else library)(*parts)
            from_arrows[name].append(least_of_three(partial(built_and_asked, library, parts, pair)))
            from_graph[name].append(least_of_three(partial(find, *pair)))
            found = Adjustment(*pair, tuple(find(*pair) or ()))
            invalid[name] += fits_of_graph(dag).verdict(found) is not Verdict.ALWAYS
    for start, times in ("arrows", from_arrows), ("its graph", from_graph):
        medians = {name: median(each) for name, each in times.items()}
        cells = (
            duration(medians[name]) + f" ({invalid[name]} invalid)" * bool(invalid[name])
            for name in names
        )
        rivals = [medians[name] for name in ("dowhy", "pgmpy") if name in medians]
        yield [degree, start, *cells, ratio(min(rivals), medians["pcsubq"])]


def built_and_asked(library: Library, parts: tuple, pair: tuple[str, str]) -> object:
    return library(*parts)(*pair)


def peers_table() -> None:
    warnings.simplefilter("ignore")
    names = "dowhy", "pgmpy", "ciflypy"
    peers = {name: getattr(adjustment_peers, name)() for name in names if find_spec(name)}
    if missing := [name for name in names if name not in peers]:
        print(f"Not installed, and so left out: {', '.join(missing)}.\n")
    header = ["neighbours", "from", "pcsubq", *peers, "faster than DoWhy and pgmpy by"]
    print_table(header, (row for degree in DEGREES for row in beside_peers(peers, degree)))


def printed(premise: Premise, question: object, **options: bool) -> bool:
    """Makes the whole answer, and says whether it was made with no search running out of time."""
    try:
        text = ask(premise, question).to_text(full=False, **options)
    except InputError as error:
        text = str(error)
    words = " ".join(text.split())
    return not any(
        sign in words for sign in ("out of time", "passed a limit", "in time", "not finish")
    )


def with_a_clash(rng: Random, graph: Graph, premise: Premise) -> Premise:
    while True:
        [true] = open_premise(rng, graph, 1).statements
        false = (Dependence if true.independent else Independence)(true.x, true.y, true.given)
        premise = replace(premise, statements=(*premise.statements, false))
        try:
            analyse(premise)
        except InputError:
            return premise


def open_questions(rng: Random, kind: Kind, hidden: bool) -> dict[str, Callable[[], bool]]:
    graph = random_admg(rng, 8) if hidden else random_dag(rng, 8)
    premise = replace(kind(rng, graph), assumptions=HIDDEN) if hidden else kind(rng, graph)
    fits, claims = analyse(premise), [random_claim(rng, graph) for _ in range(50)]
    claim = next((each for each in claims if fits.verdict(each) is Verdict.SOMETIMES), claims[0])
    a, b = rng.choice(graph.directed)
    held = tuple(parent for parent, child in graph.directed if child == a)
    [test] = open_premise(rng, graph, 1).statements
    return {
        "what would settle it": partial(printed, premise, claim, settle=True),
        "what to adjust for": partial(printed, premise, Adjustment(a, b)),
        "is a set enough": partial(printed, premise, Adjustment(a, b, held)),
        "one independence": partial(printed, premise, test),
        "every independence": partial(printed, premise, Implications()),
        "ways out": partial(printed, with_a_clash(rng, graph, premise), claim),
    }


def summary(results: list[tuple[float, bool]]) -> str:
    seconds = [each for each, _ in results]
    late = sum(each > TARGET_SECONDS or not finished for each, finished in results)
    return f"{duration(median(seconds))}, {duration(max(seconds))}" + f" ({late} late)" * bool(late)


def by_question(columns: dict[str, list[dict[str, Callable[[], bool]]]]) -> None:
    questions = list(next(iter(columns.values()))[0])
    rows = (
        [name, *(summary([timed(each[name]) for each in column]) for column in columns.values())]
        for name in questions
    )
    print_table(["median, slowest", *columns], rows)


def open_table() -> None:
    rng = Random(8)
    kinds = {
        "4 tests": few_tests,
        "16 tests": some_tests,
        "32 tests": many_tests,
        "half of everything": half_of_everything,
        "mostly arrows": mostly_arrows,
    }
    by_question(
        {
            name: [open_questions(rng, kind, bool(number % 2)) for number in range(OPEN_PREMISES)]
            for name, kind in kinds.items()
        }
    )


def whole_questions(rng: Random, kind: str) -> dict[str, Callable[[], bool]]:
    graph = random_dag(rng, 100, 4) if kind in ("DAG", "CPDAG") else random_admg(rng, 100)
    pair, whole = confounded_pair(rng, graph), graph
    if kind == "CPDAG":
        whole = cpdag(graph)
    elif kind == "PAG":
        whole = analyse(premise_of(graph, every_independence=False)).marks
    premise = Premise(graph.variables, (), graph=whole)
    held = tuple(parent for parent, child in graph.directed if child == pair[0])
    return {
        "what to adjust for": partial(printed, premise, Adjustment(*pair)),
        "is a set enough": partial(printed, premise, Adjustment(*pair, held)),
        "every independence": partial(printed, premise, Implications()),
    }


def whole_table() -> None:
    rng = Random(100)
    kinds = "DAG", "DAG with links", "CPDAG", "PAG"
    by_question({kind: [whole_questions(rng, kind) for _ in range(6)] for kind in kinds})


TABLES = {"peers": peers_table, "open": open_table, "whole": whole_table}

if __name__ == "__main__":
    ask("A correlates with B.", "Does A cause B?").to_text(settle=True)  # loads the solver
    for table in sys.argv[1:] or TABLES:
        TABLES[table]()
