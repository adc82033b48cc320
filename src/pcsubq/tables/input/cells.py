"""The cells of one column as numbers or as labels, however they were stored or typed."""

from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]

_MISSING = pa.array(["", "na", "n/a", "#n/a", "nan", "null", "<na>", "?", "*", "."])
_DASHES = r"^[-–—]+$"  # no value among numbers, but a level among labels
_NUMBER = r"^[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?$"
_UNIT = r"^[$€£¥]\s*|\s*[$€£¥%]$"
_ACCOUNTANTS_MINUS = r"^\(([\d.,]+)\)$|^([\d.,]+)-$"
# By decimal mark: a number that may have its thousands marked, and the marks to take out.
_GROUPED = {
    ".": (r"^[-+]?[1-9]\d{0,2}([,' \x{a0}\x{202f}]\d{3})+(\.\d*)?$", r"[,' \x{a0}\x{202f}]"),
    ",": (r"^[-+]?[1-9]\d{0,2}([.' \x{a0}\x{202f}]\d{3})+(,\d*)?$", r"[.' \x{a0}\x{202f}]"),
}


def as_labels(cells: pa.Array) -> pa.Array:
    """The cells as trimmed text, with null where a value is missing."""
    text = pc.utf8_trim_whitespace(cells.cast(pa.string()))
    return pc.if_else(pc.is_in(pc.utf8_lower(text), _MISSING), None, text)


def as_keys(labels: pa.Array) -> pa.Array:
    """The labels in a form that is the same however they were typed."""
    plain = pc.utf8_lower(pc.utf8_normalize(labels, "NFKC"))
    return pc.utf8_rtrim(pc.replace_substring_regex(plain, r"[\s\x00]+", " "), " .")


def as_numbers(cells: pa.Array, decimal_mark: str = ".") -> tuple[Floats, list[str]]:
    """The cells as numbers, with NaN where there is none; and the cells that hold other text."""
    if decimal_mark == "." or not pa.types.is_string(cells.type):
        try:
            numbers = cells.cast(pa.float64(), safe=False).to_numpy(zero_copy_only=False)
            if not np.isinf(numbers).any():
                return numbers, []
        except (pa.ArrowInvalid, pa.ArrowNotImplementedError):
            pass
    labels = as_labels(cells)
    labels = pc.if_else(pc.match_substring_regex(labels, _DASHES), None, labels)
    text = pc.replace_substring_regex(pc.replace_substring(labels, "−", "-"), _UNIT, "")
    text = pc.replace_substring_regex(text, _ACCOUNTANTS_MINUS, r"-\1\2")
    grouped, marks = _GROUPED[decimal_mark]
    ungrouped = pc.replace_substring_regex(text, marks, "")
    text = pc.if_else(pc.match_substring_regex(text, grouped), ungrouped, text)
    if decimal_mark == ",":
        text = pc.replace_substring(pc.replace_substring(text, ".", ";"), ",", ".")
    is_number = pc.match_substring_regex(text, _NUMBER)
    numbers = pc.if_else(is_number, text, None).cast(pa.float64())
    return numbers.to_numpy(zero_copy_only=False), labels.filter(pc.invert(is_number)).to_pylist()
