"""What the readers of printouts share."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from pcsubq.language.doubts.doubt import Cause, Unclear, quote
from pcsubq.language.grammar.clauses import (
    Chain,
    Clause,
    Closure,
    Complete,
    Drawing,
    Edge,
    Group,
    Listing,
    Name,
    Step,
)

# Each sign, with whether it points from right to left.
_EDGES = {
    **dict.fromkeys(("->", "-->"), (Edge.ARROW, False)),
    **dict.fromkeys(("<-", "<--"), (Edge.ARROW, True)),
    **dict.fromkeys(("--", "---"), (Edge.UNDIRECTED, False)),
    **dict.fromkeys(("@->", "o->"), (Edge.CIRCLE_ARROW, False)),
    **dict.fromkeys(("<-@", "<-o"), (Edge.CIRCLE_ARROW, True)),
    **dict.fromkeys(("@-@", "o-o"), (Edge.CIRCLES, False)),
    "<->": (Edge.LINK, False),
}


class Format(NamedTuple):
    opening: str  # a pattern with no groups
    end: Callable[[str, int], int]  # from a text and where the printout starts in it
    read: Callable[[str], tuple[Clause, ...]]


def end_of(pattern: str) -> Callable[[str, int], int]:
    def end(text: str, start: int) -> int:
        found = re.compile(pattern).match(text, start)
        return found.end() if found else start

    return end


def unclear(reason: str, *drafts: str) -> Unclear:
    return Unclear(Cause.UNCLEAR_GRAPH, reason, *drafts)


def group(names: Iterable[str]) -> Group:
    return Group(names=tuple(Name(text=name, quoted=True) for name in names))


def chain(left: Sequence[str], sign: str, right: Sequence[str]) -> Chain:
    if sign not in _EDGES:
        raise unclear(f"No graph without selection bias has an edge {quote(sign)}.")
    edge, backward = _EDGES[sign]
    return Chain(steps=(Step(to=group(left)), Step(to=group(right), edge=edge, backward=backward)))


def whole(kind: Complete, nodes: Mapping[str, bool], chains: Sequence[Chain]) -> tuple[Clause, ...]:
    """A whole graph. `nodes` has for each name whether it is unobserved."""
    if not nodes or not all(name.strip() for name in nodes):
        raise unclear("The graph has no nodes, or one with no name.")
    names = tuple(Name(text=name, quoted=True, unobserved=hidden) for name, hidden in nodes.items())
    return Listing(names=names), Closure(of=kind), Drawing(chains=tuple(chains))
