"""Whether each name in a sentence is surely one of the text's variables."""

from collections.abc import Sequence

from pcsubq.language.doubts.doubt import Cause, Unclear, quote
from pcsubq.language.grammar.clauses import (
    Aside,
    Association,
    Clause,
    Echo,
    Effect,
    Group,
    Name,
    Pointer,
    Predication,
)
from pcsubq.language.grammar.lexicon import MEASURE_OF_TREND
from pcsubq.language.names.lone import check_lone_name, check_unused_name, stands_apart
from pcsubq.language.names.mentions import (
    Wariness,
    as_variables,
    check_not_vague,
    check_nothing_shared,
    names_in,
    parts_of,
    renamed,
)
from pcsubq.language.names.spelling import (
    abbreviates,
)
from pcsubq.language.names.variables import Variables

_MOST_SHOWN = 12


class NameChecks:
    """Give it every clause to `notice`. Once the variables are settled, `check` each sentence."""

    def __init__(self, variables: Variables) -> None:
        self._variables = variables
        self._typed: set[str] = set()
        self._trends: dict[str, str] = {}  # by key, the first word such as "longer"
        self._last_keys: set[str] = set()
        self._pointed_at: set[str] = set()  # the keys of clauses that a pronoun comes after
        self._has_checked_some = False

    def notice(self, clause: Clause) -> None:
        texts = {name.text for name in names_in(clause)}
        self._typed |= texts
        if isinstance(clause, Predication) and not _stands_alone(clause):
            self._pointed_at |= self._last_keys
        self._last_keys = set(map(self._variables.key, texts))

    def check(self, clauses: Sequence[Clause], sentence: str) -> None:
        """Raise `Unclear` unless each name in the sentence is surely one of the variables."""
        names = names_in(tuple(clauses))
        for name in names:
            if self._variables.find(name.text) not in self._variables.listed:
                check_not_vague(name)
            self._check_alias(name)
            self._check_trend(name)
        unlisted = {
            name.text
            for name in names
            if self._variables.find(name.text) not in self._variables.listed
        }
        for clause in clauses:
            for group in parts_of(clause):
                if isinstance(group, Group):
                    check_nothing_shared(group, sentence, unlisted, _wariness(group, clause))
        if unsure := [name.text for name in names if self._variables.find(name.text) is None]:
            raise self._which_is_meant(list(dict.fromkeys(unsure)), names, sentence)
        self._check_lone_names(clauses, names, sentence)

    def _check_lone_names(
        self, clauses: Sequence[Clause], names: list[Name], sentence: str
    ) -> None:
        if any(isinstance(clause, Aside) for clause in clauses):
            return
        lone = [name for name in names if self._variables.is_lone(name)]
        for name in lone:
            if self._variables.find(name.text) in self._variables.listed:
                check_unused_name(name, sentence)
            else:
                check_lone_name(name, sentence, follows_others=self._has_checked_some)
        self._has_checked_some |= bool(names)
        keys = {self._variables.key(name.text) for name in names}
        is_apart = lone == names and len(self._variables.names) > len(keys)
        is_apart &= self._pointed_at.isdisjoint(keys) and all(map(_stands_alone, clauses))
        # In "Age was linked to pay. Sex was linked to height." no part is more of a remark than
        # the other. But "tea and gin were not associated" may have left its object out.
        has_no_object = any(isinstance(each, Predication) and not each.y for each in clauses)
        is_apart &= has_no_object or self._variables.repeats_a_name
        if lone and is_apart and _may_be_a_remark(clauses, names, sentence):
            raise stands_apart(lone, sentence)

    def _check_alias(self, name: Name) -> None:
        is_idle = name.alias not in self._typed and name.text not in self._variables.listed
        if name.alias and is_idle and not abbreviates(name.alias, name.text):
            reason = f"{quote(name.alias)} in brackets is not used again, and may be a remark."
            raise Unclear(Cause.REMARK, reason)

    def _check_trend(self, name: Name) -> None:
        first = (
            self._trends.setdefault(self._variables.key(name.text), name.trend)
            if name.trend
            else ""
        )
        if first and MEASURE_OF_TREND[first] != MEASURE_OF_TREND[name.trend]:
            one, other = (quote(f"{trend} {name.text}") for trend in (first, name.trend))
            raise Unclear(Cause.SIMILAR_NAMES, f"{one} and {other} may be about two variables.")

    def _which_is_meant(self, unsure: list[str], names: list[Name], sentence: str) -> Unclear:
        taken = {self._variables.find(name.text) for name in names}
        options = {
            text: [name for name in self._variables.rivals_of(text) if name not in taken]
            for text in unsure
        }
        kept = {name.text: name.text for name in names}
        new = [text for text in unsure if not options[text]]
        drafts = [
            as_variables(new)
            + renamed(
                sentence,
                kept | {t: each[min(i, len(each) - 1)] for t, each in options.items() if each},
            )
            for i in range(2)
        ]
        others = (
            [] if self._variables.is_complete else [each[0] for each in options.values() if each]
        )
        drafts.append(as_variables([*unsure, *others]) + sentence)
        text = unsure[0]
        if rivals := self._variables.rivals_of(text):
            alike = " or ".join(map(quote, rivals[:3]))
            reason = f"{quote(text)} may be another name for {alike}, or a variable of its own."
            return Unclear(Cause.SIMILAR_NAMES, reason, *drafts)
        listed = ", ".join(self._variables.names[:_MOST_SHOWN]) + ", …" * (
            len(self._variables.names) > _MOST_SHOWN
        )
        reason = f"{quote(text)} is not one of the variables: {listed}."
        return Unclear(Cause.UNKNOWN_NAME, reason, *drafts)


def _stands_alone(clause: Clause) -> bool:
    """Whether it is a statement that points back at nothing."""
    points = any(isinstance(part, Group) and part.pointer for part in parts_of(clause))
    return isinstance(clause, Predication) and not (points or isinstance(clause, Echo))


def _may_be_a_remark(clauses: Sequence[Clause], names: Sequence[Name], sentence: str) -> bool:
    """Such as "Outliers did not change the picture.", or the title "Blood drive summary"."""
    is_a_title = not sentence.endswith(".") and any(isinstance(each, Effect) for each in clauses)
    tells_of_the_study = any(isinstance(each, Predication) and each.past for each in clauses)
    return is_a_title or tells_of_the_study or any(name.definite for name in names)


def _wariness(group: Group, clause: Clause) -> Wariness:
    is_a_pair = (
        isinstance(clause, Association | Effect | Echo)
        and group is clause.x
        and (clause.y is None or clause.y.pointer is Pointer.EACH_OTHER)
    )
    if is_a_pair or isinstance(clause, Aside):
        return Wariness.LOW
    return Wariness.USUAL if isinstance(clause, Association | Echo) else Wariness.HIGH
