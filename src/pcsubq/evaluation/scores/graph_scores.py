"""How near a model's graphs come to the true ones."""

from collections.abc import Iterable
from dataclasses import dataclass

from pcsubq.causal.graphs.graph import Graph, Pair
from pcsubq.evaluation.scores.metrics import Confusion


@dataclass(frozen=True, slots=True)
class GraphScores:
    """Each premise counts once. A graph that can't be read is no match, and has no edges."""

    premises: int
    unreadable: int
    exact_match: float
    hamming_distance: float  # the mean number of pairs whose edge is missing, extra or misdrawn
    skeleton_f1: float | None
    arrows_f1: float | None


def hamming_distance(found: Graph, truth: Graph) -> int:
    """The structural Hamming distance: the pairs that the two graphs join in different ways."""
    arrows = set(found.directed) ^ set(truth.directed)
    lines = _pairs(found.undirected) ^ _pairs(truth.undirected)
    return len(_pairs(arrows) | lines)


def score_graphs(graphs: Iterable[tuple[Graph | None, Graph]]) -> GraphScores | None:
    """Score (found, true) graphs. The two F1 scores pool the edges of all premises."""
    premises = unreadable = matches = distance = 0
    skeleton = arrows = Confusion()
    for answer, truth in graphs:
        found = answer or Graph(truth.variables)
        apart = hamming_distance(found, truth)
        premises += 1
        unreadable += answer is None
        matches += answer is not None and not apart
        distance += apart
        skeleton = _add(skeleton, _skeleton(found), _skeleton(truth))
        arrows = _add(arrows, set(found.directed), set(truth.directed))
    if not premises:
        return None
    return GraphScores(
        premises, unreadable, matches / premises, distance / premises, skeleton.f1, arrows.f1
    )


def _pairs(edges: Iterable[Pair]) -> set[Pair]:
    return {(min(edge), max(edge)) for edge in edges}


def _skeleton(graph: Graph) -> set[Pair]:
    return _pairs(graph.directed + graph.undirected)


def _add(counts: Confusion, found: set[Pair], truth: set[Pair]) -> Confusion:
    return Confusion(
        counts.true_positives + len(found & truth),
        counts.false_positives + len(found - truth),
        counts.false_negatives + len(truth - found),
    )
