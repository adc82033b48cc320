"""How a job speaks to the page, in whose words an option is a switch and not a keyword."""

import re
from collections.abc import Iterable
from typing import Any, Protocol

from pcsubq.views.answer.sections import Section

# What a message may say in Python's keywords, and the same in the page's controls. The first that
# fits is used. Any keyword that is left is one of the model's, which are set on the command line.
_ON_THE_PAGE = {
    r'(?i:add )?`kinds="([^`]+)=([^`=]+<[^`=]+)"`': r"the levels of \1 under Remark, as in \2",
    r'(?i:add )?`kinds="([^`]+)=([^`=]+)"`': r"take \1 as \2",
    r"`kinds=`": "A choice under Taken as",
    r"`(?:columns|without)=`": "the ticks under Use",
    r"Leave `closed=` out": "Turn Closed off",
    r"`closed=True`": "turn Closed on",
    r"(?<=\()`hidden_causes=False`": "turn Hidden causes off",
    r"`hidden_causes=\w*`": "the Hidden causes switch",
    r"^`know=`": "What you know",
    r"`know=`": "what you know",
    r"`sheet=`": "the Sheet field",
    r"`rows=`": "the Sample size field",
    r"`full=True`": "the exported answer",
}


class Tell(Protocol):
    """Sends one event. It raises `Stopped` if the page wants no more."""

    def __call__(self, event: str, **fields: Any) -> None: ...


class Stopped(Exception):
    """The job is no longer wanted."""


def for_page(message: str) -> str:
    """The message with the page's own controls for Python's keywords.

    >>> for_page("Allow those with `hidden_causes=True`.")
    'Allow those with the Hidden causes switch.'
    """
    if "`" in message:
        for keyword, control in _ON_THE_PAGE.items():
            message = re.sub(keyword, control, message)
        message = re.sub(r"`(\w+)=`", lambda left: f"--{left[1].replace('_', '-')}", message)
    return message


def lines_for_page(lines: Iterable[str]) -> list[str]:
    return [for_page(line) for line in lines]


def section_for_page(section: Section) -> dict[str, Any]:
    lines = lines_for_page(section.lines)
    return {"title": for_page(section.title), "lines": lines, "tone": section.tone}
