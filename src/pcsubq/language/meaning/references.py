"""What "it", "both", "the others" and "this association" stand for, where only one thing can."""

from dataclasses import dataclass, field
from itertools import combinations

from pcsubq.language.doubts.doubt import Cause, Unclear, quote
from pcsubq.language.grammar.clauses import (
    Association,
    Echo,
    Effect,
    Group,
    Pointer,
    Predication,
)
from pcsubq.language.grammar.scanners import is_symbol
from pcsubq.language.names.variables import Variables
from pcsubq.language.writer import join_names

Names = tuple[str, ...]
Pair = tuple[str, str]

_BY_PLACE = {
    Pointer.FORMER: slice(0, 1),
    Pointer.LATTER: slice(-1, None),
    Pointer.FIRST_TWO: slice(0, 2),
    Pointer.LAST_TWO: slice(-2, None),
}


class Dangling(Exception):
    """A clause points back at a sentence that is in doubt, so it can't be judged yet."""


@dataclass
class Said:
    """A clause with its variables found. A list of the variables is one with no `clause`."""

    clause: Predication | None
    xs: Names
    ys: Names = ()
    pairs: list[Pair] = field(default_factory=list)
    negated: bool = False
    given: Names = ()
    sentence: int = 0
    in_order: Names = ()  # what "the former" was counted in, which "the latter" will be too

    @property
    def is_plain(self) -> bool:
        """Whether x was its subject, and its only one, so that a later clause can go on about x."""
        clause = self.clause
        if clause is None or clause.x is None:
            return False
        return not (clause.oblique or clause.unlike or clause.x.pointer is Pointer.WHICH)


class Discourse:
    """The clauses so far, as far as a later one can point back at them."""

    def __init__(self, variables: Variables) -> None:
        self.variables = variables
        self.said: list[Said] = []
        self.sentence = 0
        self.is_broken = False  # whether the last sentence is in doubt
        self.in_order: Names = ()

    def add(self, said: Said) -> None:
        said.sentence, said.in_order, self.in_order = self.sentence, self.in_order, ()
        self.said = [each for each in self.said[-20:] if each.sentence >= self.sentence - 2]
        self.said.append(said)
        self.is_broken = False

    def forget(self, *, broken: bool = False) -> None:
        self.said, self.is_broken = [], broken

    @property
    def in_this_sentence(self) -> list[Said]:
        return [said for said in self.said if said.sentence == self.sentence and said.clause]

    @property
    def last(self) -> Said:
        if self.is_broken:
            raise Dangling
        if not self.said:
            raise Unclear(Cause.UNCLEAR_REFERENCE, "It refers back to nothing. Name the variables.")
        return self.said[-1]

    @property
    def ends_with_two_predicates(self) -> bool:
        """After "A causes B and predicts C", "so does D" may repeat either of them, or both."""
        last = self.last
        clauses = [each.clause for each in self.said if each.sentence == last.sentence]
        has_two = sum(not each.echoed for each in clauses if each) > 1
        return has_two and (
            last.sentence != self.sentence or bool(last.clause and last.clause.goes_on)
        )

    def named(self, group: Group | None) -> Names:
        return tuple(map(self.variables.of, group.names)) if group else ()

    def names(self, group: Group, clause: Predication, taken: Names, everyone: Names) -> Names:
        """The variables of a group, none of which a pointer finds among those `taken` already."""
        match group.pointer:
            case None:
                found = self.named(group)
            case Pointer.EVERY:
                found = everyone
            case Pointer.OTHERS:
                found = tuple(name for name in everyone if name not in taken)
            case Pointer.WHICH:
                found = self._just_named(clause)
            case Pointer.IT | Pointer.THEY | Pointer.BOTH:
                found = self._antecedent(group, clause, taken)
            case pointer:
                found = self._by_place(pointer, group)
        if group.count not in (None, len(found)) and group.pointer not in _BY_PLACE:
            reason = (
                f"It speaks of {group.count}, where there are {len(found)}: {join_names(found)}."
            )
            raise Unclear(Cause.WRONG_COUNT, reason)
        return found

    def linked_pairs(self, link: Group, partner: Names) -> list[Pair]:
        """The pairs that "this association" or "these links" are between."""
        last = self.last
        recent = [last] if last.sentence == self.sentence else self.said
        pairs = {
            frozenset(pair): pair
            for said in recent
            if said.sentence == last.sentence
            for pair in said.pairs
            if set(partner) <= set(pair)
        }
        is_a_link = isinstance(last.clause, Association) and (
            last.sentence == self.sentence or len(self.said) < 2 or not _is_absence(last)
        )
        if (
            not (pairs and is_a_link)
            or self._has_two_topics
            or (link.far and self._has_two_links)
            or (len(pairs) > 1) != (link.pointer is Pointer.LINKS)
        ):
            raise Unclear(Cause.UNCLEAR_REFERENCE, "It does not say which association is meant.")
        return list(pairs.values())

    @property
    def _has_two_links(self) -> bool:
        """Whether each of the last two sentences has ended with an association of its own."""
        links = [each for each in self.said[-2:] if isinstance(each.clause, Association)]
        pairs = {frozenset(pair) for each in links if not _is_absence(each) for pair in each.pairs}
        return len(pairs) > 1 and self.last.sentence != self.sentence

    @property
    def _has_two_topics(self) -> bool:
        """Whether the last two sentences have no variable in common, so either may be meant."""
        if len(self.said) < 2 or self.last.sentence == self.sentence:
            return False
        before, last = self.said[-2:]
        return bool(before.clause) and {*before.xs, *before.ys}.isdisjoint(last.xs + last.ys)

    def _just_named(self, clause: Predication) -> Names:
        """What "which" stands for, unless that may be the whole of the clause before it."""
        last = self.last
        is_backward = any(getattr(each, "backward", False) for each in (last.clause, clause))
        is_alike = type(last.clause) is type(clause) and not (
            is_backward and isinstance(clause, Effect)
        )
        is_whole_list = len(last.ys) == 1 or not clause.y or clause.y.pointer is Pointer.EACH_OTHER
        has_more = last.given or getattr(last.clause, "third", None)
        if not (last.ys and last.is_plain and is_alike and is_whole_list) or has_more:
            raise Unclear(Cause.UNCLEAR_REFERENCE, 'It is not clear what "which" stands for.')
        if last.negated and isinstance(clause, Effect):
            raise Unclear(Cause.UNCLEAR_REFERENCE, 'Its "which" may stand for the denial itself.')
        return last.ys

    def _by_place(self, pointer: Pointer, group: Group) -> Names:
        last = self.last
        names = last.in_order or last.xs + last.ys
        has_more = last.given or any(
            getattr(last.clause, part, None) for part in ("third", "unlike")
        )
        if not last.in_order and last.clause:
            # An earlier clause, or the list of the variables, may be what is counted in.
            is_turned = isinstance(last.clause, Effect) and last.clause.oblique
            has_more = has_more or is_turned or len(self.said) > 1
        if len(names) != (group.count or len(names)) or len(names) < 2 or has_more:
            raise Unclear(Cause.UNCLEAR_REFERENCE, "It is not clear which list it counts in.")
        self.in_order = names
        return names[_BY_PLACE[pointer]]

    def _antecedent(self, group: Group, clause: Predication, taken: Names) -> Names:
        last = self.last
        third = self.named(getattr(last.clause, "third", None))
        singles: list[Names] = [
            each for each in (last.xs, last.ys, last.given, third) if len(each) == 1
        ]
        options = singles if group.pointer is Pointer.IT else self._groups(clause)
        if group.pointer is not Pointer.IT and len(last.given) > 1:
            options.append(last.given)
        has_an_object = clause.y and clause.y.pointer is not Pointer.EACH_OTHER
        if group.pointer is Pointer.THEY and has_an_object and not clause.each:
            options += [each for each in singles if not is_symbol(each[0])]  # "mice", "staff"
        free = {frozenset(each): each for each in options if set(each).isdisjoint(taken)}
        # "A is linked to B. It is also linked to C." goes on about its subject.
        goes_on = isinstance(clause, Echo) or (
            clause.also and isinstance(clause, Association) and isinstance(last.clause, Association)
        )
        is_subject = group.pointer is Pointer.IT and group is clause.x and last.is_plain
        if is_subject and goes_on and last.xs in free.values():
            return last.xs
        if len(free) == 1:
            return next(iter(free.values()))
        choices = " or ".join(quote(join_names(each)) for each in free.values())
        reason = (
            f"Its pronoun could stand for {choices}." if free else "Its pronoun fits no variable."
        )
        raise Unclear(Cause.UNCLEAR_REFERENCE, reason)

    def _groups(self, clause: Predication) -> list[Names]:
        last = self.last
        groups = [side for side in (last.xs, last.ys) if len(side) > 1]
        # After "A and B are linked to C", "they are independent given D" may be about those links.
        if not groups or (last.ys and not clause.y and getattr(clause, "given", None)):
            groups.append(last.xs + last.ys)
        # After "A is linked to C. B is linked to C.", "both" may be A and B.
        for before, after in combinations(self.said[-2:], 2):
            one, other = before.xs + before.ys, after.xs + after.ys
            if len(one) == len(other) == 2 and (one[0] == other[0]) != (one[1] == other[1]):
                groups.append(tuple(sorted({*one} ^ {*other})))
            elif self._has_two_topics:
                groups.append(one)
        return groups


def _is_absence(said: Said) -> bool:
    """Whether it says that a pair is independent with nothing held fixed, so there is no link."""
    assert isinstance(said.clause, Association)
    return said.clause.sense.is_absence != said.negated and not said.given
