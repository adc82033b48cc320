"""FCI's orientation rules (Spirtes, Glymour and Scheines, 2000; Zhang, 2008).

Rules 0 to 4 find every arrowhead that the graphs of a class share, and rules 8 to 10 the tails
that are left. Rules 5 to 7 are about selected samples, which are assumed away. In the diagrams, *
is any mark, and each rule marks the circle at b's end of the edge to c.
"""

from typing import NamedTuple

from pcsubq.causal.graphs.pag import Pag
from pcsubq.causal.graphs.pdag import first, mask, members
from pcsubq.causal.graphs.separation import Separators


class Step(NamedTuple):
    """One use of a rule, which finds whether b `causes` its neighbour c."""

    rule: int
    b: int
    c: int
    causes: bool
    via: tuple[int, ...]  # the other nodes of the rule's diagram, as `evidence.Marking` lists them


def orient(adjacent: list[int], separators: Separators) -> tuple[Pag, list[Step]]:
    """The PAG of a skeleton with one separating set a pair, and the steps that marked it.

    If no graph has these independences, the marks mean nothing. The caller checks that.
    """
    pag, steps = Pag(adjacent), []
    # Rule 0:  a *–* b *–* c,  with a and c apart, and b not in the set that separates them
    for (a, c), given in separators.items():
        if colliders := adjacent[a] & adjacent[c] & ~given:
            for b in members(colliders):
                for end, other in (a, c), (c, a):
                    if not pag.heads[b] >> end & 1:
                        pag.put(b, end, causes=False)
                        steps.append(Step(0, b, end, False, (other,)))
    if steps:
        steps += close_arrowheads(pag, separators)
        steps += _close_tails(pag)
    return pag, steps


def close_arrowheads(pag: Pag, separators: Separators) -> list[Step]:
    """Apply rules 1 to 4, in place, until nothing changes."""
    steps: list[Step] = []
    done = -1
    while done < len(steps):
        done = len(steps)
        for b in range(len(pag.adjacent)):
            for c in members(pag.circles(b)):
                if pag.circles(b) >> c & 1:
                    for step in _arrowhead_rules(pag, separators, b, c):
                        if pag.circles(step.b) >> step.c & 1:
                            pag.put(step.b, step.c, step.causes)
                            steps.append(step)
    return steps


def _arrowhead_rules(pag: Pag, separators: Separators, b: int, c: int) -> list[Step]:
    adjacent, heads = pag.adjacent, pag.heads

    # Rule 1:  a *→ b o–* c,  with a and c apart,  gives b → c
    if apart := heads[b] & ~adjacent[c]:
        return [Step(1, b, c, True, (first(apart),))]

    # Rule 2:  c → a *→ b  or  c *→ a → b,  gives c *→ b
    if between := pag.children[c] & heads[b] | pag.points[c] & pag.parents[b]:
        return [Step(2, b, c, False, (first(between),))]

    # Rule 3:  a *→ b ←* d  and  a *–o c o–* d,  with a and d apart,  gives c *→ b
    if (sides := heads[b] & pag.onward[c]) and (ends := pag.apart(sides)):
        return [Step(3, b, c, False, ends)]

    # Rule 4:  d *→ … ↔ a ←* b o–* c,  where each node between d and b is a collider and a parent
    # of c, and d and c are apart,  gives b → c if b is in their separating set, or else a ↔ b ↔ c
    if path := _discriminating_path(pag, b, c):
        d, a = path[0], path[-3]
        if separators[min(c, d), max(c, d)] >> b & 1:
            return [Step(4, b, c, True, path)]
        return [Step(4, *end, False, path) for end in ((b, c), (b, a), (c, b))]
    return []


def _discriminating_path(pag: Pag, b: int, c: int) -> tuple[int, ...]:
    """The shortest path from d to c that rule 4 can use; nothing if there is none."""
    seen = pag.points[b] & pag.parents[c]
    paths: list[tuple[int, ...]] = [(a, b, c) for a in members(seen)]
    for path in paths:
        into = pag.heads[path[0]]
        if starts := into & ~pag.adjacent[c]:
            return first(starts), *path
        more = into & pag.points[path[0]] & pag.parents[c] & ~seen
        seen |= more
        paths += [(node, *path) for node in members(more)]
    return ()


def _close_tails(pag: Pag) -> list[Step]:
    """Apply rules 8 to 10, in place, until nothing changes. Each turns b o→ c into b → c."""
    steps: list[Step] = []
    done = -1
    while done < len(steps):
        done = len(steps)
        for b, ends in enumerate(pag.points):
            for c in members(ends & pag.circles(b)):
                if step := _tail_rules(pag, b, c):
                    pag.put(b, c, causes=True)
                    steps.append(step)
    return steps


def _tail_rules(pag: Pag, b: int, c: int) -> Step | None:
    # Rule 8:  b → a → c
    if between := pag.children[b] & pag.parents[c]:
        return Step(8, b, c, True, (first(between),))
    if not pag.apart(pag.onward[b]):
        return None
    reached = {a: mask(pag.downstream(b, a)) for a in members(pag.onward[b] & ~(1 << c))}

    # Rule 9:  b o–* a … c,  uncovered and potentially directed,  with a and c apart
    for a in members(mask(reached) & ~pag.adjacent[c]):
        if reached[a] >> c & 1:
            return Step(9, b, c, True, (a,))

    # Rule 10:  b o–* a … p → c  and  b o–* d … q → c,  likewise up to p and q,  with a, d apart
    if ends := pag.apart(mask(a for a, nodes in reached.items() if nodes & pag.parents[c])):
        p, q = (first(reached[end] & pag.parents[c]) for end in ends)
        return Step(10, b, c, True, (ends[0], p, q, ends[1]))
    return None
