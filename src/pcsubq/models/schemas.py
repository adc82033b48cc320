"""What a JSON Schema says about the length of a reply."""

import json
from collections.abc import Mapping
from typing import Any


def longest_json(schema: Mapping[str, Any]) -> int | None:
    """The most characters that JSON under this schema can have, if there is a most."""
    if "enum" in schema:
        return max(len(json.dumps(choice)) for choice in schema["enum"])
    if "maxItems" in schema:
        item = longest_json(schema["items"])
        return None if item is None else int(2 + schema["maxItems"] * (item + 2))
    if "properties" in schema:
        sizes = {key: longest_json(value) for key, value in schema["properties"].items()}
        if None not in sizes.values():
            return 2 + sum(len(json.dumps(key)) + (size or 0) + 4 for key, size in sizes.items())
    return None
