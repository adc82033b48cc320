"""The definitions, applied to every DAG in turn. Slow, plain, and sharing no logic with the engine.

A DAG here is a frozenset of (cause, effect) pairs of names.
"""

from functools import cache
from itertools import combinations, permutations, product

from pcsubq.causal.graphs.graph import Graph
from pcsubq.causal.statements import Claim, Relation, Verdict


@cache
def all_dags(variables):
    pairs = list(combinations(variables, 2))
    skeletons = (
        tuple(pair for pair, kept in zip(pairs, keep, strict=True) if kept)
        for keep in product((False, True), repeat=len(pairs))
    )
    return [dag for skeleton in skeletons for dag in dags_on(skeleton)]


def dags_on(skeleton):
    """Every way of directing the edges with no cycle."""
    dags = [frozenset()]
    for a, b in skeleton:
        dags = [
            dag | {(tail, head)}
            for dag in dags
            for tail, head in ((a, b), (b, a))
            if tail not in _descendants(dag, head)
        ]
    return dags


def _descendants(dag, node):
    found = [node]
    for tail in found:
        found += [head for start, head in dag if start == tail and head not in found]
    return found


def v_structures(dag):
    return frozenset(
        (a, k, b)
        for (a, k), (b, other) in permutations(dag, 2)
        if k == other and a < b and (a, b) not in dag and (b, a) not in dag
    )


def equivalent_dags(dag):
    wanted = v_structures(dag)
    return [other for other in dags_on(sorted(dag)) if v_structures(other) == wanted]


def directed_paths(dag, start):
    """Every directed path of one edge or more that leaves `start`."""
    paths = [(start,)]
    for path in paths:
        paths += [(*path, head) for tail, head in dag if tail == path[-1]]
    return paths[1:]


def relation_holds(dag, relation, a, b):
    if relation in (Relation.COMMON_CAUSE, Relation.COMMON_PARENT):
        dag = {(head, tail) for tail, head in dag}
    if relation.symmetric:
        longest = 2 if relation in (Relation.COMMON_CHILD, Relation.COMMON_PARENT) else len(dag) + 1
        return any(
            p[-1] == q[-1] and set(p) & set(q) == {p[-1]} and max(len(p), len(q)) <= longest
            for p, q in product(directed_paths(dag, a), directed_paths(dag, b))
        )
    edges = {len(path) - 1 for path in directed_paths(dag, a) if path[-1] == b}
    return {
        Relation.DIRECT_CAUSE: 1 in edges,
        Relation.CAUSE: bool(edges),
        Relation.MEDIATED: bool(edges - {1}),
        Relation.ONLY_INDIRECT: bool(edges) and 1 not in edges,
    }[relation]


def separated(dag, x, y, given):
    """Lauritzen's test: no path avoids `given` in the moral graph of the ancestors."""
    kept = [x, y, *given]
    for node in kept:
        kept += [tail for tail, head in dag if head == node and tail not in kept]
    families = [{node, *(tail for tail, head in dag if head == node)} for node in kept]
    reached = [x]
    for node in reached:
        for family in families:
            if node in family:
                reached += family.difference(reached, given)
    return y not in reached


def holds(dag, statement):
    if isinstance(statement, Claim):
        found = relation_holds(dag, statement.relation, statement.a, statement.b)
        return found != statement.negated
    return separated(dag, statement.x, statement.y, statement.given) == statement.independent


def silent_pairs(premise):
    """The pairs for which the premise gives no independence."""
    apart = [
        {s.x, s.y} for s in premise.statements if not isinstance(s, Claim) and s.independent
    ]  # fmt: skip
    return [pair for pair in combinations(premise.variables, 2) if set(pair) not in apart]


def fitting_dags(premise):
    dags = dags_on(silent_pairs(premise)) if premise.closed else all_dags(premise.variables)
    for statement in premise.statements:
        dags = [dag for dag in dags if holds(dag, statement)]
    return dags


def verdict(dags, claim):
    outcomes = set()
    for dag in dags:
        outcomes.add(holds(dag, claim))
        if len(outcomes) == 2:
            return Verdict.SOMETIMES
    [outcome] = outcomes
    return Verdict.ALWAYS if outcome else Verdict.NEVER


def agreement(variables, dags):
    """What the DAGs agree on, as the engine would give it."""
    links = {
        (a, b): [(a, b) in dag or (b, a) in dag for dag in dags]
        for a, b in combinations(variables, 2)
    }
    directed = tuple(p for p in permutations(variables, 2) if all(p in dag for dag in dags))
    return Graph(
        variables,
        directed,
        tuple(p for p, on in links.items() if all(on) and not {p, p[::-1]} & set(directed)),
        tuple(p for p, on in links.items() if any(on) and not all(on)),
    )


def every_claim(variables):
    return [
        Claim(relation, a, b) for relation in Relation for a, b in permutations(variables, 2)
    ]  # fmt: skip
