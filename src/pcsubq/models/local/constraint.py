"""Keeps a reply within a JSON Schema, token by token, with llguidance."""

from collections.abc import Mapping
from typing import Any

import torch
from llguidance import LLMatcher, LLTokenizer

from pcsubq.models.errors import RequestRejected


class Constraint:
    def __init__(self, vocabulary: LLTokenizer, schema: Mapping[str, Any]) -> None:
        grammar = LLMatcher.grammar_from_json_schema(
            dict(schema),
            # Spacing is fixed, so that a model can't run on in blanks. A keyword that no grammar
            # can hold, such as uniqueItems, is left to whoever reads the reply.
            overrides={
                "whitespace_flexible": False,
                "item_separator": ", ",
                "key_separator": ": ",
                "lenient": True,
            },
        )
        self._matcher = LLMatcher(vocabulary, grammar, log_level=0)
        self._check()

    @property
    def is_met(self) -> bool:
        """Whether the JSON value is whole, so that nothing more may follow."""
        return self._matcher.is_stopped()

    def narrow(self, logits: torch.Tensor) -> torch.Tensor:
        """The scores, with those of the tokens that can't come next at minus infinity."""
        allowed = torch.frombuffer(bytearray(self._matcher.compute_logit_bias()), dtype=torch.uint8)
        self._check()
        return logits.masked_fill(allowed[: len(logits)].to(logits.device) == 0, -torch.inf)

    def take(self, token: int) -> None:
        self._matcher.consume_token(token)
        self._check()

    def forced(self) -> list[int]:
        """The tokens that must come next, whatever the model's scores."""
        return self._matcher.compute_ff_tokens()

    def _check(self) -> None:
        if self._matcher.is_error():
            reason = self._matcher.get_error().strip().partition("\n")[0]
            raise RequestRejected(f"A reply can't be held to this JSON Schema: {reason}")
