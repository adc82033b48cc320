"""Writes replies one at a time with `generate`, for models whose attention can't be packed."""

from collections import deque
from threading import Event

import torch
from transformers import LogitsProcessorList, StoppingCriteriaList

from pcsubq.models.local.loading import Loaded
from pcsubq.models.local.writer import Writer


class InTurn:
    def __init__(self, model: Loaded, closing: Event) -> None:
        self._network = model.network
        self._closing = closing
        self._writers: deque[Writer] = deque()

    def add(self, writer: Writer) -> None:
        self._writers.append(writer)

    def step(self) -> None:
        writer = self._writers.popleft()

        def choose(_tokens: torch.Tensor, logits: torch.Tensor) -> torch.Tensor:
            only = torch.full_like(logits, -torch.inf)
            only[0, 0 if writer.done else writer.write(logits[0])] = 0
            return only

        def stop(tokens: torch.Tensor, _logits: torch.Tensor, **_: object) -> torch.Tensor:
            return torch.tensor([writer.done or self._closing.is_set()], device=tokens.device)

        prompt = torch.tensor([writer.tokens], device=self._network.device)
        self._network.generate(
            prompt,
            attention_mask=torch.ones_like(prompt),
            max_new_tokens=writer.last_position - writer.prompt_length,
            logits_processor=LogitsProcessorList([choose]),
            stopping_criteria=StoppingCriteriaList([stop]),
        )
