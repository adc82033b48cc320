"""A system prompt and a server's own arguments: what is sent, refused, cached and recorded."""

import json

import pytest

from pcsubq.errors import InputError
from pcsubq.models import errors
from pcsubq.models.connect import check_settings, public_settings
from pcsubq.models.protocol import ModelSettings
from pcsubq.models.store import ReplyStore
from tests.models.calls import ask, served
from tests.support.server import LoopbackServer, Response


def test_they_reach_the_server():
    arguments = {"top_p": 0.9, "enable_thinking": False, "chat_template_kwargs": {"style": "a"}}
    with LoopbackServer(lambda _: "Yes.") as server:
        ask(served(server, system="Be brief.", model_args=arguments), "Why?")
    body = server.requests[0].body
    assert [tuple(turn.values()) for turn in body["messages"]] == [
        ("system", "Be brief."),
        ("user", "Why?"),
    ]
    assert body["top_p"] == 0.9
    assert body["chat_template_kwargs"] == {"style": "a", "enable_thinking": False}


@pytest.mark.parametrize(
    ("name", "arguments", "message"),
    [
        ("openai/m", {"model": "other"}, "Use `model=`"),
        ("openai/m", {"max_tokens": 5}, "Use `max_reply_tokens=`"),
        ("openai/m", {"messages": []}, "can't set 'messages'"),
        ("openai/m", {"stream": True}, "can't set 'stream'"),
        ("openai/m", {"top_p": float("nan")}, "JSON"),
        ("openai/m", {"stop": {"a set"}}, "JSON"),
        ("openai/m", {"chat_template_kwargs": "no"}, "JSON object"),
        ("ollama/m", {"enable_thinking": False}, "Use `reasoning_effort=`"),
        ("hf/a/b", {"enable_thinking": "no"}, "true or false"),
        ("hf/a/b", {"top_p": 0}, "above 0"),
        ("hf/a/b", {"top_k": 0.5}, "whole number"),
        ("hf/a/b", {"min_p": "a"}, "from 0 to 1"),
    ],
)
def test_bad_arguments_are_refused_before_any_call(name, arguments, message):
    with pytest.raises(InputError, match=message):
        check_settings(ModelSettings(name, model_args=arguments))


def test_thinking_is_set_in_one_way_only():
    both = {"reasoning_effort": "high", "model_args": {"enable_thinking": False}}
    with pytest.raises(InputError, match="not both"):
        check_settings(ModelSettings("hf/a/b", **both))


@pytest.mark.parametrize(
    ("settings", "said"),
    [
        ({"model_args": {"top_k": 5}}, "Unrecognized request argument supplied: top_k"),
        ({"system": "Be brief."}, "System role not supported"),
    ],
)
def test_a_servers_refusal_stops_the_run(settings, said):
    with LoopbackServer(lambda _: Response(said, 400)) as server:
        error = ask(served(server, **settings))
    assert type(error) is errors.SettingRefused and f"`{next(iter(settings))}=`" in str(error)


def test_they_enter_the_key_and_the_record_only_when_set(hosted):
    unset = [{}, {"system": "", "model_args": {}}]
    set_ = [{"system": "A"}, {"system": "B"}, *({"model_args": {"top_p": p}} for p in (0.8, 0.9))]
    for group, distinct in ((unset, 1), (unset + set_, 5)):
        settings = [ModelSettings("openai/m", **each) for each in group]
        assert len({ask(each).key for each in settings}) == distinct
        assert len({json.dumps(public_settings(each)) for each in settings}) == distinct
    assert not {"system", "model_args"} & public_settings(ModelSettings("openai/m")).keys()


def test_no_secret_in_them_reaches_a_file(tmp_path, monkeypatch):
    monkeypatch.setenv("PCSUBQ_API_KEY", "secret-of-the-server")
    arguments = {
        "top_k": 20,
        "min_tokens": 2,
        "api_key": "secret-one",
        "fallbacks": [{"api_base": "https://me:secret-two@gateway.example/v1"}],
        "extra_headers": {"X-Team": "secret-three"},
        "note": "sk-secret-four-0123456789",
    }
    with LoopbackServer(lambda got: json.dumps(got.body), whole_request=True) as server:
        settings = served(server, system="I am secret-of-the-server.", model_args=arguments)
        with ReplyStore(tmp_path / "replies") as store:
            ask(settings, store=store)
    assert server.requests[0].body["api_key"] == "secret-one"
    record = public_settings(settings)
    assert (record["model_args"]["top_k"], record["model_args"]["min_tokens"]) == (20, 2)
    assert "secret" not in json.dumps(record)
    assert b"secret" not in (tmp_path / "replies").read_bytes()
