"""Inspect's own OpenAI-compatible provider behind `SharedModel`, over real HTTP."""

import asyncio

import pytest

pytest.importorskip("inspect_ai", reason="needs the inspect extra")

from inspect_ai.model import get_model

from pcsubq.integrations.inspect_model import SharedModel
from pcsubq.models import errors
from pcsubq.models.protocol import Request
from tests.support.server import LoopbackServer, Response, completion

SCHEMA = {"type": "object", "properties": {"answer": {"type": "string", "enum": ["0", "1"]}}}


def ask_in_turn(server, *requests):
    async def work():
        name = "openai-api/loopback/m"
        async with get_model(name, base_url=server.url, api_key="none", memoize=False) as model:
            shared = SharedModel(model)
            asked = (shared.complete(request) for request in requests)
            return [(await asyncio.gather(each, return_exceptions=True))[0] for each in asked]

    return asyncio.run(work())


def rejected(message, **fields):
    return Response(status=400, body={"error": {"message": message, **fields}})


@pytest.mark.parametrize(
    ("response", "kind", "calls"),
    [
        (Response("Answer: 0", finish_reason="content_filter"), errors.ContentFiltered, 2),
        (rejected("Too long.", code="context_length_exceeded"), errors.PromptTooLong, 2),
        (rejected("The request exceeds the available context size"), errors.PromptTooLong, 2),
        (Response(body=completion("", None) | {"usage": None}), errors.ServerFault, 3),
    ],
)
def test_one_requests_failure_is_not_fatal(response, kind, calls):
    with LoopbackServer(lambda prompt: response if prompt == "bad" else "fine") as server:
        *failures, reply = ask_in_turn(server, Request("bad"), Request("bad"), Request("good"))
    assert [type(failure) for failure in failures] == [kind] * 2 and not kind.fatal
    assert (reply.text, server.count) == ("fine", calls)


def test_a_refused_key_is_left_to_inspect():
    with LoopbackServer(lambda _: Response("Incorrect API key", 401)) as server:
        (error,) = ask_in_turn(server, Request("?", schema=SCHEMA))
    assert isinstance(error, Exception) and not isinstance(error, errors.CallFailed)


def test_the_schema_is_passed_on_and_tells_requests_apart():
    with LoopbackServer(lambda _: "fine") as server:
        ask_in_turn(server, Request("?", schema=SCHEMA), Request("?"))
    shaped, plain = (request.body.get("response_format") for request in server.requests)
    assert (shaped["json_schema"]["schema"], plain) == (SCHEMA, None)


def test_a_refused_schema_is_left_out_from_then_on():
    def respond(request):
        return rejected("Bad.") if "response_format" in request.body else "fine"

    with LoopbackServer(respond, whole_request=True) as server:
        replies = ask_in_turn(server, Request("a", schema=SCHEMA), Request("b", schema=SCHEMA))
    assert ([reply.text for reply in replies], server.count) == (["fine"] * 2, 3)
