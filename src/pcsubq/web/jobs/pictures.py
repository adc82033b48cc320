"""The pictures of an answer, each as a caption and an SVG."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, TypedDict

from pcsubq.answers.exact import ExactAnswer
from pcsubq.api.ask import Answer
from pcsubq.causal.graphs.graph import Graph, GraphKind
from pcsubq.language.writer import join_names
from pcsubq.views.answer.html import MOST_DRAWN
from pcsubq.views.graph.emphasis import emphasis_of
from pcsubq.views.graph.legend import edge_name
from pcsubq.views.graph.picture import to_svg, to_svgs

if TYPE_CHECKING:
    from pcsubq.causal.next_questions.flaws import Flaw

MOST_FLAWS = 4


class Example(NamedTuple):
    caption: str
    graph: Graph
    paths: Sequence[Sequence[str]] = ()  # to mark


class Picture(TypedDict):
    caption: str
    svg: str


def main_graph(exact: ExactAnswer) -> Graph | None:
    """With hidden causes the marks say more than the arrows, unless those were all given."""
    drawn = exact.as_read.premise.graph
    return exact.marks if exact.hidden_causes and (not drawn or drawn.ancestral) else exact.graph


def agreed(answer: Answer) -> dict[str, Any]:
    """The graph to pick variables in, with its firm edges by name to tell a change by."""
    exact = answer.exact
    graph = main_graph(exact) if exact else None
    if exact is None or graph is None:
        return {"svg": None, "remark": "The search for the whole graph passed a limit."}
    if len(graph.variables) > MOST_DRAWN:
        remark = f"A graph of over {MOST_DRAWN} variables is not drawn here. You can export it."
        return {"svg": None, "remark": remark}
    emphasis = emphasis_of(exact)
    emphasis["asked"] = exact.question
    return {
        "svg": to_svg(graph, key=True, pickable=True, **emphasis),
        "adjust_for": answer.adjustment.smallest
        if answer.adjustment and not exact.verdict
        else None,
        "ancestral": graph.ancestral,
        "edges": [edge_name(graph, edge) for edge in graph.edges if edge.marks.certain],
    }


def examples(answer: Answer) -> list[Example]:
    """The graphs that show why the answer is what it is, if they are few and small enough."""
    exact = answer.exact
    if exact is None or len(exact.as_read.premise.variables) > MOST_DRAWN:
        return []
    holds, fails = (
        (exact.evidence.holds_in, exact.evidence.fails_in) if exact.evidence else (None,) * 2
    )
    if answer.adjustment and answer.adjustment.flaws:
        flaws = answer.adjustment.flaws[:MOST_FLAWS]
        if exact.verdict is None and len(flaws) == 1:
            return [_of_flaw(flaws[0])._replace(caption="No set works here")]
        works = [Example("It works here", holds)] if holds else []
        return [*works, *map(_of_flaw, flaws)]
    if holds and fails:
        return [Example("It holds here", holds), Example("It fails here", fails)]
    if (either := holds or fails) and not _is_one_graph(main_graph(exact)):
        return [Example("One of the graphs that fit", either)]
    return []


def beside_the_truth(answer: Answer) -> list[Picture]:
    """The graph that PC's steps lead to, and the one that a model arrived at."""
    fits = answer.problem.analysed.closed_fits if answer.problem.analysed else None
    found = answer.outcome.graph if answer.outcome and answer.works_through_pc else None
    if not (fits and found) or len(found.variables) > MOST_DRAWN:
        return []
    graphs = [Example("The right graph", fits.graph), Example("The model's graph", found)]
    return side_by_side(graphs, differences=True)


def side_by_side(examples: Sequence[Example], **emphasis: Any) -> list[Picture]:
    """All in one layout. Arrows alone need no key."""
    graphs = [example.graph for example in examples]
    key = any(len(graph.directed) < len(graph.edges) for graph in graphs)
    return [
        Picture(caption=caption, svg=to_svgs(graphs, key=key, paths=paths, **emphasis)[place])
        for place, (caption, _, paths) in enumerate(examples)
    ]


def _of_flaw(flaw: "Flaw") -> Example:
    path = [name for name in flaw.path if name]  # A hidden cause is drawn as a link.
    return Example(
        f"Adjusting for {join_names(flaw.held) or 'nothing'} fails here", flaw.graph, [path]
    )


def _is_one_graph(graph: Graph | None) -> bool:
    return graph is not None and graph.kind in (GraphKind.DAG, GraphKind.ADMG)
