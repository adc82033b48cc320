"""Problems with a strategy's flawless replies, as chats to train a model on."""

from collections.abc import Iterable, Iterator
from hashlib import blake2b
from typing import Any

from pcsubq.answers.problem import Problem
from pcsubq.chains.options import Options
from pcsubq.errors import InputError
from pcsubq.evaluation.generate.problem import GeneratedProblem
from pcsubq.models.blocking import run_blocking
from pcsubq.models.protocol import Reply, Request
from pcsubq.strategies.protocol import Strategy
from pcsubq.strategies.registry import get_strategy


class _Replay:
    """A model that gives the rehearsed replies, to see what they conclude."""

    def __init__(self) -> None:
        self.replies: dict[str, Reply] = {}

    async def complete(self, request: Request) -> Reply:
        return self.replies.get(request.prompt, Reply(""))


def chats(
    problems: Iterable[GeneratedProblem], strategy_name: str, shots: int | None, notes: list[str]
) -> Iterator[dict[str, Any]]:
    """A chat for each step of each problem, with no prompt twice. Omissions go in `notes`."""
    strategy = get_strategy(strategy_name, Options(shots=shots))
    if not strategy.needs_model:
        raise InputError(f"{strategy.name} has no prompts to train on. Try pc-subq-plus.")
    seen: set[bytes] = set()
    replay = _Replay()
    unread = wrong_endings = 0
    for generated in problems:
        # From the text alone, since that is all that the reward function will have.
        problem = Problem.read(generated.premise_text, generated.hypothesis_text)
        if problem.error:
            unread += 1
            continue
        exchanges = strategy.rehearse(problem)
        replay.replies = {exchange.request.prompt: exchange.reply for exchange in exchanges}
        if not _ends_right(strategy, problem, replay):
            wrong_endings += 1
            exchanges = exchanges[:-1]
        for step, exchange in enumerate(exchanges, start=1):
            prompt, reply = exchange.request.prompt, exchange.reply.text
            key = blake2b(prompt.encode(), digest_size=12).digest()
            if reply and key not in seen:
                seen.add(key)
                yield {
                    "messages": [
                        {"role": "user", "content": prompt},
                        {"role": "assistant", "content": reply},
                    ],
                    "strategy": strategy.name,
                    "step": step,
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


def _ends_right(strategy: Strategy, problem: Problem, replay: _Replay) -> bool:
    outcome, truth = run_blocking(strategy.run(problem, replay)), problem.verdict
    return truth is not None and outcome.label == truth.label and outcome.verdict in (None, truth)
