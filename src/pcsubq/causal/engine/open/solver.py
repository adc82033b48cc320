"""Asks clingo for DAGs that fit some sentences. The program itself is in `dags.lp`."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import permutations
from pathlib import Path

from clingo import Control, Function, Number, Symbol

from pcsubq.causal.engine.sentences import Sentence, shrink
from pcsubq.causal.graphs.numbering import Goal, Numbering
from pcsubq.causal.graphs.pdag import Arrow, Pdag, members
from pcsubq.causal.limits import SHRINK_SECONDS, Deadline
from pcsubq.causal.statements import Relation

_PROGRAM = Path(__file__).with_name("dags.lp").read_text(encoding="utf-8")
_OPTIONS = [
    "--warn=none",
    "--supp-models",  # dags.lp says why supported models are enough
    "--forget-on-step=varScores,signs",  # one question's hunches can lead the next far astray
]
_POLL_SECONDS = 0.05  # how long Ctrl-C or a deadline may go unnoticed


class Solver:
    """The DAGs that fit some parts: the `sentences`, then the `links` (pairs that are adjacent).

    Parts are numbered in that order. If they are `optional`, `core` can switch them off one by
    one; if not, the program is smaller and faster.
    """

    def __init__(
        self,
        numbering: Numbering,
        sentences: Sequence[Sentence],
        links: Sequence[Arrow] = (),
        *,
        optional: bool = False,
    ) -> None:
        self._size = len(numbering.names)
        self._parts = len(sentences) + len(links)
        self._control = Control(_OPTIONS)
        self._grounded: set[tuple[Relation, int, int]] = set()
        known: list[Goal] = []
        facts = [
            f"node(0..{self._size - 1}).",
            f"{{ on(0..{self._parts - 1}) }}." if optional else f"on(0..{self._parts - 1}).",
            *_facts(numbering, sentences, known),
            *(f"linked({part},{x},{y})." for part, (x, y) in enumerate(links, len(sentences))),
        ]
        self._control.add("\n".join((*facts, _PROGRAM)))
        self._control.ground([("base", []), *self._new_programs(known)])
        self._arrows = {
            arrow: literal
            for arrow in permutations(range(self._size), 2)
            if (literal := self._literal("arrow", *map(Number, arrow)))
        }
        self._switches = (
            [self._literal("on", Number(part)) for part in range(self._parts)] if optional else []
        )

    @property
    def relations_held(self) -> int:
        """How many relations the program has grown by."""
        return len(self._grounded)

    def find(self, goals: Sequence[Goal], deadline: Deadline) -> Pdag | None:
        """A DAG that fits all the parts and meets the goals, if there is one."""
        found = self._solve(goals, range(len(self._switches)), deadline)
        return found if isinstance(found, Pdag) else None

    def core(self, goals: Sequence[Goal]) -> tuple[list[int], bool]:
        """Few parts that no DAG fits along with the goals, and whether none is to spare.

        The parts must be optional, and must clash when taken all together.
        """
        deadline = Deadline(SHRINK_SECONDS)
        cores = [set(range(self._parts))]

        def clashes(parts: list[int]) -> bool:
            # The solver's own cores are far from minimal, but each saves some solving.
            if cores[-1].issubset(parts):
                return True
            found = self._solve(goals, parts, deadline)
            if not isinstance(found, Pdag):
                cores.append(found)
            return not isinstance(found, Pdag)

        kept, minimal = shrink(range(self._parts), clashes)
        return sorted(cores[-1].intersection(kept)), minimal

    def _solve(
        self, goals: Sequence[Goal], parts: Iterable[int], deadline: Deadline
    ) -> Pdag | set[int]:
        """A DAG; or, if there is none, some of the parts that are enough to rule one out."""
        deadline.check()
        if programs := self._new_programs(goals):
            self._control.ground(programs)
        chosen = set(parts)
        assumptions = [on if part in chosen else -on for part, on in enumerate(self._switches)]
        for relation, a, b, wanted in goals:
            if literal := self._literal("holds", Function(relation), Number(a), Number(b)):
                assumptions.append(literal if wanted else -literal)
            elif wanted:  # grounding has already shown that the relation can't hold
                return set()
        # Solving in the background leaves this thread free to notice Ctrl-C and the deadline.
        with self._control.solve(assumptions, yield_=True, async_=True) as handle:
            handle.resume()
            while not handle.wait(_POLL_SECONDS):
                deadline.check()
            if (model := handle.model()) is not None:
                arrows = [arrow for arrow, atom in self._arrows.items() if model.is_true(atom)]
                return Pdag.of_edges(self._size, arrows)
            core = set(handle.core())
            return {part for part in chosen if self._switches[part] in core}

    def _new_programs(self, goals: Iterable[Goal]) -> list[tuple[str, list[Symbol]]]:
        new = sorted({(relation, a, b) for relation, a, b, _ in goals} - self._grounded)
        self._grounded.update(new)
        return [(relation.value, [Number(a), Number(b)]) for relation, a, b in new]

    def _literal(self, name: str, *arguments: Symbol) -> int:
        """The atom's number, or 0 if it is known to be false."""
        atom = self._control.symbolic_atoms[Function(name, arguments)]
        return 0 if atom is None else atom.literal


def _facts(numbering: Numbering, sentences: Sequence[Sentence], known: list[Goal]) -> Iterator[str]:
    sets = {0: 0}
    starts: set[tuple[int, int]] = set()
    for part, sentence in enumerate(sentences):
        tests, goals = numbering.statements(sentence)
        known += goals
        for relation, a, b, wanted in goals:
            yield f"knows({part},{relation},{a},{b},{wanted:d})."
        for x, y, given, independent in tests:
            if given not in sets:
                sets[given] = len(sets)
                yield from (f"given({sets[given]},{node})." for node in members(given))
            if (y, given) in starts:  # one ball serves all the tests that start from one node
                x, y = y, x
            starts.add((x, given))
            yield f"test({part},{sets[given]},{x},{y},{independent:d})."
    for given, number in sets.items():
        for node in members(given):
            if smaller := sets.get(given ^ 1 << node):
                yield f"subset({smaller},{number})."
