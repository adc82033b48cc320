"""What the generators share: a random DAG, and a problem as it is written to a file."""

from dataclasses import dataclass, field
from itertools import combinations
from random import Random
from typing import Any

from pcsubq.causal.graphs.graph import Graph
from pcsubq.causal.statements import Claim, Verdict

LISTS_EVERY_INDEPENDENCE = 6  # variables, at most; at 7 a premise can have 672 of them

Edges = tuple[tuple[int, int], ...]  # (cause, effect), by the variables' places


@dataclass(frozen=True, slots=True)
class GeneratedProblem:
    premise_text: str
    hypothesis_text: str
    claim: Claim
    verdict: Verdict
    size: int  # variables
    more: dict[str, Any] = field(default_factory=dict)  # further columns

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


def random_edges(size: int, density: float, random: Random) -> Edges:
    """A DAG in which each pair is adjacent with this chance. Its causal order is random too."""
    order = random.sample(range(size), size)
    return tuple(pair for pair in combinations(order, 2) if random.random() < density)


def named_dag(edges: Edges, names: tuple[str, ...]) -> Graph:
    return Graph(names, tuple((names[cause], names[effect]) for cause, effect in sorted(edges)))
