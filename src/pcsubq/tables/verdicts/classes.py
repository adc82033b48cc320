"""The graphs that have the independences of one that was found, and that keep the knowledge."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache, cached_property
from itertools import combinations

from pcsubq.causal.engine.analysis import fitting_graphs
from pcsubq.causal.engine.fits import FittingGraphs
from pcsubq.causal.graphs.admg import Admg
from pcsubq.causal.graphs.fci import orient
from pcsubq.causal.graphs.numbering import Goal, Held, Purpose, Tie
from pcsubq.causal.graphs.pdag import members
from pcsubq.causal.graphs.separation import Separators, best_separator, connected, passes, skeleton
from pcsubq.causal.limits import Deadline
from pcsubq.causal.questions import Question
from pcsubq.causal.statements import Independence, Premise, Verdict
from pcsubq.errors import LimitError
from pcsubq.tables.limits import CLASS_SECONDS
from pcsubq.tables.search.boss import OrderedDag
from pcsubq.tables.search.fitting import as_graph, skeleton_of
from pcsubq.tables.search.knowledge import Background
from pcsubq.tables.verdicts.marks import MarkedRelations, add_knowledge


class Classes:
    """The classes of many graphs, under one body of knowledge. Most graphs share theirs."""

    def __init__(self, knowledge: Background) -> None:
        self.knowledge = knowledge
        self._known: dict[tuple[int, ...], GraphClass] = {}

    def count(self, dags: Sequence[OrderedDag]) -> Counter["GraphClass"]:
        """How many of the DAGs are in each class, commonest first."""
        counts: Counter[GraphClass] = Counter()
        by_parents = {dag.parents: dag for dag in dags}
        for parents, count in Counter(dag.parents for dag in dags).items():
            counts[self.of(by_parents[parents])] += count
        return Counter(dict(counts.most_common()))

    def of(self, graph: OrderedDag | Admg) -> "GraphClass":
        if isinstance(graph, OrderedDag):
            adjacent, separators = skeleton_of(graph)
            graph = as_graph(graph.parents)
        else:
            adjacent, separators = _skeleton_with_links(graph)
        found = GraphClass(graph, adjacent, separators, self.knowledge)
        return self._known.setdefault(found.key, found)


def _skeleton_with_links(graph: Admg) -> tuple[list[int], Separators]:
    pairs = combinations(range(graph.size), 2)
    sets = ((a, b, best_separator(graph.dag, a, b, graph.observed)) for a, b in pairs)
    tests = [(a, b, given, not connected(graph.dag, a, given) >> b & 1) for a, b, given in sets]
    return skeleton(graph.size, tests)


class GraphClass:
    """`graph` has the class's independences, and `pag` the marks that they give."""

    def __init__(
        self, graph: Admg, adjacent: list[int], separators: Separators, knowledge: Background
    ) -> None:
        self.graph = graph
        self.separators = separators
        self.pag, _ = orient(adjacent, separators)
        self.key = (*adjacent, *self.pag.heads)
        self._knowledge = knowledge
        self.exact_verdict = cache(self._exact_verdict)

    @cached_property
    def clashes(self) -> bool:
        """Whether the knowledge is seen to rule out every graph of the class."""
        knowledge = self._knowledge
        if not knowledge.hidden_causes:
            return self.fits is None
        if not passes(self.graph.dag, knowledge.tests, Deadline(CLASS_SECONDS)):
            return True
        return self._marks.break_knowledge()

    def verdict(self, goal: Goal) -> Verdict:
        """The verdict that can be had at once. With hidden causes, that is what the marks show."""
        if isinstance(goal.relation, Held):
            if goal.relation.purpose is Purpose.ADJUSTS:
                return Verdict.SOMETIMES
            return Verdict.ALWAYS if self.graph.meets(goal) else Verdict.NEVER
        if self._knowledge.hidden_causes:
            return self._marks.verdict(goal)
        if goal.relation is Tie.LINK:
            return Verdict.NEVER if goal.wanted else Verdict.ALWAYS
        return self.exact_verdict(self._knowledge.numbering.claim(goal))

    def _exact_verdict(self, question: Question) -> Verdict:
        """The engine's verdict. What it can't decide in time is not settled."""
        with suppress(LimitError):
            return self.fits.verdict(question) if self.fits else Verdict.SOMETIMES
        return Verdict.SOMETIMES

    @cached_property
    def fits(self) -> FittingGraphs | None:
        """The engine's view of the class; None if no graph of it keeps the knowledge."""
        with suppress(LimitError):
            return fitting_graphs(self._premise(), CLASS_SECONDS)
        return None

    @cached_property
    def _marks(self) -> MarkedRelations:
        pag = self.pag.copy()
        add_knowledge(pag, self.separators, self._knowledge)
        return MarkedRelations(pag, self.reached, self._knowledge)

    @cached_property
    def reached(self) -> list[int]:
        """For each node, those on which it is dependent with nothing given."""
        return [connected(self.graph.dag, node, 0) for node in range(self.graph.size)]

    def _premise(self) -> Premise:
        known = self._knowledge.premise
        names = known.variables
        independences = (
            Independence(names[x], names[y], tuple(names[node] for node in members(given)))
            for (x, y), given in self.separators.items()
        )
        return replace(known, statements=(*independences, *known.statements), closed=True)
