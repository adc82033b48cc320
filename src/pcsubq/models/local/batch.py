"""Writes many replies at once. Each joins and leaves between two steps, so none waits on another.

A step also checks a few guessed tokens of each reply, which costs little while the batch is small.
A guess is kept only where the model would have chosen that token, so replies don't change.
"""

from collections import OrderedDict
from dataclasses import dataclass

import torch

from pcsubq.models.local.attention import Memory, Span, forward, use_packing
from pcsubq.models.local.linear import prepack
from pcsubq.models.local.loading import Loaded
from pcsubq.models.local.writer import Writer

READ_TOKENS = 512  # of prompts, in one step
SPARE_TOKENS = 12  # a step takes little longer with this many than with one
KEPT_PREFIX_TOKENS = 24_000
SHORTEST_PREFIX = 16


@dataclass(slots=True)
class _Row:
    writer: Writer
    memory: Memory


class Batch:
    def __init__(self, model: Loaded) -> None:
        use_packing(model.network)
        prepack(model.network)
        self._network = model.network
        self._rows: list[_Row] = []
        self._prefixes: OrderedDict[tuple[int, ...], Memory] = OrderedDict()

    def add(self, writer: Writer) -> None:
        prefix = self._prefix(writer.shared) if len(writer.shared) >= SHORTEST_PREFIX else None
        self._rows.append(_Row(writer, Memory(prefix)))

    @torch.inference_mode()
    def step(self) -> None:
        plan = sorted(self._plan(), key=lambda entry: id(entry[1].memory.prefix))
        logits = forward(self._network, [span for _, span in plan])
        for (writer, span), scores in zip(plan, logits, strict=True):
            if span.scored:
                _write(writer, span, scores)
        self._rows = [row for row in self._rows if not row.writer.done]

    def _prefix(self, tokens: tuple[int, ...]) -> Memory:
        prefix = self._prefixes.setdefault(tokens, Memory())
        self._prefixes.move_to_end(tokens)
        while len(self._prefixes) > 1 and sum(map(len, self._prefixes)) > KEPT_PREFIX_TOKENS:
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


def _write(writer: Writer, span: Span, logits: torch.Tensor) -> None:
    guesses = span.tokens[len(span.tokens) - span.scored + 1 :]
    for scores, guess in zip(logits, [*guesses, None], strict=True):
        if writer.write(scores) != guess or writer.done:
            break
    # The newest token has not been read yet, and wrong guesses are forgotten.
    span.memory.length -= span.memory.position - (len(writer.tokens) - 1)
