"""What a folder holds, read without pcsubq."""

import sqlite3
from contextlib import closing
from pathlib import Path


def contents(folder):
    """Each file's bytes, but for SQLite's shared memory, which any reader writes to."""
    files = (path for path in Path(folder).rglob("*") if path.is_file())
    return {path: path.read_bytes() for path in files if not path.name.endswith("-shm")}


def replies_in(folder):
    """Each (prompt, reply) that was paid for."""
    query = "SELECT p.text || prompt_rest, r.text FROM replies r JOIN prefixes p ON prefix = digest"
    with closing(sqlite3.connect(Path(folder, "replies.sqlite"))) as db:
        return db.execute(query).fetchall()
