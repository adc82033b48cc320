"""Texts that give up what every verdict needs: no cycles, faithfulness, an unselected sample."""

import re
from collections.abc import Sequence

from pcsubq.causal.assumptions import Assumption
from pcsubq.language.doubts.doubt import Cause, Unclear, quote
from pcsubq.language.names.spelling import stem
from pcsubq.language.refusals import GIVES_UP
from pcsubq.language.writer import ASSUMPTION_WORDS

# These only explain why a sentence has fitted no wording. They never let one through.
_SIGNS = {
    Assumption.NO_CYCLES: (
        r"feedback (?:loop|cycle|between)|(?:vicious|virtuous) (?:circle|cycle)|\bcyclic\b"
        r"|cycles (?:are|may|can)|bi-?directional|reciprocal|both (?:ways|directions)"
        r"|reinforc\w+ (?:each other|one another)"
    ),
    Assumption.NO_SELECTION: (
        r"selection (?:bias|effect|on)|survivorship|\bwe excluded\b|\bsampled only\b"
        r"|(?:selected|recruited|chosen|sampled) (?:on|because|based)"
        r"|^only [^.]{1,200} were (?:includ|sampl|enrol|recruit)"
    ),
    Assumption.FAITHFULNESS: r"unfaithful|not faithful|\bcancel\w*(?: \w+){0,2} out",
}
_PASSED_OVER = ("a", "aged")
_PICKED_BY = {
    "sex": r"\b(?:wo)?men\b|\b(?:fe)?males?\b|\bgirls|\bboys",
    "gender": r"\b(?:wo)?men\b|\b(?:fe)?males?\b|\bgirls|\bboys",
    "age": r"\bolder\b|\byoung|\belderly",
    "admission": r"\badmitted",
}


def given_up(assumption: Assumption, selected_on: str = "") -> Unclear:
    needed = ASSUMPTION_WORDS[assumption] + (f" on {quote(selected_on)}" if selected_on else "")
    return Unclear(Cause.LOST_ASSUMPTION, GIVES_UP.format(subject="It", assumption=needed))


def lost_assumption(sentence: str) -> Unclear | None:
    text = sentence[:5000].lower()
    return next((given_up(each) for each, signs in _SIGNS.items() if re.search(signs, text)), None)


def check_unselected(population: str, names: Sequence[str]) -> None:
    """Stop at "500 smokers" where smoking is a variable."""
    roots = {
        stem(word)
        for word in re.findall(r"[^\W\d]+", population.lower())
        if word not in _PASSED_OVER
    }
    for name in names:
        picked = _PICKED_BY.get(name.lower())
        is_named = all(any(_are_kin(stem(word), root) for root in roots) for word in name.split())
        if is_named or (picked and re.search(picked, population.lower())):
            raise given_up(Assumption.NO_SELECTION, selected_on=name)


def _are_kin(one: str, other: str) -> bool:
    return one == other or (min(len(one), len(other)) > 4 and one[:6] == other[:6])
