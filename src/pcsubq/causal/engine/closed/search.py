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
from pcsubq.causal.graphs.relations import Family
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
    family: Family
    goals: list[Goal]
    edge: Arrow
    along: Refutation | None = None


def search(family: Family, goals: Sequence[Goal], deadline: Deadline) -> Family | Refutation:
    """A part of the family whose DAGs all meet the goals, or the proof that no DAG does."""
    patience = _FIRST_PATIENCE
    while True:
        missed: list[Goal] = []
        outcome = _attempt(family, goals, missed, patience, deadline)
        if outcome is not None:
            return outcome
        # Goals can hinder each other, and then their order matters: the hardest should go first.
        goals = sorted(goals, key=Counter(missed).__getitem__, reverse=True)
        patience += patience // 2


def _attempt(
    family: Family, goals: Sequence[Goal], missed: list[Goal], patience: int, deadline: Deadline
) -> Family | Refutation | None:
    """Search, noting the goal `missed` at each dead end. Gives up, with None, after too many."""
    choices: list[_Choice] = []
    alone = len(goals) == 1
    while alone or len(missed) < patience:
        deadline.check()
        outcome = _choose(family, goals)
        if outcome is None:
            return family
        if isinstance(outcome, _Choice):
            choices.append(outcome)
            family, goals = family.assuming(outcome.edge), outcome.goals
            continue
        missed.append(outcome)
        refutation: Refutation = outcome
        while choices:
            choice = choices[-1]
            if not _stands(refutation, choice.family, deadline):
                if choice.along is None:
                    break
                refutation = Split(choice.edge, choice.along, refutation)
            choices.pop()
        else:
            return refutation
        choice.along = refutation
        tail, head = choice.edge
        family, goals = choice.family.assuming((head, tail)), choice.goals
    return None


def narrow(family: Family, goal: Goal) -> Family:
    """Direct the edges that the goal plainly forces. This settles all knowledge about one edge."""
    while (finding := family.examine(goal)).holds is None:
        tail, head = finding.edge
        sides = family.assuming((tail, head)), family.assuming((head, tail))
        viable = [side for side in sides if not side.meets(goal.denial())]
        if len(viable) != 1:
            break
        [family] = viable
    return family


def _choose(family: Family, goals: Sequence[Goal]) -> Goal | _Choice | None:
    """A goal that is missed; or else the next edge to try; or None if all the goals are met."""
    choice = None
    for goal in goals:
        holds, _, (tail, head) = family.examine(goal)
        if holds is None:
            choice = choice or _Choice(family, [], (tail, head) if goal.wanted else (head, tail))
            choice.goals.append(goal)
        elif holds is not goal.wanted:
            return goal
    return choice


def _stands(refutation: Refutation, family: Family, deadline: Deadline) -> bool:
    """Whether a refutation that was found for a part of the family is good for all of it."""
    pending = [(refutation, family)]
    while pending:
        deadline.check()
        refutation, family = pending.pop()
        if isinstance(refutation, Split):
            pending += [(side, family.assuming(arrow)) for arrow, side in refutation.sides()]
        elif not family.meets(refutation.denial()):
            return False
    return True
