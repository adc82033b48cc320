import pytest

import pcsubq
from pcsubq import Assumptions, Claim, Dependence, Independence, Premise, Relation
from pcsubq.answers import problem as problem_module
from pcsubq.answers.problem import Problem
from pcsubq.causal.engine.fits import FittingGraphs
from pcsubq.causal.limits import Deadline

STUDIES = Dependence("A", "B", source="Study 1"), Independence("A", "B", source="Study 2")


def test_a_clash_quotes_the_sources_of_typed_objects_and_of_data():
    entries = [
        {"x": "A", "y": "B", "independent": each.independent, "source": each.source}
        for each in STUDIES
    ]
    for premise in Premise(("A", "B"), STUDIES), {"statements": entries}:
        with pytest.raises(pcsubq.InputError, match='"Study 1"\n  "Study 2"'):
            pcsubq.ask(premise)


def test_data_is_written_as_english_only_when_that_is_wanted():
    answer = pcsubq.ask(Premise(["A", "B", "C"], [Independence("A", "B", ["C"])]), "A causes B.")
    answer.to_dict()
    assert "premise_text" not in vars(answer.problem)
    assert answer.problem.premise_text.endswith("A and B are independent given C.")


@pytest.mark.parametrize(
    ("premise", "hypothesis", "cause"),
    [
        (Premise(("A", "B"), (), assumptions=Assumptions(cycles=True)), None, "no cycles"),
        (Premise(("A", "B"), ("A causes B.",)), None, "must be a statement"),
        ("A causes B. B causes C. C is unobserved.", Independence("A", "C"), "unobserved"),
        ("A causes B. B causes C.", Claim(Relation.CAUSE, "A", "C", third="B"), "third"),
    ],
)
def test_what_the_engine_cannot_take_is_refused(premise, hypothesis, cause):
    with pytest.raises(pcsubq.InputError, match=cause):
        pcsubq.ask(premise, hypothesis)


def test_a_refused_premise_is_read_once_for_all_its_rows(monkeypatch):
    read, calls = problem_module.read_premise, []
    monkeypatch.setattr(
        problem_module, "read_premise", lambda text, **k: calls.append(text) or read(text, **k)
    )
    for hypothesis in ("P causes Q.", "Q causes P."):
        assert Problem.read("P sort of tracks Q, maybe.", hypothesis).error
    assert len(calls) == 1


def test_a_verdict_outlives_the_search_for_its_evidence(monkeypatch):
    monkeypatch.setattr(FittingGraphs, "evidence", lambda *_: Deadline(0).check())
    answer = pcsubq.ask("A causes B. B causes C.", "A causes C.")
    assert "ran out of time" in str(answer)
    assert "ran out of time" in answer._repr_html_()
    assert (answer.to_dict()["verdict"], answer.to_dict()["evidence"]) == ("always", None)
