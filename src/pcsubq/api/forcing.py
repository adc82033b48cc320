"""Finds the sentences that force a verdict, for a front end that marks them in the text."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from pcsubq.api.ask import Answer
from pcsubq.causal.engine.analysis import analyse
from pcsubq.causal.engine.contradiction import Clash, Contradiction
from pcsubq.causal.graphs.graph import Pair
from pcsubq.causal.limits import SHRINK_SECONDS
from pcsubq.causal.statements import Statement, Verdict
from pcsubq.errors import LimitError, Span


class Grounds(NamedTuple):
    """The parts of a premise's text that something rests on.

    Attributes:
        spans: The sentences.
        completeness: Whether it also rests on the premise's being closed, or a whole graph.
    """

    spans: list[Span]
    completeness: bool = False


def grounds_of_verdict(answer: Answer) -> Grounds:
    """What is enough to force a yes or a no. It is empty for any other answer, or past a limit.

    Args:
        answer: What `ask` returned.

    >>> from pcsubq import ask
    >>> text = "D ⊥ C. A ⊥ B. A ⊥ D. B ⊥ D. These are the only independences."
    >>> grounds = grounds_of_verdict(ask(text, "Does A cause C?", hidden_causes=False))
    >>> "A ⊥ B." in [text[start:end] for start, end in grounds.spans], grounds.completeness
    (True, True)
    """
    exact = answer.exact
    if exact is None or exact.evidence is None or exact.verdict is Verdict.SOMETIMES:
        return Grounds([])
    evidence, claim, premise = exact.evidence, exact.hypothesis, exact.as_read.premise
    if evidence.forced_by or evidence.adjacent or not (claim and premise.closed):
        return _grounds(evidence.forced_by, evidence.adjacent)
    # A closed premise's proof is by cases on its graph, and quotes nothing. But whatever clashes
    # with the opposite of the verdict forces it.
    opposite = replace(claim, negated=claim.negated ^ (exact.verdict is Verdict.ALWAYS), span=None)
    try:
        try:
            supposed = replace(premise, statements=(*premise.statements, opposite))
            analyse(supposed, seconds=SHRINK_SECONDS)
        except Contradiction as contradiction:
            clash = contradiction.clash
            others = tuple(each for each in clash.statements if each is not opposite)
            if not clash.with_the_rest:
                return grounds_of_clash(replace(clash, statements=others))
    except LimitError:
        pass
    return Grounds([])


def grounds_of_clash(clash: Clash) -> Grounds:
    """The parts of the text that can't all hold.

    Args:
        clash: The `clash` of the error that `ask` raised.

    >>> import pcsubq
    >>> try:
    ...     pcsubq.ask("A causes B. C causes D. B causes A.")
    ... except pcsubq.InputError as error:
    ...     grounds_of_clash(error.clash)
    Grounds(spans=[(0, 11), (24, 35)], completeness=False)
    """
    return _grounds(clash.statements, clash.adjacent)


def _grounds(statements: Iterable[Statement], adjacent: Iterable[Pair]) -> Grounds:
    # A statement with no place in the text is one that a whole graph implies.
    spans = dict.fromkeys(each.span for each in statements)
    return Grounds([span for span in spans if span], any(adjacent) or None in spans)
