"""A premise is refused exactly when no DAG fits, and the parts that are blamed do clash."""

import pickle
from dataclasses import replace
from itertools import pairwise
from random import Random

import pytest

from pcsubq.causal import limits
from pcsubq.causal.engine import clash as clash_module
from pcsubq.causal.engine.analysis import analyse
from pcsubq.causal.engine.contradiction import Contradiction
from pcsubq.causal.engine.sentences import group_by_sentence, statements_of
from pcsubq.causal.statements import Claim, Dependence, Independence, Relation
from tests.causal import support
from tests.causal.support import closed_premise, letters, sufficient
from tests.support import brute_force

MANY = [f"X{number}" for number in range(60)]


def refusal(premise):
    with pytest.raises(Contradiction) as caught:
        analyse(premise)
    return caught.value


def can_all_hold(variables, sentences, adjacent):
    dags = brute_force.fitting_dags(sufficient(variables, statements_of(sentences)))
    return any(all(pair in dag or pair[::-1] in dag for pair in adjacent) for dag in dags)


def random_contradictions(seed, closed, count):
    """On the way, checks that the premises that some DAG does fit are accepted."""
    rng = Random(seed)
    while count:
        variables = letters(rng.choice([3, 4, 4]))
        statements = (support.random_statement(rng, variables) for _ in range(rng.randint(2, 7)))
        sourced = (replace(s, source=rng.choice(["", "", "", "one", "two"])) for s in statements)
        premise = sufficient(variables, tuple(sourced), closed)
        if dags := brute_force.fitting_dags(premise):
            assert analyse(premise).graph == brute_force.agreement(variables, dags)
        else:
            count -= 1
            yield premise, refusal(premise).clash


@pytest.mark.parametrize("closed", [True, False])
def test_a_clash_is_minimal(closed):
    for premise, clash in random_contradictions(0, closed, 50):
        variables, sentences = premise.variables, group_by_sentence(clash.statements)
        assert clash.minimal
        assert set(sentences) <= set(group_by_sentence(premise.statements))
        assert set(clash.adjacent) <= set(brute_force.silent_pairs(premise) if closed else ())
        assert not can_all_hold(variables, sentences, clash.adjacent)
        for sentence in sentences:
            assert can_all_hold(variables, set(sentences) - {sentence}, clash.adjacent)
        for pair in clash.adjacent:
            assert can_all_hold(variables, sentences, set(clash.adjacent) - {pair})


def test_a_clash_that_is_found_without_the_solver_is_real(monkeypatch):
    monkeypatch.setattr(limits, "MAX_CLASH_SIZE", 0)
    kinds = set()
    for premise, clash in random_contradictions(1, True, 150):
        kinds.add(clash.with_the_rest)
        if clash.with_the_rest:
            rest = tuple(s for s in premise.statements if isinstance(s, Independence))
            assert brute_force.fitting_dags(replace(premise, statements=rest))
            assert not brute_force.fitting_dags(
                replace(premise, statements=rest + clash.statements)
            )
        else:
            assert not can_all_hold(premise.variables, [clash.statements], clash.adjacent)
    assert kinds == {True, False}


def test_the_message_quotes_sentences_and_names_the_silent_pairs():
    statements = (
        Independence("A", "C", source="A is independent of C."),
        Independence("B", "D"),
        Independence("A", "D", source="A is independent of D."),
    )
    error = refusal(sufficient(letters(4), statements, closed=True))
    assert str(error).splitlines() == [
        "No causal graph fits the premise. These can't all hold:",
        '  "A is independent of C."',
        '  "B is independent of D."',
        "The premise is closed and gives no independence for these pairs, "
        "so each stays dependent whatever is held fixed:",
        "  A – B",
        "  B – C",
        "  C – D",
        "Assumes no hidden common causes, no cycles, faithfulness and no selection.",
    ]
    assert str(pickle.loads(pickle.dumps(error))) == str(error)


def test_one_wrong_independence_among_thousands_of_statements():
    wrong = Independence("X20", "X22")
    clash = refusal(closed_premise(MANY, pairwise(MANY), wrong)).clash
    assert wrong in clash.statements
    assert len(clash.statements) + len(clash.adjacent) <= 4


def test_knowledge_that_makes_a_new_collider_in_a_long_chain():
    knowledge = Claim(Relation.DIRECT_CAUSE, "X5", "X6"), Claim(Relation.DIRECT_CAUSE, "X8", "X7")
    clash = refusal(closed_premise(MANY, pairwise(MANY), *knowledge)).clash
    assert set(knowledge) <= set(clash.statements)
    assert len(clash.statements) <= 5


def test_a_dependence_that_a_large_graph_does_not_have():
    wrong = Dependence("X3", "X40", ("X10",))
    error = refusal(closed_premise(MANY, pairwise(MANY), wrong))
    assert error.clash.statements == (wrong,)
    assert "In the graph that the other statements describe" in str(error)


def test_with_no_time_to_look_the_message_stays_short(monkeypatch):
    monkeypatch.setattr(clash_module, "SHRINK_SECONDS", 0)
    error = refusal(closed_premise(MANY, pairwise(MANY), Independence("X20", "X23", ("X50",))))
    assert not error.clash.minimal
    assert len(str(error).splitlines()) < 70
