"""Replies and failures in the shapes that servers really send, over real HTTP."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pcsubq.models import errors
from pcsubq.models.protocol import VOTE_TEMPERATURE, ModelSettings, Reply, Request
from pcsubq.models.providers import Endpoint
from pcsubq.models.remote.responses import Response as Read
from pcsubq.models.remote.responses import read_failure
from pcsubq.models.store import ReplyStore
from pcsubq.models.thinking import split_thinking
from tests.models.calls import ask, ask_all, in_order, served
from tests.support.server import LoopbackServer, Response, completion

pytestmark = pytest.mark.usefixtures("quick_retries")


def failing(status, message, **fields):
    return Response(status=status, body={"error": {"message": message, **fields}})


def google(status, message, *details):
    error = {"code": status, "message": message, "details": details}
    return Response(status=status, body=[{"error": error}])


def uncounted(content, **message):
    """A 200 with no finish reason, and no tokens."""
    usage = {"prompt_tokens": 0, "completion_tokens": 0, "total_tokens": 0}
    return completion(content, None, **message) | {"usage": usage}


QUOTA = "You exceeded your current quota, please check your plan and billing details."
AT_ONCE = {
    errors.KeyRefused: [
        failing(401, "Incorrect API key provided", code="invalid_api_key"),
        google(400, "API key not valid. Please pass a valid API key."),
        Response(status=403, body="Forbidden"),
    ],
    errors.UnknownModel: [
        failing(404, "The model `m` does not exist", code="model_not_found"),
        failing(400, "m is not a valid model ID"),
        Response(status=404, body={"error": "model 'm' not found, try pulling it first"}),
        Response(status=404, body={"detail": "Not Found"}),
    ],
    errors.QuotaExhausted: [
        failing(429, QUOTA, code="insufficient_quota"),
        failing(402, "Insufficient credits"),
        failing(400, "Your credit balance is too low to access the Anthropic API."),
        failing(403, "Budget limit exceeded (monthly limit)."),
        failing(403, "Refused.", metadata={"limit_source": "openrouter_workspace_budget"}),
        failing(402, "Too costly.", metadata={"limit_source": "openrouter_credits"}),
        failing(429, "You have reached your API usage limits: ...", type="rate_limit_error"),
        failing(400, "You have reached your specified API usage limits."),
        failing(400, "You have reached your specified workspace API usage limits."),
        google(429, QUOTA, {"violations": [{"quotaId": "GenerateRequestsPerDayPerProject"}]}),
    ],
    errors.PromptTooLong: [
        failing(400, "This model's maximum context length is 4096 tokens."),
        failing(400, "request (9 tokens) exceeds the available context size (8 tokens)"),
        failing(400, "prompt is too long: 300000 tokens > 200000 maximum"),
        google(400, "The input token count (9) exceeds the maximum number of tokens allowed (8)."),
        failing(429, "Request too large for m on tokens per min", code="rate_limit_exceeded"),
        Response(status=413, body="<html>Too large</html>"),
    ],
    errors.ContentFiltered: [
        Response("Answer: 0", finish_reason="content_filter"),
        Response(body=completion(None, refusal="I can't help with that.")),
        Response(body={"choices": [{"finish_reason": "content_filter: PROHIBITED_CONTENT"}]}),
        failing(403, "Your input was flagged by moderation"),
    ],
    errors.ServerUnreachable: [Response(body="<!doctype html><p>Answer: 1"), Response(status=405)],
    errors.RequestRejected: [failing(400, "No."), Response(status=422, body={"detail": [{}]})],
    errors.RateLimited: [Response(status=429, headers={"Retry-After": "3600"})],
}
IN_FLIGHT = {
    "message": "Insufficient credits for this many requests at once.",
    "metadata": {"limit_source": "openrouter_in_flight_budget"},
}
MAY_PASS = [
    Response(status=500),
    Response(status=502, body="<html>Bad gateway</html>"),
    Response(status=408),
    Response(hang_up=True),
    Response(body=""),
    Response(body=b"\xff{"),
    Response(body={"choices": []}),
    Response(body={"choices": [{"message": None}]}),
    Response(body={"error": {"message": "Provider returned error", "code": 502}}),
    Response("Answer: 1", finish_reason="error"),
    Response(body=uncounted("")),
    Response(body=uncounted(None)),
    Response(body=uncounted("\n")),
    Response(body=uncounted("") | {"usage": {"prompt_tokens": 9, "completion_tokens": 0}}),
    Response(body=completion(None)),
    Response(body=completion({"answer": 1})),
    Response(body=completion([{"type": "image_url"}])),
    Response(body="not gzip", headers={"Content-Encoding": "gzip"}),
]


@pytest.mark.parametrize(
    ("kind", "response"), [(kind, each) for kind, forms in AT_ONCE.items() for each in forms]
)
def test_a_lasting_failure_is_named_and_not_retried(kind, response):
    with LoopbackServer(lambda _: response) as server:
        results, _ = ask_all(served(server), ["a", "b", "c"], concurrency=1)
    assert [type(result) for result in results] == [kind] * 3
    assert server.count == (1 if kind.fatal else 3)


@pytest.mark.parametrize("response", MAY_PASS)
def test_a_passing_fault_is_retried_a_few_times(response):
    with LoopbackServer(in_order(response, "fine", response)) as server:
        assert ask(served(server)).text == "fine"
        error = ask(served(server))
    assert type(error) is errors.ServerFault and not error.fatal
    assert server.count == 2 + 4


@pytest.mark.parametrize(
    ("response", "delay"),
    [
        (Read(429, {"retry-after": "7"}, ""), 7),
        (Read(429, {"retry-after": "7", "retry-after-ms": "250"}, ""), 0.25),
        (Read(429, {"retry-after": "Wed, 21 Oct 2015 07:28:00 GMT"}, ""), 0),
        (Read(429, {"retry-after": "soon"}, ""), None),
        (Read(429, {}, f'[{{"error": {{"message": "{QUOTA}", "retryDelay": "12s"}}}}]'), 12),
        (Read(429, {}, '{"error": {"message": "Please try again in 20ms."}}'), 0.02),
        (Read(200, {}, '{"error": {"message": "Slow down", "code": 429}}'), None),
        (Read(529, {}, ""), None),
        (Read(503, {"retry-after": "2"}, ""), 2),
        (Read(503, {}, '[{"error": {"message": "The model is overloaded."}}]'), None),
        (Read(402, {"retry-after": "3"}, json.dumps({"error": IN_FLIGHT})), 3),
    ],
)
def test_a_rate_limit_and_its_delay(response, delay):
    failure = read_failure(response, Endpoint("gemini", "m", "url"), "")
    assert type(failure) is errors.RateLimited and failure.delay == delay


@pytest.mark.parametrize(
    ("body", "text", "thinking", "cut_off"),
    [
        (completion("yes", reasoning="hm"), "yes", "hm", False),
        (completion("yes", reasoning_content="hm"), "yes", "hm", False),
        (completion("<think>hm</think>\n\nyes"), "yes", "hm", False),
        (completion(None, "length", reasoning="Answer: 1"), "", "Answer: 1", True),
        (completion("Answer: (A,", "length"), "Answer: (A,", "", True),
        (completion([{"type": "text", "text": "y"}, {"text": "es"}]), "yes", "", False),
        (completion(""), "", "", False),
        (completion(None, reasoning="hm"), "", "hm", False),
        (uncounted("Answer: 1 1 1 1"), "Answer: 1 1 1 1", "", True),
        (uncounted("", reasoning="hm hm"), "", "hm hm", True),
        ({"choices": [{"message": {"content": "yes"}}]}, "yes", "", False),
        (completion("half \ud83d"), "half ?", "", False),
        (completion("context length, rate limit"), "context length, rate limit", "", False),
    ],
)
def test_replies(body, text, thinking, cut_off):
    with LoopbackServer(lambda _: Response(body=body)) as server:
        reply = ask(served(server))
    assert (reply.text, reply.thinking, reply.cut_off) == (text, thinking, cut_off)


@pytest.mark.parametrize(
    ("content", "parts"),
    [
        (" plain ", (" plain ", "")),
        ("<think>Answer: 0", ("", "Answer: 0")),
        ("Answer: 0</think>Answer: 1", ("Answer: 1", "Answer: 0")),
        ("<think>a</think>b <think>c</think>d", ("b d", "a\nc")),
        ("<think>a</think>b</think>c", ("c", "a\nb")),
        ("<thought>a</thought>b", ("b", "a")),
    ],
)
def test_inline_thinking(content, parts):
    text, thinking = split_thinking(content)
    assert (text, thinking.split()) == (parts[0], parts[1].split())


FIELDS = ["choices", "message", "content", "error", "code", "prompt_tokens", "finish_reason"]
ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(max_size=3),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(FIELDS), inner),
)


@given(st.sampled_from([200, 400, 429, 500]), ANY_JSON, ANY_JSON)
def test_any_body_is_a_reply_or_a_named_failure(status, anything, message):
    for data in (anything, {"choices": [{"message": message}], "usage": anything}):
        response = Read(status, {}, json.dumps(data))
        assert all(count >= 0 for count in response.tokens() or ())
        if response.is_reply:
            assert all(isinstance(part, str) for part in response.text_and_thinking)
        else:
            failure = read_failure(response, Endpoint("server", "m", "url"), response.complaint)
            assert isinstance(failure, errors.CallFailed)


def test_an_empty_reply_is_charged_and_never_kept():
    empty = Response(body=completion(None))
    with LoopbackServer(in_order(*[empty] * 5, "fine")) as server, ReplyStore(None) as store:
        assert type(ask(served(server), store=store)) is errors.ServerFault
        assert ask(served(server), store=store).text == "fine"
        assert store.paid().calls == server.count == 6


def test_an_overloaded_server_is_waited_for():
    overloaded = google(503, "The model is overloaded. Please try again later.")
    with LoopbackServer(in_order(*[overloaded] * 7, "fine")) as server:
        assert ask(served(server)).text == "fine"


@pytest.mark.parametrize(
    "response",
    [
        failing(
            400,
            "Could not finish the message because max_tokens or model output limit was reached.",
        ),
        failing(500, "prediction aborted, token repeat limit reached"),
    ],
)
def test_an_error_that_means_a_cut_off_reply(response):
    with LoopbackServer(in_order(response, "fine")) as server, ReplyStore(None) as store:
        cut = ask(served(server, max_reply_tokens=50), store=store)
        assert (cut.text, cut.cut_off, cut.ran_away, cut.reply_tokens) == ("", True, None, 50)
        assert ask(served(server, max_reply_tokens=50), store=store) == cut
        assert ask(served(server, max_reply_tokens=500), store=store).text == "fine"


def test_a_reply_limit_that_overfills_the_context_is_named():
    said = "This model's maximum context length is 4096 tokens. However, you requested 5000 tokens."
    with LoopbackServer(lambda _: failing(400, said)) as server:
        limited, plain = ask(served(server, max_reply_tokens=4000)), ask(served(server))
    assert type(limited) is errors.PromptTooLong and "Lower `max_reply_tokens=`" in str(limited)
    assert "max_reply_tokens" not in str(plain)


@pytest.mark.parametrize(
    ("name", "temperature", "sent"),
    [
        ("gemini/gemini-3.1-pro-preview", None, None),
        ("gemini/gemini-flash-latest", None, None),
        ("openrouter/google/gemini-3.5-flash", None, None),
        ("gemini/gemini-3.1-pro-preview", 0, 0),
        ("gemini/gemini-2.5-flash", None, 0),
    ],
)
def test_gemini_3_keeps_its_own_temperature_by_default(hosted, name, temperature, sent):
    ask(ModelSettings(name, temperature=temperature))
    assert hosted.bodies[0].get("temperature") == sent


def test_missing_usage_is_estimated_and_said_once(capsys):
    body = completion("x" * 40) | {"usage": None}
    with LoopbackServer(lambda _: Response(body=body)) as server:
        _, usage = ask_all(served(server), ["a" * 400, "b" * 400])
    assert (usage.prompt_tokens, usage.reply_tokens) == (200, 20)
    assert capsys.readouterr().err.count("estimated") == 1


def test_thinking_that_only_the_total_shows_is_counted():
    usage = {"prompt_tokens": 10, "completion_tokens": 2, "total_tokens": 512}
    with LoopbackServer(lambda _: Response(body=completion("1") | {"usage": usage})) as server:
        assert ask(served(server)).reply_tokens == 502


def test_a_slow_reply_times_out_and_is_not_bought_again(monkeypatch):
    monkeypatch.setenv("PCSUBQ_TIMEOUT", "0.3")
    with LoopbackServer(lambda _: Response(delay=60)) as server:
        assert type(ask(served(server))) is errors.TimedOut
    assert server.count == 1


def rejecting(parameter, message, status=400):
    return lambda request: failing(status, message) if parameter in request.body else "fine"


NO_TEMPERATURE = rejecting("temperature", "Unsupported value: 'temperature' does not support 0")


@pytest.mark.parametrize("temperature", [None, VOTE_TEMPERATURE])
def test_a_default_temperature_is_dropped_where_refused(temperature, capsys):
    with LoopbackServer(NO_TEMPERATURE, whole_request=True) as server:
        replies, usage = ask_all(served(server, temperature=temperature), "abc", concurrency=1)
    assert [reply.text for reply in replies] == ["fine"] * 3
    assert (server.count, usage.calls) == (4, 3)
    assert "takes no temperature" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("respond", "settings", "option"),
    [
        (NO_TEMPERATURE, {"temperature": 0.2}, "`temperature=`"),
        (rejecting("model", "bad reasoning_effort"), {"reasoning_effort": "x"}, "_effort=`"),
        (rejecting("model", "max_tokens is too large"), {"max_reply_tokens": 9}, "_tokens=`"),
    ],
)
def test_the_users_own_setting_is_never_dropped(respond, settings, option):
    with LoopbackServer(respond, whole_request=True) as server:
        error = ask(served(server, **settings))
    assert type(error) is errors.SettingRefused and option in str(error)


def test_a_gateway_to_openai_gets_the_limit_by_its_new_name():
    respond = rejecting("max_tokens", "Use 'max_completion_tokens' instead.")
    with LoopbackServer(respond, whole_request=True) as server:
        assert ask(served(server, max_reply_tokens=9)).text == "fine"
    assert server.requests[-1].body["max_completion_tokens"] == 9


SHAPED = [Request(prompt, schema={"type": "object"}) for prompt in "ab"]


@pytest.mark.parametrize(("status", "message"), [(400, "Bad."), (500, "Can't parse grammar")])
def test_a_refused_schema_is_left_out_from_then_on(status, message):
    respond = rejecting("response_format", message, status)
    with LoopbackServer(respond, whole_request=True) as server:
        replies, _ = ask_all(served(server), SHAPED, concurrency=1)
    assert [reply.text for reply in replies] == ["fine", "fine"]
    formats = [request.body.get("response_format") for request in server.requests]
    assert formats[0]["json_schema"]["schema"] == {"type": "object"} and formats[1:] == [None] * 2


def test_one_refused_schema_leaves_the_others_in_use():
    def respond(request):
        return failing(400, "Too many enum values.") if "enum" in str(request.body) else "fine"

    with LoopbackServer(respond, whole_request=True) as server:
        ask_all(served(server), [Request("?", schema={"enum": [1]}), SHAPED[0]], concurrency=1)
    assert ["response_format" in sent.body for sent in server.requests] == [True, False, True]


def test_anthropic_is_said_to_ignore_schemas(hosted, capsys):
    ask_all(ModelSettings("anthropic/m"), SHAPED)
    assert not any("response_format" in body for body in hosted.bodies)
    assert capsys.readouterr().err.count("ignores JSON Schemas") == 1


def test_calls_that_crowd_a_shared_context_are_sent_again():
    crowded = failing(500, "Context size has been exceeded.")
    with LoopbackServer(in_order(crowded, "fine")) as server:
        assert ask(served(server)).text == "fine"


def test_the_words_of_the_provider_behind_openrouter_are_shown():
    failure = failing(400, "Provider returned error", metadata={"raw": "No such voice."})
    with LoopbackServer(lambda _: failure) as server:
        assert "No such voice." in str(ask(served(server)))


def test_a_schema_is_kept_where_it_was_not_at_fault():
    with LoopbackServer(lambda prompt: failing(400, "Bad.") if prompt == "a" else "{}") as server:
        (error, _), _ = ask_all(served(server), SHAPED, concurrency=1)
    assert type(error) is errors.RequestRejected
    assert "response_format" in server.requests[-1].body


def counting_up_to(context, **fields):
    """As Ollama does: it reads what fits, and answers 200. Here a word is two tokens."""
    return lambda prompt: Response(
        body=completion("Answer: 1", prompt_tokens=min(2 * len(prompt.split()), context)) | fields
    )


def test_ollama_is_known_behind_server_too():
    with LoopbackServer(counting_up_to(4096, system_fingerprint="fp_ollama")) as server:
        assert type(ask(served(server), "word " * 2100)) is errors.PromptTooLong


@pytest.mark.parametrize(
    ("provider", "words", "context", "cut"),
    [
        ("ollama", 5000, 4096, True),
        ("ollama", 5000, 3000, True),
        ("ollama", 2100, 4096, True),  # fewer words than the context has tokens
        ("ollama", 2048, 8192, False),  # a size that only looks like an edge
        ("ollama", 1500, 4096, False),
        ("server", 5000, 4096, True),
        ("server", 2048, 8192, False),
        ("server", 5000, 10, False),  # a server whose counts mean nothing
    ],
)
def test_a_silently_cut_prompt(provider, words, context, cut):
    with LoopbackServer(counting_up_to(context)) as server:
        result = ask(served(server, f"{provider}/m"), "word " * words)
    assert type(result) is (errors.PromptTooLong if cut else Reply)
