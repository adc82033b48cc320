"""Any model that Inspect AI knows, behind pcsubq's own model protocol."""

import asyncio
from collections import defaultdict
from hashlib import sha256

from inspect_ai.model import Model as InspectModel

from pcsubq.models.errors import CallFailed, ContentFiltered, PromptTooLong, ServerFault
from pcsubq.models.protocol import Reply, Request
from pcsubq.models.thinking import split_thinking


class SharedModel:
    """Asks each distinct request once, in the name of the first sample that needs it."""

    def __init__(self, model: InspectModel) -> None:
        self._model = model
        self._turns: defaultdict[bytes, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._replies: dict[bytes, Reply | CallFailed] = {}

    async def complete(self, request: Request) -> Reply:
        key = sha256(f"{request.sample} {request.prompt}".encode()).digest()
        async with self._turns[key]:
            if key not in self._replies:
                self._replies[key] = await self._generate(request)
        reply = self._replies[key]
        if isinstance(reply, CallFailed):
            raise reply
        return reply

    async def _generate(self, request: Request) -> Reply | CallFailed:
        # Inspect's cache knows nothing of sample numbers, and would make every vote the same.
        if request.sample:
            output = await self._model.generate(request.prompt, cache=False)
        else:
            output = await self._model.generate(request.prompt)
        if output.empty or output.error:
            return ServerFault(f"The model gave no reply: {output.error or 'it has no choices'}")
        if output.stop_reason == "model_length":
            return PromptTooLong(f"The prompt doesn't fit the model's context: {output.completion}")
        if output.stop_reason == "content_filter":
            return ContentFiltered(f"The provider's filter withheld the reply: {output.completion}")
        cut_off = output.stop_reason == "max_tokens"
        if not (output.completion.strip() or cut_off):
            return ServerFault("The model's reply is empty.")
        return Reply(*split_thinking(output.completion), cut_off=cut_off)
