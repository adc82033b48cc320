"""Text to sentences: through bullets, headings, wrapped lines and abbreviations."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from pcsubq.errors import Span
from pcsubq.language.grammar.lexicon import ABBREVIATIONS
from pcsubq.language.text.spans import Locator

QUOTED = r'"(?:[^"\\\n]|\\.){1,200}"|“[^“”\n]{1,200}”'

_BULLET = re.compile(
    r"(?:> )*(?:[-*] \[[xX]\](?= )|[-*+–—>](?= )|[•◦▪▸‣·●○■]|\\item\b|\[[xX]\](?= )"
    r"|\(?(?:\d{1,3}|[a-h]|[ivx]{1,4})\)(?= )"
    r"|\d{1,3}\.(?= )|\[\d{1,3}\](?= ))\s*"
)
_HEADING = re.compile(r"#{1,6} +")
_BARE_HEADINGS = ("variables", "facts", "findings", "results", "observations", "knowledge")
_END = re.compile(
    r"(?<!\\)[.!?][\"”')\]$*]{0,3}(?:\\[])])?(?=\s)(?! of )|(?<=[a-z]{3})\.(?=[A-Z][a-z]+ )"
)
_LAST_WORD = re.compile(r"(\w+)\.$")
_NUMBER_ALONE = re.compile(r"(?:^|(?<=: ))\d{1,3}\.$")
_SIGN = re.compile(r"[⊥⫫⟂→←|\\=]|->|<-")
# "(r = .4)", or the half of it that a line has.
_FIGURES = re.compile(r"^[^()]{0,80}\d\)|(?<!\S)\([^()]{0,80}(?:\d[^()]{0,80}\)|$)")

# A line that ends with one of these goes on in the next, and so does one before these.
_GOES_ON = re.compile(
    r"(?:[,(]|\b(?:and|or|nor|but|with|of|to|from|on|for|by|between|given|is|are|was|were|not|the"
    r"|both|that|after|when|once|directly|causes|affects|correlates))$"
)
_CARRIES_ON = re.compile(
    r"(?:and|or|nor|but|with|of|to|from|on|for|by|in|is|are|was|were|only|if|unless|except)\b"
    r"|(?:given|after|when|once|conditional|controlling|adjusting|holding)\b[^,]*$|\|"
)
_SHORTEST_WRAPPED_LINE = 30


class Sentence(NamedTuple):
    text: str
    bulleted: bool
    span: Span | None


def split_sentences(text: str) -> list[str]:
    """The sentences as they were typed, without their bullets."""
    return [sentence.text for sentence in sentences_of(text, re.compile(QUOTED))]


def sentences_of(text: str, whole_names: re.Pattern[str], offset: int = 0) -> Iterator[Sentence]:
    """The sentences, none of which ends inside a match of `whole_names`.

    Spans count as if the text began at `offset`.
    """
    locator = Locator(text, offset)
    for line, bulleted in _unwrapped(text):
        hidden = whole_names.sub(lambda name: "_" * len(name[0]), line)
        start = 0
        for end in _END.finditer(hidden):
            before = hidden[max(start, end.end() - 12) : end.end()]
            if _is_abbreviated(before):
                continue
            sentence = line[start : end.end()].strip()
            if sentence := _NUMBER_ALONE.sub("", sentence).strip():
                yield Sentence(sentence, bulleted, locator.span_of(sentence))
            start = end.end()
        if rest := line[start:].strip():
            yield Sentence(rest, bulleted, locator.span_of(rest))


def _is_abbreviated(text: str) -> bool:
    word = _LAST_WORD.search(text)
    is_short = word is not None and word[1].lower() in ABBREVIATIONS and not word[1].isupper()
    return is_short or text.endswith(("e.g.", "i.e.", "U.S.", "U.K.", "E.U.", "..."))


def _unwrapped(text: str) -> Iterator[tuple[str, bool]]:
    """The lines, without their bullets, and joined again where a margin broke them."""
    for block in re.split(r"\n[^\S\n]*\n", "\n".join(text.splitlines())):
        is_prose = bool(re.search(r"\w[.?!](?:\s|$)", block))
        parts: list[str] = []
        bulleted = False
        for line in filter(None, (" ".join(_spaced(raw)) for raw in block.split("\n"))):
            bullet = _BULLET.match(line)
            if parts and (bullet or not _is_wrapped(parts[-1], line, is_prose)):
                yield " ".join(parts), bulleted
                parts = []
            if not parts:
                bulleted = bool(bullet)
            if line.strip("*_").lower() in _BARE_HEADINGS:
                line = f"{line}:"
            elif heading := _HEADING.match(line):
                line = line[heading.end() :].rstrip(":") + ":"
            parts.append(line[bullet.end() :] if bullet else line)
        if parts:
            yield " ".join(parts), bulleted


def _spaced(line: str) -> list[str]:
    """The line's words. Spaces inside quotation marks are part of a name, and are kept."""
    return [line.strip()] if '"' in line and line.strip() else line.split()


def _is_wrapped(line: str, following: str, is_prose: bool) -> bool:
    if line.endswith((".", "!", "?", ":", ";")) or _HEADING.match(following):
        return False
    if _GOES_ON.search(line[-12:]) or _CARRIES_ON.match(following):
        return True
    is_notation = _SIGN.search(_FIGURES.sub("", f"{line} {following}"))
    if not is_prose or len(line) < _SHORTEST_WRAPPED_LINE or is_notation:
        return False
    # A capital may start a new statement, or be a name that ends this one: "…vitamin\nD. Age…".
    is_name = re.match(r"\S+(?: \S+)?[.,;](?: |$)", following) and ":" not in line
    return not following[0].isupper() or bool(is_name)
