"""Words for what the engine finds where causes may be hidden: proofs, and the causes it needs."""

from collections.abc import Iterable, Iterator

from pcsubq.causal.engine.evidence import Derivation, HiddenCauses, Marking
from pcsubq.causal.graphs.graph import Pair
from pcsubq.language.writer import join_names, quotations, write_claim

MOST_ALTERNATIVES = 6

# Why each of FCI's rules finds that b causes c, or does not. `v` holds its other variables.
FCI_RULES = {
    0: "{b} is tied to {v[0]} and to {c}, which are independent without it",
    1: "{b} is needed to make {v[0]} and {c} independent, and does not cause {v[0]}",
    2: "if it did, what is known of these two and {v[0]} could not hold",
    3: "{c} causes {v[0]} or {v[1]}, and {b} causes neither",
    4: "the path {path} discriminates {v_before_last}",
    8: "{b} causes {v[0]}, which causes {c}",
    9: "{b} causes {c} or {v[0]}, and if {v[0]}, then {c} too",
    10: "{b} causes {v[0]} or {v[3]}, and so {v[1]} or {v[2]}, which both cause {c}",
}


def show_link(link: Pair) -> str:
    return "{} <- (hidden cause) -> {}".format(*link)


def narrate_derivation(derivation: Derivation, outcome: str) -> Iterator[str]:
    """The steps to the marks, and then all that is enough to reach the `outcome`."""
    if derivation.steps:
        yield "Call two variables tied if the premise never makes them independent."
        yield from (f"  {_narrate_marking(step)}" for step in derivation.steps)
    enough = [write_claim(mark) for mark in derivation.marks]
    enough += [f'"{sentence}"' for sentence in quotations(derivation.knowledge)]
    opening = "Which pairs can be made independent, and by what,"
    yield f"{opening} is enough to {outcome}{', with these:' if enough else '.'}"
    yield from (f"  {each}" for each in enough)
    paths = [f"{start} causes {', which causes '.join(rest)}" for start, *rest in derivation.paths]
    if paths:
        yield f"In every graph that fits, {'; or else '.join(paths)}."


def _narrate_marking(step: Marking) -> str:
    finding, via = step.finding, step.via
    reason = FCI_RULES[step.rule].format(
        b=finding.a, c=finding.b, v=via, path=" - ".join(via), v_before_last=via[-2:][0]
    )
    source = f' ("{quotations([step.independence])[0]}")' if step.independence else ""
    return f"{write_claim(finding).removesuffix('.')}: {reason}{source}."


def describe_needed(needed: HiddenCauses) -> Iterator[str]:
    """Where the hidden causes must be, or what the alternatives are."""
    if needed.links:
        yield f"Every graph that fits has a hidden cause {_of(needed.links)}."
    if needed.alternatives:
        listed = [_of(each) for each in needed.alternatives[:MOST_ALTERNATIVES]]
        has_more = not needed.complete or len(needed.alternatives) > MOST_ALTERNATIVES
        lead = "It also has one" if needed.links else "Every graph that fits has a hidden cause"
        yield f"{lead} {'; or '.join(listed)}{'; or perhaps elsewhere' * has_more}."
    elif not needed.links:
        yield "The search for where the hidden cause may be ran out of time."
    for a, b in needed.confounded:
        yield f"Either way, {a} and {b} have a common cause."


def _of(links: Iterable[Pair]) -> str:
    return ", and one ".join(f"of {join_names(link)}" for link in links)
