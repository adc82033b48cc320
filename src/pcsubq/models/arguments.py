"""`model_args`: which arguments a model may be given, how they are sent, and which are secret."""

import json
import re
from collections.abc import Collection, Iterator, Mapping
from typing import Any

from pcsubq.errors import InputError
from pcsubq.models.protocol import IN_PROCESS, ModelSettings

TEMPLATE_ARGUMENTS = "chat_template_kwargs"  # as vLLM and llama.cpp name them

_OWN_OPTIONS = {
    "model": "model",
    "models": "model",
    "system": "system",
    "temperature": "temperature",
    "seed": "seed",
    "reasoning_effort": "reasoning_effort",
    **dict.fromkeys(
        ("max_tokens", "max_completion_tokens", "max_new_tokens", "n_predict", "num_predict"),
        "max_reply_tokens",
    ),
}
# These decide what is asked, or the shape in which the reply comes back.
_RESERVED = {
    *("messages", "prompt", "add_generation_prompt", "continue_final_message", "echo"),
    *("stream", "stream_options", "n", "tools", "tool_choice", "functions", "function_call"),
    *("response_format", "json_schema", "grammar", "structured_outputs"),
    *("plugins", "transforms", "truncate_prompt_tokens"),
}
_SECRET_NAME = re.compile(
    r"(key|token|secret|password|passwd|credentials?|auth|authorization|cookie|headers)s?$",
    re.IGNORECASE,
)
_SECRET_VALUE = re.compile(r"^(sk-|hf_|AIza|Bearer )\S{16}|://[^/\s]*@|://\S*\?\S*=")


def check_arguments(provider: str, settings: ModelSettings) -> None:
    """Raise for arguments that would be ignored, or would undo another setting."""
    arguments = settings.model_args or {}
    try:
        json.dumps([dict(arguments), settings.system], allow_nan=False, sort_keys=True)
    except (TypeError, ValueError):  # not quoted, as it may hold a key
        raise InputError("`model_args=` must map names to values that JSON can hold.") from None
    if not isinstance(arguments.get(TEMPLATE_ARGUMENTS, {}), Mapping):
        raise InputError(f"{TEMPLATE_ARGUMENTS} in `model_args=` must be a JSON object.")
    for name in arguments:
        if name in _OWN_OPTIONS:
            raise InputError(f"`model_args=` can't set {name!r}. Use `{_OWN_OPTIONS[name]}=`.")
        if name in _RESERVED:
            raise InputError(
                f"`model_args=` can't set {name!r}, which would change what is asked or the "
                "shape of the reply."
            )
    _check_thinking(provider, settings, template_arguments(arguments))
    if provider == IN_PROCESS:
        _check_sampling(arguments)


def template_arguments(arguments: Mapping[str, Any], but: Collection[str] = ()) -> dict[str, Any]:
    """The arguments in one flat mapping, whether or not they were nested for the chat template."""
    flat = {name: value for name, value in arguments.items() if name not in but}
    return {**flat.pop(TEMPLATE_ARGUMENTS, {}), **flat}


def body_fields(arguments: Mapping[str, Any]) -> dict[str, Any]:
    """The arguments as a server takes them.

    >>> body_fields({"enable_thinking": False})
    {'enable_thinking': False, 'chat_template_kwargs': {'enable_thinking': False}}
    """
    fields = dict(arguments)
    if "enable_thinking" in fields:
        # vLLM and llama.cpp read it among the template's arguments, and other servers at the top.
        thinking = {"enable_thinking": fields["enable_thinking"]}
        fields[TEMPLATE_ARGUMENTS] = {**fields.get(TEMPLATE_ARGUMENTS, {}), **thinking}
    return fields


def secrets_in(value: object, under_secret_name: bool = False) -> Iterator[str]:
    """The texts that look like credentials, by their own form or the name that they are under.

    >>> list(secrets_in({"top_k": 20, "route": {"api_key": "abc", "region": "eu"}}))
    ['abc']
    """
    if isinstance(value, Mapping):
        for name, inner in value.items():
            yield from secrets_in(inner, under_secret_name or bool(_SECRET_NAME.search(str(name))))
    elif isinstance(value, list | tuple):
        for inner in value:
            yield from secrets_in(inner, under_secret_name)
    elif isinstance(value, str) and (under_secret_name or _SECRET_VALUE.search(value)):
        yield value


def _check_thinking(provider: str, settings: ModelSettings, arguments: Mapping[str, Any]) -> None:
    if settings.reasoning_effort and (both := arguments.keys() & {"enable_thinking", "reasoning"}):
        raise InputError(f"Give `reasoning_effort=` or {min(both)!r} in `model_args=`, not both.")
    if "enable_thinking" not in arguments:
        return
    if provider not in ("server", IN_PROCESS):
        instead = (
            "its own 'thinking' argument" if provider == "anthropic" else "`reasoning_effort=`"
        )
        raise InputError(f"{provider}/ models take no 'enable_thinking'. Use {instead}.")
    if not isinstance(arguments["enable_thinking"], bool):
        raise InputError("'enable_thinking' in `model_args=` must be true or false.")


def _check_sampling(arguments: Mapping[str, Any]) -> None:
    top_k, top_p, min_p = (
        arguments.get("top_k", 0),
        arguments.get("top_p", 1),
        arguments.get("min_p", 0),
    )
    if type(top_k) is not int or top_k < -1:
        raise InputError("'top_k' in `model_args=` must be a whole number of tokens.")
    if type(top_p) not in (int, float) or not 0 < top_p <= 1:
        raise InputError("'top_p' in `model_args=` must be a number above 0, and 1 at most.")
    if type(min_p) not in (int, float) or not 0 <= min_p <= 1:
        raise InputError("'min_p' in `model_args=` must be a number from 0 to 1.")
