"""Checks each label of a dataset against the engine's verdict."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import lru_cache
from sys import intern
from typing import Any

from pcsubq.answers.explanation import explain
from pcsubq.answers.problem import AnalysedPremise
from pcsubq.causal.graphs.graph import Graph
from pcsubq.causal.statements import Claim, Verdict
from pcsubq.errors import InputError, LimitError
from pcsubq.evaluation.datasets.row import Row
from pcsubq.evaluation.scores.flips import OtherReading, other_reading
from pcsubq.language.writer import write_claim


@dataclass(frozen=True, slots=True)
class WrongLabel:
    row: Row
    claim: Claim  # the hypothesis, as it was read
    verdict: Verdict
    proof: tuple[str, ...]
    other: OtherReading | None  # where the row allows hidden causes
    graph: Graph | None = None  # of a closed premise: its CPDAG or, with hidden causes, its PAG
    holds_in: Graph | None = None
    fails_in: Graph | None = None

    def to_dict(self) -> dict[str, Any]:
        graphs = {"graph": self.graph, "holds_in": self.holds_in, "fails_in": self.fails_in}
        return _describe(self.row) | {
            "read_as": write_claim(self.claim),
            "corrected_label": self.verdict.label,
            "corrected_verdict": self.verdict.value,
            "hidden_causes": self.other is not None,
            "verdict_without_hidden_causes": self.other.verdict if self.other else None,
            "proof": list(self.proof),
            **{name: graph.to_dict() if graph else None for name, graph in graphs.items()},
        }


@dataclass(frozen=True, slots=True)
class Undecided:
    """A row on which the engine has no verdict, so that its label may be right or wrong."""

    row: Row
    reason: str

    def to_dict(self) -> dict[str, Any]:
        return _describe(self.row) | {"reason": self.reason}


@dataclass(frozen=True, slots=True, repr=False)
class Audit:
    """Each row is counted once: as right, wrong, undecided or unlabelled."""

    dataset: str
    right: int
    wrong: tuple[WrongLabel, ...]
    undecided: tuple[Undecided, ...]
    unlabelled: int

    @property
    def rows(self) -> int:
        return self.right + len(self.wrong) + len(self.undecided) + self.unlabelled

    @property
    def summary(self) -> str:
        counts = [f"{len(self.wrong):,} wrong", f"{self.right:,} right"]
        if self.undecided:
            counts.append(f"{len(self.undecided):,} undecided")
        if self.unlabelled:
            counts.append(f"{self.unlabelled:,} with no label")
        return f"{self.dataset}: {self.rows:,} row{'s' * (self.rows != 1)}, {', '.join(counts)}"

    def __repr__(self) -> str:
        return f"<Audit of {self.summary}>"

    def to_dict(self) -> dict[str, Any]:
        return {
            "dataset": self.dataset,
            "rows": self.rows,
            "right": self.right,
            "unlabelled": self.unlabelled,
            "wrong": [finding.to_dict() for finding in self.wrong],
            "undecided": [finding.to_dict() for finding in self.undecided],
        }


def audit_rows(name: str, rows: Iterable[Row]) -> Audit:
    right = unlabelled = 0
    wrong, undecided = [], []
    # A premise that fails can take seconds to do so, and many rows may share it.
    failures = lru_cache(256)(lambda _: list[str]())
    for row in rows:
        if row.label is None:
            unlabelled += 1
            continue
        failure = failures(
            (row.premise, row.closed, row.hidden_causes, row.stated and row.stated[0])
        )
        if failure:
            undecided.append(Undecided(_compact(row), failure[0]))
            continue
        problem = row.problem()
        try:
            if not (problem.analysed and problem.hypothesis and problem.verdict):
                raise problem.error or InputError("The row has no hypothesis.")
            verdict = problem.verdict
        except InputError as error:
            undecided.append(Undecided(_compact(row), intern(str(error))))
            if problem.analysed is None:
                failure.append(str(error))
            continue
        if row.label == verdict.label and row.verdict in (None, verdict):
            right += 1
        else:
            found = problem.analysed, problem.hypothesis, verdict, other_reading(problem)
            wrong.append(_prove(_compact(row), *found))
    return Audit(name, right, tuple(wrong), tuple(undecided), unlabelled)


def _prove(
    row: Row, analysed: AnalysedPremise, claim: Claim, verdict: Verdict, other: OtherReading | None
) -> WrongLabel:
    try:
        evidence = analysed.fits.evidence(claim)
        graph = None
        if analysed.premise.closed:
            graph = analysed.fits.graph if analysed.premise.all_observed else analysed.fits.marks
    except LimitError:
        note = "The verdict is certain, but time ran out before its proof was written down."
        return WrongLabel(row, claim, verdict, (note,), other)
    set_aside = [f'Set aside: "{sentence}"' for sentence in analysed.reading.set_aside]
    proof = (*explain(claim, evidence), *analysed.reading.caveats, *set_aside)
    return WrongLabel(
        row, claim, verdict, proof, other, graph, evidence.holds_in, evidence.fails_in
    )


def _compact(row: Row) -> Row:
    """Rows that are kept share one copy of their premise."""
    return replace(row, premise=intern(row.premise))


def _describe(row: Row) -> dict[str, Any]:
    return {
        "index": row.index,
        "line": row.line,
        "premise": row.premise,
        "hypothesis": row.hypothesis,
        "label": row.label,
        "verdict": row.verdict and row.verdict.value,
    }
