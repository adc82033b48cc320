"""Words for why a set fails in one graph."""

from typing import Any

from pcsubq.answers.exact import edge_lists
from pcsubq.answers.explanation import show_graph
from pcsubq.causal.graphs.graph import GraphKind
from pcsubq.causal.next_questions.flaws import Fault, Flaw
from pcsubq.causal.statements import Premise
from pcsubq.language.writer import join_names


def describe_flaw(flaw: Flaw) -> str:
    path, culprits = show_path(flaw), join_names(flaw.must_not_hold)
    if flaw.fault is Fault.OPEN_PATH:
        return f"The path {path} {'stays' if flaw.held else 'is'} open."
    if flaw.fault is Fault.COLLIDER:
        turns = zip(flaw.path[1:], flaw.forward, flaw.forward[1:], strict=False)
        colliders = [str(name) for name, into, onward in turns if into and not onward]
        where = f"collider{'s' * (len(colliders) > 1)} {join_names(colliders)}"
        return f"Holding {culprits} fixed opens the path {path}, at the {where}."
    role = "a mediator" if flaw.fault is Fault.MEDIATOR else "caused by a mediator or the outcome"
    return f"{culprits} is {role}, so it must not be held fixed: {path}."


def show_path(flaw: Flaw) -> str:
    start, *rest = (name or "(hidden cause)" for name in flaw.path)
    steps = zip(flaw.forward, rest, strict=True)
    return start + "".join(f" {'->' if forward else '<-'} {name}" for forward, name in steps)


def in_its_graph(lead: str, flaw: Flaw, premise: Premise) -> list[str]:
    """The flaw, under the graph that has it. The user's own graph is not repeated."""
    if is_one_graph(premise):
        return [describe_flaw(flaw)]
    edges = show_graph(flaw.graph)
    return [f"{lead}:  {edges or 'one that has this path'}", f"  {describe_flaw(flaw)}"]


def is_one_graph(premise: Premise) -> bool:
    return premise.graph is not None and premise.graph.kind in (GraphKind.DAG, GraphKind.ADMG)


def flaw_to_dict(flaw: Flaw) -> dict[str, Any]:
    return {
        "set": list(flaw.held),
        "fault": flaw.fault.value,
        "text": describe_flaw(flaw),
        "path": list(flaw.path),
        "must_not_hold": list(flaw.must_not_hold),
        "graph": edge_lists(flaw.graph),
    }
