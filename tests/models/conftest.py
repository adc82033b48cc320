import json

import httpx2
import pytest

from pcsubq.models import caller, throttle
from tests.support.server import completion


@pytest.fixture
def quick_retries(monkeypatch):
    monkeypatch.setattr(caller, "RETRY_DELAYS", (0.001,) * len(caller.RETRY_DELAYS))
    monkeypatch.setattr(throttle, "FIRST_PAUSE", 0.0005)


class Hosted:
    """Stands in for the network, below the client, so that no hosted provider is ever called."""

    def __init__(self):
        self.requests = []
        self.respond = lambda request: httpx2.Response(200, json=completion("Answer: 1"))

    @property
    def bodies(self):
        return [json.loads(request.content) for request in self.requests]


@pytest.fixture
def hosted(monkeypatch):
    network = Hosted()

    async def handle(_transport, request):
        network.requests.append(request)
        return network.respond(request)

    monkeypatch.setattr(httpx2.AsyncHTTPTransport, "handle_async_request", handle)
    for provider in ("openai", "anthropic", "gemini", "openrouter"):
        monkeypatch.setenv(f"{provider.upper()}_API_KEY", f"secret-of-{provider}")
    return network
