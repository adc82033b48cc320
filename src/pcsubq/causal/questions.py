"""What can be asked of a premise."""

from dataclasses import dataclass, field

from pcsubq.causal.refusals import Reason, Refusal
from pcsubq.causal.statements import Claim, Dependence, Independence, Link, Shape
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


@dataclass(frozen=True, slots=True)
class Implications:
    """A request for the independences that hold in every graph that fits, to test them.

    Args:
        source: The sentence that it came from.
        span: Where that sentence starts and ends in the text that was read.

    >>> from pcsubq import ask
    >>> ask("dag { A -> B -> C }", Implications()).independences
    [Independence(x='A', y='C', given=('B',))]
    """

    source: str = field(default="", compare=False, repr=False)
    span: Span | None = field(default=None, compare=False, repr=False)

    @property
    def names(self) -> tuple[str, ...]:
        """The variables that it mentions, which are none."""
        return ()


Question = Claim | Link | Independence | Dependence | Adjustment | Implications


def has_verdict(question: Question) -> bool:
    """Whether the question is answered yes or no in each graph, and not with a list."""
    if isinstance(question, Adjustment):
        return question.candidate is not None
    return not isinstance(question, Implications)


def decidable(question: Question) -> Claim:
    """The question, if it is a causal claim, as a dataset's rows and a model's strategies need."""
    if not isinstance(question, Claim):
        raise Refusal(Reason.NOT_A_CLAIM, question)
    if question.third is not None and question.relation.shape is Shape.ARROW:
        raise Refusal(Reason.THIRD_VARIABLE, question, name=question.third)
    return question
