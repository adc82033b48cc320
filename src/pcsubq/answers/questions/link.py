"""Whether two variables have a hidden common cause: a link, a ↔ b."""

from collections.abc import Iterator
from functools import cached_property
from itertools import islice

from pcsubq.answers.exact import ExactAnswer
from pcsubq.answers.problem import verdict_in_time
from pcsubq.causal.statements import Claim, Link, Relation, Verdict


class LinkAnswer(ExactAnswer):
    _question: Link

    def _headlines(self) -> Iterator[str]:
        yield from islice(super()._headlines(), 1)  # The other reading goes without saying.
        a, b = self._question.names
        if self.analysed.fits.verdict(Link(a, b)) is Verdict.NEVER:
            common = verdict_in_time(self.analysed.fits, Claim(Relation.COMMON_CAUSE, a, b))
            if common is not Verdict.NEVER:
                have = "do have" if common is Verdict.ALWAYS else "may still have"
                yield f"They {have} some other common cause."

    @cached_property
    def explanation(self) -> list[str]:
        if self.analysed.fits.numbering.hidden_causes:
            return super().explanation
        return ["Hidden common causes are ruled out."]
