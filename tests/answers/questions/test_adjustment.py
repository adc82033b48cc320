import json

import pytest

from pcsubq import Adjustment, InputError, LimitError, ask
from pcsubq.answers.questions import adjustment
from pcsubq.causal.limits import MAX_ADJUSTMENT_SETS, Deadline
from pcsubq.language.writer import write_question

WHAT = "What should I adjust for to estimate the effect of A on B?"
TWO_WAYS = "dag { C -> A -> M -> B; C -> D -> B; E -> B; M -> F }"


@pytest.mark.parametrize(
    ("premise", "sets", "summary"),
    [
        (TWO_WAYS, [["D"], ["C"]], "To estimate the effect of A on B, adjust for D."),
        ("dag { C [latent]; C -> A -> B <- D <- C }", [["D"]], "adjust for D."),
        ("dag { C [latent]; C -> A -> B <- C }", [], "No adjustment gives the effect"),
        ("A was randomly assigned. A correlates with B.", [[]], "No adjustment is needed"),
        ("dag { A <- C -> B }", [["C"]], "The effect is zero: A does not cause B. To estimate"),
        ("dag { B -> A }", [], "The effect is zero: A does not cause B. No adjustment"),
        ("CPDAG: A -- B, B -- C", [], "No adjustment is sure to give"),
        ("PAG: C o-> A, D o-> A, A -> B", [[]], "No adjustment is needed"),
        (
            "C causes A. A causes B. C causes B.",
            [],
            "But adjusting for C would do, if no unmeasured",
        ),
    ],
)
def test_what_to_adjust_for(premise, sets, summary):
    answer = ask(premise, WHAT)
    data = json.loads(json.dumps(answer.to_dict()))
    assert data == answer.to_dict()
    assert (data["adjustment_sets"], data["verdict"], data["pairs"]) == (sets, None, None)
    assert answer.adjustment_sets == list(map(tuple, sets))
    assert summary in answer.summary
    assert bool(data["adjustment"]["flaws"]) == (not sets)
    assert answer.summary[:30] in str(answer) and "<svg" in answer._repr_html_()


@pytest.mark.parametrize(
    ("premise", "held", "verdict", "reason"),
    [
        (TWO_WAYS, ("C", "E"), "always", "Adjusting for C would do too."),
        (TWO_WAYS, ("E",), "never", "The path A <- C -> D -> B stays open."),
        (
            TWO_WAYS,
            ("C", "M"),
            "never",
            "M is a mediator, so it must not be held fixed: A -> M -> B.",
        ),
        (TWO_WAYS, ("C", "F"), "never", "must not be held fixed: A -> M -> F."),
        (
            "dag { A -> B; A <-> M; M <- V -> B; M -> D }",
            ("D",),
            "never",
            "Holding D fixed opens the path A <- (hidden cause) -> M <- V -> B, at the collider M.",
        ),
        ("C causes A. A causes B.", ("C",), "sometimes", "The path A <- (hidden cause) -> B stays"),
        ("A was randomly assigned. A causes B.", (), "always", '"A was randomly assigned."'),
    ],
)
def test_whether_a_set_is_enough(premise, held, verdict, reason):
    typed = Adjustment("A", "B", held)
    data = {"kind": "adjustment", "a": "A", "b": "B", "candidate": list(held)}
    for question in typed, data, write_question(typed):
        answer = ask(premise, question)
        assert answer.verdict == verdict
        assert reason in "\n".join(answer.explanation)


def test_the_most_precise_set_need_not_be_minimal():
    assert ask(TWO_WAYS, WHAT).to_dict()["adjustment"]["most_precise"] == ["D", "E"]


def test_too_many_sets_are_not_passed_off_as_all():
    paths = "; ".join(f"A <- C{n} -> D{n} -> B" for n in range(8))
    answer = ask(f"dag {{ A -> B; {paths} }}", WHAT)
    assert (len(answer.adjustment_sets), answer.adjustment.complete) == (MAX_ADJUSTMENT_SETS, False)
    assert "There are more." in answer.to_text(full=True)


def test_a_search_that_runs_out_of_time_is_not_taken_for_no_set(monkeypatch):
    def slow(*_):
        Deadline(0).check()
        yield

    monkeypatch.setattr(adjustment, "minimal_sets", slow)
    with pytest.raises(LimitError):
        ask(TWO_WAYS, WHAT)
    answer = ask(TWO_WAYS, Adjustment("A", "B", ()))
    assert (answer.verdict, answer.to_dict()["adjustment_sets"]) == ("never", None)
    assert "No other set" not in str(answer)


@pytest.mark.parametrize(
    ("question", "cause"),
    [
        (Adjustment("A", "B", ("U",)), "unobserved"),
        (Adjustment("U", "B"), "unobserved"),
        (Adjustment("A", "A"), "twice"),
        (Adjustment("A", "B", "U"), "must be a list"),
        ({"kind": "adjustment", "a": "A", "b": "Q"}, "not one of the variables"),
        ({"kind": ["adjust"], "a": "A", "b": "B"}, "link, adjustment, implications"),
    ],
)
def test_a_question_that_makes_no_sense(question, cause):
    with pytest.raises(InputError, match=cause):
        ask("U causes A. U causes B. U is unobserved.", question)


def test_a_strategy_takes_only_a_causal_claim():
    with pytest.raises(InputError, match="not a causal claim"):
        ask(TWO_WAYS, WHAT, strategy="majority")


def test_the_path_that_nothing_blocks_is_not_one_that_a_variable_would():
    graph = "dag { coffee -> disease; coffee <- smoking -> disease; coffee <-> disease }"
    answer = ask(graph, "What should I adjust for to estimate the effect of coffee on disease?")
    assert answer.adjustment_sets == []
    assert [flaw["path"] for flaw in answer.to_dict()["adjustment"]["flaws"]] == [
        ["coffee", None, "disease"]
    ]
