"""Attention for many sequences that are packed into one row, with no padding.

Sequences that begin alike share one copy of that prefix's keys and values. All of their queries
attend to it in one call, each attends to its own tokens apart, and the two results are merged by
their softmax weights. So a prefix is neither copied nor read once per sequence.
"""

from dataclasses import dataclass
from itertools import groupby
from typing import Any

import torch
from torch import Tensor
from transformers import AttentionInterface

NAME = "pcsubq_packed"
ROOM_TO_GROW = 256

# Families whose layers are all plain causal attention. Each is tested against `generate`.
FAMILIES = (
    *("gemma", "gpt2", "gpt_neox", "granite", "llama", "mistral"),
    *("olmo2", "qwen2", "qwen3", "qwen3_moe", "smollm3"),
)


class Memory:
    """The keys and values of one run of tokens, which may follow a shared prefix."""

    def __init__(self, prefix: "Memory | None" = None) -> None:
        self.prefix = prefix
        self.length = 0  # lowering it forgets the latest tokens
        self._layers: dict[int, Tensor] = {}  # each (key or value, head, token, width)

    @property
    def position(self) -> int:
        return self.length + (self.prefix.length if self.prefix else 0)

    def read(self, layer: int) -> Tensor:
        return self._layers[layer][:, :, : self.length]

    def extend(self, layer: int, new: Tensor) -> Tensor:
        """Write after what is remembered, and give back both."""
        end = self.length + new.shape[2]
        held = self._layers.get(layer)
        if held is None or held.shape[2] < end:
            held = new.new_empty(2, new.shape[1], end + max(ROOM_TO_GROW, end // 4), new.shape[3])
            if self.length:
                held[:, :, : self.length] = self.read(layer)
            self._layers[layer] = held
        held[:, :, self.length : end] = new
        return held[:, :, :end]


@dataclass(slots=True)
class Span:
    """One sequence's new tokens in a step."""

    memory: Memory
    tokens: list[int]
    scored: int = 0  # how many of the last ones need the next token's logits
    mask: Tensor | None = None

    def causal_mask(self, query: Tensor) -> Tensor | None:
        """Made once a step, for queries laid out by `_packed_attention`."""
        count = len(self.tokens)
        if self.mask is None and count > 1:
            hidden = query.new_full((count, self.memory.length + count), -torch.inf)
            hidden = hidden.triu(self.memory.length + 1)
            self.mask = hidden.repeat_interleave(query.shape[2] // count, 0)
        return self.mask


def can_pack(config: Any) -> bool:
    rope = (getattr(config, "rope_parameters", None) or {}).get("rope_type")
    depends_on_length = rope in ("dynamic", "longrope")
    windowed = getattr(config, "sliding_window", None)
    return config.model_type in FAMILIES and not windowed and not depends_on_length


def use_packing(network: Any) -> None:
    AttentionInterface.register(NAME, _packed_attention)
    network.set_attn_implementation(NAME)


def forward(network: Any, spans: list[Span]) -> tuple[Tensor, ...]:
    """Run one step, and give each span's logits. Spans with one prefix should be neighbours."""
    tokens: list[int] = []
    positions: list[int] = []
    scored: list[int] = []
    for span in spans:
        tokens += span.tokens
        positions += range(span.memory.position, span.memory.position + len(span.tokens))
        scored += range(len(tokens) - span.scored, len(tokens))
    logits: Tensor = network(
        input_ids=torch.tensor([tokens], device=network.device),
        position_ids=torch.tensor([positions], device=network.device),
        logits_to_keep=torch.tensor(scored or [0], device=network.device),
        use_cache=False,
        spans=spans,
    ).logits[0, : len(scored)]
    for span in spans:
        span.memory.length += len(span.tokens)
    return torch.split(logits, [span.scored for span in spans])


def _packed_attention(
    module: Any,
    query: Tensor,
    key: Tensor,
    value: Tensor,
    _mask: None,
    *,
    spans: list[Span],
    scaling: float | None = None,
    **_: object,
) -> tuple[Tensor, None]:
    """Takes (1, head, token, width) and gives (1, token, head, width), as transformers expects."""
    heads, count, width = query.shape[1:]
    key_heads = key.shape[1]
    group = heads // key_heads
    scale = scaling or width**-0.5
    # The query heads that share a key head become extra rows, so that no key is repeated.
    rows = query.view(key_heads, group, count, width).transpose(1, 2).flatten(1, 2)[None]
    new = torch.cat((key, value))

    results, end = [], 0
    for prefix, neighbours in groupby(spans, lambda span: span.memory.prefix):
        first, parts = end, []
        for span in neighbours:
            start, end = end, end + len(span.tokens)
            own = span.memory.extend(module.layer_idx, new[:, :, start:end])
            asking = rows[:, :, start * group : end * group]
            parts.append(_attend(asking, own, scale, span.causal_mask(asking)))
        result, weight = (torch.cat(pieces, 2) for pieces in zip(*parts, strict=True))
        if prefix:
            asking = rows[:, :, first * group : end * group]
            shared, shared_weight = _attend(asking, prefix.read(module.layer_idx), scale, None)
            share = torch.sigmoid(shared_weight - weight)[..., None]
            result = torch.lerp(result.float(), shared.float(), share).to(query.dtype)
        results.append(result)
    merged = torch.cat(results, 2).view(key_heads, count, group, width)
    return merged.transpose(0, 1).reshape(1, count, heads, width), None


def _attend(
    query: Tensor, memory: Tensor, scale: float, mask: Tensor | None
) -> tuple[Tensor, Tensor]:
    """Attention's result, and the log of its softmax's denominator."""
    kernel = _attend_on_cpu if query.is_cpu else _attend_anywhere
    return kernel(query, memory[:1], memory[1:], scale, mask)


def _attend_on_cpu(
    query: Tensor, key: Tensor, value: Tensor, scale: float, mask: Tensor | None
) -> tuple[Tensor, Tensor]:
    # The kernel behind scaled_dot_product_attention, which drops the denominator.
    kernel = torch.ops.aten._scaled_dot_product_flash_attention_for_cpu.default
    result, weight = kernel(query, key, value, attn_mask=mask, scale=scale)
    return result, weight


def _attend_anywhere(
    query: Tensor, key: Tensor, value: Tensor, scale: float, mask: Tensor | None
) -> tuple[Tensor, Tensor]:
    scores = (query @ key.mT).float() * scale
    if mask is not None:
        scores += mask
    return scores.softmax(-1).to(value.dtype) @ value, scores.logsumexp(-1)
