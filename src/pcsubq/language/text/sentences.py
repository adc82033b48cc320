"""Text to sentences, each with its place: through bullets, headings and wrapped lines."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from pcsubq.errors import Span
from pcsubq.language.grammar.lexicon import ABBREVIATIONS

QUOTED = r'"(?:[^"\\\n]|\\.){1,200}"|“[^“”\n]{1,200}”'

_LINE = re.compile(r"([^\r\n]*)(?:\r\n?|\n|$)")
# What a mail program or R puts before each line.
_MARGIN = re.compile(r"^[ \t]*(?:#>|(?:>[ \t]?)+(?=[\s>]))", re.MULTILINE)
_BULLET = re.compile(
    r"(?:[-*] \[[xX]\]|[-*–—]|\[[xX]\]|\(?(?:\d{1,3}|[a-h]|[ivx]{1,4})\)|\d{1,3}\.|\[\d{1,3}\])"
    r"(?:\s+|$)|(?:[•◦▪▸‣·●○■]|\\item\b)\s*"
)
_END = re.compile(
    r"(?<!\\)[.!?][\"”')\]$*]{0,3}(?:\\[])])?(?=\s)(?! of )|(?<=[a-z]{3})\.(?=[A-Z][a-z]+ )"
)
_ABBREVIATED = re.compile(
    rf"(?:\b(?:{'|'.join(f'[{word[0]}{word[0].upper()}]{word[1:]}' for word in ABBREVIATIONS)})"
    r"|\be\.g|\b[is]\.e|\bs\.d|\bU\.[SK]|\bE\.U|\.\.)\.$"
)
_ITEM_NUMBER = re.compile(r"(?:^|(?<=: ))\d{1,3}\.$")

# A line that ends with one of these goes on in the next, and so does a line before one of these.
_GOES_ON = re.compile(
    r"(?:[,(]|\b(?:and|or|nor|but|with|of|to|from|on|for|by|between|given|is|are|was|were|not|the"
    r"|both|that|after|when|once|directly|causes|affects|correlates))$"
)
_CARRIES_ON = re.compile(
    r"(?:and|or|nor|but|with|of|to|from|on|for|by|in|is|are|was|were|only|if|unless|except)\b"
    r"|(?:given|after|when|once|conditional|controlling|adjusting|holding)\b[^,]*$|\|"
)
_SIGN = re.compile(r"[⊥⫫⟂→←|\\=]|->|<-")
_FIGURES = re.compile(r"^[^()]{0,80}\d\)|(?<!\S)\([^()]{0,80}(?:\d[^()]{0,80}\)|$)")
_SHORTEST_WRAPPED_LINE = 30


class Sentence(NamedTuple):
    text: str  # on one line, without its bullet
    span: Span
    paragraph: int = 0
    bulleted: bool = False
    indent: int = 0  # of its line


class _Line(NamedTuple):
    start: int
    end: int
    paragraph: int
    bulleted: bool
    indent: int


def split_sentences(text: str) -> list[str]:
    """The sentences as they were typed, without their bullets."""
    return [sentence.text for sentence in sentences_of(text)]


def sentences_of(text: str, offset: int = 0) -> Iterator[Sentence]:
    """The sentences of a text that starts `offset` characters into the one that spans refer to."""
    text = _MARGIN.sub(lambda margin: " " * len(margin[0]), text)
    for line in _unwrapped_lines(text):
        masked = re.sub(QUOTED, lambda name: "_" * len(name[0]), text[line.start : line.end])
        ends = [
            end.end()
            for end in _END.finditer(masked)
            if not _ABBREVIATED.search(masked, max(0, end.end() - 12), end.end())
        ]
        for start, end in zip([0, *ends], [*ends, len(masked)], strict=True):
            piece = text[line.start + start : line.start + end]
            if words := _ITEM_NUMBER.sub("", piece.strip()).strip():
                first = offset + line.start + start + len(piece) - len(piece.lstrip())
                span = (first, first + len(words))
                yield Sentence(on_one_line(words), span, line.paragraph, line.bulleted, line.indent)


def on_one_line(text: str) -> str:
    """The text with single spaces. Spaces inside quotation marks belong to a name, and stay."""
    return re.sub(rf"({QUOTED})|\s+", lambda found: found[1] or " ", text)


def _unwrapped_lines(text: str) -> Iterator[_Line]:
    """The lines without their bullets, joined again where a margin broke them."""
    is_prose = bool(re.search(r"\w[.?!](?:\s|$)", text))
    line, previous, paragraph = None, "", 0
    for found in _LINE.finditer(text):
        words = found[1].strip()
        indent = len(found[1]) - len(found[1].lstrip())
        start = found.start() + indent
        end, bullet = start + len(words), _BULLET.match(words)
        # A line above a list may be its heading: "given C".
        is_above_a_list = words[-1:].isalnum() and _BULLET.match(
            text[found.end() : found.end() + 20].lstrip()
        )
        is_new = bullet or (is_above_a_list and line and not line.bulleted)
        if line and words and not is_new and _is_wrapped(previous, words, is_prose):
            line = line._replace(end=end)
        else:
            if line:
                yield line
            paragraph += not words
            start += bullet.end() if bullet else 0
            line = _Line(start, end, paragraph, bool(bullet), indent) if words else None
        previous = words


def _is_wrapped(line: str, following: str, is_prose: bool) -> bool:
    if line.endswith((".", "!", "?", ":", ";")) or line[0] in "#%" or following[0] in "#%":
        return False
    if _GOES_ON.search(line[-12:]) or _CARRIES_ON.match(following):
        return True
    is_notation = _SIGN.search(_FIGURES.sub("", f"{line} {following}"))
    if not is_prose or len(line) < _SHORTEST_WRAPPED_LINE or is_notation:
        return False
    # A capital may start a new statement, or be a name that ends this one: "…vitamin\nD. Age…".
    is_name = re.match(r"\S+(?: \S+)?[.,;](?: |$)", following) and ":" not in line
    return not following[0].isupper() or bool(is_name)
