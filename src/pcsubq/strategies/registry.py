"""Finds a strategy by its name."""

import sys
from dataclasses import replace
from importlib import import_module
from pathlib import Path

from pcsubq.chains.chain import Chain
from pcsubq.chains.options import Options
from pcsubq.errors import InputError
from pcsubq.models.providers import VOTE_TEMPERATURE
from pcsubq.strategies.baselines import BASELINES
from pcsubq.strategies.chain_strategy import ChainStrategy
from pcsubq.strategies.pc_subq import PC_SUBQ
from pcsubq.strategies.pc_subq_plus import PC_SUBQ_PLUS
from pcsubq.strategies.protocol import Strategy
from pcsubq.strategies.tool.strategy import TOOL, ToolStrategy
from pcsubq.strategies.without_model import EXACT, MAJORITY

CHAINS = {chain.name: chain for chain in (PC_SUBQ, PC_SUBQ_PLUS, TOOL, *BASELINES)}
WITHOUT_MODEL = {strategy.name: strategy for strategy in (EXACT, MAJORITY)}
NAMES = (*WITHOUT_MODEL, *CHAINS)


def get_strategy(name: str, options: Options | None = None) -> Strategy:
    """A built-in strategy, or `package.module:name`; either may end in +renamed or +paraphrased."""
    name, *perturbations = name.strip().split("+")
    if unknown := set(perturbations) - {"renamed", "paraphrased"}:
        raise InputError(f"+{min(unknown)} is no perturbation. Use +renamed or +paraphrased.")
    if name in WITHOUT_MODEL:
        return WITHOUT_MODEL[name]
    chain = _import_chain(name) if ":" in name else CHAINS.get(name)
    if chain is None:
        raise InputError(
            f"There is no strategy {name!r}. "
            f"Choose from {', '.join(NAMES)}, or name your own as package.module:name."
        )
    options = options or Options()
    options = replace(
        options,
        rename=options.rename or "renamed" in perturbations,
        paraphrase=options.paraphrase or "paraphrased" in perturbations,
    )
    runner = ToolStrategy if chain is TOOL else ChainStrategy
    return runner(Chain(chain.name, chain.steps, options))


def default_temperature(temperature: float | None, samples: int) -> float | None:
    """At temperature 0 every sample would be the same, and a vote would be pointless."""
    return VOTE_TEMPERATURE if temperature is None and samples > 1 else temperature


def _import_chain(path: str) -> Chain:
    module, _, attribute = path.partition(":")
    # An installed command doesn't search the working folder, where a user's own file is.
    if str(Path.cwd()) not in sys.path:
        sys.path.append(str(Path.cwd()))
    try:
        chain = getattr(import_module(module), attribute)
    except Exception as error:
        raise InputError(f"Can't load {path}: {type(error).__name__}: {error}") from error
    if not isinstance(chain, Chain):
        raise InputError(f"{path} is a {type(chain).__name__}, not a pcsubq.Chain.")
    if chain.name in NAMES and CHAINS.get(chain.name) is not chain:
        raise InputError(f"{path} is named {chain.name}, as a built-in strategy is. Rename it.")
    return chain
