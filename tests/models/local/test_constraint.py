"""`hf/` under a JSON Schema. Random weights would write anything, so the schema does the work."""

import json
from dataclasses import replace

import pytest
from jsonschema import validate

from pcsubq.models import errors
from pcsubq.models.local import writer
from pcsubq.models.protocol import Request
from tests.models.calls import ask, ask_all
from tests.models.local.tiny import TEMPLATE, loaded, local, save_tiny_model, texts, write


def record(**properties):
    required = list(properties)
    return {
        "type": "object",
        "properties": properties,
        "required": required,
        "additionalProperties": False,
    }


def some(*items, most, least=0):
    return {"type": "array", "items": {"enum": list(items)}, "minItems": least, "maxItems": most}


SCHEMA = record(edges=some("A-B", "A-C", "Größe-雨", most=4), answer={"enum": [0, 1]})
REQUESTS = [Request(f"Question {number}", schema=SCHEMA) for number in range(6)]


@pytest.mark.parametrize("temperature", [0, 1.5])
@pytest.mark.parametrize("family", ["llama", "opt"])  # in a batch, and in turn
def test_every_reply_fits_the_schema(tmp_path, family, temperature):
    settings = local(save_tiny_model(tmp_path, family), None, temperature=temperature)
    *replies, free = texts(settings, [*REQUESTS, Request("Free.", expected_length=1)])
    for text in replies:
        validate(json.loads(text), SCHEMA)
        assert text == json.dumps(json.loads(text), ensure_ascii=False)
    assert len(set(replies)) > 1 or not temperature
    assert not free.startswith('{"edges"')


def test_forced_tokens_save_steps_and_change_nothing(folder, steps, monkeypatch):
    guessed = texts(local(folder, None), REQUESTS, concurrency=1)
    with_guesses = len(steps)
    steps.clear()
    monkeypatch.setattr(writer.Writer, "guess", lambda *_: [])
    assert texts(local(folder, None), REQUESTS, concurrency=1) == guessed
    assert with_guesses < len(steps) / 2


@pytest.mark.parametrize(("item", "count"), [("A-B", 100), ("雨雪霧雷雲虹", 35)])
def test_a_finite_schema_is_never_cut_off(folder, item, count):
    longest = json.dumps([item] * count, ensure_ascii=False, separators=(",", ":"))
    schema = some(item, least=count, most=count)
    reply = ask(local(folder, None), Request("?", schema=schema, expected_length=len(longest)))
    assert (json.loads(reply.text), reply.cut_off) == ([item] * count, False)


def test_a_free_string_still_meets_the_limits(folder):
    request = Request("?", schema={"type": "string"}, expected_length=1)
    endless = write(loaded(folder), '"' + "".join(map(str, range(400))), request)
    assert (endless.cut_off, endless.ran_away) == (True, "default_limit")
    limited = ask(local(folder, 3), REQUESTS[0])
    assert (limited.cut_off, limited.ran_away, limited.reply_tokens) == (True, None, 3)


@pytest.mark.parametrize("thinks", ["<think>\n", "{# It may write <think> and </think>. #}"])
def test_a_model_that_thinks_answers_at_once(tmp_path, thinks):
    model = loaded(save_tiny_model(tmp_path, template=TEMPLATE + thinks))
    assert model.chat.render_past_thinking("?").split()[-3:] == ["<model>", "<think>", "</think>"]
    reply = ask(local(tmp_path, None), REQUESTS[0])
    validate(json.loads(reply.text), SCHEMA)
    assert not reply.thinking


def test_an_impossible_schema_fails_alone(folder):
    impossible = replace(REQUESTS[0], schema=some("A", least=2, most=1))
    (error, reply), _ = ask_all(local(folder, None), [impossible, REQUESTS[1]])
    assert type(error) is errors.RequestRejected and "JSON Schema" in str(error)
    validate(json.loads(reply.text), SCHEMA)


@pytest.mark.real_model
def test_a_real_model_still_chooses():
    schema = record(capital={"enum": ["Berlin", "Madrid", "Paris", "Rome"]})
    prompts = [f"What is the capital of {land}? Answer in JSON." for land in ("France", "Italy")]
    settings = local("HuggingFaceTB/SmolLM2-135M-Instruct", None)
    replies = texts(settings, [Request(prompt, schema=schema) for prompt in prompts])
    assert replies == ['{"capital": "Paris"}', '{"capital": "Rome"}']
