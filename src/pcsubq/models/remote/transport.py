"""Sends one request through the `openai` SDK, with nothing on it that is meant for another host."""

import json
import logging
from collections.abc import Mapping
from functools import cached_property
from ssl import SSLContext

import httpx2
import openai

from pcsubq.models.errors import CallFailed, ServerFault, ServerUnreachable, TimedOut
from pcsubq.models.providers import Endpoint
from pcsubq.models.remote.redaction import Redactor
from pcsubq.models.remote.responses import Response

CONNECT_SECONDS = 10
_HTTP_LOG = logging.getLogger("httpx2")  # it logs each URL with its query, which may hold a key


class _ForeignClient(openai.AsyncOpenAI):
    """For every host but OpenAI's. The SDK's own headers hold settings from the environment."""

    @property
    def default_headers(self) -> dict[str, str | openai.Omit]:
        return {
            "Accept": "application/json",
            "Content-Type": "application/json",
            "User-Agent": "pcsubq",
        }


class Transport:
    """Each call in flight has a client, and so a connection, to itself.

    One shared pool would look over all of its connections for each request, and with dozens of
    them that costs more than the request does.
    """

    def __init__(self, endpoint: Endpoint, redactor: Redactor) -> None:
        self._endpoint = endpoint
        self._redactor = redactor
        self._clients: list[openai.AsyncOpenAI] = []
        self._idle: list[openai.AsyncOpenAI] = []
        self._options: openai.RequestOptions = {
            "headers": {"Authorization": endpoint.authorization or openai.omit},
            "params": dict(endpoint.query),
        }
        if endpoint.query:
            _HTTP_LOG.addFilter(self._redact)

    async def post(self, body: Mapping[str, object]) -> Response:
        # The SDK's typed method spends more time checking and building models than sending.
        content = json.dumps(body).encode()
        return await self._send("post", "/chat/completions", content=content)

    async def get_from_root(self, path: str) -> Response:
        """A page of the same server that lies beside /v1."""
        return await self._send("get", self._endpoint.url.removesuffix("/v1") + path)

    async def _send(self, method: str, url: str, **body: bytes) -> Response:
        client = self._idle.pop() if self._idle else self._new_client()
        try:
            send = getattr(client, method)
            response = await send(url, cast_to=httpx2.Response, options=self._options, **body)
        except openai.APIStatusError as error:
            response = error.response
        except openai.APIConnectionError as error:
            raise self._failure(error.__cause__ or error) from None
        finally:
            self._idle.append(client)
        return Response(response.status_code, response.headers, response.text)

    async def close(self) -> None:
        _HTTP_LOG.removeFilter(self._redact)
        for client in self._clients:
            await client.close()

    def _redact(self, record: logging.LogRecord) -> bool:
        record.msg, record.args = self._redactor.message(record.getMessage()), ()
        return True

    def _new_client(self) -> openai.AsyncOpenAI:
        endpoint = self._endpoint
        kind = openai.AsyncOpenAI if endpoint.provider_name == "openai" else _ForeignClient
        client = kind(
            api_key=endpoint.key or "none",  # given nothing, the SDK would take OpenAI's key
            base_url=endpoint.url,
            max_retries=0,
            timeout=httpx2.Timeout(endpoint.timeout, connect=CONNECT_SECONDS),
            http_client=self._new_connection(),
        )
        self._clients.append(client)
        return client

    def _new_connection(self) -> httpx2.AsyncClient:
        # A proxy only tunnels https. Over plain http it would read the key, even for localhost.
        proxied = self._endpoint.url.startswith("https:")
        try:
            return httpx2.AsyncClient(verify=self._tls, follow_redirects=False, trust_env=proxied)
        except (ImportError, ValueError, httpx2.InvalidURL):  # not quoted: it may hold a password
            raise ServerUnreachable(
                "Can't use the proxy in HTTPS_PROXY, HTTP_PROXY or ALL_PROXY. Write it like "
                "http://host:3128. A SOCKS proxy needs: pip install socksio"
            ) from None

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
