"""A model behind an OpenAI-compatible API.

A request is one user turn, after any system prompt. It has no stop string and no prefilled answer,
which many models reject. What else a model takes can't be told from its name, so it is learned from
refusals.
"""

import json
import re
import time
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from textwrap import shorten
from typing import TYPE_CHECKING, Any

from pcsubq.models.arguments import body_fields
from pcsubq.models.errors import (
    CallFailed,
    ContentFiltered,
    PromptTooLong,
    RequestRejected,
    ServerFault,
    SettingRefused,
)
from pcsubq.models.notices import notify
from pcsubq.models.protocol import VOTE_TEMPERATURE, ModelSettings, Reply, Request
from pcsubq.models.providers import Endpoint
from pcsubq.models.remote.redaction import Redactor
from pcsubq.models.remote.responses import Response, read_failure
from pcsubq.models.sampling import request_seed
from pcsubq.models.usage import Usage, estimate_tokens

if TYPE_CHECKING:
    from pcsubq.models.remote.transport import Transport

LONGEST_QUOTE = 400
RAISE_CONTEXT = "for Ollama, start it with OLLAMA_CONTEXT_LENGTH=16384"
CONTEXT_UNIT = 1024  # a prompt that was cut down ends within a few tokens of a multiple of this
# Google's guide says that below their own temperature, 1, these models loop and reason worse.
OWN_TEMPERATURE = re.compile(r"gemini-([3-9]|\d\d\b|(pro|flash|flash-lite)-latest)", re.IGNORECASE)


class RemoteModel:
    def __init__(self, endpoint: Endpoint, settings: ModelSettings) -> None:
        self._endpoint = endpoint
        self._settings = settings
        self._redactor = Redactor(endpoint, settings)
        self._limit_parameter = endpoint.provider.limit_parameter
        self._arguments = body_fields(settings.model_args or {})
        self._refused: set[str] = set()
        if settings.temperature is None and OWN_TEMPERATURE.search(endpoint.model):
            self._refused.add("temperature")
        self._refused_schemas: set[str] = set()  # One may be too large, and the next one fine.
        self._said: set[str] = set()
        self._context: int | None = None  # in tokens; 0 where the server won't say

    @cached_property
    def _transport(self) -> "Transport":
        from pcsubq.models.remote.transport import Transport

        return Transport(self._endpoint, self._redactor)

    async def close(self) -> None:
        if "_transport" in vars(self):
            await self._transport.close()

    async def complete(self, request: Request) -> Reply:
        transport = self._transport
        with_schema = self._takes_schema(request)
        schema_failed = False
        while True:
            body = self._body(request, with_schema=with_schema and not schema_failed)
            started = time.perf_counter()
            response = await transport.post(body)
            seconds = time.perf_counter() - started
            if response.is_reply:
                break
            failure = self._failure(response, seconds)
            if self._learn(response, failure, body):
                continue
            if not _may_be_the_schema(response, failure, body):
                raise failure
            schema_failed = True
        if schema_failed:  # only now is it known that the schema was at fault
            self._refused_schemas.add(json.dumps(request.schema))
            self._say_once("refuses a JSON Schema, so the prompt alone asks for that format.")

        reply = self._reply(request, response, seconds)
        is_ollama = self._endpoint.provider_name == "ollama" or response.is_from_ollama
        if response.tokens() and await self._was_cut(request, reply.prompt_tokens, is_ollama):
            cut = PromptTooLong(
                f"{self._endpoint.url} read only {reply.prompt_tokens:,} tokens of the prompt, "
                f"which is too long for its context. Raise the context ({RAISE_CONTEXT}), "
                "or use fewer demonstrations (`shots=`)."
            )
            cut.billed = Usage.of(reply)
            raise cut
        if is_ollama and await self._outgrew_context(reply):
            self._say_once(
                f"has a context of {self._context:,} tokens, and replies that outgrow it count as "
                f"cut off. Raise it ({RAISE_CONTEXT})."
            )
            return replace(reply, cut_off=True)
        return reply

    def _takes_schema(self, request: Request) -> bool:
        if request.schema and not self._endpoint.provider.takes_schemas:
            self._say_once("ignores JSON Schemas, so the prompt alone asks for the format.")
            return False
        return bool(request.schema) and json.dumps(request.schema) not in self._refused_schemas

    def _body(self, request: Request, *, with_schema: bool) -> dict[str, Any]:
        settings, endpoint = self._settings, self._endpoint
        system = [{"role": "system", "content": settings.system}] if settings.system else []
        body: dict[str, Any] = {
            **self._arguments,
            "model": endpoint.model,
            "messages": [*system, {"role": "user", "content": request.prompt}],
            "temperature": settings.temperature or 0,
        }
        if settings.max_reply_tokens:
            body[self._limit_parameter] = settings.max_reply_tokens
        if endpoint.provider_name == "openrouter":  # or it cuts the middle out of a long prompt
            body["plugins"] = [{"id": "context-compression", "enabled": False}]
        if settings.reasoning_effort and endpoint.provider_name == "openrouter":
            body["reasoning"] = {"effort": settings.reasoning_effort}
        elif settings.reasoning_effort:
            body["reasoning_effort"] = settings.reasoning_effort
        if settings.temperature and not endpoint.provider.hosted:
            body["seed"] = request_seed(settings.seed, request)
        if with_schema:
            schema = {"name": "answer", "strict": True, "schema": request.schema}
            body["response_format"] = {"type": "json_schema", "json_schema": schema}
        return {name: value for name, value in body.items() if name not in self._refused}

    def _failure(self, response: Response, seconds: float) -> CallFailed:
        said = shorten(self._redactor.message(response.complaint[:100_000]), LONGEST_QUOTE)
        failure = read_failure(response, self._endpoint, said, self._settings.max_reply_tokens)
        if response.status == 200 and (response.tokens() or isinstance(failure, ContentFiltered)):
            failure.billed = Usage(1, *(response.tokens() or (0, 0)), seconds)
        return failure

    def _learn(self, response: Response, failure: CallFailed, body: dict[str, Any]) -> bool:
        """Whether the refusal shows a request that would do. A user's choice is never dropped."""
        if not isinstance(failure, RequestRejected):
            return False
        if "temperature" in body and response.mentions("temperature"):
            if self._settings.temperature not in (None, VOTE_TEMPERATURE):
                raise SettingRefused(f"{failure} Change `temperature=`, or leave it out.")
            self._refused.add("temperature")
            self._say_once("takes no temperature, so it samples at its own.")
            return True
        if "seed" in body and response.mentions(r"\bseed\b"):
            self._refused.add("seed")
            return True
        if "max_tokens" in body and response.mentions("max_completion_tokens"):
            self._limit_parameter = "max_completion_tokens"
            return True
        if "response_format" in body:
            return False  # The schema is suspected first, as a retry without it costs nothing.
        for name in self._arguments:
            if re.search(rf"\b{re.escape(name)}\b", response.complaint):
                raise SettingRefused(f"{failure} Change {name!r} in `model_args=`, or drop it.")
        if self._settings.system and response.mentions(r"\bsystem\b|developer instruction"):
            raise SettingRefused(f"{failure} Leave `system=` out.")
        if self._settings.reasoning_effort and response.mentions("reasoning|thinking"):
            raise SettingRefused(f"{failure} Change `reasoning_effort=`, or leave it out.")
        if self._settings.max_reply_tokens and response.mentions(r"max_\w*tokens"):
            raise SettingRefused(f"{failure} Change `max_reply_tokens=`, or leave it out.")
        return False

    def _reply(self, request: Request, response: Response, seconds: float) -> Reply:
        text, thinking = map(self._redactor.reply, response.text_and_thinking)
        tokens = response.tokens()
        if tokens is None:
            if not response.is_cut_off:
                self._say_once(
                    "doesn't count tokens, so they are estimated from the text's length."
                )
            # A reply that was cut off with nothing to show has spent its limit on thinking.
            written = estimate_tokens(text + thinking) or self._settings.max_reply_tokens or 0
            tokens = estimate_tokens(request.prompt), written
        return Reply(text, thinking, response.is_cut_off, *tokens, seconds)

    async def _was_cut(self, request: Request, tokens_read: int, is_ollama: bool) -> bool:
        """Ollama cuts a prompt down to its context and answers 200. Only the count shows it."""
        at_edge = tokens_read > 4 and (tokens_read + 2) % CONTEXT_UNIT <= 6
        if self._endpoint.provider.hosted or not (is_ollama or at_edge):
            return False
        if tokens_read < len(request.prompt.split()):  # a word is at least one token
            return True
        if not (at_edge and is_ollama):
            return False
        # The size may be chance. If it is the context's edge, a longer prompt counts no more.
        longer = self._body(Request(request.prompt + " and" * 32), with_schema=False)
        probe = await self._transport.post(longer | {self._limit_parameter: 1})
        counted = probe.tokens()
        return counted is not None and counted[0] <= tokens_read

    async def _outgrew_context(self, reply: Reply) -> bool:
        """When a reply fills the context, Ollama forgets part of the prompt and writes on."""
        used = reply.prompt_tokens + reply.reply_tokens
        if self._context is None and used > CONTEXT_UNIT:
            with suppress(CallFailed):  # the reply is in hand, and must not be lost to this
                loaded = await self._transport.get_from_root("/api/ps")
                self._context = loaded.context_of(self._endpoint.model) or 0
        return 0 < (self._context or 0) < used

    def _say_once(self, fact: str) -> None:
        if fact not in self._said:
            self._said.add(fact)
            notify(f"{self._settings.name} {fact}")


def _may_be_the_schema(response: Response, failure: CallFailed, body: dict[str, Any]) -> bool:
    """Servers refuse structured output in many ways, some of which don't name it."""
    named = response.mentions("response.format|schema|grammar|structured")
    suspect = isinstance(failure, RequestRejected) or (isinstance(failure, ServerFault) and named)
    return "response_format" in body and suspect
