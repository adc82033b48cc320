"""Finds DAGs that meet some goals, or a proof that there are none, without listing the class.

The search splits on an undirected edge that a goal hangs on. When one side of a split is refuted,
the refutation is tried again without that side's assumption. If it still stands, the edge was
beside the point: the other side is skipped, and the split is left out of the proof. This keeps a
clique next to the pair from doubling the work with each of its nodes, and keeps proofs short.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from pcsubq.causal.graphs.numbering import Goal
from pcsubq.causal.graphs.pdag import Arrow
from pcsubq.causal.graphs.relations import Extensions
from pcsubq.causal.limits import Deadline

_FIRST_PATIENCE = 30  # dead ends before the first fresh start


@dataclass(frozen=True, slots=True, eq=False)
class Split:
    """A refutation for each way of directing an edge."""

    edge: Arrow
    along: "Refutation"
    against: "Refutation"

    def sides(self) -> tuple[tuple[Arrow, "Refutation"], ...]:
        tail, head = self.edge
        return ((tail, head), self.along), ((head, tail), self.against)


Refutation = Goal | Split  # a leaf is the goal that is seen to be missed


@dataclass(slots=True)
class _Choice:
    extensions: Extensions
    goals: list[Goal]
    edge: Arrow
    along: Refutation | None = None


def search(
    extensions: Extensions, goals: Sequence[Goal], deadline: Deadline
) -> Extensions | Refutation:
    """Some of the extensions, all of which meet the goals; or the proof that none does."""
    patience = _FIRST_PATIENCE
    while True:
        missed: list[Goal] = []
        outcome = _attempt(extensions, goals, missed, patience, deadline)
        if outcome is not None:
            return outcome
        # Goals can hinder each other, and then their order matters: the hardest should go first.
        goals = sorted(goals, key=Counter(missed).__getitem__, reverse=True)
        patience += patience // 2


def _attempt(
    extensions: Extensions,
    goals: Sequence[Goal],
    missed: list[Goal],
    patience: int,
    deadline: Deadline,
) -> Extensions | Refutation | None:
    """Search, noting the goal `missed` at each dead end. Gives up, with None, after too many."""
    choices: list[_Choice] = []
    alone = len(goals) == 1
    while alone or len(missed) < patience:
        deadline.check()
        outcome = _choose(extensions, goals)
        if outcome is None:
            return extensions
        if isinstance(outcome, _Choice):
            choices.append(outcome)
            extensions, goals = extensions.assuming(outcome.edge), outcome.goals
            continue
        missed.append(outcome)
        refutation: Refutation = outcome
        while choices:
            choice = choices[-1]
            if not _stands(refutation, choice.extensions, deadline):
                if choice.along is None:
                    break
                refutation = Split(choice.edge, choice.along, refutation)
            choices.pop()
        else:
            return refutation
        choice.along = refutation
        tail, head = choice.edge
        extensions, goals = choice.extensions.assuming((head, tail)), choice.goals
    return None


def narrow(extensions: Extensions, goal: Goal) -> Extensions:
    """Direct the edges that the goal plainly forces. This settles all knowledge about one edge."""
    while (check := extensions.examine(goal)).holds is None:
        tail, head = check.edge
        sides = extensions.assuming((tail, head)), extensions.assuming((head, tail))
        viable = [side for side in sides if not side.meets(goal.denial())]
        if len(viable) != 1:
            break
        [extensions] = viable
    return extensions


def _choose(extensions: Extensions, goals: Sequence[Goal]) -> Goal | _Choice | None:
    """A goal that is missed; or else the next edge to try; or None if all the goals are met."""
    choice = None
    for goal in goals:
        holds, _, (tail, head) = extensions.examine(goal)
        if holds is None:
            choice = choice or _Choice(
                extensions, [], (tail, head) if goal.wanted else (head, tail)
            )
            choice.goals.append(goal)
        elif holds is not goal.wanted:
            return goal
    return choice


def _stands(refutation: Refutation, extensions: Extensions, deadline: Deadline) -> bool:
    """Whether a refutation that was found for some of the extensions is good for all of them."""
    pending = [(refutation, extensions)]
    while pending:
        deadline.check()
        refutation, extensions = pending.pop()
        if isinstance(refutation, Split):
            pending += [(side, extensions.assuming(arrow)) for arrow, side in refutation.sides()]
        elif not extensions.meets(refutation.denial()):
            return False
    return True
