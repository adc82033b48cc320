import json

import pytest

from pcsubq import Claim, InputError, Relation, Unreadable, amend, ask

ORDER = "Rain was measured before mud."
ASIDE = "Weather matters to us all."
FACT = "Rain is linked to mud."
PREMISE = f"{ASIDE} {FACT} {ORDER}"
ASKED = "Does mud cause rain?"
MISTYPED = "Does mud cause rian?"


def doubts_of(*question, **options):
    with pytest.raises(Unreadable) as raised:
        ask(*question, **options)
    return raised.value.doubts


def first_choices(doubts):
    return {doubt: doubt.rewrites[0] if doubt.rewrites else "" for doubt in doubts}


@pytest.mark.parametrize(
    "text",
    [
        PREMISE,
        f"\ufeff  \n{PREMISE}",
        f'"{PREMISE}"',
        f"**Premise:** {PREMISE}\r\n\r\n**Hypothesis:** {ASKED}\r\n",
        f"- {ASIDE}\r\n- {FACT}\r\n- {ORDER}\r\n{ASKED}",
    ],
)
def test_spans_point_into_the_text_that_was_given(text):
    doubts = doubts_of(text)
    assert [text[slice(*doubt.span)] for doubt in doubts] == [ASIDE, ORDER]
    premise, _ = amend(first_choices(doubts), text)
    assert ask(premise, ASKED).verdict == "never"


@pytest.mark.parametrize("layout", ["{} {}", "Premise: {}\nHypothesis:  {} \n"])
def test_a_hypothesis_inside_the_premise_has_its_span_there(layout):
    text = layout.format(FACT, MISTYPED)
    (doubt,) = doubts_of(text)
    assert (doubt.part, text[slice(*doubt.span)]) == ("hypothesis", MISTYPED)
    # As a statement it could no longer be told from the facts, so the two come back apart.
    assert amend({doubt: "Mud causes rain."}, text) == (FACT, "Mud causes rain.")


@pytest.mark.parametrize("wrap", [dict, json.dumps])
def test_within_data_a_span_points_into_the_string(wrap):
    question = wrap({"premise": PREMISE, "hypothesis": ASKED})
    doubts = doubts_of(question)
    assert [PREMISE[slice(*doubt.span)] for doubt in doubts] == [ASIDE, ORDER]
    assert ask(*amend(first_choices(doubts), question)).verdict == "never"


def test_a_typed_hypothesis_passes_through():
    claim = Claim(Relation.CAUSE, "mud", "Rain")
    changes = first_choices(doubts_of(PREMISE, claim))
    assert amend(changes, PREMISE, claim)[1] == claim


def test_a_doubt_about_another_text_is_refused():
    changes = first_choices(doubts_of(PREMISE))
    with pytest.raises(InputError, match="not at its place"):
        amend(changes, f"Fog causes rain. {PREMISE}")


def test_a_needed_sentence_is_not_left_out():
    text = f"{FACT} Rain and mud form a feedback loop."
    (doubt,) = doubts_of(text)
    with pytest.raises(InputError, match="can't be left out"):
        amend({doubt: " "}, text)
