"""Writes many replies at once. Each joins and leaves between two steps, so none waits on another.

A step also checks a few guessed tokens of each reply, which costs little while the batch is small.
A guess is kept only where the model would have chosen that token, so replies don't change.
"""

from collections import OrderedDict, deque
from dataclasses import dataclass
from typing import Any

import torch

from pcsubq.models.local.attention import Memory, Span, forward, use_packing
from pcsubq.models.local.linear import prepack
from pcsubq.models.local.loading import Loaded
from pcsubq.models.local.writer import Writer

READ_TOKENS = 512  # of prompts, in one step
SPARE_TOKENS = 12  # a step takes little longer with this many than with one
HOST_BYTES = 7e9  # for the keys and values of the replies under way, unless a GPU holds them
KEPT_SHARE = 1 / 3  # this much again may hold prefixes for prompts to come
KEPT_ROWS = 64  # finished replies whose prompts are remembered, while there is memory to spare
TEMPLATE_TAIL = 32  # at most this many tokens follow a prompt's own, to open the model's turn


@dataclass(slots=True)
class _Row:
    writer: Writer
    memory: Memory


class Batch:
    def __init__(self, model: Loaded) -> None:
        use_packing(model.network)
        prepack(model.network)
        self._network = model.network
        self._capacity = _tokens_that_fit(model.network)
        self._waiting: deque[Writer] = deque()
        self._rows: list[_Row] = []
        self._finished: deque[_Row] = deque(maxlen=KEPT_ROWS)
        self._prefixes: OrderedDict[tuple[int, ...], Memory] = OrderedDict()

    def add(self, writer: Writer) -> None:
        self._waiting.append(writer)

    @torch.inference_mode()
    def step(self) -> None:
        self._admit()
        plan = sorted(self._plan(), key=lambda entry: id(entry[1].memory.prefix))
        logits = forward(self._network, [span for _, span in plan])
        for (writer, span), scores in zip(plan, logits, strict=True):
            if span.scored:
                _write(writer, span, scores)
        self._finished.extend(row for row in self._rows if row.writer.done)
        self._rows = [row for row in self._rows if not row.writer.done]

    def _admit(self) -> None:
        """A reply starts once there is memory for it and the others to run to their limits."""
        while self._waiting:
            writers = [*(row.writer for row in self._rows), self._waiting[0]]
            if self._rows and _most_tokens(writers) > self._capacity:
                return
            writer = self._waiting.popleft()
            prefix = self._prefix(writer.shared) if writer.shared else None
            self._rows.append(_Row(writer, self._inherit(writer, prefix) or Memory(prefix)))
            while self._finished and self._is_overfull():
                self._finished.popleft()

    def _is_overfull(self) -> bool:
        return _most_tokens([row.writer for row in (*self._rows, *self._finished)]) > self._capacity

    def _inherit(self, writer: Writer, prefix: Memory | None) -> Memory | None:
        """The memory of a finished reply whose prompt this one extends, as a second call does."""
        for row in reversed(self._finished):
            same = min(row.writer.prompt_length - TEMPLATE_TAIL, writer.prompt_length - 1)
            fits = row.memory.prefix is prefix and same > len(writer.shared)
            if fits and row.writer.tokens[:same] == writer.tokens[:same]:
                self._finished.remove(row)
                row.memory.length = same - len(writer.shared)
                return row.memory
        return None

    def _prefix(self, tokens: tuple[int, ...]) -> Memory:
        prefix = self._prefixes.setdefault(tokens, Memory())
        self._prefixes.move_to_end(tokens)
        most = KEPT_SHARE * self._capacity
        while len(self._prefixes) > 1 and sum(map(len, self._prefixes)) > most:
            self._prefixes.popitem(last=False)
        return prefix

    def _plan(self) -> list[tuple[Writer, Span]]:
        """The next token of every reply under way, and as much of the oldest prompts as fits."""
        plan = []
        room = READ_TOKENS
        spare = SPARE_TOKENS // len(self._rows)
        extended: set[Memory] = set()
        for row in self._rows:
            writer, memory, prefix = row.writer, row.memory, row.memory.prefix
            if len(writer.tokens) > writer.prompt_length:
                tokens = writer.tokens[-1:] + writer.guess(spare)
                plan.append((writer, Span(memory, tokens, scored=len(tokens))))
            elif room and prefix and prefix.length < len(writer.shared):
                if prefix not in extended:
                    extended.add(prefix)
                    tokens = list(writer.shared[prefix.length :][:room])
                    plan.append((writer, Span(prefix, tokens)))
                    room -= len(tokens)
            elif room:
                unread = writer.tokens[memory.position :]
                plan.append((writer, Span(memory, unread[:room], scored=int(len(unread) <= room))))
                room -= min(room, len(unread))
        return plan


def _tokens_that_fit(network: Any) -> int:
    config = network.config
    heads = getattr(config, "num_key_value_heads", config.num_attention_heads)
    width = getattr(config, "head_dim", None) or config.hidden_size // config.num_attention_heads
    token_bytes = 2 * config.num_hidden_layers * heads * width * network.dtype.itemsize
    on_gpu = network.device.type == "cuda"
    return int((torch.cuda.mem_get_info()[0] / 2 if on_gpu else HOST_BYTES) / token_bytes)


def _most_tokens(writers: list[Writer]) -> int:
    own = sum(writer.last_position - len(writer.shared) for writer in writers)
    return own + sum(map(len, {writer.shared for writer in writers}))


def _write(writer: Writer, span: Span, logits: torch.Tensor) -> None:
    guesses = span.tokens[len(span.tokens) - span.scored + 1 :]
    for scores, guess in zip(logits, [*guesses, None], strict=True):
        if writer.write(scores) != guess or writer.done:
            break
    # The newest token has not been read yet, and wrong guesses are forgotten.
    span.memory.length -= span.memory.position - (len(writer.tokens) - 1)
