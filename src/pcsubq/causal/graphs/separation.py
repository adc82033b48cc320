"""d-separation, by Shachter's (1998) Bayes ball: one pass finds all that a node is connected to."""

from pcsubq.causal.graphs.numbering import Test
from pcsubq.causal.graphs.pdag import Pdag
from pcsubq.causal.limits import Deadline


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
