"""Names that only one clause has.

No grammar can tell a variable from any other phrase, as in "given the p-value" or "critics contend
sugar". A name that the text lists, quotes or uses again has shown that it is one. A name that it
has just once must be plain.
"""

from collections.abc import Sequence
from itertools import pairwise

from pcsubq.language.doubts.doubt import Cause, Unclear, quote
from pcsubq.language.grammar import lexicon
from pcsubq.language.grammar.clauses import Name
from pcsubq.language.names.mentions import as_variables
from pcsubq.language.names.spelling import is_plural


def check_lone_name(name: Name, sentence: str, *, follows_others: bool) -> None:
    """Stop at "The drug", or "cortisol, the stress hormone, and age", and at a long phrase."""
    listed = as_variables([name.text]) + sentence
    if name.definite and (follows_others or f", the {name.text}," in sentence):
        reason = f"{quote(f'the {name.text}')} may stand for a variable with another name."
        raise Unclear(Cause.UNCLEAR_REFERENCE, reason, listed)
    if name.text.lower() in lexicon.PARTS_OF_THE_DATA:
        reason = f"{quote(name.text)} may say who or when, and be no variable."
        raise Unclear(Cause.SUBGROUP, reason, listed)
    if name.odd or _may_be_a_phrase(name.text.lower().split()):
        reason = f"No other sentence has {quote(name.text)}, and it may be more than a name."
        raise Unclear(Cause.UNKNOWN_NAME, reason, sentence.replace(name.text, quote(name.text), 1))


def check_unused_name(name: Name, sentence: str) -> None:
    """Stop at "365 rows" or "recorded daily" in a list of the variables."""
    first, *rest = name.text.split()
    has_no_noun = not rest or rest[0].endswith("ly") or rest[0] in lexicon.PREPOSITIONS
    if name.odd or first.isdigit() or (lexicon.is_participle(first) and has_no_noun):
        reason = f"{quote(name.text)} may be a remark. If it is a name, quote it."
        raise Unclear(Cause.REMARK, reason, sentence.replace(name.text, quote(name.text), 1))


def stands_apart(names: Sequence[Name], sentence: str) -> Unclear:
    return Unclear(
        Cause.UNKNOWN_NAME,
        "No other sentence has any of its names, so it may be a title or a remark on the study.",
        as_variables([name.text for name in names]) + sentence,
    )


def _may_be_a_phrase(words: Sequence[str]) -> bool:
    """Whether the words may hold a verb, or a restriction such as "in diabetics"."""
    if (words[1:] and words[0] in lexicon.REPORTING) or not lexicon.OF_A_PHRASE.isdisjoint(words):
        return True
    for before, word in pairwise(words):
        if word in lexicon.PREPOSITIONS:
            if not lexicon.is_bound(before, word):
                return True
        elif before not in lexicon.PREPOSITIONS and before not in lexicon.ARTICLES:
            is_a_subject = is_plural(before) and before not in lexicon.PLURAL_MODIFIERS
            if is_a_subject or word in ("the", "an"):
                return True
    return False
