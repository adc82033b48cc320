"""The graphs that a table leaves in play. Each kind guards against another way to be wrong.

The fits to resamples show the luck of the draw. The graphs drawn by their fit show the rivals that
lose narrowly every time, such as one more edge whose effect nearly cancels. Neither can see a wrong
model, so each edge that the best fit leaves out is tested on the rows, and put back if need be.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations, islice
from random import Random

from pcsubq.causal.graphs.admg import Admg
from pcsubq.causal.graphs.fci import orient
from pcsubq.causal.graphs.pdag import Pdag, mask, members
from pcsubq.causal.graphs.separation import Separators, closure, connected
from pcsubq.tables.data import Data
from pcsubq.tables.features import Layout
from pcsubq.tables.independence import IndependenceTest, IndependenceTester
from pcsubq.tables.input.cells import Floats
from pcsubq.tables.limits import BEST_FIT_STARTS, DRAWS, LEVEL, MISFIT, NO_SIGN, PENALTY, STARTS
from pcsubq.tables.progress import Track
from pcsubq.tables.search.boss import OrderedDag, boss, draws, random_order
from pcsubq.tables.search.knowledge import Background
from pcsubq.tables.search.score import Family, Terms


@dataclass(frozen=True)
class Fit:
    """A search of all the rows, and how it stands up to tests on them."""

    found: OrderedDag
    checked: OrderedDag  # with the edges put back
    rejected: tuple[IndependenceTest, ...]  # the independences that the rows speak against
    unshown: tuple[IndependenceTest, ...]  # and those that the rows are too few to show
    has_stand_in: bool = False  # whether a category has a parent that its others make needless

    @property
    def needed_edges(self) -> int:
        return self.found.edges + len(self.rejected)

    @property
    def is_misfit(self) -> bool:
        return self.has_stand_in or any(test.strength > MISFIT for test in self.rejected)


@dataclass(frozen=True)
class Fits:
    best: Fit
    doubts: Sequence[Admg]  # other graphs that tests point to; they only ever withhold a verdict
    resampled: Sequence[OrderedDag]
    drawn: Sequence[OrderedDag]
    rare: int  # a mask of the variables that vary in too few rows to rule out their effects


class Fitter:
    def __init__(
        self, data: Data, knowledge: Background, tester: IndependenceTester, seed: int
    ) -> None:
        self._data = data
        self._knowledge = knowledge
        self._tester = tester
        self._rng = Random(seed)
        # Even on A → C ← B, C → D half of the searches get stuck. Small tables can afford more.
        self._starts = max(STARTS, round(STARTS * (10 / len(data.names)) ** 2))

    def fits(self, track: Track) -> Fits:
        """Try straight lines first, and curves only if they fail the check and curves do no worse.

        Where noise is skewed, curves score best on arrows that point backward, at the cost of more
        edges. So the choice between the two goes by their edges, and never by their scores.
        """
        data, layout = self._data, self._data.layout.straight()
        best = self._best_fit(layout)
        if best.rejected and any(data.layout.curves):
            curved = self._best_fit(data.layout)
            if curved.needed_edges <= best.needed_edges:
                best, layout = curved, data.layout
        doubts = [doubt(best.found) for doubt in (self._thin, self._link, self._turn)]

        resamples = track(data.resamples, "Searching resamples", len(data.resamples))
        resampled = [self._search(each, layout, self._starts) for each in resamples]
        families, earlier = self._families(data.correlations, layout), self._knowledge.earlier
        walk = islice(draws(families, earlier, best.found.order, data.rows, self._rng), DRAWS)
        drawn = [self._with_known_paths(dag) for dag in track(walk, "Drawing rival graphs", DRAWS)]
        return Fits(best, [*filter(None, doubts)], resampled, drawn, self._rare(best.found))

    def _best_fit(self, layout: Layout) -> Fit:
        starts = max(self._starts, BEST_FIT_STARTS)
        return self._check(self._search(self._data.correlations, layout, starts))

    def _search(self, correlations: Floats, layout: Layout, starts: int) -> OrderedDag:
        """The best DAG that keeps the knowledge."""
        # No search starts from another's result, which would make them agree too readily.
        earlier = self._knowledge.earlier
        orders = [random_order(earlier, self._rng) for _ in range(starts)]
        return self._with_known_paths(boss(self._families(correlations, layout), earlier, orders))

    def _families(self, correlations: Floats, layout: Layout) -> list[Family]:
        knowledge = self._knowledge
        terms = Terms(correlations, layout, self._data.rows / 2, PENALTY)
        return [
            Family(terms, node, required | knowledge.joined[node], knowledge.barred[node])
            for node, required in enumerate(knowledge.required)
        ]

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
            vague = [test for test in tests if not test.is_narrow]
            parents[node] |= mask(test.x for test in vague)
            unshown += vague
        checked = OrderedDag(dag.order, tuple(parents))
        return Fit(dag, checked, tuple(rejected), tuple(unshown), self._has_stand_in(dag))

    def _has_stand_in(self, dag: OrderedDag) -> bool:
        """Whether a test finds no use for some parent of a category, given its other parents.

        The score adds up the effects on a category. Where they combine in another way, it takes a
        further parent to stand in for the combination.
        """
        return any(
            self._tester.test(a, b, others).p_value > LEVEL
            for a, b in as_graph(dag.parents).arrows
            if self._data.categories >> b & 1
            and (others := dag.parents[b] ^ 1 << a).bit_count() > 1
        )

    def _rare(self, dag: OrderedDag) -> int:
        """The rare columns, and each category with no edge whose effects the tests leave open.

        If such a category has an edge that was missed, every verdict on its effects is wrong.
        """
        adjacent, _ = skeleton_of(dag)
        alone = (node for node in members(self._data.categories) if not adjacent[node])
        return self._data.rare | mask(n for n in alone if not self._tester.shows_no_effect(n))

    def _thin(self, dag: OrderedDag) -> Admg | None:
        """The graph without each side of a triangle whose ends some smaller set separates.

        A DAG pays in triangles for a hidden cause, or for a wrong order that curves or categories
        made it prefer. A category's stand-in parent is separated from it by all its other parents.
        """
        adjacent, separators = skeleton_of(dag)
        cut: Separators = {}
        for a, b in as_graph(dag.parents).arrows:
            if common := adjacent[a] & adjacent[b]:
                drops = [-1, common, *(1 << node for node in members(common))]
                drops += [0] * (self._data.categories >> b & 1)
                sets = (
                    dag.parents[y] & ~(1 << x | dropped)
                    for x, y in ((a, b), (b, a))
                    for dropped in drops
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

    def _link(self, dag: OrderedDag) -> Admg | None:
        """The graph with a hidden cause in place of each arrow that passes nothing on.

        In w → a → b, what tells the second arrow from a hidden cause is that w and b are dependent
        until a is given. A score that misjudges a curve can see that where a test does not.
        """
        graph, links = as_graph(dag.parents), []
        for a, b in graph.arrows:
            witnesses = dag.parents[a] & ~dag.parents[b]
            tests = (
                self._tester.two_sided(w, b, dag.parents[b] ^ 1 << a) for w in members(witnesses)
            )
            if witnesses and all(test.p_value >= NO_SIGN for test in tests):
                links.append((a, b))
        return graph.with_edges(set(graph.arrows).difference(links), links) if links else None

    def _turn(self, dag: OrderedDag) -> Admg | None:
        """The graph in which a category causes its parents, where no test shows that they collide.

        What tells x → c ← y from x ← c → y is that x and y are independent until c is given. Among
        numbers the score can be trusted on that, but here the edges may concern different levels.
        """
        graph, test = as_graph(dag.parents), self._tester.two_sided
        places: dict[int, float] = {node: place for place, node in enumerate(dag.order)}
        for node in members(self._data.categories):
            parents = sorted(members(dag.parents[node]), key=dag.order.index)
            for x, y in combinations(parents, 2):
                if dag.parents[y] >> x & 1:
                    continue
                given = least_separator(graph.dag, x, y)
                if (
                    test(x, y, given).p_value < LEVEL
                    or test(x, y, given | 1 << node).p_value >= NO_SIGN
                ):
                    places[node] = dag.order.index(x) - 0.5
                    break
        order = sorted(dag.order, key=places.__getitem__)
        turned = [(a, b) if order.index(a) < order.index(b) else (b, a) for a, b in graph.arrows]
        return Admg(len(order), turned) if turned != graph.arrows else None


def as_graph(parents: Sequence[int]) -> Admg:
    return Admg(len(parents), [(a, b) for b, of_b in enumerate(parents) for a in members(of_b)])


def least_separator(dag: Pdag, x: int, y: int) -> int:
    """Some of y's parents, with none to spare, that separate it from x, which it does not cause."""
    given = dag.parents[y]
    for node in members(given):
        if not connected(dag, x, given ^ 1 << node) >> y & 1:
            given ^= 1 << node
    return given


def skeleton_of(dag: OrderedDag) -> tuple[list[int], Separators]:
    """Each node's neighbours; and for each other pair, the parents of the later one."""
    adjacent = Pdag.of_edges(len(dag.order), as_graph(dag.parents).arrows).adjacent
    apart = ((a, b) for a, b in combinations(dag.order, 2) if not adjacent[a] >> b & 1)
    return adjacent, {(min(a, b), max(a, b)): dag.parents[b] for a, b in apart}
