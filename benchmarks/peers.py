"""The PC algorithm of causal-learn and of pgmpy, from an independence test to a CPDAG.

Each runs its original variant, which is its fastest, with no progress bar and no workers. Each is
imported only when it is set up, and nothing here imports pcsubq, so that
`python -m benchmarks.peers NAME FILE` measures one peer alone.
"""

import json
import sys
from collections.abc import Callable, Iterable
from pathlib import Path

Test = Callable[[int, int, Iterable[int]], bool]  # whether x and y are independent, given the rest
Edges = list[tuple[int, int]]  # an undirected edge is listed both ways
Algorithm = Callable[[Test], Edges]


def causal_learn(size: int) -> Algorithm:
    import numpy as np
    from causallearn.search.ConstraintBased.PC import pc
    from causallearn.utils.cit import CIT_Base, register_ci_test

    class Given(CIT_Base):
        method = "given"

        def __init__(self, data, test):  # the base class would hash the data, which is not used
            self.test = test

        def __call__(self, x, y, given=()):
            return float(self.test(x, y, given))

    register_ci_test("given", Given)
    no_data = np.zeros((size, size))

    def run(test: Test) -> Edges:
        marks = pc(no_data, 0.5, "given", stable=False, show_progress=False, test=test).G.graph
        return [(tail, head) for tail, head in np.argwhere(marks == -1).tolist()]

    return run


def pgmpy(size: int) -> Algorithm:
    import numpy as np
    import pandas as pd
    from pgmpy.causal_discovery import PC

    no_data = pd.DataFrame(np.zeros((2, size)))

    def run(test: Test) -> Edges:
        def ci_test(x, y, given, significance_level):
            return test(x, y, given)

        search = PC("orig", ci_test, max_cond_vars=size, n_jobs=1, show_progress=False)
        return [(int(tail), int(head)) for tail, head in search.fit(no_data).causal_graph_.edges]

    return run


PEERS = {"causal-learn": causal_learn, "pgmpy": pgmpy}


def look_up(independences: Iterable[tuple[int, int, Iterable[int]]]) -> Test:
    """A test that answers from a list, by one hash look-up."""
    listed = {
        (*pair, frozenset(given)) for x, y, given in independences for pair in ((x, y), (y, x))
    }
    return lambda x, y, given: (x, y, frozenset(given)) in listed


if __name__ == "__main__":
    name, path = sys.argv[1:]
    size, independences = json.loads(Path(path).read_text(encoding="utf-8"))
    print(json.dumps(PEERS[name](size)(look_up(independences))))
