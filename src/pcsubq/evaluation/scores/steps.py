"""Each step's scores. Slips of reasoning and failures of form are counted apart."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import asdict, dataclass
from typing import Any

from pcsubq.chains.result import Lapse, Status
from pcsubq.evaluation.scores.metrics import share, share_true
from pcsubq.evaluation.scores.rules import CURRENT, Rules

GRADES = ("follows", "correct")


@dataclass(frozen=True, slots=True)
class StepScores:
    """An answer counts once, however many rows share it. Shares are of the graded answers."""

    number: int
    title: str
    rows: int  # that reached the step
    answers: int
    follows: float | None
    follows_precision: float | None
    follows_recall: float | None
    correct: float | None
    correct_precision: float | None
    correct_recall: float | None
    first_slips: int  # answers that are the first slip of some row
    first_slip_rows: int
    asked_again: dict[str, int]  # by cause
    unreadable: int  # even after asking again
    cut_off: int
    rows_lost: int  # that ended here with no usable answer

    def flat(self) -> dict[str, Any]:
        """Every field but the number, with one for each cause of asking again."""
        figures = asdict(self) | flat_lapses(self.asked_again)
        del figures["number"], figures["asked_again"]
        return figures


def flat_lapses(asked_again: Mapping[str, int]) -> dict[str, int]:
    return {f"asked_again_{cause}": answers for cause, answers in asked_again.items()}


@dataclass(frozen=True, slots=True)
class StepUse:
    """One graded step, and the rows that share it."""

    step: Mapping[str, Any]  # `StepResult.to_dict`, and something that names its `calls`
    rows: int
    first_slip_rows: int
    rows_lost: int


def score_steps(uses: Iterable[StepUse], rules: Rules = CURRENT) -> tuple[StepScores, ...]:
    tallies: defaultdict[int, _Tally] = defaultdict(lambda: _Tally(rules))
    for use in uses:
        tallies[use.step["number"]].add(use)
    return tuple(tallies[number].scores(number) for number in sorted(tallies))


class _Tally:
    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._title = ""
        self._counts: Counter[Hashable] = Counter()
        self._seen: set[int] = set()

    def add(self, use: StepUse) -> None:
        step, counts = use.step, self._counts
        self._title = step["title"]
        counts["rows"] += use.rows
        counts["first_slip_rows"] += use.first_slip_rows
        counts["rows_lost"] += use.rows_lost
        counts["first_slips"] += self._weight(use, "slip", use.first_slip_rows)
        if weight := self._weight(use, "answer", use.rows):
            counts["answers"] += weight
            counts[step["status"]] += weight
            counts[step.get("asked_again")] += weight
            self._grade(step, "follows", weight)
        # Premises that lead to one prompt share its reply, but each has its own truth.
        self._grade(step, "correct", use.rows if self._rules.steps_by_row else 1)

    def _weight(self, use: StepUse, role: str, rows: int) -> int:
        """1 the first time that a reply is met in this role, and 0 after that."""
        if self._rules.steps_by_row or not rows:
            return rows
        reply = hash((role, *(use.step["calls"] or [str(use.step)])))
        is_new = reply not in self._seen
        self._seen.add(reply)
        return int(is_new)

    def _grade(self, step: Mapping[str, Any], grade: str, weight: int) -> None:
        self._counts[grade, step[grade]] += weight
        for part, items in (step.get(f"{grade}_items") or {}).items():
            self._counts[grade, part] += items

    def scores(self, number: int) -> StepScores:
        counts = self._counts
        shares = {}
        for grade in GRADES:
            shared = counts[grade, "shared"]
            shares[grade] = share_true((value, counts[grade, value]) for value in (True, False))
            shares[f"{grade}_precision"] = share(shared, counts[grade, "given"])
            shares[f"{grade}_recall"] = share(shared, counts[grade, "wanted"])
        return StepScores(
            number=number,
            title=self._title,
            rows=counts["rows"],
            answers=counts["answers"],
            **shares,
            first_slips=counts["first_slips"],
            first_slip_rows=counts["first_slip_rows"],
            asked_again={cause.value: counts[cause] for cause in Lapse},
            unreadable=counts[Status.UNREADABLE],
            cut_off=counts[Status.CUT_OFF],
            rows_lost=counts["rows_lost"],
        )
