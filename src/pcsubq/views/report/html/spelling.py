"""Puts a text's own spelling back into the items by which a reading of it was graded.

Those items hold each name as a key, such as "bloodpressure", so that two spellings compare equal.
"""

import re
from collections.abc import Collection, Sequence

from pcsubq.language.names.spelling import name_key

LONGEST_NAME = 8  # words

# The names in "variable x" and in "independent(x, y | z)".
_NAME = re.compile(r"(?:(?<=^variable )|(?<=\w\()|(?<=[,|] ))\S+?(?=, | \| |\)$|$)")


def respelled(items: Sequence[str], text: str) -> list[str]:
    """The items, with each name as the text has it.

    >>> respelled(["dependent(bloodpressure, salt)"], "Salt raises blood pressure.")
    ['dependent(blood pressure, Salt)']
    """
    found = _spellings({key for item in items for key in _NAME.findall(item)}, text)
    return [_NAME.sub(lambda key: found.get(key[0], key[0]), item) for item in items]


def _spellings(keys: Collection[str], text: str) -> dict[str, str]:
    """For each key, the fewest words in a row that have it."""
    words = [word.strip('.,;:!?"“”') for word in text.split()]
    found: dict[str, str] = {}
    for length in range(1, LONGEST_NAME + 1):
        if len(found) == len(keys):
            break
        phrases = {" ".join(words[i : i + length]) for i in range(len(words) - length + 1)}
        # Small letters come first, since a capital may only open a sentence.
        for phrase in sorted(phrases, reverse=True):
            if (key := name_key(phrase)) in keys:
                found.setdefault(key, phrase)
    return found
