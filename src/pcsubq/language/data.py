"""Premises and claims as JSON-like data or typed objects, for users who have no English."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

from pcsubq.causal.graphs.graph import Graph
from pcsubq.causal.questions import Adjustment, Implications, Question, decidable
from pcsubq.causal.statements import (
    Claim,
    Dependence,
    Independence,
    Link,
    PagEdge,
    Premise,
    Randomised,
    Statement,
    Statistical,
)
from pcsubq.errors import InputError
from pcsubq.language.doubts.doubt import quote
from pcsubq.language.reader import Reading, read_premise
from pcsubq.language.schema import (
    ADJUSTMENT,
    CLAIM,
    LINK,
    PAG_EDGE,
    PREMISE,
    STATISTICAL,
    Schema,
    check_distinct,
    read_flag,
    read_names,
)
from pcsubq.language.writer import write_graph

S = TypeVar("S", bound=Statement | Question)

_SCHEMAS: dict[type, Schema] = {
    Independence: STATISTICAL,
    Dependence: STATISTICAL,
    Claim: CLAIM,
    Link: LINK,
    PagEdge: PAG_EDGE,
    Adjustment: ADJUSTMENT,
    Implications: Schema(),
}
_KINDS: dict[str, type[Question]] = {
    "link": Link,
    "adjustment": Adjustment,
    "implications": Implications,
}


def reading_from_data(data: Mapping[str, Any]) -> Reading:
    """The premise that `data` describes. Without `variables`, they are those that it mentions."""
    values = PREMISE.read(data, "The premise")
    readers: dict[str, Callable[[object, str], Statement]] = {
        "statements": statistical_from_data,
        "knowledge": knowledge_from_data,
        "links": partial(_from_data, Link),
        "marks": partial(_from_data, PagEdge),
    }
    statements: list[Statement] = [
        read(entry, f"{key}[{index}]")
        for key, read in readers.items()
        for index, entry in enumerate(values.get(key, ()))
    ]
    has_link = any(isinstance(each, Link) and not each.negated for each in statements)
    statements += map(Randomised, values.get("randomised", ()))
    unobserved = values.get("unobserved", ())
    mentioned = [*(name for each in statements for name in each.names), *unobserved]
    graph = _graph(values["graph"]) if "graph" in values else None
    mentioned = [*(graph.variables if graph else ()), *mentioned]
    variables = values.get("variables", tuple(dict.fromkeys(mentioned)))
    premise = _whole(Premise(variables, tuple(statements), unobserved=unobserved, graph=graph))
    said = values.get("hidden_causes", has_link or None)
    reading = Reading(premise, stated_hidden_causes=said)
    return reading.overridden(closed=values.get("closed"), hidden_causes=said)


def _graph(text: str) -> Graph:
    drawn = read_premise(text).premise
    if drawn.graph is None or drawn.unobserved:
        raise InputError(
            'The premise: "graph" must be a whole graph, such as "dag { A -> B }". Name any latent '
            'nodes under "unobserved".'
        )
    return drawn.graph


def premise_from_data(data: Mapping[str, Any]) -> Premise:
    return reading_from_data(data).premise


def statistical_from_data(data: object, where: str) -> Independence | Dependence:
    values = STATISTICAL.read(data, where)
    statement = (Independence if values.pop("independent") else Dependence)(**values)
    check_distinct(statement.names, where)
    return statement


def knowledge_from_data(data: object, where: str) -> Claim:
    return _from_data(Claim, data, where)


def _from_data(kind: type[S], data: object, where: str) -> S:
    statement = kind(**_SCHEMAS[kind].read(data, where))
    check_distinct(statement.names, where)
    return statement


def claim_from_data(data: Mapping[str, Any] | Question, premise: Premise) -> Claim:
    """The hypothesis that `data` describes, which must be about the premise's variables."""
    return decidable(question_from_data(data, premise))


def question_from_data(data: Mapping[str, Any] | Question, premise: Premise) -> Question:
    """The question that `data` describes. Unless it is a claim or a finding, it has a `kind`."""
    where = "The hypothesis"
    question: Question
    if not isinstance(data, Mapping):
        question = _checked(data, where)
    elif "kind" in data:
        if data["kind"] not in list(_KINDS):
            raise InputError(f'{where}: "kind" must be one of {", ".join(_KINDS)}, or left out.')
        rest = {key: value for key, value in data.items() if key != "kind"}
        question = _from_data(_KINDS[data["kind"]], rest, where)
    elif "x" in data:
        question = statistical_from_data(data, where)
    else:
        question = knowledge_from_data(data, where)
    _check_known(question.names, premise.variables, where)
    return question


def checked_premise(premise: Premise) -> Premise:
    """A user's own typed premise, after the checks that data gets."""
    statements = enumerate(premise.statements)
    return _whole(
        replace(
            premise,
            variables=read_names(list(premise.variables), "variables", "The premise"),
            statements=tuple(_stated(each, f"statements[{index}]") for index, each in statements),
            closed=read_flag(premise.closed, "closed", "The premise"),
            unobserved=read_names(premise.unobserved, "unobserved", "The premise"),
        )
    )


def premise_to_data(premise: Premise) -> dict[str, Any]:
    statements = premise.statements
    rarer: dict[str, list[Any]] = {
        "links": [
            {"a": s.a, "b": s.b, "negated": s.negated} | _origin(s)
            for s in statements
            if isinstance(s, Link)
        ],
        "marks": [
            {"a": s.a, "b": s.b, "at_a": s.at_a.value, "at_b": s.at_b.value} | _origin(s)
            for s in statements
            if isinstance(s, PagEdge)
        ],
        "randomised": [*dict.fromkeys(s.variable for s in statements if isinstance(s, Randomised))],
        "unobserved": list(premise.unobserved),
    }
    return {
        "variables": list(premise.variables),
        "statements": [statistical_to_data(s) for s in statements if isinstance(s, Statistical)],
        "knowledge": [claim_to_data(s) for s in statements if isinstance(s, Claim)],
        **{key: entries for key, entries in rarer.items() if entries},
        **({"graph": write_graph(premise.graph, premise.variables)} if premise.graph else {}),
        "closed": premise.closed,
        "hidden_causes": premise.assumptions.hidden_causes,
    }


def statistical_to_data(statement: Independence | Dependence) -> dict[str, Any]:
    data = {"x": statement.x, "y": statement.y, "given": list(statement.given)}
    return data | {"independent": statement.independent} | _origin(statement)


def claim_to_data(claim: Claim) -> dict[str, Any]:
    data = {"relation": claim.relation.value, "a": claim.a, "b": claim.b, "negated": claim.negated}
    return data | ({"third": claim.third} if claim.third else {}) | _origin(claim)


def _origin(statement: Statement) -> dict[str, Any]:
    origin = {"source": statement.source, "figures": statement.figures}
    return {key: text for key, text in origin.items() if text}


def _stated(statement: object, where: str) -> Statement:
    if not isinstance(statement, Statement):
        raise InputError(
            f"{where} must be a statement, such as an Independence, not {statement!r:.80}."
        )
    return _checked(statement, where)


def _checked(statement: S, where: str) -> S:
    values = {}
    if schema := _SCHEMAS.get(type(statement)):
        values = schema.read_attributes(statement, where)
        values.pop("independent", None)  # The class says that.
    check_distinct(statement.names, where)
    return replace(statement, **values)


def _whole(premise: Premise) -> Premise:
    if not premise.variables:
        raise InputError("The premise is empty: it has no variables and no statements.")
    mentioned = (name for each in premise.statements for name in each.names)
    _check_known([*mentioned, *premise.unobserved], premise.variables, "The premise")
    return premise


def _check_known(names: Iterable[str], variables: Sequence[str], where: str) -> None:
    known = set(variables)
    for name in names:
        if name not in known:
            raise InputError(
                f"{where} mentions {quote(name)}, which is not one of the variables: "
                f"{', '.join(variables)}."
            )
