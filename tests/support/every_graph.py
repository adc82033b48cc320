"""The definitions with hidden causes, applied to every graph at once. No logic of the engine's.

Each pair of variables has no arrow or one of two, and has a link or not, so m pairs make 6^m
graphs. A set of graphs is an integer with one bit for each. Every definition is a union, over the
paths that it speaks of, of the graphs that have that path.
"""

from functools import cache, reduce
from itertools import chain, combinations, pairwise, permutations, product
from operator import and_, or_

from pcsubq.causal.graphs.graph import Graph, Mark, MarkedEdge, Marks
from pcsubq.causal.questions import Adjustment
from pcsubq.causal.statements import (
    Claim,
    Independence,
    Link,
    PagEdge,
    Randomised,
    Relation,
    Verdict,
)


def union(sets):
    return reduce(or_, sets, 0)


def subsets(items):
    return chain.from_iterable(combinations(items, size) for size in range(len(items) + 1))


class EveryGraph:
    """The graphs on some variables whose arrows and links join only `pairs`; by default, any."""

    def __init__(self, variables, pairs=None):
        self.variables = variables
        self.pairs = list(combinations(variables, 2)) if pairs is None else list(pairs)
        self.count = 6 ** len(self.pairs)
        self.everything = (1 << self.count) - 1
        self.arrow = dict.fromkeys(permutations(variables, 2), 0)
        self.link = dict(self.arrow)
        for place, (a, b) in enumerate(self.pairs):
            self.arrow[a, b] = self._with_digit(place, (1, 4))
            self.arrow[b, a] = self._with_digit(place, (2, 5))
            self.link[a, b] = self.link[b, a] = self._with_digit(place, (3, 4, 5))
        self.related, self.separated = cache(self._related), cache(self._separated)
        self.inseparable, self.valid = cache(self._inseparable), cache(self._valid)
        cyclic = union(self.arrow[b, a] & self.causes(a, b) for a, b in self.arrow)
        self.acyclic = self.everything & ~cyclic
        self.dags = self.acyclic & ~union(self.link.values())

    def _with_digit(self, place, digits):
        """The graphs whose number, in base 6, has one of the digits in that place."""
        run = 6**place
        graphs, length = union((1 << run) - 1 << digit * run for digit in digits), 6 * run
        while length < self.count:
            graphs, length = graphs | graphs << length, 2 * length
        return graphs & self.everything

    def only(self, arrows, links=()):
        """The set of the one graph that has these arrows and links."""
        assert {frozenset(edge) for edge in (*arrows, *links)} <= set(map(frozenset, self.pairs))
        digits = (
            ((a, b) in arrows) + 2 * ((b, a) in arrows) + 3 * ((a, b) in links or (b, a) in links)
            for a, b in self.pairs
        )
        return 1 << sum(digit * 6**place for place, digit in enumerate(digits))

    def paths(self, a, b):
        """Every sequence of distinct variables from a to b in which each step could be an edge."""
        paths = [(a,)]
        for path in paths:
            if path[-1] != b:
                onward = (v for v in self.variables if v not in path and self.arrow[path[-1], v])
                paths += [(*path, v) for v in onward]
        return [path for path in paths if path[-1] == b]

    def directed(self, *paths):
        arrows = (self.arrow[step] for path in paths for step in pairwise(path))
        return reduce(and_, arrows, self.everything)

    def causes(self, a, b):
        return self.related(Relation.CAUSE, a, b)

    def _related(self, relation, a, b):
        others = [k for k in self.variables if k not in (a, b)]
        match relation:
            case Relation.DIRECT_CAUSE:
                return self.arrow[a, b]
            case Relation.CAUSE:
                return union(map(self.directed, self.paths(a, b)))
            case Relation.MEDIATED:
                return union(self.directed(path) for path in self.paths(a, b) if len(path) > 2)
            case Relation.ONLY_INDIRECT:
                return self.causes(a, b) & ~self.arrow[a, b]
            case Relation.COMMON_CHILD:
                return union(self.directed((a, k), (b, k)) for k in others)
            case Relation.COMMON_PARENT:
                return union(self.directed((k, a), (k, b)) for k in others) | self.link[a, b]
            case Relation.COMMON_EFFECT:
                return union(
                    self.directed(path[: k + 1], path[k:][::-1])
                    for path in self.paths(a, b)
                    for k in range(1, len(path) - 1)
                )
            case Relation.COMMON_CAUSE:
                named = union(
                    self.directed(path[: k + 1][::-1], path[k:])
                    for path in self.paths(a, b)
                    for k in range(1, len(path) - 1)
                )
                return named | union(
                    self.directed(path[:k][::-1], path[k:]) & self.link[path[k - 1], path[k]]
                    for path in self.paths(a, b)
                    for k in range(1, len(path))
                )

    def _through(self, relation, a, b, k):
        """As `_related`, where k is the third variable."""
        cut = [
            (path[: path.index(k) + 1], path[path.index(k) :])
            for path in self.paths(a, b)
            if k in path
        ]
        if relation in (Relation.COMMON_CHILD, Relation.COMMON_PARENT):
            cut = [((a, k), (k, b))]
        if relation in (Relation.COMMON_CHILD, Relation.COMMON_EFFECT):
            return union(self.directed(left, right[::-1]) for left, right in cut)
        if relation in (Relation.COMMON_PARENT, Relation.COMMON_CAUSE):
            return union(self.directed(left[::-1], right) for left, right in cut)
        bypassed = union(self.directed(path) for path in self.paths(a, b) if k not in path)
        mediated = union(self.directed(*halves) for halves in cut)
        return mediated if relation is Relation.MEDIATED else mediated & ~bypassed

    def _separated(self, x, y, given):
        return self.everything & ~union(self._open(path, given) for path in self.paths(x, y))

    def _valid(self, a, b, given):
        """The adjustment criterion: nothing that a causal path leads to, and no other open path."""
        spoilt = 0
        for path in self.paths(a, b):
            held = union(
                self.everything if v == z else self.causes(v, z) for v in path[1:] for z in given
            )
            spoilt |= self.directed(path) & held
            # Beside an arrow, a link makes another path over the same variables.
            spoilt |= union(self._open(path, given, turned=step) for step in pairwise(path))
        return self.everything & ~spoilt

    def _open(self, path, given, turned=None):
        """Where each collider on the path is given or causes what is, and no other node is.

        A step that is `turned` must be a link, or an arrow that points back.
        """
        with_head, with_tail = 0, self.everything  # by how the path so far meets its last node
        for node, following in pairwise(path):
            passing = 0 if node in given else self.everything
            opened = (
                self.everything if node in given else union(self.causes(node, z) for z in given)
            )
            leaves_by_tail = 0 if (node, following) == turned else (with_head | with_tail) & passing
            leaves_by_head = with_head & opened | with_tail & passing
            with_head = (
                leaves_by_tail & self.arrow[node, following]
                | leaves_by_head & self.link[node, following]
            )
            with_tail = leaves_by_head & self.arrow[following, node]
        return with_head | with_tail

    def _inseparable(self, a, b, unobserved=()):
        others = [v for v in self.variables if v not in (a, b, *unobserved)]
        a, b = sorted((a, b))
        return self.everything & ~union(self.separated(a, b, given) for given in subsets(others))

    def where(self, statement, unobserved=()):
        """The graphs in which the statement holds."""
        if isinstance(statement, Adjustment):
            return self.valid(statement.a, statement.b, tuple(sorted(statement.candidate)))
        if isinstance(statement, Randomised):
            a = statement.variable
            others = (v for v in self.variables if v != a)
            return self.everything & ~union(self.arrow[v, a] | self.link[v, a] for v in others)
        if isinstance(statement, PagEdge):
            a, b = statement.a, statement.b
            graphs = self.inseparable(a, b, unobserved)
            for mark, causes in (
                (statement.at_a, self.causes(a, b)),
                (statement.at_b, self.causes(b, a)),
            ):
                graphs &= {Mark.TAIL: causes, Mark.ARROW: ~causes, Mark.CIRCLE: -1}[mark]
            return graphs
        if isinstance(statement, Claim) and statement.third:
            graphs, denied = self._through(statement.relation, *statement.names), statement.negated
        elif isinstance(statement, Claim):
            graphs = self.related(statement.relation, statement.a, statement.b)
            denied = statement.negated
        elif isinstance(statement, Link):
            graphs, denied = self.link[statement.a, statement.b], statement.negated
        else:
            x, y = sorted((statement.x, statement.y))
            graphs = self.separated(x, y, tuple(sorted(statement.given)))
            denied = not statement.independent
        return self.everything & ~graphs if denied else graphs

    def fitting(self, premise, inseparable=()):
        """The graphs that fit the premise, and in which any further pairs are inseparable."""
        graphs = self.acyclic if premise.assumptions.hidden_causes else self.dags
        for statement in premise.statements:
            graphs &= self.where(statement, premise.unobserved)
        for a, b in silent_pairs(premise) if premise.closed else inseparable:
            graphs &= self.inseparable(a, b, premise.unobserved)
        return graphs

    def classes(self):
        """Each set of graphs with the same independences, and the list of those."""
        classes = [(self.acyclic, ())]
        for x, y in combinations(self.variables, 2):
            for given in subsets([v for v in self.variables if v not in (x, y)]):
                said = Independence(x, y, given)
                holds = self.where(said)
                split = (((g & holds, (*its, said)), (g & ~holds, its)) for g, its in classes)
                classes = [each for each in chain.from_iterable(split) if each[0]]
        return classes

    def agreement(self, graphs):
        """What the graphs agree on, as the engine would give it."""
        pairs = list(combinations(self.variables, 2))
        arrows = {(a, b): share(graphs, self.arrow[a, b] | self.arrow[b, a]) for a, b in pairs}
        links = {pair: share(graphs, self.link[pair]) for pair in pairs}
        directed = [pair for pair, has in self.arrow.items() if not graphs & ~has]
        return Graph(
            self.variables,
            directed,
            [p for p in pairs if arrows[p] == "always" and not {p, p[::-1]} & set(directed)],
            [p for p in pairs if arrows[p] == "sometimes"],
            links=[p for p in pairs if links[p] == "always"],
            possible_links=[p for p in pairs if links[p] == "sometimes"],
        )

    def marks(self, graphs, unobserved=()):
        """The graphs' agreement on which pairs are inseparable, and on what causes what."""
        marks = {"always": Mark.TAIL, "sometimes": Mark.CIRCLE, "never": Mark.ARROW}
        edges = []
        for a, b in combinations([v for v in self.variables if v not in unobserved], 2):
            if (joined := share(graphs, self.inseparable(a, b, unobserved))) != "never":
                ends = (marks[share(graphs, self.causes(*pair))] for pair in ((a, b), (b, a)))
                edges.append(MarkedEdge(a, b, Marks(*ends, certain=joined == "always")))
        return Graph(self.variables, edges=edges, ancestral=True)

    def least_links(self, graphs):
        """Each set of links that one of the graphs has, where none has only a part of it."""
        enough = []
        for states in sorted(product((False, True), repeat=len(self.pairs)), key=sum):
            links = {pair for pair, on in zip(self.pairs, states, strict=True) if on}
            others = union(self.link[pair] for pair in self.pairs if pair not in links)
            if not any(fewer <= links for fewer in enough) and graphs & ~others:
                enough.append(frozenset(links))
        return set(enough)


def share(graphs, holding):
    """Whether all, some or none of the `graphs` are among those `holding`."""
    if not graphs & holding:
        return Verdict.NEVER
    return Verdict.SOMETIMES if graphs & ~holding else Verdict.ALWAYS


def silent_pairs(premise):
    """The observed pairs for which the premise gives no independence."""
    apart = [{s.x, s.y} for s in premise.statements if isinstance(s, Independence)]
    observed = [v for v in premise.variables if v not in premise.unobserved]
    return [pair for pair in combinations(observed, 2) if set(pair) not in apart]
