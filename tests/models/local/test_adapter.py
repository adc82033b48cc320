"""`hf/` on the folder of a PEFT adapter, against peft's own unmerged model."""

import json
import shutil
import sys

import pytest
import torch
from peft import LoraConfig, PromptTuningConfig, get_peft_model
from transformers import AutoModelForCausalLM, AutoTokenizer

from pcsubq.errors import InputError
from pcsubq.models import errors
from pcsubq.models.connect import check_settings, public_settings
from pcsubq.models.local.weights import locate
from tests.models.calls import ask
from tests.models.local.tiny import TEMPLATE, local, plain_replies, save_tiny_model, texts

PROMPTS = ["Does A cause B?", "Is C independent of D?"]


def save_adapter(base, folder, *, seed=0, config=None, template=TEMPLATE):
    torch.manual_seed(seed)
    config = config or LoraConfig(r=2, init_lora_weights=False, task_type="CAUSAL_LM")
    get_peft_model(AutoModelForCausalLM.from_pretrained(base), config).save_pretrained(folder)
    AutoTokenizer.from_pretrained(base, chat_template=template).save_pretrained(folder)
    return folder


def change(adapter, **fields):
    path = adapter / "adapter_config.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | fields))


def test_an_adapter_runs_in_the_batch_with_its_own_template(folder, tmp_path, steps):
    adapter = save_adapter(folder, tmp_path)
    replies = texts(local(adapter), PROMPTS)
    assert steps and replies == plain_replies(adapter, PROMPTS, 24)
    assert replies != plain_replies(folder, PROMPTS, 24)

    AutoTokenizer.from_pretrained(folder, chat_template="Go" + TEMPLATE).save_pretrained(adapter)
    assert replies != texts(local(adapter), PROMPTS) == plain_replies(adapter, PROMPTS, 24)
    for file in [*adapter.glob("tokenizer*"), adapter / "chat_template.jinja"]:
        file.unlink()
    assert texts(local(adapter), PROMPTS) == replies


def test_the_fingerprint_covers_adapter_and_base(tmp_path):
    base = save_tiny_model(tmp_path / "base")
    adapter = save_adapter(base, tmp_path / "adapter")
    first = public_settings(local(adapter))["weights"]
    second = public_settings(local(save_adapter(base, adapter, seed=1)))["weights"]
    save_tiny_model(base, seed=1)
    assert len({first, second, public_settings(local(adapter))["weights"]}) == 3


def test_what_an_adapter_lacks_is_named(folder, tmp_path, monkeypatch):
    base = shutil.copytree(folder, tmp_path / "base")
    adapter = save_adapter(base, tmp_path / "adapter")
    with monkeypatch.context() as patch, pytest.raises(InputError, match="pip install peft"):
        patch.setitem(sys.modules, "peft", None)
        check_settings(local(adapter))
    shutil.rmtree(base)
    with pytest.raises(InputError, match=r"is an adapter for .* There is no folder"):
        check_settings(local(adapter))
    (adapter / "adapter_model.safetensors").unlink()
    with pytest.raises(InputError, match="lacks its weights"):
        check_settings(local(adapter))


@pytest.mark.parametrize("fields", [{"r": 4}, {"target_modules": ["q_proj", "up_proj"]}])
def test_an_adapter_that_does_not_fit_is_refused(folder, tmp_path, fields):
    change(save_adapter(folder, tmp_path), **fields)
    error = ask(local(tmp_path))
    assert type(error) is errors.UnknownModel and "don't fit" in str(error)


def test_a_learned_prompt_is_refused(folder, tmp_path):
    config = PromptTuningConfig(num_virtual_tokens=2, task_type="CAUSAL_LM")
    assert "can't be merged" in str(ask(local(save_adapter(folder, tmp_path, config=config))))


@pytest.mark.real_model
def test_the_base_may_be_a_repository(tmp_path):
    name = "HuggingFaceTB/SmolLM2-135M-Instruct"
    base = AutoModelForCausalLM.from_pretrained(locate(name).fetch())
    get_peft_model(base, LoraConfig(r=1)).save_pretrained(tmp_path)  # untrained, so it adds nothing
    change(tmp_path, base_model_name_or_path=name)
    assert "Paris" in ask(local(tmp_path, 12), "What is the capital of France?").text
