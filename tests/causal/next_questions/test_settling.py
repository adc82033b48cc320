from dataclasses import astuple
from itertools import combinations, permutations
from random import Random

import pytest

from benchmarks.hidden import random_admg
from pcsubq import Adjustment, Claim, Independence, LimitError, Link, Premise, Relation
from pcsubq.causal.engine.analysis import analyse
from pcsubq.causal.engine.pooled import pooled
from pcsubq.causal.graphs.numbering import Numbering
from pcsubq.causal.graphs.oracle import admg_of
from pcsubq.causal.graphs.pdag import members
from pcsubq.causal.graphs.separation import connected
from pcsubq.causal.next_questions import every_test, settling
from pcsubq.causal.next_questions.every_test import EveryTest
from pcsubq.causal.next_questions.settling import settling_experiments, settling_tests
from tests.causal.hidden_support import every_graph
from tests.causal.next_questions.support import every_kind, observed, problems
from tests.causal.support import random_claim
from tests.support.every_graph import share, subsets


def open_questions(rng, premise, fits):
    a, b, c = rng.sample(observed(premise), 3)
    questions = [random_claim(rng, premise.variables) for _ in range(3)]
    questions += rng.sample([Adjustment(a, b, (c,)), Independence(a, b, (c,)), Link(a, b)], 1)
    return [each for each in questions if fits.verdict(each) == "sometimes"]


def by_brute_force(world, graphs, question, trials):
    """Each trial's fields with its two verdicts, if both outcomes can occur and one settles it."""
    for fields, positive in trials.items():
        sides = graphs & positive, graphs & ~positive
        verdicts = tuple(share(side, world.where(question)) for side in sides)
        if all(sides) and verdicts != ("sometimes", "sometimes"):
            yield (*fields, *verdicts)


def check(world, premise, fits, graphs, question):
    names = observed(premise)
    tests = {
        (x, y, given): world.separated(x, y, given)
        for x, y in combinations(names, 2)
        for given in subsets(observed(premise, x, y))
    }
    experiments = {pair: world.causes(*pair) for pair in permutations(names, 2)}
    for search, trials in (settling_tests, tests), (settling_experiments, experiments):
        found = search(fits, question)
        listed = list(map(astuple, found.items))
        assert found.complete
        assert sorted(listed) == sorted(by_brute_force(world, graphs, question, trials)), premise
        assert listed == sorted(listed, key=lambda each: "sometimes" in each[-2:])


@every_kind
def test_tests_and_experiments_on_four_variables(kind):
    asked = 0
    for rng, premise, fits, graphs in problems(kind, 12):
        for question in open_questions(rng, premise, fits):
            asked += 1
            check(every_graph(premise.variables), premise, fits, graphs, question)
    assert asked or kind.startswith("dag")


def test_a_test_can_tell_pooled_classes_apart():
    classes = problems("class, hidden causes", 20)
    for (rng, premise, one, graphs), (_, _, other, more) in zip(classes, classes, strict=True):
        both = pooled([one, other])
        for question in open_questions(rng, premise, both):
            check(every_graph(premise.variables), premise, both, graphs | more, question)


def test_a_short_list_keeps_the_tests_that_settle_it_either_way(monkeypatch):
    cut = 0
    for rng, premise, fits, _ in problems("open, none hidden", 20):
        for question in open_questions(rng, premise, fits):
            every = settling_tests(fits, question).items
            with monkeypatch.context() as patch:
                patch.setattr(settling, "MAX_SETTLING", 2)
                few = settling_tests(fits, question)
            assert (few.items, few.complete) == (every[:2], len(every) <= 2)
            cut += not few.complete
    assert cut


def test_all_the_tests_of_a_graph_at_once():
    rng = Random(0)
    for _ in range(5):
        graph = random_admg(rng, 7, degree=3)
        admg = admg_of(Numbering(graph.variables, ["X3"]), graph)
        tests = EveryTest(admg.size, admg.observed)
        dependent, bits = tests.dependent(admg), list(members(sum(tests.by_size)))
        assert len(bits) == 15 * 2**4
        for bit in bits:
            x, y, given, _ = tests.test(bit, True)
            assert dependent >> bit & 1 == connected(admg.dag, x, given) >> y & 1


def test_a_search_that_is_cut_short_never_says_that_no_test_would_do(monkeypatch):
    premise = Premise(tuple("ABCD"), (Claim(Relation.CAUSE, "B", "A", negated=True),))
    question = Claim(Relation.COMMON_EFFECT, "A", "B")
    assert settling_tests(analyse(premise), question).known() == []
    with monkeypatch.context() as patch:
        patch.setattr(every_test, "MAX_SEARCHED_TESTS", 20)
        with pytest.raises(LimitError, match="up to 1 variables"):
            settling_tests(analyse(premise), question).known()
    fits = analyse(premise)
    fits._seconds = 0
    with pytest.raises(LimitError, match="did not finish"):
        settling_tests(fits, question).known()
