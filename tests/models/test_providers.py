"""What is sent to each provider, and what never is."""

import logging
import subprocess
import sys
from base64 import b64encode

import httpx2
import pytest

from pcsubq.errors import InputError
from pcsubq.models.connect import check_settings, public_settings
from pcsubq.models.errors import KeyRefused, ServerUnreachable
from pcsubq.models.protocol import ModelSettings, Request
from pcsubq.models.store import ReplyStore, cache_path
from tests.models.calls import ask, served
from tests.support.server import LoopbackServer, Response, completion

OPENAI_SETTINGS = {
    "OPENAI_API_KEY": "secret-of-openai",
    "OPENAI_ADMIN_KEY": "secret-of-openai-admin",
    "OPENAI_ORG_ID": "secret-of-openai-org",
    "OPENAI_PROJECT_ID": "secret-of-openai-project",
    "OPENAI_CUSTOM_HEADERS": "X-Team: secret-of-openai-team\nAuthorization: secret-of-openai-auth",
}


@pytest.fixture
def openai_settings(monkeypatch):
    for name, value in OPENAI_SETTINGS.items():
        monkeypatch.setenv(name, value)


@pytest.mark.parametrize(
    ("provider", "url", "limit"),
    [
        ("openai", "https://api.openai.com/v1", "max_completion_tokens"),
        ("anthropic", "https://api.anthropic.com/v1", "max_tokens"),
        ("gemini", "https://generativelanguage.googleapis.com/v1beta/openai", "max_tokens"),
        ("openrouter", "https://openrouter.ai/api/v1", "max_tokens"),
        ("ollama", "http://localhost:11434/v1", "max_tokens"),
    ],
)
def test_request_is_one_user_turn_with_one_limit(hosted, provider, url, limit):
    reply = ask(ModelSettings(f"{provider}/a/b:c", max_reply_tokens=99), "Why?")
    (request,) = hosted.requests
    assert reply.text == "Answer: 1"
    assert str(request.url) == f"{url}/chat/completions"
    key = None if provider == "ollama" else f"Bearer secret-of-{provider}"
    assert request.headers.get("authorization") == key
    turn = {"role": "user", "content": "Why?"}
    body = {"model": "a/b:c", "messages": [turn], "temperature": 0, limit: 99}
    if provider == "openrouter":
        body["plugins"] = [{"id": "context-compression", "enabled": False}]
    assert hosted.bodies == [body]


@pytest.mark.parametrize(
    ("provider", "sent"),
    [("openai", {"reasoning_effort": "low"}), ("openrouter", {"reasoning": {"effort": "low"}})],
)
def test_reasoning_effort(hosted, provider, sent):
    ask(ModelSettings(f"{provider}/m", reasoning_effort="low"))
    assert sent.items() <= hosted.bodies[0].items()


def test_openai_gets_its_own_settings(hosted, openai_settings):
    ask(ModelSettings("openai/m"))
    headers = hosted.requests[0].headers
    assert headers["authorization"] == "Bearer secret-of-openai"
    assert headers["openai-organization"] == "secret-of-openai-org"
    assert headers["openai-project"] == "secret-of-openai-project"
    assert headers["x-team"] == "secret-of-openai-team"


@pytest.mark.parametrize("provider", ["anthropic", "gemini", "openrouter", "ollama"])
def test_no_other_provider_gets_them(hosted, openai_settings, monkeypatch, provider):
    monkeypatch.setenv("OPENAI_BASE_URL", "http://127.0.0.1:1/v1")
    monkeypatch.setenv("PCSUBQ_API_KEY", "secret-of-server")
    ask(ModelSettings(f"{provider}/m"))
    (request,) = hosted.requests
    secrets = [value for value in request.headers.values() if "secret" in value]
    assert secrets == ([] if provider == "ollama" else [f"Bearer secret-of-{provider}"])
    assert request.url.host != "127.0.0.1"


@pytest.mark.parametrize("key", [None, "own-key"])
def test_a_server_gets_only_its_own_key(openai_settings, monkeypatch, key):
    if key:
        monkeypatch.setenv("PCSUBQ_API_KEY", f" {key}\n")
    with LoopbackServer(str) as server:
        ask(served(server))
    (request,) = server.requests
    assert "secret" not in repr(request)
    assert request.headers.get("authorization") == (key and f"Bearer {key}")


@pytest.mark.parametrize("status", [301, 302, 307, 308])
def test_a_redirect_is_not_followed(hosted, openai_settings, status):
    hosted.respond = lambda _: httpx2.Response(status, headers={"Location": "http://127.0.0.1/"})
    error = ask(ModelSettings("openai/m"))
    assert isinstance(error, ServerUnreachable) and "redirects" in str(error)
    assert [request.url.host for request in hosted.requests] == ["api.openai.com"]


def test_an_echoed_key_reaches_no_message_or_file(hosted, openai_settings, tmp_path):
    def echo(request):
        return " ".join(request.headers.values())

    hosted.respond = lambda request: httpx2.Response(401, json={"error": echo(request)})
    error = ask(ModelSettings("openai/m"))
    assert isinstance(error, KeyRefused) and "[redacted]" in str(error)
    assert "secret" not in str(error)

    hosted.respond = lambda sent: httpx2.Response(
        200, json=completion(echo(sent), reasoning=echo(sent))
    )
    with ReplyStore(tmp_path / "run") as store:
        assert "[redacted]" in ask(ModelSettings("openai/m"), store=store).thinking
    for path in (tmp_path / "run", cache_path()):
        assert b"[redacted]" in path.read_bytes() and b"secret" not in path.read_bytes()


def test_credentials_in_a_url_are_sent_and_never_shown():
    def echo(request):
        return Response(f"{request.path} {request.headers} for ann:p@ss", status=401)

    with LoopbackServer(echo, whole_request=True) as server:
        url = server.url.replace("//", "//ann:p%40ss@") + "/?token=t0k/en"
        settings = ModelSettings("server/m", url)
        error = ask(settings)
    login = b64encode(b"ann:p@ss").decode()
    assert server.requests[0].headers["authorization"] == f"Basic {login}"
    assert server.requests[0].path == "/v1/chat/completions?token=t0k%2Fen"
    assert public_settings(settings)["base_url"] == server.url
    shown = f"{error} {settings} {public_settings(settings)} {ask(settings)}"
    for secret in ("ann:", "p@ss", "p%40ss", "t0k", login):
        assert secret not in shown


def test_a_key_in_the_query_reaches_no_log(caplog):
    caplog.set_level(logging.DEBUG)
    with LoopbackServer(str) as server:
        ask(ModelSettings("server/m", f"{server.url}?key=secret-in-query"))
    assert "secret-in-query" in server.requests[0].path
    assert "/chat/completions?key=" in caplog.text and "secret" not in caplog.text


def test_plain_http_goes_through_no_proxy(monkeypatch):
    monkeypatch.setenv("PCSUBQ_API_KEY", "secret-of-server")
    with LoopbackServer(str) as proxy, LoopbackServer(str) as server:
        monkeypatch.setenv("http_proxy", proxy.url.removesuffix("/v1"))
        monkeypatch.setenv("no_proxy", "")
        ask(served(server))
    assert (proxy.count, server.count) == (0, 1)


def test_an_unusable_proxy_is_named_without_its_password(hosted, monkeypatch):
    monkeypatch.setenv("https_proxy", "gopher://user:secret@127.0.0.1")
    monkeypatch.setenv("no_proxy", "")
    error = ask(ModelSettings("openai/m"))
    assert "HTTPS_PROXY" in str(error) and "secret" not in str(error)


def test_a_placeholder_key_leaves_replies_alone(monkeypatch):
    monkeypatch.setenv("PCSUBQ_API_KEY", "1")
    with LoopbackServer(lambda _: "Answer: 1") as server:
        assert ask(served(server)).text == "Answer: 1"


@pytest.mark.parametrize(
    ("settings", "environment", "message"),
    [
        (ModelSettings("gpt-4o"), {}, "PROVIDER/NAME"),
        (ModelSettings("openai/"), {}, "PROVIDER/NAME"),
        (ModelSettings("Qwen/Qwen3-8B"), {}, "PROVIDER/NAME"),
        (ModelSettings("http://me:hidden@127.0.0.1/v1"), {}, "not a URL"),
        (ModelSettings("openai/m"), {"OPENAI_API_KEY": "hidden\nkey"}, "line break"),
        (ModelSettings("openai/m"), {"OPENAI_ORG_ID": "hidden é"}, "OPENAI_ORG_ID"),
        (ModelSettings("anthropic/m", "http://127.0.0.1/v1"), {}, "server/m"),
        (ModelSettings("anthropic/m", reasoning_effort="low"), {}, "ignores"),
        (ModelSettings("openai/m"), {"OPENAI_BASE_URL": "http://hidden@127.0.0.1"}, "server/m"),
        (ModelSettings("openai/m"), {"OPENAI_BASE_URL": "https://api.openai.com.test"}, "server/m"),
        (ModelSettings("server/m"), {}, "base_url="),
        (ModelSettings("server/m", "localhost:8000"), {}, "not a usable address"),
        (ModelSettings("server/m", "http://me:hidden@127.0.0.1:port"), {}, "not a usable"),
        (ModelSettings("server/m", "http://me:12/hidden@127.0.0.1"), {}, "percent-encoded"),
        (ModelSettings("ollama/m"), {"PCSUBQ_TIMEOUT": "soon"}, "seconds"),
        (ModelSettings("ollama/m", temperature=float("nan")), {}, "temperature"),
        (ModelSettings("ollama/m", max_reply_tokens=0), {}, "reply limit"),
        (ModelSettings("hf/a/b", "http://127.0.0.1/v1"), {}, "server/a/b"),
        (ModelSettings("hf/./no-such-folder"), {}, "no folder"),
        (ModelSettings("hf/a/b"), {"PCSUBQ_DTYPE": "int3"}, "float32"),
    ],
)
def test_bad_settings_are_refused(monkeypatch, settings, environment, message):
    for name, value in environment.items():
        monkeypatch.setenv(name, value)
    with pytest.raises(InputError, match=message) as refusal:
        check_settings(settings)
    assert "hidden" not in str(refusal.value)


def test_a_missing_key_is_named_and_no_other_stands_in(monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "k")
    with pytest.raises(KeyRefused, match="Set GEMINI_API_KEY"):
        check_settings(ModelSettings("gemini/m"))


@pytest.mark.parametrize(
    ("loaded", "cut_off"),
    [
        (
            [
                {"name": "other", "context_length": 9000},
                {"name": "m:latest", "context_length": 4096},
            ],
            True,
        ),
        ([{"name": "m:latest", "context_length": 8192}], False),
        (None, False),
    ],
)
def test_a_reply_that_outgrew_ollamas_context_is_cut_off(hosted, loaded, cut_off):
    long = completion("word " * 2000 + "Answer: 1", prompt_tokens=2000)
    bodies = {"/api/ps": {"models": loaded}, "/v1/chat/completions": long}
    hosted.respond = lambda request: httpx2.Response(200, json=bodies[request.url.path])
    assert ask(ModelSettings("ollama/m")).cut_off == cut_off


def test_openai_base_url_may_name_openai(hosted, monkeypatch):
    monkeypatch.setenv("OPENAI_BASE_URL", "https://api.openai.com/v1/")
    assert ask(ModelSettings("openai/m")).text == "Answer: 1"


@pytest.mark.parametrize(
    ("provider", "path"), [("server", "/v1/"), ("server", "/v1/chat/completions"), ("ollama", "")]
)
def test_addresses_as_people_paste_them(provider, path):
    with LoopbackServer(str) as server:
        ask(ModelSettings(f"{provider}/m", server.url.removesuffix("/v1") + path))
    assert server.requests[0].path == "/v1/chat/completions"


def test_samples_on_a_server_are_seeded_apart():
    with LoopbackServer(str) as server:
        for seed, sample in [(0, 0), (0, 1), (1, 0), (0, 0)]:
            ask(served(server, temperature=0.7, seed=seed), Request("Why?", sample))
    seeds = [request.body["seed"] for request in server.requests]
    assert len(set(seeds)) == 3 and seeds[0] == seeds[3]


def test_a_cached_reply_needs_no_http_library(hosted):
    ask(ModelSettings("openai/m"))
    script = """
import sys
sys.modules["httpx2"] = None  # so that no call can be made
from pcsubq.models.protocol import ModelSettings
from tests.models.calls import ask
print(ask(ModelSettings("openai/m")).text)
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "Answer: 1\n"
