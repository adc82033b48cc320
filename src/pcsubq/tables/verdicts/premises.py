"""What a table shows, as a premise. Raw tests would seldom fit any graph; these always do."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations
from math import ceil

from pcsubq.causal.graphs.numbering import Test
from pcsubq.causal.graphs.oracle import premise_of
from pcsubq.causal.graphs.pdag import members
from pcsubq.causal.graphs.separation import connected
from pcsubq.causal.statements import Dependence, Independence, Premise
from pcsubq.errors import InputError
from pcsubq.tables.limits import AGREEMENT
from pcsubq.tables.search.fitting import as_graph
from pcsubq.tables.verdicts.reasons import least_separator
from pcsubq.tables.verdicts.vote import Discovery, Voter


def best_fit_premise(discovery: Discovery) -> Premise:
    """The closed premise of the single best fit. It settles more than the data do."""
    known = discovery.knowledge.premise
    kept = next((each for each in discovery.best.classes if each.fits), None)
    if kept is None:
        raise InputError("The best fit to the table clashes with `know=`, so it has no premise.")
    whole = premise_of(kept.graph.named(known.variables), every_independence=False)
    return replace(known, statements=(*whole.statements, *known.statements), closed=True)


def firm_premise(discovery: Discovery) -> Premise:
    """An open premise: the knowledge, and statements on which enough resamples agree as one body.

    Each statement holds in every graph of the best fit, and of the same four fifths of the
    resamples. So whatever follows from them holds there too, and is settled by the data.
    """
    known = discovery.knowledge.premise
    if not any(each.fits for each in discovery.best.classes):
        return known
    tests = list(dict.fromkeys(_candidates(discovery)))

    def upheld(voter: Voter) -> set[Test]:
        dags = [each.graph.dag for each in voter.classes]
        return {
            (x, y, given, independent)
            for x, y, given, independent in tests
            if dags and all(connected(dag, x, given) >> y & 1 != independent for dag in dags)
        }

    shared = upheld(discovery.best)
    waiting = [
        each for voter, count in discovery.voters.items() for each in [upheld(voter)] * count
    ]
    for _ in range(ceil(AGREEMENT * len(waiting))):
        closest = max(waiting, key=lambda each: len(each & shared))
        waiting.remove(closest)
        shared &= closest
    names = known.variables
    statements = [
        (Independence if independent else Dependence)(
            names[x], names[y], tuple(names[node] for node in members(given))
        )
        for x, y, given, independent in sorted(shared, key=lambda test: (test[3], test))
    ]
    return replace(known, statements=(*statements, *known.statements))


def _candidates(discovery: Discovery) -> Iterator[Test]:
    """Each edge, each missing edge, and the contrasts that give directions, in the best fit."""
    fit = discovery.best_fit.checked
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
