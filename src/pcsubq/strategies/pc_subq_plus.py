"""pc-subq-plus: three questions to the full CPDAG, then one for each pair of variables.

The last question decides every relation for its pair, so all hypotheses about the pair share it.
"""

from types import MappingProxyType

from pcsubq.answers.explanation import describe_leaf, narrate_cases
from pcsubq.answers.problem import verdict_in_time
from pcsubq.causal import pc
from pcsubq.causal.engine.analysis import FittingGraphs, fits_of_graph
from pcsubq.causal.graphs.meek import apply_rules
from pcsubq.causal.pc import Edges, link
from pcsubq.causal.statements import Premise, Relation, Verdict
from pcsubq.chains.chain import Chain
from pcsubq.chains.form import Values
from pcsubq.chains.replies.tables import Table
from pcsubq.errors import InputError
from pcsubq.language.writer import join_names, quotations
from pcsubq.strategies import forms
from pcsubq.strategies.causal_steps import (
    NOTATION,
    CausalStep,
    EdgeStep,
    GraphStep,
    closed_fits,
    show,
    show_all,
    show_set,
)
from pcsubq.strategies.definitions import DEFINITIONS
from pcsubq.strategies.examples import Example
from pcsubq.strategies.forms import claims_about
from pcsubq.strategies.inputs import AskedPair


class Skeleton(EdgeStep):
    name = "skeleton"
    form = forms.SKELETON
    title = "Find the edges"
    instruction = (
        "Two variables are joined by an edge unless the premise calls them independent, outright "
        f"or given other variables. {NOTATION}"
    )
    question = "{{premise}}\nWhich undirected edges are there?"
    examples = (Example("AB CB"), Example("AB AC BD CD"))

    def solve(self, premise: Premise) -> Edges:
        return pc.remove_separated(pc.complete_graph(premise.variables), pc.separators(premise))

    def narrate(self, premise: Premise) -> str:
        separated = pc.separators(premise)
        lines = ["Take each variable with those after it."]
        for place, name in enumerate(premise.variables[:-1], start=1):
            later = premise.variables[place:]
            apart = [other for other in later if link(name, other) in separated]
            edges = show_all({link(name, other) for other in later}.difference(separated))
            lines.append(
                f"{name} is called independent of {join_names(apart) if apart else 'none'}. "
                f"Edges: {edges}."
            )
        return "\n".join(lines)


class Colliders(EdgeStep):
    name = "pattern"
    title = "Orient the v-structures"
    instruction = (
        "Take two variables that are not joined but share a neighbour, and a conditioning set that "
        "makes them independent; {} is the empty set. Both point to each shared neighbour that is "
        "outside the set. Also direct any edge whose direction the premise states. Give the whole "
        f"graph. {NOTATION}"
    )
    question = "{{premise}}\nUndirected edges: {{skeleton}}\nWhat is the graph with these arrows?"
    examples = (Example("AB AC BD CD"), Example("AB CB BD"), Example("AB BC", known="AB"))

    def solve(self, premise: Premise, skeleton: Edges) -> Edges:
        candidates = pc.unshielded(pc.two_edge_paths(skeleton), skeleton)
        arrows = pc.v_structure_arrows(candidates, pc.separators(premise))
        return pc.orient(skeleton, [*arrows, *pc.known_arrows(premise, skeleton)])

    def narrate(self, premise: Premise, skeleton: Edges) -> str:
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


_RULES = {
    1: "{v[0]} -> {a}, and {v[0]} is not joined to {b}",
    2: "{a} -> {v[0]} -> {b}",
    3: "{v[0]} -> {b} and {v[1]} -> {b}, where {v[0]} and {v[1]} are not joined, "
    "and each has an undirected edge to {a}",
    4: "{v[0]} -> {v[1]} -> {b}, {a} is joined to both, and {v[0]} is not joined to {b}",
}


class MeekRules(GraphStep):
    name = "graph"
    title = "Orient every edge that is forced"
    instruction = "\n".join(
        [
            f"{NOTATION} An undirected edge (p, q) must become p -> q in each of these cases.",
            *(
                f"Rule {number}: {rule.format(a='p', b='q', v='rs')}."
                for number, rule in _RULES.items()
            ),
            "Use the rules again on new arrows, until nothing changes. Give the whole graph.",
        ]
    )
    question = "Graph: {{pattern}}\nWhat is the graph when no rule applies any more?"
    examples = (
        Example("AB CB BD DE"),
        Example("AB BC"),
        Example("AB CB BD CD"),
        Example("BA BC BD AC DC"),
        Example("AB BC DA DB DC", known="AB"),
    )

    def solve(self, pattern: Edges) -> Edges:
        return pc.edges_of(apply_rules(pc.graph_of(pattern))[0])

    def narrate(self, pattern: Edges) -> str:
        graph, uses = apply_rules(pc.graph_of(pattern))
        lines = []
        for use in uses:
            a, b = use.arrow
            reason = _RULES[use.rule].format(a=a, b=b, v=use.via)
            lines.append(f"{show(link(a, b))}: {reason}. Rule {use.rule} gives {a} -> {b}.")
        left = show_all(link(*pair) for pair in graph.undirected)
        lines.append(
            f"No rule applies to {left}." if graph.undirected else "No edge is undirected."
        )
        return "\n".join(lines)


HOW_TO_DECIDE = f"""\
{NOTATION} The graph stands for every way to direct its undirected edges that makes no cycle \
and no new v-structure (two arrows into one variable, from variables that are not joined). \
A relation holds always, sometimes or never: in all, some or none of those graphs.
{DEFINITIONS}
The arrows as drawn are not enough. Where a relation could use an undirected edge, try that \
edge both ways, add the arrows that each choice forces, and look again. If it holds in every \
case it holds always, even though no single path is drawn."""


class DecidePair(CausalStep[Table]):
    name = "verdicts"
    title = "Decide every relation for the pair"
    instruction = HOW_TO_DECIDE
    question = (
        "Variables: {{variables}}\nGraph: {{graph}}\nPair: {{pair}}\n"
        "Which relations hold for the pair? The lines to fill in are:\n{{lines}}"
    )
    form: forms.TableForm = forms.TableForm()
    aids = MappingProxyType(
        {"variables": lambda known: join_names(known["variables"]), "lines": form.lines}
    )
    examples = (
        Example("AC BC CD AD", pair="AC"),
        Example("AB BC", pair="AC"),
        Example("AB AC BD CD", pair="AD"),
    )

    def solve(self, graph: Edges, pair: AskedPair) -> Table | None:
        try:
            return self._table(self._fits(graph, pair), pair)
        except InputError:
            return None  # the model's graph stands for no DAG

    def narrate(self, graph: Edges, pair: AskedPair) -> str:
        try:
            fits = self._fits(graph, pair)
        except InputError:
            return "No way to direct this graph avoids cycles and new v-structures."
        lines = []
        for claim in claims_about(pair):
            evidence = fits.evidence(claim)
            heading = forms.heading(claim, paraphrased=pair.wording == "v2")
            if evidence.cases and evidence.cases.branches:
                lines += [f"{heading}: take cases.", *narrate_cases(claim, evidence.cases, 1)]
                lines.append(f"  So {evidence.verdict}.")
            elif evidence.cases:
                lines.append(
                    f"{heading}: {describe_leaf(claim, evidence.cases)}, so {evidence.verdict}."
                )
        return "\n".join(lines)

    def write(self, answer: Table) -> str:
        return "\n".join(self.parts(answer))

    def parts(self, answer: Table) -> list[str]:
        order = list(Relation)
        entries = sorted(answer, key=lambda entry: (order.index(entry[0].relation), entry[0].a))
        return [f"{forms.heading(claim)}: {verdict}" for claim, verdict in entries]

    def truth(self, problem: Values, solution: Table | None) -> Table | None:
        return self._table(closed_fits(problem), problem["pair"])

    def _fits(self, graph: Edges, pair: AskedPair) -> FittingGraphs:
        return fits_of_graph(pc.graph_of(graph, (pair.a, pair.b)))

    def _table(self, fits: FittingGraphs | None, pair: AskedPair) -> Table | None:
        table = []
        for claim in claims_about(pair):
            if (verdict := verdict_in_time(fits, claim)) is None:
                return None
            table.append((claim, verdict))
        return frozenset(table)


class DecideHypothesis(CausalStep[Verdict]):
    """Takes the last step's place where only the model can tell which pair is asked about."""

    name = "verdict"
    title = "Decide the hypothesis"
    instruction = HOW_TO_DECIDE
    form = forms.VerdictForm()
    question = "Graph: {{graph}}\nHypothesis: {{unread_hypothesis}}\nWhen does it hold?"

    def solve(self, graph: Edges, unread_hypothesis: None) -> None:
        """With the hypothesis unread, there is nothing to solve or to narrate."""

    def narrate(self, graph: Edges, unread_hypothesis: None) -> str:
        return ""


PC_SUBQ_PLUS = Chain(
    "pc-subq-plus", [Skeleton(), Colliders(), MeekRules(), DecidePair(), DecideHypothesis()]
)
