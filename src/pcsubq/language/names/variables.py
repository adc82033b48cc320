"""The variables of a text, and which of them each mention is.

Two mentions are one variable only if `name_key` says so, or the text does. Two that merely might be
one are a question back, unless the text lists both or puts both in one clause.
"""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import combinations

from pcsubq.causal.limits import MAX_VARIABLES
from pcsubq.errors import LimitError
from pcsubq.language.doubts.doubt import Cause, Unclear, quote
from pcsubq.language.grammar.clauses import (
    Aside,
    Association,
    Clause,
    Echo,
    Effect,
    Group,
    Listing,
    Name,
    Pointer,
    Predication,
)
from pcsubq.language.grammar.lexicon import MEASURE_OF_TREND
from pcsubq.language.grammar.scanners import is_symbol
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
    can_stand_for,
    may_be_one,
    name_key,
    stem,
    stems,
)

_MOST_NAMED = 12


class Variables:
    """Give it every listing, then every other clause; then `settle` it, and look names up."""

    def __init__(self, listed: Iterable[str] = (), aliases: Iterable[tuple[str, str]] = ()) -> None:
        self.listed = dict.fromkeys(listed)
        self._given = frozenset(self.listed)
        self.is_complete = bool(self.listed)
        self._is_counted = bool(self.listed)  # so that each listed name is surely one
        self.aliases = dict(aliases)
        self._by_key: dict[str, list[str]] = {}
        for name in self.listed:
            self._by_key.setdefault(name_key(name), []).append(name)
        for alias, name in self.aliases.items():
            self._by_key.setdefault(name_key(alias), [name])
        self._unlisted: dict[str, str] = {}  # by key
        self._together: set[frozenset[str]] = set()
        self._typed: set[str] = set()
        self._uses: Counter[str] = Counter()
        self._unread: set[str] = set()  # the stems of the words of sentences that fit no wording
        self._trends: dict[str, str] = {}  # by key, the first word such as "longer"
        self._has_checked_some = False
        self._last_keys: set[str] = set()
        self._pointed_at: set[str] = set()  # the keys of clauses that a pronoun comes after
        self._rivals: dict[str, list[str]] = {}
        self._capitals: dict[str, bool] = {}  # whether a key has one where no sentence starts

    @property
    def names(self) -> tuple[str, ...]:
        return (*self.listed, *self._unlisted.values())

    def add_listing(self, listing: Listing, sentence: str) -> None:
        texts = [name.text for name in listing.names]
        if twice := [text for text, count in Counter(texts).items() if count > 1]:
            raise Unclear(Cause.REPEATED_NAME, f"It lists {quote(twice[0])} twice.")
        if listing.count not in (None, len(texts)):
            raise Unclear(
                Cause.WRONG_COUNT,
                f"It declares {listing.count} variables and lists {len(texts)}. "
                'Put a name that holds "and" or a comma in double quotes.',
            )
        if not listing.count:
            unsure = set(texts) - set(self.listed)
            check_nothing_shared(Group(names=listing.names), sentence, unsure, Wariness.LOW)
        for name in listing.names:
            check_not_vague(name)
        self.is_complete |= not listing.partial
        self._is_counted |= bool(listing.count)
        earlier = set(self._by_key)
        for name in listing.names:
            if name_key(name.text) not in earlier:
                text = self._without_opening_capital(name, sentence, texts)
                self.listed[text] = None
                self._by_key.setdefault(name_key(text), []).append(text)
                self._check_size()
            self._add_alias(name)

    def add_aliases(self, clauses: Sequence[Clause]) -> None:
        for name in names_in(tuple(clauses)):
            self._add_alias(name)

    def notice(self, clause: Clause, sentence: str) -> None:
        names = names_in(clause)
        keys = [self._key(name.text) for name in names]
        self._uses.update(set(keys))
        if isinstance(clause, Predication) and not _stands_alone(clause):
            self._pointed_at |= self._last_keys
        self._last_keys = set(keys)
        self._typed.update(name.text for name in names)
        for name, key in zip(names, keys, strict=True):
            if key not in self._by_key:
                self._unlisted.setdefault(key, self._spelling(name.text))
            if not _opens(name.text, sentence):
                self._capitals.setdefault(key, name.text[0].isupper())
        if not self.is_complete and len(keys) <= _MOST_NAMED:
            self._together.update(map(frozenset, combinations(keys, 2)))
        self._check_size()

    def notice_unread(self, sentence: str) -> None:
        self._unread.update(map(stem, re.findall(r"[\w-]+", sentence)))

    def settle(self) -> None:
        """Choose each name's spelling, and find those that may be meant as an earlier one."""
        in_lower_case = False in self._capitals.values()
        sure = list(self.listed)
        for key, text in list(self._unlisted.items()):
            if not self._capitals.get(key, not in_lower_case) and _is_ordinary(text):
                text = self._unlisted[key] = text[0].lower() + text[1:]
            rivals = [
                name
                for name in self._alike(text, sure)
                if frozenset((key, name_key(name))) not in self._together
            ]
            if rivals or self.is_complete:
                self._rivals[key] = rivals
                del self._unlisted[key]
            else:
                sure.append(text)
        for alias, name in self.aliases.items():
            self.aliases[alias] = self.find(name) or name

    def find(self, text: str) -> str | None:
        if text in self.listed:
            return text
        key = self._key(text)
        found = self._by_key.get(key) or ([self._unlisted[key]] if key in self._unlisted else [])
        if not found and self.is_complete:
            found = [name for name in self.listed if name.lower() == text.lower()]
        return found[0] if len(found) == 1 else None

    def is_used_again(self, text: str) -> bool:
        """Whether more than one clause has the name. A list of the variables counts as one."""
        return self._uses[self._key(text)] + (text in self._given) > 1

    def is_lone(self, name: Name) -> bool:
        """Whether nothing but one mention shows that the name is a variable's."""
        is_counted = self._is_counted and self.find(name.text) in self.listed
        is_declared = name.quoted or is_symbol(name.text) or is_counted
        may_recur = self.is_used_again(name.text) or stems(name.text) <= self._unread
        return not (is_declared or may_recur)

    def of(self, name: Name) -> str:
        """The variable, for a name in a sentence that has passed `check`."""
        found = self.find(name.text)
        assert found is not None
        return found

    def check(self, clauses: Sequence[Clause], sentence: str) -> None:
        """Raise `Unclear` unless each name in the sentence is surely one of the variables."""
        names = names_in(tuple(clauses))
        for name in names:
            if self.find(name.text) not in self.listed:
                check_not_vague(name)
            self._check_alias(name)
            self._check_trend(name)
        unlisted = {name.text for name in names if self.find(name.text) not in self.listed}
        for clause in clauses:
            for group in parts_of(clause):
                if isinstance(group, Group):
                    check_nothing_shared(group, sentence, unlisted, _wariness(group, clause))
        if unsure := [name.text for name in names if self.find(name.text) is None]:
            raise self._which_is_meant(list(dict.fromkeys(unsure)), names, sentence)
        self._check_lone_names(clauses, names, sentence)

    def _check_lone_names(
        self, clauses: Sequence[Clause], names: list[Name], sentence: str
    ) -> None:
        if any(isinstance(clause, Aside) for clause in clauses):
            return
        lone = [name for name in names if self.is_lone(name)]
        here = {self.find(name.text) for name in names}
        for name in lone:
            if self.find(name.text) in self.listed:
                check_unused_name(name, sentence)
            else:
                check_lone_name(name, sentence, follows_others=self._has_checked_some)
        self._has_checked_some |= bool(names)
        # "Rain causes floods. Heat causes fires." is a list, and neither part is a remark.
        # But "tea and gin were not associated" may have left its object out.
        has_no_object = any(isinstance(each, Predication) and not each.y for each in clauses)
        is_apart = lone == names and (has_no_object or max(self._uses.values(), default=0) > 1)
        is_apart &= self._pointed_at.isdisjoint(self._key(name.text) for name in names)
        if lone and is_apart and len(self.names) > len(here) and all(map(_stands_alone, clauses)):
            raise stands_apart(lone, sentence)

    def _check_alias(self, name: Name) -> None:
        is_idle = name.alias not in self._typed and name.text not in self.listed
        if name.alias and is_idle and not abbreviates(name.alias, name.text):
            reason = f"{quote(name.alias)} in brackets is not used again, and may be a remark."
            raise Unclear(Cause.REMARK, reason)

    def _check_trend(self, name: Name) -> None:
        first = self._trends.setdefault(self._key(name.text), name.trend) if name.trend else ""
        if first and MEASURE_OF_TREND[first] != MEASURE_OF_TREND[name.trend]:
            one, other = (quote(f"{trend} {name.text}") for trend in (first, name.trend))
            raise Unclear(Cause.SIMILAR_NAMES, f"{one} and {other} may be about two variables.")

    def _which_is_meant(self, unsure: list[str], names: list[Name], sentence: str) -> Unclear:
        taken = {self.find(name.text) for name in names}
        options = {
            text: [name for name in self._rivals_of(text) if name not in taken] for text in unsure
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
        others = [] if self.is_complete else [each[0] for each in options.values() if each]
        drafts.append(as_variables([*unsure, *others]) + sentence)
        text = unsure[0]
        if rivals := self._rivals_of(text):
            alike = " or ".join(map(quote, rivals[:3]))
            reason = f"{quote(text)} may be another name for {alike}, or a variable of its own."
            return Unclear(Cause.SIMILAR_NAMES, reason, *drafts)
        listed = ", ".join(self.names[:_MOST_NAMED]) + ", …" * (len(self.names) > _MOST_NAMED)
        reason = f"{quote(text)} is not one of the variables: {listed}."
        return Unclear(Cause.UNKNOWN_NAME, reason, *drafts)

    def _rivals_of(self, text: str) -> list[str]:
        key = self._key(text)
        return self._by_key.get(key) or self._rivals.get(key) or self._alike(text, self.names)

    def _alike(self, text: str, names: Sequence[str]) -> list[str]:
        """Those of the names that the text may be meant as, the nearest first."""
        found = [name for name in names if may_be_one(text, name)]
        found += [
            variable
            for alias, name in self.aliases.items()
            if may_be_one(text, alias) and (variable := self.find(name)) and variable in names
        ]
        return sorted(dict.fromkeys(found), key=lambda name: len(stems(name) ^ stems(text)))

    def _add_alias(self, name: Name) -> None:
        if not name.alias:
            return
        short, long = sorted((name.alias, name.text), key=len)
        if not can_stand_for(short, long):
            raise Unclear(
                Cause.REMARK,
                f"{quote(short)} may be another name for {quote(long)}, or a remark. If it is "
                "part of a name, put the whole name in double quotes.",
            )
        for alias, other in self.aliases.items():
            is_same_alias = name_key(alias) == name_key(name.alias)
            if is_same_alias != (name_key(other) == name_key(name.text)):
                raise Unclear(
                    Cause.SIMILAR_NAMES,
                    f"The text has both {quote(f'{other} ({alias})')} and "
                    f"{quote(f'{name.text} ({name.alias})')}. Give each its own name.",
                )
        self.aliases[name.alias] = name.text

    def _spelling(self, text: str) -> str:
        """The text, or the name that it is an alias of."""
        key = name_key(text)
        if key in self._by_key and len(self._by_key[key]) == 1:
            return self._by_key[key][0]
        for alias, name in self.aliases.items():
            if name_key(alias) == key:
                return name
            if name_key(name) == key and name_key(alias) in self._by_key:
                return alias
        return text

    def _key(self, text: str) -> str:
        return name_key(self._spelling(text))

    def _without_opening_capital(self, name: Name, sentence: str, beside: Sequence[str]) -> str:
        text = name.text
        is_lone = sentence.startswith(text) and any(each[0].islower() for each in beside)
        return text[0].lower() + text[1:] if is_lone and _is_ordinary(text) else text

    def _check_size(self) -> None:
        if len(self.listed) + len(self._unlisted) > MAX_VARIABLES:
            raise LimitError(f"The text has more than {MAX_VARIABLES} variables, the limit.")


def _stands_alone(clause: Clause) -> bool:
    """Whether it is a statement that points back at nothing."""
    points = any(isinstance(part, Group) and part.pointer for part in parts_of(clause))
    return isinstance(clause, Predication) and not (points or isinstance(clause, Echo))


def _wariness(group: Group, clause: Clause) -> Wariness:
    is_a_pair = (
        isinstance(clause, Association | Effect | Echo)
        and group is clause.x
        and (clause.y is None or clause.y.pointer is Pointer.EACH_OTHER)
    )
    if is_a_pair or isinstance(clause, Aside):
        return Wariness.LOW
    return Wariness.USUAL if isinstance(clause, Association | Echo) else Wariness.HIGH


def _opens(text: str, sentence: str) -> bool:
    return sentence.lstrip("*_").startswith(text) or f": {text}" in sentence


def _is_ordinary(text: str) -> bool:
    """Whether its capital may be the sentence's, unlike that of "El Niño" or "Crohn's"."""
    first, *rest = text.split()
    is_proper = any(word.istitle() and not is_symbol(word) for word in rest)
    return not (is_symbol(first) or "'" in first or is_proper)
