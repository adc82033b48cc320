"""Whether two variables are independent given some others, and which independences follow."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

from pcsubq.answers.exact import ExactAnswer
from pcsubq.answers.problem import AnalysedPremise
from pcsubq.answers.questions.flaws import describe_flaw, is_one_graph
from pcsubq.causal.graphs.numbering import Goal
from pcsubq.causal.next_questions.flaws import flaw_in
from pcsubq.causal.next_questions.implied import implied_independences
from pcsubq.causal.questions import Question
from pcsubq.causal.statements import Statistical
from pcsubq.language.writer import join_names, write_statement


class IndependenceAnswer(ExactAnswer):
    _question: Statistical

    @cached_property
    def explanation(self) -> list[str]:
        fits, question = self.analysed.fits, self._question
        if not fits.shares_independences:
            return super().explanation
        separates = Goal(*fits.numbering.goal(question)[:3])
        if not fits.member.meets(separates):
            reason = describe_flaw(flaw_in(fits.numbering, fits.member, separates))
        elif question.given:
            held = join_names(question.given)
            reason = (
                f"With {held} held fixed, no path between {question.x} and {question.y} is open."
            )
        else:
            reason = f"No path between {question.x} and {question.y} is open."
        if is_one_graph(self.analysed.premise):
            return [reason]
        return [
            "All the graphs that fit have the same independences. In one of them:",
            f"  {reason}",
        ]


class ImpliedAnswer(ExactAnswer):
    """`independences` has one for each pair that some set separates in every graph that fits."""

    def __init__(self, analysed: AnalysedPremise, question: Question) -> None:
        super().__init__(analysed, question)
        self.independences = implied_independences(analysed.fits)

    def _headlines(self) -> Iterator[str]:
        whose = "graph" if self.analysed.premise.graph else "premise"
        count = len(self.independences)
        if count:
            pairs = "one pair" if count == 1 else f"{count:,} pairs"
            yield f"The {whose} implies an independence for {pairs}."
        else:
            yield f"The {whose} implies no independence among the observed variables."

    @cached_property
    def explanation(self) -> list[str]:
        return list(map(write_statement, self.independences))

    @property
    def explanation_title(self) -> str:
        return "To test on your data"

    def to_dict(self, *, pairs: bool = True, full: bool = False) -> dict[str, Any]:
        listed = [
            {"x": each.x, "y": each.y, "given": list(each.given), "sentence": sentence}
            for each, sentence in zip(self.independences, self.explanation, strict=True)
        ]
        return super().to_dict(pairs=pairs, full=full) | {"independences": listed}
