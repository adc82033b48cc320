"""Premises of every kind, each with the graphs that fit it by brute force."""

from dataclasses import replace
from random import Random

import pytest

from pcsubq.causal.engine.analysis import analyse
from pcsubq.causal.graphs.graph import Graph
from pcsubq.causal.graphs.meek import cpdag
from pcsubq.causal.graphs.oracle import premise_of
from pcsubq.causal.statements import Claim, Premise, Relation
from tests.causal.hidden_support import HIDDEN, NOT_HIDDEN, every_graph, random_admg, random_premise

KINDS = [
    f"{shape}, {reading}"
    for shape in (
        "open",
        "closed",
        "open with an unobserved",
        "closed with an unobserved",
        "dag",
        "class",
    )
    for reading in ("hidden causes", "none hidden")
]
every_kind = pytest.mark.parametrize("kind", KINDS)


def problems(kind, count, variables=("A", "B", "C", "D")):
    """Each is a source of chance, the premise, the engine's graphs, and the true ones."""
    rng, world = Random(kind), every_graph(variables)
    while count:
        premise, graphs = _problem(rng, world, kind)
        if graphs:
            count -= 1
            yield rng, premise, analyse(premise), graphs


def _problem(rng, world, kind):
    hidden = kind.endswith("hidden causes")
    if kind.startswith(("open", "closed")):
        unobserved = world.variables[-1:] if "unobserved" in kind else ()
        premise = random_premise(
            rng, world, closed="closed" in kind, hidden_causes=hidden, unobserved=unobserved
        )
        if (
            "open" in kind and rng.random() < 0.5
        ):  # Most sets are valid only where arrows are known.
            arrows = random_admg(rng, world.variables).directed
            known = [Claim(Relation.DIRECT_CAUSE, *arrow) for arrow in arrows]
            premise = replace(premise, statements=(*premise.statements[:3], *known))
        return premise, world.fitting(premise)
    graph = random_admg(rng, world.variables)
    graph = graph if hidden else Graph(graph.variables, graph.directed)
    whole = Premise(world.variables, (), assumptions=HIDDEN if hidden else NOT_HIDDEN)
    if kind.startswith("dag"):
        return replace(whole, graph=graph), world.only(graph.directed, graph.links)
    closed = replace(premise_of(graph, every_independence=True), assumptions=whole.assumptions)
    drawn = analyse(closed).marks if hidden else cpdag(graph)
    if not (hidden or drawn.undirected):
        return None, 0
    return replace(whole, graph=drawn), world.fitting(closed)


def observed(premise, *besides):
    return [name for name in premise.variables if name not in (*premise.unobserved, *besides)]


def minimal(sets):
    sets = list(sets)
    return [each for each in sets if not any(set(other) < set(each) for other in sets)]
