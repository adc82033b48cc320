"""Separates a model's inline thinking from what it says."""

import re

_TAG = re.compile(r"<(/?)(?:think|thinking|thought)>", re.IGNORECASE)


def split_thinking(content: str) -> tuple[str, str]:
    """The text and the thinking.

    A block that is never closed was cut off, and is thinking to its end. One that was never
    opened began in the chat template, and is thinking from the start.
    """
    text: list[str] = []
    thinking: list[str] = []
    inside, start = False, 0
    for tag in _TAG.finditer(content):
        (thinking if inside else text).append(content[start : tag.start()])
        closes = bool(tag[1])
        if closes and not inside:
            thinking += text
            text = []
        inside, start = not closes, tag.end()
    if not start:
        return content, ""
    (thinking if inside else text).append(content[start:])
    return "".join(text).lstrip(), "\n".join(thinking).strip()
