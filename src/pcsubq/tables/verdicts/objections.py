"""What the data say against the user: against knowledge, and against a whole graph."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from pcsubq.causal.engine.sentences import shrink
from pcsubq.causal.graphs.numbering import Numbering
from pcsubq.causal.statements import Independence, Statement
from pcsubq.tables.independence import IndependenceTest, IndependenceTester
from pcsubq.tables.limits import LEVEL, STRONG_AGREEMENT
from pcsubq.tables.search.knowledge import Background
from pcsubq.tables.verdicts.vote import Discovery

_MOST_OBJECTIONS = 8


@dataclass(frozen=True)
class Objection:
    """Some statements that can't all be true, in the given `share` of resamples."""

    statements: tuple[Statement, ...]
    share: float


def objections(free: Discovery, knowledge: Background) -> list[Objection]:
    """The knowledge that the data strongly reject. `free` was searched without it.

    The same few statements must clash in nearly every resample. A long list of true ones often
    clashes somewhere in each, by chance.
    """

    def under(statements: Sequence[Statement]) -> Discovery:
        return free.reread(Background(replace(knowledge.premise, statements=tuple(statements))))

    def clash(statements: Sequence[Statement]) -> bool:
        return under(statements).rejects_knowledge

    found = []
    left = list(knowledge.premise.statements)
    for _ in range(_MOST_OBJECTIONS):
        if not clash(left):
            break
        culprits, _ = shrink(left, clash)
        resampled = under(culprits).resampled
        share = sum(n for graphs, n in resampled.items() if graphs.clashes) / resampled.total()
        if share >= STRONG_AGREEMENT:
            found.append(Objection(tuple(culprits), share))
        left = [statement for statement in left if statement not in culprits]
    return found


@dataclass(frozen=True)
class ImpliedIndependence:
    test: IndependenceTest
    adjusted_p_value: float  # for the number of tests, by Holm's (1979) method

    @property
    def is_rejected(self) -> bool:
        return self.adjusted_p_value < LEVEL


def check_independences(
    tester: IndependenceTester, names: tuple[str, ...], implied: Sequence[Independence]
) -> list[ImpliedIndependence]:
    """Test the independences that a graph implies, worst first."""
    numbered, _ = Numbering(names).statements(tuple(implied))
    tests = [tester.two_sided(x, y, given) for x, y, given, _ in numbered]
    checked, adjusted = [], 0.0
    for rank, test in enumerate(sorted(tests, key=lambda t: (t.p_value, -t.strength, t.x, t.y))):
        adjusted = max(adjusted, min(1.0, (len(tests) - rank) * test.p_value))
        checked.append(ImpliedIndependence(test, adjusted))
    return checked
