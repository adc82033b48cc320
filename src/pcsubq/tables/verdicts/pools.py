"""Classes of graphs as one set, for the questions that ask for a list and so can't be voted on."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from pcsubq.causal.engine.fits import FittingGraphs
from pcsubq.causal.engine.pooled import pooled
from pcsubq.causal.next_questions.adjusting import minimal_sets
from pcsubq.causal.questions import Adjustment, Question
from pcsubq.causal.statements import Verdict
from pcsubq.errors import LimitError
from pcsubq.tables.verdicts.classes import GraphClass
from pcsubq.tables.verdicts.vote import Discovery

_MOST_CANDIDATES = 4  # sets to put to the vote


def for_adjusting(discovery: Discovery, question: Adjustment) -> FittingGraphs | None:
    """Enough graphs that any set which is valid in all of them wins the vote.

    They are those in which one winning set is valid. If none of the best fit's wins, they are all.
    """
    classes = [*discovery.best, *discovery.resampled, *discovery.drawn]
    if not (best := _pool(discovery.best)):
        return None
    with suppress(LimitError):
        for names in islice(minimal_sets(best, question), _MOST_CANDIDATES):
            check = replace(question, candidate=names)
            if discovery.exact_finding(check).verdict is Verdict.ALWAYS:
                return _pool(c for c in classes if c.exact_verdict(check) is Verdict.ALWAYS)
    return _pool(classes)


def for_settling(discovery: Discovery, question: Question) -> FittingGraphs | None:
    """The best fit and the usual fits to resamples, with one more if these all agree.

    None if no graph differs from them on the question.
    """
    classes, left = list(discovery.best), discovery.agreement * discovery.resampled.total()
    for graphs, count in discovery.resampled.items():
        classes += [graphs] * (left > 0)
        left -= count
    verdicts = {each.exact_verdict(question) for each in classes if each.fits}
    if len(verdicts) > 1 or Verdict.SOMETIMES in verdicts:
        return _pool(classes)
    others = (each for each in (*discovery.resampled, *discovery.drawn) if each.fits)
    rival = next((each for each in others if each.exact_verdict(question) not in verdicts), None)
    return _pool([*classes, rival]) if rival else None


def _pool(classes: Iterable[GraphClass]) -> FittingGraphs | None:
    parts = [each.fits for each in classes if each.fits]
    return pooled(parts) if parts else None
