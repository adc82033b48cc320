"""PC-SubQ: the PC algorithm as eight subquestions (Sgouritsa et al., 2024, arXiv:2412.13952).

Each question's gaps are the earlier answers that the paper's Appendix A hands to it.
"""

from itertools import combinations

from pcsubq.answers.explanation import show_paths
from pcsubq.answers.narration import show, show_all, show_set
from pcsubq.causal import pc
from pcsubq.causal.pc import Edges, Triple, Triples, arrow, link
from pcsubq.causal.statements import Claim, Premise, Relation
from pcsubq.chains.chain import Chain
from pcsubq.language.writer import join_names
from pcsubq.strategies import forms
from pcsubq.strategies.causal_steps import (
    NOTATION,
    EdgeStep,
    GraphStep,
    LabelStep,
    PathStep,
)
from pcsubq.strategies.examples import Example

PATHS = "A path is written as its three variables in round brackets, with the shared one between."


class SubQ1(EdgeStep):
    name = "complete_graph"
    form = forms.SKELETON
    title = "Join every pair of variables"
    instruction = f"Start the PC algorithm. Ignore the relations for now. {NOTATION}"
    question = "{{premise}}\nWhich undirected edges join every pair of these variables?"
    examples = (Example("AB CB BD"),)  # shown only three variables, small models run away on more

    def solve(self, premise: Premise) -> Edges:
        return pc.complete_graph(premise.variables)

    def narrate(self, premise: Premise) -> str:
        names = premise.variables
        lines = [f"The variables are {join_names(names)}."]
        for place, name in enumerate(names[:-1], start=1):
            edges = show_all(link(name, other) for other in names[place:])
            lines.append(f"{name} with each later variable: {edges}.")
        return "\n".join(lines)


class SubQ2(EdgeStep):
    name = "skeleton"
    form = forms.SKELETON
    title = "Remove the edges of independent pairs"
    instruction = (
        "Find the skeleton. An edge goes if the premise calls its two ends independent, "
        f"outright or given other variables. Every other edge stays. {NOTATION}"
    )
    question = "{{premise}}\nEdges so far: {{complete_graph}}\nWhich edges stay?"
    examples = (Example("AB CB"),)

    def solve(self, premise: Premise, complete_graph: Edges) -> Edges:
        return pc.remove_separated(complete_graph, pc.separators(premise))

    def narrate(self, premise: Premise, complete_graph: Edges) -> str:
        separated = pc.separators(premise)
        lines = []
        for edge in sorted(pc.links_of(complete_graph)):
            ends = f"{show(edge)}: {edge.tail} and {edge.head} are"
            if edge in separated:
                given = separated[edge][0]
                condition = f" given {join_names(given)}" if given else ""
                lines.append(f"{ends} called independent{condition}, so it goes.")
            else:
                lines.append(f"{ends} never called independent, so it stays.")
        return "\n".join(lines) or "There is no edge to test."


class SubQ3(PathStep):
    name = "paths"
    title = "List the paths of two edges"
    instruction = f"Two edges that share a variable make a path. {PATHS}"
    question = "Undirected edges: {{skeleton}}\nWhich paths of two edges are there?"
    examples = (Example("AB BC BD DE"), Example("AB"), Example("AD BC CD"))

    def solve(self, skeleton: Edges) -> Triples:
        return pc.two_edge_paths(skeleton)

    def narrate(self, skeleton: Edges) -> str:
        lines = []
        for first, second in combinations(sorted(pc.links_of(skeleton)), 2):
            both = f"{show(first)} and {show(second)}"
            path = next(iter(pc.two_edge_paths(frozenset((first, second)))), None)
            lines.append(
                f"{both} share {path.middle}: {show(path)}." if path else f"{both} share nothing."
            )
        return "\n".join(lines) or "A path needs two edges, and there are fewer."


class SubQ4(PathStep):
    name = "candidates"
    title = "Keep the paths whose ends are not joined"
    instruction = f"A path can be a v-structure only if no edge joins its two ends. {PATHS}"
    question = "Undirected edges: {{skeleton}}\nPaths: {{paths}}\nWhich paths can be v-structures?"
    examples = (Example("AB AC BC"), Example("AB BC"), Example("AB"), Example("AB AC BC CD"))

    def solve(self, skeleton: Edges, paths: Triples) -> Triples:
        return pc.unshielded(paths, skeleton)

    def narrate(self, skeleton: Edges, paths: Triples) -> str:
        kept = self.solve(skeleton, paths)
        lines = [
            f"{show(path)}: its ends make {show(link(path.start, path.end))}, which is "
            + ("not an edge, so keep it." if path in kept else "an edge, so drop it.")
            for path in sorted(paths)
        ]
        return "\n".join(lines) or "There is no path to test."


class SubQ5(EdgeStep):
    name = "arrows"
    form = forms.ARROWS
    title = "Orient the v-structures"
    instruction = (
        "For each candidate path, look up the conditioning sets that make its two ends "
        "independent; {} is the empty set. If the middle variable is in none of them, both ends "
        "point to the middle. Write each arrow once, with ->."
    )
    question = "{{premise}}\nCandidate v-structures: {{candidates}}\nWhich arrows do they give?"
    examples = (Example("AB AC BD CD"), Example("AB AC AD"), Example("AB CB"))

    def solve(self, premise: Premise, candidates: Triples) -> Edges:
        return pc.v_structure_arrows(candidates, pc.separators(premise))

    def narrate(self, premise: Premise, candidates: Triples) -> str:
        separated = pc.separators(premise)
        lines = []
        for path in sorted(candidates):
            start, middle, end = path
            sets = " or ".join(map(show_set, separated.get(link(start, end), ()))) or "no set"
            finding = (
                f"{middle} is in no such set, so {start} -> {middle} and {end} -> {middle}."
                if pc.is_v_structure(path, separated)
                else f"{middle} is in such a set, so no arrow."
            )
            lines.append(f"{show(path)}: {start} and {end} are independent given {sets}. {finding}")
        return "\n".join(lines) or "There is no candidate to test."


class SubQ6(EdgeStep):
    name = "pattern"
    title = "Put the arrows into the graph"
    instruction = f"Replace each edge that has an arrow by that arrow. Keep the rest. {NOTATION}"
    question = "Undirected edges: {{skeleton}}\nArrows: {{arrows}}\nWhat is the whole graph now?"
    examples = (Example("AB AC BD CD DE"), Example("AB BC"))

    def solve(self, skeleton: Edges, arrows: Edges) -> Edges:
        return pc.orient(skeleton, arrows)

    def narrate(self, skeleton: Edges, arrows: Edges) -> str:
        lines = []
        for edge in sorted(skeleton):
            now = pc.orient(frozenset([edge]), arrows)
            change = "has no arrow, so it stays" if edge in now else f"turns into {show_all(now)}"
            lines.append(f"{show(edge)} {change}.")
        return "\n".join(lines) or "There is no edge to orient."


class SubQ7(GraphStep):
    name = "graph"
    title = "Orient edges that would make a new v-structure"
    instruction = (
        "Go through the paths once, looking only at the graph as given. If one edge of a path "
        "points to its middle, the other is undirected, and no edge joins the path's ends, the "
        f"undirected edge must point away from the middle. {NOTATION}"
    )
    question = "Graph: {{pattern}}\nPaths: {{paths}}\nWhat is the whole graph after this pass?"
    examples = (Example("AB BC"), Example("AB CB BD"), Example("AB AC BC DC"))

    def solve(self, pattern: Edges, paths: Triples) -> Edges:
        return pc.orient_away(pattern, paths)

    def narrate(self, pattern: Edges, paths: Triples) -> str:
        lines = [f"{show(path)}: {self._finding(path, pattern)}." for path in sorted(paths)]
        return "\n".join(lines) or "There is no path, so nothing changes."

    def _finding(self, path: Triple, pattern: Edges) -> str:
        ends = (path.start, path.end)
        inward = [end for end in ends if arrow(end, path.middle) in pattern]
        if new := pc.arrow_away(path, pattern):
            return (
                f"{inward[0]} -> {path.middle} points to the middle, {show(new.undirected)} is "
                f"undirected and the ends are not joined, so {show(new)}"
            )
        if not inward:
            return "no arrow points to the middle, so no change"
        if any(link(end, path.middle) in pattern for end in ends):
            return "the ends are joined, so no change"
        return "neither edge is undirected, so no change"


class SubQ8(LabelStep):
    name = "label"
    title = "Test the hypothesis on the graph"
    instruction = (
        f"Test a hypothesis on a causal graph. {NOTATION} An undirected edge never counts as an "
        "arrow. Answer 1 if the arrows show the hypothesis, and 0 if they do not."
    )
    question = "Graph: {{graph}}\nHypothesis: {{hypothesis}}\nDo the arrows show it?"
    examples = (
        Example("AB CB", Relation.DIRECT_CAUSE, "CB"),
        Example("AB CB", Relation.DIRECT_CAUSE, "BA"),
        Example("AB", Relation.DIRECT_CAUSE, "AB"),
        Example("AB AC BD CD", Relation.COMMON_EFFECT, "BC"),
        Example("AB AC BD CD", Relation.COMMON_EFFECT, "AB"),
        Example("AC BC CD CE", Relation.COMMON_CAUSE, "DE"),
        Example("AB CB BD", Relation.MEDIATED, "CD"),
        Example("AB BC", Relation.MEDIATED, "AC"),
        Example("AB CB BD", Relation.MEDIATED, "BD"),
        Example("AB AC", Relation.COMMON_CAUSE, "BC"),
        Example("AB CB AD", Relation.DIRECT_CAUSE, "AC"),
    )

    def solve(self, graph: Edges, hypothesis: Claim) -> int | None:
        drawn = pc.is_drawn(hypothesis, graph)
        return None if drawn is None else int(drawn)

    def narrate(self, graph: Edges, hypothesis: Claim) -> str:
        wanted = pc.arrows_to_find(hypothesis, graph)
        if wanted is None:
            return "Judge it over every way to direct the undirected edges."
        lines = []
        for middle, pairs in wanted.items():
            findings = " and ".join(self._finding(*pair, graph) for pair in pairs)
            subject = f"With {middle} as the third variable it" if middle else "It"
            lines.append(f"{subject} needs {show_paths(pairs)}. Here {findings}.")
        shown = "do" if self.solve(graph, hypothesis) else "do not"
        lines = lines or ["It needs a third variable with edges, and there is none."]
        return "\n".join([*lines, f"So the arrows {shown} show it."])

    def _finding(self, cause: str, effect: str, graph: Edges) -> str:
        if link(cause, effect) in graph:
            return f"{show(link(cause, effect))} is undirected"
        return f"{cause} -> {effect} is {'present' if arrow(cause, effect) in graph else 'absent'}"


PC_SUBQ = Chain("pc-subq", [SubQ1(), SubQ2(), SubQ3(), SubQ4(), SubQ5(), SubQ6(), SubQ7(), SubQ8()])
