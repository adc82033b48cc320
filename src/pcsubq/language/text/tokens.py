"""A sentence as words and signs, with contractions spelt out and its figures kept apart."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from pcsubq.language.grammar.lexicon import ABBREVIATIONS
from pcsubq.language.text.figures import Figures, are_figures
from pcsubq.language.text.notation import plain_signs
from pcsubq.language.text.sentences import QUOTED

# What the rules see in place of a name in quotation marks, and of an index such as "(t-1)".
QUOTED_NAME, INDEX = "<quoted>", "<index>"

_LETTER = r"[\w\u0300-\u0337%°@]"
_INDEX = (
    r"[([](?:[tT] ?(?:[-+−=] ?)?\d{0,2}|\d{1,4}|(?i:pre|post|baseline|follow-up"
    r"|(?:time|wave|visit|day|week|month|year|age) \d{1,4}))[])]"
)
_TOKEN = re.compile(
    rf"(?:[A-Z]\.){{2,}}|(?<![\w.])\.\d+|(?:i\.e|e\.g)\.|\d{{1,3}}(?:,\d{{3}})+\b|{_INDEX}"
    rf"|{_LETTER}+(?:(?:[-/&'.+^]|–(?=\d)){_LETTER}+)*"
    r"(?:(?<=s)'|(?<=\b[A-Z])'|\+{1,2}(?!\S)|[′*](?!\S))?|\S"
)

# Applied in order, and compiled only when a sentence first needs them.
_SPELT_OUT = [
    (r"[’ʼ‘]", "'"),
    (r"[\u2010\u2011]", "-"),
    (r"[\u200b-\u200d\u2060\ufeff\xad`]|(?<=\.\d\d)\*+|\*\*|\(s\)", ""),
    (r"(?<!\S)([*_'])(\w[^*_'|]{0,60}(?<! ))\1(?![\w|])", r"\2"),
    (r"\b((?i:is|are|was|were|do|does|did|has|have|ca|wo))nt\b", r"\1n't"),
    (r"\b([Cc])an(?:not|'t)\b", r"\1an not"),
    (r"\b([Ww])on't\b", r"\1ill not"),
    (r"n't\b", " not"),
    (r"\b([Ll]et)'s\b", r"\1 us"),
    (r"\b(?i:(that|it|there|here|what))'s\b", r"\1 is"),
    (r"'re\b", " are"),
    (r"'ve\b", " have"),
    (r"\b([Yy]ou|[Ww]e|I)'d\b", r"\1 would"),
    (r"\bI'm\b", "I am"),
    (r"\bw/(?= )", "with"),
    (r"\b[Nn]o\. of\b", "number of"),
    (rf"(?i)\b({'|'.join(ABBREVIATIONS)})(?<! al)(?<!fig)\.(?= )", r"\1"),
    (r"(?<![\w-])([A-Z]\d?)-([A-Z]\d?)(?![\w-])", r"\1–\2"),
    # The marks of a list that runs on in a line: "(a) …; (b) …".
    (r"(?:^|(?<=[:;,] )|(?<=and )|(?<=that ))\((?:\d{1,2}|[a-h]|[ivx]{1,4})\) (?=[\w$\\])", ""),
    # Figures without brackets: "…are correlated, r = .42, p < .001."
    (r"[,:] ((?:[prtF](?:\([\d, ]+\))? ?[=<>≤≥] ?[-−]?\d*\.?\d+(?:, )?)+)(?=[,;]|\.?$)", r" (\1)"),
]
_MAY_NEED_SPELLING = re.compile(r"[^a-zA-Z0-9 ,:]|annot|(?:[sdo]|[rv]e|ca|Ca)nt\b")

_BRACKETED = re.compile(r"(?<!\w)(?:\((?:[^()]|\([^()]{0,40}\)){1,200}\)|\[[^][]{1,120}\])")
_CITATION = (
    r"(?i:(?:see )?(?:supplementary )?(?:table|fig\.?|figure|appendix) ?\w{1,3})"
    r"|[A-Z][\w-]+(?: et al\.?| & [A-Z][\w-]+),? (?:19|20)\d\d[a-z]?"
)
_NUMBERED = r"\[(?!0)\d{1,3}(?:[,–-] ?\d{1,3})*\]"
_RANGE = re.compile(
    r"\b([A-Za-z]_?)(\d{1,3})(?:, ?\1\d+)?(,? ?(?:…|\.\.\.),? ?| to | through |[-–])\1(\d{1,3})\b"
)


class Token(NamedTuple):
    word: str  # as the rules see it, in lower case
    text: str


class Tokenized(NamedTuple):
    tokens: tuple[Token, ...]
    figures: tuple[Figures, ...]


@lru_cache(maxsize=1024)
def tokenize(sentence: str) -> Tokenized:
    """Only citations, layout and the full stop end in neither a token nor the figures."""
    if sentence.isupper() and re.search(r"\b(?:IS|ARE|CAUSES?|AFFECTS?|WITH)\b", sentence):
        sentence = re.sub(r"[A-Z]{2,}", lambda word: word[0].lower(), sentence)
    tokens: list[Token] = []
    figures: list[Figures] = []
    for index, piece in enumerate(re.split(f"({QUOTED})", sentence)):
        if index % 2:
            tokens.append(Token(QUOTED_NAME, re.sub(r"\\([\\\"])", r"\1", piece[1:-1])))
            continue
        for text, bracketed in _around_figures(_spelt_out(piece)):
            tokens += map(_token, _TOKEN.findall(_RANGE.sub(_in_full, plain_signs(text), count=3)))
            if bracketed:
                figures.append(Figures(bracketed, len(tokens)))
    # Dots at the end say that there is more, and so they stay.
    while tokens and tokens[-1].word in (".", "!", ";", ",") and not sentence.endswith("..."):
        tokens.pop()
    is_layout = all(token.word in ";,.-—=*_[]" for token in tokens)
    return Tokenized(() if is_layout else tuple(tokens), tuple(figures))


def _token(text: str) -> Token:
    if len(text) > 2 and text[0] in "([":
        return Token(INDEX, text)
    return Token(text if text in ("US", "IT", "WHO", "NO") else text.lower(), text)


def _spelt_out(text: str) -> str:
    if _MAY_NEED_SPELLING.search(text.rstrip(".?")):
        for pattern, replacement in _SPELT_OUT:
            text = re.sub(pattern, replacement, text)
    return text


def _in_full(names: re.Match[str]) -> str:
    """X1, X2, X3 for "X1, …, X3". "X1 to X3" is such a range only in a list of the variables."""
    letter, first, sign, last = names[1], int(names[2]), names[3], int(names[4])
    is_listed = re.search(r"(?:ariables|odes)[,:]? $", names.string[: names.start()])
    if first < last and (is_listed or "…" in sign or "..." in sign):
        return ", ".join(f"{letter}{number}" for number in range(first, last + 1))
    return names[0]


def _around_figures(text: str) -> Iterator[tuple[str, str]]:
    """The stretches of text, each with the figures in brackets that end it."""
    start = 0
    for bracketed in _BRACKETED.finditer(text):
        parts = [part.strip() for part in bracketed[0][1:-1].split(";")]
        rest = "; ".join(part for part in parts if not re.fullmatch(_CITATION, part))
        is_last = not text[bracketed.end() :].strip(".")
        is_cited = (any(parts) and not rest) or (is_last and re.fullmatch(_NUMBERED, bracketed[0]))
        if is_cited or (are_figures(rest) and not re.fullmatch(_INDEX, bracketed[0])):
            yield text[start : bracketed.start()], "" if is_cited else rest
            start = bracketed.end()
    yield text[start:], ""
