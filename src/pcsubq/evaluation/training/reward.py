"""The step grader as reward functions, for training a model on the procedure."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

from pcsubq.answers.problem import Problem
from pcsubq.chains.chain import Chain, Worked, values_of
from pcsubq.chains.form import Values
from pcsubq.chains.grading import overlap
from pcsubq.errors import InputError
from pcsubq.models.thinking import split_thinking
from pcsubq.strategies.chain_strategy import ChainStrategy
from pcsubq.strategies.inputs import inputs_of
from pcsubq.strategies.registry import get_strategy

Completion = str | Sequence[Mapping[str, Any]]


def reward(
    reply: Completion,
    *,
    strategy: str,
    step: int,
    premise: str,
    hypothesis: str | None = None,
    **_other_columns: object,
) -> float:
    """1.0 if the reply gives a flawless chain's answer at that step, and else 0.0.

    Args:
        reply: The model's reply, as text or as chat messages that end with it.
        strategy: The name of a chain, such as "pc-subq".
        step: The step's number, from 1.
        premise: The problem's premise.
        hypothesis: Its hypothesis. The steps that don't see one need none.

    >>> premise = "A correlates with C. B correlates with C. A is independent of B."
    >>> reward("Answer: (A, C), (B, C)", strategy="pc-subq", step=2, premise=premise)
    1.0
    """
    worked, known = _worked(strategy, step, premise, hypothesis)
    return float(worked.step.value_of(_said(reply), known) == worked.answer)


def partial_reward(
    completions: Sequence[Completion],
    *,
    strategy: Sequence[str],
    step: Sequence[int],
    premise: Sequence[str],
    hypothesis: Sequence[str | None],
    **_other_columns: object,
) -> list[float]:
    """The F1 of each completion's items against a flawless chain's, with TRL's signature.

    A completion that can't be read in full gets 0.0, and only a wholly right one gets 1.0.

    Args:
        completions: The model's replies, each as text or as chat messages.
        strategy: For each completion, the name of its chain. This and the next three are columns
            of the traces that `generate` writes, which a trainer passes on.
        step: For each completion, its step's number, from 1.
        premise: For each completion, its problem's premise.
        hypothesis: For each completion, its problem's hypothesis.

    >>> premise = "A correlates with C. B correlates with C. A is independent of B."
    >>> columns = {"strategy": ["pc-subq"], "step": [2], "premise": [premise], "hypothesis": [None]}
    >>> partial_reward(completions=["Answer: (A, B), (A, C), (B, C)"], **columns)
    [0.8]
    """
    rewards = []
    for completion, *task in zip(completions, strategy, step, premise, hypothesis, strict=True):
        worked, known = _worked(*task)
        value = worked.step.value_of(_said(completion), known)
        items = overlap(worked.step, value, worked.answer)
        rewards.append(items.f1 if items else 0.0)
    return rewards


def _said(completion: Completion) -> str:
    """The reply's text without its thinking, which is never searched for an answer."""
    if not isinstance(completion, str):
        completion = (completion[-1].get("content") if completion else None) or ""
    if not isinstance(completion, str):  # typed parts, as multimodal chats have
        completion = "".join(part.get("text", "") for part in completion)
    return split_thinking(completion)[0]


@lru_cache(maxsize=256)
def _worked(
    strategy: str, step: int, premise: str, hypothesis: str | None
) -> tuple[Worked, Values]:
    # No trace allows hidden causes, though the stories that release 0.1.0 wrote don't say so.
    problem = Problem.read(premise, hypothesis, hidden_causes=False, benchmark=True)
    if problem.error:
        raise problem.error
    inputs = inputs_of(problem)
    steps = _chain(strategy).work(inputs)
    if not 1 <= step <= len(steps):
        raise InputError(f"On this problem {strategy} has steps 1 to {len(steps)}, not {step}.")
    worked = steps[step - 1]
    if worked.answer is None:
        raise InputError(f"Step {step} of {strategy} has no right answer on this problem.")
    return worked, values_of(inputs | worked.inputs)


@lru_cache(maxsize=16)
def _chain(name: str) -> Chain:
    strategy = get_strategy(name)
    if not isinstance(strategy, ChainStrategy):
        raise InputError(f"The strategy {name} has no steps to reward.")
    return strategy.chain
