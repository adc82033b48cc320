"""Keeps the server to its own page: no other site may call it, frame it or add to it."""

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

ADDRESS = "127.0.0.1"

_POLICY = (
    "default-src 'none'",
    "script-src 'self'",
    "style-src 'self'",
    "img-src 'self'",
    "connect-src 'self'",
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
    # The browser then refuses to take any string for markup, except in `dom.js` for a graph.
    "require-trusted-types-for 'script'",
    "trusted-types picture",
)
_HEADERS = {
    "Content-Security-Policy": "; ".join(_POLICY),
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",  # or a script could outlive the release that it belongs to
}


class OwnPageOnly:
    """Turns away any request that names another host, or that another site's page has sent."""

    def __init__(self, app: ASGIApp, port: int) -> None:
        self._app = app
        self._address = f"http://{ADDRESS}:{port}/"
        suffix = "" if port == 80 else f":{port}"
        self._hosts = {ADDRESS + suffix, "localhost" + suffix}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        refusal = PlainTextResponse(f"This server answers only its own page, {self._address}", 403)
        app = self._app if self._is_own(scope) else refusal
        await app(scope, receive, send_with_headers)

    def _is_own(self, scope: Scope) -> bool:
        headers = Headers(scope=scope)
        host = headers.get("host", "").lower()
        # A site can point a name of its own at this machine, but that name then shows here.
        if host not in self._hosts or headers.get("origin") not in (None, f"http://{host}"):
            return False
        follows_a_link = scope["path"] == "/" and headers.get("sec-fetch-dest") == "document"
        return follows_a_link or headers.get("sec-fetch-site") in (None, "none", "same-origin")
