"""A guess at what an outline says, clause by clause, in the plainest wordings."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, product

from pcsubq.causal.statements import Claim, Relation
from pcsubq.language.doubts import cues
from pcsubq.language.doubts.outline import Outline
from pcsubq.language.meaning.references import Names, Pair
from pcsubq.language.names.spelling import is_plural
from pcsubq.language.writer import join_names, write_effect, write_name


@dataclass(frozen=True)
class Topic:
    """The association that was last spoken of."""

    xs: Names = ()
    ys: Names = ()
    pairs: tuple[Pair, ...] = ()
    given: Names = ()
    independent: bool = False


@dataclass(frozen=True)
class Guess:
    """One way to settle what a sentence leaves open."""

    known_only: bool = True  # Phrases that no other sentence has are passed over.
    carries: bool = False  # The last condition still holds, or a new one adds to it.
    statistical: bool = False  # "Had no effect on" reports a test.


class Sketch:
    """`sentences` say what the outline may mean, and `topic` is what it spoke of last."""

    def __init__(self, outline: Outline, topic: Topic, guess: Guess) -> None:
        self.sentences: list[str] = []
        self.topic = topic
        self._outline, self._guess = outline, guess
        self._known_only = guess.known_only
        # Each condition gives way to a "¶" and its number, so that its names are no clause's.
        text = outline.text
        conditions = list(cues.CONDITION.finditer(cues.BEFORE_A_SUBJECT.sub("|", text)))
        for index, found in reversed(list(enumerate(conditions))):
            text = f"{text[: found.start()]}¶{index}{text[found.end() :]}"
        opening: Names = ()
        for clause in _clauses(text):
            own = [conditions[int(index)] for index in re.findall(r"¶(\d+)", clause)]
            given = tuple(name for each in own for name in self._held(each))
            if re.match(r" ?§\d+ ", clause) and not self._names(clause.split()[0]):
                self._known_only = False  # Its subject is new, and can't be passed over.
            if not given and not cues.MARGINAL.search(clause):
                given = opening or (self.topic.given if guess.carries else ())
            if re.match(r"[^§]*¶", clause) and not (guess.carries and self.sentences):
                opening = given
            self.sentences += self._knowledge(clause) or self._association(clause, given)

    def _names(self, text: str, *, new_too: bool = False) -> Names:
        _, names, known = self._outline
        places = map(int, re.findall(r"§(\d+)", text))
        wanted = (names[at] for at in places if known[at] or new_too or not self._known_only)
        return tuple(dict.fromkeys(wanted))

    def _held(self, condition: re.Match[str]) -> Names:
        if condition["after"] == "it":
            return self.topic.xs[:1]
        names = self._names(condition[0]) or self._names(condition[0], new_too=True)
        adds = condition["too"] == "also " or any(condition.group("further", "adding", "added"))
        return (
            tuple(dict.fromkeys(self.topic.given + names)) if adds != self._guess.carries else names
        )

    def _sides(self, clause: str, cue: re.Match[str]) -> tuple[Names, Names]:
        """The lists of names that stand nearest before and after a word."""
        before, after = (
            [names for found in re.findall(cues.LIST, part) if (names := self._names(found))]
            for part in (clause[: cue.start()], clause[cue.end() :])
        )
        return before[-1] if before else (), after[0] if after else ()

    def _knowledge(self, clause: str) -> list[str]:
        if cues.ASSOCIATION.search(clause):
            return []
        if cue := cues.RANDOM.search(clause):
            before, after = self._sides(clause, cue)
            assigned = (after or before) if re.search(r"\b(?:to|we)\b", clause) else before or after
            return [f"{write_name(name)} was randomly assigned." for name in assigned[:1]]
        if (cue := cues.ORDER.search(clause)) and all(ends := self._sides(clause, cue)):
            pairs = product(*(ends[::-1] if cue["later"] else ends))
            return [f"{write_name(a)} comes before {write_name(b)}." for a, b in pairs]
        if (
            (cue := cues.EFFECT.search(clause))
            and not self._guess.statistical
            and "¶" not in clause
        ):
            return self._effects(clause, cue)
        if cue := cues.INBORN.search(clause):
            return [f"Nothing causes {write_name(name)}." for name in self._sides(clause, cue)[0]]
        return []

    def _effects(self, clause: str, cue: re.Match[str]) -> list[str]:
        xs, ys = self._sides(clause, cue)
        rest = clause[cue.end() :]
        if re.match(r" of §\d+ on §", rest):
            xs, ys = ys, self._names(rest.partition(" on ")[2])
        elif re.match(r" (?:\w+ )?by ", rest):
            xs, ys = ys, xs
        relation = Relation.DIRECT_CAUSE if re.search(r"\bdirect", clause) else Relation.CAUSE
        negated = bool(cues.DENIAL.search(clause) or cues.ABSENCE.search(clause))
        return [write_effect(Claim(relation, a, b, negated)) for a, b in product(xs, ys) if a != b]

    def _association(self, clause: str, given: Names) -> list[str]:
        xs, ys, pairs = self._pairs(clause, given)
        pairs = tuple((a, b) for a, b in pairs if a != b and a not in given and b not in given)
        if not pairs:
            return []
        is_new = not set(map(frozenset, pairs)) <= set(map(frozenset, self.topic.pairs))
        self.topic = Topic(xs, ys, pairs, given, self._is_independent(clause))
        return list(_written(self.topic, clause, is_new))

    def _pairs(self, clause: str, given: Names) -> tuple[Names, Names, Sequence[Pair]]:
        """The clause's subjects, objects and pairs. What it leaves out comes from the topic."""
        last, cue = self.topic, cues.ASSOCIATION.search(clause)
        named = tuple(name for name in self._names(clause) if name not in given)
        before, after = (clause[: cue.start()], clause[cue.end() :]) if cue else (clause, "")
        is_between = cue and re.match(
            rf"(?:{cues.LINK}) (?:\w+ ){{0,3}}(?:between|of) ", cue[0] + after
        )
        xs, ys = self._sides(clause, cue) if cue and not is_between else (named[:1], named[1:])
        spoken_of = tuple(dict.fromkeys(name for pair in last.pairs for name in pair))
        both = next((side for side in (last.xs, last.ys) if len(side) > 1), spoken_of)
        if xs and ys:
            return xs, ys, list(product(xs, ys)) if cue or cues.COMPARISON.search(clause) else ()
        if len(xs) > 1 and not cues.PRONOUN.search(after):
            return xs, (), list(combinations(xs, 2))
        if cues.A_KNOWN_LINK.search(clause) or not (cue or named):
            says_more = cue or "¶" in clause or cues.VANISHING.search(clause)
            return last.xs, last.ys, [p for p in last.pairs if says_more and set(named) <= set(p)]
        if not cue and re.match(r"[^§]*\b(?:with|to|not)\b", clause):
            xs, ys = last.xs, xs
        elif xs and cues.PRONOUN.search(after):
            ys = tuple(name for name in both if name not in xs)
        elif xs:
            ys = last.ys if cue or re.search(r"\b(?:was|were|is|are|did)\b", clause) else ()
        else:
            xs = last.ys if "which" in before else both if cues.PRONOUN.search(before) else last.xs
            xs = tuple(name for name in xs if name not in ys + given)
            if not ys:
                return xs, ys, list(combinations(xs, 2)) or last.pairs
        return xs, ys, list(product(xs, ys))

    def _is_independent(self, clause: str) -> bool:
        if ("✓" in clause) != ("✗" in clause):
            return "✗" in clause
        if "no longer" in clause:
            return "no longer independent" not in clause
        says_none = bool(cues.ABSENCE.search(clause) or cues.VANISHING.search(clause))
        if not (says_none or cues.ASSOCIATION.search(clause)) and cues.ELLIPSIS.fullmatch(clause):
            says_none = self.topic.independent
        return says_none != bool(cues.DENIAL.search(clause))


def _clauses(text: str) -> Iterator[str]:
    """An "and" or a comma after nothing but names is part of a subject, and ends no clause."""
    start = 0
    for found in cues.BREAK.finditer(text):
        clause = text[start : found.start()]
        if found[0] not in ("and", ",", ", and") or not cues.ONLY_NAMES.fullmatch(
            f" {clause.strip()}"
        ):
            yield clause
            start = found.end()
    yield text[start:]


def _written(topic: Topic, clause: str, is_new: bool) -> Iterator[str]:
    related = "associated with"
    if topic.independent:
        is_tested = "✗" in clause or "signific" in clause
        related = "not significantly associated with" if is_tested else "independent of"
    condition = f" given {join_names(map(write_name, topic.given))}" if topic.given else ""
    for x, y in topic.pairs:
        subject = f"{write_name(x)} {'are' if is_plural(x) else 'is'}"
        if is_new and topic.given and topic.independent and cues.VANISHING.search(clause):
            yield f"{subject} associated with {write_name(y)}."
        yield f"{subject} {related} {write_name(y)}{condition}."
