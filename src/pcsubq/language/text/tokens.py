"""A sentence as words and signs, with contractions spelt out and figures in brackets taken away."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from pcsubq.language.grammar.interpreter import vocabulary
from pcsubq.language.grammar.lexicon import (
    ABBREVIATIONS,
    FIXED_PHRASES,
    NOTED_WORDS,
    is_adverb,
    words_of,
)
from pcsubq.language.text.notation import plain_signs
from pcsubq.language.text.sentences import QUOTED

# The classes that stand for whatever the rules don't spell out.
NAME, WORD, NUMBER, POSSESSIVE = "<name>", "<word>", "<number>", "<possessive>"
ADVERB, SYMBOL, TINY = "<adverb>", "<symbol>", "<tiny>"

_LETTER = r"[\w\u0300-\u0337%°#@]"
_TOKEN = re.compile(
    rf"(?:[A-Z]\.){{2,}}|(?<![\w.])\.\d+|(?:i\.e|e\.g)\.|\d{{1,3}}(?:,\d{{3}})+\b"
    rf"|{_LETTER}+(?:(?:[-/&'.+^]|–(?=\d)){_LETTER}+)*(?:(?<=s)'|(?<=\b[A-Z])'|\+{{1,2}}(?!\
    S)|[′*](?!\S))?|\S"
)
_NUMBER = re.compile(r"\.?\d[\d,.–-]*[%kKM]?")

# Patterns that few sentences need are compiled when they are first used.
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
    (r"(?i)(?<=[,?] )\(?(?:y/n|yes/no)\b\)?", "yes or no"),
    (r"\b[Nn]o\. of\b", "number of"),
    (rf"(?i)\b({'|'.join(sorted(ABBREVIATIONS - {'fig', 'al'}))})\.(?= )", r"\1"),
    (r" \([$€£]\)", ""),
    (r"(?<![\w-])([A-Z]\d?)-([A-Z]\d?)(?![\w-])", r"\1–\2"),
    # "the smoking-cancer link" names two variables.
    (r"\b([Tt]he \w+)-((?:\w+ ){1,2}(?:association|correlation|link|relationship)\b"
     r"(?! (?:between|of|with)\b))", r"\1–\2"),
]  # fmt: skip
_MAY_NEED_SPELLING = re.compile(r"[^a-zA-Z0-9 ,:]|annot|(?:[sdo]|[rv]e|ca|Ca)nt\b")

_BRACKETED = re.compile(r"\((?:[^()]|\([^()]{0,40}\)){1,160}\)|\[[^][]{1,80}\]")
_BARE_STATISTIC = (
    r",? (?:with |at )?\b([prnNtF](?:\([\d, ]+\))? ?[=<>≤≥≈] ?[-−]?\d*\.?\d+)(?=[,;]|\.?$)"
)
_WORDS_OF_STATISTICS = words_of("""
    r p n t z f b d q β ρ τ χ χ² r² rho tau beta se sd ci or rr hr df to ns s e all both each
    fisher exact wilcoxon pearson spearman kendall chi square squared test value slope
    coefficient odds hazard risk
    ratio confidence interval correlation per and about respectively partial adjusted aor
""")
_ON_A_FIGURE = ("ns", "n.s.", "positively", "negatively", "inversely", "strongly", "weakly")
_POINTER = (
    r"(?i:(?:see )?(?:supplementary )?(?:table|fig\.?|figure|appendix|section) ?\w{1,3})"
    r"|[A-Z][\w-]+(?: et al\.?| (?:and|&) [A-Z][\w-]+)?,? (?:19|20)\d\d[a-z]?"
)
_ITEM_MARK = r"(?:^|(?<=[:;,] )|(?<=and )|(?<=that ))\(?(?:\d{1,2}|[a-h]|[ivx]{1,4})\) (?=[\w$\\])"
_RANGE = re.compile(
    r"\b([A-Za-z]_?)(\d{1,2})(?:, ?\1\d+)?(?:,? ?(?:…|\.\.\.),? ?| to | through |[-–])\1(\d{1,2})\b"
)
_LISTS = ("ariables ", "ariables, ", "ariables: ", "odes ", "odes: ")
_P_VALUE = r"\b[pP](?:-value)? ?([=<>≤≥≈]) ?(\d*\.?\d+(?:e-\d+)?)"


class Token(NamedTuple):
    word: str  # as the rules see it: in lower case, or one of the classes above
    text: str


class Figure(NamedTuple):
    """What figures in brackets say of the clause that they stand in."""

    after: int  # how many tokens come before them
    significant: bool | None
    adjusted: bool
    text: str  # without its brackets


class Tokenizer:
    """Splits sentences, and keeps each quoted or declared name whole, whatever it holds."""

    def __init__(self, declared: Iterable[str] = ()) -> None:
        awkward = sorted(filter(_is_awkward, declared), key=len, reverse=True)
        names = "|".join(re.escape(name).replace(r"\ ", r"\s") for name in awkward)
        known = rf"|(?<![\w-])(?i:{names})(?![\w-]|'s\b)" if names else ""
        self.whole_names = re.compile(f"({QUOTED}{known})")

    def split(self, sentence: str) -> tuple[list[Token], list[Figure]]:
        tokens: list[Token] = []
        figures: list[Figure] = []
        for index, piece in enumerate(self.whole_names.split(sentence)):
            if index % 2:
                tokens.append(Token(NAME, _unquoted(piece)))
                continue
            for text, aside in _around_figures(_spelt_out(piece)):
                tokens += [Token(_word_class(word), word) for word in _words(text)]
                if aside:
                    figures.append(
                        Figure(len(tokens), _significant(aside), _adjusted(aside), aside[1:-1])
                    )
        return _trimmed(tokens), figures


@lru_cache(maxsize=1024)
def _is_awkward(name: str) -> bool:
    """Whether the rules might not take the name in one piece."""
    words = [_word_class(word) for word in _TOKEN.findall(name)]
    if not any(word in (WORD, SYMBOL, ADVERB, POSSESSIVE) for word in words):
        return False  # Nothing but words of the grammar, which would then be lost to it.
    return not {WORD, SYMBOL}.issuperset(words) or len(words) > 5 or _spelt_out(name) != name


def _unquoted(text: str) -> str:
    if text[0] in '"“' and text[-1] in '"”':
        return re.sub(r"\\([\\\"])", r"\1", text[1:-1])
    return text


def _spelt_out(text: str) -> str:
    text = " ".join(text.split())
    if _MAY_NEED_SPELLING.search(text.rstrip(".?")):
        for pattern, replacement in _SPELT_OUT:
            text = re.sub(pattern, replacement, text)
        text = re.sub(_BARE_STATISTIC, r" (\1)", plain_signs(re.sub(_ITEM_MARK, "", text)))
    return _RANGE.sub(_in_full, text, count=10)


def _in_full(names: re.Match[str]) -> str:
    """X1, X2, X3 for "X1, …, X3"."""
    letter, first, last = names[1], int(names[2]), int(names[3])
    is_list = "…" in names[0] or "..." in names[0] or names.string[: names.start()].endswith(_LISTS)
    if not (is_list and first < last):
        return names[0]
    return ", ".join(f"{letter}{number}" for number in range(first, last + 1))


def _words(text: str) -> list[str]:
    if FIXED_PHRASES.search(text):
        text = FIXED_PHRASES.sub(lambda phrase: phrase[0].replace(" ", "_"), text)
        return [FIXED_PHRASES.sub(_with_spaces, word) for word in _TOKEN.findall(text)]
    return _TOKEN.findall(text)


def _with_spaces(phrase: re.Match[str]) -> str:
    return phrase[0].replace("_", " ")


@lru_cache(maxsize=8192)
def _word_class(text: str) -> str:
    word = text.lower()
    if text in ("US", "IT", "WHO"):
        return SYMBOL
    if word in vocabulary() or word in NOTED_WORDS or not re.search(r"[\w%°]", word):
        return word
    if text.lstrip("0").startswith(".0"):  # Is a correlation of 0.03 one or none? It is not read.
        return TINY if text.strip("0.") else "0"
    if _NUMBER.fullmatch(text):
        return NUMBER
    if word.endswith(("'s", "s'")):
        return POSSESSIVE
    if is_symbol(text):
        return SYMBOL
    return ADVERB if is_adverb(word) else WORD


def is_symbol(text: str) -> bool:
    """Whether the text is an abbreviation or a letter: BMI, HbA1c, X2, x."""
    return " " not in text and (len(text) == 1 or not text[1:].islower() or text[-1].isdigit())


def _around_figures(text: str) -> Iterator[tuple[str, str]]:
    """The stretches of text, each with the figures or citation in brackets that end it."""
    start = 0
    for bracketed in _BRACKETED.finditer(text):
        is_argument = text[bracketed.start() - 1 : bracketed.start()].isalnum()
        if not is_argument and all(map(_is_figure, bracketed[0][1:-1].split(";"))):
            yield text[start : bracketed.start()], bracketed[0]
            start = bracketed.end()
    yield text[start:], ""


def _is_figure(text: str) -> bool:
    text = text.strip()
    if re.fullmatch(_POINTER, text) or text.lower() in _ON_A_FIGURE:
        return True
    words = re.findall(r"[^\W\d_]+", text.lower().replace("'s", ""))
    has_number = re.search(r"(?<![^\W\d])(?<!_)\d", text) and not re.search("[⊥∦→←↛|]", text)
    return bool(has_number) and _WORDS_OF_STATISTICS.issuperset(words)


def _significant(figures: str) -> bool | None:
    if re.search(r"\bn\.?s\b", figures, re.IGNORECASE):
        return False
    found = {
        sign not in ">≥" and float(value) <= 0.05 for sign, value in re.findall(_P_VALUE, figures)
    }
    return found.pop() if len(found) == 1 else None


def _adjusted(figures: str) -> bool:
    return bool(re.search("partial|adjusted|aOR", figures, re.IGNORECASE))


def _trimmed(tokens: list[Token]) -> list[Token]:
    """Without the marks that end a sentence, and those that LaTeX's layout leaves behind."""
    while tokens and tokens[-1].word in (".", "!", ";", ","):
        tokens.pop()
    return tokens if any(token.word not in ";,.-—=*_#[]" for token in tokens) else []
