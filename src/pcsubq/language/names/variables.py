"""Which variable each name stands for. One is never read as two, nor two as one, on a guess."""

from collections.abc import Iterable
from itertools import combinations

from pcsubq.causal.limits import MAX_VARIABLES
from pcsubq.errors import LimitError
from pcsubq.language.doubts.errors import Unclear, quote
from pcsubq.language.grammar.clauses import Clause, Mention
from pcsubq.language.grammar.lexicon import DIRECTIONS, PREPOSITIONS
from pcsubq.language.names.spelling import (
    is_acronym,
    is_contrasted,
    is_short_for,
    look_alike,
    spell,
)
from pcsubq.language.writer import join_names

_DECLARE = 'Use one spelling throughout, or list the variables first ("Variables: A, B, C.").'


class Variables:
    """The variables of one text, and the other names that it uses for them."""

    def __init__(self, declared: Iterable[str] = (), aliases: Iterable[tuple[str, str]] = ()):
        self.names: list[str] = []
        self.aliases: dict[str, str] = {}
        self.guesses: dict[str, str] = {}  # short forms in a text that declared nothing
        self.is_complete = False  # The text has listed its variables, so a new name is an error.
        self._exact: dict[str, str] = {}
        self._by_key: dict[str, list[str]] = {}
        self._apart: set[frozenset[str]] = set()
        self._roles: dict[str, set[tuple[object, ...]]] = {}
        for name in declared:
            self.declare(Mention(name))
        for alias, name in aliases:
            self._alias(alias, name)

    def declare(self, mention: Mention) -> None:
        self.is_complete = True
        if mention.text not in self._exact:
            self._add(mention.text)
        if mention.gloss:
            self._alias(mention.gloss, self._exact[mention.text])

    def define(self, symbol: Mention) -> None:
        """Take note of "X is smoking", whichever of the two the text has declared."""
        if known := self._spelt_alike(symbol.gloss):
            self._alias(symbol.text, known)
        else:
            self._alias(symbol.gloss, self.learn(Mention(symbol.text)))

    def notice(self, clause: Clause) -> None:
        """Gather what a clause shows about its names, before any is learnt."""
        keys = [spell(mention.text).key for mention in clause.mentions]
        self._apart.update(map(frozenset, combinations(keys[:50], 2)))
        given = frozenset(
            spell(m.text).key for c in clause.conditions for g in c for m in g.mentions
        )
        sides = [spell(m.text).key for g in (clause.x, clause.y) if g for m in g.mentions]
        if len(sides) == 2 and clause.has("dependent", "independent"):
            for key, partner in (sides, sides[::-1]):
                self._roles.setdefault(key, set()).add((partner, given))

    def learn(self, mention: Mention, *, must_exist: bool = False) -> str:
        """The variable that a name stands for, which may be a new one."""
        text = mention.text
        name = self._spelt_alike(text) or (mention.gloss and self._spelt_alike(mention.gloss))
        if not name and (self.is_complete or must_exist):
            name = self.find(text, loosely=must_exist)
        elif not name:
            name = self._add(text) if mention.quoted else self._place(text)
        self._alias(text, name)
        if mention.gloss:
            self._alias(mention.gloss, name)
        return name

    def find(self, text: str, *, loosely: bool = False) -> str:
        """The variable that a name stands for, among those that there are."""
        if name := self._spelt_alike(text):
            return name
        said = spell(text)
        known = [(spell(form), form, name) for form, name in self._exact.items()]
        same = {n for s, form, n in known if s.core == said.core or is_acronym(text, form)}
        fuller = {n for s, _, n in known if said.core < s.core}
        found = same or fuller
        if len(found) > 1:
            options = " or ".join(quote(name) for name in self.names if name in found)
            raise Unclear(f"{quote(text)} could be {options}. Write the name in full.")
        if same or (fuller and (loosely or any(is_short_for(said, s) for s, _, _ in known))):
            return found.pop()
        if not self.names:
            raise Unclear(f"{quote(text)} is not a variable: none has been named yet.")
        near = [name for s, _, name in known if look_alike(said, s)]
        hint = f" Did you mean {quote(near[0])}?" if near else ""
        listed = join_names(self.names[:12] + ["others"] * (len(self.names) > 12))
        raise Unclear(f"{quote(text)} is not one of the variables, which are {listed}.{hint}")

    def knows(self, text: str) -> bool:
        return self._spelt_alike(text) is not None

    def __getitem__(self, mention: Mention) -> str:
        return self._exact.get(mention.text) or self.find(mention.text)

    def _spelt_alike(self, text: str) -> str | None:
        if text in self._exact:
            return self._exact[text]
        names = self._by_key.get(spell(text).key, [])
        if len(names) > 1:
            names = [name for name in names if name[1:] == text[1:] != ""] or names
        if len(names) > 1:
            raise Unclear(f"{quote(text)} could be {' or '.join(map(quote, names))}.")
        return names[0] if names else None

    def _place(self, text: str) -> str:
        """A name that was not declared: a new variable, unless it resembles one already met."""
        said = spell(text)
        alike = [name for name in self.names if self._may_be_one(text, name)]
        alike = [name for name in alike if said.core <= spell(name).core] or alike
        doubtful = [
            name
            for name in alike
            if frozenset((said.key, spell(name).key)) not in self._apart
            and not is_contrasted(spell(name), said)
        ]
        if not doubtful:
            return self._add(text if alike else _without_direction(text))
        name = doubtful[0]
        full = spell(name)
        acronym = is_acronym(text, name) or is_acronym(name, text)
        is_short = is_short_for(said, full) and len(text) > 1 and not _holds_a_clause(name)
        fits = acronym or said.core == full.core or is_short
        reordered = said.core == full.core and sorted(said.words) == sorted(full.words)
        # Nobody says one thing twice, so two names in the same role are probably two variables.
        same_role = self._roles.get(said.key, set()) & self._roles.get(full.key, set())
        if len(alike) > 1 or not fits or reordered or same_role:
            raise Unclear(
                f"{quote(text)} is close to {quote(name)}: a typo, another name for it, or another "
                f"variable? {_DECLARE}"
            )
        self.guesses[text] = name
        return name

    @staticmethod
    def _may_be_one(text: str, name: str) -> bool:
        short, long = sorted((text, name), key=len)
        is_initial = len(short) == 1 and len(long) > 3 and short == long[0].upper()
        is_initial = is_initial and long[1:].replace(" ", "").isalpha()
        is_run_together = len(short) == 1 and long.isalpha() and long.isupper() and short in long
        return (
            is_initial
            or is_run_together
            or is_acronym(short, long)
            or look_alike(spell(text), spell(name))
        )

    def _add(self, name: str) -> str:
        if len(self.names) == MAX_VARIABLES:
            raise LimitError(
                f"The text has more than {MAX_VARIABLES:,} variables, which is the limit."
            )
        self.names.append(name)
        self._exact[name] = name
        self._by_key.setdefault(spell(name).key, []).append(name)
        return name

    def _alias(self, text: str, name: str) -> None:
        if self._exact.setdefault(text, name) != name:
            raise Unclear(
                f"{quote(text)} is used for {quote(self._exact[text])} and {quote(name)}."
            )
        if text != name:
            self.aliases[text] = name
            self._by_key.setdefault(spell(text).key, [name])


def _holds_a_clause(name: str) -> bool:
    """Whether the first words may be a subject and its verb: "critics challenge smoking"."""
    words = name.lower().split()
    is_phrase = len(words) < 3 or not PREPOSITIONS.isdisjoint(words)
    return not is_phrase and (words[0].endswith("s") or words[1].endswith(("s", "ed")))


def _without_direction(name: str) -> str:
    """The variable in "higher income" is income. "Higher education" is a name of its own."""
    first, _, rest = name.partition(" ")
    is_fixed = rest.lower().startswith(("education", "back", "limb", "body", "bound", "of "))
    return rest if first.lower() in DIRECTIONS and rest and not is_fixed else name
