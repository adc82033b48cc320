"""Premises and claims as JSON-like data or typed objects, for users who have no English."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, TypeVar

from pcsubq.causal.statements import (
    Claim,
    Dependence,
    Independence,
    Premise,
    Statement,
    Statistical,
)
from pcsubq.errors import InputError
from pcsubq.language.doubts.errors import quote
from pcsubq.language.schema import (
    CLAIM,
    PREMISE,
    STATISTICAL,
    check_distinct,
    read_flag,
    read_names,
)
from pcsubq.language.writer import write_statement

S = TypeVar("S", bound=Statement)


def premise_from_data(data: Mapping[str, Any]) -> Premise:
    """The premise that `data` describes. Without `variables`, they are those that it mentions."""
    values = PREMISE.read(data, "The premise")
    statements: list[Statement] = [
        read(entry, f"{key}[{index}]")
        for key, read in (("statements", statistical_from_data), ("knowledge", knowledge_from_data))
        for index, entry in enumerate(values.get(key, ()))
    ]
    mentioned = tuple(dict.fromkeys(name for each in statements for name in each.names))
    variables = values.get("variables", mentioned)
    return _whole(Premise(variables, tuple(statements), values.get("closed", False)))


def statistical_from_data(data: object, where: str) -> Independence | Dependence:
    values = STATISTICAL.read(data, where)
    statement = (Independence if values.pop("independent") else Dependence)(**values)
    check_distinct(statement.names, where)
    return statement


def knowledge_from_data(data: object, where: str) -> Claim:
    claim = Claim(**CLAIM.read(data, where))
    check_distinct(claim.names, where)
    return claim


def claim_from_data(data: Mapping[str, Any] | Claim, premise: Premise) -> Claim:
    """The hypothesis that `data` describes, which must be about the premise's variables."""
    where = "The hypothesis"
    claim = _checked(data, where) if isinstance(data, Claim) else knowledge_from_data(data, where)
    _check_known(claim.names, premise.variables, where)
    return claim


def checked_premise(premise: Premise) -> Premise:
    """A user's own typed premise, after the checks that data gets."""
    statements = enumerate(premise.statements)
    return _whole(
        replace(
            premise,
            variables=read_names(list(premise.variables), "variables", "The premise"),
            statements=tuple(_checked(each, f"statements[{index}]") for index, each in statements),
            closed=read_flag(premise.closed, "closed", "The premise"),
        )
    )


def premise_to_data(premise: Premise) -> dict[str, Any]:
    statements = premise.statements
    return {
        "variables": list(premise.variables),
        "statements": [statistical_to_data(s) for s in statements if isinstance(s, Statistical)],
        "knowledge": [
            claim_to_data(each) if isinstance(each, Claim) else {"sentence": write_statement(each)}
            for each in statements
            if not isinstance(each, Statistical)
        ],
        "closed": premise.closed,
    }


def statistical_to_data(statement: Independence | Dependence) -> dict[str, Any]:
    data = {"x": statement.x, "y": statement.y, "given": list(statement.given)}
    return data | {"independent": statement.independent} | _origin(statement)


def claim_to_data(claim: Claim) -> dict[str, Any]:
    data = {"relation": claim.relation.value, "a": claim.a, "b": claim.b, "negated": claim.negated}
    return data | _origin(claim)


def _origin(statement: Statement) -> dict[str, Any]:
    origin = {"source": statement.source, "figures": statement.figures}
    return {key: text for key, text in origin.items() if text}


def _checked(statement: S, where: str) -> S:
    if not isinstance(statement, Statement):
        raise InputError(
            f"{where} must be an Independence, a Dependence or a Claim, not {statement!r:.80}."
        )
    values = {}
    if isinstance(statement, Claim | Statistical):
        schema = CLAIM if isinstance(statement, Claim) else STATISTICAL
        values = schema.read_attributes(statement, where)
        values.pop("independent", None)  # The class says that.
    check_distinct(statement.names, where)
    return replace(statement, **values)


def _whole(premise: Premise) -> Premise:
    if not premise.variables:
        raise InputError("The premise is empty: it has no variables and no statements.")
    mentioned = (name for each in premise.statements for name in each.names)
    _check_known(mentioned, premise.variables, "The premise")
    return premise


def _check_known(names: Iterable[str], variables: Sequence[str], where: str) -> None:
    known = set(variables)
    for name in names:
        if name not in known:
            raise InputError(
                f"{where} mentions {quote(name)}, which is not one of the variables: "
                f"{', '.join(variables)}."
            )
