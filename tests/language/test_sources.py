"""A statement, and an error, can be traced to the words that it came from."""

import pickle

import pytest

import pcsubq
from pcsubq.language.reader import read_premise
from tests.strategies.helpers import premise_text

COLLIDER = premise_text("AC BC")


@pytest.mark.parametrize(
    "text",
    [
        COLLIDER,
        f'  Premise: "{COLLIDER}"',
        f"{COLLIDER} We know that A causes C. B causes C.",
        "# Findings\n- Rain  causes mud\r\n- Hoses cause mud\n\nRain is independent of\nhoses.",
        "A correlates with B. A correlates with B.",
    ],
)
def test_a_span_holds_its_sentence(text):
    statements = read_premise(text).premise.statements
    assert len({each.span for each in statements}) == len(statements) > 1
    for each in statements:
        assert text[slice(*each.span)].split() == each.source.split()


def test_a_bullet_under_a_heading_has_its_own_span():
    text = "Controlling for C:\n- A is independent of B\n- A is independent of D"
    spans = [text[slice(*each.span)] for each in read_premise(text).premise.statements]
    assert spans == ["A is independent of B", "A is independent of D"]


def test_two_studies_that_agree_stay_two_with_their_figures():
    text = "A correlates with B (r = 0.4, p = 0.01). B correlates with C. "
    text += "A correlates with B (r = 0.3)."
    figures = [each.figures for each in read_premise(text).premise.statements]
    assert figures == ["r = 0.4, p = 0.01", "", "r = 0.3"]


@pytest.mark.parametrize(
    ("sentence", "kind"),
    [("A sort of tracks B, maybe.", "unreadable"), ("There may be feedback loops.", "unreadable")],
)
def test_a_refusal_has_its_span_in_the_whole_text(sentence, kind):
    text = f"Premise: A correlates with B. {sentence}\nHypothesis: A causes B."
    with pytest.raises(pcsubq.InputError) as caught:
        pcsubq.ask(text)
    error = pickle.loads(pickle.dumps(caught.value)).to_dict()
    assert error["kind"] == kind
    assert error["sentences"] == [{"text": sentence, "span": [30, 30 + len(sentence)]}]
