"""A system prompt and `model_args` for `hf/`: each is honoured, or else refused."""

import pytest

from pcsubq.models import errors
from pcsubq.models.protocol import Request
from tests.models.calls import ask
from tests.models.local.tiny import loaded, local, save_tiny_model, texts

FULL = (
    "{% for turn in messages %}<{{ turn.role }}>{{ turn.content }}{% endfor %}<model>"
    "{% if enable_thinking is false %}<think></think>{% endif %}"
)
LAST_TURN_ONLY = "A system with a style: {{ messages[-1].content }}"
NO_SYSTEM = "{% if messages[0].role == 'system' %}{{ raise_exception('No.') }}{% endif %}" + FULL


@pytest.mark.parametrize(
    "arguments", [{"enable_thinking": False}, {"chat_template_kwargs": {"enable_thinking": False}}]
)
def test_the_template_gets_them(tmp_path, arguments):
    save_tiny_model(tmp_path, template=FULL)
    chat = loaded(tmp_path, system="Be brief.", model_args=arguments | {"top_p": 0.9}).chat
    assert chat.render("Why?") == "<system>Be brief.<user>Why?<model><think></think>"
    assert loaded(tmp_path).chat.may_think and not chat.may_think


@pytest.mark.parametrize(
    ("template", "settings"),
    [
        (LAST_TURN_ONLY, {"system": "Be brief."}),
        (NO_SYSTEM, {"system": "Be brief."}),
        (None, {"system": "Be brief."}),
        (LAST_TURN_ONLY, {"model_args": {"enable_thinking": False}}),
        (LAST_TURN_ONLY, {"model_args": {"style": "plain"}}),
        (FULL, {"model_args": {"repetition_penalty": 1.1}}),
    ],
)
def test_what_would_be_ignored_is_refused(tmp_path, template, settings):
    error = ask(local(save_tiny_model(tmp_path, template=template), **settings))
    assert type(error) is errors.SettingRefused and f"`{next(iter(settings))}=`" in str(error)


@pytest.mark.parametrize("narrowest", [{"top_k": 1}, {"top_p": 1e-6}, {"min_p": 1}])
def test_the_narrowest_sampling_is_greedy(folder, narrowest):
    requests = [Request("Why?")]
    hot = texts(local(folder, temperature=2, model_args={"top_k": -1}), requests)
    narrowed = texts(local(folder, temperature=2, model_args=narrowest), requests)
    assert hot == texts(local(folder, temperature=2), requests)
    assert hot != narrowed == texts(local(folder), requests)
