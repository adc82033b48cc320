"""Merges a PEFT adapter into its base model, which then runs as fast as it did without one."""

import warnings
from pathlib import Path
from typing import Any


def merge_adapter(network: Any, folder: Path, tokens: int) -> Any:
    """Raises ValueError for an adapter that doesn't fit. `tokens` is its tokenizer's size."""
    from peft import PeftConfig, PeftModel

    if PeftConfig.from_pretrained(str(folder)).is_prompt_learning:
        raise ValueError("its adapter is a learned prompt, which can't be merged into the weights")
    if tokens > network.get_input_embeddings().num_embeddings:
        network.resize_token_embeddings(tokens, mean_resizing=False)
    try:
        with warnings.catch_warnings():
            # peft would leave those layers untrained, and go on.
            warnings.filterwarnings("error", ".*missing adapter keys")
            adapted = PeftModel.from_pretrained(network, folder, torch_device="cpu")
    except (RuntimeError, UserWarning) as error:
        raise ValueError("its adapter's weights don't fit the layers of its base model") from error
    return adapted.merge_and_unload()
