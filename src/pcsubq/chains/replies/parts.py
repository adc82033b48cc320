"""Parts a reply into its reasoning and its answer."""

import json
import re
from itertools import islice, pairwise
from typing import Any, NamedTuple

from pcsubq.chains.replies.decoration import undecorated

_EMPHASIS = r"[*_ ]{0,4}"
_WHICH = r"(?:\(?(?:final|correct(?:ed)?|revised|updated)\)?[ ]+){0,2}"
# A marker opens a line or a sentence. Anywhere else, "answer:" may be part of the reasoning.
_MARKER = re.compile(
    rf"""(?:^[^\w\n]*+|(?<=[.!])[ ]{_EMPHASIS})_{{0,2}}(?:(?:so|thus|therefore),?[ ]{_EMPHASIS})?
         {_WHICH}answer(?:[ ]\(final\))?{_EMPHASIS}(?:[:：](?:[*_]{{1,2}}(?!\S))?|$)
       | <answer>""",
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)
_WEAK_MARKER = re.compile(
    r"(?=\\boxed\b)|\banswer(?:(?: to the question)? is\b:?|[*_]{0,2}:)", re.IGNORECASE
)
# What a sentence says after one of these words is not yet the model's answer.
_SUPPOSING = re.compile(
    r"\b(?:if|unless|whether|when|otherwise|would|might|may|could|suppose|not|example|first|"
    r"initial|wrong|think|thought)\w*|n['’]t\b",
    re.IGNORECASE,
)
_CORRECTING = re.compile(
    r"\b(?:final|wait|actually|correct(?:ed|ion)|revised?|updated|mistake|sorry|oops)\b",
    re.IGNORECASE,
)
_NEXT_QUESTION = re.compile(
    r"^[#*_ ]{0,8}(?:next |new )?question(?: \d+)?[*_ ]{0,4}:", re.IGNORECASE | re.MULTILINE
)
_LABEL = re.compile(r"\A[#*_\s]*reasoning[*_ ]*:[*_]*", re.IGNORECASE)
_FENCE = re.compile(r"\A\s*```\w*|```\s*\Z")
_LOOP_SAMPLE = 80  # characters at a reply's end, whose last occurrence gives the loop's length


Entries = tuple[tuple[str, Any], ...]


class Parts(NamedTuple):
    reasoning: str
    answer: str | None  # None where the reply has no answer marker
    rivals: tuple[str, ...] = ()  # earlier answers in the reply, which it never took back


def split_reply(reply: str) -> Parts:
    """The reasoning, and what follows the last answer marker before any invented question."""
    own = own_part(reply)
    markers = list(_MARKER.finditer(own))
    if markers and not undecorated(own[markers[-1].end() :]):
        own = own[: markers.pop().start()]
    if not markers:
        # From the first of them, so that an answer in several boxes is not read in part.
        for found in _WEAK_MARKER.finditer(own):
            lead = re.split(r"[.!?]\s|\n", own[max(0, found.start() - 300) : found.start()])[-1]
            if not _SUPPOSING.search(lead) and undecorated(own[found.end() :]):
                return Parts(_tidy(own[: found.start()]), own[found.end() :].strip())
        return Parts(_tidy(own), None)
    rivals: list[str] = []
    for earlier, later in pairwise(markers):
        if _CORRECTING.search(own, earlier.end(), later.end()):
            rivals.clear()
        else:
            between = own[earlier.end() : later.start()].strip()
            rivals += [between, between.partition("\n")[0]]
    last = markers[-1]
    return Parts(_tidy(own[: last.start()]), own[last.end() :].strip(), tuple(rivals))


def own_part(reply: str) -> str:
    """The reply up to a question that it invents. It may begin by repeating the one asked."""
    for question in islice(_NEXT_QUESTION.finditer(reply), 2):
        before = reply[: question.start()]
        if _MARKER.search(before) or _WEAK_MARKER.search(before) or not _is_preamble(before):
            return before
    return reply


def without_repeats(reply: str) -> str:
    """A reply that ended in a loop, with one round of the loop left."""
    found = reply.rfind(reply[-_LOOP_SAMPLE:], 0, -1)
    length = len(reply) - _LOOP_SAMPLE - found
    while found >= 0 and reply.endswith(reply[-length:] * 2):
        reply = reply[:-length]
    return reply


def json_object(text: str) -> Entries | None:
    """The entries of the JSON object that the text is, if it is one. No repeated key is lost."""
    try:
        data = json.loads(_FENCE.sub("", text), object_pairs_hook=tuple, parse_int=str)
    except (ValueError, RecursionError):
        return None
    return data if isinstance(data, tuple) else None


def plain_answer(entries: Entries) -> str | None:
    """What `{"answer": ...}` holds, as a plain reply would give it. None for any other object."""
    match [entry for entry in entries if entry[0] != "reasoning"]:
        case [("answer", str(text))]:
            return text
        case [("answer", list(items))] if all(isinstance(item, str) for item in items):
            return ", ".join(items) or "none"
        case [("answer", tuple(lines))]:
            return "\n".join(f"{heading}: {value}" for heading, value in lines)
    return None


def _is_preamble(text: str) -> bool:
    """Nothing, or a lead-in such as "Let's restate it:" or a heading or the premise again."""
    lines = [undecorated(line) for line in text.splitlines() if not line.startswith("#")]
    return all(
        line.endswith(":") or line.startswith(("Premise", "Hypoth")) for line in lines if line
    )


def _tidy(reasoning: str) -> str:
    return _LABEL.sub("", reasoning).rstrip("#*_ \n").strip()
