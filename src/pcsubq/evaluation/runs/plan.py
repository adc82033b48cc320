"""Which strategies a run puts to which rows."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from pcsubq.chains.options import Options
from pcsubq.errors import InputError
from pcsubq.evaluation.datasets.named import open_dataset
from pcsubq.evaluation.datasets.reading import UnderReading, settle_reading
from pcsubq.evaluation.datasets.row import Dataset
from pcsubq.evaluation.datasets.sampling import sample
from pcsubq.evaluation.runs.manifest import FORMAT, Manifest, StrategyRecord
from pcsubq.strategies.chain_strategy import ChainStrategy
from pcsubq.strategies.protocol import Strategy
from pcsubq.strategies.registry import built_in_chains, default_strategy, get_strategy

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
    dataset: UnderReading
    dataset_rows: int  # before sampling
    labels: str | None
    seed: int
    options: Options
    strategies: Sequence[Strategy]
    stories: tuple[Strategy, Dataset] | None  # the paper's two, which are shown but not scored

    def jobs(self) -> list[tuple[Strategy, Dataset]]:
        jobs: list[tuple[Strategy, Dataset]] = [
            (strategy, self.dataset) for strategy in self.strategies
        ]
        return [*jobs, self.stories] if self.stories else jobs

    def with_prompts_of(self, run: Manifest) -> "Plan":
        """The plan with the run's prompts, wherever it is pcsubq that has reworded them since."""

        def resumed(strategy: Strategy) -> Strategy:
            record = run.strategies.get(strategy.name)
            if record and isinstance(strategy, ChainStrategy) and _is_unedited(strategy, record):
                return strategy.with_templates(record.templates)
            return strategy

        stories = self.stories and (resumed(self.stories[0]), self.stories[1])
        return replace(self, strategies=list(map(resumed, self.strategies)), stories=stories)


def _is_unedited(strategy: ChainStrategy, record: StrategyRecord) -> bool:
    """Whether the user has left the prompts alone since they were recorded."""
    if strategy.templates.keys() != record.templates.keys():
        return False
    changed = [name for name, text in strategy.templates.items() if text != record.templates[name]]
    edits = strategy.chain.options.prompts
    if edits and any((edits / name).exists() for name in changed):
        return False
    # The prompts of a user's own chain have words of ours too, which a newer release may change.
    return strategy.chain.name in built_in_chains() or record.format < FORMAT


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
    hidden_causes: bool | None,
    resumed: Manifest | None = None,
) -> Plan:
    """Find the strategies and check every row, so that no mistake shows only after a call.

    A run that is `resumed` keeps the reading that it recorded, unless `hidden_causes` names one.
    """
    if suite not in (None, "paper"):
        raise InputError(f"There is no suite named {suite!r}. The one suite is `paper`.")
    if dataset is None and suite is None:
        raise InputError("Name a dataset: corr2cause, corr2cause-v1, sample, or a file.")
    names = [*(PAPER_STRATEGIES if suite else ()), *strategy_names(strategy)]
    strategies = _strategies(names or [default_strategy(has_model=has_model)], options)
    whole = open_dataset(PAPER_DATASET if dataset is None else dataset, labels=labels)
    stories = (get_strategy("pc-subq", options), open_dataset("paper-stories")) if suite else None
    rows = sample(whole, limit, seed)
    if hidden_causes is None and resumed and resumed.dataset_sha256 == whole.sha256:
        read = UnderReading(rows, resumed.hidden_causes)
    else:
        read = settle_reading(rows, hidden_causes)
    return Plan(read, len(whole), labels, seed, options, strategies, stories)


def strategy_names(strategy: str | Sequence[str]) -> list[str]:
    listed = [strategy] if isinstance(strategy, str) else strategy
    return [name for each in listed for name in each.split(",")]


def _strategies(names: Sequence[str], options: Options) -> list[Strategy]:
    found: dict[str, Strategy] = {}
    for name in names:
        strategy = get_strategy(name, options)
        if found.setdefault(strategy.name, strategy).templates != strategy.templates:
            raise InputError(f"Two different strategies are named {strategy.name}. Rename one.")
    return list(found.values())
