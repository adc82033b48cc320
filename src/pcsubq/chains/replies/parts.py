"""Finds the answer in a reply, as models really write them."""

import re
from typing import NamedTuple

_MARKER = re.compile(
    r"""(?:\(?final\)?[ ]+)?\banswer[*_ ]{0,4}(?:\([^()\n]{0,30}\)[*_ ]{0,4})?[:：]  # **Answer:**
      | ^[#*_ ]{0,8}(?:final[ ]+)?answer[*_ ]{0,4}$                              # a heading
      | <answer>""",
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)
_WEAKER_MARKER = re.compile(r"(?=\\boxed\b)|\banswer(?: to the question)? is\b:?", re.IGNORECASE)
_NEXT_QUESTION = re.compile(
    r"^[#*_ ]{0,8}(?:next |new )?question(?: \d+)?[*_ ]{0,4}:",
    re.IGNORECASE | re.MULTILINE,
)
_LABEL = re.compile(r"\A[#*_\s]*reasoning[*_ ]*:[*_]*", re.IGNORECASE)
_MARKUP = re.compile(
    r"""```\w* | </?answer> | [`$] | \*+ | (?<!\w)_+ | (?<!_)_+(?!\w) | \\[()\[\],;! ]
      | \\(?:boxed|text(?:bf|it|tt)?|math(?:bf|rm|it)|q?quad|left|right)(?![a-z])""",
    re.VERBOSE,
)


class Parts(NamedTuple):
    reasoning: str
    answer: str | None  # None where the reply has no answer marker
    ran_on: bool = False  # it went on to invent another question, so the answer is whole


def split_reply(reply: str) -> Parts:
    """The reasoning, and what follows the last answer marker before any invented question."""
    own = _own_part(reply)
    for marker in (_MARKER, _WEAKER_MARKER):
        end = len(own)
        for found in reversed(list(marker.finditer(own))):
            answer = own[found.end() : end]
            if without_markup(answer).strip():
                return Parts(_tidy(own[: found.start()]), answer.strip(), own != reply)
            end = found.start()
    return Parts(_tidy(own), None, own != reply)


def _own_part(reply: str) -> str:
    """The reply up to a question that it invents. It may begin by repeating the one asked."""
    for question in _NEXT_QUESTION.finditer(reply):
        before = reply[: question.start()]
        if _MARKER.search(before) or _WEAKER_MARKER.search(before) or not _is_preamble(before):
            return before
    return reply


def _is_preamble(text: str) -> bool:
    """Nothing, or a lead-in such as "Let's restate it:" or a heading or the premise again."""
    lines = [line.strip() for line in without_markup(text).splitlines() if line.strip()]
    return all(line.endswith(":") or line.startswith(("#", "Premise", "Hypoth")) for line in lines)


def _tidy(reasoning: str) -> str:
    return _LABEL.sub("", reasoning).rstrip("#*_ \n").strip()


def without_markup(text: str) -> str:
    """The text without Markdown's and LaTeX's decoration."""
    return _MARKUP.sub(" ", text)
