"""Named datasets, downloaded by the Hub's real client from a server on this machine."""

import hashlib
import json
import os
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest

from tests.support.command import pcsubq
from tests.support.shared import shared_file

REVISION = "42ba12c769e11ff6427c9f52d7db58e3f9bf3e53"
FOLDER = f"/datasets/causal-nlp/corr2cause/resolve/{REVISION}/"


@contextmanager
def hub(files, home):
    """Serves `files` at the pinned revision. Yields an environment, and the paths asked for."""
    asked = []

    class Handler(BaseHTTPRequestHandler):
        def do_HEAD(self):
            asked.append(self.path)
            body = files.get(self.path.removeprefix(FOLDER), b"")
            self.send_response(200 if body else 404)
            self.send_header("X-Repo-Commit", REVISION)
            self.send_header("ETag", f'"{hashlib.sha256(body).hexdigest()}"')
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            return body

        def do_GET(self):
            self.wfile.write(self.do_HEAD())

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        environment = {name: value for name, value in os.environ.items() if name[:3] != "HF_"}
        environment |= {
            "HF_ENDPOINT": f"http://127.0.0.1:{server.server_port}",
            "HF_HOME": str(home),
            "HF_HUB_DISABLE_TELEMETRY": "1",
            "NO_PROXY": "127.0.0.1",
        }
        try:
            yield environment, asked
        finally:
            server.shutdown()


@pytest.mark.parametrize(
    ("name", "on_hub", "served", "same_as"),
    [
        ("corr2cause", "test.csv", "v2_test.csv", "v2_test.csv"),
        ("corr2cause-v1", *["perturbation_by_paraphrasing_test.csv"] * 2, "v1_test.csv"),
        ("corr2cause-renamed", *["perturbation_by_refactorization_test.csv"] * 3),
    ],
)
def test_a_split_is_downloaded_once(tmp_path, name, on_hub, served, same_as):
    wrong = json.loads(shared_file("corr2cause/wrong_labels.json").read_text())[same_as]
    files = {on_hub: shared_file(f"corr2cause/{served}").read_bytes()}
    with hub(files, tmp_path) as (environment, asked):
        first = pcsubq("audit", name, "--json", env=environment)
        assert [row["index"] for row in json.loads(first.stdout)["wrong"]] == wrong
        assert FOLDER + on_hub in asked
        asked.clear()
        assert pcsubq("audit", name, "--json", env=environment).stdout == first.stdout
        assert not asked


def test_a_failed_download_says_what_to_do(tmp_path):
    with hub({}, tmp_path) as (environment, _):
        result = pcsubq("audit", "corr2cause", env=environment)
    assert result.returncode == 2
    assert "Couldn't download corr2cause" in result.stderr
    assert "Traceback" not in result.stderr
