"""The words for the engine's refusals, which it raises as data."""

from pcsubq.causal.engine.contradiction import Contradiction
from pcsubq.causal.refusals import Reason, Refusal
from pcsubq.language.writer import ASSUMPTION_WORDS, quotations, write_assumptions

_MOST_QUOTED = 30
_MOST_NAMED = 20

_READ_AS_CLOSED = (
    "If it gives an independence for every pair that has one, read it as closed (`closed=True`)."
)
GIVES_UP = (
    "{subject} gives up an assumption that every verdict needs: {assumption}. "
    "pcsubq can't answer without it."
)

_MESSAGES = {
    Reason.NO_VARIABLES: "The premise names no variables.",
    Reason.LISTED_TWICE: 'The variable "{name}" is listed twice.',
    Reason.UNKNOWN_VARIABLE: (
        '{subject} names "{name}", which is not among the variables: {variables}.'
    ),
    Reason.REPEATED_VARIABLE: '{subject} names "{name}" twice, where two variables are needed.',
    Reason.UNOBSERVED_MEASURED: (
        '{subject} is about the statistics of "{name}", which is said to be unobserved.'
    ),
    Reason.NOT_DIRECTED: "The graph is not a DAG: some of its edges have no direction.",
    Reason.CYCLIC: "The graph is not a DAG: its arrows form a cycle.",
    Reason.NO_ONE_CLASS: (
        "The graph has edges that may be absent, so it stands for no one set of causal graphs."
    ),
    Reason.NO_EXTENSION: (
        "No DAG fits the graph: every way of directing its edges has a cycle or a new v-structure."
    ),
    Reason.NOT_A_PAG: (
        "The graph is not a PAG: no one class of causal graphs has just these adjacencies and "
        "at least these arrowheads."
    ),
    Reason.MARKS_OF_ANOTHER_KIND: (
        "{subject} has marks that this kind of graph can't have. Circles belong in an ancestral "
        "graph (a PAG), whose edges are ->, o->, o-o and <->."
    ),
    Reason.ASSUMPTION_GIVEN_UP: GIVES_UP,
    Reason.THIRD_VARIABLE: (
        '{subject} names a third variable, "{name}", in a relation that has only two.'
    ),
    Reason.NOT_A_CLAIM: (
        '{subject} is not a causal claim about two variables, such as "A causes B." Only the exact '
        "engine answers it, through `ask` or `discover`."
    ),
    Reason.ASKS_FOR_A_LIST: "{subject} asks for a list, so it has no verdict.",
    Reason.TOO_MANY_VARIABLES: "There are {count:,} variables; the limit is {limit}.",
    Reason.TOO_MANY_STATEMENTS: "The premise has {count:,} statements; the limit is {limit:,}.",
    Reason.TOO_MANY_OPEN_VARIABLES: (
        "The premise is too large for an open one: it has {count} variables, and the limit is "
        f"{{limit}}. {_READ_AS_CLOSED}"
    ),
    Reason.TOO_MANY_OPEN_STATEMENTS: (
        "The premise is too large for an open one: it has {count:,} statements on {size} "
        f"variables, and the limit is about {{limit:,}} such statements. {_READ_AS_CLOSED}"
    ),
    Reason.CLASS_TOO_LARGE: (
        "The marks leave this open, and the premise is too large to search with hidden causes: "
        "{count:,} arrows could join its {size} variables, and the limit is {limit:,}. If no "
        "cause can be hidden, say so (`hidden_causes=False`)."
    ),
    Reason.TOO_MANY_INDEPENDENCES: (
        "Listing every independence of {size} variables could pass the limit of {limit:,} "
        "statements. One separating set a pair says as much."
    ),
    Reason.TOO_MANY_TESTS: (
        "No test that holds up to {limit} variables fixed would settle it. The larger tests are "
        "too many to search."
    ),
    Reason.OUT_OF_TIME: (
        "The search did not finish within its limit of {seconds:g} seconds, so there is no "
        "answer. Try fewer variables, or state more of their independences."
    ),
}


def write_refusal(refusal: Refusal) -> str:
    if isinstance(refusal, Contradiction):
        return _write_clash(refusal)
    details = dict(refusal.details)
    if names := details.get("variables"):
        details["variables"] = ", ".join(names[:_MOST_NAMED]) + ", …" * (len(names) > _MOST_NAMED)
    if assumption := details.get("assumption"):
        details["assumption"] = ASSUMPTION_WORDS[assumption]
    return _MESSAGES[refusal.reason].format(subject=_subject(refusal), **details)


def _subject(refusal: Refusal) -> str:
    if refusal.subject:
        return f'"{quotations([refusal.subject])[0]}"'
    if edge := refusal.details.get("edge"):
        return f"The edge from {edge[0]} to {edge[1]}"
    return "The premise"


def _write_clash(contradiction: Contradiction) -> str:
    clash = contradiction.clash
    quoted = [f'"{sentence}"' for sentence in quotations(clash.statements)]
    if clash.with_the_rest:
        opening = "In the graph that the other statements describe, this can't hold:"
    elif len(quoted) + len(clash.adjacent) == 1:
        opening = "This can't hold among these variables:"
    else:
        opening = "These can't all hold:"
    lines = [f"No causal graph fits the premise. {opening}", *_listed(quoted)]
    if clash.adjacent:
        lines.append(
            "The premise is closed and gives no independence for these pairs, "
            "so each stays dependent whatever is held fixed:"
        )
        lines += _listed([f"{a} – {b}" for a, b in clash.adjacent])
    return "\n".join([*lines, write_assumptions(contradiction.assumptions)])


def _listed(items: list[str]) -> list[str]:
    lines = [f"  {item}" for item in items[:_MOST_QUOTED]]
    if len(items) > _MOST_QUOTED:
        lines.append(f"  and {len(items) - _MOST_QUOTED:,} more")
    return lines
