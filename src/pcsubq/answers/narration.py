"""PC's three phases, each worked and told. The exact answer and the demonstrations share them."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain
from math import comb
from typing import NamedTuple

from pcsubq.causal import pc
from pcsubq.causal.graphs.graph import Graph
from pcsubq.causal.graphs.meek import apply_rules
from pcsubq.causal.pc import Edge, Edges, Triple, link
from pcsubq.causal.statements import Premise
from pcsubq.language.writer import join_names, quotations

MOST_PATHS = 100_000  # of two edges; their number grows with the cube of a clique's size

SKELETON_TITLE = "Find the edges"
PATTERN_TITLE = "Orient the v-structures"
MEEK_TITLE = "Orient every edge that is forced"

# When each of Meek's rules directs a – b as a -> b. `v` holds the other variables that it uses.
MEEK_RULES = {
    1: "{v[0]} -> {a}, and {v[0]} is not joined to {b}",
    2: "{a} -> {v[0]} -> {b}",
    3: "{v[0]} -> {b} and {v[1]} -> {b}, where {v[0]} and {v[1]} are not joined, "
    "and each has an undirected edge to {a}",
    4: "{v[0]} -> {v[1]} -> {b}, {a} is joined to both, and {v[0]} is not joined to {b}",
}


class WorkedStep(NamedTuple):
    title: str
    reasoning: str
    answer: str


def work_through(premise: Premise, graph: Graph) -> list[WorkedStep]:
    """The steps from a closed premise to its `graph`, unless they are too long to tell."""
    degrees = Counter(chain.from_iterable(graph.directed + graph.undirected))
    if (paths := sum(comb(degree, 2) for degree in degrees.values())) > MOST_PATHS:
        reason = f"The graph has {paths:,} paths of two edges. Up to {MOST_PATHS:,} are told."
        return [WorkedStep("Run the PC algorithm", reason, "the graph")]
    skeleton = skeleton_of(premise)
    pattern = pattern_of(premise, skeleton)
    edges, rules = pc.edges_of(graph), narrate_meek(pattern)
    if more := edges - meek_closure(pattern):
        rules += f"\nThe rest of the causal knowledge forces {show_all(more)}."
    return [
        WorkedStep(SKELETON_TITLE, narrate_skeleton(premise), show_all(skeleton)),
        WorkedStep(PATTERN_TITLE, narrate_pattern(premise, skeleton), show_all(pattern)),
        WorkedStep(MEEK_TITLE, rules, show_all(edges)),
    ]


def skeleton_of(premise: Premise) -> Edges:
    return pc.remove_separated(pc.complete_graph(premise.variables), pc.separators(premise))


def narrate_skeleton(premise: Premise) -> str:
    separated = pc.separators(premise)
    lines = ["Take each variable with those after it."]
    for place, name in enumerate(premise.variables[:-1], start=1):
        later = {other: link(name, other) for other in premise.variables[place:]}
        apart = [other for other, edge in later.items() if edge in separated]
        edges = show_all(edge for edge in later.values() if edge not in separated)
        lines.append(
            f"{name} is called independent of {join_names(apart) if apart else 'none'}. "
            f"Edges: {edges}."
        )
    return "\n".join(lines)


def pattern_of(premise: Premise, skeleton: Edges) -> Edges:
    """The skeleton with its v-structures, and with the arrows that the premise states."""
    candidates = pc.unshielded(pc.two_edge_paths(skeleton), skeleton)
    arrows = pc.v_structure_arrows(candidates, pc.separators(premise))
    return pc.orient(skeleton, [*arrows, *pc.known_arrows(premise, skeleton)])


def narrate_pattern(premise: Premise, skeleton: Edges) -> str:
    separated = pc.separators(premise)
    lines = []
    for path in sorted(pc.unshielded(pc.two_edge_paths(skeleton), skeleton)):
        start, middle, end = path
        given = separated.get(link(start, end), [()])[0]
        finding = (
            f"outside {show_set(given)}: {start} -> {middle}, {end} -> {middle}"
            if pc.is_v_structure(path, separated)
            else f"inside {show_set(given)}: no arrows"
        )
        lines.append(f"{start} and {end} share {middle}, which is {finding}.")
    lines = lines or ["No two variables that are not joined share a neighbour."]
    for edge, claim in pc.known_arrows(premise, skeleton).items():
        lines.append(f'"{quotations([claim])[0]}" gives {show(edge)}.')
    return "\n".join(lines)


def meek_closure(pattern: Edges) -> Edges:
    return pc.edges_of(apply_rules(pc.graph_of(pattern))[0])


def narrate_meek(pattern: Edges) -> str:
    graph, uses = apply_rules(pc.graph_of(pattern))
    lines = []
    for use in uses:
        a, b = use.arrow
        reason = MEEK_RULES[use.rule].format(a=a, b=b, v=use.via)
        lines.append(f"{show(link(a, b))}: {reason}. Rule {use.rule} gives {a} -> {b}.")
    left = show_all(link(*pair) for pair in graph.undirected)
    lines.append(f"No rule applies to {left}." if graph.undirected else "No edge is undirected.")
    return "\n".join(lines)


def show(item: Edge | Triple) -> str:
    if isinstance(item, Triple):
        return f"({', '.join(item)})"
    return f"{item.tail} -> {item.head}" if item.directed else f"({item.tail}, {item.head})"


def show_all(items: Iterable[Edge] | Iterable[Triple]) -> str:
    listed: list[Edge | Triple] = list(items)
    return ", ".join(show(item) for item in sorted(listed)) or "none"


def show_set(names: Sequence[str]) -> str:
    return f"{{{', '.join(names)}}}"
