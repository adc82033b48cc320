"""Reads one strategy's results back from a run's database."""

import json
import sqlite3
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import fields
from functools import lru_cache
from itertools import zip_longest
from typing import Any

from pcsubq.causal.graphs.graph import Graph
from pcsubq.causal.statements import Verdict
from pcsubq.evaluation.datasets.meaning import with_meaning
from pcsubq.evaluation.datasets.row import Row
from pcsubq.evaluation.runs.database import graph_from_json
from pcsubq.evaluation.runs.result import NEEDS_CALLS, Result, Trace
from pcsubq.evaluation.scores.rules import GRADING
from pcsubq.evaluation.scores.steps import StepUse

_ROWS = (
    "FROM results JOIN problems USING (position) LEFT JOIN readings USING (position) "
    "WHERE strategy = ?"
)
_SCORED = f"{_ROWS} AND results.status != '{NEEDS_CALLS}'"
_COLUMNS = {"index": "position", "hidden_causes": "readings.position IS NOT NULL"}
_RESULT = ", ".join(_COLUMNS.get(field.name, field.name) for field in fields(Result))
_TRACE = f"{_RESULT}, premise, hypothesis, step_ids, graph, true_graph, error, note"
_WRONG = "(prediction IS NULL OR prediction != coalesce(corrected_label, label, prediction))"
_STEPS = "json_each(step_ids) AS used JOIN steps ON steps.id = used.value"
_DERIVED = {"fails_in_form": f"EXISTS (SELECT 1 FROM {_STEPS} WHERE steps.status != 'answered')"}
_STEP_USES = f"""
SELECT texts.json, uses.rows, first_slips, lost FROM (
    SELECT steps.id AS id, count(*) AS rows, sum(first_slip IS number) AS first_slips,
        sum(results.status IN ('unreadable', 'cut_off') AND number = json_array_length(step_ids))
        AS lost
    FROM results, {_STEPS} WHERE strategy = ? GROUP BY 1
) AS uses JOIN texts USING (id)
"""


def _result(line: Sequence[Any]) -> Result:
    result = Result(*line)
    result.hidden_causes = bool(result.hidden_causes)  # SQLite has only numbers
    return result


class ResultReader:
    """Each method streams its answer, or returns one that is small however long the run."""

    def __init__(self, db: sqlite3.Connection, strategy: str) -> None:
        self.strategy = strategy
        self._db = db
        self._value = lru_cache(1024)(lambda key: json.loads(self._json(key)))
        self._graph = lru_cache(1024)(lambda key: key and graph_from_json(self._json(key)))

    def grading(self) -> int:
        """Which rules the results were graded under. Format 1 doesn't say, and had the first."""
        if stated := self._query("SELECT version FROM gradings WHERE strategy = ?").fetchone():
            return int(stated[0])
        begun = (self._query(f"SELECT 1 FROM {t} WHERE strategy = ?") for t in ("results", "calls"))
        return 1 if any(lines.fetchone() for lines in begun) else GRADING

    def results(self) -> Iterator[Result]:
        return map(_result, self._query(f"SELECT {_RESULT} {_ROWS} ORDER BY 2"))

    def rows(self) -> Iterator[Row]:
        """The rows that have results, as their dataset gave them."""
        meaning = "(SELECT meaning FROM meanings WHERE meanings.position = problems.position)"
        columns = f"position, premise, hypothesis, label, published_verdict, story, form, {meaning}"
        lines = self._query(f"SELECT {columns} {_ROWS} ORDER BY 1")
        for index, premise, hypothesis, label, verdict, story, form, data in lines:
            said = label, verdict and Verdict(verdict)
            row = Row(index, self._value(premise), hypothesis, *said, story=story, form=form)
            yield with_meaning(row, self._value(data)) if data else row

    def has_results_of(self, other: "ResultReader") -> bool:
        """Whether the two hold the same results, graded under the same rules."""
        query = "SELECT * FROM results WHERE strategy = ? ORDER BY position"
        pairs = zip_longest(self._query(query), other._query(query))
        return self.grading() == other.grading() and all(ours == theirs for ours, theirs in pairs)

    def traces(self, most: int = -1) -> Iterator[Trace]:
        """Every trace in order or, if there are more than `most`, the wrong ones by preference."""
        chosen = f"SELECT position {_ROWS} ORDER BY {_WRONG} DESC, position LIMIT ?"
        query = f"SELECT {_TRACE} {_ROWS} AND position IN ({chosen}) ORDER BY position"
        return map(self._trace, self._query(query, self.strategy, most))

    def trace(self, index: int) -> Trace | None:
        line = self._query(f"SELECT {_TRACE} {_ROWS} AND position = ?", index).fetchone()
        return None if line is None else self._trace(line)

    def count(self, *columns: str) -> Iterator[tuple[Any, ...]]:
        """Each distinct value of the columns, in order, followed by its number of scored rows."""
        listed = ", ".join(_DERIVED.get(column, column) for column in columns)
        places = ", ".join(str(place + 1) for place in range(len(columns)))
        return self._query(
            f"SELECT {listed}, count(*) {_SCORED} GROUP BY {places} ORDER BY {places}"
        )

    def needing_calls(self) -> int:
        return int(
            self._query(f"SELECT count(*) {_ROWS} AND status = ?", NEEDS_CALLS).fetchone()[0]
        )

    def step_uses(self) -> Iterator[StepUse]:
        return (StepUse(json.loads(step), *rows) for step, *rows in self._query(_STEP_USES))

    def correct_at_first_step(self) -> int:
        """How many of the scored rows have a first step that is correct."""
        first = "SELECT correct FROM steps WHERE id = json_extract(step_ids, '$[0]')"
        return int(self._query(f"SELECT count(*) {_SCORED} AND ({first})").fetchone()[0])

    def graphs(self) -> Iterator[tuple[Graph | None, Graph]]:
        """The strategy's graph and the true one, once a premise."""
        query = f"SELECT DISTINCT premise, graph, true_graph {_SCORED} AND true_graph IS NOT NULL"
        return ((self._graph(found), self._graph(true)) for _, found, true in self._query(query))

    def cost(self) -> tuple[int, int, int, float]:
        """Calls, prompt tokens, reply tokens and seconds."""
        calls, prompt_tokens, reply_tokens, seconds = self._query(
            "SELECT count(*), total(prompt_tokens), total(reply_tokens), total(seconds) "
            "FROM calls WHERE strategy = ?"
        ).fetchone()
        (own,) = self._query("SELECT total(seconds) FROM results WHERE strategy = ?").fetchone()
        return calls, int(prompt_tokens), int(reply_tokens), seconds + own

    def seconds(self, index: int) -> float:
        """What one row took, apart from its calls."""
        query = "SELECT seconds FROM results WHERE strategy = ? AND position = ?"
        return float(self._query(query, index).fetchone()[0])

    def call_keys(self) -> Iterator[str]:
        """Each call that the strategy has made, even for a row that it has yet to finish."""
        return (key for (key,) in self._query("SELECT key FROM calls WHERE strategy = ?"))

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
            _result(result),
            self._value(premise),
            hypothesis,
            tuple(map(self._value, json.loads(steps or "[]"))),
            self._graph(graph),
            self._graph(true_graph),
            error and self._value(error),
            note and self._value(note),
        )
