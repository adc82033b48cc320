"""The in-process back end: a thread that loads the weights and then serves requests."""

import asyncio
import os
from concurrent.futures import Future
from importlib.util import find_spec
from pathlib import Path
from queue import SimpleQueue
from threading import Event, Lock, Thread

from pcsubq.errors import InputError, ModelError, missing_extra
from pcsubq.models.errors import LocalModelFailed, PromptTooLong, RequestRejected
from pcsubq.models.local.weights import Weights, check_name
from pcsubq.models.protocol import ModelSettings, Reply, Request

PRECISIONS = ("auto", "float32", "bfloat16", "float16")

Order = tuple[Request, Future[Reply]]


def check_local(name: str, settings: ModelSettings) -> None:
    if settings.base_url:
        raise InputError(
            "hf/ models run in this process and take no `base_url=`. "
            f'For a model on a server use `model="server/{name}"`.'
        )
    check_name(name)
    chosen_precision()
    if not all(map(find_spec, ("torch", "transformers", "llguidance"))):
        raise missing_extra("local", "Running an hf/ model")


def chosen_precision() -> str:
    precision = os.environ.get("PCSUBQ_DTYPE") or "auto"
    if precision not in PRECISIONS:
        raise InputError(f"PCSUBQ_DTYPE must be one of {', '.join(PRECISIONS)}.")
    return precision


class LocalModel:
    def __init__(self, weights: Weights, settings: ModelSettings) -> None:
        self._weights = weights
        self._settings = settings
        self._orders: SimpleQueue[Order | None] = SimpleQueue()  # None wakes the thread to end
        self._closing = Event()
        self._in_torch = Lock()
        # A daemon, so that Ctrl-C need not wait for a download.
        self._thread = Thread(target=self._work, name="pcsubq-model", daemon=True)

    async def complete(self, request: Request) -> Reply:
        if self._thread.ident is None:
            self._thread.start()
        reply: Future[Reply] = Future()
        self._orders.put((request, reply))
        return await asyncio.wrap_future(reply)

    async def close(self) -> None:
        self._closing.set()
        self._orders.put(None)
        with self._in_torch:  # Python can't exit safely while a thread is inside PyTorch
            pass

    def _work(self) -> None:
        taken: set[Future[Reply]] = set()
        try:
            folder = self._weights.fetch()
            with self._in_torch:
                if not self._closing.is_set():
                    self._serve(folder, taken)
        except Exception as error:
            failure = error if isinstance(error, ModelError | InputError) else self._broke(error)
            for reply in list(taken):
                reply.set_exception(failure)
            for _, reply in iter(self._orders.get, None):
                if reply.set_running_or_notify_cancel():
                    reply.set_exception(failure)

    def _serve(self, folder: Path, taken: set[Future[Reply]]) -> None:
        from pcsubq.models.local.attention import can_pack
        from pcsubq.models.local.batch import Batch
        from pcsubq.models.local.in_turn import InTurn
        from pcsubq.models.local.loading import load
        from pcsubq.models.local.writer import Writer

        settings = self._settings
        model = load(self._weights, folder, chosen_precision(), settings)
        work = Batch(model) if can_pack(model.network.config) else InTurn(model, self._closing)
        while not self._closing.is_set():
            # Wait only when there is nothing to do. Newcomers join between two steps.
            while not taken or not self._orders.empty():
                if (order := self._orders.get()) is None:
                    return
                request, reply = order
                if reply.set_running_or_notify_cancel():
                    taken.add(reply)
                    reply.add_done_callback(taken.discard)
                    try:
                        work.add(Writer(model, settings, request, reply))
                    except (PromptTooLong, RequestRejected) as error:
                        reply.set_exception(error)
            work.step()

    def _broke(self, error: Exception) -> LocalModelFailed:
        reason = f"{type(error).__name__}: {error}".partition("\n")[0]
        advice = " Lower `concurrency=`, or use a smaller model." * ("memory" in reason.lower())
        failure = LocalModelFailed(f"{self._weights.name} stopped ({reason}).{advice}")
        failure.__cause__ = error
        return failure
