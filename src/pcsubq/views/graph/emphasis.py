"""What a picture brings out, and what it leaves out so that the rest can be read."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING, TypedDict

from pcsubq.causal.graphs.graph import Graph, Mark, MarkedEdge, Marks
from pcsubq.causal.questions import Question
from pcsubq.causal.statements import Claim
from pcsubq.views.graph.asked_paths import edges_asked_about

if TYPE_CHECKING:
    from pcsubq.answers.exact import ExactAnswer

MOST_DASHED = 8  # edges, or one for each variable if that is more


class Emphasis(TypedDict, total=False):
    """The keywords that every kind of picture takes.

    Attributes:
        asked: A question or some names, whose variables are marked. So are a claim's paths.
        paths: Further paths to mark, each as the names along it.
        support: Gives the share of resamples in which two variables are joined.
        every_edge: Whether to draw the edges that only some graphs have, however many they are.
    """

    asked: Question | Collection[str] | None
    paths: Collection[Sequence[str]]
    support: Callable[[str, str], float] | None
    every_edge: bool


def emphasis_of(exact: "ExactAnswer") -> Emphasis:
    """An answer's question and, if it comes from a table, how firm each of its edges is."""
    return Emphasis(asked=exact.hypothesis, support=getattr(exact, "edge_support", None))


def marked_variables(emphasis: Emphasis) -> set[str]:
    asked = emphasis.get("asked") or ()
    if isinstance(asked, Question):
        return set(asked.names)
    return {asked} if isinstance(asked, str) else set(asked)


def marked_edges(graph: Graph, emphasis: Emphasis) -> set[MarkedEdge]:
    asked = emphasis.get("asked")
    marked = edges_asked_about(graph, asked) if isinstance(asked, Claim) else set()
    steps = {frozenset(step) for path in emphasis.get("paths", ()) for step in pairwise(path)}
    # Where a pair has an arrow and a link, the arrow comes first, and is the one to mark.
    by_pair = {frozenset(edge[:2]): edge for edge in reversed(graph.edges)}
    return marked | {by_pair[step] for step in steps & by_pair.keys()}


def crowding_edges(graph: Graph, keep: Iterable[MarkedEdge]) -> set[MarkedEdge]:
    """The dashed edges that would bury the others, as they do under an open premise.

    They go a whole kind at a time, so that the picture can say just what it lacks.
    """
    dashed = {edge for edge in graph.edges if not edge.marks.certain} - set(keep)
    counts = Counter(edge.marks for edge in dashed)
    for marks in sorted(counts, key=_how_telling):
        if counts.total() > max(MOST_DASHED, len(graph.variables)):
            del counts[marks]
    return {edge for edge in dashed if edge.marks not in counts}


def _how_telling(marks: Marks) -> tuple[int, int]:
    """An edge tells less the more circles it has, and a possible link less than an arrow."""
    ends = marks[:2]
    return -ends.count(Mark.CIRCLE), -ends.count(Mark.ARROW)
