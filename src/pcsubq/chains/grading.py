"""From a model's samples at one step to one answer with its two grades."""

from collections import Counter
from dataclasses import replace
from typing import Any

from pcsubq.chains.consulting import Attempt
from pcsubq.chains.result import Overlap, StepResult
from pcsubq.chains.step import Step


def graded(
    number: int, step: Step[Any], attempt: Attempt, *, solution: Any, truth: Any
) -> StepResult:
    """The attempt beside what follows from the step's inputs, and beside the truth."""
    value = attempt.value
    text = attempt.text if value is None else step.write(value)
    follows, correct = (
        None if value is None or target is None else value == target for target in (solution, truth)
    )
    wanted = solution if follows is False else truth if correct is False else None
    expected = [] if wanted is None else step.parts(wanted)
    given = [] if wanted is None else step.parts(value)
    return StepResult(
        number,
        step.title,
        attempt.reasoning,
        text,
        attempt.status,
        follows,
        correct,
        missing=_without(expected, given),
        extra=_without(given, expected),
        value=value,
        exchanges=attempt.exchanges,
        asked_again=attempt.asked_again,
        follows_items=overlap(step, value, solution),
        correct_items=overlap(step, value, truth),
    )


def overlap(step: Step[Any], value: Any, target: Any) -> Overlap | None:
    """The items that an answer shares with a right one. None if either of them is lacking."""
    if value is None or target is None:
        return None
    given, wanted = set(step.parts(value)), set(step.parts(target))
    return Overlap(len(given & wanted), len(given), len(wanted))


def _without(parts: list[str], others: list[str]) -> tuple[str, ...]:
    unwanted = set(others)
    return tuple(part for part in parts if part not in unwanted)


def vote(attempts: list[Attempt]) -> Attempt:
    """The most common answer among those that can be read. A tie goes to the earliest sample."""
    votes = Counter(attempt.value for attempt in attempts if attempt.value is not None)
    winner = max(attempts, key=lambda attempt: (votes[attempt.value], not attempt.cut_off))
    others = [attempt for attempt in attempts if attempt is not winner]
    exchanges = tuple(call for attempt in (winner, *others) for call in attempt.exchanges)
    return replace(winner, exchanges=exchanges)
