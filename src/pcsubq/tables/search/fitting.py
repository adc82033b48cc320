"""One search on one resample, and the check of what it found against the rows.

Resampling can't see a wrong model: an effect that the score is blind to is missed every time. So
each edge that a search leaves out is tested on the rows, and put back if it may be there after all.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations

from pcsubq.causal.graphs.admg import Admg
from pcsubq.causal.graphs.fci import orient
from pcsubq.causal.graphs.pdag import Pdag, mask, members
from pcsubq.causal.graphs.separation import Separators, closure, connected
from pcsubq.tables.data import Data
from pcsubq.tables.features import Layout
from pcsubq.tables.independence import IndependenceTest, IndependenceTester
from pcsubq.tables.input.cells import Floats
from pcsubq.tables.limits import LEVEL, PENALTY
from pcsubq.tables.search.boss import Order, OrderedDag, boss
from pcsubq.tables.search.knowledge import Background
from pcsubq.tables.search.score import Family, Terms


@dataclass(frozen=True)
class Fit:
    """The graphs that one search leaves in play. A verdict must hold for each of them."""

    found: OrderedDag
    checked: OrderedDag  # with the edges put back
    rejected: tuple[IndependenceTest, ...]  # the independences that the rows speak against
    unshown: tuple[IndependenceTest, ...]  # and those that the rows are too few to show
    thinned: Admg | None = None  # without the edges that the score may have made up

    @property
    def needed_edges(self) -> int:
        return self.found.edges + len(self.rejected)


class Fitter:
    def __init__(self, data: Data, knowledge: Background, tester: IndependenceTester) -> None:
        self._data = data
        self._knowledge = knowledge
        self._tester = tester

    def fit(self, correlations: Floats, starts: Sequence[Order]) -> Fit:
        """Try straight lines first, and curves only if they fail the check and curves do no worse.

        Where noise is skewed, curves score best on arrows that point backward, at the cost of more
        edges. So the choice between the two goes by their edges, and never by their scores.
        """
        layout = self._data.layout.straight()
        fit = self._check(self.search(correlations, layout, starts))
        if fit.rejected and any(self._data.layout.curves):
            curved = self._check(self.search(correlations, self._data.layout, starts))
            if curved.needed_edges <= fit.needed_edges:
                fit, layout = curved, self._data.layout
        if len(layout.owners) == len(layout.main):
            return fit
        return replace(fit, thinned=self._thin(fit.found))

    def search(self, correlations: Floats, layout: Layout, starts: Sequence[Order]) -> OrderedDag:
        """The best DAG that keeps the knowledge."""
        knowledge = self._knowledge
        terms = Terms(correlations, layout, self._data.rows / 2, PENALTY)
        families = [
            Family(terms, node, required | knowledge.joined[node], knowledge.barred[node])
            for node, required in enumerate(knowledge.required)
        ]
        return self._with_known_paths(boss(families, knowledge.earlier, starts))

    def _with_known_paths(self, dag: OrderedDag) -> OrderedDag:
        """Add an edge for each cause or dependence that is known, but too faint to be found."""
        parents = list(dag.parents)
        for node in dag.order:
            for other in reversed(dag.order):
                if (self._knowledge.ancestors[node] & ~closure(parents, 1 << node)) >> other & 1:
                    parents[node] |= 1 << other
        for x, y, given, independent in self._knowledge.tests:
            if not (independent or connected(as_graph(parents).dag, x, given) >> y & 1):
                first, last = sorted((x, y), key=dag.order.index)
                parents[last] |= 1 << first
        return OrderedDag(dag.order, tuple(parents))

    def _check(self, dag: OrderedDag) -> Fit:
        """Test each variable against those before it, given its parents. That is all a DAG says."""
        parents = list(dag.parents)
        rejected, unshown = [], []
        for place, node in enumerate(dag.order):
            before = mask(dag.order[:place]) & ~self._knowledge.barred[node]
            while True:
                against = self._tester.against_all(node, parents[node])
                tests = [against[other] for other in members(before & ~parents[node])]
                if not (failed := [test for test in tests if test.p_value < self._tester.level]):
                    break
                # The worst goes back alone, since it may account for the others.
                rejected.append(max(failed, key=lambda test: test.strength))
                parents[node] |= 1 << rejected[-1].x
            vague = [test for test in tests if not test.is_precise]
            parents[node] |= mask(test.x for test in vague)
            unshown += vague
        return Fit(dag, OrderedDag(dag.order, tuple(parents)), tuple(rejected), tuple(unshown))

    def _thin(self, dag: OrderedDag) -> Admg | None:
        """The graph without each side of a triangle whose ends some smaller set separates.

        With curves and categories, the score can prefer a wrong order and pay for it in triangles.
        Taking sides away errs too, so this graph only ever withholds a verdict.
        """
        adjacent, separators = skeleton_of(dag)
        cut: Separators = {}
        for a, b in as_graph(dag.parents).arrows:
            if common := adjacent[a] & adjacent[b]:
                sets = (
                    dag.parents[y] & ~(1 << x | dropped)
                    for x, y in ((a, b), (b, a))
                    for dropped in (-1, common, *(1 << node for node in members(common)))
                )
                for given in sets:
                    if all(
                        self._tester.test(*ends, given).p_value > LEVEL for ends in ((a, b), (b, a))
                    ):
                        cut[min(a, b), max(a, b)] = given
                        break
        for a, b in cut:
            adjacent[a] ^= 1 << b
            adjacent[b] ^= 1 << a
        return orient(adjacent, separators | cut)[0].member() if cut else None


def as_graph(parents: Sequence[int]) -> Admg:
    return Admg(len(parents), [(a, b) for b, of_b in enumerate(parents) for a in members(of_b)])


def skeleton_of(dag: OrderedDag) -> tuple[list[int], Separators]:
    """Each node's neighbours; and for each other pair, the parents of the later one."""
    adjacent = Pdag.of_edges(len(dag.order), as_graph(dag.parents).arrows).adjacent
    apart = ((a, b) for a, b in combinations(dag.order, 2) if not adjacent[a] >> b & 1)
    return adjacent, {(min(a, b), max(a, b)): dag.parents[b] for a, b in apart}
