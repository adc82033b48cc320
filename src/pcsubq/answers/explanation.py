"""Puts the engine's evidence into words, for users and for demonstrations alike."""

from collections.abc import Iterable, Iterator

from pcsubq.causal.engine.evidence import Case, Evidence
from pcsubq.causal.graphs.graph import Graph, Pair
from pcsubq.causal.statements import Claim, Relation, Verdict
from pcsubq.language.relations import RELATIONS
from pcsubq.language.writer import quotations

# Two example graphs with more arrows than this are told apart by their differences alone.
WHOLE_GRAPH_ARROWS = 12


def show_paths(paths: Iterable[tuple[str, ...]], joint: str = ", ") -> str:
    return joint.join(" -> ".join(path) for path in paths)


def explain(claim: Claim, evidence: Evidence) -> list[str]:
    """Why the claim has its verdict, a line for each point."""
    if evidence.holds_in and evidence.fails_in:
        return _two_graphs(evidence.holds_in, evidence.fails_in)
    if evidence.cases:
        return _proof(claim, evidence.cases)
    outcome = "force it" if evidence.verdict is Verdict.ALWAYS else "rule it out"
    if not evidence.forced_by:
        return [f"The assumptions alone {outcome}: there are too few variables for anything else."]
    needed = "" if evidence.minimal else " (time ran out before the list was cut to a minimum)"
    quoted = [f'  "{sentence}"' for sentence in quotations(evidence.forced_by)]
    return [f"These statements are enough to {outcome}{needed}:", *quoted]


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
    if not leaf.holds and leaf.paths:
        return f"there is an arrow {show_paths(leaf.paths)}"
    if not leaf.holds:
        return RELATIONS[claim.relation].impossible.format(a=claim.a, b=claim.b)
    no_edge = f", and no arrow {claim.a} -> {claim.b}"
    only = no_edge if claim.relation is Relation.ONLY_INDIRECT else ""
    return f"there is {show_paths(leaf.paths, ' and ')}{only}"


def _proof(claim: Claim, cases: Case) -> list[str]:
    if not cases.branches:
        return [f"In every graph that fits, {describe_leaf(claim, cases)}."]
    lead = "Some edges can point either way, but every case ends the same."
    return [lead, *narrate_cases(claim, cases, depth=1)]


def _two_graphs(holds: Graph, fails: Graph) -> list[str]:
    if max(len(holds.directed), len(fails.directed)) <= WHOLE_GRAPH_ARROWS:
        return [
            "Both of these graphs fit the premise.",
            f"  It holds in:  {_arrows(holds.directed)}",
            f"  It fails in:  {_arrows(fails.directed)}",
        ]
    common = set(holds.directed) & set(fails.directed)
    return [
        f"Two graphs fit the premise that share {len(common)} arrows, and differ in these.",
        f"  It holds with:  {_arrows(pair for pair in holds.directed if pair not in common)}",
        f"  It fails with:  {_arrows(pair for pair in fails.directed if pair not in common)}",
    ]


def _arrows(arrows: Iterable[Pair]) -> str:
    return show_paths(arrows) or "no arrows"
