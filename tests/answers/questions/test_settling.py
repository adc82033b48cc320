import pytest

from pcsubq import LimitError, ask
from pcsubq.causal.engine.fits import FittingGraphs
from pcsubq.causal.limits import Deadline

GENES = (
    "Genotype is correlated with blood fat. Genotype was randomly assigned. "
    "Blood fat is correlated with stroke."
)
ICE_CREAM = "Ice cream is correlated with drowning. Drowning does not cause ice cream."


@pytest.mark.parametrize("hidden_causes", [None, False])
@pytest.mark.parametrize(
    ("premise", "question"),
    [
        (GENES, "Does blood fat cause stroke?"),
        (GENES, "Are genotype and stroke independent?"),
        (
            GENES,
            "Is it enough to adjust for nothing to estimate the effect of blood fat on stroke?",
        ),
        ('"Time to pay" correlates with "wind and rain".', '"Time to pay" causes "wind and rain".'),
        ("A ⫫ C | B. These are the only independences.", "Does B cause C?"),
        ("CPDAG: A -- B, B -- C", "Does B cause C?"),
    ],
)
def test_adding_an_outcome_gives_the_verdict_that_was_promised(premise, question, hidden_causes):
    data = ask(premise, question, hidden_causes=hidden_causes).to_dict(settle=True)
    trials = data["would_settle"] + data["settling"]["experiments"]
    outcomes = [each for trial in trials for each in trial["outcomes"]]
    assert outcomes
    for outcome in outcomes + data["settling"]["knowledge"]:
        assert "random" not in outcome["sentence"]
        after = ask(f"{premise}\n{outcome['sentence']}", question, hidden_causes=hidden_causes)
        assert after.verdict == outcome["verdict"], outcome


def test_where_no_test_can_the_experiment_and_the_knowledge_are_named():
    answer = ask(ICE_CREAM, "Does ice cream cause drowning?")
    assert answer.would_settle == []
    text = " ".join(answer.to_text(settle=True).split())
    assert "No single test can settle it. An experiment would settle it" in text
    assert "Change ice cream and watch drowning: yes if it responds, no if not." in text
    assert '"There are no hidden common causes." Then yes.' in text


def test_a_plain_answer_says_how_to_ask_and_does_not_search():
    answer = ask(GENES, "Does blood fat cause stroke?")
    assert "`settle=True`" in str(answer)
    assert answer.to_dict()["would_settle"] is None
    assert "settling" not in vars(answer.exact)


@pytest.mark.parametrize("question", ["Does drowning cause ice cream?", None])
def test_there_may_be_nothing_to_settle(question):
    answer = ask(ICE_CREAM, question)
    assert "settle" not in str(answer).replace("settled", "")
    assert answer.would_settle == answer.to_dict(settle=True)["would_settle"] == []


def test_a_search_that_runs_out_of_time_says_so(monkeypatch):
    answer = ask(GENES, "Does blood fat cause stroke?")
    monkeypatch.setattr(FittingGraphs, "deadline", lambda _: Deadline(0))
    with pytest.raises(LimitError):
        _ = answer.would_settle
    data = answer.to_dict(settle=True)
    assert (data["would_settle"], data["settling"]["complete"]) == (None, False)
    assert "passed a limit" in data["settling"]["summary"]
    assert "No single" not in data["settling"]["summary"]


def test_no_order_is_offered_that_goes_against_the_one_that_was_stated():
    answer = ask("A correlates with B. A comes before B.", "Does A cause B?")
    offered = [each.sentence for each in answer.settling.knowledge]
    assert offered
    assert "B comes before A." not in offered
