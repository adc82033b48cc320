"""d-separation, by Shachter's (1998) Bayes ball: one pass finds all that a node is connected to."""

from pcsubq.causal.graphs.numbering import Test
from pcsubq.causal.graphs.pdag import Arrow, Pdag
from pcsubq.causal.limits import Deadline

Separators = dict[Arrow, int]  # for each pair that is apart, lowest first, a set that separates it


def connected(dag: Pdag, source: int, given: int) -> int:
    """The nodes that are d-connected to `source`, itself included."""
    parents, children = dag.parents, dag.children
    rising = risen = 1 << source  # the nodes that send the ball on to their parents
    falling = fallen = rising  # and those that send it on to their children
    while rising or falling:
        above = below = 0
        while rising:
            node = rising.bit_length() - 1
            rising ^= 1 << node
            above |= parents[node]
        while falling:
            node = falling.bit_length() - 1
            falling ^= 1 << node
            below |= children[node]
        # A given node stops a ball from below, and bounces one from above back up.
        rising = (above & ~given | below & given) & ~risen
        falling = (above | below) & ~(given | fallen)
        risen |= rising
        fallen |= falling
    return fallen


def passes(dag: Pdag, tests: list[Test], deadline: Deadline) -> bool:
    """Whether every stated dependence and independence holds in the DAG."""
    balls: list[dict[int, int]] = [{} for _ in dag.parents]  # by source, then by given nodes
    for x, y, given, independent in tests:
        if given not in balls[x]:
            x, y = y, x
            if given not in balls[x]:
                deadline.check()
                balls[x][given] = connected(dag, x, given)
        if balls[x][given] >> y & 1 == independent:
            return False
    return True


def closure(steps: list[int], nodes: int) -> int:
    """The nodes, and all that they lead to. With a DAG's `parents` as steps, their ancestors."""
    pending = nodes
    while pending:
        node = pending.bit_length() - 1
        new = steps[node] & ~nodes
        nodes |= new
        pending ^= 1 << node | new
    return nodes


def best_separator(dag: Pdag, x: int, y: int, observed: int) -> int:
    """The observed ancestors of two nodes. If any observed set separates them, this one does.

    Where it does not, an inducing path joins them (Verma and Pearl, 1990).
    """
    pair = 1 << x | 1 << y
    return closure(dag.parents, pair) & observed & ~pair


def inseparable(dag: Pdag, x: int, y: int, observed: int) -> bool:
    """Whether two nodes are d-connected given every set of `observed` nodes."""
    if dag.adjacent[x] >> y & 1:
        return True
    return bool(connected(dag, x, best_separator(dag, x, y, observed)) >> y & 1)


def skeleton(size: int, tests: list[Test], unobserved: int = 0) -> tuple[list[int], Separators]:
    """The observed pairs that no test separates, by node; and the first set for each other pair."""
    observed = (1 << size) - 1 ^ unobserved
    adjacent = [observed ^ 1 << node if observed >> node & 1 else 0 for node in range(size)]
    separators = {}
    for x, y, given, independent in tests:
        if independent and adjacent[x] >> y & 1:
            adjacent[x] ^= 1 << y
            adjacent[y] ^= 1 << x
            separators[(x, y) if x < y else (y, x)] = given
    return adjacent, separators
