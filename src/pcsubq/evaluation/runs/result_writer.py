"""Writes results to a run's database as they arrive."""

import json
import sqlite3
import time
from collections import defaultdict
from functools import lru_cache
from typing import Any, Self

from pcsubq.answers.problem import Problem
from pcsubq.causal.engine.contradiction import Contradiction
from pcsubq.causal.graphs.graph import Graph
from pcsubq.chains.result import Status, StepResult, first_slip
from pcsubq.errors import InputError, LimitError
from pcsubq.evaluation.datasets.meaning import meaning_to_data
from pcsubq.evaluation.datasets.row import Row
from pcsubq.evaluation.runs.database import digest, graph_to_json
from pcsubq.evaluation.runs.result import NEEDS_CALLS
from pcsubq.evaluation.scores.flips import other_reading
from pcsubq.evaluation.scores.rules import GRADING
from pcsubq.models.protocol import Reply
from pcsubq.strategies.causal_steps import GraphStep
from pcsubq.strategies.chain_strategy import ChainStrategy
from pcsubq.strategies.protocol import Outcome, Strategy

_SECONDS_BETWEEN_SAVES = 0.5
_REMEMBERED = 512


class ResultWriter:
    """Saves in whole batches, so that after any crash a result is there in full or not at all."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        self._batch: defaultdict[str, list[tuple[Any, ...]]] = defaultdict(list)
        self._saved_at = time.monotonic()
        # Rows hand over the very same step objects. Holding each one keeps its `id` its own.
        self._steps: dict[int, tuple[StepResult, int]] = {}
        self._premise = lru_cache(_REMEMBERED)(self._value)
        self._graph = lru_cache(_REMEMBERED)(self._new_graph)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.save()

    def answered(self, strategy: str) -> int:
        query = "SELECT count(*) FROM results WHERE strategy = ? AND status != ?"
        return int(self._db.execute(query, (strategy, NEEDS_CALLS)).fetchone()[0])

    def has(self, strategy: str, row: Row) -> bool:
        query = "SELECT 1 FROM results WHERE strategy = ? AND position = ? AND status != ?"
        return self._db.execute(query, (strategy, row.index, NEEDS_CALLS)).fetchone() is not None

    def longest_reply(self) -> int | None:
        longest: int | None = self._db.execute("SELECT max(reply_tokens) FROM calls").fetchone()[0]
        return longest

    def forget_cut_off(self) -> None:
        """Drop each result that rests on a cut-off reply, at any step."""
        with self._db:
            self._db.execute("DELETE FROM results WHERE cut_off")

    def mark_as_current(self, strategy: str) -> None:
        """Record that the strategy's results are graded under today's rules."""
        with self._db:
            self._db.execute("REPLACE INTO gradings VALUES (?, ?)", (strategy, GRADING))

    def forget_failures(self, strategy: str) -> None:
        with self._db:
            self._db.execute("DELETE FROM failures WHERE strategy = ?", (strategy,))

    def add_call(self, strategy: str, reply: Reply) -> None:
        cost = reply.prompt_tokens, reply.reply_tokens, reply.seconds
        self._batch["calls"].append((strategy, reply.key, *cost))
        self._save_if_due()

    def add_failure(self, strategy: str, row: Row, error: Exception) -> None:
        self._batch["failures"].append((strategy, row.index, json.dumps(str(error))))
        self._save_if_due()

    def add_result(
        self, strategy: Strategy, row: Row, problem: Problem, outcome: Outcome, seconds: float
    ) -> None:
        self._add(strategy, row, problem, outcome, outcome.status.value, seconds)

    def add_waiting(
        self, strategy: Strategy, row: Row, problem: Problem, steps: tuple[StepResult, ...]
    ) -> None:
        """Keep the graded steps of a row that has no conclusion until more calls are made."""
        note = "Since regrading, the chain calls for a reply that the run lacks."
        outcome = Outcome(Status.UNREADABLE, steps=steps, note=note)
        self._add(strategy, row, problem, outcome, NEEDS_CALLS, 0.0)

    def _add(
        self,
        strategy: Strategy,
        row: Row,
        problem: Problem,
        outcome: Outcome,
        status: str,
        seconds: float,
    ) -> None:
        steps = outcome.steps
        replies = (exchange.reply for step in steps for exchange in step.exchanges)
        self._add_problem(row, problem)
        self._batch["results"].append(
            (
                strategy.name,
                row.index,
                status,
                outcome.label,
                outcome.verdict and outcome.verdict.value,
                first_slip(steps),
                json.dumps([self._step(step) for step in steps]) if steps else None,
                self._graph(outcome.graph),
                self._graph(
                    _true_graph(problem)
                    if _draws_graph(strategy) and status != NEEDS_CALLS
                    else None
                ),
                self._value(outcome.note) if outcome.note else None,
                outcome.status is Status.CUT_OFF or any(reply.cut_off for reply in replies),
                seconds,
            )
        )
        self._save_if_due()

    def save(self) -> None:
        with self._db:
            for table, lines in self._batch.items():
                blanks = ", ".join("?" * len(lines[0]))
                # These take the place of a result that was waiting for calls, or of an empty reply.
                clash = "REPLACE" if table in ("results", "calls") else "IGNORE"
                self._db.executemany(f"INSERT OR {clash} INTO {table} VALUES ({blanks})", lines)
        self._batch.clear()
        self._saved_at = time.monotonic()

    def _save_if_due(self) -> None:
        if time.monotonic() - self._saved_at > _SECONDS_BETWEEN_SAVES:
            self.save()

    def _add_problem(self, row: Row, problem: Problem) -> None:
        premise, verdict = self._premise(row.premise), problem.verdict
        if meaning := meaning_to_data(row):
            self._batch["meanings"].append((row.index, self._value(meaning)))
        if other := other_reading(problem):
            self._batch["readings"].append((row.index, *other))
        self._batch["problems"].append(
            (
                row.index,
                premise,
                row.hypothesis,
                # The forms of a story are one graph, so the bootstrap draws them together.
                premise if row.story is None else digest(row.story),
                row.label,
                row.verdict and row.verdict.value,
                verdict and verdict.label,
                verdict and verdict.value,
                None if verdict else _why_no_verdict(problem.error),
                problem.error and self._value(str(problem.error)),
                problem.hypothesis and problem.hypothesis.relation.value,
                problem.analysed and len(problem.analysed.premise.variables),
                row.story,
                row.form,
            )
        )

    def _step(self, step: StepResult) -> int:
        if id(step) not in self._steps:
            if len(self._steps) >= _REMEMBERED:
                self._steps.clear()
            calls = [exchange.reply.key for exchange in step.exchanges]
            key = self._value({**step.to_dict(), "calls": calls})
            grades = step.status.value, step.follows, step.correct
            self._batch["steps"].append((key, step.number, step.title, *grades))
            self._steps[id(step)] = step, key
        return self._steps[id(step)][1]

    def _new_graph(self, graph: Graph | None) -> int | None:
        return None if graph is None else self._json(graph_to_json(graph))

    def _value(self, value: object) -> int:
        return self._json(json.dumps(value))

    def _json(self, text: str) -> int:
        key = digest(text)
        self._batch["texts"].append((key, text))
        return key


def _draws_graph(strategy: Strategy) -> bool:
    steps = strategy.chain.steps if isinstance(strategy, ChainStrategy) else ()
    return any(isinstance(step, GraphStep) for step in steps)


def _true_graph(problem: Problem) -> Graph | None:
    fits = problem.analysed and problem.analysed.closed_fits
    try:
        return fits.graph if fits else None
    except LimitError:
        return None


def _why_no_verdict(error: InputError | None) -> str:
    if isinstance(error, Contradiction):
        return "contradictory"
    return "limit" if isinstance(error, LimitError) else "unreadable"
