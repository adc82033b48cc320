"""The answers to questions other than a causal claim, with a file for each kind."""

from pcsubq.answers.exact import ExactAnswer
from pcsubq.answers.problem import AnalysedPremise
from pcsubq.causal.questions import Adjustment, Implications, Question
from pcsubq.causal.statements import Claim, Link


def answer_to(analysed: AnalysedPremise, question: Question | None) -> ExactAnswer:
    """The exact answer to a question of any kind. A kind is loaded only when it is asked."""
    if question is None or isinstance(question, Claim):
        return ExactAnswer(analysed, question)
    if isinstance(question, Adjustment):
        from pcsubq.answers.questions.adjustment import AdjustmentAnswer

        return AdjustmentAnswer(analysed, question)
    if isinstance(question, Link):
        from pcsubq.answers.questions.link import LinkAnswer

        return LinkAnswer(analysed, question)
    from pcsubq.answers.questions.independence import ImpliedAnswer, IndependenceAnswer

    kind = ImpliedAnswer if isinstance(question, Implications) else IndependenceAnswer
    return kind(analysed, question)
