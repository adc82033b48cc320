"""What can be asked of a premise."""

from dataclasses import dataclass, field

from pcsubq.causal.refusals import Reason, Refusal
from pcsubq.causal.statements import Claim, Dependence, Independence, Shape
from pcsubq.errors import Span


@dataclass(frozen=True, slots=True)
class Adjustment:
    """A request for the sets of variables to adjust for, to estimate a total effect.

    Args:
        a: The exposure.
        b: The outcome.
        candidate: One set to check. Left out, the request is for the minimal sets.
        source: The sentence that it came from.
        span: Where that sentence starts and ends in the text that was read.

    >>> Adjustment("smoking", "cancer", candidate=("age",)).names
    ('smoking', 'cancer', 'age')
    """

    a: str
    b: str
    candidate: tuple[str, ...] | None = None
    source: str = field(default="", compare=False, repr=False)
    span: Span | None = field(default=None, compare=False, repr=False)

    @property
    def names(self) -> tuple[str, ...]:
        """The variables that it mentions."""
        return self.a, self.b, *(self.candidate or ())


Question = Claim | Independence | Dependence | Adjustment


def decidable(question: Question) -> Claim:
    """The question, if it is of the one kind that the engine decides: a causal claim."""
    if isinstance(question, Adjustment):
        raise Refusal(Reason.ASKS_FOR_A_SET, question)
    if not isinstance(question, Claim):
        raise Refusal(Reason.ASKS_ABOUT_INDEPENDENCE, question)
    if question.third is not None and question.relation.shape is Shape.ARROW:
        raise Refusal(Reason.THIRD_VARIABLE, question, name=question.third)
    return question
