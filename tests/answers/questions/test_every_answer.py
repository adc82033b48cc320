"""The next questions as `ask` answers them, against brute force, with every kind of knowledge."""

from dataclasses import astuple, replace
from itertools import combinations, permutations
from random import Random

import pytest

from pcsubq import Adjustment, Claim, Implications, Independence, Link, Premise, Relation, ask
from pcsubq.causal.engine.analysis import analyse
from pcsubq.causal.engine.contradiction import Contradiction
from pcsubq.causal.graphs.graph import Graph
from pcsubq.causal.graphs.meek import cpdag
from pcsubq.causal.graphs.oracle import premise_of
from pcsubq.language.writer import HIDDEN_CAUSES, write_claim, write_order
from tests.causal.hidden_support import (
    HIDDEN,
    NOT_HIDDEN,
    every_graph,
    random_admg,
    random_knowledge,
    random_premise,
)
from tests.causal.next_questions.support import minimal, observed
from tests.causal.next_questions.test_settling import by_brute_force
from tests.causal.support import random_claim
from tests.support.every_graph import share, subsets

FOUR = ("A", "B", "C", "D")
WITH_A_THIRD = [each for each in Relation if each not in (Relation.DIRECT_CAUSE, Relation.CAUSE)]


def claim_with_a_third(rng):
    a, b, third = rng.sample(FOUR, 3)
    return Claim(rng.choice(WITH_A_THIRD), a, b, rng.random() < 0.5, third=third)


def random_problem(rng, world, shape, hidden):
    """A premise with knowledge that may be false, and the graphs that any whole graph allows."""
    unobserved = tuple(rng.sample(FOUR, rng.choice([0, 0, 1, 1, 2]))) if shape != "class" else ()
    allowed = world.everything
    if shape in ("open", "closed"):
        premise = random_premise(
            rng, world, closed=shape == "closed", hidden_causes=hidden, unobserved=unobserved
        )
        premise = replace(premise, statements=premise.statements[:6])
    else:
        graph = random_admg(rng, FOUR)
        graph = graph if hidden else Graph(FOUR, graph.directed)
        assumptions = HIDDEN if hidden else NOT_HIDDEN
        allowed = world.only(graph.directed, graph.links)
        if shape == "class":
            closed = replace(premise_of(graph, every_independence=True), assumptions=assumptions)
            graph, allowed = (
                analyse(closed).marks if hidden else cpdag(graph),
                world.fitting(closed),
            )
        premise = Premise(FOUR, (), False, assumptions, unobserved, graph)
    known = [claim_with_a_third(rng), *(random_knowledge(rng, FOUR, unobserved) for _ in range(2))]
    said = (*premise.statements, *rng.sample(known, rng.randint(0, 3)))
    return replace(premise, statements=said), allowed


def random_question(rng, premise):
    a, b, *others = rng.sample(observed(premise), rng.randint(2, len(observed(premise))))
    held = Adjustment(a, b, tuple(others)), Independence(a, b, tuple(others))
    claims = claim_with_a_third(rng), random_claim(rng, FOUR), Link(*rng.sample(FOUR, 2))
    return rng.choice([*held, *claims])


def printed(premise, question):
    answer = ask(premise, question)
    assert answer.to_text(settle=True) and answer.to_dict(settle=True)
    return answer


def check_settling(world, premise, graphs, question):
    answer, names = printed(premise, question), observed(premise)
    holding = world.where(question)
    assert answer.verdict is share(graphs, holding)
    if answer.verdict != "sometimes":
        return
    tests = {
        (x, y, given): world.separated(x, y, given)
        for x, y in combinations(names, 2)
        for given in subsets(observed(premise, x, y))
    }
    experiments = {pair: world.causes(*pair) for pair in permutations(names, 2)}
    for listed, trials in (answer.would_settle, tests), (answer.settling.experiments, experiments):
        expected = by_brute_force(world, graphs, question, trials)
        assert sorted(map(astuple, listed)) == sorted(expected)
    a, b = question.names[:2]
    orders = [pair for pair in ((a, b), (b, a)) if graphs & world.causes(*pair)]
    facts = {write_order(first, then): ~world.causes(then, first) for first, then in orders}
    if not isinstance(question, Link):
        facts[HIDDEN_CAUSES[False]] = world.dags
    if getattr(question, "relation", None) is not Relation.COMMON_CAUSE:
        unconfounded = Claim(Relation.COMMON_CAUSE, a, b, negated=True)
        facts[write_claim(unconfounded)] = world.where(unconfounded)
    then = {said: share(graphs & fact, holding) for said, fact in facts.items() if graphs & fact}
    settled = {said: verdict for said, verdict in then.items() if verdict != "sometimes"}
    assert dict(answer.settling.knowledge) == settled


def check_adjustment(world, premise, graphs, a, b):
    def sets_in(some):
        sets = subsets(observed(premise, a, b))
        return sorted(minimal(held for held in sets if not some & ~world.valid(a, b, held)))

    answer = printed(premise, Adjustment(a, b)).adjustment
    assert sorted(answer.sets) == sets_in(graphs)
    assert answer.effect is share(graphs, world.causes(a, b))
    if dags := graphs & world.dags:
        assert sorted(answer.sets_without_hidden_causes) == sets_in(dags)
    else:
        assert answer.sets_without_hidden_causes is None
    if answer.most_precise is not None:
        assert not graphs & ~world.valid(a, b, answer.most_precise)
    assert bool(answer.flaws) != bool(answer.sets)
    assert all(graphs & world.only(flaw.graph.directed, flaw.graph.links) for flaw in answer.flaws)


def check_implications(world, premise, graphs):
    listed = printed(premise, Implications()).independences
    implied = {(each.x, each.y): each.given for each in listed}
    for x, y in combinations(observed(premise), 2):
        sets = subsets(observed(premise, x, y))
        always = minimal(held for held in sets if not graphs & ~world.separated(x, y, held))
        assert implied.pop((x, y), None) in (always or [None])
    assert not implied


def check_ways_out(world, premise, allowed, question):
    said = tuple(dict.fromkeys(premise.statements))
    left = {}
    for dropped in subsets(said):
        rest = tuple(each for each in said if each not in dropped)
        if graphs := allowed & world.fitting(replace(premise, statements=rest)):
            left[dropped] = share(graphs, world.where(question))
    expected = {dropped: left[dropped] for dropped in minimal(left)}
    with pytest.raises(Contradiction) as raised:
        ask(premise, question)
    clash = raised.value
    assert clash.to_dict()["message"] == str(clash)
    found = {sum(way.drop, ()): way.verdict for way in clash.ways_out}
    assert found == expected if clash.ways_out_complete else found.items() < expected.items()


def check_every_answer(rng, shape, hidden):
    """Returns whether any graph fits the premise."""
    world = every_graph(FOUR)
    premise, allowed = random_problem(rng, world, shape, hidden)
    if not (graphs := allowed & world.fitting(premise)):
        check_ways_out(world, premise, allowed, random_question(rng, premise))
        return False
    check_settling(world, premise, graphs, random_question(rng, premise))
    check_adjustment(world, premise, graphs, *rng.sample(observed(premise), 2))
    check_implications(world, premise, graphs)
    return True


@pytest.mark.parametrize("hidden", [True, False])
@pytest.mark.parametrize("shape", ["open", "closed", "dag", "class"])
def test_every_answer_on_four_variables(shape, hidden):
    rng = Random(f"{shape} {hidden}")
    assert {check_every_answer(rng, shape, hidden) for _ in range(15)} == {True, False}
