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
from pcsubq.api.question import HypothesisLike
from pcsubq.causal.assumptions import DEFAULT_ASSUMPTIONS
from pcsubq.causal.questions import Implications
from pcsubq.errors import InputError
from pcsubq.language.doubts.doubt import Unreadable, quote
from pcsubq.language.schema import CLAIM, PREMISE, STATISTICAL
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
_QUESTIONS = [each.json_schema(without=["source", "figures"]) for each in (CLAIM, STATISTICAL)]
HypothesisArgument = Annotated[
    TextOrData,
    WithJsonSchema({"anyOf": [{"type": "string"}, *_QUESTIONS]}),
    Field(
        description='One claim on two of the variables, such as "A directly causes B.", "A and B '
        'are independent given C." or "A and B have a hidden common cause."'
    ),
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
    `verdict_without_hidden_causes` is the verdict if hidden common causes are ruled out. After a
    "sometimes", `what_would_settle` says what to find out next."""
    return _answer(premise, hypothesis, closed, hidden_causes)


@server.tool(annotations=_PURE)
def what_would_settle(
    premise: PremiseArgument,
    hypothesis: HypothesisArgument,
    closed: ClosedArgument = None,
    hidden_causes: HiddenCausesArgument = None,
) -> Result:
    """For a hypothesis that the facts don't settle, find what would. `would_settle` has the tests
    of independence, and `settling` the experiments and knowledge. Each outcome has its verdict, and
    a sentence to add to the premise once it is known. An empty list means that no single test would
    do; null means that the search passed a limit."""
    return _answer(premise, hypothesis, closed, hidden_causes, settle=True)


@server.tool(annotations=_PURE)
def find_adjustment_sets(
    premise: PremiseArgument,
    exposure: Annotated[str, Field(description="The variable whose effect is wanted.")],
    outcome: Annotated[str, Field(description="The variable that it may affect.")],
    candidate: Annotated[list[str] | None, Field(description="One set to check.")] = None,
    closed: ClosedArgument = None,
    hidden_causes: HiddenCausesArgument = None,
) -> Result:
    """Find what to adjust for to estimate a total effect. `adjustment_sets` has the minimal sets
    that are valid in every graph that fits, smallest first: [[]] if nothing is needed, and [] if no
    set serves. With a `candidate`, `verdict` says whether that set is valid, and `adjustment.flaws`
    why not. Name the variables as `reading.variables` does."""
    question = {"kind": "adjustment", "a": exposure, "b": outcome, "candidate": candidate}
    return _answer(premise, question, closed, hidden_causes)


@server.tool(annotations=_PURE)
def list_independences(
    premise: PremiseArgument,
    closed: ClosedArgument = None,
    hidden_causes: HiddenCausesArgument = None,
) -> Result:
    """List the `independences` that hold in every graph that fits, one for each pair that has any.
    Testing them on data is the way to check a graph, such as "dag { A -> B -> C }"."""
    return _answer(premise, Implications(), closed, hidden_causes)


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
    hypothesis: HypothesisLike,
    closed: bool | None,
    hidden_causes: bool | None,
    *,
    settle: bool = False,
) -> CallToolResult:
    with _one_at_a_time:
        try:
            answer = ask(premise, hypothesis, closed=closed, hidden_causes=hidden_causes)
            assert answer.exact  # with no model, what can't be read is an error
            data = answer.exact.to_dict(pairs=False) | (answer.settling.to_dict() if settle else {})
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
