"""Takes off what only decorates an answer: Markdown, LaTeX, bullets, the shape of an arrow."""

import re
from collections.abc import Iterable
from functools import lru_cache

# Each variable's name is swapped for one private-use character, so its signs can't be misread.
_FIRST_SLOT = 0xF0000
SLOT = "[\U000f0000-\U000ffffd]"

_STYLED = re.compile(
    r"\\(?:text(?:bf|it|tt|rm)?|math(?:bf|rm|it|tt|sf)|operatorname)\s*\{((?:[^{}]|\{[^{}]*\})*)\}"
)
_BOXED = re.compile(r"\\boxed\s*\{((?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*)\}")
_LINE_BREAK = re.compile(r"\\\\(?:\[\w+\])?|<br\s*/?>|\r\n?")
_MARKUP = re.compile(
    r"""^[ ]*```\w*[ ]*$ | </?(?:answer|b|i|strong|em|code)> | [`$✓✔✅\ufe0f] | \*+
      | (?<![\w\U000f0000-\U000ffffd])_+ | (?<!_)_++(?![\w\U000f0000-\U000ffffd])
      | \\(?:begin|end)\{\w+\*?\}(?:\{[lcr|]+\})?
      | \\(?:q?quad|left|right|[bB]igg?[lr]?|hline)(?![a-z])
      | \\[()\[\],;:! ] | \\(?=[{}]) | (?<!~)~(?!~)""",
    re.VERBOSE | re.MULTILINE,
)
_RULE = re.compile(r"^(?=.*?[-=_─]{3})[-=_─ |:]++$", re.MULTILINE)
_BULLET = re.compile(r"^ *(?:(?:[-+•◦·–—>]|#+|\d{1,3}[.)]) +)+(?=\S)", re.MULTILINE)
_SIGNS = {
    "↔": r"<[-–—=]+>|[⟷⇔]|\\(?:long)?leftrightarrow",
    "→": r"[-–—]+>|=>|[⟶⇒➔➝➜➡]|\\(?:long)?[rR]ightarrow|\\to\b",
    "←": r"<[-–—]+|[⟵⬅]|\\(?:long)?leftarrow|\\gets\b",
    "—": r"[–—−]+|(?<![a-z])-+|-+(?![a-z])",
    "∅": r"\\(?:emptyset|varnothing)|Ø",
}
_SIGN = re.compile("|".join(f"({pattern})" for pattern in _SIGNS.values()))

# Models sign off with these, and they say nothing about the answer.
_COURTESY = re.compile(
    r"(?:(?:i )?hope (?:this|that|it) (?:helps|is correct)"
    r"|(?:please )?(?:let me know if|feel free to|would you like|do you want|want me to|"
    r"if you(?:['’]d| would) like|happy to)\b[^.!?\n]{0,200}+)[.!?]?[ \U0001f300-\U0001faff]*\Z",
    re.IGNORECASE,
)
# Words with which a model takes an answer back, or stops short of standing by it.
_DOUBT = re.compile(
    r"\b(?:wait|actually|hmm+|oops|sorry|correction|correct(?:ed|ing)|mistake|error|wrong|typo|"
    r"scratch|ignore|disregard|re-?(?:check|consider|vis|think)\w*|second thought|meant?|instead|"
    r"rather|swap\w*|flip\w*|opposite|chang\w+|should|but|however|though|although|unless|except|"
    r"if|assuming|depend(?:s|ing)|otherwise|alternatively|maybe|perhaps|probably|possibly|likely|"
    r"guess|unsure|sure|think|answer)\b|[?…]|\.\.\.|~~",
    re.IGNORECASE,
)


class NotRead(Exception):
    """Something is left over that could be a part of the answer, or could change one."""


def undecorated(text: str, *, numbered: bool = True) -> str:
    """The text without markup, and with one sign for each kind of edge.

    Unless `numbered` lists are expected, "1." at the start of a line is kept: it may be the answer.
    """
    text = _STYLED.sub(r" \1 ", _STYLED.sub(r" \1 ", text))
    text = _BOXED.sub(r" answer: \1 ", _LINE_BREAK.sub("\n", text))
    text = _RULE.sub("", _MARKUP.sub(" ", re.sub(r"[^\S\n]", " ", text)))
    text = _BULLET.sub(lambda bullet: "" if numbered else re.sub(r"^\W+", "", bullet[0]), text)
    signs = list(_SIGNS)
    text = _SIGN.sub(lambda sign: signs[(sign.lastindex or 1) - 1], text)
    text = "\n".join(filter(None, (" ".join(line.split()) for line in text.splitlines())))
    return _COURTESY.sub("", text).strip()


def raises_doubt(remark: str) -> bool:
    """Whether a remark after an answer could be taking it back."""
    return bool(_DOUBT.search(remark))


class Names:
    """Finds a problem's variables in a model's text, in any letter case that is unambiguous."""

    def __init__(self, variables: tuple[str, ...], phrases: Iterable[str] = ()) -> None:
        """`phrases` are left alone even if they hold a name, as "common child" does "child"."""
        self._variables = variables
        self._slots = {name: chr(_FIRST_SLOT + place) for place, name in enumerate(variables)}
        self._loose: dict[str, str] = {}
        for name, slot in self._slots.items():
            self._loose[_loosely(name)] = "?" if _loosely(name) in self._loose else slot
        longest_first = sorted({*variables, *phrases}, key=len, reverse=True)
        spellings = "|".join(map(_spellings, longest_first)) or "(?!)"
        self._pattern = re.compile(rf"(?<![^\W_])(?<!\\)(?:{spellings})(?![^\W_])")

    def hide(self, text: str) -> str:
        """The undecorated text, with a slot in the place of each name."""
        return undecorated(self._pattern.sub(self._slot, re.sub(SLOT, "?", text)))

    def reveal(self, slots: str) -> list[str]:
        """The names in a piece of hidden text, in order."""
        return [self._variables[ord(slot) - _FIRST_SLOT] for slot in re.findall(SLOT, slots)]

    def _slot(self, found: re.Match[str]) -> str:
        return self._slots.get(found[0]) or self._loose.get(_loosely(found[0]), found[0])


@lru_cache(maxsize=64)
def names_in(variables: tuple[str, ...], phrases: tuple[str, ...] = ()) -> Names:
    return Names(variables, phrases)


def _loosely(name: str) -> str:
    return re.sub(r"(?:\\?[ _])+", " ", name.casefold())


def _spellings(name: str) -> str:
    loose = r"(?:\\?[ _])+".join(map(re.escape, re.split("[ _]+", name)))
    # "a" and "no" are words as well as names, so before another word their case must be right.
    return f"{re.escape(name)}|(?i:{loose})" + "(?! [a-z])" * (len(name) < 3)
