"""The exact engine's way in: from a premise, or a graph, to the graphs that fit it."""

from dataclasses import replace
from functools import partial

from pcsubq.causal.assumptions import Assumption, Assumptions
from pcsubq.causal.engine.closed.fits import ClosedFittingGraphs, closed_fits
from pcsubq.causal.engine.contradiction import Clash, Contradiction
from pcsubq.causal.engine.fits import FittingGraphs
from pcsubq.causal.graphs.graph import Graph, GraphKind
from pcsubq.causal.graphs.meek import close
from pcsubq.causal.graphs.numbering import Numbering
from pcsubq.causal.graphs.relations import Extensions
from pcsubq.causal.limits import DEFAULT_SECONDS, MAX_STATEMENTS
from pcsubq.causal.refusals import PastLimit, Reason, Refusal
from pcsubq.causal.statements import Premise

__all__ = ["FittingGraphs", "analyse", "fits_of_graph"]

_READINGS = Assumptions(hidden_causes=False), Assumptions(hidden_causes=True)


def analyse(premise: Premise, *, seconds: float = DEFAULT_SECONDS) -> FittingGraphs:
    """Check a premise and return the graphs that fit it. Each search may take up to `seconds`.

    Raises `Contradiction` if no graph fits, `PastLimit` past a limit, and `Refusal` for a
    statement that makes no sense or for assumptions that the engine can't do without.
    """
    if not premise.variables:
        raise Refusal(Reason.NO_VARIABLES)
    if (count := len(premise.statements)) > MAX_STATEMENTS:
        raise PastLimit(Reason.TOO_MANY_STATEMENTS, count=count, limit=MAX_STATEMENTS)
    if premise.assumptions not in _READINGS:
        made = (Assumption.NO_HIDDEN_CAUSES, *premise.assumptions.made)
        given_up = next(assumption for assumption in Assumption if assumption not in made)
        raise Refusal(Reason.ASSUMPTION_GIVEN_UP, assumption=given_up)
    said = premise
    if premise.graph is not None:
        from pcsubq.causal.engine.whole import only_graph, spelt_out

        if only := only_graph(premise, premise.graph, seconds):
            return only
        said = spelt_out(premise, premise.graph)
    fits = fitting_graphs(said, seconds)
    if fits is None:
        raise Contradiction(
            partial(_find_clash, said), replace(premise, assumptions=said.assumptions)
        )
    return fits


def fits_of_graph(graph: Graph, *, seconds: float = DEFAULT_SECONDS) -> FittingGraphs:
    """The graphs that a drawn graph stands for.

    A DAG, with any links, is just itself. A PAG is its class, with hidden causes. A partly directed
    graph is the DAGs that keep its arrows and add no v-structure or cycle.
    """
    if graph.kind in (GraphKind.PAG, GraphKind.ADMG):
        return _fits_with_hidden_causes(graph, seconds)
    if graph.kind is GraphKind.SUMMARY:
        raise Refusal(Reason.NO_ONE_CLASS)
    numbering = Numbering(graph.variables)
    pdag = numbering.pdag(graph)
    dag = pdag.extension()
    if dag is None:
        raise Refusal(Reason.NO_EXTENSION)
    close(pdag, pdag.arrows())
    return ClosedFittingGraphs(numbering, Extensions(pdag), {}, dag, seconds)


# Each engine but the commonest is loaded only when it is needed, since a command waits for imports.


def fitting_graphs(premise: Premise, seconds: float) -> FittingGraphs | None:
    """The graphs that fit, from the engine for this kind of premise; None if there are none."""
    if not premise.closed:
        from pcsubq.causal.engine.open.fits import open_fits

        return open_fits(premise, seconds)
    if premise.all_observed:
        return closed_fits(premise, seconds)
    from pcsubq.causal.engine.latent.fits import latent_fits

    return latent_fits(premise, seconds)


def _fits_with_hidden_causes(graph: Graph, seconds: float) -> FittingGraphs:
    from pcsubq.causal.engine.drawn import DrawnSearch
    from pcsubq.causal.engine.searched import SearchedFittingGraphs
    from pcsubq.causal.graphs.oracle import admg_of, premise_of

    if graph.kind is GraphKind.PAG:
        return analyse(premise_of(graph, every_independence=False), seconds=seconds)
    numbering = Numbering(graph.variables, hidden_causes=True)
    only = admg_of(numbering, graph)
    return SearchedFittingGraphs(DrawnSearch(numbering, only), only, seconds)


def _find_clash(premise: Premise) -> Clash:
    from pcsubq.causal.engine.clash import find_clash

    return find_clash(premise)
