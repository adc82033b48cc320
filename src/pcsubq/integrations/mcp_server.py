"""The exact engine as tools for agents, over the Model Context Protocol."""

import json
from threading import Lock
from typing import Annotated, Any

from mcp.server import MCPServer
from mcp.types import CallToolResult, TextContent, ToolAnnotations
from pydantic import Field, WithJsonSchema

from pcsubq import __version__
from pcsubq.answers.exact import MOST_PAIRED
from pcsubq.api.ask import ask
from pcsubq.causal.assumptions import DEFAULT_ASSUMPTIONS
from pcsubq.errors import InputError
from pcsubq.language.doubts.doubt import Unreadable, quote
from pcsubq.language.schema import CLAIM, PREMISE
from pcsubq.language.writer import write_assumptions

TextOrData = str | dict[str, Any]
Result = Annotated[CallToolResult, dict[str, Any]]

# The schemas only describe. `ask` does the checking, so that every front end has the same errors.
PremiseArgument = Annotated[
    TextOrData,
    WithJsonSchema(
        {"anyOf": [{"type": "string"}, PREMISE.json_schema(without=["closed", "hidden_causes"])]}
    ),
    Field(
        description="What is known: structured statements, or short sentences such as "
        '"A correlates with B. A is independent of C given B. We know that A causes B."'
    ),
]
HypothesisArgument = Annotated[
    TextOrData,
    WithJsonSchema(
        {"anyOf": [{"type": "string"}, CLAIM.json_schema(without=["source", "figures"])]}
    ),
    Field(description='One claim on two of the variables, such as "A directly causes B."'),
]
ClosedArgument = Annotated[
    bool | None,
    Field(
        description="True only if the premise lists every independence, so that any other pair is "
        "dependent given every set. Left out, nothing unsaid is assumed, unless the text says so."
    ),
]
HiddenCausesArgument = Annotated[
    bool | None,
    Field(
        description="False only if no unmeasured variable can cause two of the named ones. Left "
        "out, such hidden common causes are allowed, unless the premise rules them out."
    ),
]

server: MCPServer[None] = MCPServer(
    "pcsubq",
    version=__version__,
    log_level="WARNING",
    instructions="Exact causal reasoning from statements about correlation and independence. "
    f"{write_assumptions(DEFAULT_ASSUMPTIONS)} "
    "Check `reading` in each result against what you meant.",
)
_ADVICE_ON_DOUBTS = (
    "\nReword each such sentence, or pass the facts as a structured object. Take a proposed "
    "rewrite only if it says what was meant."
)
_PURE = ToolAnnotations(read_only_hint=True, open_world_hint=False)
_one_at_a_time = Lock()  # calls run in threads, and those with one premise share a solver


@server.tool(annotations=_PURE)
def check_hypothesis(
    premise: PremiseArgument,
    hypothesis: HypothesisArgument,
    closed: ClosedArgument = None,
    hidden_causes: HiddenCausesArgument = None,
) -> Result:
    """Decide whether a causal hypothesis follows from statements about correlation and
    independence. The verdict is "always" (it holds in every causal graph that fits), "never" (in
    none), or "sometimes" (the facts don't settle it), with a proof or two example graphs.
    `verdict_without_hidden_causes` is the verdict if hidden common causes are ruled out."""
    return _answer(premise, hypothesis, closed, hidden_causes)


@server.tool(annotations=_PURE)
def find_graph(
    premise: PremiseArgument,
    closed: ClosedArgument = None,
    hidden_causes: HiddenCausesArgument = None,
) -> Result:
    """Find what all the causal graphs that fit the statements agree on: `directed` edges
    [cause, effect], `undirected` edges that can point either way, and `possible` edges that only
    some graphs have. `links` and `possible_links` are pairs with a hidden common cause. `marks`
    speak of ancestry: at a's end of an edge to b, a tail says that a causes b, directly or not, an
    arrow that it does not, and a circle that this is not settled."""
    return _answer(premise, None, closed, hidden_causes)


def _answer(
    premise: TextOrData,
    hypothesis: TextOrData | None,
    closed: bool | None,
    hidden_causes: bool | None,
) -> CallToolResult:
    with _one_at_a_time:
        try:
            answer = ask(premise, hypothesis, closed=closed, hidden_causes=hidden_causes)
            assert answer.exact  # with no model, what can't be read is an error
            data = answer.exact.to_dict(pairs=False)
        except InputError as error:
            return _result(f"{error}{_advice(error)}", {"error": error.to_dict()}, is_error=True)
    if data["evidence"] and len(data["reading"]["variables"]) > MOST_PAIRED:
        # Two whole graphs of that size would fill an agent's context. `explanation` has the gist.
        left_out = f"Past {MOST_PAIRED} variables, the example graphs are left out."
        data |= {"evidence": None, "notes": [*data["notes"], left_out]}
    return _result(json.dumps(data, ensure_ascii=False), data)


def _advice(error: InputError) -> str:
    """Some clients show a model the text alone, so it must say all that the doubts do."""
    if not isinstance(error, Unreadable):
        return ""
    needed = [quote(doubt.sentence) for doubt in error.doubts if not doubt.may_leave_out]
    return _ADVICE_ON_DOUBTS + (f" Do not leave out: {' '.join(needed)}" if needed else "")


def _result(text: str, data: dict[str, Any], *, is_error: bool = False) -> CallToolResult:
    content = TextContent(type="text", text=text)
    return CallToolResult(content=[content], structured_content=data, is_error=is_error)
