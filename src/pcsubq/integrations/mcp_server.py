"""The exact engine as tools for agents, over the Model Context Protocol."""

import json
from threading import Lock
from typing import Annotated, Any

from mcp.server import MCPServer
from mcp.types import CallToolResult, TextContent, ToolAnnotations
from pydantic import Field, WithJsonSchema

from pcsubq import __version__
from pcsubq.api.ask import ask
from pcsubq.causal.assumptions import DEFAULT_ASSUMPTIONS
from pcsubq.errors import InputError
from pcsubq.language.doubts.errors import Unreadable
from pcsubq.language.schema import CLAIM, PREMISE
from pcsubq.language.writer import write_assumptions

TextOrData = str | dict[str, Any]
Result = Annotated[CallToolResult, dict[str, Any]]

# The schemas only describe. `ask` does the checking, so that every front end has the same errors.
PremiseArgument = Annotated[
    TextOrData,
    WithJsonSchema({"anyOf": [{"type": "string"}, PREMISE.json_schema(without=["closed"])]}),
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
        "directly linked. Left out, nothing unsaid is assumed, unless the text says otherwise."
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
_PURE = ToolAnnotations(read_only_hint=True, open_world_hint=False)
_one_at_a_time = Lock()  # calls run in threads, and those with one premise share a solver


@server.tool(annotations=_PURE)
def check_hypothesis(
    premise: PremiseArgument,
    hypothesis: HypothesisArgument,
    closed: ClosedArgument = None,
) -> Result:
    """Decide whether a causal hypothesis follows from statements about correlation and
    independence. The verdict is "always" (it holds in every causal graph that fits), "never" (in
    none), or "sometimes" (the facts don't settle it), with a proof or two example graphs."""
    return _answer(premise, hypothesis, closed)


@server.tool(annotations=_PURE)
def find_graph(premise: PremiseArgument, closed: ClosedArgument = None) -> Result:
    """Find what all the causal graphs that fit the statements agree on: `directed` edges
    [cause, effect], `undirected` edges that can point either way, and `possible` edges that only
    some graphs have."""
    return _answer(premise, None, closed)


def _answer(
    premise: TextOrData, hypothesis: TextOrData | None, closed: bool | None
) -> CallToolResult:
    with _one_at_a_time:
        try:
            answer = ask(premise, hypothesis, closed=closed)
            assert answer.exact  # with no model, what can't be read is an error
            data = answer.exact.to_dict(pairs=False)
        except InputError as error:
            advice = " Reword it, or pass it as a structured object." * isinstance(
                error, Unreadable
            )
            return _result(f"{error}{advice}", {"error": error.to_dict()}, is_error=True)
    return _result(json.dumps(data, ensure_ascii=False), data)


def _result(text: str, data: dict[str, Any], *, is_error: bool = False) -> CallToolResult:
    content = TextContent(type="text", text=text)
    return CallToolResult(content=[content], structured_content=data, is_error=is_error)
