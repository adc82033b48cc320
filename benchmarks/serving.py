"""Servers for the benchmarks of `eval`. They look their replies up, and so take almost no time."""

import multiprocessing
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from multiprocessing.connection import Connection
from pathlib import Path

from pcsubq.chains.options import Options
from pcsubq.evaluation.datasets.named import open_dataset
from pcsubq.strategies.registry import get_strategy
from tests.support.server import LoopbackServer, Response


def flawless_replies(
    dataset: str | Path, strategies: Sequence[str], options: Options | None = None
) -> dict[str, str]:
    """Each prompt that the strategies send on the dataset, and its narrated reply."""
    chosen = [get_strategy(name, options) for name in strategies]
    problems = (row.problem() for row in open_dataset(dataset))
    return {
        exchange.request.prompt: exchange.reply.text
        for problem in problems
        for strategy in chosen
        for exchange in strategy.rehearse(problem)
    }


@contextmanager
def server_process(replies: Mapping[str, str], delay: float = 0.0) -> Iterator[str]:
    """The address of a server in a process of its own, where it holds up no client."""
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    process = context.Process(target=_serve, args=(replies, delay, theirs), daemon=True)
    process.start()
    try:
        yield ours.recv()
    finally:
        process.terminate()
        process.join()


def _serve(replies: Mapping[str, str], delay: float, parent: Connection) -> None:
    with LoopbackServer(lambda p: Response(replies[p], delay=delay), record=False) as server:
        parent.send(server.url)
        parent.poll(None)
