"""Problems with a strategy's flawless replies, as chats to train a model on."""

from collections.abc import Iterable, Iterator
from hashlib import blake2b
from typing import Any

from pcsubq.answers.problem import Problem
from pcsubq.chains.chain import Worked
from pcsubq.chains.options import Options
from pcsubq.chains.result import StepResult
from pcsubq.errors import InputError
from pcsubq.evaluation.generate.problem import GeneratedProblem
from pcsubq.strategies.chain_strategy import ChainStrategy
from pcsubq.strategies.inputs import inputs_of
from pcsubq.strategies.registry import get_strategy


def chats(
    problems: Iterable[GeneratedProblem], strategy_name: str, shots: int | None, notes: list[str]
) -> Iterator[dict[str, Any]]:
    """A chat for each step of each problem, with no prompt twice. Omissions go in `notes`."""
    strategy = get_strategy(strategy_name, Options(shots=shots))
    if not isinstance(strategy, ChainStrategy):
        raise InputError(f"{strategy.name} has no prompts to train on. Try pc-subq-plus.")
    seen: set[bytes] = set()
    unread = wrong_endings = 0
    for generated in problems:
        # From the text alone, since that is all that a reward function will have.
        problem = Problem.read(
            generated.premise_text, generated.hypothesis_text, hidden_causes=False
        )
        if problem.error:
            unread += 1
            continue
        inputs = inputs_of(problem)
        steps = strategy.chain.work(inputs)
        if not _ends_right(strategy, problem, steps):
            wrong_endings += 1
            steps.pop()
        for worked in steps:
            prompt = strategy.chain.prompt(worked.step, inputs | worked.inputs)
            key = blake2b(prompt.encode(), digest_size=12).digest()
            if key not in seen and (reply := worked.reply):
                seen.add(key)
                yield _chat(prompt, reply) | {
                    "strategy": strategy.name,
                    "step": worked.number,
                    "premise": generated.premise_text,
                    "hypothesis": generated.hypothesis_text,
                }
    if unread:
        notes.append(f"Left out {unread:,} problems whose text the reader can't follow.")
    if wrong_endings:
        notes.append(
            f"Left out the last step of {wrong_endings:,} problems, where {strategy.name}'s own "
            "procedure doesn't reach the right answer."
        )


def _chat(prompt: str, reply: str) -> dict[str, Any]:
    """Most trainers take `messages`. TRL's take `prompt`, and learn from `completion` alone."""
    question, answer = {"role": "user", "content": prompt}, {"role": "assistant", "content": reply}
    return {"messages": [question, answer], "prompt": [question], "completion": [answer]}


def _ends_right(strategy: ChainStrategy, problem: Problem, steps: list[Worked]) -> bool:
    results = (
        StepResult(each.number, each.step.title, "", "", value=each.answer) for each in steps
    )
    outcome, truth = strategy.conclude(problem, tuple(results)), problem.verdict
    return truth is not None and outcome.label == truth.label and outcome.verdict in (None, truth)
