"""Short ways for tests to put requests to a model."""

import asyncio

from pcsubq.models.connect import connect
from pcsubq.models.protocol import ModelSettings, Request


def served(server, name="server/m", **settings):
    return ModelSettings(name, server.url, **settings)


def ask_all(settings, requests, **options):
    """Each request's reply or error, all asked at once, and the session's usage."""
    requests = [Request(each) if isinstance(each, str) else each for each in requests]

    async def work():
        async with connect(settings, **options) as session:
            results = await asyncio.gather(*map(session.complete, requests), return_exceptions=True)
            return results, session.usage

    return asyncio.run(work())


def ask(settings, request="What causes what?", **options):
    """The reply, or the error."""
    return ask_all(settings, [request], **options)[0][0]


def in_order(*responses):
    """A responder that gives these, and then the last one for ever."""
    left = list(responses)
    return lambda _: left.pop(0) if len(left) > 1 else left[0]
