"""A doubtful sentence as an outline: its words, with a number in the place of each likely name.

This guesses freely. It only feeds drafts, which the grammar checks and a person chooses among.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from pcsubq.language.grammar import lexicon
from pcsubq.language.names.spelling import may_be_one, name_key, stems
from pcsubq.language.text.figures import USUAL_LEVEL
from pcsubq.language.text.tokens import INDEX, QUOTED_NAME, Token, tokenize

_LONGEST = 200  # tokens of a sentence

# The words of a paper that are no part of a variable's name.
_PROSE = (
    lexicon.RESERVED
    | lexicon.STUDY_WORDS
    | lexicon.TRENDS
    | lexicon.VAGUE
    | lexicon.ARTICLES
    | lexicon.PREPOSITIONS
    | lexicon.words_of("""
        women men adults children individuals respondents cohort analyses regression regressions
        multivariable multivariate crude bivariate univariate univariable marginal partial overall
        full final adjustment adjust~ account~ accounting conditioning condition controlled
        stratifying stratified stratification strata stratum held holding constant fixed added
        adding including include~ inclusion entered taken taking net show~ shown find finds found
        observe~ seen reveal~ indicate~ confirm~ demonstrate~ detect~ emerge~ exhibit~ display~
        report~ bore measure~ record~ assess~ collect~ examine~ test tested compare~ tend~ turn~
        went go goes came come comes rose fell grew vary~ differ~ difference differences increase~
        decrease~ decline~ track tracked predict~ predictor predictive affect cause influence~
        impact~ led leads drive~ drove raise~ lowers lowered improve~ explain~ persist~ survive~
        disappear~ vanish~ attenuate~ attenuation eliminate~ abolish~ remove~ weaken~ lost drop
        dropped shrank unchanged robust null zero non-significant nonsignificant insignificant
        significance strong stronger weak weaker positive negative inverse modest moderate clear
        detectable discernible residual direct indirect further additional longer first later
        earlier prior subsequent randomised randomized assigned allocated random randomisation
        randomization contrast addition expected known established determined set information carry~
        provide~ offer~ add adds dependence independence apparent evident present absent similar
        initial unconditional design construction reverse pattern gradient connection tied connected
        away up down out accompanied background methods employees students workers users customers
        towns cities hospitals farms
        firms households nurses schools countries working sleeping reporting recording measuring
        mediate~ co-move~ power value conclusion conclusions objective left
    """)
)
_APPOSITION = re.compile(
    r"(§\d+) , (?:measured|assessed|recorded|defined|as|a|an|in|by|however)\b[^,]* ,"
)
_MEASURE_OF = re.compile(r"(?:risk|odds|likelihood|rates?|levels?|incidence|prevalence) of ")


class Outline(NamedTuple):
    """`text` has "§3" for `names[3]`, and "✓" or "✗" for a test that found dependence or none."""

    text: str
    names: list[str]
    known: list[bool]


def likely_names(sentences: Iterable[str], sure: Sequence[str]) -> list[str]:
    """The sure names, and then the phrases that come again in other sentences."""
    counts = Counter(
        phrase
        for sentence in sentences
        for phrase in dict.fromkeys(
            _as_name(run) for is_name, run in _runs(tokenize(sentence).tokens[:_LONGEST]) if is_name
        )
        if not phrase[0].isdigit() and phrase.lower() not in lexicon.SUBGROUPS
    )
    names = list(sure)
    for phrase in sorted(counts, key=lambda phrase: -counts[phrase])[:100]:
        recurs = counts[phrase] > 1 or any(
            other != phrase and stems(other) <= stems(phrase) for other in list(counts)[:100]
        )
        if recurs and not any(may_be_one(phrase, name) for name in names):
            names.append(phrase)
    return names


def outline_of(sentence: str, names: Sequence[str], aliases: Mapping[str, str]) -> Outline:
    tokens, figures = tokenize(sentence)
    marked = list(tokens[:_LONGEST])
    for each in reversed(figures):
        found = each.findings(USUAL_LEVEL)
        mark = "✓" if found == {True} else "✗" if found == {False} else ""
        marked[each.after : each.after] = [Token(mark, mark)] if mark else []
    outline = Outline("", [], [])
    words = []
    for is_name, run in _runs(_without_remarks(marked)):
        if not is_name:
            words += [token.word for token in run]
            continue
        phrase = _as_name(run)
        matches = _matches(aliases.get(phrase, phrase), names)
        for name in matches or [phrase]:
            words.append(f"§{len(outline.names)}")
            outline.names.append(name)
            outline.known.append(bool(matches))
    return outline._replace(text=_APPOSITION.sub(r"\1", " ".join(words)))


def _without_remarks(tokens: Sequence[Token]) -> Iterator[Token]:
    depth = 0
    for token in tokens:
        depth += token.word == "("
        if not depth:
            yield token
        depth -= token.word == ")" and depth > 0


def _runs(tokens: Iterable[Token]) -> Iterator[tuple[bool, list[Token]]]:
    """The tokens in runs, each with whether it may be a name."""
    listed = list(tokens)
    inside = [_may_be_in_a_name(token) for token in listed]
    for index, token in enumerate(listed[1:], start=1):
        inside[index] |= token.word.isdigit() and inside[index - 1]  # "plot 7"
    for index, token in enumerate(listed[1:-1], start=1):
        is_bound = lexicon.is_bound(listed[index - 1].word, token.word)
        following = index + 1 + (listed[index + 1].word == "the" and index + 2 < len(listed))
        if is_bound and inside[index - 1] and inside[following]:
            inside[index:following] = [True] * (following - index)
    for is_name, run in groupby(zip(inside, listed, strict=True), key=lambda pair: pair[0]):
        yield is_name, [token for _, token in run]


def _may_be_in_a_name(token: Token) -> bool:
    if token.word in (QUOTED_NAME, INDEX) or token.text == "A":
        return True
    is_word = any(letter.isalpha() for letter in token.word) and not lexicon.is_adverb(token.word)
    return is_word and token.word not in _PROSE


def _as_name(run: Sequence[Token]) -> str:
    if run[0].text == "A" and len(run) > 1:
        run = run[1:]
    text = " ".join(token.text for token in run)
    text = text[0].lower() + text[1:] if text[1:2].islower() and text.split()[0].istitle() else text
    measure = _MEASURE_OF.match(text)
    return text[measure.end() :].removeprefix("the ") if measure else text


def _matches(phrase: str, names: Sequence[str]) -> list[str]:
    """The names that the phrase holds, in its order; or else the one name that it is nearest to."""
    if same := [name for name in names if name_key(name) == name_key(phrase)]:
        return same[:1]
    here = stems(phrase)
    held = [name for name in names if stems(name) <= here]
    held = [name for name in held if not any(stems(name) < stems(other) for other in held)]
    if len(held) > 1 and not frozenset.intersection(*map(stems, held)):
        words = [stems(word) for word in phrase.split()]
        return sorted(held, key=lambda name: [bool(w & stems(name)) for w in words], reverse=True)
    alike = held or [name for name in names if may_be_one(phrase, name)]
    return sorted(alike, key=lambda name: len(stems(name) ^ here))[:1]
