"""The SQLite file that holds a run's graded results.

Premises, graphs and steps are stored once, under a hash of their contents, however many rows share
them. Nothing here was paid for: all of it can be worked out again from the run's replies.
"""

import json
import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from hashlib import blake2b
from pathlib import Path

from pcsubq.causal.graphs.graph import Graph
from pcsubq.errors import InputError

_TABLES = {
    "texts": "(id INTEGER PRIMARY KEY, json TEXT NOT NULL)",
    "steps": "(id INTEGER PRIMARY KEY REFERENCES texts, number, title, status, follows, correct)",
    "problems": """(
        position INTEGER PRIMARY KEY, premise REFERENCES texts, hypothesis, cluster,
        label, published_verdict, corrected_label, verdict, no_verdict, error REFERENCES texts,
        relation, variables, story, form
    )""",
    "results": """(
        strategy TEXT, position INTEGER REFERENCES problems, status, prediction, model_verdict,
        first_slip, step_ids, graph REFERENCES texts, true_graph REFERENCES texts,
        note REFERENCES texts, cut_off, seconds, PRIMARY KEY (strategy, position)
    ) WITHOUT ROWID""",
    "calls": """(
        strategy TEXT, key TEXT, prompt_tokens, reply_tokens, seconds, PRIMARY KEY (strategy, key)
    ) WITHOUT ROWID""",
    "failures": """(
        strategy TEXT, position INTEGER, message, PRIMARY KEY (strategy, position)
    ) WITHOUT ROWID""",
    # Format 1 lacks the rest. A meaning is what the dataset says of a row beside its text.
    "gradings": "(strategy TEXT PRIMARY KEY, version INTEGER NOT NULL)",
    "meanings": "(position INTEGER PRIMARY KEY REFERENCES problems, meaning REFERENCES texts)",
    # A line for each row that allows hidden causes.
    "readings": """(
        position INTEGER PRIMARY KEY REFERENCES problems, verdict_without_hidden_causes, flip
    )""",
}
_SCHEMA = "".join(f"CREATE TABLE IF NOT EXISTS {name} {body};" for name, body in _TABLES.items())


@contextmanager
def reading(path: Path) -> Iterator[sqlite3.Connection]:
    """One steady view of the file, even while a run is adding to it. The file is not changed."""
    # An archived run may lie in a folder where SQLite can't make its lock files.
    frozen = not os.access(path.parent, os.W_OK) and not Path(f"{path}-wal").exists()
    manner = "immutable=1" if frozen else "mode=ro"
    address = f"{path.absolute().as_uri()}?{manner}" if path.exists() else ":memory:"
    with (
        _explained(path),
        closing(sqlite3.connect(address, uri=True, check_same_thread=False)) as db,
    ):
        db.execute("BEGIN")
        present = {name for (name,) in db.execute("SELECT name FROM sqlite_master")}
        for name in _TABLES.keys() - present:
            db.execute(f"CREATE TEMP TABLE {name} {_TABLES[name]}")
        yield db


@contextmanager
def writing(path: Path) -> Iterator[sqlite3.Connection]:
    # In a notebook the rows are answered on another thread, while this one waits.
    with _explained(path), closing(sqlite3.connect(path, check_same_thread=False)) as db:
        db.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL")
        db.executescript(f"BEGIN; {_SCHEMA} COMMIT;")
        try:
            yield db
        finally:
            # At rest it is one file, which opens from a read-only disk. A reader may prevent this.
            with suppress(sqlite3.OperationalError):
                db.executescript("PRAGMA busy_timeout = 0; PRAGMA journal_mode = DELETE")


def copy_database(source: Path, target: Path) -> None:
    """The target is replaced whole or not at all."""
    with reading(source) as db, writing(target) as copy:
        db.commit()
        db.backup(copy)


def discard_if_damaged(path: Path) -> None:
    """Make way for the results to be graded again. This costs no call."""
    with suppress(InputError), reading(path) as db:
        if db.execute("PRAGMA quick_check").fetchone() == ("ok",):
            return
    for suffix in ("", "-wal", "-shm"):
        Path(f"{path}{suffix}").unlink(missing_ok=True)


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.OperationalError as error:
        raise OSError(f"Can't use {path}: {error}.") from error
    except sqlite3.DatabaseError as error:
        raise InputError(
            f"{path} is damaged ({error}). Repeat the eval command, which rebuilds it from the "
            "run's replies."
        ) from error


def digest(text: str) -> int:
    """A hash that fits SQLite's integers."""
    return int.from_bytes(blake2b(text.encode(), digest_size=8).digest(), signed=True)


def graph_to_json(graph: Graph) -> str:
    """Links come last, and only if there are any, so that other graphs keep their hashes."""
    arrows = graph.directed, graph.undirected, graph.possible
    links = (graph.links, graph.possible_links) if graph.links or graph.possible_links else ()
    return json.dumps([graph.variables, *arrows, *links])


def graph_from_json(text: str) -> Graph:
    variables, directed, undirected, possible, *more = json.loads(text)
    links, possible_links = more or ((), ())
    return Graph(
        variables, directed, undirected, possible, links=links, possible_links=possible_links
    )
