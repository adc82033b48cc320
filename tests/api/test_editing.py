"""Switching sentences off, and adding one, with no change to what the others mean."""

import json

import pytest

from pcsubq import Unreadable, ask
from pcsubq.api.editing import addition, without
from pcsubq.api.sentences import Taken, outline
from pcsubq.language.reader import read_premise
from tests.api.test_sentences import ORDINARY


def off(text, *sentences):
    return without(text, [(text.index(each), text.index(each) + len(each)) for each in sentences])


def stated(text):
    return [each["read_as"] for each in ask(text).to_dict()["reading"]["statements"]]


def test_a_sentence_that_points_back_keeps_its_meaning_and_its_place():
    text = "A and B are independent. Both are correlated with E. C causes D. Does E cause A?"
    left = off(text, "A and B are independent.")
    answer = ask(left.text)
    statements = answer.exact.as_read.premise.statements
    assert [each.names for each in statements] == [("C", "D"), ("A", "E"), ("B", "E")]
    assert text[slice(*left.origin(statements[0].span))] == "C causes D."
    assert text[slice(*left.origin(statements[2].span))] == "Both are correlated with E."
    assert answer.exact.hypothesis.names == ("E", "A")
    taken = [each.taken for each in left.outline.sentences]
    assert taken == [Taken.OFF, Taken.READ, Taken.READ, Taken.QUESTION]


def test_a_heading_still_covers_the_lines_below_one_that_is_off():
    text = "Controlling for Z:\nA is linked to B\nB is linked to C\nC is linked to D"
    assert stated(off(text, "B is linked to C").text) == [
        "A and B are dependent given Z.",
        "C and D are dependent given Z.",
    ]


def test_an_earlier_condition_does_not_reach_what_is_spelt_out():
    text = "A and B are independent. Both are linked to E. Controlling for A, B is linked to C."
    assert stated(off(text, "A and B are independent.").text) == [
        "B and C are dependent given A.",
        "A correlates with E.",
        "B correlates with E.",
    ]


def test_its_variables_stay():
    left = off("Rain causes mud. Mud causes footprints.", "Mud causes footprints.")
    assert ask(left.text, "Does rain cause footprints?").verdict == "sometimes"


def test_a_sentence_that_loses_its_ties_to_the_rest_is_still_read():
    ties = "Height is correlated with fertilizer and with sunlight."
    text = f"Fertilizer and sunlight were randomly assigned. {ties} Seeds are linked to height."
    assert len(stated(off(text, ties).text)) == 3


def test_an_edge_leaves_a_whole_graph():
    left = off("A -> B. B -> C. These are the only edges.", "B -> C.")
    assert ask(left.text, "Does A cause C?").verdict == "never"


def test_an_order_in_time_loses_what_ran_through_it():
    left = off("A comes before B. B comes before C.", "A comes before B.")
    assert stated(left.text) == ["We know that C does not cause B."]


def test_a_doubtful_sentence_can_be_off_and_another_doubt_stays():
    text = "Weather matters to us all. Coffee causes sleep. Decaf coffee causes mood. A causes B."
    assert stated(off(text, "Weather matters to us all.", "Decaf coffee causes mood.").text)
    with pytest.raises(Unreadable):
        ask(off(text, "Weather matters to us all.", "A causes B.").text)


def test_on_ordinary_texts_the_rest_is_asked_as_it_is_shown():
    checked = 0
    for line in ORDINARY.read_text("utf-8").splitlines()[::3]:
        text = json.loads(line)["premise"]
        sentences = outline(text).sentences
        for sentence in sentences if not any(each.doubt for each in sentences) else ():
            left = without(text, [sentence.span])
            shown = left.outline.sentences
            if any(each.statements for each in shown) and not any(each.doubt for each in shown):
                asked = read_premise(left.text).premise.statements
                assert set(asked) == {x for each in shown for x in each.statements}, left.text
                checked += 1
    assert checked > 50


@pytest.mark.parametrize(
    "text",
    [
        "",
        "A is linked to C.",
        "A is linked to C\n",
        "Controlling for Z:\nA is linked to C.",
        "A is linked to C. Does A cause C?",
        "Premise: A is linked to C.\nHypothesis: A causes C.",
    ],
)
def test_an_added_sentence_stands_alone(text):
    place, words = addition(text, "A is independent of B.")
    before = stated(text) if text else []
    assert stated(text[:place] + words + text[place:]) == [*before, "A is independent of B."]


@pytest.mark.parametrize("text", ['{"variables": ["A", "B"]}', "A comes before B."])
def test_a_sentence_that_would_not_be_read_is_not_added(text):
    assert addition(text, "B comes before A.") is None
