"""Seeded random graphs, and true premises about them."""

from itertools import combinations
from random import Random

from pcsubq.causal.assumptions import Assumptions
from pcsubq.causal.graphs.graph import Graph
from pcsubq.causal.graphs.oracle import d_separated
from pcsubq.causal.statements import Claim, Dependence, Independence, Premise, Relation, Statement

BENCHMARK_RELATIONS = (
    Relation.DIRECT_CAUSE,
    Relation.MEDIATED,
    Relation.COMMON_EFFECT,
    Relation.COMMON_CAUSE,
)


def random_dag(rng: Random, size: int, degree: float = 2.5, prefix: str = "X") -> Graph:
    """A DAG whose variables have `degree` neighbours on average."""
    names = tuple(f"{prefix}{number}" for number in range(1, size + 1))
    pairs = list(combinations(rng.sample(names, size), 2))
    return Graph(names, tuple(rng.sample(pairs, min(round(size * degree / 2), len(pairs)))))


def random_claim(
    rng: Random, graph: Graph, relations: tuple[Relation, ...] = tuple(Relation)
) -> Claim:
    return Claim(rng.choice(relations), *rng.sample(graph.variables, 2))


def sufficient(variables: tuple[str, ...], statements: tuple[Statement, ...]) -> Premise:
    """An open premise that rules out hidden causes."""
    return Premise(variables, statements, assumptions=Assumptions(hidden_causes=False))


def open_premise(rng: Random, dag: Graph, count: int, most_given: int = 2) -> Premise:
    """`count` true statements, each on a random pair and a random set of given variables."""
    statements = []
    for _ in range(count):
        x, y, *given = rng.sample(dag.variables, 2 + rng.randint(0, most_given))
        kind = Independence if d_separated(dag, x, y, given) else Dependence
        statements.append(kind(x, y, tuple(given)))
    return sufficient(dag.variables, tuple(statements))
