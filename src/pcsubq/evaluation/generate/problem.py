"""What the generators share: a random graph, and a problem as it is written to a file."""

from dataclasses import dataclass, field
from itertools import combinations
from random import Random
from typing import Any

from pcsubq.causal.engine.analysis import FittingGraphs, analyse
from pcsubq.causal.engine.contradiction import Contradiction
from pcsubq.causal.graphs.graph import Graph
from pcsubq.causal.statements import Claim, Premise, Verdict
from pcsubq.language.reader import with_hidden_causes

LISTS_EVERY_INDEPENDENCE = 6  # variables, at most; at 7 a premise can have 672 of them

_OTHER_VERDICT = "verdict_without_hidden_causes"

Edges = tuple[tuple[int, int], ...]  # (cause, effect), by the variables' places


@dataclass(frozen=True, slots=True)
class GeneratedProblem:
    premise_text: str
    hypothesis_text: str
    claim: Claim
    verdict: Verdict
    size: int  # variables
    more: dict[str, Any] = field(default_factory=dict)  # further columns

    @property
    def flips(self) -> bool:
        """Whether its label would be 1 but for hidden causes."""
        return self.more.get(_OTHER_VERDICT) == Verdict.ALWAYS and not self.verdict.label

    def to_dict(self) -> dict[str, Any]:
        return {
            "premise": self.premise_text,
            "hypothesis": self.hypothesis_text,
            "label": self.verdict.label,
            "verdict": self.verdict.value,
            "relation": self.claim.relation.value,
            "num_variables": self.size,
            **self.more,
        }


def hidden_columns(without: Verdict | None) -> dict[str, Any]:
    """The columns of a problem that allows hidden causes, given its verdict without them."""
    return {"hidden_causes": True, _OTHER_VERDICT: without and without.value}


def fitting_dags(premise: Premise) -> FittingGraphs | None:
    """The graphs that would fit if nothing were hidden; None if there are none."""
    try:
        return analyse(with_hidden_causes(premise, False))
    except Contradiction:
        return None


def random_edges(size: int, density: float, random: Random) -> Edges:
    """A DAG in which each pair is adjacent with this chance. Its causal order is random too."""
    order = random.sample(range(size), size)
    return tuple(pair for pair in combinations(order, 2) if random.random() < density)


def named_graph(edges: Edges, names: tuple[str, ...], links: Edges = ()) -> Graph:
    """The edges as arrows, but for those that are among the `links`."""
    arrows = [(names[a], names[b]) for a, b in sorted(edges) if (a, b) not in links]
    return Graph(names, arrows, links=[(names[a], names[b]) for a, b in links])
