"""Reply stores of format 1 still open, whole.

`format_1.sqlite` was written by 09fd648. It holds four replies from a stand-in for `openai/m`,
whose prompts say what it sent, and four from SmolLM2-135M-Instruct in process.
"""

import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from pcsubq.models.errors import UnknownModel
from pcsubq.models.local import weights
from pcsubq.models.protocol import ModelSettings, Reply, Request
from pcsubq.models.store import FORMAT_VERSION, ReplyStore, cache_path, named
from tests.models.calls import ask

WRITTEN = Path(__file__).with_name("format_1.sqlite")
HOSTED = ModelSettings("openai/m")
LOCAL = "hf/HuggingFaceTB/SmolLM2-135M-Instruct"
LOOP, STORY = "Go on: " + "A-B, B-C, " * 12, "Write a long story about a fox."


@pytest.fixture
def old(tmp_path):
    return Path(shutil.copy(WRITTEN, tmp_path))


@pytest.fixture
def no_weights(monkeypatch, tmp_path):
    """The commit that wrote the replies, with no files, so that any new call fails."""
    found = weights.Weights("m", "12fd25f77366fa6b3b4b768ec3050bf629380bac", tmp_path)
    monkeypatch.setattr(weights, "locate", lambda _: found)


def query(path, sql):
    with closing(sqlite3.connect(path)) as database:
        return [row[0] for row in database.execute(sql)]


def everything(path):
    keys = query(path, "SELECT call || '-' || reply_limit FROM replies ORDER BY rowid")
    with ReplyStore(path) as store:
        return [store.exchange(key, in_process=True) for key in keys]


@pytest.mark.parametrize("archived", [False, True])
def test_reading_changes_nothing(old, hosted, monkeypatch, archived):
    if archived:
        monkeypatch.setattr(os, "access", lambda *_: False)  # root may write to any folder
    with ReplyStore(old) as store:
        whole, cut = (ask(HOSTED, prompt, store=store, cache=False) for prompt in ("whole", "cut"))
        assert store.paid().calls == 8
        assert not archived or not list(old.parent.glob("*-wal"))
    assert (whole.text, whole.cut_off, cut.cut_off, cut.ran_away) == (
        "Answer: 1",
        False,
        True,
        None,
    )
    assert not hosted.requests and old.read_bytes() == WRITTEN.read_bytes()


def test_adding_a_reply_migrates_the_file_under_other_readers_and_writers(old):
    before = everything(old)
    new = [named(Reply("a a a", cut_off=True, ran_away="loop"), call, None) for call in "ab"]
    with ReplyStore(old) as one, ReplyStore(old) as other:
        assert other.find("a", None) is None
        one.save(Request("a"), new[0], paid=True)
        assert other.find("a", None) == new[0]
        other.save(Request("b"), new[1], paid=True)
    assert query(old, "PRAGMA user_version") == [FORMAT_VERSION]
    assert everything(old) == [*before, ("a", new[0]), ("b", new[1])]


def test_what_we_cut_off_comes_back_as_having_run_away(old, no_weights):
    with ReplyStore(old) as store:
        loop, story = (ask(ModelSettings(LOCAL), prompt, store=store) for prompt in (LOOP, STORY))
        limited = ModelSettings(LOCAL, max_reply_tokens=3)
        counting = ask(limited, "Count to ten.", store=store)
        assert type(ask(limited, LOOP, store=store)) is UnknownModel  # it must be asked afresh
    assert (loop.ran_away, story.ran_away, counting.ran_away) == ("loop", "default_limit", None)
    assert loop.cut_off and story.cut_off and counting.cut_off


def test_an_unconstrained_reply_serves_its_own_run_only(old, no_weights):
    request = Request("Name a colour.", schema={"enum": ["red"]})
    with ReplyStore(old) as store:
        assert "A colour is" in ask(ModelSettings(LOCAL), request, store=store).text
    shutil.copy(WRITTEN, cache_path())
    assert ask(ModelSettings(LOCAL), STORY).cut_off
    assert type(ask(ModelSettings(LOCAL), request)) is UnknownModel


@pytest.mark.parametrize("prompt", ["empty", "no text"])
def test_an_empty_reply_is_asked_again_once(old, hosted, prompt):
    assert dict(everything(old))[prompt].is_empty
    shutil.copy(WRITTEN, cache_path())
    with ReplyStore(old) as store:
        before = store.paid()
        reply = ask(HOSTED, prompt, store=store)
        assert ask(HOSTED, prompt, store=store, cache=False) == ask(HOSTED, prompt) == reply
        assert store.paid().total_tokens == before.total_tokens + 10 + reply.reply_tokens
    assert (reply.text, len(hosted.requests)) == ("Answer: 1", 1)
