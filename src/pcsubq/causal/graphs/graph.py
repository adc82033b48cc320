"""The graph that the engine hands out: by name, and immutable."""

from dataclasses import dataclass

Pair = tuple[str, str]
Path = tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Graph:
    """A DAG, or what a set of DAGs agree on.

    `directed` holds the arrows (cause, effect) of every DAG, `undirected` the pairs that are always
    adjacent but not always the same way, and `possible` the pairs adjacent in only some.
    """

    variables: tuple[str, ...]
    directed: tuple[Pair, ...] = ()
    undirected: tuple[Pair, ...] = ()
    possible: tuple[Pair, ...] = ()

    def to_dict(self) -> dict[str, list[list[str]]]:
        return {
            "directed": [list(pair) for pair in self.directed],
            "undirected": [list(pair) for pair in self.undirected],
            "possible": [list(pair) for pair in self.possible],
        }
