"""The model that strategies see. It pays for each distinct request once, and keeps the reply."""

import asyncio
import hashlib
import json
from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from pcsubq.errors import InputError
from pcsubq.models.caller import Caller
from pcsubq.models.errors import CallFailed, ServerUnreachable
from pcsubq.models.notices import notify
from pcsubq.models.protocol import ModelSettings, Reply, Request
from pcsubq.models.store import ReplyStore, StoreError, named
from pcsubq.models.usage import Budget, Usage

__all__ = ["Budget", "Session", "Usage"]


class Session:
    """Looks in the run's store, then in the user's cache, and only then makes a call.

    `identity` is everything but the request and the reply limit that can change a reply.
    Memory holds only the calls in flight: replies are remembered on disk.
    """

    def __init__(
        self,
        caller: Caller,
        identity: Mapping[str, object],
        settings: ModelSettings,
        store: ReplyStore,
        cache: ReplyStore | None,
    ) -> None:
        self._caller = caller
        self._identity = dict(identity)
        self._reply_limit = settings.max_reply_tokens
        self._in_process = settings.in_process
        self._store = store
        self._cache = cache
        self._in_flight: dict[str, asyncio.Task[Reply]] = {}
        self._reused = 0

    @property
    def usage(self) -> Usage:
        """What this session has paid for so far."""
        return replace(self._caller.usage, reused=self._reused)

    async def complete(self, request: Request) -> Reply:
        call = self._name(request, constrained=self._in_process and bool(request.schema))
        if call in self._in_flight:
            reply = await asyncio.shield(self._in_flight[call])
        elif stored := self._stored(call, request):
            reply = stored
        else:
            # A task of its own, so that a caller's cancelling loses no reply that others await.
            task = self._in_flight[call] = asyncio.create_task(self._buy(call, request))
            task.add_done_callback(partial(self._landed, call))
            return await asyncio.shield(task)
        self._reused += 1
        return reply

    async def close(self, *, interrupted: bool) -> None:
        """Send nothing more, and keep the replies that are on their way if that can be done."""
        hopeless = isinstance(self._caller.stopped, ServerUnreachable | StoreError)
        self._caller.stop(CallFailed("The connection to the model is closed."))
        calls = list(self._in_flight.values())
        if interrupted or hopeless:
            for call in calls:
                call.cancel()
        await asyncio.gather(*calls, return_exceptions=True)

    def _name(self, request: Request, *, constrained: bool) -> str:
        """Part of the stored format: a change here would hide every reply that users hold."""
        identity = self._identity | {"constrained": True} if constrained else self._identity
        about = json.dumps([identity, request.sample, request.schema], sort_keys=True)
        try:
            return hashlib.sha256(f"{about}\n{request.prompt}".encode()).hexdigest()[:32]
        except UnicodeEncodeError:
            raise InputError("The text holds bytes that are not valid Unicode.") from None

    def _stored(self, call: str, request: Request) -> Reply | None:
        find = partial(ReplyStore.find, reply_limit=self._reply_limit, in_process=self._in_process)
        reply = find(self._store, call)
        if reply is None and self._in_process and request.schema:
            # In format 1, hf/ was not held to the schema. Such a reply serves only its own run.
            reply = find(self._store, self._name(request, constrained=False))
        if reply is None and self._cache:
            reply = find(self._cache, call)
            if reply:
                self._store.save(request, reply, paid=False)
        return reply

    async def _buy(self, call: str, request: Request) -> Reply:
        try:
            reply = await self._caller.call(request, self._store.charge)
            reply = named(reply, call, self._reply_limit)
            try:
                self._store.save(request, reply, paid=True)
            finally:
                self._cache_reply(request, reply)
        except StoreError as error:
            self._caller.stop(error)  # any further reply would be paid for and lost
            raise
        return reply

    def _cache_reply(self, request: Request, reply: Reply) -> None:
        if self._cache:
            try:
                self._cache.save(request, reply, paid=True)
            except StoreError as error:
                notify(f"{error} Going on without the cache.")
                self._cache = None

    def _landed(self, call: str, task: asyncio.Task[Reply]) -> None:
        del self._in_flight[call]
        if not task.cancelled():
            task.exception()  # or asyncio would print a failure that no one is left to await
