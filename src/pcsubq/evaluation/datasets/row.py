"""One problem of a dataset, and what the runner and the audit need from any dataset."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Protocol

from pcsubq.answers.problem import Problem
from pcsubq.causal.statements import Claim, Premise, Verdict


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

    def problem(self) -> Problem:
        return Problem.read(
            self.premise,
            self.hypothesis,
            closed=self.closed,
            hidden_causes=False,
            benchmark=True,
            stated=self.stated,
        )


class Dataset(Protocol):
    """Rows that have all been checked. Each iteration streams them afresh."""

    @property
    def name(self) -> str: ...

    @property
    def sha256(self) -> str: ...

    def __len__(self) -> int: ...

    def __iter__(self) -> Iterator[Row]: ...
