"""Replaces a folder's results with those that today's pcsubq finds in the same replies."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from pcsubq.answers.problem import Problem
from pcsubq.errors import InputError
from pcsubq.evaluation.datasets.named import open_dataset
from pcsubq.evaluation.datasets.reading import under_reading
from pcsubq.evaluation.datasets.row import Row
from pcsubq.evaluation.regrading.as_asked import NoModel, NotStored, grade_as_asked
from pcsubq.evaluation.regrading.recorded import RecordedReplies
from pcsubq.evaluation.runs.database import copy_database, reading, writing
from pcsubq.evaluation.runs.folder import RunFolder
from pcsubq.evaluation.runs.result import Result
from pcsubq.evaluation.runs.result_reader import ResultReader
from pcsubq.evaluation.runs.result_writer import ResultWriter
from pcsubq.evaluation.runs.runner import solved
from pcsubq.models.blocking import run_blocking
from pcsubq.models.protocol import ModelSettings, Reply
from pcsubq.models.store import ReplyStore
from pcsubq.strategies.chain_strategy import ChainStrategy
from pcsubq.strategies.protocol import Strategy


class Regrader:
    """Works in a folder that its caller has locked. Each strategy has the run's own prompts."""

    def __init__(self, folder: RunFolder, store: ReplyStore) -> None:
        self._folder = folder
        self._store = store
        manifest = folder.manifest()
        model, self._hidden_causes = manifest.model, manifest.hidden_causes
        self._in_process = model is not None and ModelSettings(model).in_process

    def regrade(self, strategies: Sequence[Strategy], dataset: Iterable[Row] | None) -> bool:
        """Say whether anything changed. If so, the results as they were have been kept.

        With no dataset, the rows are those that the folder holds.
        """
        folder = self._folder
        sources = {folder.graded_file: dataset}
        if folder.stories_file.exists():
            sources[folder.stories_file] = open_dataset("paper-stories")
        with folder.scratch() as scratch:
            changed = {
                file: self._draft(file, scratch / file.name, strategies, rows)
                for file, rows in sources.items()
            }
            if not any(changed.values()):
                return False
            folder.keep_as_earlier(set().union(*changed.values()))
            folder.save_manifest(folder.manifest())  # in today's format, as the results now are
            for file in changed:
                copy_database(scratch / file.name, file)
        return True

    def replaying(self, strategy: Strategy, file: Path) -> Strategy:
        """The strategy, made to use every stored reply that regrading would use."""
        if not isinstance(strategy, ChainStrategy):
            return strategy
        with reading(file) as db:
            records = ResultReader(db, strategy.name)
            return RecordedReplies(strategy, records, self._look_up, cut_off=False).strategy()

    def has_empty_reply(self, records: ResultReader) -> bool:
        """Whether a strategy's results rest on a failed call, which format 1 took for a reply."""
        return any(found[1].is_empty for found in map(self._stored, records.call_keys()) if found)

    def _look_up(self, key: str) -> tuple[str, Reply] | None:
        found = self._stored(key)
        return None if found is None or found[1].is_empty else found

    def _stored(self, key: str) -> tuple[str, Reply] | None:
        try:
            return self._store.exchange(key, in_process=self._in_process)
        except KeyError:
            return None

    def _draft(
        self, file: Path, draft: Path, strategies: Sequence[Strategy], rows: Iterable[Row] | None
    ) -> set[str]:
        """Regrade a copy of the file, and name the strategies whose results change."""
        copy_database(file, draft)
        changed = set()
        # The paper's stories know their own reading.
        hidden_causes = self._hidden_causes if file == self._folder.graded_file else None
        with reading(file) as old_db, writing(draft) as new_db:
            for strategy in strategies:
                old = ResultReader(old_db, strategy.name)
                with ResultWriter(new_db) as writer:
                    writer.mark_as_current(strategy.name)
                    run_blocking(self._grade(strategy, old, rows, writer, hidden_causes))
                if not old.has_results_of(ResultReader(new_db, strategy.name)):
                    changed.add(strategy.name)
        return changed

    async def _grade(
        self,
        strategy: Strategy,
        old: ResultReader,
        rows: Iterable[Row] | None,
        new: ResultWriter,
        hidden_causes: bool | None,
    ) -> None:
        model = NoModel()
        if isinstance(strategy, ChainStrategy):
            replies = RecordedReplies(strategy, old, self._look_up, cut_off=True)
            strategy = replies.strategy()
        for row in under_reading(old.rows() if rows is None else rows, hidden_causes):
            trace = old.trace(row.index)
            if trace is None:
                continue
            problem = solved(row)
            if rows is None:
                _check_meaning(trace.result, problem)
            try:
                outcome = await strategy.run(problem, model)
            except NotStored:
                assert isinstance(strategy, ChainStrategy)
                steps = await grade_as_asked(strategy.chain, problem, trace.steps, replies)
                new.add_waiting(strategy, row, problem, steps)
            else:
                new.add_result(strategy, row, problem, outcome, old.seconds(row.index))


def _check_meaning(result: Result, problem: Problem) -> None:
    """Format 1 kept a row's text, but not a meaning that its file gave as data."""
    relation = problem.hypothesis and problem.hypothesis.relation
    if result.verdict and (result.verdict, result.relation) != (problem.verdict, relation):
        raise InputError(
            f"The text of row {result.index} doesn't give the verdict that the run recorded, so "
            "the dataset may have given its meaning as data. Name that file with `dataset=`."
        )
