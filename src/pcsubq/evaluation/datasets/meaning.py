"""What a dataset says of a row's meaning beside its text, as JSON data and back."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from pcsubq.evaluation.datasets.row import Row
from pcsubq.language.data import claim_from_data, claim_to_data, premise_from_data, premise_to_data


def meaning_to_data(row: Row) -> dict[str, Any]:
    """Empty where the text says it all."""
    flags = {"closed": row.closed, "hidden_causes": row.hidden_causes}
    data: dict[str, Any] = {name: flag for name, flag in flags.items() if flag is not None}
    if row.stated:
        premise, claim = row.stated
        data["stated"] = [premise_to_data(premise), claim and claim_to_data(claim)]
    return data


def with_meaning(row: Row, data: Mapping[str, Any]) -> Row:
    stated = None
    if "stated" in data:
        premise, claim = premise_from_data(data["stated"][0]), data["stated"][1]
        stated = premise, claim and claim_from_data(claim, premise)
    return replace(
        row, closed=data.get("closed"), hidden_causes=data.get("hidden_causes"), stated=stated
    )
