"""The exact engine as tools for agents, over the Model Context Protocol."""

from threading import Lock
from typing import Annotated, Any

from mcp.server import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ToolAnnotations
from pydantic import BaseModel, ConfigDict, Field

from pcsubq import __version__
from pcsubq.answers.exact import ASSUMPTIONS
from pcsubq.api.ask import ask
from pcsubq.causal.statements import Relation
from pcsubq.errors import InputError
from pcsubq.language.doubts.errors import Unreadable


class Strict(BaseModel):
    model_config = ConfigDict(extra="forbid")


class StatisticalStatement(Strict):
    x: str
    y: str
    given: list[str] = Field([], description="The variables conditioned on or adjusted for.")
    independent: bool = Field(description="False if x and y are dependent (correlated).")


class CausalClaim(Strict):
    relation: Relation = Field(
        description="direct_cause: an edge a -> b. cause: a directed path from a to b. mediated: "
        "such a path of two or more edges. only_indirect: a path but no edge. common_cause and "
        "common_effect: separate directed paths from, or to, a third variable. common_parent and "
        "common_child: the same with single edges."
    )
    a: str
    b: str
    negated: bool = Field(False, description="True to deny the relation.")


class Statements(Strict):
    variables: list[str] = Field(description="Every variable, including any that is only named.")
    statements: list[StatisticalStatement] = []
    knowledge: list[CausalClaim] = Field([], description="Causal facts that are already known.")


PremiseArgument = Annotated[
    str | Statements,
    Field(
        description="What is known: structured statements, or short sentences such as "
        '"A correlates with B. A is independent of C given B. We know that A causes B."'
    ),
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
    f"{ASSUMPTIONS} Check `reading` in each result against what you meant.",
)
_PURE = ToolAnnotations(read_only_hint=True, open_world_hint=False)
_one_at_a_time = Lock()  # calls run in threads, and those with one premise share a solver


@server.tool(annotations=_PURE)
def check_hypothesis(
    premise: PremiseArgument,
    hypothesis: Annotated[
        str | CausalClaim,
        Field(description='One claim on two of the variables, such as "A directly causes B."'),
    ],
    closed: ClosedArgument = None,
) -> dict[str, Any]:
    """Decide whether a causal hypothesis follows from statements about correlation and
    independence. The verdict is "always" (it holds in every causal graph that fits), "never" (in
    none), or "sometimes" (the facts don't settle it), with a proof or two example graphs."""
    return _answer(premise, hypothesis, closed)


@server.tool(annotations=_PURE)
def find_graph(premise: PremiseArgument, closed: ClosedArgument = None) -> dict[str, Any]:
    """Find what all the causal graphs that fit the statements agree on: `directed` edges
    [cause, effect], `undirected` edges that can point either way, and `possible` edges that only
    some graphs have."""
    return _answer(premise, None, closed)


def _answer(
    premise: str | Strict, hypothesis: str | Strict | None, closed: bool | None
) -> dict[str, Any]:
    try:
        with _one_at_a_time:
            asked = None if hypothesis is None else _plain(hypothesis)
            answer = ask(_plain(premise), asked, closed=closed)
            assert answer.exact  # with no model, what can't be read is an error
            return answer.exact.to_dict(pairs=False) | {"assumptions": ASSUMPTIONS}
    except Unreadable as error:
        raise ToolError(f"{error} Reword it, or pass it as a structured object.") from error
    except InputError as error:
        raise ToolError(str(error)) from error


def _plain(argument: str | Strict) -> str | dict[str, Any]:
    return argument if isinstance(argument, str) else argument.model_dump(mode="json")
