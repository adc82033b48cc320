"""Puts the engine's evidence into words, for users and for demonstrations alike."""

from collections.abc import Iterable, Iterator

from pcsubq.answers.hidden_causes import narrate_derivation, show_link
from pcsubq.causal.engine.evidence import Case, Evidence
from pcsubq.causal.graphs.graph import Graph
from pcsubq.causal.questions import Question
from pcsubq.causal.statements import Claim, Relation, Verdict
from pcsubq.language.relations import RELATIONS
from pcsubq.language.writer import join_names, quotations

# Two example graphs with more edges than this are told apart by their differences alone.
WHOLE_GRAPH_EDGES = 12


def show_paths(paths: Iterable[tuple[str, ...]], joint: str = ", ") -> str:
    return joint.join(" -> ".join(path) for path in paths)


def explain(question: Question, evidence: Evidence) -> list[str]:
    """Why the question has its verdict, a line for each point."""
    if evidence.holds_in and evidence.fails_in:
        return _two_graphs(evidence.holds_in, evidence.fails_in)
    if evidence.cases and isinstance(question, Claim):
        return _proof(question, evidence.cases)
    outcome = "force it" if evidence.verdict is Verdict.ALWAYS else "rule it out"
    if evidence.forced_by or evidence.adjacent:
        return _enough(evidence, outcome)
    if evidence.derivation:
        return list(narrate_derivation(evidence.derivation, outcome))
    if not evidence.minimal:
        return [f"The graph, as it was drawn, is enough to {outcome}."]
    return [f"The assumptions alone {outcome}: there are too few variables for anything else."]


def _enough(evidence: Evidence, outcome: str) -> list[str]:
    needed = "" if evidence.minimal else " (some of them may not be needed)"
    lines = [f'  "{sentence}"' for sentence in quotations(evidence.forced_by)]
    if evidence.adjacent:
        pairs = "; ".join(map(join_names, evidence.adjacent))
        lines.append(f"  The premise is closed, and never makes these independent: {pairs}.")
    return [f"These statements are enough to {outcome}{needed}:", *lines]


def narrate_cases(claim: Claim, case: Case, depth: int = 0) -> Iterator[str]:
    """A case analysis of the claim's relation, indented a level for each split."""
    for branch in case.branches:
        run = [branch]
        while len(run[-1].branches) == 1:
            run += run[-1].branches
        last = run[-1]
        assumed = show_paths((each.assumed for each in run if each.assumed), " and ")
        forced = show_paths(arrow for each in run for arrow in each.forced)
        consequence = f", which forces {forced}" if forced else ""
        finding = "" if last.branches else f" {describe_leaf(claim, last)}."
        yield f"{'  ' * depth}If {assumed}{consequence}:{finding}"
        yield from narrate_cases(claim, last, depth + 1)


def describe_leaf(claim: Claim, leaf: Case) -> str:
    if leaf.ruled_out_by:
        return f'that goes against "{quotations([leaf.ruled_out_by])[0]}"'
    if claim.third and not (leaf.holds or leaf.paths):
        return (
            f"{claim.third} can't be {RELATIONS[claim.relation].role.format(a=claim.a, b=claim.b)}"
        )
    if not leaf.holds and leaf.paths:
        return f"there is {'a path' if claim.third else 'an arrow'} {show_paths(leaf.paths)}"
    if not leaf.holds:
        return RELATIONS[claim.relation].impossible.format(a=claim.a, b=claim.b)
    no_edge = f", and no arrow {claim.a} -> {claim.b}"
    if claim.third:
        no_edge = f", and no path that avoids {claim.third}"
    only = no_edge if claim.relation is Relation.ONLY_INDIRECT else ""
    return f"there is {show_paths(leaf.paths, ' and ')}{only}"


def _proof(claim: Claim, cases: Case) -> list[str]:
    if not cases.branches:
        return [f"In every graph that fits, {describe_leaf(claim, cases)}."]
    lead = "Some edges can point either way, but every case ends the same."
    return [lead, *narrate_cases(claim, cases, depth=1)]


def _two_graphs(holds: Graph, fails: Graph) -> list[str]:
    in_holds, in_fails = _edges(holds), _edges(fails)
    if max(len(in_holds), len(in_fails)) <= WHOLE_GRAPH_EDGES:
        return [
            "Both of these graphs fit the premise.",
            f"  It holds in:  {_listed(in_holds)}",
            f"  It fails in:  {_listed(in_fails)}",
        ]
    common = set(in_holds) & set(in_fails)
    kind = "edges" if holds.links or fails.links else "arrows"
    return [
        f"Two graphs fit the premise that share {len(common)} {kind}, and differ in these.",
        f"  It holds with:  {_listed(edge for edge in in_holds if edge not in common)}",
        f"  It fails with:  {_listed(edge for edge in in_fails if edge not in common)}",
    ]


def show_graph(graph: Graph) -> str | None:
    """The graph on one line; None if it is too large to take in."""
    return _listed(_edges(graph)) if len(graph.edges) <= WHOLE_GRAPH_EDGES else None


def _edges(graph: Graph) -> list[str]:
    return [*(show_paths([arrow]) for arrow in graph.directed), *map(show_link, graph.links)]


def _listed(edges: Iterable[str]) -> str:
    return ", ".join(edges) or "no arrows"
