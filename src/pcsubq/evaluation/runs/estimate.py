"""The calls and tokens to expect from a run, found by rehearsing it. Nothing is sent."""

from collections.abc import Sequence

from pcsubq.evaluation.datasets.row import Dataset
from pcsubq.evaluation.runs.runner import solved
from pcsubq.models.usage import Usage, estimate_tokens
from pcsubq.strategies.protocol import Strategy


def rehearse(work: Sequence[tuple[Strategy, Dataset]]) -> tuple[dict[str, Usage], Usage]:
    """Each strategy's cost given flawless replies, and a total with shared calls counted once."""
    costs = {strategy.name: Usage() for strategy, _ in work}
    asked: dict[str, set[int]] = {name: set() for name in costs}
    total = Usage()
    for strategy, dataset in work:
        own = asked[strategy.name]
        for row in dataset if strategy.needs_model else ():
            for exchange in strategy.rehearse(solved(row)):
                call = hash((exchange.request.prompt, exchange.request.sample))
                if call in own:
                    continue
                texts = exchange.request.prompt, exchange.reply.text
                cost = Usage(1, *map(estimate_tokens, texts))
                if not any(call in calls for calls in asked.values()):
                    total += cost
                costs[strategy.name] += cost
                own.add(call)
    return costs, total
