"""From a question with doubtful sentences to the engine's findings on a model's rewrites."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from pcsubq.answers.problem import AnalysedPremise, Problem
from pcsubq.causal.statements import Statement
from pcsubq.chains.chain import Chain
from pcsubq.chains.options import Options
from pcsubq.chains.result import Status
from pcsubq.language.doubts.doubt import Doubt, Unreadable, quote
from pcsubq.models.protocol import Model
from pcsubq.strategies.protocol import Outcome
from pcsubq.strategies.rewriting.checks import faults_of
from pcsubq.strategies.rewriting.rewrite import (
    Changes,
    NotRewritten,
    Rewrite,
    origin,
    sorted_out,
)
from pcsubq.strategies.rewriting.step import RewriteSentences, Task

Reread = Callable[[Changes], Problem]  # reads the user's question with these changes made

MOST_SENTENCES = 30
# Some doubts show only once others are gone: one about "this link", or about a name.
MOST_ROUNDS = 3


class _Failed(Exception):
    """Why the model's rewrites are of no use."""


async def rewrite(
    reread: Reread, model: Model, *, samples: int = 1
) -> tuple[Outcome, tuple[Rewrite, ...]]:
    """The engine's conclusion on the model's rewrites, and those. Else raises the doubts."""
    original = reread({})
    assert isinstance(original.error, Unreadable)
    chain = Chain("rewrite", [RewriteSentences()], Options(samples=samples))
    changes: Changes = {}
    problem = original
    try:
        for _ in range(MOST_ROUNDS):
            if isinstance(problem.error, Unreadable) and problem.error.model_may_help:
                doubts = sorted_out(problem.error, changes)[1]
                changes = await _round(doubts, changes, reread, chain, model)
                problem = reread(changes)
        if problem.error:
            raise _Failed(f"On the model's rewrites: {problem.error}")
    except _Failed as failure:
        raise NotRewritten(original.error.doubts, str(failure)) from None
    reading = _in_users_words(problem, changes)
    verdict = reading.verdict
    label = verdict.label if verdict else None
    outcome = Outcome(Status.ANSWERED, label, verdict, reading=reading)
    in_order = sorted(changes, key=lambda doubt: (doubt.part == "hypothesis", doubt.span))
    return outcome, tuple(Rewrite(doubt, changes[doubt]) for doubt in in_order)


async def _round(
    doubts: Sequence[Doubt], earlier: Changes, reread: Reread, chain: Chain, model: Model
) -> Changes:
    """The earlier changes, with one more for each doubt. It takes a call, and perhaps a repair."""
    if len(earlier) + len(doubts) > MOST_SENTENCES:
        raise _Failed(f"A model rewrites at most {MOST_SENTENCES} sentences of a text.")
    users_text, so_far = reread({}).premise_text, reread(earlier)

    def check(changes: Changes) -> list[str]:
        every = {**earlier, **changes}
        return list(faults_of(every, reread(every), users_text))

    text = so_far.premise_text
    if so_far.hypothesis_text:
        text += f"\nIts hypothesis: {so_far.hypothesis_text}"
    (step,) = await chain.run({"text": text, "task": Task(tuple(doubts), check)}, model)
    if step.status is Status.CUT_OFF:
        raise _Failed("The model's rewrites were cut off. Raise `max_reply_tokens=`.")
    if step.value is None:
        faults = step.reasoning.removeprefix("Rejected: ")
        raise _Failed(f"The model's rewrites failed their checks twice.\n{faults}")
    changes = dict(zip(doubts, step.value.texts, strict=True))
    if beyond := [quote(doubt.sentence) for doubt, new in changes.items() if new is None]:
        raise _Failed(f"The model found no wording that says the same as {' or '.join(beyond)}")
    return {**earlier, **changes}


def _in_users_words(problem: Problem, changes: Changes) -> Problem:
    """The problem with each statement's source and span in the text that the user gave."""

    def traced(statement: Statement) -> Statement:
        place = statement.span and origin(statement.span, "premise", changes)
        if isinstance(place, Doubt):
            return replace(statement, source=place.sentence, span=place.span)
        return replace(statement, span=place)

    assert problem.analysed
    reading = problem.analysed.reading
    premise = replace(reading.premise, statements=tuple(map(traced, reading.premise.statements)))
    return replace(problem, analysed=AnalysedPremise(replace(reading, premise=premise)))
