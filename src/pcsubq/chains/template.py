"""A prompt with gaps, such as `{{premise}}`. Single braces and all else are plain text."""

import re
from collections.abc import Mapping

_GAP = re.compile(r"\{\{\s*(\w+)\s*\}\}")


def gaps(template: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(_GAP.findall(template)))


def fill(template: str, texts: Mapping[str, str]) -> str:
    return _GAP.sub(lambda gap: texts[gap[1]], template)


def constant_length(template: str) -> int:
    """How many characters every filling of the template begins with."""
    first = _GAP.search(template)
    return first.start() if first else len(template)
