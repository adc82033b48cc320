"""One minimal adjustment set from each of DoWhy, pgmpy and ciflypy, by its fastest way.

Each is imported only when it is set up. It is then a function that builds its own graph from nodes
and arrows, and gives the function from an exposure and an outcome to a set.
"""

from collections.abc import Callable, Collection, Sequence

Finder = Callable[[str, str], Collection[str]]
Library = Callable[[Sequence[str], Sequence[tuple[str, str]]], Finder]


def dowhy() -> Library:
    import networkx as nx
    from dowhy.causal_identifier.auto_identifier import identify_generalized_adjustment_set

    def build(nodes, arrows):
        graph = nx.DiGraph(arrows)
        graph.add_nodes_from(nodes)

        def find(a, b):
            [found] = identify_generalized_adjustment_set(graph, [a], [b], nodes)
            return found.get_adjustment_variables()

        return find

    return build


def pgmpy() -> Library:
    from pgmpy.base import DAG
    from pgmpy.inference import CausalInference

    def build(nodes, arrows):
        graph = DAG(arrows)
        graph.add_nodes_from(nodes)
        return CausalInference(graph).get_minimal_adjustment_set

    return build


_ONE_WAY = """
EDGES --> <--
SETS X
START {0} AT X
OUTPUT ...
... | {0} | true
"""
# What a node reaches within the ancestors A, given Z, with no arrow from T to a causal node C.
_IN_BOUNDS = (
    "next in A and (current not in T or next not in C) and (current not in C or next not in T)"
)
_CLOSURE = f"""
EDGES --> <--
SETS X, Z, A, T, C
START <-- AT X
OUTPUT ...
--> | <-- | {_IN_BOUNDS}
... | ... | {_IN_BOUNDS} and current not in Z
"""


def ciflypy() -> Library:
    """CIfly runs rule tables in Rust. The algorithm is van der Zander and Liśkiewicz's (2020)."""
    import ciflypy as cf

    up, down, closure = (
        cf.Ruletable(table.strip(), table_as_string=True)
        for table in (_ONE_WAY.format("<--"), _ONE_WAY.format("-->"), _CLOSURE)
    )

    def build(nodes, arrows):
        numbers = {name: number for number, name in enumerate(nodes)}
        graph = cf.Graph({"-->": [(numbers[a], numbers[b]) for a, b in arrows]}, up)

        def find(exposure, outcome):
            a, b = numbers[exposure], numbers[outcome]
            above = set(cf.reach(graph, {"X": [a, b]}, up))
            causal = above.intersection(cf.reach(graph, {"X": a}, down)) - {a}
            held = above.difference(cf.reach(graph, {"X": causal}, down), (a, b))
            for end in a, b:
                sets = {"X": end, "Z": held, "A": above, "T": a, "C": causal}
                held = held.intersection(cf.reach(graph, sets, closure))
            return [nodes[number] for number in held]

        return find

    return build
