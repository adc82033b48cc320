"""`hf/` against transformers' own `generate`, and each thing that makes it faster."""

import asyncio
import json
import shutil
import subprocess
import sys
from dataclasses import replace

import pytest
import torch

from pcsubq.errors import InputError
from pcsubq.models import errors, loops
from pcsubq.models.connect import check_settings, connect, public_settings
from pcsubq.models.local import attention, batch, linear, writer
from pcsubq.models.local.weights import _needed, locate
from pcsubq.models.protocol import Request
from tests.models.calls import ask, ask_all
from tests.models.local.tiny import (
    TEMPLATE,
    TEXT,
    loaded,
    local,
    plain_replies,
    save_tiny_model,
    texts,
    write,
)

SMALL = "HuggingFaceTB/SmolLM2-135M-Instruct"
PREFIX, OTHER_PREFIX = TEXT * 3 + "Question: ", "\n " + TEXT.upper() + "Quest"
RAMBLE = " ".join(map(str, range(600)))
REQUESTS = [
    Request(PREFIX + "does B cause A?", prefix_length=len(PREFIX)),
    Request(PREFIX + " " + "why? " * 30, prefix_length=len(PREFIX)),
    Request(PREFIX, prefix_length=len(PREFIX)),
    Request(OTHER_PREFIX + "ion: a prefix that ends in a token", prefix_length=len(OTHER_PREFIX)),
    Request("No prefix at all."),
]


def reference(folder, requests=REQUESTS, limit=24):
    return plain_replies(folder, [request.prompt for request in requests], limit)


@pytest.mark.parametrize("family", [*attention.FAMILIES, "gemma3_text", "opt"])
def test_replies_equal_those_of_generate(family, tmp_path, steps, monkeypatch):
    monkeypatch.setattr(batch, "READ_TOKENS", 50)
    monkeypatch.setattr(attention, "ROOM_TO_GROW", 2)
    folder = save_tiny_model(tmp_path, family)
    assert texts(local(folder), REQUESTS, concurrency=3) == reference(folder)
    assert bool(steps) == (family in attention.FAMILIES)


def test_the_kernel_for_other_devices(folder, monkeypatch):
    monkeypatch.setattr(attention, "_attend_on_cpu", attention._attend_anywhere)
    assert texts(local(folder), REQUESTS) == reference(folder)


def test_dropped_prefixes_change_nothing(folder, monkeypatch):
    monkeypatch.setattr(batch, "KEPT_SHARE", 0)
    mixed = [REQUESTS[0], REQUESTS[3], REQUESTS[1]]
    assert texts(local(folder), mixed) == reference(folder, mixed)


@pytest.mark.parametrize(("tokens", "together"), [(1, 1), (100, 2), (160, 4)])
def test_replies_wait_for_memory(folder, steps, monkeypatch, tokens, together):
    token_bytes = 2 * 2 * 2 * 8 * 4  # key and value, layers, heads, width, float32
    monkeypatch.setattr(batch, "HOST_BYTES", tokens * token_bytes)
    requests = [Request(letter) for letter in "uvwxyz"]
    replies, _ = ask_all(local(folder), requests, cache=False)
    assert {reply.prompt_tokens + 24 for reply in replies} <= set(range(34, 41))
    assert max(map(len, steps)) == together
    assert [reply.text for reply in replies] == reference(folder, requests)


def test_prepacked_weights_give_the_same_product():
    network = torch.nn.Sequential(torch.nn.Linear(64, 48)).to(torch.bfloat16)
    network.device, network.dtype = torch.device("cpu"), torch.bfloat16
    rows = torch.randn(1, 5, 64, generator=torch.Generator().manual_seed(0)).bfloat16()
    expected = network(rows).detach()
    linear.prepack(network)
    torch.testing.assert_close(network(rows), expected, atol=0.02, rtol=0.02)


def test_a_prefix_is_read_once(folder, steps):
    requests = [Request(f"{TEXT * 9}{n}?", prefix_length=9 * len(TEXT)) for n in range(8)]
    replies, _ = ask_all(local(folder, 1), requests, concurrency=4)
    assert sum(map(sum, steps)) < 2 * replies[0].prompt_tokens


@pytest.mark.parametrize("prefix", ["", PREFIX])
def test_a_second_call_does_not_read_the_first_prompt_again(folder, steps, prefix):
    first = Request(prefix + RAMBLE[:400], prefix_length=len(prefix))
    second = replace(first, prompt=first.prompt + " The answer alone:")
    unlike = replace(first, prompt=prefix + "x" + RAMBLE[:400])

    async def work():
        async with connect(local(folder)) as session:
            await session.complete(first)
            other = await session.complete(unlike)
            steps.clear()
            return [other.text, (await session.complete(second)).text]

    assert asyncio.run(work()) == reference(folder, [unlike, second])
    assert steps[0][0] < 60


def test_a_model_that_says_nothing_has_still_replied(folder):
    reply = write(loaded(folder), "<end>", Request("?"))
    assert (reply.text, reply.is_empty) == ("", False)


def test_no_reply_waits_on_a_runaway(folder, steps, monkeypatch):
    monkeypatch.setattr(writer, "LEAST_LIMIT", 2)
    ended = []

    async def work():
        async def one(request):
            reply = await session.complete(request)
            ended.append(reply.reply_tokens)

        async with connect(local(folder, None), concurrency=2) as session:
            short = [Request(str(number), expected_length=1) for number in range(4)]
            await asyncio.gather(*map(one, [Request("Go on.", expected_length=400), *short]))

    asyncio.run(work())
    assert max(ended[:-1]) <= 3 < 30 < ended[-1]
    assert max(map(len, steps)) == 2


def test_sampling_depends_on_seed_and_sample_alone(folder):
    warm = local(folder, temperature=0.7)
    requests = [replace(REQUESTS[0], sample=sample) for sample in range(4)]
    together = texts(warm, requests)
    assert texts(warm, requests[::-1], concurrency=1) == together[::-1]
    assert len({*together, *texts(replace(warm, seed=1), requests)}) == 8


def test_a_reply_stops_with_its_answer_and_never_inside_thinking(tmp_path):
    model = loaded(save_tiny_model(tmp_path, template=TEMPLATE + "<think>\n"))
    request = Request("?", is_complete=lambda text: "Answer:" in text and text.endswith("\n"))
    reply = write(model, "Answer: 0\nNo.</think>Answer: 1\nQuestion: more", request)
    assert (reply.text, reply.thinking, reply.cut_off) == ("Answer: 1\n", "Answer: 0\nNo.", False)
    cut = write(model, "Answer: 0\nNo, wait", request, max_reply_tokens=6)
    assert (cut.text, cut.cut_off, cut.reply_tokens, cut.ran_away) == ("", True, 6, None)
    # A model that thinks gets all the room that this small context has.
    long = write(model, RAMBLE, Request("?", expected_length=1))
    assert long.prompt_tokens + long.reply_tokens == model.context
    assert (long.cut_off, long.ran_away) == (True, None)


def test_the_default_limit_follows_the_flawless_reply(folder):
    model = loaded(folder)
    short, long = (write(model, RAMBLE, Request("?", expected_length=n)) for n in (5, 400))
    assert short.reply_tokens == writer.LEAST_LIMIT and long.reply_tokens == 600
    assert (short.cut_off, short.ran_away) == (True, "default_limit")


def test_a_loop_is_cut_off_early_unless_it_may_end_or_the_user_set_a_limit(folder):
    model = loaded(folder)
    line = RAMBLE[:50] + "\n"
    looping = write(model, "So:" + line * 30, Request("?"))
    assert (looping.cut_off, looping.text.count(line)) == (True, loops.LOOP_ROUNDS)
    assert looping.ran_away == "loop"
    assert write(model, line * 30, Request("?"), max_reply_tokens=900).reply_tokens == 900
    assert write(model, line * 30, Request("?"), temperature=0.01).reply_tokens > 900
    # Lists are often said twice, once as the answer, and the prompt's repeats don't count.
    assert not write(model, line * 3 + "<end>", Request(line * 9)).cut_off


def test_a_loop_under_a_schema_is_cut_off_only_if_the_schema_would_let_it_run_on(folder):
    model, items = loaded(folder), ["is C independent of D?"] * 40
    endless = {"type": "array", "items": {"enum": items[:1]}}
    looping, whole = (
        write(model, json.dumps(items), Request("?", schema=schema, expected_length=2000))
        for schema in (endless, endless | {"maxItems": 40})
    )
    assert (looping.ran_away, whole.cut_off) == ("loop", False)


def test_a_long_prompt_fails_alone(folder):
    (error, reply), _ = ask_all(local(folder), ["z" * 2000, "short"])
    assert type(error) is errors.PromptTooLong and "1,024" in str(error)
    assert reply.reply_tokens


def test_the_cache_follows_the_weights_and_loads_nothing(folder, tmp_path):
    first = ask(local(folder))
    copy = shutil.copytree(folder, tmp_path / "copy")
    script = f"""
import sys
from pcsubq.models.protocol import ModelSettings
from tests.models.calls import ask
reply = ask(ModelSettings({f"hf/{copy}"!r}, max_reply_tokens=24))
print(reply.key, "torch" in sys.modules)
"""
    printed = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert printed == f"{first.key} False\n"

    before = public_settings(local(copy))
    save_tiny_model(copy, seed=1)
    assert ask(local(copy)).text != first.text
    assert public_settings(local(copy)) != before


def test_a_missing_extra_names_the_command_that_adds_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", None)
    with pytest.raises(InputError, match=r'pip install "\.\[local\]"'):
        check_settings(local("a/b"))


def test_a_models_own_code_is_never_run(folder, tmp_path):
    copy = shutil.copytree(folder, tmp_path / "copy")
    own = {"model_type": "own", "auto_map": {"AutoConfig": "own.Config"}}
    (copy / "config.json").write_text(json.dumps(own))
    (copy / "own.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    error = ask(local(copy))
    assert type(error) is errors.UnknownModel and "never runs" in str(error)
    assert not (tmp_path / "ran").exists()


def test_broken_models_are_fatal(folder, tmp_path):
    with pytest.raises(InputError, match="no whole model"):
        check_settings(local(tmp_path))
    copy = shutil.copytree(folder, tmp_path / "copy")
    (copy / "model.safetensors").write_bytes(b"half a download")
    results, _ = ask_all(local(copy), "abc", concurrency=2)
    assert [error.fatal for error in results] == [True] * 3
    assert type(ask(local(folder, reasoning_effort="high"))) is errors.SettingRefused


def test_weights_that_lack_a_layer_are_refused(folder, tmp_path):
    copy = shutil.copytree(folder, tmp_path / "copy")
    config = json.loads((copy / "config.json").read_text())
    (copy / "config.json").write_text(json.dumps(config | {"num_hidden_layers": 3}))
    assert type(ask(local(copy))) is errors.UnknownModel


def test_only_the_files_needed_are_fetched():
    needed = ["config.json", "tokenizer.json", "model-00001-of-00001.safetensors"]
    needed += ["model.safetensors.index.json"]
    others = ["README.md", "pytorch_model.bin", "consolidated.safetensors", "onnx/model.onnx"]
    assert _needed([*others, *needed, "modeling_own.py", "model-v0/model.safetensors"]) == needed


@pytest.mark.real_model
def test_a_real_model_equals_generate():
    examples = "".join(f"Question: {n} plus {n}?\nAnswer: {2 * n}\n\n" for n in range(6))
    questions = ["Question: 7 plus 7?", "Copy the examples above.", "Name a colour."]
    requests = [Request(examples + each, prefix_length=len(examples)) for each in questions]
    assert texts(local(SMALL, 16), requests) == reference(locate(SMALL).fetch(), requests, 16)
    assert not locate(SMALL).missing


@pytest.mark.real_model
def test_the_size_of_a_download_is_known_beforehand(tmp_path, monkeypatch):
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path))
    try:
        missing = locate(SMALL).missing
    except errors.ServerUnreachable:
        pytest.skip("needs the Hugging Face Hub")
    assert 260e6 < sum(missing.values()) < 280e6
    assert not list(tmp_path.rglob("*.safetensors"))
