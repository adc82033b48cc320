"""Sends one request over HTTP, with nothing on it that is meant for another host."""

import json
import logging
from collections.abc import Mapping
from functools import cached_property
from ssl import SSLContext

import httpx2

from pcsubq.models.errors import CallFailed, ServerFault, ServerUnreachable, TimedOut
from pcsubq.models.providers import Endpoint
from pcsubq.models.remote.redaction import Redactor
from pcsubq.models.remote.responses import Response

CONNECT_SECONDS = 10
_HTTP_LOG = logging.getLogger("httpx2")  # it logs each URL with its query, which may hold a key


class Transport:
    """Each call in flight has a client, and so a connection, to itself.

    One shared pool would look over all of its connections for each request, and with dozens of
    them that costs more than the request does.
    """

    def __init__(self, endpoint: Endpoint, redactor: Redactor) -> None:
        self._endpoint = endpoint
        self._redactor = redactor
        self._clients: list[httpx2.AsyncClient] = []
        self._idle: list[httpx2.AsyncClient] = []
        self._headers = httpx2.Headers(
            {
                "Accept": "application/json",
                "Content-Type": "application/json",
                "User-Agent": "pcsubq",
                **dict(endpoint.headers),
            }
        )
        if endpoint.authorization:
            self._headers["Authorization"] = endpoint.authorization
        self._chat_url = self._address(f"{endpoint.url}/chat/completions")
        if endpoint.query:
            _HTTP_LOG.addFilter(self._redact)

    async def post(self, body: Mapping[str, object]) -> Response:
        return await self._send("POST", self._chat_url, json.dumps(body).encode())

    async def get_from_root(self, path: str) -> Response:
        """A page of the same server that lies beside /v1."""
        return await self._send("GET", self._address(self._endpoint.url.removesuffix("/v1") + path))

    def _address(self, url: str) -> httpx2.URL:
        try:
            return httpx2.URL(url).copy_merge_params(self._endpoint.query)
        except httpx2.InvalidURL:
            raise ServerUnreachable(f"{url} is not a usable address. Check `base_url=`.") from None

    async def _send(self, method: str, url: httpx2.URL, content: bytes | None = None) -> Response:
        client = self._idle.pop() if self._idle else self._new_client()
        try:
            response = await client.request(method, url, content=content)
        except (httpx2.HTTPError, OSError) as error:
            raise self._failure(error) from None
        finally:
            self._idle.append(client)
        return Response(response.status_code, response.headers, response.text)

    async def close(self) -> None:
        _HTTP_LOG.removeFilter(self._redact)
        for client in self._clients:
            await client.aclose()

    def _redact(self, record: logging.LogRecord) -> bool:
        record.msg, record.args = self._redactor.message(record.getMessage()), ()
        return True

    def _new_client(self) -> httpx2.AsyncClient:
        try:
            client = httpx2.AsyncClient(
                headers=self._headers,
                timeout=httpx2.Timeout(self._endpoint.timeout, connect=CONNECT_SECONDS),
                verify=self._tls,
                follow_redirects=False,
                # A proxy only tunnels https. Over plain http it would read the key.
                trust_env=self._endpoint.url.startswith("https:"),
            )
        except (ImportError, ValueError, httpx2.InvalidURL):  # not quoted: it may hold a password
            raise ServerUnreachable(
                "Can't use the proxy in HTTPS_PROXY, HTTP_PROXY or ALL_PROXY. Write it like "
                "http://host:3128. A SOCKS proxy needs: pip install socksio"
            ) from None
        self._clients.append(client)
        return client

    @cached_property
    def _tls(self) -> SSLContext:
        return httpx2.create_ssl_context()

    def _failure(self, error: BaseException) -> CallFailed:
        url = self._endpoint.url
        reason = self._redactor.message(str(error) or type(error).__name__).rstrip(".")
        if isinstance(error, httpx2.ConnectError | httpx2.ConnectTimeout | httpx2.ProxyError):
            advice = "your network" if self._endpoint.provider.hosted else "that the server is up"
            return ServerUnreachable(f"Can't connect to {url} ({reason}). Check {advice}.")
        if isinstance(error, httpx2.TimeoutException):
            return TimedOut(
                f"{url} sent no reply within {self._endpoint.timeout:g} s. "
                "PCSUBQ_TIMEOUT sets a longer wait, in seconds."
            )
        return ServerFault(f"The connection to {url} broke ({reason}).")
