"""Whether a sentence that no wording fits can be set aside: only if it surely says nothing.

It must be recognised as scene-setting, procedure or courtesy, and also be free of every word that
could state, limit or withdraw a fact. Anything else is refused.
"""

import re
from collections.abc import Sequence

from pcsubq.language import lexicon
from pcsubq.language.assumptions import check_unselected
from pcsubq.language.lexicon import POPULATIONS, PROCEDURE_WORDS, RESEARCH_WORDS, STUDY_WORDS
from pcsubq.language.spelling import spell, stem
from pcsubq.language.tokens import NUMBER, Token

_NEVER_IN_AN_AIM = (
    lexicon.NEGATIONS
    | (lexicon.RESTRICTIONS - {"if"})
    | lexicon.REPORTING
    | {"but", "however", "although", "given", "because", "since", "so", "which", ";", "—"}
)
_NEVER_SET_ASIDE = (
    _NEVER_IN_AN_AIM
    | lexicon.BEARING
    | lexicon.BELIEFS
    | lexicon.DIRECTIONS
    | lexicon.REPORTING
    | (lexicon.HEDGES - {"would"})
    | {"variable", "variables", "factor", "factors", "when", "if"}
) - {"so", "older", "younger"}
_ONLY_AT_THE_OPENING = lexicon.BACK_REFERENCES - {"also"} | {"older", "younger"}
_THE_WORK = STUDY_WORDS | RESEARCH_WORDS | PROCEDURE_WORDS
# Wordings that are harmless as a whole, though a word in them is not.
_HARMLESS = (
    r"(?:this|these|each|both|their) (?:\w+ )?(?:"
    + "|".join(sorted(STUDY_WORDS | POPULATIONS | RESEARCH_WORDS))
    + r"|week|month|year|quarter|morning)\b(?<!finding)(?<!findings)(?<!result)(?<!results)"
    r"|^this is (?:from|for|my|part of|an? (?:\w+ )?(?:question|exercise|problem|example))\b"
    r"|random sample|(?:further|more) (?:research|work|study|studies|details?)|as follows"
    r"|^(?:so )?here (?:is|are)(?: what (?:we|i|the \w+) \w+)?|would like|more than <number>|so far"
    r"|standard errors?|^so\b|^(?:note|background|context|methods?|results?|abstract) :"
)
# What a study set out to learn is a question, and states nothing.
_AIM = (
    r"(?:(?:background|objectives?|aims?|purpose|goal) : )?(?:"
    r"(?:(?:we|i|(?:this|the|our) (?:\w+ )?(?:study|paper|team|analysis)) "
    r"(?:aim\w*|sought|want\w*|set out|would like|(?:am|are) trying) |(?:our|the|my) \w+ (?:is|was) )?"
    r"to (?:examine|study|assess|evaluate|investigate|determine|test|explore|know|understand|(?:find|work|figure) out)"
    r"|(?:we|i|this \w+) (?:examine|assesse|investigate|teste?|aske?|explore|wondere?)[ds]? (?:whether|if|how)"
    r"|(?:we|i) (?:am|are|were|was) (?:curious|interested in|wondering) (?:whether|if|how)"
    r")\b"
)
_ABOUT_ONE_VARIABLE = (
    r"(?:is|are|was|were|remains?) (?:very |increasingly )?(?:common|widespread|costly|expensive|prevalent|rare"
    r"|an? (?:\w+ ){1,3}(?:problem|concern|issue|burden|challenge|topic|priority)|self-reported|binary|continuous|categorical"
    r"|(?:measured|recorded|assessed|reported|scored|coded|expressed) (?:in|with|using|by|on|as))\b"
)
_COUNTED = r"<number> (?:[\w-]+ ){0,2}?\w+s\b"  # "62 streams" are not "stream temperature".
_SIGNS = r"[^\w\s<>,.:;?!()'%/&—–-]|\s[<>]\s|\b(?:non|un)-"


def can_set_aside(
    tokens: Sequence[Token], names: Sequence[str], sentence: str, *, is_opening: bool
) -> bool:
    """`is_opening`: nothing has been stated yet, so "this" can't refer back to a statement."""
    text = _plain(tokens)
    if re.search(_SIGNS, text):
        return False
    if aim := re.match(_AIM, text):
        return _NEVER_IN_AN_AIM.isdisjoint(text[aim.end() :].split()) and " , and " not in text
    words = set(re.sub(_HARMLESS, "", text).split())
    if words & _NEVER_SET_ASIDE or (words & _ONLY_AT_THE_OPENING and not is_opening):
        return False
    if mentioned := _mentioned(names, tokens, text):
        return len(mentioned) == 1 and bool(re.search(_ABOUT_ONE_VARIABLE, text))
    check_unselected(text, names, sentence)
    return True


def is_about_the_work(tokens: Sequence[Token]) -> bool:
    """Whether the words show themselves to be about a study, its people or its writing."""
    text = _plain(tokens)
    is_known_form = re.search(f"{_AIM}|{_ABOUT_ONE_VARIABLE}", text)
    return bool(is_known_form) or not _THE_WORK.isdisjoint(text.split())


def _plain(tokens: Sequence[Token]) -> str:
    return " ".join(NUMBER if token.word == NUMBER else token.text.lower() for token in tokens)


def _mentioned(names: Sequence[str], tokens: Sequence[Token], text: str) -> list[str]:
    """The names with a word in the text. "Students" alone is no mention of "student debt"."""
    typed = {token.text for token in tokens[tokens[0].word == "a" :]}
    stems = {stem(word) for word in spell(text).core}
    uncounted = spell(re.sub(_COUNTED, "", text) or text).core
    telling = {stem(word) for word in uncounted - POPULATIONS - STUDY_WORDS - lexicon.UNITS}

    def is_there(name: str) -> bool:
        own = spell(name).stems
        return name in typed if len(name) < 3 else own <= stems or not own.isdisjoint(telling)

    return list(filter(is_there, names))
