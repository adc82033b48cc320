"""The ways that datasets write a label: reading one, and writing another in the same style.

Words say what they mean. Numbers don't: 0 and 1 alone are "no" and "yes", but datasets disagree
on 0, 1 and 2, so those take their meaning from a column of words or from an option.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Mapping
from functools import lru_cache
from typing import Any, TypeAlias

from pcsubq.causal.statements import Verdict
from pcsubq.errors import InputError

# A label as read: true or false, a number that has yet to be given its meaning, or a verdict.
Mark: TypeAlias = bool | int | Verdict
# What each number stands for in a file with three labels.
Code: TypeAlias = Mapping[int, Verdict]

_VOCABULARIES: tuple[dict[str, Mark], ...] = (
    {"0": 0, "1": 1, "2": 2},
    {"false": False, "true": True},
    {"no": False, "yes": True},
    {"entailment": Verdict.ALWAYS, "neutral": Verdict.SOMETIMES, "contradiction": Verdict.NEVER},
    {verdict.value: verdict for verdict in Verdict},
)
_MARKS = {word: mark for vocabulary in _VOCABULARIES for word, mark in vocabulary.items()}
_LABEL = re.compile(r"\s*(?:answer\s*:\s*)?([^\W_]+?)(?:[.,]0*)?(?:e\+?0+)?\s*", re.IGNORECASE)
_FORMS = "0/1, true/false, yes/no, entailment/neutral/contradiction or always/sometimes/never"


def is_blank(cell: Any) -> bool:
    # pandas writes a missing number as NaN, the one value that differs from itself.
    return cell is None or cell != cell or (isinstance(cell, str) and not cell.strip())


def read_mark(cell: Any, column: str = "label") -> Mark | None:
    """The label in a cell, or None if the cell is blank."""
    if is_blank(cell):
        return None
    if (mark := _look_up(str(cell))) is None:
        raise InputError(f"its {column.strip()} {str(cell)[:40]!r} is none of {_FORMS}")
    return mark


def read_verdict_word(cell: Any) -> Verdict | None:
    """The verdict that a cell names, if it names one."""
    mark = _look_up(cell) if isinstance(cell, str) else None
    return mark if isinstance(mark, Verdict) else None


@lru_cache(maxsize=256)
def _look_up(text: str) -> Mark | None:
    match = _LABEL.fullmatch(unicodedata.normalize("NFKC", text))
    return _MARKS.get(match[1].lower()) if match else None


def is_number(mark: Mark | None) -> bool:
    return type(mark) is int


def parse_code(option: str) -> Code:
    """The code that an option such as "neutral,entailment,contradiction" gives."""
    verdicts = [read_verdict_word(word) for word in re.findall(r"[^\s,;/]+", option)]
    if len(verdicts) != 3 or set(verdicts) != set(Verdict):
        raise InputError(
            f"`labels=` must say what 0, 1 and 2 mean, in that order, and {option!r} does not. "
            'For example: `labels="neutral,entailment,contradiction"`'
        )
    return {number: verdict for number, verdict in enumerate(verdicts) if verdict}


def infer_code(seen: Counter[tuple[int, Verdict | None]]) -> Code | None:
    """What a file's numbers mean, from how often each stands beside each word.

    None where they are plain 0 and 1. The code lacks any number that the file leaves open.
    """
    code: dict[int, Verdict] = {}
    for (number, verdict), _ in seen.most_common():
        if verdict and number not in code and verdict not in code.values():
            code[number] = verdict
    if all(number < 2 for number, _ in seen):
        one_to_one = len(code) == 2 and set(code.items()) == set(seen)
        if not one_to_one or all(number == verdict.label for number, verdict in code.items()):
            return None
    if len(code) == 2:
        code[({0, 1, 2} - set(code)).pop()] = (set(Verdict) - set(code.values())).pop()
    return code


def restyle(cell: Any, verdict: Verdict, code: Code | None) -> Any:
    """`verdict` as a label of the same type, vocabulary and letter case as the one in `cell`."""
    old = read_mark(cell)
    new: Mark = verdict if isinstance(old, Verdict) else verdict.label
    if code and is_number(old):
        numbers = {meaning: number for number, meaning in code.items()}
        if verdict not in numbers:
            raise InputError(f"The file doesn't show which number means {verdict}. Add `labels=`.")
        new = numbers[verdict]
    if not isinstance(cell, str):
        return type(cell)(new)
    cell = unicodedata.normalize("NFKC", cell)
    match = _LABEL.fullmatch(cell)
    assert match  # it has just been read
    vocabulary = next(words for words in _VOCABULARIES if match[1].lower() in words)
    word = next(word for word, mark in vocabulary.items() if mark == new)
    word = word.upper() if match[1].isupper() else word.title() if match[1].istitle() else word
    return cell[: match.start(1)] + word + cell[match.end(1) :]
