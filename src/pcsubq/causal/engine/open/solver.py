"""Asks clingo for graphs that fit some statements. The program itself is in `dags.lp`."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from clingo import Control, Function, Number, Symbol

from pcsubq.causal.engine.sentences import shrink_by_cores
from pcsubq.causal.graphs.admg import Admg
from pcsubq.causal.graphs.numbering import Goal, Held, Kind, Numbering, Part, Through, Tie
from pcsubq.causal.graphs.pdag import Arrow, members
from pcsubq.causal.limits import SHRINK_SECONDS, Deadline
from pcsubq.causal.statements import Relation

_OPTIONS = "--warn=none", "--supp-models"  # dags.lp says why supported models are enough
FRESH_STARTS = ("--forget-on-step=varScores,signs",)  # one question's hunches can mislead the next
# For many questions that are alike, the solver keeps its hunches and polishes what it learns.
LONG_RUNS = "--configuration=tweety", "--otfs=2", "--strengthen=recursive", "--update-lbd=glucose"
_POLL_SECONDS = 0.05  # how long Ctrl-C or a deadline may go unnoticed

# The program has an atom for each of these from the start. Any other is grounded when it is asked.
_ATOMS: dict[Kind, str] = {
    Relation.DIRECT_CAUSE: "arrow",
    Relation.CAUSE: "cause",
    Tie.LINK: "link",
    Tie.JOINED: "joined",
}


class Frame(NamedTuple):
    """What a closed premise's PAG leaves open. Links and pairs are given lowest node first."""

    arrows: Sequence[Arrow]
    links: Sequence[Arrow]
    adjacent: Sequence[Arrow]
    non_colliders: Sequence[tuple[int, int, int]]
    hubs: Sequence[int]


class Core(NamedTuple):
    """Some of the parts and goals that are enough to rule out every graph."""

    parts: set[int]
    goals: list[Goal]


class Solver:
    """The graphs that fit some `parts`, and that stay within the `frame` if there is one.

    If the parts are `optional`, `core` can switch them off one by one; if not, the program is
    smaller and faster.
    """

    _tuning: Sequence[str] = FRESH_STARTS

    def __init__(
        self,
        numbering: Numbering,
        parts: Sequence[Part],
        *,
        frame: Frame | None = None,
        optional: bool = False,
        more_rules: str = "",
    ) -> None:
        self._numbering = numbering
        self._parts = parts
        self._control = Control([*_OPTIONS, *self._tuning])
        self._grounded: set[tuple[Kind, int, int]] = set()
        self._has_ball = False
        self._literals: dict[tuple[Kind, int, int], int] = {}
        facts = [
            f"node(0..{len(numbering.names) - 1}).",
            *(f"unobserved({node})." for node in members(numbering.unobserved)),
            "hidden." if numbering.hidden_causes else "",
            f"{{ on(0..{len(parts) - 1}) }}." if optional else f"on(0..{len(parts) - 1}).",
            *_facts(parts),
            *(_frame_facts(frame) if frame else ()),
        ]
        self._control.add("\n".join((*facts, program("dags.lp"), more_rules)))
        known = (goal for _, goals in parts for goal in goals)
        self._control.ground([("base", []), *self._new_programs(known)])
        self._arrows, self._links = self._edges("arrow"), self._edges("linked")
        self._switches = (
            [self._literal("on", Number(part)) for part in range(len(parts))] if optional else []
        )

    @property
    def relations_held(self) -> int:
        """How many relations the program has grown by."""
        return len(self._grounded)

    def find(
        self, goals: Sequence[Goal], deadline: Deadline, parts: Iterable[int] | None = None
    ) -> Admg | Core:
        """A graph that fits the parts (by default all) and meets the goals, or why none does."""
        return self._solve(goals, parts, deadline)

    def core(self, goals: Sequence[Goal]) -> tuple[list[int], bool]:
        """Few parts that no graph fits along with the goals, and whether none is to spare.

        The parts must be optional, and must clash when taken all together.
        """
        deadline = Deadline(SHRINK_SECONDS)
        every_part = range(len(self._parts))
        broken: list[set[int]] = []  # by each graph so far, which fits any choice of the others

        def blamed(parts: list[int]) -> set[int] | None:
            if any(each.isdisjoint(parts) for each in broken):
                return None
            found = self.find(goals, deadline, parts)
            if isinstance(found, Core):
                return found.parts
            broken.append(self._broken_by(found, set(every_part).difference(parts), deadline))
            return None

        return shrink_by_cores(every_part, blamed)

    def _broken_by(self, graph: Admg, parts: Iterable[int], deadline: Deadline) -> set[int]:
        return {part for part in parts if not graph.satisfies(self._parts[part], deadline)}

    def _solve(
        self, goals: Sequence[Goal], parts: Iterable[int] | None, deadline: Deadline, *also: int
    ) -> Admg | Core:
        deadline.check()
        if programs := self._new_programs(goals):
            self._control.ground(programs)
        chosen = set(range(len(self._switches)) if parts is None else parts)
        switches = [on if part in chosen else -on for part, on in enumerate(self._switches)]
        assumed: dict[int, Goal] = {}
        for goal in goals:
            if literal := self._literal_of(goal):
                assumed.setdefault(literal if goal.wanted else -literal, goal)
            elif goal.wanted:  # grounding has already shown that the relation can't hold
                return Core(set(), [goal])
        # Solving in the background leaves this thread free to notice Ctrl-C and the deadline.
        with self._control.solve([*also, *switches, *assumed], yield_=True, async_=True) as handle:
            handle.resume()
            while not handle.wait(_POLL_SECONDS):
                deadline.check()
            if (model := handle.model()) is not None:
                arrows, links = (
                    [edge for edge, atom in edges if model.is_true(atom)]
                    for edges in (self._arrows, self._links)
                )
                return Admg(len(self._numbering.names), arrows, links, self._numbering.unobserved)
            core = set(handle.core())
        return Core(
            {part for part in chosen if self._switches[part] in core},
            [goal for literal, goal in assumed.items() if literal in core],
        )

    def _new_programs(self, goals: Iterable[Goal]) -> list[tuple[str, list[Symbol]]]:
        asked = {(relation, a, b) for relation, a, b, _ in goals if relation not in _ATOMS}
        new = sorted(asked - self._grounded, key=str)
        if not self._has_ball and any(isinstance(relation, Held) for relation, _, _ in new):
            self._control.add(program("ball.lp"))
            self._has_ball = True
        self._grounded.update(new)
        return [part for each in new for part in _programs(*each)]

    def _literal_of(self, goal: Goal) -> int:
        relation, a, b, _ = goal
        literal = self._literals.get((relation, a, b))
        if literal is None:
            ends = Number(a), Number(b)
            if relation in _ATOMS:
                literal = self._literal(_ATOMS[relation], *ends)
            else:
                literal = self._literal("holds", _term(relation, a, b), *ends)
            self._literals[relation, a, b] = literal
        return literal

    def _literal(self, name: str, *arguments: Symbol) -> int:
        """The atom's number, or 0 if it is known to be false."""
        atom = self._control.symbolic_atoms[Function(name, arguments)]
        return 0 if atom is None else atom.literal

    def _edges(self, name: str) -> list[tuple[Arrow, int]]:
        edges = []
        for atom in self._control.symbolic_atoms.by_signature(name, 2):
            a, b = atom.symbol.arguments
            if literal := atom.literal:
                edges.append(((a.number, b.number), literal))
        return edges


@cache
def program(name: str) -> str:
    return Path(__file__).with_name(name).read_text(encoding="utf-8")


def _programs(relation: Kind, a: int, b: int) -> Iterator[tuple[str, list[Symbol]]]:
    """The parts of the program that define the relation for one pair."""
    term = _term(relation, a, b)
    yield term.name, [Number(a), Number(b), *term.arguments]
    if isinstance(relation, Held):
        [ball] = term.arguments
        yield "ball", [ball, Number(relation.nodes.bit_count())]
        yield from (("holding", [ball, Number(node)]) for node in members(relation.nodes))


def _term(relation: Kind, a: int, b: int) -> Symbol:
    """The relation as the program names it. One that holds a set fixed names its own ball."""
    if isinstance(relation, Held):
        nodes = map(Number, (a, b, *members(relation.nodes)))
        return Function(relation.purpose, [Function(relation.purpose, list(nodes))])
    return _plain_term(relation)


@cache
def _plain_term(relation: Relation | Tie | Through) -> Symbol:
    """Such as `mediated`, or `mediated_by(3)` with a third node."""
    if isinstance(relation, Through):
        return Function(f"{relation.relation}_by", [Number(relation.third)])
    return Function(relation)


def _facts(parts: Sequence[Part]) -> Iterator[str]:
    sets = {0: 0}
    starts: set[tuple[int, int]] = set()
    for part, (tests, goals) in enumerate(parts):
        for relation, a, b, wanted in goals:
            yield f"knows({part},{_term(relation, a, b)},{a},{b},{wanted:d})."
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


def _frame_facts(frame: Frame) -> Iterator[str]:
    yield "closed."
    yield from (f"may_arrow({a},{b})." for a, b in frame.arrows)
    yield from (f"may_link({a},{b})." for a, b in frame.links)
    yield from (f"adjacent({a},{b};{b},{a})." for a, b in frame.adjacent)
    yield from (f"non_collider({a},{k},{b})." for a, k, b in frame.non_colliders)
    yield from (f"hub({node})." for node in frame.hubs)
