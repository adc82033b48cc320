"""How many calls go out at once, and the pause that all of them take under a rate limit.

A refusal halves the number of calls in flight, and each reply wins a little back, as in TCP's
congestion control. So a run settles near the rate that the provider allows.
"""

import asyncio
from collections import deque

from pcsubq.models.errors import RateLimited

FIRST_PAUSE = 0.5
LONGEST_PAUSE = 20.0
LONGEST_ASKED_PAUSE = 120.0
PAUSES = 8  # in a row with no reply; together they outlast a limit that is counted by the minute


class Throttle:
    def __init__(self, concurrency: int) -> None:
        self.round = 0  # pauses so far; calls that were sent in one round are refused together
        self._most = concurrency
        self._allowed = float(concurrency)
        self._in_flight = 0
        self._waiting: deque[asyncio.Future[None]] = deque()
        self._pauses_in_a_row = 0
        self._pause: asyncio.TimerHandle | None = None
        self._lifted = False

    async def __aenter__(self) -> None:
        if not self._waiting and self._has_room():
            self._in_flight += 1
            return
        self._waiting.append(turn := asyncio.get_running_loop().create_future())
        try:
            await turn
        except asyncio.CancelledError:
            if not turn.cancelled():
                self._leave()
            raise

    async def __aexit__(self, *_: object) -> None:
        self._leave()

    async def again(self) -> None:
        """Wait out any pause before another try, ahead of the calls that have had none."""
        self._waiting.appendleft(turn := asyncio.get_running_loop().create_future())
        self._leave()
        try:
            await turn
        finally:
            self._in_flight += turn.cancelled()  # the caller will leave all the same

    def answered(self) -> None:
        self._pauses_in_a_row = 0
        self._allowed = min(self._most, self._allowed + 1 / self._allowed)

    def refused(self, refusal: RateLimited, sent_in_round: int) -> None:
        """Pause every caller, or raise where a pause won't help."""
        asked = refusal.delay
        if asked is not None and asked > LONGEST_ASKED_PAUSE:
            raise RateLimited(f"{refusal} It asks for a wait of {asked:.0f} s. Try again then.")
        if sent_in_round == self.round:
            if self._pauses_in_a_row == PAUSES:
                raise RateLimited(f"{refusal} {PAUSES} pauses have not helped. Try again later.")
            self.round += 1
            self._pauses_in_a_row += 1
            self._allowed = max(1, self._allowed / 2)
        own = min(FIRST_PAUSE * 2 ** max(0, self._pauses_in_a_row - 1), LONGEST_PAUSE)
        self._pause_for(own if asked is None else max(asked, own / 10))

    def lift(self) -> None:
        """Let every caller through at once, to learn that the session has stopped."""
        self._lifted = True
        self._resume()

    def _leave(self) -> None:
        self._in_flight -= 1
        self._admit()

    def _pause_for(self, seconds: float) -> None:
        loop = asyncio.get_running_loop()
        until = loop.time() + seconds
        if self._pause:
            until = max(until, self._pause.when())
            self._pause.cancel()
        self._pause = loop.call_at(until, self._resume)

    def _resume(self) -> None:
        self._pause = None
        self._admit()

    def _has_room(self) -> bool:
        return self._lifted or (not self._pause and self._in_flight + 1 <= self._allowed)

    def _admit(self) -> None:
        while self._waiting and self._has_room():
            turn = self._waiting.popleft()
            if not turn.cancelled():
                self._in_flight += 1
                turn.set_result(None)
