"""Which strategies a run puts to which rows."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from pcsubq.chains.options import Options
from pcsubq.errors import InputError
from pcsubq.evaluation.datasets.named import open_dataset
from pcsubq.evaluation.datasets.row import Dataset
from pcsubq.evaluation.datasets.sampling import sample
from pcsubq.strategies.protocol import Strategy
from pcsubq.strategies.registry import default_strategy, get_strategy

# Section 5 of the paper: the strategies of its Figure 4, then the perturbations of its Figure 5.
PAPER_DATASET = "corr2cause-v1"
PAPER_STRATEGIES = (
    "majority",
    "zero-shot",
    "zero-shot-cot",
    "zero-shot-cot-pc",
    "few-shot",
    "few-shot-cot",
    "pc-subq",
    "pc-subq+renamed",
    "pc-subq+paraphrased",
)


@dataclass(frozen=True, slots=True)
class Plan:
    dataset: Dataset
    dataset_rows: int  # before sampling
    labels: str | None
    seed: int
    options: Options
    strategies: Sequence[Strategy]
    stories: tuple[Strategy, Dataset] | None  # the paper's two, which are shown but not scored

    def jobs(self) -> list[tuple[Strategy, Dataset]]:
        jobs = [(strategy, self.dataset) for strategy in self.strategies]
        return [*jobs, self.stories] if self.stories else jobs


def plan(
    dataset: str | Path | None,
    strategy: str | Sequence[str],
    suite: str | None,
    limit: int | str | None,
    labels: str | None,
    seed: int,
    options: Options,
    *,
    has_model: bool,
) -> Plan:
    """Find the strategies and check every row, so that no mistake shows only after a call."""
    if suite not in (None, "paper"):
        raise InputError(f"There is no suite named {suite!r}. The one suite is `paper`.")
    if dataset is None and suite is None:
        raise InputError("Name a dataset: corr2cause, corr2cause-v1, sample, or a file.")
    listed = [strategy] if isinstance(strategy, str) else strategy
    names = [*(PAPER_STRATEGIES if suite else ()), *(n for each in listed for n in each.split(","))]
    strategies = _strategies(names or [default_strategy(has_model=has_model)], options)
    whole = open_dataset(PAPER_DATASET if dataset is None else dataset, labels=labels)
    stories = (get_strategy("pc-subq", options), open_dataset("paper-stories")) if suite else None
    return Plan(sample(whole, limit, seed), len(whole), labels, seed, options, strategies, stories)


def _strategies(names: Sequence[str], options: Options) -> list[Strategy]:
    found: dict[str, Strategy] = {}
    for name in names:
        strategy = get_strategy(name, options)
        if found.setdefault(strategy.name, strategy).templates != strategy.templates:
            raise InputError(f"Two different strategies are named {strategy.name}. Rename one.")
    return list(found.values())
