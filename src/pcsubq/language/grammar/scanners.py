"""The rules that are written in Python: names, numbers and other words of the user's own.

A word in a name has a cost, so the reading in which the grammar accounts for most words wins.
"""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache, partial
from itertools import pairwise

from pcsubq.language.grammar import lexicon
from pcsubq.language.grammar.parser import EMPTY, NOTHING, Match, Matches, Scanner
from pcsubq.language.text.tokens import INDEX, QUOTED_NAME, Token, tokenize

LONGEST_NAME = 7  # words, unless it is listed or quoted
_LONGEST_LISTED_NAME = 12

_WORD, _ODD_WORD = 2, 20  # what each costs a name
_NUMBER = re.compile(r"(?:\d{1,3}(?:,\d{3})+|\d{1,12})(?:\.\d+)?%?|\.\d+")
_NEVER_IN_A_NAME = lexicon.words_of("is are was were correlated independent causes")
_READ_ANEW = lexicon.REPORTING | lexicon.TRENDS  # names of one word that differ once they are known


class KnownNames:
    """Names that are matched whole, whatever words they hold."""

    def __init__(self, names: Iterable[str] = ()) -> None:
        self.by_first_word: dict[str, list[tuple[tuple[str, ...], str]]] = {}
        self._names = tuple(names)
        for name in self._names:
            words = tuple(token.word for token in tokenize(name).tokens)
            # A name of nothing but grammar would take its words from every sentence.
            if any(_is_plain(word) and word not in lexicon.PREPOSITIONS for word in words):
                self.by_first_word.setdefault(words[0], []).append((words, name))
        self._hash = hash(self._names)

    def including(self, names: Sequence[str]) -> "KnownNames":
        """With these too. It is itself where knowing them would change no reading."""
        new = set(names).difference(self._names)
        if all(each.isalnum() and each.lower() not in _READ_ANEW for each in new):
            return self
        return KnownNames(dict.fromkeys([*self._names, *names]))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, KnownNames) and self._names == other._names

    def __hash__(self) -> int:
        return self._hash


def scanners(tokens: Sequence[Token], known: KnownNames) -> dict[str, Scanner]:
    return {
        "NAME": partial(_name, tokens, known),
        "LISTED_NAME": partial(_listed_name, tokens),
        "SYMBOL": partial(_symbol, tokens),
        "WORD": partial(_word, tokens),
        "NUMBER": partial(_number, tokens),
        "UNIT": lambda at: {at + 1: EMPTY} if _word_at(tokens, at) in lexicon.UNITS else NOTHING,
        "TREND": partial(_trend, tokens),
        "START": lambda at: {at: EMPTY} if not at or tokens[at - 1].word in ";:" else NOTHING,
        "RARELY": lambda at: {at: Match(1, ((),))},
        "END": lambda at: {at: EMPTY} if at == len(tokens) else NOTHING,
    }


def is_symbol(text: str) -> bool:
    """Whether the text is a letter or an abbreviation: x, BMI, HbA1c, X2."""
    return " " not in text and (len(text) == 1 or not text[1:].islower() or text[-1].isdigit())


def _word_at(tokens: Sequence[Token], at: int) -> str:
    return tokens[at].word if at < len(tokens) else ""


def _is_word(word: str) -> bool:
    return word[:1].isalnum() or word[:1] in ("_", "%", "°") or word.startswith("<i")


@lru_cache(maxsize=8192)
def _is_plain(word: str) -> bool:
    return _is_word(word) and word not in lexicon.RESERVED and not lexicon.is_adverb(word)


def _found(cost: int, **fields: object) -> Match:
    return Match(cost, (tuple(fields.items()),))


def _spelt(tokens: Sequence[Token]) -> str:
    """The name as typed. An index clings to a symbol, as in "X(t)", and stands off from a word."""
    text = tokens[0].text
    for before, token in pairwise(tokens):
        text += token.text if token.word == INDEX and is_symbol(before.text) else f" {token.text}"
    return text


def _name(tokens: Sequence[Token], known: KnownNames, at: int) -> Matches:
    first = _word_at(tokens, at)
    if first == QUOTED_NAME:
        return {at + 1: _found(0, text=tokens[at].text, quoted=True)}
    found = dict(_unlisted_name(tokens, at)) if _is_word(first) else {}
    for words, name in known.by_first_word.get(first, ()):
        end = at + len(words)
        if tuple(token.word for token in tokens[at:end]) == words:
            typed = _spelt(tokens[at:end])
            is_respelt = typed.lower() != name.lower() and INDEX not in words
            found[end] = _found(-len(words), text=name if is_respelt else typed)
    return found


def _unlisted_name(tokens: Sequence[Token], start: int) -> Iterable[tuple[int, Match]]:
    words = [token.word for token in tokens[start : start + LONGEST_NAME + 1]]
    if not words or words[0] in (*lexicon.PREPOSITIONS, "the", "an", INDEX):
        return
    if words[0] == "%" and not start and words[1:2] != ["of"]:
        return  # LaTeX's comment
    if _trend(tokens, start) and len(words) > 1 and _is_plain(words[1]):
        return
    cost, loose = 0, False
    for index, word in enumerate(words[:LONGEST_NAME]):
        before = words[index - 1] if index else ""
        is_fixed = not lexicon.FIXED_PHRASES.isdisjoint(
            [(before, word), (word, *words[index + 1 :][:1])]
        )
        if not (is_fixed or _is_plain(word)) or (loose and _restricts(tokens[start + index])):
            return
        if index and _breaks_a_name(words, index):
            return
        if word in lexicon.PREPOSITIONS:
            is_bound = lexicon.is_bound(before, word)
            if not is_bound and word in ("with", "by", "during"):
                return
            cost, loose = cost + (-1 if is_bound else _WORD), not is_bound
            continue
        cost += 0 if word in lexicon.NOUN_OR_VERB or is_fixed else _WORD
        is_article = word in lexicon.ARTICLES and index and tokens[start + index].text != "A"
        if not is_article and not all(map(_NUMBER.fullmatch, words[: index + 1])):
            yield start + index + 1, _found(cost, text=_spelt(tokens[start : start + index + 1]))


def _restricts(token: Token) -> bool:
    """Whether, after "in" or "for", the word picks out part of the data: women, 2019, France."""
    return token.word in lexicon.SUBGROUPS or token.text[0].isdigit() or token.text[0].isupper()


def _breaks_a_name(words: Sequence[str], index: int) -> bool:
    before, word = words[index - 1], words[index]
    if before == INDEX or (len(before) == len(word) == 1 and word.isalpha()):
        return True  # "C D" is two names.
    if (before, word) in lexicon.NO_NAMES:
        return True
    if before == "i" and word.isalpha():
        return index == 1 or word in lexicon.REPORTING  # "I heard", but not "type I diabetes"
    if word in ("the", "an"):
        return before not in lexicon.PREPOSITIONS and not before.endswith("ing")
    if word in lexicon.PREPOSITIONS:
        return False
    # "A" is an article before a word, as in "a drug", and a name alone or before an index.
    return (
        index == 1
        and before == "a"
        and word != INDEX
        and (before, word) not in lexicon.FIXED_PHRASES
    ) or (
        before in lexicon.REPORTING
        and (index > 1 or (before in lexicon.NOUN_OR_VERB and before.endswith("s")))
    )


def _listed_name(tokens: Sequence[Token], start: int) -> Matches:
    """A name with words of the grammar in it, which a list's own punctuation marks off."""
    found = {}
    for end in range(start + 1, min(len(tokens), start + _LONGEST_LISTED_NAME) + 1):
        word = tokens[end - 1].word
        if not _is_word(word) or word in _NEVER_IN_A_NAME or tokens[start].word in ("and", "the"):
            break
        if word != "and" and any(_is_plain(token.word) for token in tokens[start:end]):
            found[end] = _found(_ODD_WORD * (end - start), text=_spelt(tokens[start:end]), odd=True)
    return found


def _symbol(tokens: Sequence[Token], at: int) -> Matches:
    word = _word_at(tokens, at)
    fits = word[:1].isalpha() and _is_plain(word) and is_symbol(tokens[at].text)
    return {at + 1: EMPTY} if fits else NOTHING


def _word(tokens: Sequence[Token], at: int) -> Matches:
    word = _word_at(tokens, at)
    is_grammar = word in lexicon.PREPOSITIONS or word in lexicon.ARTICLES or word == INDEX
    fits = _is_plain(word) and not is_grammar
    return {at + 1: _found(_WORD + 1)} if fits else NOTHING


def _number(tokens: Sequence[Token], at: int) -> Matches:
    word = _word_at(tokens, at)
    return {at + 1: EMPTY} if word in lexicon.NUMBER_WORDS or _NUMBER.fullmatch(word) else NOTHING


def _trend(tokens: Sequence[Token], at: int) -> Matches:
    word = _word_at(tokens, at)
    if word not in lexicon.TRENDS or (word, _word_at(tokens, at + 1)) in lexicon.FIXED_PHRASES:
        return NOTHING
    if word == "lower" and _word_at(tokens, at + 1) in lexicon.HAVE_A_LOWER_PART:
        return NOTHING
    return {at + 1: _found(0, trend=word)}
