"""Meek's (1995) four rules: the arrows that follow from adding no cycle and no v-structure.

The rules are complete. Once none applies, each edge that is still undirected points one way in
some DAG that keeps the arrows, and the other way in another.
"""

from collections.abc import Iterator

from pcsubq.causal.engine.evidence import Orientation
from pcsubq.causal.graphs.graph import Graph
from pcsubq.causal.graphs.numbering import Numbering
from pcsubq.causal.graphs.pdag import Arrow, Pdag, first, members

Step = tuple[int, int, int, tuple[int, ...]]  # the rule, its arrow a → b, and its c and d


def apply_rules(graph: Graph) -> tuple[Graph, list[Orientation]]:
    """Apply the rules until nothing changes. Any graph will do, even one with cycles."""
    ends = (name for pair in graph.directed + graph.undirected for name in pair)
    numbering = Numbering(tuple(dict.fromkeys((*graph.variables, *ends))))
    names = numbering.names
    pdag = numbering.pdag(
        Graph(
            names,
            directed=tuple((a, b) for a, b in graph.directed if a != b),
            undirected=tuple((a, b) for a, b in graph.undirected if a != b),
        )
    )
    orientations = [
        Orientation(rule, (names[a], names[b]), tuple(names[node] for node in via))
        for rule, a, b, via in close(pdag, pdag.arrows())
    ]
    closed = pdag.named(names)
    return Graph(names, closed.directed, closed.undirected, graph.possible), orientations


def cpdag(dag: Graph) -> Graph:
    """What all the DAGs with this one's independences agree on."""
    numbering = Numbering(dag.variables)
    full = numbering.dag(dag)
    pattern = Pdag(full.adjacent)
    for tail, head in full.arrows():
        if full.parents[head] & ~full.adjacent[tail] != 1 << tail:
            pattern.direct(tail, head)
    close(pattern, pattern.arrows())
    return pattern.named(numbering.names)


def close(pdag: Pdag, new: list[Arrow]) -> list[Step]:
    """Direct, in place, all that follows from the `new` arrows. They are already in the graph."""
    steps = []
    queue = new.copy()
    undirected = pdag.undirected
    for tail, head in queue:
        if not (undirected[tail] or undirected[head]):
            continue
        for step in _steps_using(pdag, tail, head):
            _, a, b, _ = step
            pdag.direct(a, b)
            queue.append((a, b))
            steps.append(step)
    return steps


def _steps_using(pdag: Pdag, tail: int, head: int) -> Iterator[Step]:
    """Each use of a rule that has tail → head among its arrows. Each directs a – b as a → b."""
    adjacent, undirected = pdag.adjacent, pdag.undirected
    parents, children = pdag.parents, pdag.children

    # Rule 1:  c → a – b,  with c and b apart
    for b in members(undirected[head] & ~adjacent[tail]):
        yield 1, head, b, (tail,)

    # Rule 2:  a → c → b,  a – b
    for b in members(undirected[tail] & children[head]):
        yield 2, tail, b, (head,)
    for a in members(undirected[head] & parents[tail]):
        yield 2, a, head, (tail,)

    # Rule 3:  a – c → b,  a – d → b,  a – b,  with c and d apart
    if apart := parents[head] & ~adjacent[tail] & ~(1 << tail):
        for a in members(undirected[head] & undirected[tail]):
            if others := apart & undirected[a]:
                yield 3, a, head, (tail, first(others))

    # Rule 4:  a – c → d → b,  a – b,  with a and d adjacent, and c and b apart
    if beside := undirected[tail] & adjacent[head]:
        for b in members(children[head] & ~adjacent[tail] & ~(1 << tail)):
            for a in members(beside & undirected[b]):
                yield 4, a, b, (tail, head)
    if apart := parents[tail] & ~adjacent[head] & ~(1 << head):
        for a in members(undirected[head] & adjacent[tail]):
            if others := apart & undirected[a]:
                yield 4, a, head, (first(others), tail)
