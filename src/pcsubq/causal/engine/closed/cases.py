"""Turns what a search found into a case analysis that a person can follow."""

from collections.abc import Mapping
from dataclasses import replace

from pcsubq.causal.engine.closed.search import Refutation, Split
from pcsubq.causal.engine.evidence import Case
from pcsubq.causal.engine.sentences import shrink
from pcsubq.causal.graphs.numbering import Goal, Numbering
from pcsubq.causal.graphs.pdag import Arrow, Pdag
from pcsubq.causal.graphs.relations import Extensions
from pcsubq.causal.limits import Deadline
from pcsubq.causal.statements import Knowledge

_MOST_TO_SHRINK = 20  # a longer chain of assumptions comes from a clique, which needs them all


class CaseWriter:
    """Writes the cases for one goal's relation, starting from one partly directed graph."""

    def __init__(
        self, numbering: Numbering, root: Extensions, goal: Goal, deadline: Deadline
    ) -> None:
        self._numbering = numbering
        self._root = root
        self._goal = goal
        self._deadline = deadline

    def every_case(self, refutation: Refutation, knowledge: Mapping[Goal, Knowledge]) -> Case:
        """The whole analysis, from the proof that no DAG meets both the goal and the knowledge."""
        nodes: list[tuple[Arrow | None, Extensions, Refutation]] = [(None, self._root, refutation)]
        for _, extensions, proof in nodes:
            self._deadline.check()
            if isinstance(proof, Split):
                sides = proof.sides() if self._goal.wanted else proof.sides()[::-1]
                nodes += [(arrow, extensions.assuming(arrow), side) for arrow, side in sides]
        # The nodes are in breadth-first order, so from the end each split's two cases are next up.
        done: list[Case] = []
        for arrow, extensions, proof in reversed(nodes):
            if isinstance(proof, Split):
                case = replace(self._case(arrow, extensions), branches=(done.pop(1), done.pop(0)))
            elif proof == self._goal:
                case = self._leaf(arrow, extensions)
            else:
                case = replace(self._case(arrow, extensions), ruled_out_by=knowledge[proof])
            done.append(case)
        return done[0]

    def two_cases(self, one: Pdag, other: Pdag) -> Case:
        """The assumptions that lead to each of two DAGs that differ on the relation."""
        chains = [self._assumptions(dag) for dag in (one, other)]
        shared = 0
        while chains[0][shared][0] == chains[1][shared][0]:
            shared += 1
        ends = [self._chain(chain[shared:-1], (self._leaf(*chain[-1]),)) for chain in chains]
        return Case(branches=self._chain(chains[0][:shared], ends[0] + ends[1]))

    def _assumptions(self, dag: Pdag) -> list[tuple[Arrow, Extensions]]:
        """Some of the DAG's arrows that settle the relation."""
        arrows = []
        extensions = self._root
        while (check := extensions.examine(self._goal)).holds is None:
            self._deadline.check()
            tail, head = check.edge
            arrows.append((tail, head) if dag.children[tail] >> head & 1 else (head, tail))
            extensions = extensions.assuming(arrows[-1])
        if len(arrows) <= _MOST_TO_SHRINK:
            arrows, _ = shrink(arrows, self._settle)
        return self._follow(arrows)

    def _settle(self, arrows: list[Arrow]) -> bool:
        return bool(arrows) and self._follow(arrows)[-1][1].examine(self._goal).holds is not None

    def _follow(self, arrows: list[Arrow]) -> list[tuple[Arrow, Extensions]]:
        chain = []
        extensions = self._root
        for arrow in arrows:
            extensions = extensions.assuming(arrow)
            chain.append((arrow, extensions))
        return chain

    def _chain(
        self, chain: list[tuple[Arrow, Extensions]], end: tuple[Case, ...]
    ) -> tuple[Case, ...]:
        for arrow, extensions in reversed(chain):
            end = (replace(self._case(arrow, extensions), branches=end),)
        return end

    def _case(self, arrow: Arrow | None, extensions: Extensions) -> Case:
        if arrow is None:
            return Case()
        return Case(
            self._numbering.pair(arrow), tuple(map(self._numbering.pair, extensions.forced))
        )

    def _leaf(self, arrow: Arrow | None, extensions: Extensions) -> Case:
        check = extensions.examine(self._goal)
        names = self._numbering.names
        paths = tuple(tuple(names[node] for node in route) for route in check.routes)
        return replace(self._case(arrow, extensions), holds=check.holds, paths=paths)
