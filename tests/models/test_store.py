"""What has been paid for survives a kill, a full disk, other processes and later releases."""

import sqlite3
import subprocess
import sys
from contextlib import closing
from threading import Event

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pcsubq.errors import InputError
from pcsubq.models.protocol import ModelSettings, Reply, Request
from pcsubq.models.store import FORMAT_VERSION, ReplyStore, StoreError, cache_path, named
from pcsubq.models.usage import Usage
from tests.models.calls import ask, ask_all, served
from tests.support.server import LoopbackServer, Response

PROMPTS = [str(number) for number in range(40)]
ENDINGS = [(False, None), (True, None), (True, "loop"), (True, "default_limit")]


def start(script, *arguments):
    return subprocess.Popen([sys.executable, "-c", script, *map(str, arguments)])


@given(st.text(), st.integers(0, 5), st.text(), st.text(), st.sampled_from(ENDINGS))
def test_what_is_saved_comes_back(prompt, prefix_length, text, thinking, ending):
    cut_off, ran_away = ending
    reply = named(Reply(text, thinking, cut_off, 3, 4, 0.5, ran_away=ran_away), "0123", None)
    with ReplyStore(None) as store:
        store.save(Request(prompt, prefix_length=prefix_length), reply, paid=True)
        assert store.exchange(reply.key) == (prompt, reply)
        assert store.find("0123", None) == reply
        assert store.paid() == Usage(1, 3, 4, 0.5)
        with pytest.raises(KeyError):
            store.exchange("123-0")


def test_a_shared_prefix_is_kept_once(tmp_path):
    with ReplyStore(tmp_path / "a b#?.sqlite") as store:
        for call in PROMPTS:
            request = Request("x" * 100_000 + call, prefix_length=100_000)
            store.save(request, named(Reply(""), call, None), paid=True)
    assert (tmp_path / "a b#?.sqlite").stat().st_size < 200_000


RUN = """
import sys
from pcsubq.models.protocol import ModelSettings
from pcsubq.models.store import ReplyStore
from tests.models.calls import ask_all
with ReplyStore(sys.argv[2]) as store:
    ask_all(ModelSettings("server/m", sys.argv[1]), map(str, range(40)), store=store, concurrency=4)
"""


def test_a_kill_costs_only_the_calls_in_flight(tmp_path):
    stuck = Event()

    def respond(prompt):
        if 20 < server.count <= 24:
            if server.count == 24:
                stuck.set()
            return Response(delay=600)
        return prompt

    with LoopbackServer(respond) as server:
        with start(RUN, server.url, tmp_path / "run") as process:
            assert stuck.wait(60)
            process.kill()
        with ReplyStore(tmp_path / "run") as store:
            replies, _ = ask_all(served(server), PROMPTS, store=store)
            assert store.paid().calls == 40
    assert [reply.text for reply in replies] == PROMPTS
    assert server.count <= 40 + 4


def test_a_full_disk_stops_the_spending_and_loses_nothing_saved(tmp_path):
    with LoopbackServer(lambda _: "x" * 3000) as server:
        with ReplyStore(tmp_path / "run") as store:
            store._db.execute("PRAGMA max_page_count = 16")  # SQLite then reports a full disk
            results, _ = ask_all(served(server), PROMPTS, store=store, concurrency=2)
        saved = sum(isinstance(result, Reply) for result in results)
        assert 0 < saved < server.count <= saved + 2
        assert isinstance(results[-1], StoreError) and "disk is full" in str(results[-1])

        with ReplyStore(tmp_path / "run") as store:
            _, usage = ask_all(served(server), PROMPTS, store=store)
        assert (usage.reused, usage.calls) == (saved, 40 - saved)


WRITER = """
import sys
from pcsubq.models.protocol import Reply, Request
from pcsubq.models.store import ReplyStore, named
for number in range(100):
    with ReplyStore(sys.argv[1]) as store:
        for call in (f"own{sys.argv[2]}x{number}", f"shared{number}"):
            store.save(Request(call), named(Reply(call), call, None), paid=True)
"""


def test_processes_share_one_file(tmp_path):
    writers = [start(WRITER, tmp_path / "cache", number) for number in range(4)]
    assert [writer.wait(120) for writer in writers] == [0] * 4
    with ReplyStore(tmp_path / "cache") as store:
        assert store.paid().calls == 5 * 100


@pytest.mark.parametrize(
    ("change", "message"),
    [(f"user_version = {FORMAT_VERSION + 1}", "newer pcsubq"), ("application_id = 7", "another")],
)
def test_an_unknown_format_is_refused_untouched(tmp_path, change, message):
    path = tmp_path / "replies"
    ReplyStore(path).close()
    with closing(sqlite3.connect(path)) as database:
        database.execute(f"PRAGMA {change}")
    before = path.read_bytes()
    with pytest.raises(InputError, match=message):
        ReplyStore(path)
    assert path.read_bytes() == before


def test_a_damaged_cache_is_named_and_left_alone(hosted, capsys):
    cache_path().write_text("not a database " * 100)
    assert ask(ModelSettings("openai/m")).text == "Answer: 1"
    assert str(cache_path()) in capsys.readouterr().err
    assert cache_path().read_text() == "not a database " * 100
