"""Whether a sentence that no wording fits can be set aside: only if it surely says nothing.

It must be free of every word that could state, limit or withdraw a fact. After the first statement
it must also be recognised as procedure or courtesy. Anything else is refused.
"""

import re
from collections.abc import Sequence

from pcsubq.language.doubts.assumptions import check_studied
from pcsubq.language.grammar import lexicon
from pcsubq.language.grammar.clauses import text_of
from pcsubq.language.grammar.lexicon import (
    POPULATIONS,
    PROCEDURE_WORDS,
    RESEARCH_WORDS,
    STUDY_WORDS,
    any_of,
)
from pcsubq.language.names.spelling import spell, stem
from pcsubq.language.text.tokens import NUMBER, Token

_NEVER_IN_AN_AIM = (
    lexicon.NEGATIONS
    | (lexicon.RESTRICTIONS - {"if"})
    | lexicon.REPORTING
    | {"but", "however", "although", "given", "because", "since", "so", "which", ";", "—"}
)
_CONDITIONING = {"adjusting", "adjustment", "controlling", "conditional", "independently", "after"}
_NEVER_SET_ASIDE = (
    _NEVER_IN_AN_AIM
    | lexicon.BEARING
    | lexicon.BELIEFS
    | lexicon.DIRECTIONS
    | (lexicon.HEDGES - {"would"})
    | {"variable", "variables", "factor", "factors", "when", "if"}
    | {"rest", "remaining", "remainder", "continued"}
) - (lexicon.REPORTING - lexicon.BELIEFS | {"so", "older", "younger"})
_RESULTS = {"result", "results", "finding", "findings"}
_ONLY_AT_THE_OPENING = (
    (lexicon.BACK_REFERENCES - {"also"}) | _RESULTS | lexicon.REPORTING | {"older", "younger"}
)
_THE_WORK = STUDY_WORDS | RESEARCH_WORDS | PROCEDURE_WORDS
# Wordings that are harmless as a whole, though a word in them is not.
_NOUNS = (STUDY_WORDS | POPULATIONS | RESEARCH_WORDS | lexicon.UNITS) - _RESULTS
_HARMLESS = any_of(
    rf"(?:this|these|each|both|their) (?:\w+ )?{any_of(*sorted(_NOUNS))}\b",
    r"^this is (?:from|for|my|part of|an? (?:\w+ )?(?:question|exercise|problem|example))\b",
    r"^(?:so )?here (?:is|are)(?: what (?:we|i|the \w+) \w+)?",
    r"^(?:note|background|context|methods?|results?|abstract) :",
    r"(?:further|more) (?:research|work|study|studies|details?)",
    r"(?:figure|fig|table) <number> \w+",
    r"(?:results?|estimates) (?:are shown|(?:was|were) (?:\w+ )?(?:reported|published|presented))",
    r"^(?:all )?variables were (?:standardi[sz]ed|log-transformed)",
    r"^(?:full )?results are in\b|^see\b|appears? in the (?:appendix|supplement)",
    r"these (?:findings|results) have (?:\w+ )?implications",
    r"random sample|standard errors?|significance was set",
    r"as follows|would like|more than <number>|so far|^so\b",
)
# What a study set out to learn is a question, and states nothing.
_LEARN = any_of(
    "examine|study|assess|evaluate|investigate|determine|test|explore|know|understand",
    "(?:find|work|figure) out",
)
_WE = r"(?:we|i|(?:this|the|our) (?:\w+ )?(?:study|paper|team|analysis))"
_AIM = "(?:(?:background|objectives?|aims?|purpose|goal) : )?" + any_of(
    rf"(?:{_WE} (?:aim\w*|sought|want\w*|set out|would like|(?:am|are) trying) )?to {_LEARN}\b",
    rf"(?:our|the|my) (?:aim|goal|objective|purpose) (?:is|was) to {_LEARN}\b",
    rf"{_WE} (?:examine|assesse|investigate|teste?|aske?|explore|wondere?)[ds]? (?:whether|if|how)",
    r"(?:we|i) (?:am|are|were|was) (?:curious|interested in|wondering) (?:whether|if|how)",
)
_ABOUT_ONE_VARIABLE = r"(?:is|are|was|were|remains?|been) (?:very |increasingly )?" + any_of(
    r"(?:common|widespread|costly|expensive|prevalent|rare)\b",
    r"(?:self-reported|binary|continuous|categorical)\b",
    r"an? (?:\w+ ){0,3}(?:headache|problem|concern|issue|burden|challenge|topic|priority)\b",
    r"(?:measured|recorded|assessed|reported|scored|coded|expressed) (?:with|using|by|on|as)\b",
    r"(?:measured|recorded|reported|expressed) in (?!<number>)",
)
_ROUTINE = any_of(
    r"\b(?:figure|fig|table) <number>|sample size|standard errors|significance was set",
    r"(?:data|series) are (?:daily|weekly|monthly|quarterly|annual)|response rate",
    r"(?:median|mean) follow-up|sample (?:is|was) large|analyses were (?:done|run)",
    r"(?:data|numbers|figures) (?:\w+ )?from|followed (?:up|for)",
    r"(?:study|survey) (?:ran|lasted|took place|covered)|^follow-up (?:lasted|was) \S+ \w+s$",
    r"^(?:the|our) (?:sample|data|dataset|panel) (?:covers?|spans?|comprises?) <number> \w+s$",
    r"^the (?:study|survey|sample|cohort) had <number> (?:respondents|participants|subjects)$",
)
_LONGEST = 1000  # characters
_COUNTED = r"<number> (?:[\w-]+ ){0,2}?\w+s\b"  # "62 streams" are not "stream temperature".
_SIGNS = r"[^\w\s<>,.:;?!()'%/&—–-]|\s[<>]\s|\b(?:non|un)-"


def can_set_aside(
    tokens: Sequence[Token], names: Sequence[str], sentence: str, *, is_opening: bool
) -> bool:
    """`is_opening`: nothing has been stated yet, so "this" can't refer back to a statement."""
    text = _plain(tokens)
    if len(text) > _LONGEST or re.search(_SIGNS, text):
        return False
    if aim := re.match(_AIM, text):
        if whom := re.search(r" (?:in|among) .*", text):
            check_studied(whom[0], names, sentence)
        asked = set(text[aim.end() :].split())
        return not (asked & (_NEVER_IN_AN_AIM | _CONDITIONING) or " , and " in text)
    words = set(re.sub(_HARMLESS, "", text).split())
    if words & _NEVER_SET_ASIDE or (words & _ONLY_AT_THE_OPENING and not is_opening):
        return False
    check_studied(text_of(tokens), names, sentence)
    is_description = bool(re.search(_ABOUT_ONE_VARIABLE, text))
    if mentioned := _mentioned(names, tokens, text):
        return len(mentioned) == 1 and is_description
    if is_opening:
        return len(tokens) > 3 or is_about_the_work(tokens)
    # What follows a statement can withdraw it in any words, so here only routine ones will do.
    return is_description or bool(
        PROCEDURE_WORDS.intersection(text.split()) or re.search(_ROUTINE, text)
    )


def is_about_the_work(tokens: Sequence[Token]) -> bool:
    """Whether a word shows the sentence to be about a study, its people or its writing."""
    return any(token.word in _THE_WORK for token in tokens)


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
