"""Many questions of d-separation at once, each in a lane of its own: one bit of a long integer."""

from collections.abc import Mapping, Sequence

from pcsubq.causal.graphs.pdag import Arrow


def connected_in_lanes(
    arrows: Mapping[Arrow, int],
    links: Mapping[Arrow, int],
    sources: Sequence[int],
    held: Sequence[int],
) -> list[int]:
    """Per node, the lanes in which it is d-connected to the source.

    Each edge comes with the lanes whose graph has it, and each node with those in which it is the
    source, and those in which it is held fixed. This is `separation.connected`, with a bit for each
    question where that has a bit for each node.
    """
    free = [~lanes for lanes in held]
    steps = [(tail, head, lanes & free[tail]) for (tail, head), lanes in arrows.items()]
    crossings = [*links.items(), *((link[::-1], lanes) for link, lanes in links.items())]
    rising, entering = list(sources), [0] * len(held)  # A ball enters by an arrowhead.
    before = None
    while before != rising + entering:
        before = rising + entering
        for (a, b), lanes in crossings:
            entering[b] |= rising[a] & lanes
        for tail, head, lanes in steps:
            entering[head] |= (rising[tail] | entering[tail]) & lanes
            rising[tail] |= rising[head] & lanes
        for node, lanes in enumerate(held):
            rising[node] |= entering[node] & lanes
    return [(up | down) & lanes for up, down, lanes in zip(rising, entering, free, strict=True)]
