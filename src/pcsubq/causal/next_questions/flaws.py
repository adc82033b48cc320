"""Why a set fails in one graph: a path that stays open, or a node that must not be held fixed."""

from dataclasses import dataclass
from enum import StrEnum, auto
from itertools import pairwise

from pcsubq.causal.graphs.admg import Admg
from pcsubq.causal.graphs.blocking import Blocking
from pcsubq.causal.graphs.graph import Graph
from pcsubq.causal.graphs.numbering import Goal, Held, Numbering
from pcsubq.causal.graphs.pdag import first, members
from pcsubq.causal.graphs.separation import closure
from pcsubq.causal.graphs.through import Route, shortest_path


class Fault(StrEnum):
    OPEN_PATH = auto()  # nothing on the path is held
    COLLIDER = auto()  # the path would be blocked, but each collider, or an effect of it, is held
    MEDIATOR = auto()  # a node on a causal path is held
    EFFECT = auto()  # an effect of the outcome, or of a mediator, is held


@dataclass(frozen=True, slots=True)
class Flaw:
    """In `graph`, holding the variables of `held` fixed fails.

    `path` starts at a. It ends at b, or for an `EFFECT` at the variable that must not be held. None
    stands for a link's hidden cause, and `forward` says of each step whether its arrow points on.
    """

    held: tuple[str, ...]
    graph: Graph
    fault: Fault
    path: tuple[str | None, ...]
    forward: tuple[bool, ...]
    must_not_hold: tuple[str, ...]  # those of `held` that are at fault


def flaw_in(numbering: Numbering, graph: Admg, goal: Goal, open_path: Route = ()) -> Flaw:
    """Why the graph misses a goal that asks for a set to serve. `open_path` is the one to show."""
    relation, a, b, _ = goal
    assert isinstance(relation, Held)
    purpose, held = relation
    blocking, children = Blocking(graph.dag, purpose, a, b), graph.dag.children
    if mediators := held & blocking.causal:
        fault, culprits = Fault.MEDIATOR, mediators & -mediators
        path = _by_way_of(children, a, first(culprits), b)
    elif effects := held & blocking.forbidden:
        fault, culprits = Fault.EFFECT, effects & -effects
        effect = first(culprits)
        causes = blocking.causal & closure(graph.dag.parents, culprits)
        path = min((_by_way_of(children, a, each, effect) for each in members(causes)), key=len)
    else:
        path = open_path or blocking.open_path(held)
        colliders = blocking.colliders(path)
        fault = Fault.COLLIDER if colliders else Fault.OPEN_PATH
        culprits = held & (colliders | closure(blocking.dag.children, colliders & ~held))
    names = numbering.names
    return Flaw(
        numbering.named(held),
        graph.named(names),
        fault,
        tuple(names[node] if node < graph.size else None for node in path),
        tuple(bool(children[node] >> onward & 1) for node, onward in pairwise(path)),
        numbering.named(culprits),
    )


def _by_way_of(children: list[int], start: int, middle: int, end: int) -> Route:
    return shortest_path(children, start, middle) + shortest_path(children, middle, end)[1:]
