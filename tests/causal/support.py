"""Random problems, and a check of evidence against the DAGs that really fit."""

from dataclasses import replace
from itertools import combinations, pairwise

from pcsubq.causal.assumptions import Assumptions
from pcsubq.causal.graphs.graph import Graph
from pcsubq.causal.graphs.oracle import premise_of
from pcsubq.causal.statements import Claim, Dependence, Independence, Premise, Relation, Verdict
from tests.support import brute_force


def letters(count):
    return tuple("ABCDEFGH"[:count])


def graph(text):
    """A graph from words such as `A>B` (an arrow), `A-B` (an undirected edge) and `A`."""
    words = text.split()
    arrows, lines = ([tuple(w.split(mark)) for w in words if mark in w] for mark in ">-")
    names = sorted({name for word in words for name in word.replace(">", "-").split("-")})
    return Graph(tuple(names), tuple(arrows), tuple(lines))


def random_dag(rng, variables, most_edges=11):
    pairs = list(combinations(rng.sample(variables, len(variables)), 2))
    return frozenset(rng.sample(pairs, rng.randint(1, min(most_edges, len(pairs)))))


def random_claim(rng, variables):
    return Claim(rng.choice(list(Relation)), *rng.sample(variables, 2), rng.random() < 0.5)


def random_statement(rng, variables):
    if rng.random() < 0.25:
        return random_claim(rng, variables)
    x, y, *others = rng.sample(variables, len(variables))
    return rng.choice([Independence, Dependence])(x, y, tuple(others[: rng.randint(0, 3)]))


def denial(statement):
    if isinstance(statement, Claim):
        return replace(statement, negated=not statement.negated)
    kind = Dependence if statement.independent else Independence
    return kind(statement.x, statement.y, statement.given)


def true_in(dag, statement):
    return statement if brute_force.holds(dag, statement) else denial(statement)


def closed_premise(variables, arrows, *knowledge, every_independence=False):
    dag = Graph(tuple(variables), tuple(sorted(arrows)))
    premise = premise_of(dag, every_independence=every_independence)
    return replace(premise, statements=premise.statements + knowledge)


def leaves(case):
    return [leaf for branch in case.branches for leaf in leaves(branch)] or [case]


def check_examples(evidence, claim, dags):
    assert evidence.verdict == brute_force.verdict(dags, claim)
    assert (evidence.holds_in is None) == (evidence.verdict is Verdict.NEVER)
    assert (evidence.fails_in is None) == (evidence.verdict is Verdict.ALWAYS)
    for example, expected in (evidence.holds_in, True), (evidence.fails_in, False):
        if example:
            assert not example.undirected
            assert frozenset(example.directed) in dags
            assert brute_force.holds(frozenset(example.directed), claim) == expected


def check_cases(evidence, claim, dags, root):
    """Each step of the analysis is true of the DAGs that it is about."""
    complete = evidence.verdict is not Verdict.SOMETIMES
    assert evidence.cases.assumed is None
    assert complete or [leaf.holds for leaf in leaves(evidence.cases)] == [True, False]
    pending = [(evidence.cases, dags, set(root.directed))]
    for case, inside, arrows in pending:
        assert all(dag.issuperset(case.forced) for dag in inside)
        assert complete or inside
        for branch in case.branches:
            assert not {branch.assumed, branch.assumed[::-1]} & arrows
            part = [dag for dag in inside if branch.assumed in dag]
            pending.append((branch, part, arrows | {branch.assumed, *branch.forced}))
        if case.branches and complete:
            one, other = case.branches
            assert one.assumed == other.assumed[::-1]
        elif not case.branches:
            _check_leaf(case, replace(claim, negated=False), inside, arrows)


def _check_leaf(leaf, claim, dags, arrows):
    assert (leaf.holds is None) == (leaf.ruled_out_by is not None)
    assert all(brute_force.holds(dag, claim) == leaf.holds for dag in dags)
    drawn = {arrow for path in leaf.paths for arrow in pairwise(path)}
    assert drawn <= arrows
    if leaf.holds:
        assert brute_force.holds(drawn, claim)
        ends = [(path[0], path[-1]) for path in leaf.paths]
        if claim.relation in (Relation.COMMON_CAUSE, Relation.COMMON_PARENT):
            ends = [end[::-1] for end in ends]
        if claim.relation.symmetric:
            [meeting] = set(leaf.paths[0]) & set(leaf.paths[1])
            assert ends == [(claim.a, meeting), (claim.b, meeting)]
        else:
            assert ends == [(claim.a, claim.b)]


def sufficient(variables, statements, closed=False):
    """A premise that rules out hidden causes."""
    return Premise(variables, statements, closed, Assumptions(hidden_causes=False))
