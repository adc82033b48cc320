"""Keeps credentials out of messages and records, even when a server echoes them."""

import json
import re
from collections.abc import Mapping
from typing import Any
from urllib.parse import quote, quote_plus

from pcsubq.models.arguments import secrets_in
from pcsubq.models.protocol import ModelSettings
from pcsubq.models.providers import Endpoint

MASK = "[redacted]"
# Anything shorter, such as the placeholder key "1", can't be told from a reply's own words.
SHORTEST_DISTINCT = 8


class Redactor:
    def __init__(self, endpoint: Endpoint | None, settings: ModelSettings) -> None:
        self._arguments = set(secrets_in(settings.model_args))
        forms = {
            form
            for secret in filter(
                None, [*self._arguments, *(_secrets(endpoint) if endpoint else ())]
            )
            for form in (secret, quote(secret, safe=""), quote_plus(secret), _escaped(secret))
        }
        longest_first = sorted(forms, key=len, reverse=True)
        self._distinct = [form for form in longest_first if len(form) >= SHORTEST_DISTINCT]
        self._short = longest_first[len(self._distinct) :]

    def reply(self, text: str) -> str:
        for secret in self._distinct:
            text = text.replace(secret, MASK)
        return text

    def message(self, text: str) -> str:
        text = self.reply(text)
        for secret in self._short:
            text = re.sub(rf"(?<![^\W_]){re.escape(secret)}(?![^\W_])", MASK, text)
        return text

    def data(self, value: Any) -> Any:
        """A copy of JSON data that is safe to record."""
        if isinstance(value, Mapping):
            return {name: self.data(inner) for name, inner in value.items()}
        if isinstance(value, list | tuple):
            return [self.data(inner) for inner in value]
        if isinstance(value, str):
            return MASK if value in self._arguments else self.reply(value)
        return value


def _secrets(endpoint: Endpoint) -> list[str]:
    token = (endpoint.authorization or "").partition(" ")[2]
    values = [value for _, value in (*endpoint.query, *endpoint.headers)]
    return [endpoint.key, token, *(endpoint.login or ()), *values]


def _escaped(secret: str) -> str:
    return json.dumps(secret)[1:-1]
