"""Random problems with hidden causes, and a check of all the engine's output by brute force."""

from dataclasses import replace
from functools import cache
from itertools import combinations, pairwise, permutations

import pytest

from pcsubq.causal.assumptions import Assumptions
from pcsubq.causal.engine.analysis import analyse
from pcsubq.causal.engine.contradiction import Contradiction
from pcsubq.causal.engine.sentences import group_by_sentence, statements_of
from pcsubq.causal.graphs.graph import Graph, Mark
from pcsubq.causal.limits import MAX_ALTERNATIVES
from pcsubq.causal.statements import (
    Claim,
    Dependence,
    Independence,
    Link,
    PagEdge,
    Premise,
    Randomised,
    Relation,
    Verdict,
)
from tests.causal.support import denial, random_claim
from tests.support.brute_force import every_claim
from tests.support.every_graph import EveryGraph, share, silent_pairs, subsets

HIDDEN = Assumptions(hidden_causes=True)
NOT_HIDDEN = Assumptions(hidden_causes=False)

every_graph = cache(EveryGraph)


def admg(text):
    """A graph from words such as `A>B` (an arrow) and `A=B` (a link)."""
    words = text.split()
    arrows, links = ([tuple(w.split(sign)) for w in words if sign in w] for sign in ">=")
    return Graph(sorted({name for edge in arrows + links for name in edge}), arrows, links=links)


def random_admg(rng, variables, most_pairs=10):
    pairs = list(combinations(rng.sample(variables, len(variables)), 2))
    pairs = rng.sample(pairs, rng.randint(2, min(most_pairs, len(pairs))))
    kinds = {pair: rng.choice(["arrow"] * 3 + ["link"] * 2 + ["both"]) for pair in pairs}
    arrows = [pair for pair in pairs if kinds[pair] != "link"]
    return Graph(variables, arrows, links=[pair for pair in pairs if kinds[pair] != "arrow"])


def random_knowledge(rng, variables, unobserved=()):
    kind = rng.random()
    if kind < 0.1:
        return Randomised(rng.choice(variables))
    if kind < 0.25:
        return Link(*rng.sample(variables, 2), rng.random() < 0.5)
    if kind < 0.4:
        ends = rng.sample([name for name in variables if name not in unobserved], 2)
        return PagEdge(*ends, rng.choice(list(Mark)), rng.choice([Mark.CIRCLE, Mark.ARROW]))
    return random_claim(rng, variables)


def true_test(rng, world, truth, observed):
    x, y, *others = rng.sample(observed, len(observed))
    said = Independence(x, y, tuple(others[: rng.randint(0, 3)]))
    return said if world.where(said) & truth else denial(said)


def one_set_a_pair(rng, world, truth, observed):
    """For each pair that some set separates in the true graph, a random one of those sets."""
    said = []
    for x, y in combinations(observed, 2):
        tests = (
            Independence(x, y, given) for given in subsets([v for v in observed if v not in (x, y)])
        )
        if true := [test for test in tests if world.where(test) & truth]:
            said.append(rng.choice(true))
    return said


def random_premise(rng, world, *, closed, hidden_causes=True, unobserved=()):
    """Statements that are true of a random graph, and some knowledge that may not be."""
    variables = world.variables
    graph = random_admg(rng, variables)
    truth = world.only(graph.directed, graph.links if hidden_causes else ())
    observed = [name for name in variables if name not in unobserved]
    said = one_set_a_pair(rng, world, truth, observed) if closed else []
    said += [
        true_test(rng, world, truth, observed) for _ in range(rng.randint(0, 2 if closed else 9))
    ]
    if rng.random() < 0.1:
        said.append(denial(true_test(rng, world, truth, observed)))
    knowledge = (random_knowledge(rng, variables, unobserved) for _ in range(rng.randint(0, 5)))
    said += [k for k in knowledge if world.where(k, unobserved) & truth or rng.random() < 0.15]
    assumptions = HIDDEN if hidden_causes else NOT_HIDDEN
    return Premise(variables, tuple(said), closed, assumptions, tuple(unobserved))


def as_open(premise):
    """An open premise that says as much as a closed one. Deciding it takes none of FCI's rules."""
    edges = tuple(PagEdge(*pair) for pair in silent_pairs(premise))
    return replace(premise, statements=premise.statements + edges, closed=False)


def every_question(variables):
    return every_claim(variables) + [Link(a, b) for a, b in permutations(variables, 2)]


def check_verdicts(world, premise, questions=None):
    """Returns the engine's graphs and the true ones, or None and 0 where no graph fits."""
    graphs = world.fitting(premise)
    if not graphs:
        with pytest.raises(Contradiction):
            analyse(premise)
        return None, 0
    fits = analyse(premise)
    for question in questions or every_question(premise.variables):
        assert fits.verdict(question) is share(graphs, world.where(question)), (premise, question)
    return fits, graphs


def check_everything(rng, world, premise, *, questions=None, explained=3):
    fits, graphs = check_verdicts(world, premise, questions)
    if fits is None:
        with pytest.raises(Contradiction) as raised:
            analyse(premise)
        check_clash(world, premise, raised.value.clash)
        return
    assert fits.graph == world.agreement(graphs), premise
    assert fits.marks == world.marks(graphs, premise.unobserved), premise
    check_needed_links(world, graphs, fits.needed_links)
    for question in rng.sample(questions or every_question(premise.variables), explained):
        question = replace(question, negated=rng.random() < 0.3)
        check_evidence(world, premise, question, fits.evidence(question))


def check_clash(world, premise, clash):
    assert set(clash.statements) <= set(premise.statements)
    assert clash.minimal
    check_forcing(world, premise, clash.statements, clash.adjacent, world.everything)


def check_forcing(world, premise, statements, adjacent, unwanted):
    """The sentences and pairs rule out all the unwanted graphs, and no fewer of them do."""

    def left(sentences, pairs):
        alone = replace(premise, statements=statements_of(sentences), closed=False)
        return world.fitting(alone, pairs) & unwanted

    sentences = group_by_sentence(statements)
    assert set(adjacent) <= set(silent_pairs(premise) if premise.closed else ())
    assert not left(sentences, adjacent), premise
    for spared in sentences:
        assert left([each for each in sentences if each != spared], adjacent), premise
    for spared in adjacent:
        assert left(sentences, [each for each in adjacent if each != spared]), premise


def check_evidence(world, premise, question, evidence):
    graphs, holding = world.fitting(premise), world.where(question)
    assert evidence.verdict is share(graphs, holding)
    searched = premise.assumptions.hidden_causes or premise.unobserved or not premise.closed
    for example, wanted in (evidence.holds_in, holding), (evidence.fails_in, ~holding):
        assert (example is None) == (not graphs & wanted)
        if example:
            assert world.only(example.directed, example.links) & graphs & wanted
        if example and searched:
            check_plain(world, example, graphs & wanted)
    if evidence.verdict is Verdict.SOMETIMES or not searched:
        return
    unwanted = holding if evidence.verdict is Verdict.NEVER else ~holding
    assert evidence.minimal
    if len(world.pairs) == len(list(combinations(world.variables, 2))):
        check_forcing(world, premise, evidence.forced_by, evidence.adjacent, unwanted)
    assert (evidence.derivation is not None) == premise.closed
    if premise.closed:
        check_derivation(world, premise, evidence.derivation, unwanted)


def check_plain(world, example, serving):
    arrows, links = set(example.directed), set(example.links)
    assert not any(world.only(arrows - {arrow}, links) & serving for arrow in arrows)
    assert frozenset(links) in world.least_links(serving)


def check_derivation(world, premise, derivation, unwanted):
    """Each step holds in the whole class, and the marks suffice along with the class's shape."""
    tests = [s for s in premise.statements if isinstance(s, Independence | Dependence)]
    whole_class = world.fitting(replace(premise, statements=tuple(tests), assumptions=HIDDEN))
    for marking in derivation.steps:
        assert not whole_class & ~world.where(marking.finding)
        assert marking.independence in (*tests, None)
    found = {marking.finding for marking in derivation.steps}
    found |= {Claim(Relation.CAUSE, tail.b, tail.a, True) for tail in found if not tail.negated}
    assert found >= set(derivation.marks)

    adjacent = set(map(frozenset, silent_pairs(premise)))
    left = world.fitting(replace(premise, statements=derivation.knowledge, closed=False))
    observed = [name for name in premise.variables if name not in premise.unobserved]
    for pair in combinations(observed, 2):
        joined = world.inseparable(*pair, premise.unobserved)
        left &= joined if frozenset(pair) in adjacent else ~joined
    for a, k, b in permutations(observed, 3):
        if {frozenset((a, k)), frozenset((k, b))} <= adjacent and {a, b} not in adjacent:
            non_collider = world.causes(k, a) | world.causes(k, b)
            left &= non_collider if whole_class & non_collider else -1
    for mark in derivation.marks:
        left &= world.where(mark)
    assert not left & unwanted, (premise, derivation)
    assert all(frozenset(step) in adjacent for path in derivation.paths for step in pairwise(path))


def check_needed_links(world, graphs, needed):
    least = world.least_links(graphs)
    if least == {frozenset()}:
        assert needed is None
        return
    assert set(needed.links) == frozenset.intersection(*least)
    found = {frozenset(needed.links + more) for more in needed.alternatives or [()]}
    assert needed.complete or len(least) >= MAX_ALTERNATIVES
    assert found == least if needed.complete else found <= least
    assert set(needed.confounded) == {
        pair
        for pair in set().union(*needed.alternatives)
        if not graphs & ~world.where(Claim(Relation.COMMON_CAUSE, *pair))
    }
