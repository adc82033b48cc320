"""Questions back: all at once, each with its place, its true cause and rewrites that are read."""

import json
import pickle

import pytest

import pcsubq
from pcsubq.language.doubts.doubt import FORMS, Unreadable, amended
from pcsubq.language.reader import read_hypothesis, read_premise
from tests.language.corpus import TEXTS, expected_facts, facts_of_reading, groups

ABSTRACT = (
    "Shift work is a growing concern.\n"
    "- Nurses with more night shifts had higher blood pressure (p < 0.01).\n"
    "- This link disappeared after adjusting for sleep.\n"
    "- Night shifts were measured before blood pressure. Sleep may affect blood pressure."
)


def error_of(text, **options):
    with pytest.raises(Unreadable) as raised:
        read_premise(text, **options)
    return raised.value


def test_every_doubt_comes_at_once_and_one_round_mends_them():
    doubts = error_of(ABSTRACT).doubts
    causes = [doubt.cause for doubt in doubts]
    assert causes == ["no_wording", "no_wording", "order_of_measuring", "hedge"]
    assert all(ABSTRACT[slice(*doubt.span)] == doubt.sentence for doubt in doubts)
    choices = ["", doubts[1].rewrites[0], doubts[2].rewrites[0], ""]
    reading = read_premise(amended(ABSTRACT, dict(zip(doubts, choices, strict=True))))
    assert facts_of_reading(reading) == expected_facts(
        "= night shifts ~ blood pressure; night shifts ⊥ blood pressure | sleep; "
        "not cause(blood pressure, night shifts)"
    )


def test_the_message_and_the_data_have_every_doubt():
    error = pickle.loads(pickle.dumps(error_of(ABSTRACT)))
    data = json.loads(json.dumps(error.to_dict()))
    for doubt, entry in zip(error.doubts, data["doubts"], strict=True):
        assert entry["rewrites"] == list(doubt.rewrites)
        assert all(
            part in data["message"] for part in (doubt.sentence, doubt.reason, *doubt.rewrites)
        )


def test_each_rewrite_is_read_in_its_place():
    offered = 0
    for _, texts in groups(TEXTS / "refusals.txt"):
        for text in texts:
            first = error_of(text).doubts[0]
            assert len(first.rewrites) <= 3
            for rewrite in first.rewrites:
                offered += 1
                try:
                    read_premise(amended(text, {first: rewrite}))
                except Unreadable as error:
                    place = range(first.span[0], first.span[0] + len(rewrite))
                    assert not any(each.span[0] in place for each in error.doubts), (text, rewrite)
    assert offered > 200


@pytest.mark.parametrize(
    ("text", "rewrites"),
    [
        (
            "Heat causes drownings, not ice cream.",
            (
                "Heat, but not ice cream, causes drownings.",
                "Heat causes drownings. Heat does not cause ice cream.",
            ),
        ),
        (
            "Stress causes insomnia, and it in turn causes fatigue.",
            (
                "Stress causes insomnia, and stress in turn causes fatigue.",
                "Stress causes insomnia, and insomnia in turn causes fatigue.",
            ),
        ),
        ("A -> B\n# B -> C", ("B -> C",)),
    ],
)
def test_an_ambiguous_sentence_is_offered_each_way(text, rewrites):
    assert error_of(text).doubts[0].rewrites[:2] == rewrites


@pytest.mark.parametrize(
    ("text", "may"),
    [
        ("A is linked to B. The weather was fine.", True),
        ("A is linked to B. There is a feedback loop.", False),
        ("A is linked to B. The finding was retracted.", False),
        ("A seems unrelated to B. A is linked to C.", True),
        ("A seems unrelated to B. A is linked to C. These are the only independences.", False),
    ],
)
def test_whether_a_sentence_may_be_left_out(text, may):
    assert [doubt.may_leave_out for doubt in error_of(text).doubts] == [may]


@pytest.mark.parametrize(
    "text",
    [
        "Coffee dances with cancer (OR 0.99).",
        "Coffee dances with cancer (X2=35.02, P<10^-34).",
        "Coffee is, we gather, the only cause of cancer.",
    ],
)
def test_figures_and_innocent_words_are_not_blamed(text):
    assert error_of(text).doubts[0].cause == "no_wording"


@pytest.mark.parametrize(
    ("premise", "hypothesis", "cause", "rewrite"),
    [
        ("Decaf coffee causes sleep.", " Does coffee cause sleep?", "similar_names", "Does Decaf"),
        (
            "Vaccination prevents measles.",
            "Does vaccination cause measles?",
            "sign_or_size",
            "affects",
        ),
        (
            "Rain causes mud.",
            "Is rain directly to blame for mud?",
            "no_wording",
            "directly affects",
        ),
    ],
)
def test_a_doubt_about_the_hypothesis(premise, hypothesis, cause, rewrite):
    reading = read_premise(premise)
    with pytest.raises(Unreadable) as raised:
        read_hypothesis(hypothesis, reading)
    (doubt,) = raised.value.doubts
    assert (doubt.cause, doubt.part, doubt.may_leave_out) == (cause, "hypothesis", False)
    assert rewrite.lower() in doubt.rewrites[0].lower()
    assert read_hypothesis(amended(hypothesis, {doubt: doubt.rewrites[0]}), reading)


@pytest.mark.parametrize("layout", ["{} Hypothesis: {}", "Premise: {}\n{}"])
def test_a_doubt_about_the_hypothesis_comes_with_the_premises(layout):
    text = layout.format("Heavy rain may cause mud.", "Does rain cause mud?")
    with pytest.raises(Unreadable) as raised:
        pcsubq.ask(text)
    doubts = raised.value.doubts
    assert [(doubt.part, text[slice(*doubt.span)]) for doubt in doubts] == [
        ("premise", "Heavy rain may cause mud."),
        ("hypothesis", "Does rain cause mud?"),
    ]
    mended = pcsubq.amend({doubt: doubt.rewrites[0] for doubt in doubts}, text)
    assert pcsubq.ask(*mended).verdict == "always"


def test_a_name_that_only_an_unread_sentence_has_is_not_blamed_on_the_hypothesis():
    with pytest.raises(Unreadable) as raised:
        pcsubq.ask("Rain causes mud. Fog dances.", "Does fog cause mud?")
    assert [doubt.part for doubt in raised.value.doubts] == ["premise"]


@pytest.mark.parametrize(
    ("text", "rewrites"),
    [
        ("Coffee causes insomnia in women only.", ()),
        ("Coffee may be unrelated to insomnia in people over 60.", ()),
        ("Tea is linked to insomnia. Coffee is unrelated to insomnia among men.", ()),
        (
            "Coffee is unrelated to insomnia in France.",
            ("The findings are about France. Coffee is independent of insomnia.",),
        ),
    ],
)
def test_no_rewrite_takes_a_part_of_the_data_for_the_whole(text, rewrites):
    assert error_of(text).doubts[0].rewrites == rewrites


def test_no_rewrite_drops_a_finding():
    text = "Age is linked to pay, but its link with rank sort of dances away given pay."
    assert "Age is linked to pay." not in error_of(text).doubts[0].rewrites


def test_a_long_text_has_every_doubt_and_rewrites_for_the_first():
    doubts = error_of(" ".join(f"X{number} may cause Y{number}." for number in range(80))).doubts
    assert [bool(doubt.rewrites) for doubt in doubts] == [True] * 30 + [False] * 50


def test_the_forms_that_are_shown_are_read():
    assert all(read_premise(form).premise.statements for form in FORMS)
