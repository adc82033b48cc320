"""Loads a model onto the best device here, and turns prompts into its tokens."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

import torch
from llguidance import LLTokenizer
from llguidance.hf import from_tokenizer
from transformers import AutoConfig, AutoModelForCausalLM, AutoTokenizer, GenerationConfig
from transformers.utils import logging

from pcsubq.models.errors import RequestRejected, UnknownModel
from pcsubq.models.local.adapter import merge_adapter
from pcsubq.models.local.chat import Chat
from pcsubq.models.local.weights import Weights, has_tokenizer
from pcsubq.models.protocol import ModelSettings

UNKNOWN_CONTEXT = 32_768
SHORTEST_PREFIX = 16  # fewer tokens are quicker to read again than to attend to apart


class Loaded:
    """A causal language model with its tokenizer."""

    def __init__(self, name: str, network: Any, tokenizer: Any, settings: ModelSettings) -> None:
        self.name = name
        self.network = network
        self.tokenizer = tokenizer
        config = network.config.get_text_config()
        self.context: int = getattr(config, "max_position_embeddings", None) or UNKNOWN_CONTEXT
        ends = network.generation_config.eos_token_id
        self.end_tokens = {tokenizer.eos_token_id, *(ends if isinstance(ends, list) else [ends])}
        # A repository's penalties and top-k would make one temperature mean many things.
        network.generation_config = GenerationConfig()  # type: ignore[no-untyped-call]
        self.chat = Chat(name, tokenizer, settings)
        self._vocabulary_size: int = config.vocab_size
        self._opening = lru_cache(maxsize=64)(self._tokens_that_open)

    @cached_property
    def vocabulary(self) -> LLTokenizer:
        """The tokens as llguidance needs them, which takes about a second."""
        size = max(self._vocabulary_size, len(self.tokenizer))
        try:
            return from_tokenizer(self.tokenizer, size, sorted(self.end_tokens - {None}))
        except ValueError as error:
            raise RequestRejected(
                f"The tokenizer of {self.name} can't be held to a JSON Schema: {error}"
            ) from error

    def encode(self, rendered: str) -> list[int]:
        bare = not self.tokenizer.chat_template  # a template writes its own special tokens
        return list(self.tokenizer.encode(rendered, add_special_tokens=bare, verbose=False))

    def decode(self, tokens: list[int]) -> str:
        return str(self.tokenizer.decode(tokens, clean_up_tokenization_spaces=False))

    def shared_tokens(self, prefix: str, tokens: list[int]) -> tuple[int, ...]:
        """The start of a prompt's tokens that every prompt with this prefix has too."""
        opening = self._opening(prefix) if prefix else ()
        return opening if tuple(tokens[:-1][: len(opening)]) == opening else ()

    def _tokens_that_open(self, prefix: str) -> tuple[int, ...]:
        # The prefix's last word and spaces can merge with what follows, so they are left out.
        whole_words = prefix.rsplit(maxsplit=1)[0] if prefix.strip() else ""
        one, other = (self.encode(self.chat.render(whole_words + end)) for end in (" a", " 1"))
        same = next((i for i, (a, b) in enumerate(zip(one, other, strict=False)) if a != b), 0)
        return tuple(one[: same - 2]) if same - 2 >= SHORTEST_PREFIX else ()


def load(weights: Weights, folder: Path, precision: str, settings: ModelSettings) -> Loaded:
    """`folder` is where the weights were fetched to. Code that comes with them is never run."""
    name, adapter = weights.name, weights.adapter
    options: dict[str, Any] = {"local_files_only": True, "trust_remote_code": False}
    device = _device()
    dtype = _fast_dtype(device) if precision == "auto" else getattr(torch, precision)
    try:
        with _without_progress_bars():
            config = AutoConfig.from_pretrained(folder, **options)
            if config.is_encoder_decoder:
                raise ValueError("it is an encoder-decoder, and hf/ runs causal language models")
            # Training can change the tokenizer or its chat template.
            source = adapter if adapter and has_tokenizer(adapter) else folder
            tokenizer = AutoTokenizer.from_pretrained(source, config=config, **options)
            loaded: Any = AutoModelForCausalLM.from_pretrained(
                folder, dtype=dtype, output_loading_info=True, **options
            )
            network, report = loaded
            if report["missing_keys"]:  # transformers would fill them at random, and go on
                raise ValueError(f"its files lack weights such as {min(report['missing_keys'])}")
            if adapter:
                network = merge_adapter(network, adapter, len(tokenizer))
    except (ValueError, OSError, ImportError) as error:
        reason = str(error).strip().partition("\n")[0].rstrip(". ")
        if "trust_remote_code" in str(error):
            reason = "it needs its own code, which pcsubq never runs. Serve it, and use server/"
        raise UnknownModel(f"Can't load {name}: {reason}.") from error
    return Loaded(name, network.to(device).eval(), tokenizer, settings)


def _device() -> str:
    if torch.cuda.is_available():
        return "cuda"
    return "mps" if torch.backends.mps.is_available() else "cpu"


def _fast_dtype(device: str) -> torch.dtype:
    """bfloat16 where there are instructions for it. Emulated, it is far slower than float32."""
    if device == "cuda":
        fast = torch.cuda.is_bf16_supported(including_emulation=False)
    elif device == "mps":
        fast = torch.backends.mps.is_macos_or_newer(14, 0)
    else:
        fast = getattr(torch.cpu, "_is_avx512_bf16_supported", bool)()
    return torch.bfloat16 if fast else torch.float32


@contextmanager
def _without_progress_bars() -> Iterator[None]:
    shown = logging.is_progress_bar_enabled()
    logging.disable_progress_bar()  # type: ignore[no-untyped-call]
    try:
        yield
    finally:
        if shown:
            logging.enable_progress_bar()  # type: ignore[no-untyped-call]
