"""From a model's settings to a `Session` that answers requests."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from typing import Any

from pcsubq.errors import InputError
from pcsubq.models.arguments import check_arguments
from pcsubq.models.caller import Backend, Caller
from pcsubq.models.local import weights
from pcsubq.models.local.model import LocalModel, check_local, chosen_precision
from pcsubq.models.notices import notify
from pcsubq.models.protocol import IN_PROCESS, ModelSettings
from pcsubq.models.providers import (
    PROVIDERS,
    check_key,
    check_values,
    find_endpoint,
    split_name,
)
from pcsubq.models.remote.model import RemoteModel
from pcsubq.models.remote.redaction import Redactor
from pcsubq.models.session import Session
from pcsubq.models.store import ReplyStore, StoreError, cache_path
from pcsubq.models.usage import Budget, Usage

__all__ = [
    "Budget",
    "Session",
    "Usage",
    "check_settings",
    "connect",
    "public_settings",
]

MOST_CONCURRENT = 1024


@asynccontextmanager
async def connect(
    settings: ModelSettings,
    *,
    concurrency: int = 8,
    cache: bool = True,
    store: ReplyStore | None = None,
    budget: Budget | None = None,
) -> AsyncIterator[Session]:
    """Open a session. No HTTP library or weights are loaded until a call must be made.

    `store` is a run's own record, which is searched before the user's cache. Leaving the block
    waits for the calls in flight and keeps their replies, except after Ctrl-C.
    """
    check_settings(settings)
    if not 1 <= concurrency <= MOST_CONCURRENT:
        raise InputError(f"`concurrency=` must be from 1 to {MOST_CONCURRENT}, not {concurrency}.")
    backend, identity = await _backend(settings)
    async with AsyncExitStack() as stack:
        stack.push_async_callback(backend.close)
        store = store or stack.enter_context(ReplyStore(None))
        shared = _open_cache(stack) if cache and _has_fixed_weights(settings) else None
        caller = Caller(backend, concurrency, budget or Budget(), store.paid())
        session = Session(caller, identity, settings, store, shared)
        interrupted = False
        try:
            yield session
        except BaseException as error:
            interrupted = not isinstance(error, Exception)
            raise
        finally:
            await session.close(interrupted=interrupted)


def check_settings(settings: ModelSettings) -> None:
    """Raise for settings that can't work, or a missing key. Nothing is sent."""
    check_values(settings)
    provider, model = split_name(settings.name)
    check_arguments(provider, settings)
    if provider == IN_PROCESS:
        check_local(model, settings)
    else:
        check_key(find_endpoint(settings))


def public_settings(settings: ModelSettings) -> dict[str, Any]:
    """The settings as they may be recorded: no login, query or other credential is in them."""
    provider, model = split_name(settings.name)
    endpoint = None if provider == IN_PROCESS else find_endpoint(settings)
    record: dict[str, Any] = {
        "name": settings.name,
        "base_url": endpoint.url if endpoint and settings.base_url else None,
        "temperature": settings.temperature,
        "max_reply_tokens": settings.max_reply_tokens,
        "reasoning_effort": settings.reasoning_effort,
        "seed": settings.seed,
        **Redactor(endpoint, settings).data(_additions(settings)),
    }
    if provider == IN_PROCESS and weights.is_folder(model):
        record["weights"] = weights.locate(model).fingerprint  # training changes them in place
    return record


async def _backend(settings: ModelSettings) -> tuple[Backend, dict[str, object]]:
    """The model, and all about it that belongs in the key of a stored reply."""
    provider, model = split_name(settings.name)
    identity: dict[str, object] = {
        "temperature": None if settings.temperature is None else float(settings.temperature),
        "reasoning_effort": settings.reasoning_effort,
        "seed": settings.seed,
        **_additions(settings),
    }
    if provider == IN_PROCESS:
        found = await asyncio.to_thread(weights.locate, model)
        identity |= {"weights": found.fingerprint, "precision": chosen_precision()}
        return LocalModel(found, settings), identity
    endpoint = find_endpoint(settings)
    return RemoteModel(endpoint, settings), identity | {"endpoint": endpoint.url, "model": model}


def _additions(settings: ModelSettings) -> dict[str, Any]:
    """These count only when set, so that keys and records made without them still match."""
    both = {"system": settings.system, "model_args": dict(settings.model_args or {})}
    return {name: value for name, value in both.items() if value}


def _has_fixed_weights(settings: ModelSettings) -> bool:
    """On a user's own server, weights change under one name, so replies stay in their run."""
    provider, _ = split_name(settings.name)
    return provider == IN_PROCESS or PROVIDERS[provider].hosted


def _open_cache(stack: AsyncExitStack) -> ReplyStore | None:
    try:
        return stack.enter_context(ReplyStore(cache_path()))
    except StoreError as error:
        notify(f"{error} Going on without the cache; PCSUBQ_CACHE_DIR moves it.")
        return None
