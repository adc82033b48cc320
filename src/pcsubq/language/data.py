"""Premises and claims as JSON-like data, for users who have statements and no English."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from pcsubq.causal.statements import (
    Claim,
    Dependence,
    Independence,
    Premise,
    Relation,
    Statement,
    Statistical,
)
from pcsubq.errors import InputError
from pcsubq.language.doubts.errors import quote
from pcsubq.language.writer import write_statement


def premise_from_data(data: Mapping[str, Any]) -> Premise:
    """The premise that `data` describes. Without `variables`, they are those that it mentions."""
    _check_keys(data, "The premise", (), ("variables", "statements", "knowledge", "closed"))
    statements: list[Statement] = [
        _statement(entry, f"statements[{index}]")
        for index, entry in enumerate(_list(data, "statements", "The premise"))
    ]
    statements += [
        _claim(entry, f"knowledge[{index}]")
        for index, entry in enumerate(_list(data, "knowledge", "The premise"))
    ]
    mentioned = tuple(dict.fromkeys(name for each in statements for name in each.names))
    variables = _names(data, "variables", "The premise") if "variables" in data else mentioned
    if not variables:
        raise InputError("The premise is empty: it has no variables and no statements.")
    _check_known(mentioned, variables, "The premise")
    return Premise(variables, tuple(statements), _flag(data, "closed", "The premise"))


def claim_from_data(data: Mapping[str, Any], premise: Premise) -> Claim:
    """The claim that `data` describes, which must be about the premise's variables."""
    claim = _claim(data, "The hypothesis")
    _check_known((claim.a, claim.b), premise.variables, "The hypothesis")
    return claim


def premise_to_data(premise: Premise) -> dict[str, Any]:
    return {
        "variables": list(premise.variables),
        "statements": [
            {"x": each.x, "y": each.y, "given": list(each.given), "independent": each.independent}
            for each in premise.statements
            if isinstance(each, Statistical)
        ],
        "knowledge": [
            claim_to_data(each) if isinstance(each, Claim) else {"sentence": write_statement(each)}
            for each in premise.statements
            if not isinstance(each, Statistical)
        ],
        "closed": premise.closed,
    }


def claim_to_data(claim: Claim) -> dict[str, Any]:
    return {"relation": claim.relation.value, "a": claim.a, "b": claim.b, "negated": claim.negated}


def _statement(data: Any, where: str) -> Independence | Dependence:
    _check_keys(data, where, ("x", "y", "independent"), ("given",))
    x, y = _name(data["x"], where), _name(data["y"], where)
    given = _names(data, "given", where)
    _check_distinct((x, y, *given), where)
    return (Independence if _flag(data, "independent", where) else Dependence)(x, y, given)


def _claim(data: Any, where: str) -> Claim:
    _check_keys(data, where, ("relation", "a", "b"), ("negated",))
    if data["relation"] not in list(Relation):
        raise InputError(
            f"{where} has the unknown relation {quote(str(data['relation']))}. "
            f"The relations are: {', '.join(Relation)}."
        )
    a, b = _name(data["a"], where), _name(data["b"], where)
    _check_distinct((a, b), where)
    return Claim(Relation(data["relation"]), a, b, _flag(data, "negated", where))


def _check_keys(data: Any, where: str, required: Sequence[str], optional: Sequence[str]) -> None:
    allowed = [*required, *optional]
    if not isinstance(data, Mapping):
        raise InputError(f"{where} must be an object with the keys {', '.join(allowed)}.")
    for key in data:
        if key not in allowed:
            raise InputError(
                f"{where} has the unknown key {quote(str(key))}. "
                f"Its keys are: {', '.join(allowed)}."
            )
    for key in required:
        if key not in data:
            raise InputError(f'{where} lacks the key "{key}".')


def _check_known(names: Sequence[str], variables: Collection[str], where: str) -> None:
    known = set(variables)
    for name in names:
        if name not in known:
            raise InputError(
                f"{where} mentions {quote(name)}, which is not one of the variables: "
                f"{', '.join(variables)}."
            )


def _check_distinct(names: Sequence[str], where: str) -> None:
    seen = set()
    for name in names:
        if name in seen:
            raise InputError(f"{where} has {quote(name)} twice.")
        seen.add(name)


def _list(data: Mapping[str, Any], key: str, where: str) -> Sequence[Any]:
    value = data.get(key, ())
    if not isinstance(value, list | tuple):
        raise InputError(f'{where}: "{key}" must be a list, not {quote(str(value))}.')
    return value


def _names(data: Mapping[str, Any], key: str, where: str) -> tuple[str, ...]:
    names = tuple(_name(value, where) for value in _list(data, key, where))
    _check_distinct(names, where)
    return names


def _name(value: Any, where: str) -> str:
    if not isinstance(value, str) or not value.strip() or not value.isprintable():
        raise InputError(f"{where}: a name must be a line of text, not {value!r:.80}.")
    return value


def _flag(data: Mapping[str, Any], key: str, where: str) -> bool:
    value = data.get(key, False)
    if not isinstance(value, bool):
        raise InputError(f'{where}: "{key}" must be true or false, not {value!r:.80}.')
    return value
