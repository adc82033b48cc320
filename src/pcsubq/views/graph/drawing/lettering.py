"""How wide a text is, and where it may break."""

import re
import unicodedata

# A line may end after a space, a hyphen, an underscore or a slash, or in scripts with no spaces.
_BREAKS = re.compile(r"(?<=[ \t])(?=\S)|(?<=\w\w[-_/])(?=\w\w)|(?<=[\u3040-\u9fff])(?=\w)")


def wrap(text: str, ems: float) -> list[str]:
    """Lines of about that width. A word is never broken, however long it is.

    >>> wrap("family history of hypercholesterolaemia", 10)
    ['family history of', 'hypercholesterolaemia']
    """
    lines = []
    for paragraph in text.split("\n"):
        line = ""
        for word in _BREAKS.split(paragraph):
            if line.strip() and width_in_ems(line + word.rstrip()) > ems:
                lines.append(line.strip())
                line = ""
            line += word
        lines.append(line.strip())
    return lines


def width_in_ems(text: str) -> float:
    """A width that the text stays within in the usual sans-serif fonts."""
    return sum(map(_em, text))


def _em(character: str) -> float:
    if unicodedata.combining(character):
        return 0.0
    if character in "mwMW@%#+<=>^~" or unicodedata.east_asian_width(character) in "WF":
        return 1.02
    if character in " fijlrtI.,:;'!|()[]-/\\":
        return 0.4
    return (0.8 if character.isupper() else 0.64) + 0.1 * (not character.isascii())
