"""Replies on disk: the user's cache, and each run folder's own record.

Both are one SQLite file in the format below. Each reply is added in a commit of its own, so a
killed process loses nothing that it has saved, and several processes can share a file.

Format 1 lacks the column `ran_away`. Such a file is read as it is, and gains the column when a
reply is first added, so an archived run is never written to.
"""

import hashlib
import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Self

from pcsubq.errors import InputError
from pcsubq.models.loops import ends_in_loop
from pcsubq.models.protocol import Reply, Request
from pcsubq.models.usage import Usage

FORMAT_VERSION = 2
APPLICATION_ID = int.from_bytes(b"pcsq")
LOCK_SECONDS = 30
DEFAULT_LIMIT = 0  # stands for the server's own reply limit
UNRECORDED = "unrecorded"  # `ran_away` in the rows that format 1 wrote
CONTEXT_UNIT = 1024  # the size of a model's context is a multiple of this many tokens

_TABLES = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS prefixes (digest TEXT PRIMARY KEY, text TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS replies (
    call TEXT NOT NULL,
    reply_limit INTEGER NOT NULL,
    paid INTEGER NOT NULL,
    cut_off INTEGER NOT NULL,
    prompt_tokens INTEGER NOT NULL,
    reply_tokens INTEGER NOT NULL,
    seconds REAL NOT NULL,
    text TEXT NOT NULL,
    thinking TEXT NOT NULL,
    prefix TEXT NOT NULL REFERENCES prefixes,
    prompt_rest TEXT NOT NULL,
    ran_away TEXT,
    PRIMARY KEY (call, reply_limit)
);
CREATE TABLE IF NOT EXISTS billed_failures (
    prompt_tokens INTEGER NOT NULL, reply_tokens INTEGER NOT NULL, seconds REAL NOT NULL
);
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {FORMAT_VERSION};
COMMIT;
"""

# A whole reply serves under any limit that it fits. One that was cut off serves only where the
# limit gives it no more room than it had.
_FIND = f"""
SELECT * FROM replies WHERE call = :call AND (
    reply_limit = :limit
    OR NOT cut_off AND (:limit = {DEFAULT_LIMIT} OR reply_tokens <= :limit)
    OR cut_off AND :limit BETWEEN 1 AND reply_tokens
) ORDER BY cut_off, rowid
"""
_INSERT = "INSERT OR IGNORE INTO replies VALUES (?,?,?,?,?,?,?,?,?,?,?,?)"
_CHARGE = "INSERT INTO billed_failures VALUES (?, ?, ?)"
_EXCHANGE = """
SELECT replies.*, prefixes.text || prompt_rest AS prompt
FROM replies JOIN prefixes ON prefix = digest WHERE call = ? AND reply_limit = ?
"""
_PAID = """
SELECT total(paid), total(paid * prompt_tokens), total(paid * reply_tokens),
    total(paid * seconds), total(NOT paid)
FROM (
    SELECT paid, prompt_tokens, reply_tokens, seconds FROM replies
    UNION ALL SELECT 1, prompt_tokens, reply_tokens, seconds FROM billed_failures
)
"""


class StoreError(OSError):
    """The file can't be read or written, as on a full disk. What it held is still there."""


class ReplyStore:
    """The replies in one file. With no path, the file is a scratch one that goes on closing."""

    def __init__(self, path: Path | str | None) -> None:
        self.path = None if path is None else Path(path)
        self._name = str(path or "a temporary file")
        with self._reporting("open"):
            self._db = _open(self.path)
            self._db.row_factory = sqlite3.Row
            try:
                self._prepare()
            except BaseException:
                self._db.close()
                raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._db.close()

    def find(self, call: str, reply_limit: int | None, *, in_process: bool = False) -> Reply | None:
        """A stored reply that would do for this call under this limit. It is never an empty one.

        `in_process` says that the model is an hf/ one, which format 1 did not record.
        """
        wanted = {"call": call, "limit": reply_limit or DEFAULT_LIMIT}
        with self._reporting("read"):
            rows = self._db.execute(_FIND, wanted).fetchall()
        for row in rows:
            reply = _reply(row, in_process)
            # Under the user's own limit, no reply is stopped for running away.
            if not reply.is_empty and not (reply_limit and reply.ran_away):
                return reply
        return None

    def save(self, request: Request, reply: Reply, *, paid: bool) -> None:
        """Keep a reply that `named` has given a key. `paid` is False for one from a cache."""
        # Most of a prompt is its demonstrations, which are kept once.
        prefix = request.prompt[: request.prefix_length]
        digest = hashlib.sha256(prefix.encode()).hexdigest()[:32]
        key = reply.key.split("-")
        row = (
            *key,
            *(paid, reply.cut_off, reply.prompt_tokens, reply.reply_tokens, reply.seconds),
            *(reply.text, reply.thinking, digest, request.prompt[len(prefix) :], reply.ran_away),
        )
        with self._reporting("write"), self._db:
            self._migrate()
            self._db.execute("INSERT OR IGNORE INTO prefixes VALUES (?, ?)", (digest, prefix))
            if not self._db.execute(_INSERT, row).rowcount and self._remove_if_empty(key):
                self._db.execute(_INSERT, row)

    def charge(self, usage: Usage) -> None:
        """Count a call that was billed, though it gave no reply to keep."""
        row = (usage.prompt_tokens, usage.reply_tokens, usage.seconds)
        with self._reporting("write"), self._db:
            self._db.execute(_CHARGE, row)

    def exchange(self, key: str, *, in_process: bool = False) -> tuple[str, Reply]:
        """The prompt as sent, and its reply. Raises KeyError for a key that is not here.

        Format 1 kept some failed calls as replies, which `Reply.is_empty` tells. For `in_process`,
        see `find`.
        """
        call, _, reply_limit = key.partition("-")
        with self._reporting("read"):
            row = self._db.execute(_EXCHANGE, (call, reply_limit)).fetchone()
        if row is None:
            raise KeyError(key)
        return row["prompt"], _reply(row, in_process)

    def paid(self) -> Usage:
        """Everything ever paid for through this store. `reused` counts replies from a cache."""
        with self._reporting("read"):
            calls, prompt, reply, seconds, reused = self._db.execute(_PAID).fetchone()
        return Usage(int(calls), int(prompt), int(reply), seconds, int(reused))

    def _prepare(self) -> None:
        application, version, tables = self._db.execute(
            "SELECT *, (SELECT count(*) FROM sqlite_master)"
            " FROM pragma_application_id, pragma_user_version"
        ).fetchone()
        if tables and application != APPLICATION_ID:
            raise InputError(f"{self._name} is another program's database. Move it away.")
        if version > FORMAT_VERSION:
            raise InputError(
                f"{self._name} was written by a newer pcsubq (format {version}; this release "
                f"reads up to {FORMAT_VERSION}). Upgrade pcsubq to use it."
            )
        # With a write-ahead log, a commit is safe from a crash without waiting for the disk.
        self._db.execute("PRAGMA synchronous = NORMAL")
        if not tables:
            self._start_log()
            self._db.executescript(_TABLES)
        self._is_current = not tables or version == FORMAT_VERSION

    def _migrate(self) -> None:
        if self._is_current:
            return
        with self._db:
            self._db.execute("BEGIN IMMEDIATE")  # another process may be doing the same
            if self._db.execute("PRAGMA user_version").fetchone()[0] == 1:
                self._db.execute(f"ALTER TABLE replies ADD ran_away TEXT DEFAULT '{UNRECORDED}'")
                self._db.execute(f"PRAGMA user_version = {FORMAT_VERSION}")
        self._is_current = True

    def _remove_if_empty(self, key: list[str]) -> bool:
        """Make way for a real reply. What the empty one cost stays in the total."""
        row = self._db.execute(_EXCHANGE, key).fetchone()
        if not _reply(row, in_process=False).is_empty:
            return False
        if row["paid"]:
            cost = (row["prompt_tokens"], row["reply_tokens"], row["seconds"])
            self._db.execute(_CHARGE, cost)
        self._db.execute("DELETE FROM replies WHERE call = ? AND reply_limit = ?", key)
        return True

    def _start_log(self) -> None:
        """SQLite doesn't wait for this lock by itself, so processes that start together must."""
        deadline = time.monotonic() + LOCK_SECONDS
        while True:
            try:
                self._db.execute("PRAGMA journal_mode = WAL")
                return
            except sqlite3.OperationalError as error:
                if "locked" not in str(error) or time.monotonic() > deadline:
                    raise
                time.sleep(0.01)

    @contextmanager
    def _reporting(self, verb: str) -> Iterator[None]:
        try:
            yield
        except (sqlite3.DatabaseError, OSError) as error:
            raise StoreError(f"Can't {verb} the replies in {self._name}: {error}.") from error


def named(reply: Reply, call: str, reply_limit: int | None) -> Reply:
    """The reply with its key, which tells apart the replies to one call under two limits."""
    return replace(reply, key=f"{call}-{reply_limit or DEFAULT_LIMIT}")


def cache_path() -> Path:
    """The user's reply cache."""
    from platformdirs import user_cache_path

    folder = os.environ.get("PCSUBQ_CACHE_DIR") or user_cache_path("pcsubq", appauthor=False)
    return Path(folder).expanduser() / "replies.sqlite"


def _open(path: Path | None) -> sqlite3.Connection:
    address = ""
    if path is not None:
        path.parent.mkdir(parents=True, exist_ok=True)
        # An archived run may lie in a folder where SQLite can't make its lock files.
        frozen = not os.access(path.parent, os.W_OK) and not Path(f"{path}-wal").exists()
        address = f"{path.absolute().as_uri()}?immutable=1" if frozen else str(path)
    # In a notebook, a store is opened on one thread and then used on another, never on both.
    return sqlite3.connect(
        address,
        timeout=LOCK_SECONDS,
        isolation_level="IMMEDIATE",
        check_same_thread=False,
        uri=True,
    )


def _reply(row: sqlite3.Row, in_process: bool) -> Reply:
    reply = Reply(
        *(row["text"], row["thinking"], bool(row["cut_off"])),
        *(row["prompt_tokens"], row["reply_tokens"], row["seconds"]),
        key=f"{row['call']}-{row['reply_limit']}",
    )
    ran_away = dict(row).get("ran_away", UNRECORDED)
    if ran_away != UNRECORDED:
        return replace(reply, ran_away=ran_away)
    return _from_format_1(reply, under_our_limits=in_process and not row["reply_limit"])


def _from_format_1(reply: Reply, *, under_our_limits: bool) -> Reply:
    """The reply with what format 1 left unsaid."""
    if not (reply.text.strip() or reply.thinking or reply.cut_off):
        # Content that was no text was kept like this, whatever tokens the server had counted.
        return replace(reply, reply_tokens=0)
    filled_context = (reply.prompt_tokens + reply.reply_tokens) % CONTEXT_UNIT == 0
    if reply.cut_off and under_our_limits and not filled_context:
        looped = ends_in_loop(reply.text or reply.thinking)
        return replace(reply, ran_away="loop" if looped else "default_limit")
    return reply
