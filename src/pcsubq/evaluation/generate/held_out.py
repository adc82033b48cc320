"""Recognises the graphs of Corr2Cause's test splits under any renaming, so training omits them.

Only a fingerprint of each class's shape is kept here, and none of the dataset's rows.
"""

from hashlib import blake2s
from itertools import chain, groupby, permutations, product

from pcsubq.causal.graphs.graph import Graph

LARGEST = 6  # variables

# The classes of v1's and v2's test splits. The perturbed splits have v1's.
_PRINTS = """
    02c9157912 03fd88ae1f 105589a910 163220006a 18b42dfab5 26ed4289f3 3ffdbb21c1 48e7d48e9c
    4cdda25ed7 5b480ccbe9 72c718bf4b 7657e008a0 b4ab162e96 c111e774bb da52a91ab3 e380e16ee5
    ebd091c779 f22e75164e f5dc5d738a f8eaf51549 fd62423686
"""
TEST_CLASSES = frozenset(_PRINTS.split())


def is_test_graph(cpdag: Graph) -> bool:
    return len(cpdag.variables) <= LARGEST and fingerprint(cpdag) in TEST_CLASSES


def fingerprint(cpdag: Graph) -> str:
    """The same for two small graphs exactly when one is the other with its variables renamed."""
    arrows = {*cpdag.directed, *cpdag.undirected, *((b, a) for a, b in cpdag.undirected)}

    def degrees(name: str) -> tuple[int, int]:
        return sum(a == name for a, _ in arrows), sum(b == name for _, b in arrows)

    # The least adjacency matrix over all orders. Only variables of like degree need trade places.
    alike = [list(group) for _, group in groupby(sorted(cpdag.variables, key=degrees), degrees)]
    least = min(
        bytes(pair in arrows for pair in product(chain(*order), repeat=2))
        for order in product(*map(permutations, alike))
    )
    return blake2s(least, digest_size=5).hexdigest()
