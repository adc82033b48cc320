"""Finds a strategy by its name. The chains are imported only when one is asked for."""

import sys
from dataclasses import replace
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from pcsubq.chains.options import Options
from pcsubq.errors import InputError
from pcsubq.strategies.protocol import Strategy
from pcsubq.strategies.without_model import EXACT, MAJORITY

if TYPE_CHECKING:
    from pcsubq.chains.chain import Chain
    from pcsubq.strategies.chain_strategy import ChainStrategy

WITHOUT_MODEL = {strategy.name: strategy for strategy in (EXACT, MAJORITY)}


@cache
def built_in_chains() -> "dict[str, ChainStrategy]":
    from pcsubq.strategies.baselines import BASELINES
    from pcsubq.strategies.chain_strategy import ChainStrategy
    from pcsubq.strategies.pc_subq import PC_SUBQ
    from pcsubq.strategies.pc_subq_plus import PC_SUBQ_PLUS
    from pcsubq.strategies.tool.strategy import TOOL, ToolStrategy

    chains = map(ChainStrategy, (PC_SUBQ, PC_SUBQ_PLUS))
    strategies = [*chains, ToolStrategy(TOOL), *map(ChainStrategy, BASELINES)]
    return {strategy.name: strategy for strategy in strategies}


def default_strategy(*, has_model: bool) -> str:
    return "pc-subq" if has_model else EXACT.name


def get_strategy(name: str, options: Options | None = None) -> Strategy:
    """A built-in strategy, or `package.module:name`; either may end in +renamed or +paraphrased."""
    name, *perturbations = name.strip().split("+")
    if unknown := set(perturbations) - {"renamed", "paraphrased"}:
        raise InputError(f"+{min(unknown)} is no perturbation. Use +renamed or +paraphrased.")
    if name in WITHOUT_MODEL:
        return WITHOUT_MODEL[name]
    strategy = _users_own(name) if ":" in name else built_in_chains().get(name)
    if strategy is None:
        raise InputError(
            f"There is no strategy {name!r}. Choose from "
            f"{', '.join([*WITHOUT_MODEL, *built_in_chains()])}, "
            "or name your own as package.module:name."
        )
    options = options or Options()
    return strategy.with_options(
        replace(
            options,
            rename=options.rename or "renamed" in perturbations,
            paraphrase=options.paraphrase or "paraphrased" in perturbations,
        )
    )


def _users_own(path: str) -> "ChainStrategy":
    from pcsubq.strategies.chain_strategy import ChainStrategy

    chain = _import_chain(path)
    built_in = built_in_chains().get(chain.name)
    if built_in and built_in.chain is chain:
        return built_in
    if built_in or chain.name in WITHOUT_MODEL:
        raise InputError(f"{path} is named {chain.name}, as a built-in strategy is. Rename it.")
    return ChainStrategy(chain)


def _import_chain(path: str) -> "Chain":
    from pcsubq.chains.chain import Chain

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
    return chain
