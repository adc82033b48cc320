"""Tests of where in the sentence a rule stands, and costs that settle a choice of readings."""

from collections.abc import Sequence

from pcsubq.language.grammar import lexicon
from pcsubq.language.grammar.interpreter import Matches
from pcsubq.language.grammar.scanners.words import is_plain, passes
from pcsubq.language.text.tokens import NAME

_LONGEST_LATE_SUBJECT = 30


def at_start(words: Sequence[str], at: int) -> Matches:
    return passes(at) if not at or words[at - 1] in (":", ";") else {}


def at_end(words: Sequence[str], at: int) -> Matches:
    return passes(at) if words[at : at + 2] in (("",), (":", "")) else {}


def same_preposition(words: Sequence[str], at: int) -> Matches:
    """One that the sentence has had before: "correlated with B and with C"."""
    is_echo = (
        words[at] in ("with", "of", "to", "from", "on", "upon", "by")
        and words[at] in words[max(0, at - 200) : at]
    )
    return passes(at + 1) if is_echo else {}


def verb_ahead(words: Sequence[str], at: int) -> Matches:
    """No clause starts deep inside a long list of names. This keeps lists from taking n² steps."""
    ahead = words[at : at + _LONGEST_LATE_SUBJECT]
    names = (w in (",", NAME) or (is_plain(w) and w not in lexicon.NOUN_OR_VERB) for w in ahead)
    return {} if ahead.count(",") > 5 and all(names) else passes(at)


def noun_cost(words: Sequence[str], at: int) -> Matches:
    """As a verb, "impact" in "and impact speed" costs what it does in a name: neither wins."""
    return passes(at, words[at] in lexicon.STARTS_NAMES)


def last_resort(words: Sequence[str], at: int) -> Matches:
    return passes(at, 3)
