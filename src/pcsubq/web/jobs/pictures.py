"""The pictures of an answer, each as a caption and an SVG."""

from collections.abc import Iterable
from typing import Any, TypedDict

from pcsubq.answers.exact import ExactAnswer
from pcsubq.api.ask import Answer
from pcsubq.causal.graphs.graph import Graph, GraphKind
from pcsubq.views.answer.html import MOST_DRAWN
from pcsubq.views.graph.emphasis import emphasis_of
from pcsubq.views.graph.legend import edge_name
from pcsubq.views.graph.picture import to_svg, to_svgs


class Picture(TypedDict):
    caption: str
    svg: str


def main_graph(exact: ExactAnswer) -> Graph | None:
    """With hidden causes the marks say more than the arrows, unless those were all given."""
    drawn = exact.as_read.premise.graph
    return exact.marks if exact.hidden_causes and (not drawn or drawn.ancestral) else exact.graph


def agreed(exact: ExactAnswer) -> dict[str, Any]:
    """The graph to pick variables in, with its firm edges by name to tell a change by."""
    graph = main_graph(exact)
    if graph is None:
        return {"svg": None, "remark": "The search for the whole graph passed a limit."}
    if len(graph.variables) > MOST_DRAWN:
        remark = f"A graph of over {MOST_DRAWN} variables is not drawn here. You can export it."
        return {"svg": None, "remark": remark}
    return {
        "svg": to_svg(graph, key=True, pickable=True, **emphasis_of(exact)),
        "ancestral": graph.ancestral,
        "edges": [edge_name(graph, edge) for edge in graph.edges if edge.marks.certain],
    }


def examples(exact: ExactAnswer) -> list[Picture]:
    """A graph in which the claim holds and one in which it fails, as far as there are such."""
    evidence = exact.evidence
    if evidence is None:
        return []
    captions = ["One of the graphs that fit"] * 2
    if evidence.holds_in and evidence.fails_in:
        captions = ["It holds here", "It fails here"]
    elif _is_one_graph(main_graph(exact)):
        return []
    graphs = zip(captions, (evidence.holds_in, evidence.fails_in), strict=True)
    return side_by_side(graphs, asked=exact.hypothesis)


def _is_one_graph(graph: Graph | None) -> bool:
    return graph is not None and graph.kind in (GraphKind.DAG, GraphKind.ADMG)


def beside_the_truth(answer: Answer) -> list[Picture]:
    """The graph that a model arrived at, and the one that PC's steps lead to."""
    analysed = answer.problem.analysed
    if not (answer.works_through_pc and answer.outcome and answer.outcome.graph and analysed):
        return []
    truth = analysed.closed_fits.graph if analysed.closed_fits else None
    graphs = {"The right graph": truth, "The model's graph": answer.outcome.graph}
    return side_by_side(graphs.items(), differences=True)


def side_by_side(graphs: Iterable[tuple[str, Graph | None]], **emphasis: Any) -> list[Picture]:
    drawn = [(caption, g) for caption, g in graphs if g and len(g.variables) <= MOST_DRAWN]
    key = any(len(graph.directed) < len(graph.edges) for _, graph in drawn)
    svgs = to_svgs([graph for _, graph in drawn], key=key, **emphasis) if drawn else []
    return [
        Picture(caption=caption, svg=svg) for (caption, _), svg in zip(drawn, svgs, strict=True)
    ]
