"""Why a sentence fits no wording.

The grammar has refused the sentence already, so nothing here can let one through. A cause is named
only by words that are in the sentence itself, outside its figures and its quoted names.
"""

import re

from pcsubq.language.doubts.assumptions import lost_assumption
from pcsubq.language.doubts.doubt import Cause, Unclear, quote
from pcsubq.language.grammar import lexicon
from pcsubq.language.grammar.scanners import KnownNames
from pcsubq.language.meaning.layout import parse
from pcsubq.language.text.sentences import Sentence
from pcsubq.language.text.tokens import tokenize

_ANALYSES = r"model|models|analysis|analyses|regression|regressions"
_PARTS = "|".join(sorted(lexicon.SUBGROUPS - lexicon.words_of(_ANALYSES.replace("|", " "))))

# The first that is found is the cause. Each reason follows the words that were found.
_SIGNS = [
    (
        Cause.GAP_IN_KNOWLEDGE,
        r"(?:not|never)(?: yet)?(?: been)? (?:known|shown|established|prove[nd]|tested|clear)"
        r"|no (?:known|proven|proof|evidence|study)|unknown|unclear|need not|not necessarily"
        r"|not rule out|not be ruled out|nobody has shown",
        "is about what is known. The relation may still hold, or not.",
    ),
    (
        Cause.HEDGE,
        rf"(?:{'|'.join(sorted(lexicon.HEDGES))}|whether|claims? that|expected"
        r"|can(?! not| rule| exclude| be ruled))",
        "hedges it, so it states no fact.",
    ),
    (
        Cause.UNCLEAR_CONDITION,
        rf"(?:adjusted|multivaria\w+|full|final|this) (?:\w+ )?(?:{_ANALYSES})(?! \w+ for)"
        r"|independently (?:associated|predict\w*|related)|independent predictor"
        r"|(?:after|on) (?:\w+ )?adjustment(?! for)",
        "implies a condition, and does not say which.",
    ),
    (
        Cause.SUBGROUP,
        rf"only (?:in|among|for|when|if)|(?:in|among|for) \w+ only|unless|except (?:in|when|for)"
        rf"|(?:in|among|during|at) (?:the )?(?:{_PARTS})(?<!data)(?<!study)(?<!cohort)(?<!sample)"
        r"(?<!baseline)(?<!turn)(?<!follow-up)(?! with the same)"
        r"|(?:if|when) \w+ (?:is (?:high|low)|=)",
        "restricts it, and a statement must hold for the whole population.",
    ),
    (
        Cause.SIGN_OR_SIZE,
        r"(?:more|less) (?:\w+ ){0,6}than|(?:stronger|weaker) (?:\w+ ){0,6}than|main cause",
        "compares sizes, and a causal graph has none.",
    ),
    (
        Cause.NO_WORDING,
        "|".join(sorted(lexicon.HIDDEN)),
        'is read in these forms: "There may be hidden common causes.", "There are no hidden common '
        'causes.", "U is unobserved." and, for a hidden cause of A and B, "A <-> B."',
    ),
]


def diagnosis(sentence: str, *, is_premise: bool = True) -> Unclear:
    def is_read(text: str) -> bool:
        rule = "SENTENCE" if is_premise else "QUESTION"
        return not parse(Sentence(text, (0, 0)), KnownNames(), rule).unclear

    if lost := lost_assumption(sentence):
        return lost
    if sentence.startswith("#"):
        return Unclear(Cause.COMMENT, "It is a comment or a heading, which may or may not count.")
    if is_premise and sentence.endswith("?"):
        return Unclear(Cause.QUESTION, "It asks, and a premise states. Give it as the hypothesis.")
    words = " ".join(token.word for token in tokenize(sentence).tokens[:500])
    for cause, pattern, reason in _SIGNS:
        if found := re.search(rf"(?<![\w-])(?:{pattern})(?![\w-])", words):
            return Unclear(cause, f"{quote(found[0])} {reason}")
    if (remark := re.search(r" \(([^()]+)\)", sentence)) and is_read(
        sentence.replace(remark[0], "")
    ):
        return Unclear(Cause.REMARK, f"{quote(remark[1])} in brackets may withdraw or restrict it.")
    if sentence.endswith(":"):
        return Unclear(
            Cause.REMARK, "It is a heading that may change what the lines below it mean."
        )
    return Unclear(Cause.NO_WORDING, "It fits no wording that the reader knows.")
