"""A real OpenAI-compatible HTTP server on the loopback address, whose replies a test decides."""

import json
import socket
import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from socketserver import StreamRequestHandler, ThreadingTCPServer
from threading import Event, Lock, Thread


@dataclass(frozen=True)
class Response:
    """A reply with this text, unless `body` (JSON data, text or bytes) takes its place."""

    text: str | None = ""
    status: int = 200
    headers: Mapping[str, str] = field(default_factory=dict)
    body: object = None
    delay: float = 0.0
    finish_reason: str = "stop"
    hang_up: bool = False  # close the connection without a word


@dataclass(frozen=True)
class Received:
    path: str
    headers: dict[str, str]  # names in lower case
    body: dict
    time: float

    @property
    def prompt(self):
        content = self.body["messages"][-1]["content"]
        return content if isinstance(content, str) else "".join(part["text"] for part in content)


class LoopbackServer:
    """`respond(prompt)` gives a text or a `Response`. It runs on the connection's own thread.

    With `whole_request=True` it is handed the `Received` instead. `record=False` keeps
    `requests` empty, for long runs; `count` and `most_at_once` are kept either way.
    """

    def __init__(self, respond, *, port=0, whole_request=False, record=True):
        self.respond = respond
        self.requests = []
        self.count = 0
        self.most_at_once = 0
        self._at_once = 0
        self._whole_request = whole_request
        self._record = record
        self._lock = Lock()
        self._closed = Event()
        self._connections = set()
        self._listener = _Listener(("127.0.0.1", port), _Connection)
        self._listener.owner = self
        self.port = self._listener.server_address[1]
        self.url = f"http://127.0.0.1:{self.port}/v1"

    @property
    def prompts(self):
        return [request.prompt for request in self.requests]

    def __enter__(self):
        Thread(target=self._listener.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.close()

    def close(self):
        """Die as a killed server does: open connections break, and new ones are refused."""
        self._listener.shutdown()
        self._listener.server_close()
        for connection in list(self._connections):
            with suppress(OSError):
                connection.shutdown(socket.SHUT_RDWR)
        self._closed.set()

    def _answer(self, request):
        with self._lock:
            self.count += 1
            self._at_once += 1
            self.most_at_once = max(self.most_at_once, self._at_once)
            if self._record:
                self.requests.append(request)
        try:
            response = self.respond(request if self._whole_request else request.prompt)
            response = Response(response) if isinstance(response, str) else response
            if response.delay:
                self._closed.wait(response.delay)
            return response
        finally:
            with self._lock:
                self._at_once -= 1


def completion(text, finish_reason="stop", prompt_tokens=10, **message):
    """The body of a reply. Further arguments become fields of its message."""
    reply_tokens = len(text or "") // 4 + 1
    message = {"role": "assistant", "content": text, **message}
    return {
        "id": "chatcmpl-0",
        "object": "chat.completion",
        "created": 0,
        "model": "loopback",
        "choices": [{"index": 0, "message": message, "finish_reason": finish_reason}],
        "usage": {
            "prompt_tokens": prompt_tokens,
            "completion_tokens": reply_tokens,
            "total_tokens": prompt_tokens + reply_tokens,
        },
    }


def _encode(response, request):
    body = response.body
    if body is None and response.status == 200:
        tokens = max(len(request.prompt) // 4, request.prompt.count(" ")) + 1
        body = completion(response.text, response.finish_reason, tokens)
    elif body is None:
        body = {"error": {"message": response.text or "Something went wrong."}}
    if not isinstance(body, str | bytes):
        body = json.dumps(body)
    body = body.encode() if isinstance(body, str) else body
    headers = {"Content-Type": "application/json", "Content-Length": len(body), **response.headers}
    head = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
    return f"HTTP/1.1 {response.status} Status\r\n{head}\r\n".encode() + body


class _Listener(ThreadingTCPServer):
    allow_reuse_address = True
    daemon_threads = True
    request_queue_size = 1024


class _Connection(StreamRequestHandler):
    """Reads HTTP by hand: http.server's parser would be most of a benchmark's time."""

    disable_nagle_algorithm = True

    def handle(self):
        owner = self.server.owner
        owner._connections.add(self.connection)
        try:
            with suppress(ConnectionError):
                while request := self._read():
                    response = owner._answer(request)
                    if response.hang_up:
                        break
                    self.wfile.write(_encode(response, request))
        finally:
            owner._connections.discard(self.connection)

    def _read(self):
        first = self.rfile.readline().split()
        headers = {}
        while line := self.rfile.readline().decode().strip():
            name, _, value = line.partition(":")
            headers[name.lower()] = value.strip()
        length = int(headers.get("content-length", 0))
        body = self.rfile.read(length)
        if not body or len(body) < length:
            return None
        return Received(first[1].decode(), headers, json.loads(body), time.monotonic())
