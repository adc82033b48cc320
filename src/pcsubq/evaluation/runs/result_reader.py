"""Reads one strategy's results back from a run's database."""

import json
import sqlite3
from collections import Counter
from collections.abc import Iterator
from dataclasses import fields
from functools import lru_cache
from typing import Any

from pcsubq.evaluation.runs.database import graph_from_json
from pcsubq.evaluation.runs.result import Result, Trace
from pcsubq.causal.graphs.graph import Graph

_ROWS = "FROM results JOIN problems USING (position) WHERE strategy = ?"
_RESULT = ", ".join("position" if f.name == "index" else f.name for f in fields(Result))
_TRACE = f"{_RESULT}, premise, hypothesis, step_ids, graph, true_graph, error, note"
_WRONG = "(prediction IS NULL OR prediction != coalesce(corrected_label, label, prediction))"


class ResultReader:
    """Each method streams its answer, or returns one that is small however long the run."""

    def __init__(self, db: sqlite3.Connection, strategy: str) -> None:
        self.strategy = strategy
        self._db = db
        self._value = lru_cache(1024)(lambda key: json.loads(self._json(key)))
        self._graph = lru_cache(1024)(lambda key: key and graph_from_json(self._json(key)))

    def results(self) -> Iterator[Result]:
        return (Result(*line) for line in self._query(f"SELECT {_RESULT} {_ROWS} ORDER BY 2"))

    def traces(self, most: int = -1) -> Iterator[Trace]:
        """Every trace in order or, if there are more than `most`, the wrong ones by preference."""
        chosen = f"SELECT position {_ROWS} ORDER BY {_WRONG} DESC, position LIMIT ?"
        query = f"SELECT {_TRACE} {_ROWS} AND position IN ({chosen}) ORDER BY position"
        return map(self._trace, self._query(query, self.strategy, most))

    def trace(self, index: int) -> Trace | None:
        line = self._query(f"SELECT {_TRACE} {_ROWS} AND position = ?", index).fetchone()
        return None if line is None else self._trace(line)

    def count(self, *columns: str) -> Iterator[tuple[Any, ...]]:
        """Each distinct value of the columns, in order, followed by its number of rows."""
        listed = ", ".join(columns)
        return self._query(f"SELECT {listed}, count(*) {_ROWS} GROUP BY {listed} ORDER BY {listed}")

    def count_steps(self) -> Iterator[tuple[int, str, str, bool | None, bool | None, int]]:
        """(number, title, status, follows, correct, rows), by number."""
        return self._query(
            "SELECT number, title, steps.status, follows, correct, count(*) "
            "FROM results, json_each(step_ids) AS used JOIN steps ON steps.id = used.value "
            "WHERE strategy = ? GROUP BY 1, 2, 3, 4, 5 ORDER BY 1"
        )

    def graphs(self) -> Iterator[tuple[Graph | None, Graph]]:
        """The strategy's graph and the true one, once a premise."""
        query = f"SELECT DISTINCT premise, graph, true_graph {_ROWS} AND true_graph IS NOT NULL"
        return ((self._graph(found), self._graph(true)) for _, found, true in self._query(query))

    def cost(self) -> tuple[int, int, int, float]:
        """Calls, prompt tokens, reply tokens and seconds."""
        calls, prompt_tokens, reply_tokens, seconds = self._query(
            "SELECT count(*), total(prompt_tokens), total(reply_tokens), total(seconds) "
            "FROM calls WHERE strategy = ?"
        ).fetchone()
        (own,) = self._query("SELECT total(seconds) FROM results WHERE strategy = ?").fetchone()
        return calls, int(prompt_tokens), int(reply_tokens), seconds + own

    def failures(self) -> Counter[str]:
        """The rows whose calls failed when last tried, counted by message."""
        query = "SELECT message, count(*) FROM failures WHERE strategy = ? GROUP BY 1"
        return Counter({json.loads(message): rows for message, rows in self._query(query)})

    def _query(self, query: str, *more: object) -> sqlite3.Cursor:
        return self._db.execute(query, (self.strategy, *more))

    def _json(self, key: int) -> str:
        return str(self._db.execute("SELECT json FROM texts WHERE id = ?", (key,)).fetchone()[0])

    def _trace(self, line: tuple[Any, ...]) -> Trace:
        *result, premise, hypothesis, steps, graph, true_graph, error, note = line
        return Trace(
            Result(*result),
            self._value(premise),
            hypothesis,
            tuple(map(self._value, json.loads(steps or "[]"))),
            self._graph(graph),
            self._graph(true_graph),
            error and self._value(error),
            note and self._value(note),
        )
