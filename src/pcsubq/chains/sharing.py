"""How concurrent problems share a step's calls. An exact answer never imports this, or asyncio."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from typing import TypeVar

from pcsubq.chains.result import StepResult
from pcsubq.errors import ModelError
from pcsubq.models.protocol import Model

T = TypeVar("T")


class SharedStep:
    """One step's result, for all the problems that put the same question to the same model."""

    def __init__(self) -> None:
        self._lock = asyncio.Lock()
        self._model: Model | None = None
        self._result: StepResult | None = None
        self._failure: ModelError | None = None

    async def result(self, model: Model, ask: Callable[[], Awaitable[StepResult]]) -> StepResult:
        self._model = model  # held, so that no other model takes its id
        earlier_failure = self._failure
        async with self._lock:
            if self._failure and self._failure is not earlier_failure:
                raise self._failure  # it failed while we waited; only later callers try again
            if self._result is None:
                try:
                    self._result = await ask()
                except ModelError as failure:
                    self._failure = failure
                    raise
            return self._result


async def finish_all(calls: Iterable[Awaitable[T]]) -> list[T]:
    """The results, or the first failure; but every call that is paid for gets to finish."""
    results = []
    for result in await asyncio.gather(*calls, return_exceptions=True):
        if isinstance(result, BaseException):
            raise result
        results.append(result)
    return results
