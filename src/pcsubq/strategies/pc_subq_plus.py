"""pc-subq-plus: three questions to the full CPDAG, then one for each pair of variables.

The last question decides every relation for its pair, so all hypotheses about the pair share it.
"""

from types import MappingProxyType

from pcsubq.answers import narration
from pcsubq.answers.explanation import describe_leaf, narrate_cases
from pcsubq.answers.problem import verdict_in_time
from pcsubq.causal import pc
from pcsubq.causal.engine.analysis import FittingGraphs, fits_of_graph
from pcsubq.causal.pc import Edges
from pcsubq.causal.statements import Premise, Relation, Verdict
from pcsubq.chains.chain import Chain
from pcsubq.chains.form import Values
from pcsubq.chains.replies.tables import Table
from pcsubq.errors import InputError
from pcsubq.language.writer import join_names
from pcsubq.strategies import forms
from pcsubq.strategies.causal_steps import (
    NOTATION,
    CausalStep,
    EdgeStep,
    GraphStep,
    closed_fits,
)
from pcsubq.strategies.definitions import DEFINITIONS
from pcsubq.strategies.examples import Example
from pcsubq.strategies.forms import claims_about
from pcsubq.strategies.inputs import AskedPair


class Skeleton(EdgeStep):
    name = "skeleton"
    form = forms.SKELETON
    title = narration.SKELETON_TITLE
    instruction = (
        "Two variables are joined by an edge unless the premise calls them independent, outright "
        f"or given other variables. {NOTATION}"
    )
    question = "{{premise}}\nWhich undirected edges are there?"
    examples = (Example("AB CB"), Example("AB AC BD CD"))

    def solve(self, premise: Premise) -> Edges:
        return narration.skeleton_of(premise)

    def narrate(self, premise: Premise) -> str:
        return narration.narrate_skeleton(premise)


class Colliders(EdgeStep):
    name = "pattern"
    title = narration.PATTERN_TITLE
    instruction = (
        "Take two variables that are not joined but share a neighbour, and a conditioning set that "
        "makes them independent; {} is the empty set. Both point to each shared neighbour that is "
        "outside the set. Also direct any edge whose direction the premise states. Give the whole "
        f"graph. {NOTATION}"
    )
    question = "{{premise}}\nUndirected edges: {{skeleton}}\nWhat is the graph with these arrows?"
    examples = (Example("AB AC BD CD"), Example("AB CB BD"), Example("AB BC", known="AB"))

    def solve(self, premise: Premise, skeleton: Edges) -> Edges:
        return narration.pattern_of(premise, skeleton)

    def narrate(self, premise: Premise, skeleton: Edges) -> str:
        return narration.narrate_pattern(premise, skeleton)


class MeekRules(GraphStep):
    name = "graph"
    title = narration.MEEK_TITLE
    instruction = "\n".join(
        [
            f"{NOTATION} An undirected edge (p, q) must become p -> q in each of these cases.",
            *(
                f"Rule {number}: {rule.format(a='p', b='q', v='rs')}."
                for number, rule in narration.MEEK_RULES.items()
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
        return narration.meek_closure(pattern)

    def narrate(self, pattern: Edges) -> str:
        return narration.narrate_meek(pattern)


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
