"""Any model that Inspect AI knows, behind pcsubq's own model protocol."""

import asyncio
from collections import defaultdict
from hashlib import sha256

from inspect_ai.model import Model as InspectModel

from pcsubq.errors import ModelError
from pcsubq.models.protocol import Reply, Request
from pcsubq.models.thinking import split_thinking


class SharedModel:
    """Asks each distinct request once, in the name of the first sample that needs it."""

    def __init__(self, model: InspectModel) -> None:
        self._model = model
        self._turns: defaultdict[bytes, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._replies: dict[bytes, Reply] = {}

    async def complete(self, request: Request) -> Reply:
        key = sha256(f"{request.sample} {request.prompt}".encode()).digest()
        async with self._turns[key]:
            if key not in self._replies:
                self._replies[key] = await self._generate(request)
        return self._replies[key]

    async def _generate(self, request: Request) -> Reply:
        # Inspect's cache knows nothing of sample numbers, and would make every vote the same.
        if request.sample:
            output = await self._model.generate(request.prompt, cache=False)
        else:
            output = await self._model.generate(request.prompt)
        if output.empty or output.error or output.stop_reason in ("model_length", "content_filter"):
            raise ModelError(f"The model gave no reply: {output.error or output.completion}")
        text, thinking = split_thinking(output.completion)
        return Reply(text, thinking, cut_off=output.stop_reason == "max_tokens")
