"""Simulated tables whose true causes are known, for `benchmarks.discover`."""

import gzip
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from pathlib import Path

import networkx as nx
import numpy as np

HIDDEN_CAUSES = 2
NETWORKS = ("asia", "sachs", "child", "alarm")


@dataclass(frozen=True)
class Simulated:
    columns: dict[str, np.ndarray]
    graph: nx.DiGraph  # with a node for each hidden cause
    discrete: bool = False

    @property
    def causes(self) -> set[tuple[str, str]]:
        return {(a, b) for a in self.columns for b in nx.descendants(self.graph, a)}


def random_graph(size: int, rng: np.random.Generator) -> nx.DiGraph:
    """About two neighbours a variable, and hidden causes of two variables each."""
    names = [f"X{number + 1}" for number in rng.permutation(size)]
    graph = nx.DiGraph()
    graph.add_nodes_from(names)
    for position, name in enumerate(names):
        graph.add_edges_from((a, name) for a in names[:position] if rng.random() < 2 / (size - 1))
    for number in range(HIDDEN_CAUSES):
        graph.add_edges_from((f"U{number}", names[at]) for at in rng.choice(size, 2, replace=False))
    return graph


def _standard(values: np.ndarray) -> np.ndarray:
    return (values - values.mean()) / values.std()


_Effect = Callable[[np.ndarray], np.ndarray]
_CURVES: dict[str, tuple[_Effect, ...]] = {
    "U-shaped": (np.positive, np.positive, np.square, np.abs),
    "saturating": (lambda x: np.tanh(2 * x), lambda x: np.minimum(x, 0.3)),
}


def simulate(family: str, rows: int, seed: int, size: int = 10) -> Simulated:
    """A table of one family: linear, U-shaped, saturating, skewed, categories, pooled, a network.

    Each variable is a sum of its standardised parents' effects, with weights of 0.3 to 0.9 either
    way, plus noise of variance 1. With categories, half of the variables are codes for two to four
    unordered levels. Pooled rows come in ten batches, each of which shifts 40% of the variables.
    """
    rng = np.random.default_rng([seed, rows, size, *family.encode()])
    if family in NETWORKS:
        return _from_network(family, rows, rng)
    graph = random_graph(size, rng)
    values: dict[str, np.ndarray] = {}

    def effect(parent: np.ndarray) -> np.ndarray:
        if parent.dtype.kind == "i":
            shape = rng.normal(size=parent.max() + 1)[parent]
        else:
            curves = _CURVES.get(family.removeprefix("skewed "), (np.positive,))
            shape = curves[rng.integers(len(curves))](_standard(parent))
        return rng.choice([-1, 1]) * rng.uniform(0.3, 0.9) * _standard(shape)

    def draw(name: str) -> np.ndarray:
        noise = rng.exponential(size=rows) if "skewed" in family else rng.normal(size=rows)
        if family == "pooled":
            noise += (rng.normal(0, 1.2, 10) * (rng.random(10) < 0.4)).repeat(rows // 10)
        return noise + sum(effect(values[parent]) for parent in graph.predecessors(name))

    for name in nx.topological_sort(graph):
        if family == "categories" and rng.random() < 0.5:
            appeal = [_standard(draw(name)) for _ in range(rng.integers(2, 5))]
            values[name] = np.argmax(appeal, axis=0) + 1
        else:
            values[name] = draw(name)
    return Simulated({name: values[name] for name in sorted(values) if name[0] == "X"}, graph)


@cache
def _network(name: str):
    from pgmpy.readwrite import BIFReader

    shipped = files("pgmpy") / "utils" / "example_models" / f"{name}.bif.gz"
    return BIFReader(string=gzip.decompress(shipped.read_bytes()).decode()).get_model()


def _from_network(name: str, rows: int, rng: np.random.Generator) -> Simulated:
    """Rows drawn from a standard Bayesian network, with its published probabilities."""
    model = _network(name)
    graph = nx.DiGraph(sorted(model.edges()))
    values: dict[str, np.ndarray] = {}
    for node in nx.topological_sort(graph):
        table = model.get_cpds(node)
        chances = table.values[:, *(values[parent] for parent in table.variables[1:])]
        bounds = chances.reshape(len(chances), -1).cumsum(axis=0)[:-1]
        values[node] = (rng.random(rows) > bounds).sum(axis=0)
    return Simulated(dict(sorted(values.items())), graph, discrete=True)


def write_sample(path: Path) -> None:
    """Write the table that pcsubq ships, as `tables/sample.csv`. Stress is left out of it.

    region → salt → blood_pressure ← exercise        smoker ← stress → sleep
                    blood_pressure → artery_damage ← smoker
    """
    rng, rows = np.random.default_rng(0), 2000
    region = rng.integers(1, 4, rows)
    salt = np.array([8.0, 10.5, 7.0])[region - 1] + rng.normal(0, 1.5, rows)
    exercise = rng.gamma(4, 0.8, rows)
    pressure = 112 + 3 * salt - 3.5 * exercise + rng.normal(0, 8, rows)
    stress = rng.normal(size=rows)
    smoker = stress + rng.normal(0, 0.7, rows) > 0.5
    sleep = 7 - 0.6 * stress + rng.normal(0, 0.6, rows)
    damage = 0.3 * pressure + 5 * smoker + rng.normal(0, 4, rows)
    lines = ["region,salt,exercise,blood_pressure,smoker,sleep,artery_damage"]
    lines += [
        f"{a},{b:.1f},{c:.1f},{d:.0f},{'yes' if e else 'no'},{f:.1f},{g:.1f}"
        for a, b, c, d, e, f, g in zip(
            region, salt, exercise, pressure, smoker, sleep, damage, strict=True
        )
    ]
    path.write_text("\n".join(lines) + "\n", encoding="utf-8")
