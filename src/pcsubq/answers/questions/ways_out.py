"""The error for a clash, with the ways out of it and what follows from each."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

from pcsubq.answers.headline import headline
from pcsubq.causal.engine.contradiction import Contradiction
from pcsubq.causal.engine.sentences import Sentence
from pcsubq.causal.graphs.numbering import Numbering
from pcsubq.causal.next_questions.found import Found
from pcsubq.causal.next_questions.ways_out import WayOut, ways_out
from pcsubq.causal.questions import Question
from pcsubq.causal.refusals import Refusal
from pcsubq.causal.statements import Verdict
from pcsubq.language.writer import quotations

_MOST_SHOWN = 6


def with_ways_out(contradiction: Contradiction, question: Question | None) -> "Disagreement":
    """The same error, which also says how to mend the premise. They are sought when first read."""
    try:
        if question:
            Numbering.of(contradiction.premise).goal(question)
    except Refusal:  # It asks for a list or makes no sense, so no way out gives it a verdict.
        question = None
    return Disagreement(contradiction, question)


class Disagreement(Contradiction):
    """`ways_out` has each set of sentences to `drop`, smallest first, with its `verdict`."""

    def __init__(self, contradiction: Contradiction, question: Question | None) -> None:
        super().__init__(lambda: contradiction.clash, contradiction.premise)
        self._contradiction = contradiction
        self._question = question

    @property
    def ways_out(self) -> list[WayOut]:
        """Raises `LimitError` if the search passed a limit before it found any."""
        return self._found.known()

    @property
    def ways_out_complete(self) -> bool:
        return self._found.complete

    @property
    def verdict_on_every_way_out(self) -> Verdict | None:
        """The verdict that they all give. None if they differ, or if not all were found."""
        verdicts = {way.verdict for way in self._found.items}
        return verdicts.pop() if self._found.complete and len(verdicts) == 1 else None

    @cached_property
    def _found(self) -> Found[WayOut]:
        return ways_out(self.premise, self._question)

    def __str__(self) -> str:
        return "\n".join([str(self._contradiction), *self._lines()])

    def _lines(self) -> Iterator[str]:
        ways, limit = self._found.items, self._found.limit
        if not ways:
            yield from ["The search for a way out passed a limit."] * bool(limit)
            return
        yield f"\n{self._opening()}"
        shared = self.verdict_on_every_way_out
        for number, way in enumerate(ways[:_MOST_SHOWN], start=1):
            first, *others = map(_quoted, way.drop)
            yield f"  {number}. Drop {first}"
            yield from (f"     and {each}" for each in others)
            if way.verdict and not shared:
                yield f"     {self._headline(way.verdict)}"
        if len(ways) > _MOST_SHOWN:
            at_least = "" if self._found.complete else "at least "
            yield f"  and {at_least}{len(ways) - _MOST_SHOWN} more"
        if shared:
            lead = (
                "Every way out gives the same answer." if len(ways) > 1 else "That gives an answer."
            )
            yield f"{lead} {self._headline(shared)}"

    def _opening(self) -> str:
        count = len(self._found.items)
        if self._found.limit:
            return "Ways out, as far as the search got in time:"
        if not self._found.complete:
            return "The smallest ways out:"
        keeping = "If the graph is right, there" if self.premise.graph else "There"
        return f"{keeping} {'is one way' if count == 1 else f'are {count} ways'} out:"

    def _headline(self, verdict: Verdict) -> str:
        assert self._question
        return headline(self._question, verdict)

    def to_dict(self) -> dict[str, Any]:
        ways = [
            {
                "drop": list(map(_sentence_to_dict, way.drop)),
                "verdict": way.verdict and way.verdict.value,
                "summary": way.verdict and self._headline(way.verdict),
            }
            for way in self._found.items
        ]
        shared = self.verdict_on_every_way_out
        return self._contradiction.to_dict() | {
            "message": str(self),
            "ways_out": ways if ways or self._found.complete else None,
            "ways_out_complete": self._found.complete,
            "verdict_on_every_way_out": shared and shared.value,
        }


def _figures(sentence: Sentence) -> str:
    return "; ".join(dict.fromkeys(each.figures for each in sentence if each.figures))


def _quoted(sentence: Sentence) -> str:
    """The sentence, and its figures unless it has them in it."""
    [text] = quotations(sentence)
    is_in_text = all(each.figures in text for each in sentence)
    return f'"{text}"' if is_in_text else f'"{text}" ({_figures(sentence)})'


def _sentence_to_dict(sentence: Sentence) -> dict[str, Any]:
    [text], span = quotations(sentence), sentence[0].span
    return {"text": text, "span": span and list(span), "figures": _figures(sentence) or None}
