"""Trains a LoRA adapter on PC-SubQ's steps with TRL: first on flawless replies, then by reward.

python examples/train_steps.py HuggingFaceTB/SmolLM2-135M-Instruct adapter 200
pcsubq eval sample --model hf/adapter --shots 0 --out runs/trained
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import torch
from datasets import load_dataset
from peft import LoraConfig
from trl import GRPOConfig, GRPOTrainer, SFTConfig, SFTTrainer

import pcsubq


def train(base, adapter, steps=200):
    with TemporaryDirectory() as scratch:
        traces = Path(scratch, "traces.jsonl")
        pcsubq.generate(traces, traces="pc-subq", shots=0, variables="3-4", count=200)
        chats = load_dataset("json", data_files=str(traces), split="train", cache_dir=scratch)
        settings = {
            "output_dir": scratch,
            "max_steps": int(steps),
            "per_device_train_batch_size": 2,
            "use_cpu": not torch.accelerator.is_available(),
            "bf16": False,
            "report_to": "none",
        }
        imitating = SFTTrainer(
            base,
            SFTConfig(learning_rate=5e-4, max_length=None, **settings),
            train_dataset=chats,
            peft_config=LoraConfig(target_modules="all-linear", task_type="CAUSAL_LM"),
        )
        imitating.train()
        practising = GRPOTrainer(
            imitating.model,
            reward_funcs=pcsubq.partial_reward,
            args=GRPOConfig(num_generations=2, max_completion_length=256, **settings),
            train_dataset=chats,
        )
        practising.train()
        practising.save_model(adapter)
    return imitating.state.log_history, practising.state.log_history


if __name__ == "__main__":
    train(*sys.argv[1:])
