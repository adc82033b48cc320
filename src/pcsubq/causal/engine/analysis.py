"""The exact engine's way in: from a premise, or a graph, to the DAGs that fit it."""

from functools import partial

from pcsubq.causal.engine.closed.fits import ClosedFittingGraphs, closed_fits
from pcsubq.causal.engine.contradiction import Clash, Contradiction
from pcsubq.causal.engine.fits import FittingGraphs
from pcsubq.causal.graphs.graph import Graph
from pcsubq.causal.graphs.meek import close
from pcsubq.causal.graphs.numbering import Numbering
from pcsubq.causal.graphs.relations import Extensions
from pcsubq.causal.limits import DEFAULT_SECONDS, MAX_STATEMENTS
from pcsubq.causal.statements import Premise
from pcsubq.errors import InputError, LimitError

__all__ = ["FittingGraphs", "analyse", "fits_of_graph"]


def analyse(premise: Premise, *, seconds: float = DEFAULT_SECONDS) -> FittingGraphs:
    """Check a premise and return the DAGs that fit it. Each search may take up to `seconds`.

    Raises `Contradiction` if no DAG fits, `LimitError` past a limit, and `InputError` for a
    statement that makes no sense.
    """
    if not premise.variables:
        raise InputError("The premise names no variables.")
    if len(premise.statements) > MAX_STATEMENTS:
        raise LimitError(
            f"The premise has {len(premise.statements):,} statements; "
            f"the limit is {MAX_STATEMENTS:,}."
        )
    fits = closed_fits(premise, seconds) if premise.closed else _open_fits(premise, seconds)
    if fits is None:
        raise Contradiction(partial(_find_clash, premise))
    return fits


def fits_of_graph(graph: Graph, *, seconds: float = DEFAULT_SECONDS) -> FittingGraphs:
    """The DAGs that keep a partly directed graph's arrows and add no v-structure or cycle."""
    if graph.possible:
        raise InputError("The graph has edges that may be absent, so it has no one set of DAGs.")
    numbering = Numbering(graph.variables)
    pdag = numbering.pdag(graph)
    dag = pdag.extension()
    if dag is None:
        raise InputError(
            "No DAG fits the graph: every way of directing its edges has a cycle or a new "
            "v-structure."
        )
    close(pdag, pdag.arrows())
    return ClosedFittingGraphs(numbering, Extensions(pdag), {}, dag, seconds)


# The solver is loaded only by these two, so that a closed premise never waits for it.


def _open_fits(premise: Premise, seconds: float) -> FittingGraphs | None:
    from pcsubq.causal.engine.open.fits import open_fits

    return open_fits(premise, seconds)


def _find_clash(premise: Premise) -> Clash:
    from pcsubq.causal.engine.clash import find_clash

    return find_clash(premise)
