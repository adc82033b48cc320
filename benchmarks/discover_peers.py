"""causal-learn's FCI and BOSS, as verdicts on "cause", and the count of right and wrong ones."""

import contextlib
import io
import random
from collections import Counter
from collections.abc import Mapping
from itertools import permutations

import networkx as nx
import numpy as np

Verdicts = dict[tuple[str, str], str]
Columns = Mapping[str, np.ndarray]

_TAIL, _ARROW = -1, 1  # causal-learn's matrix has, at [a, b], the mark at a's end


def fci(columns: Columns, test: str = "fisherz") -> Verdicts:
    from causallearn.search.ConstraintBased.FCI import fci

    with contextlib.redirect_stdout(io.StringIO()):
        graph, _ = fci(as_matrix(columns), test, show_progress=False)
    return _verdicts(list(columns), graph.graph)


def boss(columns: Columns) -> Verdicts:
    """BOSS gives a CPDAG, which is read as it comes: with no hidden causes."""
    from causallearn.search.PermutationBased.BOSS import boss

    random.seed(0)
    return _verdicts(list(columns), boss(as_matrix(columns), verbose=False).graph)


def as_matrix(columns: Columns) -> np.ndarray:
    return np.column_stack(list(columns.values())).astype(float)


def _verdicts(names: list[str], marks: np.ndarray) -> Verdicts:
    """Always where a directed path leads, and never where no path could be directed."""
    sure, possible = (
        nx.transitive_closure(nx.DiGraph(steps))
        for steps in ((marks == _TAIL) & (marks.T == _ARROW), (marks != 0) & (marks != _ARROW))
    )
    return {
        (names[a], names[b]): "always" if sure.has_edge(a, b) else "never"
        for a, b in permutations(range(len(names)), 2)
        if sure.has_edge(a, b) or not possible.has_edge(a, b)
    }


def tally(verdicts: Verdicts, causes: set[tuple[str, str]]) -> Counter[tuple[str, bool]]:
    """How many of each verdict are right (True) and wrong (False)."""
    return Counter(
        (str(verdict), (pair in causes) == (verdict == "always"))
        for pair, verdict in verdicts.items()
        if verdict != "sometimes"
    )
