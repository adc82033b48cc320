"""The two JSON forms that a model fills in when it reads a problem."""

import json
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError

from pcsubq.causal.statements import Relation

CLAIM_KINDS = [f"{denial}{relation}" for denial in ("", "not_") for relation in Relation]
UNSUPPORTED = "other"


class Rejected(Exception):
    """What is wrong with a model's reading, in words that let it make a repair."""


def _one_of(*kinds: str) -> tuple[Any, Any]:
    def check(kind: str) -> str:
        if kind not in kinds:
            raise ValueError(f"it must be one of {', '.join(kinds)}")
        return kind

    return Field(json_schema_extra={"enum": list(kinds)}), AfterValidator(check)


class Form(BaseModel):
    model_config = ConfigDict(extra="forbid", json_schema_serialization_defaults_required=True)

    @classmethod
    def strict_schema(cls) -> dict[str, Any]:
        """Structured output wants every key required, though a reply may leave out an empty one."""
        return cls.model_json_schema(mode="serialization")

    @classmethod
    def found_in(cls, reply: str) -> Self:
        """The first JSON object in the reply, which may stand in a code fence or after a remark."""
        try:
            data, _ = json.JSONDecoder().raw_decode(reply, reply.index("{"))
        except (ValueError, RecursionError) as error:
            raise Rejected("The reply holds no valid JSON object.") from error
        try:
            return cls.model_validate(data)
        except ValidationError as error:
            faults = [f"{'.'.join(map(str, e['loc']))}: {e['msg']}." for e in error.errors()]
            raise Rejected("\n".join(faults[:10])) from error


class Entry(Form):
    quote: str
    kind: Annotated[str, *_one_of("dependent", "independent", *CLAIM_KINDS)]
    x: str
    y: str
    given: list[str] = Field(default_factory=list)


class PremiseForm(Form):
    variables: list[str]
    statements: list[Entry]
    complete: str = Field(default_factory=str)
    background: list[str] = Field(default_factory=list)
    obstacles: list[str] = Field(default_factory=list)


class HypothesisForm(Form):
    kind: Annotated[str, *_one_of(*CLAIM_KINDS, UNSUPPORTED)]
    x: str
    y: str
