"""The solver on one PAG's class, told only as much about inducing paths as a question needs."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations, islice

from pcsubq.causal.engine.open.solver import Core, Frame, Solver
from pcsubq.causal.graphs.admg import Admg
from pcsubq.causal.graphs.numbering import Goal, Numbering, Part, Tie
from pcsubq.causal.graphs.pag import Pag
from pcsubq.causal.graphs.pdag import members
from pcsubq.causal.limits import MAX_CLASS_SIZE, Deadline
from pcsubq.causal.refusals import PastLimit, Reason

_PAIRS_AT_ONCE = 12  # grounding can't be interrupted, so it is done in small steps
_RULES_FOR_HUBS = 150_000
_HUB_ARROWS = 5


class ClassSolver:
    """The graphs with a PAG's adjacencies and non-colliders in which the `known` goals are met.

    An edge is looked for only where the marks of `bounds` allow one: the PAG itself, or else its
    bare skeleton where the marks are to be questioned.

    To spell out, for every pair, whether an inducing path joins it would take a copy of the graph
    a pair. So each adjacent pair is first assumed to have an edge of its own, and each other pair
    is left alone. A pair is spelt out only once that assumption is blamed for finding no graph, or
    a graph is found that joins the pair though it should not.
    """

    def __init__(self, numbering: Numbering, pag: Pag, bounds: Pag, known: list[Goal]) -> None:
        frame = _frame(numbering, pag, bounds)
        size, edges = len(numbering.names), len(frame.arrows)
        if size * edges > MAX_CLASS_SIZE:
            raise PastLimit(
                Reason.CLASS_TOO_LARGE, size=size, count=edges, limit=MAX_CLASS_SIZE // size
            )
        self._solver = Solver(numbering, [Part([], known)], frame=frame)
        self._adjacent = pag.adjacent
        self._assumed = dict.fromkeys(Goal(Tie.JOINED, *pair) for pair in pag.edges())
        self._spelt_out: list[Goal] = []

    def find(self, goals: Sequence[Goal], deadline: Deadline) -> Admg | Core:
        """A graph that also meets the goals; or else some of them that no graph meets."""
        while True:
            found = self._solver.find([*goals, *self._spelt_out, *self._assumed], deadline)
            if isinstance(found, Core):
                blamed = [goal for goal in found.goals if goal in self._assumed][:_PAIRS_AT_ONCE]
                for goal in blamed:
                    del self._assumed[goal]
                new = [goal._replace(relation=Tie.INSEPARABLE) for goal in blamed]
            else:
                wrong = islice(found.induced(self._adjacent), _PAIRS_AT_ONCE)
                new = [Goal(Tie.INSEPARABLE, *pair, False) for pair in wrong]
            if not new:
                return found
            self._spelt_out += new


def _frame(numbering: Numbering, pag: Pag, bounds: Pag) -> Frame:
    arrows = [(a, b) for a, ends in enumerate(bounds.onward) for b in members(ends)]
    links = [(a, b) for a, b in pag.edges() if not (bounds.visible(a, b) or bounds.visible(b, a))]
    if unobserved := numbering.unobserved:
        for a, b in combinations(range(len(numbering.names)), 2):
            if unobserved & (1 << a | 1 << b):
                arrows += [(a, b), (b, a)]
                links.append((a, b))
    # Where paths are many, the solver would try them one by one to see that causes chain. Telling
    # it so takes a rule for each pair at each hub, and is of no use at a node with few neighbours.
    size, ways_out = len(numbering.names), Counter(tail for tail, _ in arrows)
    busiest = ways_out.most_common(_RULES_FOR_HUBS // size**2)
    hubs = [node for node, ways in busiest if ways >= _HUB_ARROWS]
    return Frame(arrows, links, pag.edges(), list(pag.non_colliders()), hubs)
