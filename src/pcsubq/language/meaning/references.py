"""What "it", "both" and "this association" stand for. With two candidates, the answer is none."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from pcsubq.language.doubts.errors import Unclear, quote
from pcsubq.language.grammar.clauses import Clause, Group, Mention, Reference
from pcsubq.language.names.variables import Variables

Names = tuple[str, ...]
Pair = tuple[str, str]

_ORDINALS = {"first": 0, "second": 1, "third": 2, "last": -1}
_SINGULAR = ("ss", "us", "is", "bias", " gas", "diabetes", "herpes", "measles", "mumps", "rabies")


@dataclass
class Said:
    """A clause with its names resolved, as later clauses may refer to it."""

    x: Names
    y: Names = ()
    pairs: list[Pair] = field(default_factory=list)
    givens: list[Names] = field(default_factory=list)  # Empty if the clause has no condition.
    flags: frozenset[str] = frozenset()
    negated: bool = False
    independent: bool | None = None  # None if it is not a statistical statement.
    sentence: int = 0
    x_flags: frozenset[str] = frozenset()
    y_flags: frozenset[str] = frozenset()


class Discourse:
    """What has been said so far."""

    def __init__(self, variables: Variables) -> None:
        self.variables = variables
        self.recent: list[Said] = []  # the clauses of this sentence and of the one before
        self.met: dict[str, None] = dict.fromkeys(variables.names)
        self._list: Names = ()  # what "the first" and "the last" count along

    @property
    def last(self) -> Said:
        if not self.recent:
            raise Unclear("it refers back, but no statement comes just before it.")
        return self.recent[-1]

    def remember(self, said: Said) -> None:
        newest = {said.sentence, *(each.sentence for each in self.recent[-1:])}
        self.recent = [each for each in self.recent[-20:] if each.sentence in newest] + [said]
        self.met.update(dict.fromkeys(said.x + said.y + sum(said.givens, ())))
        if "listing" in said.flags:
            self._list = said.x
        elif "ordinal" not in said.flags:
            self._list = ()

    def names(self, group: Group | None, clause: Clause, beside: Names = ()) -> Names:
        """The group's variables. `beside` are those that the clause is known to have elsewhere."""
        names: list[str] = []
        for item in group.items if group else ():
            if isinstance(item, Mention):
                names.append(self.variables[item])
                continue
            taken = {*beside, *(self.variables[mention] for mention in clause.mentions)}
            found = self._resolve(item, taken, clause, group)
            if not item.flags.isdisjoint((*_ORDINALS, "former", "latter")):
                clause.flags.append("ordinal")
            is_each_other = "others" in item.flags and not found and len(beside) > 1
            if not is_each_other and (item.number not in (None, len(found)) or not found):
                raise Unclear(_NAME_THEM)
            names += found
        return tuple(names)

    def links(self, clause: Clause, given: Names) -> list[Said]:
        """The statements that "this association" or "these correlations" point to."""
        wanted = clause.has("independent")
        sentence = [each for each in self.recent if each.sentence == self.last.sentence]
        found = {
            frozenset(pair): Said(pair, pairs=[pair], givens=each.givens)
            for each in sentence
            for pair in each.pairs
            if each.independent is wanted and set(pair).isdisjoint(given)
        }
        if clause.has("last_link") and len(self.last.pairs) == 1:
            found = {pair: said for pair, said in found.items() if pair == {*self.last.pairs[0]}}
        if not found or (len(found) > 1) != clause.has("same_links"):
            raise Unclear(
                "it is not clear which association is meant. Name the pair: "
                '"The association between A and B vanishes given C."'
            )
        return list(found.values())

    def _resolve(
        self, word: Reference, taken: set[str], clause: Clause, group: Group | None
    ) -> Names:
        is_subject, is_given = group is clause.x, group is not clause.x and group is not clause.y
        kinds = word.flags
        if "others" in kinds:
            others = tuple(name for name in self._everything() if name not in taken)
            # In "A is linked to B. The others are…", A and B may or may not be among them.
            just_named = {name for said in self.recent[-1:] for p in said.pairs for name in p}
            is_open = is_subject and not word.number and "none" not in kinds
            return () if is_open and not just_named.isdisjoint(others) else others
        if "all" in kinds:
            return self._everything()
        if ordinal := kinds.intersection(_ORDINALS):
            return self._counted(_ORDINALS[min(ordinal)], word.number)
        if (
            "them" in kinds
            and word.number == len(self.met)
            and (word.number > 2 or not self.recent)
        ):
            return self._everything() if word.number == len(self.variables.names) else (*self.met,)
        last = self.last
        both_sides = last.x + last.y
        if not kinds.isdisjoint(("former", "latter")):
            if "ordinal" not in last.flags or len(self._list) != 2:
                self._list = _only([s for s in (last.x, last.y, both_sides) if len(s) == 2])
            return (self._list["latter" in kinds],)
        if "object" in kinds and "listing" in last.flags:
            return last.x
        if "object" in kinds:
            return last.y if not last.givens and (len(last.y) == 1 or not clause.y) else ()
        if "objects" in kinds:
            return last.y if not last.givens else ()
        if "it" in kinds:
            if not is_subject and clause.x == group and clause.has("dependent", "independent"):
                return ()  # "It is independent of it."
            return self._it(taken, is_subject)
        if "them" in kinds and not word.number and "distributed" not in kinds:
            if len(last.x) == 1 and is_subject and clause.y and _is_plural(last.x[0]):
                # "Prices rise with X. Given X, they…" can only be the prices.
                is_clear = not taken.isdisjoint(last.y) or clause.has("also")
                return last.x if is_clear and last.x[0] not in taken else ()
            if len(last.x) == 1 == len(last.y) and clause.y and _is_plural(last.y[0]):
                return ()
        if "listed" in kinds:  # "The two risk factors" are two that were named side by side.
            return _only([side for side in (last.x, last.y) if len(side) == 2])
        size = 2 if "both" in kinds else word.number
        candidates = [last.x, last.y]
        if is_given and any(last.givens):  # "…given C and D, but not given either alone"
            candidates.append(tuple(dict.fromkeys(sum(last.givens, ()))))
        if len(last.x) == 1 == len(last.y) or size == len(both_sides):
            candidates += [both_sides, *self._in_parallel(clause)]
        fitting = [c for c in candidates if len(c) == (size or max(2, len(c)))]
        if is_subject and not clause.y and last.y and len(both_sides) > 2 and not size:
            # "They are independent given D" after "A and B are correlated with C": which pairs?
            is_clear = (
                clause.has("each_other") or not clause.conditions or bool(taken & {*both_sides})
            )
            fitting = fitting if is_clear else []
        return _only([names for names in fitting if taken.isdisjoint(names)])

    def _in_parallel(self, clause: Clause) -> list[Names]:
        """After "A is linked to C. B is linked to C.", "both" may as well be A and B."""
        last, before = self.last, self.recent[-2:][0]
        goes_on = clause.has("comma", "but", "and") and before.sentence != last.sentence
        if goes_on or before is last or len(before.x + before.y) != 2 or not last.y:
            return []
        differing = tuple({*before.x, *before.y} ^ {*last.x, *last.y})
        return [differing] if before.x == last.x or before.y == last.y else []

    def _it(self, taken: set[str], is_subject: bool) -> Names:
        last = self.last
        if is_subject and len(last.x) == 1 and last.x[0] not in taken:
            is_other = _is_plural(last.x[0]) and last.y and not _is_plural(last.y[0])
            return () if is_other and taken.isdisjoint(last.y) else last.x
        return _only([s for s in (last.x, last.y) if len(s) == 1 and taken.isdisjoint(s)])

    def _counted(self, index: int, number: int | None) -> Names:
        names = self._list or self.last.x + self.last.y
        if not self._list and (len(names) != 2 or self.variables.is_complete):
            return ()
        if number:
            return names[:number] if index == 0 else names[-number:]
        return names[index : index + 1 or None]

    def _everything(self) -> Names:
        return tuple(self.variables.names)


_NAME_THEM = (
    'it is not clear what a word such as "it", "they" or "both" stands for. Name the variables.'
)


def _only(candidates: Sequence[Names]) -> Names:
    if len(set(candidates)) != 1:
        raise Unclear(_NAME_THEM)
    return candidates[0]


def _is_plural(name: str) -> bool:
    head = name.split(" of ")[0]
    return len(head) > 3 and head.endswith("s") and not head.lower().endswith(_SINGULAR)


def check_distinct(names: Names) -> None:
    if len(set(names)) < len(names):
        repeated = next(name for name in names if names.count(name) > 1)
        raise Unclear(f"it has the variable {quote(repeated)} twice in one statement.")
