"""How often a 95% interval holds the true score, by the number of premises.

    python -m benchmarks.interval_coverage

The models are simulated. Each gets a premise's graph right or wrong, and its answers to the
premise's rows are mostly right or near chance accordingly. `LEAST_PREMISES` is chosen from this.
"""

from collections import Counter
from itertools import product

import numpy as np

from pcsubq.evaluation.scores.bootstrap import differences, intervals
from pcsubq.evaluation.scores.metrics import Confusion
from pcsubq.evaluation.scores.rules import Rules

PREMISES = (2, 4, 6, 10, 15, 21, 30, 50)
TRIALS = 250  # for each number of premises, in each of the six settings
POPULATION = 20_000
GRAPHS_RIGHT = (0.2, 0.5, 0.8)
NO_FLOOR = Rules(least_premises=2)


def population(random: np.random.Generator, graphs_right: float, *, even: bool) -> np.ndarray:
    """The counts of two equally good models on each premise. Uneven premises have 6 to 200 rows."""
    rows = np.full(POPULATION, 6) if even else random.integers(6, 201, POPULATION)
    positives = random.binomial(rows, 1 / 3 if even else random.beta(1, 5, POPULATION))
    negatives = rows - positives
    models = []
    for _ in range(2):
        right = random.random(POPULATION) < graphs_right
        hits = random.binomial(positives, np.where(right, 0.9, 0.3))
        rejections = random.binomial(negatives, np.where(right, 0.95, 0.7))
        models.append([hits, negatives - rejections, positives - hits, rejections])
    return np.array(models).transpose(2, 0, 1)


def trial(drawn: np.ndarray, truth: Confusion) -> list[bool | None]:
    """Whether F1 and accuracy are covered, and whether equal models differ at p < 0.05."""
    pairs = [(Confusion(*first), Confusion(*second)) for first, second in drawn.tolist()]
    spans = intervals(Counter(first for first, _ in pairs), NO_FLOOR)
    p_value = differences(Counter(pairs), NO_FLOOR)[0].p_value
    scores = truth.f1 or 0, truth.accuracy or 0
    covered = [
        span and span[0] <= true <= span[1] for span, true in zip(spans, scores, strict=True)
    ]
    return [*(None if c is None else bool(c) for c in covered), p_value and p_value < 0.05]


def main() -> None:
    random = np.random.default_rng(0)
    settings = product(GRAPHS_RIGHT, (True, False))
    populations = [population(random, right, even=even) for right, even in settings]
    print("| premises | F1 covered | accuracy covered | equal models differ at p < 0.05 |")
    print("|--:|--:|--:|--:|")
    for premises in PREMISES:
        trials = []
        for counts in populations:
            truth = Confusion(*counts[:, 0].sum(axis=0))
            trials += [trial(random.choice(counts, premises), truth) for _ in range(TRIALS)]
        shares = np.nanmean(np.array(trials, dtype=float), axis=0)
        print(f"| {premises} | {' | '.join(f'{share:.0%}' for share in shares)} |", flush=True)


if __name__ == "__main__":
    main()
