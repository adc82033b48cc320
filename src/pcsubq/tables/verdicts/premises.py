"""What a table shows, as a premise. Raw tests would seldom fit any graph; these always do."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations
from math import ceil

from pcsubq.causal.graphs.numbering import Test
from pcsubq.causal.graphs.oracle import premise_of
from pcsubq.causal.graphs.pdag import mask, members
from pcsubq.causal.graphs.separation import connected
from pcsubq.causal.statements import Dependence, Independence, Premise
from pcsubq.errors import InputError
from pcsubq.tables.limits import MOST_RIVALS, NEAR_UNANIMITY
from pcsubq.tables.search.fitting import as_graph, least_separator
from pcsubq.tables.verdicts.classes import GraphClass
from pcsubq.tables.verdicts.vote import Discovery


def best_fit_premise(discovery: Discovery) -> Premise:
    """The closed premise of the single best fit. It settles more than the data do."""
    known = discovery.knowledge.premise
    kept = next((each for each in discovery.best if each.fits), None)
    if kept is None:
        raise InputError("The best fit to the table clashes with `know=`, so it has no premise.")
    whole = premise_of(kept.graph.named(known.variables), every_independence=False)
    return replace(known, statements=(*whole.statements, *known.statements), closed=True)


def firm_premise(discovery: Discovery) -> Premise:
    """An open premise: the knowledge, and statements on which enough resamples agree as one body.

    Each statement holds in every graph of the best fit, and in the same resamples and rivals,
    which are enough to settle a verdict. So whatever follows from them holds there too, and is
    settled by the data. None is about a rare column, or about the first of two that seem related.
    Pooled rows give none, since no cause may follow from them.
    """
    known = discovery.knowledge.premise
    if discovery.data.likeness or not any(each.fits for each in discovery.best):
        return known
    pairs = combinations(range(len(known.variables)), 2)
    unsure = discovery.fits.rare | mask({a for a, b in pairs if discovery.seem_related(a, b)})
    shared = {t for t in _candidates(discovery) if not unsure & (1 << t[0] | 1 << t[1] | t[2])}
    for graphs in discovery.best:
        shared = _upheld(shared, graphs)
    resampled, drawn = discovery.resampled, discovery.drawn
    by_nearly_all = _upheld_by_most(shared, resampled, ceil(NEAR_UNANIMITY * resampled.total()))
    by_most = _upheld_by_most(shared, resampled, ceil(discovery.agreement * resampled.total()))
    unrivalled = _upheld_by_most(by_most, drawn, drawn.total() - MOST_RIVALS)
    shared = max(by_nearly_all, unrivalled, key=len)
    names = known.variables
    statements = [
        (Independence if independent else Dependence)(
            names[x], names[y], tuple(names[node] for node in members(given))
        )
        for x, y, given, independent in sorted(shared, key=lambda test: (test[3], test))
    ]
    return replace(known, statements=(*statements, *known.statements))


def _upheld(tests: set[Test], graphs: GraphClass) -> set[Test]:
    return {
        (x, y, given, independent)
        for x, y, given, independent in (() if graphs.clashes else tests)
        if connected(graphs.graph.dag, x, given) >> y & 1 != independent
    }


def _upheld_by_most(tests: set[Test], counts: Counter[GraphClass], needed: int) -> set[Test]:
    """The tests that hold in all of some `needed` graphs, which are chosen to keep many."""
    waiting = {graphs: _upheld(tests, graphs) for graphs in counts}
    while needed > 0:
        closest = max(waiting, key=lambda graphs: len(waiting[graphs] & tests))
        tests = tests & waiting.pop(closest)
        needed -= counts[closest]
    return tests


def _candidates(discovery: Discovery) -> Iterator[Test]:
    """Each edge, each missing edge, and the contrasts that give directions, in the best fit."""
    fit = discovery.fits.best.checked
    dag = as_graph(fit.parents).dag
    for x, y in combinations(fit.order, 2):
        pair = min(x, y), max(x, y)
        if dag.adjacent[x] >> y & 1:
            yield *pair, 0, False
            continue
        given = least_separator(dag, x, y)
        yield *pair, given, True
        for node in members(given | dag.adjacent[x] & dag.adjacent[y]):
            yield *pair, given ^ 1 << node, False
