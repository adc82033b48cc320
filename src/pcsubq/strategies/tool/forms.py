"""The two JSON forms that a model fills in when it reads a problem."""

import json
import re
from functools import cache
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError

from pcsubq.causal.statements import Relation
from pcsubq.chains.replies.decoration import raises_doubt, undecorated
from pcsubq.chains.replies.parts import own_part

CLAIM_KINDS = [f"{denial}{relation}" for denial in ("", "not_") for relation in Relation]
UNSUPPORTED = "other"
LINK_KINDS = ["link", "not_link"]


class Rejected(Exception):
    """What is wrong with a model's reading, in words that let it make a repair."""


def _one_of(*kinds: str) -> tuple[Any, Any]:
    def check(kind: str) -> str:
        if kind not in kinds:
            raise ValueError(f"it must be one of {', '.join(kinds)}")
        return kind

    return Field(json_schema_extra={"enum": list(kinds)}), AfterValidator(check)


class JsonForm(BaseModel):
    model_config = ConfigDict(extra="forbid", json_schema_serialization_defaults_required=True)

    @classmethod
    @cache
    def strict_schema(cls) -> dict[str, Any]:
        """Structured output wants every key required, though a reply may leave out an empty one."""
        return cls.model_json_schema(mode="serialization")

    @classmethod
    def found_in(cls, reply: str) -> Self:
        """The reply's one JSON object, which may stand in a code fence or between remarks."""
        reply = own_part(reply)
        try:
            data, end = json.JSONDecoder().raw_decode(reply, reply.index("{"))
        except (ValueError, RecursionError) as error:
            raise Rejected("The reply holds no valid JSON object.") from error
        if re.search(r"[{}]", reply[end:]) or raises_doubt(undecorated(reply[end:])):
            raise Rejected("The reply goes on after its JSON object. Give one object, and no more.")
        try:
            return cls.model_validate(data)
        except ValidationError as error:
            faults = [f"{'.'.join(map(str, e['loc']))}: {e['msg']}." for e in error.errors()]
            raise Rejected("\n".join(faults[:10])) from error


class Entry(JsonForm):
    quote: str
    kind: Annotated[str, *_one_of("dependent", "independent", *CLAIM_KINDS, *LINK_KINDS)]
    x: str
    y: str
    given: list[str] = Field(default_factory=list)


class Role(JsonForm):
    quote: str
    kind: Annotated[str, *_one_of("randomised", "unobserved")]
    x: str


class PremiseForm(JsonForm):
    variables: list[str]
    statements: list[Entry]
    roles: list[Role] = Field(default_factory=list)
    complete: str = Field(default_factory=str)
    allows_hidden: str = Field(default_factory=str)
    rules_out_hidden: str = Field(default_factory=str)
    background: list[str] = Field(default_factory=list)
    obstacles: list[str] = Field(default_factory=list)


class HypothesisForm(JsonForm):
    kind: Annotated[str, *_one_of(*CLAIM_KINDS, UNSUPPORTED)]
    x: str
    y: str
