"""The exact engine's way in: from a premise, or a graph, to the DAGs that fit it."""

from functools import partial

from pcsubq.causal.assumptions import DEFAULT_ASSUMPTIONS, Assumption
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


def analyse(premise: Premise, *, seconds: float = DEFAULT_SECONDS) -> FittingGraphs:
    """Check a premise and return the DAGs that fit it. Each search may take up to `seconds`.

    Raises `Contradiction` if no DAG fits, `PastLimit` past a limit, and `Refusal` for a
    statement that makes no sense or for assumptions that the engine can't do without.
    """
    if not premise.variables:
        raise Refusal(Reason.NO_VARIABLES)
    if (count := len(premise.statements)) > MAX_STATEMENTS:
        raise PastLimit(Reason.TOO_MANY_STATEMENTS, count=count, limit=MAX_STATEMENTS)
    if premise.assumptions is not DEFAULT_ASSUMPTIONS:
        for assumption in Assumption:
            if assumption not in premise.assumptions.made:
                raise Refusal(Reason.ASSUMPTION_GIVEN_UP, assumption=assumption)
    fits = closed_fits(premise, seconds) if premise.closed else _open_fits(premise, seconds)
    if fits is None:
        raise Contradiction(partial(_find_clash, premise), premise.assumptions)
    return fits


def fits_of_graph(graph: Graph, *, seconds: float = DEFAULT_SECONDS) -> FittingGraphs:
    """The DAGs that keep a partly directed graph's arrows and add no v-structure or cycle."""
    if graph.kind not in (GraphKind.DAG, GraphKind.CPDAG):
        raise Refusal(Reason.NO_ONE_CLASS)
    numbering = Numbering(graph.variables)
    pdag = numbering.pdag(graph)
    dag = pdag.extension()
    if dag is None:
        raise Refusal(Reason.NO_EXTENSION)
    close(pdag, pdag.arrows())
    return ClosedFittingGraphs(numbering, Extensions(pdag), {}, dag, seconds)


# The solver is loaded only by these two, so that a closed premise never waits for it.


def _open_fits(premise: Premise, seconds: float) -> FittingGraphs | None:
    from pcsubq.causal.engine.open.fits import open_fits

    return open_fits(premise, seconds)


def _find_clash(premise: Premise) -> Clash:
    from pcsubq.causal.engine.clash import find_clash

    return find_clash(premise)
