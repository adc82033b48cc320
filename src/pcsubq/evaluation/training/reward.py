"""The step grader as a plain function, for training a model on the procedure."""

from functools import lru_cache

from pcsubq.answers.problem import Problem
from pcsubq.chains.chain import Chain, values_of
from pcsubq.errors import InputError
from pcsubq.strategies.chain_strategy import ChainStrategy
from pcsubq.strategies.inputs import inputs_of
from pcsubq.strategies.registry import get_strategy


def reward(
    reply: str, *, strategy: str, step: int, premise: str, hypothesis: str | None = None
) -> float:
    """1.0 if `reply` gives a flawless chain's answer at that step (from 1), and else 0.0."""
    problem = Problem.read(premise, hypothesis, benchmark=True)
    if problem.error:
        raise problem.error
    inputs = inputs_of(problem)
    steps = _chain(strategy).work(inputs)
    if not 1 <= step <= len(steps):
        raise InputError(f"On this problem {strategy} has steps 1 to {len(steps)}, not {step}.")
    worked = steps[step - 1]
    if worked.answer is None:
        raise InputError(f"Step {step} of {strategy} has no right answer on this problem.")
    known = values_of(inputs | worked.inputs)
    answer = worked.step.split(reply, known).answer
    return float(answer is not None and worked.step.read(answer, known) == worked.answer)


@lru_cache(maxsize=16)
def _chain(name: str) -> Chain:
    strategy = get_strategy(name)
    if not isinstance(strategy, ChainStrategy):
        raise InputError(f"The strategy {name} has no steps to reward.")
    return strategy.chain
