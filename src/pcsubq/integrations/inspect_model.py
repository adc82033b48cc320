"""Any model that Inspect AI knows, behind pcsubq's own model protocol."""

import asyncio
import json
from collections import defaultdict
from copy import copy
from hashlib import sha256

from inspect_ai.model import GenerateConfig, ModelOutput, ResponseSchema
from inspect_ai.model import Model as InspectModel
from inspect_ai.util import JSONSchema

from pcsubq.models.errors import CallFailed, ContentFiltered, PromptTooLong, ServerFault
from pcsubq.models.protocol import Reply, Request
from pcsubq.models.providers import Endpoint
from pcsubq.models.remote.responses import Response, read_failure
from pcsubq.models.thinking import split_thinking

REJECTED = (400, 413, 422)  # the statuses that find fault with one request


class SharedModel:
    """Asks each distinct request once, in the name of the first sample that needs it.

    A failure that concerns one request alone is raised as a `CallFailed` that is not fatal. Any
    other error is Inspect's own, and passes through.
    """

    def __init__(self, model: InspectModel) -> None:
        self._model = model
        self._turns: defaultdict[bytes, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._results: dict[bytes, Reply | CallFailed] = {}
        self._refused_schemas: set[str] = set()

    async def complete(self, request: Request) -> Reply:
        key = sha256(json.dumps([request.sample, request.schema, request.prompt]).encode()).digest()
        async with self._turns[key]:
            if key not in self._results:
                try:
                    self._results[key] = _reply(await self._generate(request))
                except (ContentFiltered, PromptTooLong) as lasting:
                    self._results[key] = lasting
        if isinstance(result := self._results[key], CallFailed):
            raise copy(result)
        return result

    async def _generate(self, request: Request) -> ModelOutput:
        schema = json.dumps(request.schema)
        if not request.schema or schema in self._refused_schemas:
            return await self._send(request, GenerateConfig())
        shape = ResponseSchema(
            name="answer", json_schema=JSONSchema.model_validate(request.schema), strict=True
        )
        try:
            return await self._send(request, GenerateConfig(response_schema=shape))
        except Exception as error:  # each provider raises its own kind
            if _status(error) not in REJECTED:
                raise
        output = await self._send(request, GenerateConfig())
        self._refused_schemas.add(schema)
        return output

    async def _send(self, request: Request, config: GenerateConfig) -> ModelOutput:
        try:
            # Inspect's cache knows nothing of sample numbers, and would make every vote the same.
            if request.sample:
                return await self._model.generate(request.prompt, config=config, cache=False)
            return await self._model.generate(request.prompt, config=config)
        except Exception as error:
            # Inspect knows only some servers' words for a long prompt or a filtered one.
            if (status := _status(error)) in REJECTED:
                said = getattr(error, "provider_message", None) or getattr(error, "message", "")
                response = Response(status, {}, json.dumps({"error": said}))
                where = Endpoint("server", self._model.name, "Inspect's provider")
                failure = read_failure(response, where, said)
                if isinstance(failure, ContentFiltered | PromptTooLong):
                    raise failure from error
            raise


def _status(error: Exception) -> int:
    status = getattr(error, "status_code", None) or getattr(error, "code", None)
    return status if isinstance(status, int) else 0


def _reply(output: ModelOutput) -> Reply:
    if output.empty or output.error:
        raise ServerFault(f"The model gave no reply: {output.error or 'the response is empty'}")
    if output.stop_reason == "content_filter":
        raise ContentFiltered("The provider's content filter withheld the reply.")
    written = output.usage.output_tokens if output.usage else 0
    if output.stop_reason == "model_length" and not written:
        raise PromptTooLong(f"The prompt is too long for the model's context: {output.completion}")
    cut_off = output.stop_reason in ("max_tokens", "model_length")
    reply = Reply(*split_thinking(output.completion), cut_off, reply_tokens=written)
    if reply.is_empty:
        raise ServerFault("The model gave an empty reply.")
    return reply
