"""Chooses a reply's next token from the model's scores."""

import torch
from transformers import MinPLogitsWarper, TopKLogitsWarper, TopPLogitsWarper

from pcsubq.models.protocol import ModelSettings, Request
from pcsubq.models.sampling import request_seed

# In the order in which transformers applies them.
FILTERS = {"top_k": TopKLogitsWarper, "top_p": TopPLogitsWarper, "min_p": MinPLogitsWarper}


class Chooser:
    """Takes the likeliest token or, above temperature 0, draws one."""

    def __init__(self, settings: ModelSettings, request: Request) -> None:
        self._temperature = settings.temperature
        self._random = torch.Generator().manual_seed(request_seed(settings.seed, request))
        arguments = settings.model_args or {}
        self._filters = [  # As on servers, a top_k of 0 or -1 keeps every token.
            make(arguments[name]) for name, make in FILTERS.items() if arguments.get(name, 0) > 0
        ]

    def choose(self, logits: torch.Tensor) -> int:
        if not self._temperature:
            return int(logits.argmax())
        scores = (logits.float() - logits.max()).cpu()[None] / self._temperature
        for narrow in self._filters:
            scores = narrow(None, scores)
        return int(torch.multinomial(scores[0].softmax(0), 1, generator=self._random))
