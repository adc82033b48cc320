import json

import pytest

from pcsubq import Claim, Relation, Unreadable, ask
from tests.support.server import LoopbackServer, Response

ASIDE = "Weather matters to us all."
ODD = "Where it had poured with rain, the boots came back thick with mud."
FACT = "Fog comes before rain."
PREMISE = f"{ASIDE} {ODD} {FACT}"
ASKED = "Does rain cause fog?"
LINKED = "Rain is correlated with mud."
CANNOT = None


def reply(*texts):
    kinds = {"": "no_finding", CANNOT: "cannot"}
    entries = ({"kind": kinds.get(text, "rewrite"), "text": text or ""} for text in texts)
    return json.dumps({f"sentence_{n}": entry for n, entry in enumerate(entries, start=1)})


def asking(replies, *question, **options):
    """The answer or the doubts, and the requests. Every reply must have been asked for."""
    waiting = list(replies)
    with LoopbackServer(lambda _: waiting.pop(0)) as server:
        try:
            result = ask(*question, model="server/m", base_url=server.url, **options)
        except Unreadable as error:
            result = error
    assert server.count == len(replies), result
    return result, server.requests


def test_what_follows_from_rewrites_is_never_the_exact_verdict():
    answer, (request,) = asking([reply("", LINKED)], PREMISE, ASKED)
    assert answer.verdict is answer.label is answer.graph is None
    assert answer.model_verdict == answer.on_model_reading.verdict == "never"
    assert answer.summary.startswith("If the model's rewrites are right: No")
    assert [(each.doubt.sentence, each.text) for each in answer.rewrites] == [
        (ASIDE, ""),
        (ODD, LINKED),
    ]
    assert PREMISE in request.prompt
    schema = request.body["response_format"]["json_schema"]["schema"]
    assert schema["required"] == ["sentence_1", "sentence_2"]


def test_each_statement_is_traced_to_the_users_own_sentence():
    text = f"Premise: {PREMISE}\nHypothesis: {ASKED}"
    answer, _ = asking([reply("", f"{LINKED} Rain comes before mud")], text)
    statements = answer.to_dict()["model_reading"]["reading"]["statements"]
    assert {each["source"] for each in statements} == {FACT, ODD}
    assert all(text[slice(*each["span"])] == each["source"] for each in statements)


@pytest.mark.parametrize(
    ("first", "fault"),
    [
        ("I think so.", "no valid JSON"),
        (reply(""), "sentence_2"),
        (reply("", LINKED, "Fog causes mud."), "sentence_3"),
        (reply("", " "), "no text"),
        (reply("", "Rain may well bring mud."), "can't be read"),
        (reply("", f"{LINKED} Hypothesis: Does fog cause mud?"), "can't be read"),
        (reply("", "Rain is correlated with erosion."), '"erosion" is not named'),
        (reply("", "Rain comes before erosion."), '"erosion" is not named'),
        (reply("All other pairs are independent.", LINKED), "says that a list is complete"),
        (reply("", "Rain is correlated with mud boots."), '"mud boots" is not named'),
        (reply("There are no hidden common causes.", LINKED), "rules out hidden causes"),
        (reply("These are the only independences.", LINKED), "says that a list is complete"),
    ],
)
def test_a_fault_is_sent_back_once(first, fault):
    answer, requests = asking([first, reply("", LINKED)], PREMISE, ASKED)
    assert fault in requests[1].prompt.rpartition("rejected")[2]
    assert answer.rewrites[1].text == LINKED

    error, _ = asking([first, first], PREMISE, ASKED)
    assert [doubt.sentence for doubt in error.doubts] == [ASIDE, ODD]
    assert fault in str(error)


@pytest.mark.parametrize("dropped", ["", "We surveyed 300 farms."])
def test_a_needed_sentence_is_never_dropped(dropped):
    text = f"{FACT} Knowing about fog did not help anyone to guess at mud, it seems."
    error, requests = asking([reply(dropped)] * 2, text, ASKED, closed=True)
    assert not error.doubts[0].may_leave_out
    assert "no_finding" not in json.dumps(requests[0].body["response_format"])


@pytest.mark.parametrize(
    ("said", "note"),
    [
        (reply("", CANNOT), "no wording that says the same"),
        (reply("", "Rain causes fog."), "No causal graph fits"),
        (Response('{"sentence_1": {', finish_reason="length"), "cut off"),
    ],
)
def test_some_failures_get_no_repair(said, note):
    error, _ = asking([said], PREMISE, ASKED)
    assert [PREMISE[slice(*doubt.span)] for doubt in error.doubts] == [ASIDE, ODD]
    assert note in str(error)


@pytest.mark.parametrize(
    "text", [f"{PREMISE} Rain and mud form a feedback loop.", f"{FACT} {f'{ASIDE} ' * 31}"]
)
def test_no_call_is_made_for_a_lost_assumption_or_too_many_doubts(text):
    error, _ = asking([], text, ASKED)
    assert isinstance(error, Unreadable)


def test_the_hypothesis_is_rewritten_in_the_same_call():
    odd = "Is the fog down to the rain, would you say?"
    text = f"{PREMISE} {odd}"
    answer, _ = asking([reply("", LINKED, ASKED)], text)
    last = answer.rewrites[-1]
    assert (text[slice(*last.doubt.span)], last.text) == (odd, ASKED)
    assert answer.model_verdict == "never"


def test_a_typed_hypothesis_or_none_will_do():
    answer, _ = asking([reply("", LINKED)], PREMISE, Claim(Relation.CAUSE, "rain", "fog"))
    assert answer.model_label == 0
    answer, _ = asking([reply("", LINKED)], PREMISE)
    assert "What follows for each pair, on the model's rewrites" in str(answer)


def test_a_sentence_that_does_rule_out_hidden_causes_may_be_put_plainly():
    text = f"{LINKED} {FACT} We are quite sure that no confounder lurks."
    answer, _ = asking([reply("There are no hidden common causes.")], text, ASKED)
    assert answer.to_dict()["model_reading"]["reading"]["hidden_causes"] is False


def test_a_name_may_be_another_form_of_the_texts_word():
    text = "The smokers among our neighbours get far more than their share of coughs."
    answer, _ = asking([reply("Smoking is correlated with coughs.")], text)
    assert len(answer.on_model_reading.graph.variables) == 2


def test_samples_vote():
    replies = [reply("", LINKED), reply("", "Rain causes mud."), reply("", LINKED)]
    answer, _ = asking(replies, PREMISE, ASKED, samples=3)
    assert answer.rewrites[1].text == LINKED


def test_a_named_strategy_still_gets_the_words_as_they_are():
    answer, (request,) = asking(["Answer: 1"], PREMISE, ASKED, strategy="zero-shot")
    assert (answer.model_label, answer.rewrites) == (1, ())
    assert ODD in request.prompt
