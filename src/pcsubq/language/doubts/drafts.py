"""Drafts of what a doubtful sentence may mean.

Drafting is the one part of the reader that guesses. No draft is ever taken as read: the grammar
checks it, and then a person chooses it or not.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import product

from pcsubq.causal.statements import Claim, Relation
from pcsubq.language.doubts import cues
from pcsubq.language.doubts.diagnosis import restriction_in
from pcsubq.language.doubts.doubt import Cause, Unclear
from pcsubq.language.doubts.outline import Outline, likely_names, outline_of
from pcsubq.language.doubts.sketch import Guess, Sketch, Topic
from pcsubq.language.meaning.passage import Passage
from pcsubq.language.names.spelling import can_stand_for
from pcsubq.language.writer import write_effect, write_name

_LOOK_BACK = 4  # sentences, for what "this association" may be
_MOST_NAMES = 12  # in a sentence that is sketched
_MOST_SEARCHED = 200  # sentences, for the names that a text has
_LONGEST_DRAFTED = 1_000  # characters

_NO_FINDING = (Cause.CONCLUSION, Cause.QUESTION, Cause.UNCLEAR_CLOSURE)
_CONTRAST = r"(.+?) (causes?|affects?) (.+?)(?:,|,? but|,? and) not (.+?)\.?"
_GUESSES = [
    Guess(known_only, carries, statistical)
    for statistical, carries, known_only in product((False, True), (False, True), (True, False))
]


class Drafter:
    def __init__(self, passage: Passage) -> None:
        self._sentences = [sentence.text for sentence in passage.sentences]
        searched = [
            each for each in self._sentences[:_MOST_SEARCHED] if len(each) < _LONGEST_DRAFTED
        ]
        self._names = likely_names(searched, passage.variables.names)
        self._aliases = dict(_abbreviations(searched)) | passage.variables.aliases

    def drafts(self, index: int, unclear: Unclear) -> Iterator[str]:
        """Drafts of one of the passage's sentences, the likeliest first.

        No draft makes a finding about a part of the data into one about the whole.
        """
        restriction = restriction_in(self._sentences[index])
        if restriction is None:
            yield from self._drafts(index, unclear)
        elif restriction["ends"] is not None:
            for draft in self._drafts(index, unclear):
                yield f"The findings are about {restriction['part']}. {capitalised(draft)}"

    def _drafts(self, index: int, unclear: Unclear) -> Iterator[str]:
        sentence = self._sentences[index]
        if unclear.cause in _NO_FINDING or len(sentence) > _LONGEST_DRAFTED or sentence[0] == "|":
            return
        if unclear.cause is Cause.COMMENT:
            yield sentence.lstrip("#% ")
            return
        if contrast := re.fullmatch(_CONTRAST, sentence):
            cause, verb, effect, other = contrast.groups()
            yield f"{cause}, but not {other}, {verb} {effect}."
            yield f"{cause} {verb} {effect}. {cause} does not {verb.rstrip('s')} {other}."
            return
        topic = Topic()
        for earlier in self._sentences[max(0, index - _LOOK_BACK) : index]:
            topic = Sketch(self._outline(earlier), topic, Guess()).topic
        if unclear.cause is Cause.UNCLEAR_REFERENCE:
            yield from self._without_it(index)
        yield from self._trimmed(sentence)
        outline = self._outline(sentence)
        for guess in _GUESSES:
            if sentences := Sketch(outline, topic, guess).sentences:
                yield " ".join(map(capitalised, dict.fromkeys(sentences)))
        if unclear.cause is Cause.UNCLEAR_CONDITION:
            yield f"{sentence.rstrip('.')} (unconditionally)."

    def _trimmed(self, sentence: str) -> Iterator[str]:
        """The sentence without a remark, an opening or an ending that holds no finding."""
        leads = list(re.finditer(r"(?:[,:]| that) ", sentence))[:2]
        cuts = [
            *(remark.span() for remark in re.finditer(r" \([^()]*\)", sentence)),
            *((0, lead.end()) for lead in leads),
            *(
                last.span()
                for last in re.finditer(r", [^,]*[^,.]", sentence)
                if last.end() >= len(sentence) - 1
            ),
        ]
        for start, end in cuts:
            cut = self._outline(sentence[start:end].strip(" ()"))
            if not (any(cut.known) or cues.PART_OF_A_FINDING.search(cut.text)):
                yield sentence[:start] + sentence[end:]

    def _outline(self, sentence: str) -> Outline:
        outline = outline_of(sentence[:_LONGEST_DRAFTED], self._names, self._aliases)
        return outline if len(outline.names) <= _MOST_NAMES else Outline("", [], [])

    def _without_it(self, index: int) -> Iterator[str]:
        """The sentence with each name that "it" may stand for."""
        sentence = self._sentences[index]
        if it := re.search(r"\b[Ii]t\b", sentence):
            before, after = sentence[: it.start()], sentence[it.end() :]
            nearby = self._outline(before).names or self._outline(self._sentences[index - 1]).names
            yield from (before + write_name(name) + after for name in nearby)


def question_drafts(text: str, names: Sequence[str]) -> Iterator[str]:
    """Claims about the two variables that a hypothesis seems to name."""
    outline = outline_of(text, names, {})
    known = (name for name, is_known in zip(outline.names, outline.known, strict=True) if is_known)
    if len(found := list(dict.fromkeys(known))) != 2:
        return
    is_passive = re.search(r"\b(?:by|from|due to|result of) §\d+\W*$", outline.text)
    a, b = found[::-1] if is_passive else found
    nearest = [each for each, words in cues.RELATIONS.items() if re.search(words, text.lower())]
    negated = bool(cues.DENIAL.search(outline.text)) and not text.endswith("?")
    for relation in (*nearest[:1], Relation.CAUSE, Relation.DIRECT_CAUSE):
        yield write_effect(Claim(relation, a, b, negated))


def capitalised(draft: str) -> str:
    """Each sentence with a capital, but not a symbol or a graph's node, where that would count."""
    if "{" in draft:
        return draft
    return re.sub(r"(?:^|(?<=\. ))[a-z](?=[a-z-]{2,} )", lambda first: first[0].upper(), draft)


def _abbreviations(sentences: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Each "BMI" in brackets, with the fewest words before it that it can stand for."""
    for sentence in sentences:
        for found in re.finditer(r" \(([A-Z]\w{1,5})\)", sentence):
            words = sentence[: found.start()].split()[-5:]
            names = (" ".join(words[start:]) for start in reversed(range(len(words))))
            if name := next((each for each in names if can_stand_for(found[1], each)), None):
                yield found[1], name
