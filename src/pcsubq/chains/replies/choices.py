"""Reads one choice out of a few: a 0 or a 1, or a verdict.

The answer must open with the choice, in one of its set wordings. Reasons may follow, as long as
they could neither be another choice nor take this one back.
"""

import re
from collections.abc import Mapping
from typing import TypeVar

from pcsubq.causal.statements import Verdict
from pcsubq.chains.replies.decoration import raises_doubt, undecorated

T = TypeVar("T")

_CLAUSE_END = re.compile(
    r"[\n,;:!()\[\]{}=—→]|\.(?!\d)|\b(?:since|because|so|thus|hence|therefore)\b"
)
_LEAD_IN = re.compile(r"(?:(?:the|my) )?(?:final )?(?:answer|label)(?: is)?(?: |$)|as follows$")
_QUOTED_HYPOTHESIS = re.compile(r'(?<=hypothesis) (?:["“][^"”\n]+["”])')

_IT = "(?:(?:the|this) (?:hypothesis|statement|claim)|hypothesis|it)"
_NOT = r"(?: not|n['’]t)"
_TRUE = "(?:true|valid|correct|supported|shown|entailed)(?: by the (?:arrows|graph|premise))?"
_SHOWN = "(?:it|this|the hypothesis)"
LABELS = {
    1: rf"1|yes|true|entail(?:ment|ed)|valid|(?:{_IT} )?(?:must be|is(?: necessarily)?) {_TRUE}"
    rf"|{_IT} (?:must(?: hold)?|holds|follows)|(?:the )?arrows (?:do )?show {_SHOWN}",
    0: rf"0|no|false|neutral|contradiction|invalid|{_IT} is (?:false|invalid|incorrect|unsupported)"
    rf"|(?:{_IT} is{_NOT}|not)(?: necessarily)? {_TRUE}|not necessarily"
    rf"|(?:{_IT} )?(?:need not|does{_NOT} (?:have|need) to) (?:be true|hold)"
    rf"|{_IT} does{_NOT}(?: necessarily)? (?:hold|follow)|(?:the )?arrows do{_NOT} show {_SHOWN}",
}
_LABEL_WORDS = r"\b(?:yes|true|false|zero|valid|invalid|correct|incorrect|holds?|hypothesis)\b"

VERDICTS = {
    verdict: rf"(?:{_IT} (?:holds|is) )?{verdict}(?: true| holds)?|{_IT} {verdict} holds"
    for verdict in Verdict
}
VERDICT_WORDS = r"\b(?:always|sometimes|never)\b"


def read_label(answer: str) -> int | None:
    """1 for true and 0 for false; None if the answer is not plainly one of them."""
    return read_choice(answer, LABELS, _LABEL_WORDS)


def read_verdict(answer: str) -> Verdict | None:
    return read_choice(answer, VERDICTS, VERDICT_WORDS)


def read_choice(answer: str, wordings: Mapping[T, str], telling_words: str) -> T | None:
    """The choice whose wording opens the answer.

    `wordings` are lower-case patterns. A later clause with a number, or with any of the
    `telling_words`, must be a wording of the same choice.
    """
    text = _QUOTED_HYPOTHESIS.sub("", undecorated(answer, numbered=False).lower())
    clauses = [_LEAD_IN.sub("", part.strip(" \"'“”‘’")) for part in _CLAUSE_END.split(text)]
    chosen: list[T] = []
    for clause in filter(None, (_LEAD_IN.sub("", clause).strip("\"'“”") for clause in clauses)):
        matching = [choice for choice, words in wordings.items() if re.fullmatch(words, clause)]
        chosen += matching
        if not matching and (not chosen or _could_change_it(clause, telling_words)):
            return None
    return chosen[0] if len(set(chosen)) == 1 and ".." not in text else None


def _could_change_it(clause: str, telling_words: str) -> bool:
    return raises_doubt(clause) or bool(
        re.search(rf"(?<!\S)\d+(?![\w%])|^or\b|{telling_words}", clause)
    )
