"""`pcsubq serve` over HTTP: whom it answers, what it reads, and how it starts and stops."""

import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import httpx2
import psutil
import pytest

from pcsubq.web import uploads
from pcsubq.web.work import LONGEST_TEXT
from tests.support.command import pcsubq
from tests.support.served_page import served_page
from tests.support.server import Response
from tests.web.conftest import KEY
from tests.web.slow import comes_to_rest, is_working, slow_premise, wait_for_search

SAMPLE = {"key": "sample", "name": "sample"}


@pytest.fixture
def client(server):
    with httpx2.Client(base_url=server.url, timeout=60, trust_env=False) as client:
        yield client


def events(client, path, **work):
    """The last event of each kind."""
    lines = client.post(path, json=work).text.splitlines()
    return {event["event"]: event for event in map(json.loads, lines)}


def upload(client, name, content):
    return {"key": client.post("tables", params={"name": name}, content=content).json()["key"]}


def test_it_listens_on_the_loopback_address_alone(server):
    sockets = psutil.Process(server.process.pid).net_connections()
    listening = [tuple(each.laddr) for each in sockets if each.status == psutil.CONN_LISTEN]
    assert listening == [("127.0.0.1", server.port)]


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({}, 200),
        ({"Origin": "http://127.0.0.1:{port}", "Sec-Fetch-Site": "same-origin"}, 200),
        ({"Host": "localhost:{port}", "Origin": "http://localhost:{port}"}, 200),
        ({"Host": "example.test:{port}"}, 403),
        ({"Host": "example.test:{port}", "Origin": "http://example.test:{port}"}, 403),
        ({"Origin": "http://example.test"}, 403),
        ({"Origin": "http://127.0.0.1"}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec-Fetch-Site": "cross-site"}, 403),
        ({"Sec-Fetch-Site": "same-site"}, 403),
    ],
)
def test_it_answers_only_its_own_page(server, client, headers, status):
    headers = {name: value.format(port=server.port) for name, value in headers.items()}
    assert client.post("read", json={"text": "A -> B"}, headers=headers).status_code == status
    assert client.get("setup", headers=headers).status_code == status


def test_a_link_opens_the_page_but_no_site_may_frame_it(client):
    link = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}
    page = client.get("", headers=link)
    assert page.status_code == 200
    policy = page.headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy and "frame-ancestors 'none'" in policy
    assert "unsafe" not in policy
    assert client.get("", headers=link | {"Sec-Fetch-Dest": "iframe"}).status_code == 403


def test_no_path_that_a_request_names_is_read(client, tmp_path):
    knowledge, table = tmp_path / "known.txt", tmp_path / "own.csv"
    knowledge.write_text("exercise was randomly assigned.")
    table.write_text("first,second\n1,2\n")
    assert "verdict" not in events(client, "answer", text=str(knowledge))
    assert "verdict" not in events(client, "answer", text=str(knowledge), table=SAMPLE)
    read = events(client, "read", text=str(knowledge), columns=["exercise"])["reading"]
    assert [each["taken"] for each in read["sentences"]] == ["in_doubt"]
    by_path = events(client, "columns", table={"key": str(table), "name": str(table)})
    assert "Choose the file again" in by_path["failure"]["message"]
    assert client.get("static/%2e%2e/app.py").status_code == 404


def test_a_file_is_known_by_its_key_and_spoken_of_by_its_name(client, tmp_path):
    name = str(tmp_path / "one.csv")
    table = upload(client, name, b"only\n1\n2\n") | {"name": "one.csv"}
    assert not Path(name).exists()
    message = events(client, "columns", table=table)["failure"]["message"]
    assert message == "one.csv has only one column."


@pytest.mark.anyio
@pytest.mark.parametrize("anyio_backend", ["asyncio"])
async def test_uploads_keep_to_their_limits(tmp_path, monkeypatch):
    async def chunks(count):
        for _ in range(count):
            yield bytes(500_000)

    monkeypatch.setattr(uploads, "LARGEST_MEGABYTES", 1)
    kept = uploads.Uploads(tmp_path)
    with pytest.raises(uploads.LimitError, match="takes a table of up to"):
        await kept.add("large.csv", chunks(3))
    assert list(tmp_path.iterdir()) == []
    keys = [await kept.add("a.csv", chunks(2)) for _ in range(uploads.MOST_KEPT + 1)]
    assert sorted(map(str, tmp_path.iterdir())) == sorted(map(kept.source, keys[1:]))


def test_a_further_question_about_a_table_takes_no_new_search(server, client):
    def stages(question):
        work = {"table": SAMPLE | {"without": ["region"]}, "question": question}
        return client.post("answer", json=work).text

    assert comes_to_rest(server)
    assert "Searching resamples" in stages("Does blood pressure cause artery damage?")
    further = stages("Does artery damage cause salt?")
    assert '"never"' in further and "Searching resamples" not in further


def test_bad_requests_get_a_reason(client):
    too_long = events(client, "read", text="A" * (LONGEST_TEXT + 1))
    assert "takes up to 200,000 characters" in too_long["failure"]["message"]
    assert "closed" in events(client, "answer", closed="perhaps")["failure"]["message"]
    assert client.post("answer", content=b"{").status_code == 400
    assert client.post("answer", content=bytes(30 * LONGEST_TEXT)).status_code == 413


def test_no_key_reaches_the_page(client, model):
    model.respond = lambda _: Response(f"The key {KEY} is not valid.", status=401)
    failed = events(client, "model/start", text="A is linked to B.", question="Does A cause B?")
    assert model.requests[-1].headers["authorization"] == f"Bearer {KEY}"
    assert "401" in failed["failure"]["message"]
    assert KEY not in json.dumps(failed) + client.get("setup").text


def test_hanging_up_ends_a_search_which_holds_up_no_reading(server, client):
    with client.stream("POST", "answer", json={"text": slow_premise()}):
        wait_for_search(server)
        assert events(client, "read", text="A -> B")["reading"]["sentences"]
        assert is_working(server)
    assert comes_to_rest(server)
    assert events(client, "answer", text="A -> B. Does B cause A?")["verdict"]["verdict"] == "never"


def test_a_busy_port_is_named(server):
    done = pcsubq("serve", "--port", server.port, "--no-browser")
    assert done.returncode == 2
    assert done.stderr == (
        f"Error: Port {server.port} is in use, perhaps by another pcsubq serve. "
        "Choose another with --port, or any free one with --port 0.\n"
    )


def test_a_model_that_cannot_work_is_refused_at_the_start():
    done = pcsubq("serve", "--port", 0, "--no-browser", "--model", "server/some")
    assert done.returncode == 2
    assert "--base-url" in done.stderr


def test_it_outlives_its_workers_and_leaves_nothing_behind(tmp_path):
    environment = os.environ | {"TMPDIR": str(tmp_path)}
    with (
        served_page(env=environment, stderr=subprocess.PIPE) as server,
        httpx2.Client(base_url=server.url, timeout=60, trust_env=False) as client,
    ):
        upload(client, "a.csv", b"a,b\n1,2\n")
        assert "no model" in events(client, "model/start")["failure"]["message"]
        with client.stream("POST", "answer", json={"text": slow_premise()}) as search:
            wait_for_search(server)
            for worker in server.workers():
                worker.kill()
            assert "ended with no answer" in list(search.iter_lines())[-1]
        assert "reading" in events(client, "read", text="A -> B")

        with client.stream("POST", "answer", json={"text": slow_premise()}):
            workers = server.workers()
            server.process.send_signal(signal.SIGINT)
            assert server.process.wait(20) == 130
        assert server.process.stderr.read().strip() == ""
    assert not any(worker.is_running() for worker in workers)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("arguments", [["ask", "A causes B."], ["--help"], ["serve", "--help"]])
def test_no_other_command_waits_for_the_web_framework(arguments):
    command = [sys.executable, "-X", "importtime", "-m", "pcsubq", *arguments]
    imported = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "pcsubq.cli.serve" in imported
    assert not any(name in imported for name in ("starlette", "uvicorn", "pcsubq.web"))
