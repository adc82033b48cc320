"""The ways out of a clash: the sets of sentences to drop so that some graph fits the rest.

A clash stands whatever else is dropped, so every way out drops one of its sentences. Trying each,
and then each of any clash that is left, finds them all, smallest first (Reiter, 1987). For an
open premise, the solver finds them directly.

The variables and the settings stay as they are. In a closed premise, a pair that loses its only
independence is then dependent given every set. A whole graph is kept.
"""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from pcsubq.causal.engine.analysis import FittingGraphs, analyse
from pcsubq.causal.engine.contradiction import Clash, Contradiction
from pcsubq.causal.engine.sentences import (
    Sentence,
    group_by_sentence,
    shrink,
    statements_of,
)
from pcsubq.causal.graphs.numbering import Numbering
from pcsubq.causal.graphs.pdag import mask, members
from pcsubq.causal.limits import MAX_WAYS_OUT, SHRINK_SECONDS, Deadline, excess
from pcsubq.causal.next_questions.found import Found, collect
from pcsubq.causal.questions import Question
from pcsubq.causal.statements import Independence, Premise, Verdict


@dataclass(frozen=True, slots=True)
class WayOut:
    """Sentences to `drop`, none of them to spare, and the `verdict` that then follows."""

    drop: tuple[Sentence, ...]
    verdict: Verdict | None


class _Conflict(NamedTuple):
    """No graph fits while all the `blamed` sentences are kept and all the `absent` are dropped."""

    blamed: int
    absent: int = 0


def ways_out(
    premise: Premise, question: Question | None = None, seconds: float = SHRINK_SECONDS
) -> Found[WayOut]:
    """The ways out for a premise that no graph fits. The question must be one with a verdict."""
    remains = _Remains(premise, Deadline(seconds))
    found = collect(remains.corrections(question), MAX_WAYS_OUT)
    in_order = sorted(found.items, key=lambda way: (way[0].bit_count(), list(members(way[0]))))
    named = [WayOut(remains.sentences(dropped), verdict) for dropped, verdict in in_order]
    return Found(named, found.complete, found.limit)


def _hitting_sets(remains: "_Remains") -> Iterator[int]:
    found: list[int] = []
    conflicts: list[_Conflict] = []
    pending = deque([(0, 0)])  # the sentences that are dropped, and those that must be kept
    while pending:
        remains.deadline.check()
        dropped, kept = pending.popleft()
        if any(not way & ~dropped for way in found):
            continue
        standing = (c for c in conflicts if not (c.blamed & dropped or c.absent & ~dropped))
        conflict = min(standing, key=lambda each: (each.blamed & ~kept).bit_count(), default=None)
        if conflict is None:
            if (conflict := remains.conflict(dropped)) is None:
                found.append(dropped)
                yield dropped
                continue
            conflicts.append(conflict)
        for sentence in members(conflict.blamed & ~kept):
            pending.append((dropped | 1 << sentence, kept))
            kept |= 1 << sentence


class _Remains:
    """What is left of a premise once some of its sentences are dropped. Sets of them are masks."""

    def __init__(self, premise: Premise, deadline: Deadline) -> None:
        self.deadline = deadline
        self._premise = premise
        self._sentences = group_by_sentence(premise.statements)

    def sentences(self, chosen: int) -> tuple[Sentence, ...]:
        return tuple(self._sentences[number] for number in members(chosen))

    def corrections(self, question: Question | None) -> Iterator[tuple[int, Verdict | None]]:
        """Each set to drop, smallest first, with the verdict that then follows."""
        premise = self._premise
        if premise.closed or premise.graph or excess(premise):
            return (
                (dropped, self._verdict(dropped, question) if question else None)
                for dropped in _hitting_sets(self)
            )
        from pcsubq.causal.engine.open.mending import Mender  # it loads the solver

        numbering = Numbering.of(premise)
        parts = [numbering.statements(sentence) for sentence in self._sentences]
        goal = numbering.goal(question) if question else None
        return Mender(numbering, parts).corrections(goal, self.deadline)

    def conflict(self, dropped: int) -> _Conflict | None:
        """Why no graph fits the rest; None if one does."""
        kept = self._kept(dropped)
        try:
            self._analyse(kept)
        except Contradiction as contradiction:
            if self._premise.graph is None and self._premise.closed:
                return self._of_clash(contradiction.clash, dropped)
            return _Conflict(mask(shrink(kept, self._clash)[0]))
        return None

    def _verdict(self, dropped: int, question: Question) -> Verdict:
        return self._analyse(self._kept(dropped)).verdict(question)

    def _kept(self, dropped: int) -> list[int]:
        return [number for number in range(len(self._sentences)) if not dropped >> number & 1]

    def _analyse(self, kept: list[int]) -> FittingGraphs:
        self.deadline.check()
        statements = statements_of(self._sentences[number] for number in kept)
        return analyse(replace(self._premise, statements=statements), seconds=SHRINK_SECONDS)

    def _clash(self, kept: list[int]) -> bool:
        try:
            self._analyse(kept)
        except Contradiction:
            return True
        return False

    def _of_clash(self, clash: Clash, dropped: int) -> _Conflict:
        """A closed premise's clash may rest on its silence, which only grows as more is dropped."""
        quoted, silent = set(clash.statements), set(map(frozenset, clash.adjacent))
        blamed = absent = 0
        for number, sentence in enumerate(self._sentences):
            apart = {
                frozenset(each.names[:2]) for each in sentence if isinstance(each, Independence)
            }
            if dropped >> number & 1:
                absent |= (clash.with_the_rest or not silent.isdisjoint(apart)) << number
            elif (clash.with_the_rest and apart) or not quoted.isdisjoint(sentence):
                blamed |= 1 << number
        return _Conflict(blamed, absent)
