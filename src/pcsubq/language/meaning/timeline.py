"""Order in time, which says that nothing causes what comes before it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import product

from pcsubq.causal.statements import Claim, Relation
from pcsubq.language.doubts.doubt import Cause, Unclear, quote
from pcsubq.language.meaning.layout import Parsed
from pcsubq.language.meaning.references import Names, Pair


class TimeOrder:
    def __init__(self) -> None:
        self._later: dict[str, set[str]] = defaultdict(set)
        self._earlier: dict[str, set[str]] = defaultdict(set)
        self._tiers: list[tuple[int, Names]] = []
        self._sources: dict[Pair, Parsed] = {}

    def add(self, pairs: Iterable[Pair], sentence: Parsed) -> None:
        """Put the first of each pair before the second, and so before all that follows it."""
        for first, second in pairs:
            if first == second or first in self._later[second]:
                reason = f"It would put {quote(first)} before itself in time."
                raise Unclear(Cause.REPEATED_NAME, reason)
            if second not in self._later[first]:
                before = [first, *sorted(self._earlier[first])]
                for a, b in product(before, [second, *sorted(self._later[second])]):
                    self._later[a].add(b)
                    self._earlier[b].add(a)
                    self._sources.setdefault((a, b), sentence)
            self._sources[first, second] = sentence

    def add_tier(self, tier: int, names: Names, sentence: Parsed) -> None:
        for other, others in self._tiers:
            if other != tier:
                self.add(
                    product(others, names) if other < tier else product(names, others), sentence
                )
        self._tiers.append((tier, names))

    def claims(self) -> Iterator[Claim]:
        for (earlier, later), sentence in self._sources.items():
            yield Claim(Relation.CAUSE, later, earlier, True, sentence.text, sentence.span)
