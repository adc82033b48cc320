"""The training example, by real steps of TRL's trainers on a tiny model."""

import math

from examples.train_steps import train
from pcsubq.models.protocol import Request
from tests.models.local.tiny import local, save_tiny_model, texts

TEMPLATE = (
    "{% for turn in messages %}<{{ turn['role'] }}>\n{{ turn['content'] }}<end>\n{% endfor %}"
    "{% if add_generation_prompt %}<assistant>\n{% endif %}"
)


def test_both_trainers_take_the_traces_and_hf_loads_their_adapter(tmp_path):
    base = save_tiny_model(tmp_path / "base", template=TEMPLATE)
    imitating, practising = train(str(base), str(tmp_path / "adapter"), steps=3)
    assert 0 < imitating[-1]["train_loss"] < math.inf
    assert any(entry.get("rewards/partial_reward/mean") == 0 for entry in practising)
    assert (tmp_path / "adapter/adapter_config.json").is_file()
    prompts = [Request(f"Question: does {name} cause B?") for name in "ACDEFG"]
    assert texts(local(tmp_path / "adapter"), prompts) != texts(local(base), prompts)
