"""Closed premises, against brute force."""

import os
from collections import defaultdict
from itertools import combinations
from random import Random

import pytest

from pcsubq.causal.engine.analysis import analyse, fits_of_graph
from pcsubq.causal.engine.evidence import Case
from pcsubq.causal.graphs.graph import Graph
from pcsubq.causal.statements import Claim, Relation, Verdict
from pcsubq.errors import InputError
from tests.causal import support
from tests.causal.support import closed_premise, graph, letters
from tests.support import brute_force

# Set EXHAUSTIVE=1 to take each class of five variables under every naming too (minutes).
EXHAUSTIVE = bool(os.environ.get("EXHAUSTIVE"))


def classes(variables):
    found = defaultdict(list)
    for dag in brute_force.all_dags(variables):
        found[frozenset(map(frozenset, dag)), brute_force.v_structures(dag)].append(dag)
    return list(found.values())


@pytest.mark.parametrize(("size", "count"), [(2, 2), (3, 11), (4, 185), (5, 8782)])
def test_every_class_and_every_relation(size, count):
    variables = letters(size)
    every_class = classes(variables)
    assert len(every_class) == count
    if size == 5 and not EXHAUSTIVE:
        # Up to a renaming, every class has a DAG whose arrows all follow the alphabet.
        every_class = [c for c in every_class if any(all(a < b for a, b in dag) for dag in c)]
    for dags in every_class:
        fits = analyse(closed_premise(variables, dags[0]))
        assert fits.graph == brute_force.agreement(variables, dags)
        for claim in brute_force.every_claim(variables):
            assert fits.verdict(claim) == brute_force.verdict(dags, claim), (dags[0], claim)


@pytest.mark.parametrize("size", [3, 4, 5, 6, 7])
@pytest.mark.parametrize("known", [0, 1, 3, 8])
def test_sampled_classes_with_knowledge_and_evidence(size, known):
    rng, variables = Random(size * 10 + known), letters(size)
    for _ in range(25):
        dag = support.random_dag(rng, variables)
        knowledge = [
            support.true_in(dag, support.random_claim(rng, variables)) for _ in range(known)
        ]
        dags = [
            other
            for other in brute_force.equivalent_dags(dag)
            if all(brute_force.holds(other, claim) for claim in knowledge)
        ]
        fits = analyse(closed_premise(variables, dag, *knowledge, every_independence=size < 6))
        claims = [support.random_claim(rng, variables) for _ in range(20)]
        for claim in claims:
            assert fits.verdict(claim) == brute_force.verdict(dags, claim)
        assert fits.graph == brute_force.agreement(variables, dags)
        for claim in claims:
            evidence = fits.evidence(claim)
            support.check_examples(evidence, claim, dags)
            if evidence.cases:
                support.check_cases(evidence, claim, dags, fits.graph)
            else:
                [stated] = evidence.forced_by
                assert stated in knowledge
                assert (stated.relation, {stated.a, stated.b}) == (
                    claim.relation,
                    {claim.a, claim.b},
                )


def test_knowledge_that_needs_cases_in_nearly_complete_graphs():
    rng, variables = Random(0), letters(5)
    emptied = 0
    for _ in range(60):
        dag = frozenset(rng.sample(list(combinations(variables, 2)), rng.randint(8, 10)))
        knowledge = [support.true_in(dag, support.random_claim(rng, variables)) for _ in range(5)]
        dags = brute_force.equivalent_dags(dag)
        dags = [each for each in dags if all(brute_force.holds(each, k) for k in knowledge)]
        fits = analyse(closed_premise(variables, dag, *knowledge))
        assert fits.graph == brute_force.agreement(variables, dags)
        for claim in rng.sample(brute_force.every_claim(variables), 25):
            evidence = fits.evidence(claim)
            support.check_examples(evidence, claim, dags)
            if evidence.cases:
                support.check_cases(evidence, claim, dags, fits.graph)
                emptied += any(leaf.holds is None for leaf in support.leaves(evidence.cases))
    assert emptied > 10


def test_a_cause_with_no_directed_path_drawn():
    fits = fits_of_graph(graph("X-A X-B A>Y B>Y"))
    assert fits.evidence(Claim(Relation.CAUSE, "X", "Y")).cases == Case(
        branches=(
            Case(("X", "A"), holds=True, paths=(("X", "A", "Y"),)),
            Case(("A", "X"), forced=(("X", "B"),), holds=True, paths=(("X", "B", "Y"),)),
        )
    )


def test_a_hypothesis_that_the_premise_states_is_forced_by_that_statement():
    known = Claim(Relation.COMMON_CAUSE, "A", "B", source="A and B have a common cause.")
    fits = analyse(closed_premise(letters(5), combinations(letters(5), 2), known))
    asked = Claim(Relation.COMMON_CAUSE, "B", "A", negated=True)
    assert fits.verdict(asked) is Verdict.NEVER
    assert fits.evidence(asked).forced_by == (known,)


def test_evidence_does_not_depend_on_earlier_questions():
    premise = closed_premise(
        letters(5), combinations(letters(5), 2), Claim(Relation.MEDIATED, *"AB")
    )
    claims = brute_force.every_claim(premise.variables)
    used = analyse(premise)
    for claim in claims:
        used.verdict(claim)
    for claim in claims[::7]:
        assert used.evidence(claim) == analyse(premise).evidence(claim)


def test_fits_of_any_partly_directed_graph():
    rng, variables = Random(1), letters(5)
    refused = 0
    for _ in range(300):
        edges = [
            pair[:: rng.choice([1, -1])] for pair in sorted(support.random_dag(rng, variables))
        ]
        rng.shuffle(edges)
        cut = rng.randint(0, len(edges))
        arrows = frozenset(edges[:cut])
        dags = [
            dag
            for dag in brute_force.dags_on(edges)
            if dag >= arrows
            and all({(a, k), (b, k)} <= arrows for a, k, b in brute_force.v_structures(dag))
        ]
        given = Graph(variables, tuple(edges[:cut]), tuple(edges[cut:]))
        if not dags:
            refused += 1
            with pytest.raises(InputError, match="No DAG fits"):
                fits_of_graph(given)
            continue
        fits = fits_of_graph(given)
        assert fits.graph == brute_force.agreement(variables, dags)
        claim = support.random_claim(rng, variables)
        support.check_examples(fits.evidence(claim), claim, dags)
    assert 30 < refused < 270
