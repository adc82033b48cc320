"""What to adjust for, to estimate a total effect whichever of the graphs that fit is true."""

from collections.abc import Iterator
from functools import partial

from pcsubq.causal.engine.fits import FittingGraphs
from pcsubq.causal.engine.sentences import shrink
from pcsubq.causal.graphs.admg import Admg
from pcsubq.causal.graphs.blocking import Blocking
from pcsubq.causal.graphs.numbering import Goal, Held, Purpose, Tie
from pcsubq.causal.graphs.separation import best_separator, closure
from pcsubq.causal.graphs.through import Route
from pcsubq.causal.next_questions.common_sets import CommonSets
from pcsubq.causal.next_questions.flaws import Flaw, flaw_in
from pcsubq.causal.questions import Adjustment
from pcsubq.causal.statements import Relation

Names = tuple[str, ...]


def minimal_sets(fits: FittingGraphs, question: Adjustment) -> Iterator[Names]:
    """Each set that is valid in every graph and has no such set inside it, smallest first.

    The sets are found as they are read. All share one time budget, past which it raises.

    >>> from pcsubq.causal.engine.analysis import fits_of_graph
    >>> from pcsubq import Graph
    >>> fits = fits_of_graph(Graph("ABCD", ["AB", "CA", "CD", "DB"]))
    >>> list(minimal_sets(fits, Adjustment("A", "B")))
    [('D',), ('C',)]
    """
    a, b, *_ = fits.numbering.measured(question)
    deadline = fits.deadline()
    sets = CommonSets(
        Purpose.ADJUSTS, a, b, fits.member, lambda goal: fits.find([goal], deadline), deadline
    )
    return map(fits.numbering.named, sets)


def most_precise_set(fits: FittingGraphs, question: Adjustment) -> Names | None:
    """The valid set with the smallest asymptotic variance, where one is sure to be that.

    It is one graph's optimal set. Where all the graphs have the same independences, they give each
    set the same variance, so it is the best for all if it is observed, and valid in all.
    """
    a, b, *_ = fits.numbering.measured(question)
    if not fits.shares_independences:
        return None
    blocking = Blocking(fits.member.dag, Purpose.ADJUSTS, a, b)
    best = blocking.most_precise()
    if not blocking.causal or best & ~fits.member.observed:
        return None
    fails = Goal(Held(Purpose.ADJUSTS, best), a, b, wanted=False)
    return None if fits.find([fails], fits.deadline()) else fits.numbering.named(best)


def defeats(fits: FittingGraphs, question: Adjustment) -> list[Flaw]:
    """Where no set is valid, graphs that fit and that together defeat every set. None is to spare.

    Each comes with a set that fails in it. One that defeats every set alone has its best set.
    """
    a, b, *_ = fits.numbering.measured(question)
    deadline = fits.deadline()
    plainest = partial(fits.plainest, deadline=deadline)
    common_sets = partial(CommonSets, Purpose.ADJUSTS, a, b, deadline=deadline)

    def leave_no_set(graphs: list[Admg]) -> bool:
        def challenge(goal: Goal) -> Admg | None:
            return next((graph for graph in graphs if graph.meets(goal)), None)

        return bool(graphs) and common_sets(graphs[0], challenge).smallest() is None

    # An edge that nothing can block is the plainest reason, so it is looked for first.
    unadjusted = Goal(Held(Purpose.ADJUSTS, 0), a, b, wanted=False)
    reasons = Goal(Tie.LINK, a, b), Goal(Relation.DIRECT_CAUSE, b, a), unadjusted
    proposer = next(filter(None, map(plainest, reasons)), None)
    if proposer is None:
        return []
    sets = common_sets(proposer, plainest)
    if sets.smallest() is not None:
        return []
    tried = {proposer: 0} | sets.defeats
    graphs, _ = shrink(list(tried), leave_no_set)
    if len(graphs) == 1:
        held, path = _best_try(graphs[0], a, b)
        return [flaw_in(fits.numbering, graphs[0], Goal(Held(Purpose.ADJUSTS, held), a, b), path)]
    return [
        flaw_in(fits.numbering, graph, Goal(Held(Purpose.ADJUSTS, tried[graph]), a, b))
        for graph in graphs
    ]


def _best_try(graph: Admg, a: int, b: int) -> tuple[int, Route]:
    """A path that stays open when all else is blocked, and those of the held nodes that open it."""
    blocking = Blocking(graph.dag, Purpose.ADJUSTS, a, b)
    held = best_separator(blocking.dag, a, b, graph.observed) & ~blocking.forbidden
    path = blocking.open_path(held)
    return held & closure(graph.dag.children, blocking.colliders(path)), path
