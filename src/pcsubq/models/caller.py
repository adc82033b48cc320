"""Makes the calls that must be paid for: within the budget, and again where that may help."""

import asyncio
from collections import Counter
from collections.abc import Callable
from copy import copy
from typing import NoReturn, Protocol

from pcsubq.models.errors import (
    BudgetSpent,
    CallFailed,
    RateLimited,
    RequestRejected,
    ServerFault,
    ServerUnreachable,
    TimedOut,
)
from pcsubq.models.protocol import Model, Reply, Request
from pcsubq.models.throttle import Throttle
from pcsubq.models.usage import Budget, Usage

RETRY_DELAYS = (0.5, 1.0, 2.0)
REFUSALS_OF_ONE_CALL = 30
FAILURES_IN_A_ROW = 16  # calls, beyond those in flight, after which the server counts as broken


class Backend(Model, Protocol):
    """A model that makes one attempt at each request."""

    async def close(self) -> None: ...


class Caller:
    def __init__(self, backend: Backend, concurrency: int, budget: Budget, before: Usage) -> None:
        self.usage = Usage()
        self.stopped: Exception | None = None  # what every further call raises
        self._backend = backend
        self._budget = budget
        self._before = before
        self._throttle = Throttle(concurrency)
        self._in_flight = 0
        self._failures_in_a_row = 0
        self._failures_allowed = FAILURES_IN_A_ROW + concurrency

    def stop(self, reason: Exception) -> None:
        """Send nothing more. Calls in flight go on."""
        self.stopped = self.stopped or reason
        self._throttle.lift()

    async def call(self, request: Request, charge: Callable[[Usage], None]) -> Reply:
        """`charge` is told the cost of each try that was billed though it gave no reply."""
        tries: Counter[type[CallFailed]] = Counter()
        # A call keeps its place between tries, so a failing server gets no more traffic.
        async with self._throttle:
            while True:
                self._check()
                sent_in_round = self._throttle.round
                try:
                    return await self._attempt(request)
                except CallFailed as failure:
                    if failure.billed:
                        self.usage += failure.billed
                        charge(failure.billed)
                    tries[type(failure)] += 1
                    await self._recover(failure, tries[type(failure)], sent_in_round)
                await self._throttle.again()

    def _check(self) -> None:
        if self.stopped:
            raise copy(self.stopped)  # one object, raised often, would gather every traceback
        spent = self._before + self.usage
        calls, tokens = self._budget.max_calls, self._budget.max_total_tokens
        if calls is not None and spent.calls + self._in_flight >= calls:
            raise BudgetSpent(f"The budget of {calls:,} calls is spent (`max_calls=`).")
        if tokens is not None and spent.total_tokens >= tokens:
            raise BudgetSpent(f"The budget of {tokens:,} tokens is spent (`max_total_tokens=`).")

    async def _attempt(self, request: Request) -> Reply:
        self._in_flight += 1
        try:
            reply = await self._backend.complete(request)
        finally:
            self._in_flight -= 1
        self.usage += Usage.of(reply)
        self._failures_in_a_row = 0
        self._throttle.answered()
        return reply

    async def _recover(self, failure: CallFailed, tries: int, sent_in_round: int) -> None:
        """Return when the call should be tried again, or raise."""
        if isinstance(failure, RateLimited) and tries < REFUSALS_OF_ONE_CALL:
            try:
                self._throttle.refused(failure, sent_in_round)
                return
            except RateLimited as lasting:
                failure = lasting
        elif tries <= self._retries(failure):
            await asyncio.sleep(RETRY_DELAYS[tries - 1])
            return
        self._give_up(failure)

    def _retries(self, failure: CallFailed) -> int:
        # A server that has answered may be restarting. One that never has is not there.
        restarting = isinstance(failure, ServerUnreachable) and self.usage.calls
        return len(RETRY_DELAYS) if restarting or isinstance(failure, ServerFault) else 0

    def _give_up(self, failure: CallFailed) -> NoReturn:
        if isinstance(failure, ServerFault | RequestRejected | TimedOut):
            self._failures_in_a_row += 1
            if self._failures_in_a_row >= self._failures_allowed:
                count = self._failures_in_a_row
                failure = ServerUnreachable(f"{count} calls in a row have failed. {failure}")
        if failure.fatal:
            self.stop(failure)
        raise failure from None
