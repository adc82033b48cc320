"""Starts the server on this machine's own address, and ends its workers when it stops."""

import asyncio
import errno
import mimetypes
import signal
import socket
import sys
from collections.abc import Callable, Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import uvicorn

from pcsubq.errors import InputError
from pcsubq.web.app import App
from pcsubq.web.guard import ADDRESS, OwnPageOnly

# Windows may have another type on record, and a browser runs a module only under this one.
mimetypes.add_type("text/javascript", ".js")


def serve(port: int, model: Mapping[str, Any] | None, on_ready: Callable[[str], None]) -> None:
    """Serve the page until Ctrl-C.

    Args:
        port: The port to listen on, or 0 for any that is free.
        model: The keywords that `ask` gets when the user calls for the model, if there is one.
        on_ready: Gets the page's address, once that can be opened.
    """
    with _listen(port) as listener:
        on_ready(f"http://{ADDRESS}:{listener.getsockname()[1]}/")
        asyncio.run(_Server(model, listener.getsockname()[1]).serve([listener]))


def _listen(port: int) -> socket.socket:
    try:
        listener = socket.create_server((ADDRESS, port))
    except OSError as error:
        is_busy = error.errno == errno.EADDRINUSE
        why = "is in use, perhaps by another pcsubq serve" if is_busy else "is not open to you"
        raise InputError(
            f'Port {port} {why}. Choose another with `port=`, or any free one with `port="0"`.'
        ) from error
    # asyncio does this only for sockets of its own. Without it, each event would wait 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


class _Server(uvicorn.Server):
    def __init__(self, model: Mapping[str, Any] | None, port: int) -> None:
        self._tables = TemporaryDirectory(prefix="pcsubq-", ignore_cleanup_errors=True)
        self._app = App(Path(self._tables.name), model)
        guarded = OwnPageOnly(self._app, port)
        super().__init__(
            uvicorn.Config(
                guarded,
                log_level="warning",
                lifespan="off",
                ws="none",
                proxy_headers=False,
                timeout_graceful_shutdown=2,
            )
        )

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        # Closing the terminal must delete the user's tables too, as Ctrl-C does.
        if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) == signal.SIG_DFL:
            signal.signal(signal.SIGHUP, self.handle_exit)
        for pool in self._app.pools:
            pool.open()
        await super().startup(sockets)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # The workers go first, since uvicorn waits for every open request, and those wait for them.
        await asyncio.gather(*(pool.close() for pool in self._app.pools))
        self._tables.cleanup()
        await super().shutdown(sockets)
