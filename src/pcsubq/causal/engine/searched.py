"""The graphs that fit a premise, where each question about them is a search for one of them."""

from collections import deque
from collections.abc import Callable, Container, Sequence
from itertools import product

from pcsubq.causal.engine.evidence import Evidence, HiddenCauses
from pcsubq.causal.engine.fits import FittingGraphs
from pcsubq.causal.engine.searching import Search
from pcsubq.causal.graphs.admg import Admg
from pcsubq.causal.graphs.graph import Graph
from pcsubq.causal.graphs.numbering import Goal, Numbering, Tie
from pcsubq.causal.graphs.pdag import Arrow
from pcsubq.causal.limits import MAX_ALTERNATIVES, SHRINK_SECONDS, Deadline
from pcsubq.causal.statements import Relation, Verdict
from pcsubq.errors import LimitError


class SearchedFittingGraphs(FittingGraphs):
    """The graphs that a `search` can find, of which `example` is one."""

    def __init__(self, search: Search, example: Admg, seconds: float) -> None:
        super().__init__(search.numbering, example, seconds)
        self._search = search
        self._example = example

    @property
    def member(self) -> Admg:
        return self._example

    def find(self, goals: Sequence[Goal], deadline: Deadline) -> Admg | None:
        with self._lock:
            return self._search.find(goals, deadline=deadline)

    def plainest(self, goal: Goal, deadline: Deadline) -> Admg | None:
        return self._search.afresh().plainest(goal, deadline)

    def _find(self, goal: Goal, deadline: Deadline) -> Admg | None:
        return self._search.find([goal], deadline=deadline)

    def _pairs(self) -> list[Arrow]:
        return self._search.pairs()

    def _agreement(self, deadline: Deadline) -> Graph:
        graphs = [each for each in self._examples if isinstance(each, Admg)]
        graphs += self._search.samples(deadline)

        def occurs(*options: list[Goal]) -> bool:
            options = tuple(o for o in options if not any(map(self._search.rules_out, o)))
            for graph, goals in product(reversed(graphs), options):
                if all(map(graph.meets, goals)):
                    return True
            if found := self._search.find(*options, deadline=deadline):
                graphs.append(found)
            return found is not None

        return agreement(self._numbering, self._pairs(), occurs, _wavering(graphs))

    def _explain(self, goal: Goal, verdict: Verdict, deadline: Deadline) -> Evidence:
        # What a search has learnt from earlier questions would sway its choice of graph.
        search = self._search.afresh()

        def shown(side: Goal, lacking: Verdict) -> Graph | None:
            graph = None if verdict is lacking else search.plainest(side, deadline)
            return graph.named(self._numbering.names) if graph else None

        evidence = Evidence(
            verdict, shown(goal, Verdict.NEVER), shown(goal.denial(), Verdict.ALWAYS)
        )
        if verdict is Verdict.SOMETIMES:
            return evidence
        return search.reasons(
            goal if verdict is Verdict.NEVER else goal.denial(), evidence, deadline
        )

    def _needed_links(self, deadline: Deadline) -> HiddenCauses | None:
        if not self._example.links:
            return None
        search = self._search.afresh()
        if search.find(search.only_links(()), deadline=deadline):
            return None
        certain = self._example.links
        for link in self._example.links:
            unlinked = [Goal(Tie.LINK, *link, False)]
            if link in certain and (graph := search.find(unlinked, deadline=deadline)):
                certain = [each for each in certain if each in graph.links]
        alternatives, complete = _alternatives(search, certain, deadline)
        confounded = [
            pair
            for pair in sorted(set().union(*alternatives))
            if not self._can_meet(Goal(Relation.COMMON_CAUSE, *pair, False), deadline)
        ]
        named = self._numbering.pairs
        return HiddenCauses(
            named(certain), named(confounded), tuple(map(named, alternatives)), complete
        )


def agreement(
    numbering: Numbering,
    pairs: list[Arrow],
    occurs: Callable[..., bool],
    wavering: Container[Arrow] = (),
) -> Graph:
    """The edges of some graphs, where `occurs` says if one meets all the goals of any option."""
    directed, undirected, possible = [], [], []
    links: list[Arrow] = []
    possible_links: list[Arrow] = []
    for a, b in pairs:
        if (a, b) in wavering:
            possible.append((a, b))
            possible_links.append((a, b))
            continue
        forth, back = Goal(Relation.DIRECT_CAUSE, a, b), Goal(Relation.DIRECT_CAUSE, b, a)
        if occurs([forth.denial(), back.denial()]):
            if occurs([forth], [back]):
                possible.append((a, b))
        elif not occurs([back]):
            directed.append((a, b))
        elif not occurs([forth]):
            directed.append((b, a))
        else:
            undirected.append((a, b))
        link = Goal(Tie.LINK, a, b)
        if numbering.hidden_causes and occurs([link]):
            (possible_links if occurs([link.denial()]) else links).append((a, b))
    named = numbering.pairs
    return Graph(
        numbering.names,
        *map(named, (sorted(directed), undirected, possible)),
        links=named(links),
        possible_links=named(possible_links),
    )


def _wavering(graphs: list[Admg]) -> set[Arrow]:
    """The pairs that these graphs show with and without an arrow, and with and without a link.

    In a dense class that is nearly every pair, and none of them then needs a question of its own.
    """
    if not graphs:
        return set()
    arrows = [{(a, b) if a < b else (b, a) for a, b in graph.arrows} for graph in graphs]
    links = [set(graph.links) for graph in graphs]
    some_arrows, some_links = (
        set.union(*kind) - set.intersection(*kind) for kind in (arrows, links)
    )
    return some_arrows & some_links


def _alternatives(
    search: Search, certain: list[Arrow], deadline: Deadline
) -> tuple[list[list[Arrow]], bool]:
    """The minimal sets of links that do along with the `certain` ones, and whether that is all.

    Each lacks some link of every other, so the links to forbid form a tree (Reiter, 1987).
    """
    if search.find(search.only_links(certain), deadline=deadline):
        return [], True
    found: list[list[Arrow]] = []
    pending: deque[frozenset[Arrow]] = deque([frozenset()])
    seen = set(pending)
    try:
        while pending and len(found) <= MAX_ALTERNATIVES:
            deadline.check()
            forbidden = pending.popleft()
            links = next(filter(forbidden.isdisjoint, found), None)
            if links is None:
                goals = [Goal(Tie.LINK, *link, False) for link in sorted(forbidden)]
                if (graph := search.find(goals, deadline=deadline)) is None:
                    continue
                graph = search.with_fewer_links(graph, goals, deadline, certain)
                deadline.check()  # or the set may have links to spare
                if not found:  # One set is a finding. The rest are not worth a long wait.
                    deadline = Deadline(SHRINK_SECONDS)
                found.append(links := [link for link in graph.links if link not in certain])
            for link in links:
                if (more := forbidden | {link}) not in seen:
                    seen.add(more)
                    pending.append(more)
    except LimitError:
        if not found:
            raise
        return _smallest_first(found), False
    return _smallest_first(found), len(found) <= MAX_ALTERNATIVES


def _smallest_first(sets: list[list[Arrow]]) -> list[list[Arrow]]:
    return sorted(sets, key=lambda links: (len(links), links))[:MAX_ALTERNATIVES]
