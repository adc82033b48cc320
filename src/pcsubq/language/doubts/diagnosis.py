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
_RESTRICTION = (
    r"only (?:in|among|for|when|if)|(?:in|among|for) \w+ only|unless|except (?:in|when|for)"
    r"|(?<!measured )(?<!recorded )"
    rf"(?:in|among|during|at) (?:the )?(?P<part>{_PARTS}|[A-Z][a-z]+|(?:19|20)\d\d)"
    r"(?<!data)(?<!study)(?<!cohort)(?<!sample)(?<!baseline)(?<!turn)(?<!follow-up)(?<!Table)(?<!Figure)"
    r"(?! with the same)(?P<ends>(?= ,|$))?"
    r"|(?:if|when) \w+ (?:is (?:high|low)|=)"
)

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
        _RESTRICTION,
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
    if sentence.startswith(("#", "%")):
        return Unclear(Cause.COMMENT, "It is a comment or a heading, which may or may not count.")
    if sentence.startswith("|"):
        return Unclear(Cause.NO_WORDING, "It is a table. Give each of its rows as a sentence.")
    if is_premise and sentence.endswith("?"):
        return Unclear(Cause.QUESTION, "It asks, and a premise states. Give it as the hypothesis.")
    for cause, pattern, reason in _SIGNS:
        if found := _search(pattern, sentence):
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


def restriction_in(sentence: str) -> re.Match[str] | None:
    """The words that keep it to a part of the data.

    Where they only name that part, and in full, the groups `part` and `ends` have matched.
    """
    return _search(_RESTRICTION, sentence)


def _search(pattern: str, sentence: str) -> re.Match[str] | None:
    tokens = tokenize(sentence).tokens[:500]
    # A capital after the first word marks a place, as in "in France".
    words = " ".join(
        token.text if index and token.text.istitle() else token.word
        for index, token in enumerate(tokens)
    )
    return re.search(rf"(?<![\w-])(?:{pattern})(?![\w-])", words)
