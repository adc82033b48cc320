"""One problem of a dataset, and what the runner and the audit need from any dataset."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Protocol

from pcsubq.answers.problem import Problem
from pcsubq.causal.statements import Claim, Premise, Verdict
from pcsubq.errors import InputError
from pcsubq.language import template
from pcsubq.language.reader import read_premise


@dataclass(frozen=True, slots=True)
class Row:
    index: int  # from 0, counting the file's problems
    premise: str
    hypothesis: str
    label: int | None = None  # as published
    verdict: Verdict | None = None  # as published, in files with three labels
    stated: tuple[Premise, Claim | None] | None = None  # the meaning, in files that give it
    closed: bool | None = None  # overrides what the text says
    story: str | None = None  # shared by the forms of one story
    form: str | None = None  # of a story: "sensible", "defiant" or "letters"
    line: int | None = None  # where it starts in its file, from 1; in Parquet, the row
    hidden_causes: bool | None = None  # overrides what the text says

    @property
    def place(self) -> str:
        """Its index and its line, for a message."""
        return f"{self.index} (line {self.line})" if self.line else str(self.index)

    def problem(self) -> Problem:
        return Problem.read(
            self.premise,
            self.hypothesis,
            closed=self.closed,
            # A meaning that is given as data leaves the text unread, but for this.
            hidden_causes=self.reading() if self.stated else self.hidden_causes,
            benchmark=True,
            stated=self.stated,
        )

    def reading(self) -> bool | None:
        """Whether it allows hidden causes, by its column or else its text. None if it is silent."""
        if self.hidden_causes is not None:
            return self.hidden_causes
        return _reading_of(self.premise, self.closed)


@lru_cache(maxsize=64)
def _reading_of(premise: str, closed: bool | None) -> bool | None:
    """Whether the text says that there may be hidden causes. None if it is silent or unreadable."""
    if template.opens(premise):
        return False  # "a closed system", which spares reading a whole benchmark twice
    # A silent row is next decided without hidden causes, and this analysis is kept for that.
    if analysed := Problem.read(premise, None, closed=closed, hidden_causes=False).analysed:
        return analysed.reading.stated_hidden_causes
    try:
        return read_premise(premise).stated_hidden_causes
    except InputError:
        return None


class Dataset(Protocol):
    """Rows that have all been checked. Each iteration streams them afresh."""

    @property
    def name(self) -> str: ...

    @property
    def sha256(self) -> str: ...

    def __len__(self) -> int: ...

    def __iter__(self) -> Iterator[Row]: ...
