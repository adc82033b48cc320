"""What `evaluate` and `estimate` return."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from pcsubq.errors import InputError, ModelError, missing_extra
from pcsubq.evaluation.runs.folder import RunFolder
from pcsubq.evaluation.runs.result import Result, Trace
from pcsubq.evaluation.scores.comparison import Comparison
from pcsubq.evaluation.scores.summary import Scores
from pcsubq.models.protocol import Reply
from pcsubq.models.usage import Usage
from pcsubq.views.report import document, markup, tables, terminal
from pcsubq.views.report.entries import Entry, comparable, comparisons, entries_of

if TYPE_CHECKING:
    from pandas import DataFrame


class Run:
    """The results in a run folder. `run["pc-subq"]` is one strategy's scores.

    Where a run has one strategy, methods need not be told its name.

    Args:
        folder: A folder that `evaluate` wrote, in this release or an earlier one. It is only read.

    Attributes:
        folder: Its path.
        scores: Each strategy's scores, with the fields of an entry in summary.json.
        stopped: Which budget ran out, if one did in the call that returned this run.

    Example:
        >>> import pcsubq, tempfile
        >>> with tempfile.TemporaryDirectory() as folder:
        ...     _ = pcsubq.evaluate("sample", folder, strategy=["exact", "majority"])
        ...     run = pcsubq.Run(folder)
        ...     print(run["exact"].corrected.f1, run.trace(0, "majority").result.prediction)
        ...     print(run.compare("exact", "majority").f1.value)
        1.0 0
        1.0
    """

    def __init__(self, folder: str | Path, *, _scores: tuple[Scores, ...] | None = None) -> None:
        self._folder = RunFolder(folder)
        self.folder = self._folder.path
        self.scores = _scores or self._folder.scores()
        self.stopped: str | None = None

    @property
    def strategies(self) -> tuple[str, ...]:
        return tuple(scores.strategy for scores in self.scores)

    @property
    def complete(self) -> bool:
        """False if some rows have no result yet."""
        return all(scores.complete for scores in self.scores)

    @property
    def paid(self) -> Usage:
        """Everything that the folder's calls have cost, over all its resumptions."""
        with self._folder.replies() as store:
            return store.paid()

    @property
    def earlier(self) -> dict[str, Scores]:
        """The scores that each regraded strategy had before it was first regraded."""
        return self._folder.earlier_scores()

    def __getitem__(self, strategy: str) -> Scores:
        return self._entry(strategy).scores

    def __iter__(self) -> Iterator[Scores]:
        return iter(self.scores)

    def __len__(self) -> int:
        return len(self.scores)

    def __contains__(self, strategy: object) -> bool:
        return strategy in self.strategies

    def results(self, strategy: str | None = None) -> Iterator[Result]:
        """Each row's result, for one strategy or for all."""
        with self._folder.records() as records:
            for name in self.strategies if strategy is None else [self[strategy].strategy]:
                yield from records[name].results()

    def trace(self, index: int, strategy: str | None = None) -> Trace:
        """One row's text, graded steps and graphs. `index` is its place in the dataset."""
        name = self._entry(strategy).scores.strategy
        with self._folder.records() as records:
            trace = records[name].trace(index)
        if trace is None:
            raise InputError(f"{name} has no result for row {index} in {self.folder}.")
        return trace

    def calls(self, index: int, strategy: str | None = None) -> list[tuple[str, Reply]]:
        """Each prompt of one row as it was sent, with its reply."""
        steps = self.trace(index, strategy).steps
        with self._folder.replies() as store:
            return [store.exchange(key) for step in steps for key in step["calls"]]

    def compare(
        self,
        first: str,
        second: str,
        *,
        other: "Run | None" = None,
        labels: Literal["published", "corrected"] = "corrected",
    ) -> Comparison:
        """One strategy's F1 and accuracy minus another's, on the rows that both answered.

        Args:
            first: A strategy of this run.
            second: The one to subtract.
            other: The run that has `second`, if it is not this one.
            labels: The dataset's own labels, or those that the exact engine corrects.
        """
        pair = self._entry(first), (other or self)._entry(second)
        if not comparable(*pair):
            raise InputError(
                "Only runs on one dataset and under one reading, neither teacher-forced, can be "
                "compared."
            )
        for found in comparisons(pair, labels, against=pair[1]):
            return found
        raise InputError(f"{first} and {second} share no row that has a {labels} label.")

    def to_dataframe(self, of: Literal["results", "scores"] = "results") -> "DataFrame":
        """A line for each row and strategy, as in results.jsonl; or one of scores a strategy."""
        try:
            from pandas import DataFrame
        except ImportError:
            raise missing_extra("notebook", "A DataFrame") from None
        if of not in ("results", "scores"):
            raise InputError(f'A DataFrame is of "results" or of "scores", not {of!r}.')
        if of == "scores":
            return DataFrame(markup.flat_scores(self._entries()))
        return DataFrame(self._folder.result_lines()).convert_dtypes()

    def show(self) -> None:
        """Print the scores, fitted to the terminal."""
        terminal.show(document.summary(self._entries()))

    def __str__(self) -> str:
        return terminal.to_text(document.summary(self._entries()))

    def __repr__(self) -> str:
        return f"<Run in {self.folder}: {', '.join(scores.title for scores in self.scores)}>"

    def _repr_html_(self) -> str:
        from pcsubq.views.report.html.page import to_fragment

        return to_fragment(self._entries())

    def _entries(self) -> list[Entry]:
        return entries_of([(self._folder, self.scores)])

    def _entry(self, strategy: str | None) -> Entry:
        found = [entry for entry in self._entries() if strategy in (None, entry.scores.strategy)]
        if len(found) != 1:
            raise InputError(f"Name one of this run's strategies: {', '.join(self.strategies)}.")
        return found[0]


class RunFailed(ModelError):
    """Calls failed, so the run is partial. `run` holds what has been answered."""

    def __init__(self, message: str, run: Run) -> None:
        super().__init__(message)
        self.run = run


@dataclass(frozen=True, slots=True)
class Estimate:
    """What a new run would cost. In the total, a call that strategies share counts once."""

    dataset: str
    rows: int
    strategies: dict[str, Usage]
    total: Usage

    def show(self) -> None:
        terminal.show(self._document())

    def __str__(self) -> str:
        return terminal.to_text(self._document())

    def _document(self) -> document.Document:
        table = tables.expected_cost(self.dataset, self.rows, self.strategies, self.total)
        return document.Document([table])
