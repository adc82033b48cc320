"""The independences that hold in every graph that fits, which is what can test a premise."""

from itertools import combinations

from pcsubq.causal.engine.fits import FittingGraphs
from pcsubq.causal.graphs.admg import Admg
from pcsubq.causal.graphs.numbering import Goal, Purpose
from pcsubq.causal.graphs.oracle import separators
from pcsubq.causal.graphs.pdag import members
from pcsubq.causal.next_questions.common_sets import CommonSets
from pcsubq.causal.statements import Independence

_REMEMBERED_GRAPHS = 12


def implied_independences(fits: FittingGraphs) -> list[Independence]:
    """One for each observed pair that some set separates in every graph, with none of it to spare.

    Those that hold fewest variables fixed come first, since they are the easiest to test.
    """
    numbering, deadline = fits.numbering, fits.deadline()
    seen = [fits.member]

    def challenge(goal: Goal) -> Admg | None:
        graph = next((each for each in seen if each.meets(goal)), None)
        if graph is None and (graph := fits.find([goal], deadline)):
            seen.insert(0, graph)
            del seen[_REMEMBERED_GRAPHS:]
        return graph

    one_graph = separators(fits.member)
    implied = []
    for x, y in combinations(members(numbering.observed), 2):
        deadline.check()
        sets = (
            one_graph(x, y)
            if fits.shares_independences
            else iter(CommonSets(Purpose.SEPARATES, x, y, fits.member, challenge, deadline))
        )
        if (given := next(sets, None)) is not None:
            implied.append(Independence(*numbering.pair((x, y)), numbering.named(given)))
    return sorted(implied, key=lambda each: len(each.given))
