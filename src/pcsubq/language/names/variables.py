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
    Clause,
    Group,
    Listing,
    Name,
)
from pcsubq.language.grammar.scanners import is_symbol
from pcsubq.language.names.mentions import (
    Wariness,
    check_not_vague,
    check_nothing_shared,
    names_in,
)
from pcsubq.language.names.spelling import (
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
        self._uses: Counter[str] = Counter()
        self._unread: set[str] = set()  # the stems of the words of sentences that fit no wording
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
        keys = [self.key(name.text) for name in names]
        self._uses.update(set(keys))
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
        key = self.key(text)
        found = self._by_key.get(key) or ([self._unlisted[key]] if key in self._unlisted else [])
        if not found and self.is_complete:
            found = [name for name in self.listed if name.lower() == text.lower()]
        return found[0] if len(found) == 1 else None

    def is_used_again(self, text: str) -> bool:
        """Whether more than one clause has the name. A list of the variables counts as one."""
        return self._uses[self.key(text)] + (text in self._given) > 1

    @property
    def repeats_a_name(self) -> bool:
        return max(self._uses.values(), default=0) > 1

    def is_lone(self, name: Name) -> bool:
        """Whether nothing but one mention shows that the name is a variable's."""
        is_counted = self._is_counted and self.find(name.text) in self.listed
        is_declared = name.quoted or is_symbol(name.text) or is_counted
        may_recur = self.is_used_again(name.text) or stems(name.text) <= self._unread
        return not (is_declared or may_recur)

    def of(self, name: Name) -> str:
        """The variable, for a name in a sentence that has passed its `NameChecks`."""
        found = self.find(name.text)
        assert found is not None
        return found

    def rivals_of(self, text: str) -> list[str]:
        key = self.key(text)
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

    def key(self, text: str) -> str:
        return name_key(self._spelling(text))

    def _without_opening_capital(self, name: Name, sentence: str, beside: Sequence[str]) -> str:
        text = name.text
        opens = sentence.startswith(text) and not name.quoted
        is_lone = opens and any(each[0].islower() for each in beside)
        return text[0].lower() + text[1:] if is_lone and _is_ordinary(text) else text

    def _check_size(self) -> None:
        if len(self.listed) + len(self._unlisted) > MAX_VARIABLES:
            raise LimitError(f"The text has more than {MAX_VARIABLES} variables, the limit.")


def _opens(text: str, sentence: str) -> bool:
    return sentence.lstrip("*_").startswith(text) or f": {text}" in sentence


def _is_ordinary(text: str) -> bool:
    """Whether its capital may be the sentence's, unlike that of "El Niño" or "Crohn's"."""
    first, *rest = text.split()
    is_proper = any(word.istitle() and not is_symbol(word) for word in rest)
    return not (is_symbol(first) or "'" in first or is_proper)
