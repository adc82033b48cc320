"""Order in time. The later doesn't cause the earlier, however many steps lie between them."""

from collections.abc import Iterable

from pcsubq.causal.statements import Claim, Relation
from pcsubq.language.doubts.errors import Unclear, quote


class Timeline:
    def __init__(self) -> None:
        self._later: dict[str, dict[str, str]] = {}  # what follows each, and the sentence for it

    def note(self, pairs: Iterable[tuple[str, str]], source: str) -> None:
        for first, second in pairs:
            self._later.setdefault(first, {})[second] = source

    def implied(self) -> list[Claim]:
        """What follows from two steps in time and more: A before B, and B before C."""
        claims = []
        for start, following in self._later.items():
            reached = dict(following)
            for name in (queue := list(reached)):
                for end, source in self._later.get(name, {}).items():
                    if end == start:
                        raise Unclear(f"it puts {quote(start)} before itself in time.")
                    if end not in reached:
                        reached[end] = _one_after(reached[name], source)
                        queue.append(end)
                        claims.append(Claim(Relation.CAUSE, end, start, True, reached[end]))
        return claims


def _one_after(sentences: str, sentence: str) -> str:
    """The source of a longer chain. Past a few lines, nobody would read it."""
    if sentences.endswith((sentence, "…")):
        return sentences
    return f"{sentences} {sentence if len(sentences) < 500 else '…'}"
