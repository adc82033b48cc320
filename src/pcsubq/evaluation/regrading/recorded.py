"""A run's replies, found by the words of their prompts.

The reply store finds a call by a key that takes in the model's identity and the exact wording.
Regrading has no model, and one release may word the call for the answer alone unlike another.
"""

import re
from collections import defaultdict
from collections.abc import Callable
from copy import copy
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from typing import Any

from pcsubq.chains.chain import Chain
from pcsubq.chains.consulting import Attempt
from pcsubq.chains.form import Values
from pcsubq.chains.result import Exchange
from pcsubq.chains.step import Step
from pcsubq.chains.template import fill, gaps
from pcsubq.evaluation.runs.database import digest
from pcsubq.evaluation.runs.result_reader import ResultReader
from pcsubq.models.protocol import Model, Reply, Request
from pcsubq.strategies.chain_strategy import ChainStrategy

# Gives the prompt and the reply that a key names, or None for a reply that is lost or empty.
LookUp = Callable[[str], tuple[str, Reply] | None]


class RecordedReplies:
    """One strategy's replies. Memory holds their keys alone.

    Unless `cut_off` is true, a reply that was cut off is left to the store, which knows whether
    the reply limit has risen since.
    """

    def __init__(
        self, strategy: ChainStrategy, records: ResultReader, look_up: LookUp, *, cut_off: bool
    ) -> None:
        self._strategy = strategy
        self.look_up = look_up
        # By the first prompt of a step: its replies, and those of the calls that carried it on.
        self._firsts: defaultdict[int, list[str]] = defaultdict(list)
        self._seconds: defaultdict[int, list[str]] = defaultdict(list)
        # A graded step lists its winning sample first. In that order, it wins a tied vote again.
        graded = dict.fromkeys(key for use in records.step_uses() for key in use.step["calls"])
        self._places = {key: n for n, key in enumerate(graded | dict.fromkeys(records.call_keys()))}
        for key in self._places:
            if (found := look_up(key)) and (not found[1].cut_off or (cut_off and key in graded)):
                self._file(key, found[0])

    def strategy(self) -> ChainStrategy:
        """The strategy, made to look here before it asks its model."""
        chain = self._strategy.chain
        steps = [copy(step) for step in chain.steps]
        for step, original in zip(steps, chain.steps, strict=True):
            step.consult = partial(self.consult, original)  # type: ignore[method-assign]
        replaying = type(self._strategy)(Chain(chain.name, steps, chain.options))
        return replaying.with_templates(chain.templates)

    async def consult(
        self, step: Step[Any], request: Request, model: Model, known: Values, *, two_calls: bool
    ) -> Attempt:
        replay = _Replay(self.exchanges(request), step, known, model)
        return await step.consult(request, replay, known, two_calls=two_calls)

    def exchanges(self, request: Request) -> list[Exchange]:
        """The reply to a step's first call, and then those to the calls that carried it on."""
        firsts = self._firsts.get(digest(request.prompt), [])
        if len(firsts) < self._strategy.chain.options.samples:
            return []  # Only the store can tell which of the samples these are.
        key = firsts[request.sample]
        first = self._exchange(key, request)
        keys = self._seconds.get(digest(request.prompt), [])
        # Each sample's second call was filed just after its first.
        own_first = sorted(keys, key=lambda other: self._places[other] < self._places[key])
        return [first, *(self._exchange(other, request) for other in own_first)]

    def _file(self, key: str, prompt: str) -> None:
        for template in self._strategy.templates.values():
            if (first := pattern_of(template).match(prompt)) and first[0] != prompt:
                self._seconds[digest(first[0])].append(key)
        self._firsts[digest(prompt)].append(key)

    def _exchange(self, key: str, request: Request) -> Exchange:
        found = self.look_up(key)
        assert found  # it was there when it was filed
        return Exchange(replace(request, prompt=found[0]), found[1])


@dataclass(frozen=True, slots=True)
class _Replay:
    """A model for one sample of one step, which gives the stored replies if they will serve."""

    stored: list[Exchange]
    step: Step[Any]
    known: Values
    model: Model

    async def complete(self, request: Request) -> Reply:
        same = [each for each in self.stored if each.request.prompt == request.prompt]
        found = same or [each for each in self.stored[1:] if self._gives_the_answer(each)]
        return found[0].reply if found else await self.model.complete(request)

    def _gives_the_answer(self, second: Exchange) -> bool:
        """Whether a second call, in other words than today's, has done what today's is for."""
        first = self.stored[0]
        # It quotes the first reply, and then asks in a paragraph of its own.
        quoted = second.request.prompt[len(first.request.prompt) :].rpartition("\n\n")[0].strip()
        return (
            bool(quoted)
            and quoted in first.reply.text
            and not second.reply.cut_off
            and self.step.value_of(second.reply.text, self.known, bare=True) is not None
        )


@lru_cache(maxsize=256)
def pattern_of(template: str) -> re.Pattern[str]:
    """Matches each prompt that the template gives, with a named group for each gap."""
    marked = fill(template, {gap: f"\0{gap}\0" for gap in gaps(template)}).split("\0")
    pattern, seen = re.escape(marked[0]), set()
    for gap, text in zip(marked[1::2], marked[2::2], strict=True):
        pattern += (f"(?P={gap})" if gap in seen else f"(?P<{gap}>.*?)") + re.escape(text)
        seen.add(gap)
    return re.compile(pattern, re.DOTALL)
