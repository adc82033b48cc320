"""How far a condition or a negation reaches. Where English leaves that open, it is refused."""

from collections.abc import Sequence

from pcsubq.language.doubts.errors import Unclear
from pcsubq.language.grammar.clauses import Clause, Reference
from pcsubq.language.meaning.references import Discourse, Names, Pair, Said

_APART = ("fronted", "stop", "formula")  # A condition in such a clause reaches no further back.
_CONDITION = (
    "it is not clear which statements the condition covers. Give each its own sentence, and say "
    '"marginally" of one that has no condition.'
)
_NEGATION = (
    'it is not clear what is denied. Say it of one pair at a time, or use "neither … nor": '
    '"A is correlated with neither B nor C."'
)


def own_conditions(clause: Clause, discourse: Discourse, beside: Names) -> list[Names]:
    """The conditioning sets that the clause spells out: one statement is made for each."""
    if len(clause.conditions) > 1:
        raise Unclear('it has two conditions. Put them in one: "given C and D".')
    givens: list[Names] = []
    for group in clause.conditions[0] if clause.conditions else ():
        names = discourse.names(group, clause, beside)
        if "none" in group.flags or ("or" in group.flags and "separately" not in group.flags):
            raise Unclear('a condition with "or" is ambiguous. Write "given C, and also given D".')
        one_by_one = group.flags & {"or", "either", "separately", "distributed"}
        if one_by_one and 0 < len(group.mentions) < len(group.items):
            raise Unclear('it is not clear what is held fixed together. Write "given C and D".')
        givens += [(name,) for name in names] if one_by_one else [names]
    is_added = clause.has("added") and discourse.recent and any(discourse.last.givens)
    if clause.has("further") or is_added:
        if len(discourse.last.givens) != 1:
            raise Unclear('it adds to a condition that was not stated. Write "given C and D".')
        givens = [tuple(dict.fromkeys(discourse.last.givens[0] + given)) for given in givens]
    if clause.has("marginal", "crude") and not givens:
        return [()]
    if clause.has("marginal") and any(givens):
        raise Unclear("it is said to hold both with no condition and under one.")
    return givens


def conditions(said: Said, clause: Clause, before: Said | None) -> list[Names]:
    """The clause's own conditions, or those that it takes over from the clause before."""
    if before is not None and before.independent is not None:
        if said.givens:
            _check_reach_back(said, clause, before)
            _check_replaces(said, clause, before)
        elif any(before.givens):
            said.givens = _carried_over(said, clause, before)
    needs_one = clause.has("conditional", "was", "gone", "still", "changed") or any(
        figure.adjusted for figure in clause.figures
    )
    if needs_one and not any(said.givens) and not (said.givens and not clause.has("conditional")):
        raise Unclear('it speaks of a condition but names none. End it with, say, "given C".')
    return said.givens


def _variables(said: Said) -> set[str]:
    return {name for pair in said.pairs for name in pair}


def _check_reach_back(said: Said, clause: Clause, before: Said) -> None:
    """Refuse "A is independent of B and of C given D", which may or may not be about B given D."""
    if before.givens or before.sentence != said.sentence or clause.has(*_APART):
        return
    given = {name for names in said.givens for name in names}
    if not given or given & _variables(before) or _variables(said) == _variables(before):
        return
    runs_on = not clause.has("comma", "but") and before.independent == said.independent
    trails_both = clause.has("set_off") and not clause.has("but")
    if runs_on or trails_both or clause.has("repeat"):
        raise Unclear(_CONDITION)


def _check_replaces(said: Said, clause: Clause, before: Said) -> None:
    """Refuse "Linked given C. It vanishes given D too.", where D may be added to C."""
    turns = before.independent != said.independent and _variables(said) == _variables(before)
    is_apart = {*sum(before.givens, ())}.isdisjoint(sum(said.givens, ()))
    if turns and is_apart and any(before.givens) and clause.has("also"):
        raise Unclear('it may add to the earlier condition. Name all of it: "given C and D".')


def _carried_over(said: Said, clause: Clause, before: Said) -> list[Names]:
    if any(name in _variables(said) for given in before.givens for name in given):
        return []  # Nothing is said of a variable given itself.
    if any(
        token.word.startswith(("model", "analys")) for place in clause.places for token in place
    ):
        raise Unclear(_CONDITION)
    same_sentence = before.sentence == said.sentence
    if same_sentence and _variables(said) == _variables(before) and clause.has("but"):
        return []  # "Independent given C, but correlated."
    continues = clause.has("was", "gone", "still", "changed")
    if clause.has("repeat") and (clause.x or clause.has("opposite")):
        return before.givens
    if continues and not same_sentence:  # "Given C, A was not linked to B. D remained linked."
        return before.givens
    if same_sentence and "fronted" in before.flags:
        if continues or (clause.has("repeat", "same_subject") and not clause.has("stop")):
            said.flags |= {"fronted"}
            return before.givens
        if not clause.has("stop"):
            raise Unclear(_CONDITION)
    if clause.has("repeat") or (clause.has("also") and before.independent == said.independent):
        raise Unclear(_CONDITION)
    return []


def without_contrasted(said: Said, clause: Clause, recent: Sequence[Said]) -> list[Pair]:
    """In "A is linked to B, but not to any other variable", B is not among the others."""
    items = [item for group in (clause.x, clause.y) if group for item in group.items]
    words = [item for item in items if isinstance(item, Reference) and not item.number]
    if not (clause.has("others") or any("others" in word.flags for word in words)):
        return said.pairs
    contrasted: set[frozenset[str]] = set()
    for before in recent:
        pairs = set(map(frozenset, before.pairs))
        if said.independent is None:
            denies = said.negated or clause.has("uncaused")
            if denies and "cause" in before.flags and not before.negated:
                contrasted |= pairs
        elif before.independent is (not said.independent):
            if (before.givens or [()]) == (said.givens or [()]):
                contrasted |= pairs
            elif before.sentence == said.sentence and pairs & set(map(frozenset, said.pairs)):
                raise Unclear("it is not clear which variables the others are. Name them.")
    return [pair for pair in said.pairs if frozenset(pair) not in contrasted] or said.pairs


def is_negated(clause: Clause, before: Said | None) -> bool:
    """Whether the clause denies its predicate. Two negations are refused, not cancelled."""
    sides = [group for group in (clause.x, clause.y) if group]
    count = clause.flags.count("not") + sum("none" in group.flags for group in sides)
    if clause.has("repeat") and before:
        if clause.has("opposite") if before.negated else clause.has("negative_too"):
            raise Unclear(_NEGATION)
        # "Not with B but with C", "A is not, but B is".
        affirms = clause.has("affirming") or (clause.has("elided") and clause.has("but"))
        if clause.has("affirming") and not before.negated:
            raise Unclear(_NEGATION)
        count += (before.negated and not affirms) or clause.has("opposite")
    if count > 1 or (clause.has("not") and "distributed" in _after("not", clause.flags)):
        raise Unclear(_NEGATION)
    return bool(count) or clause.has("neither_way")


def _after(flag: str, flags: list[str]) -> list[str]:
    return flags[flags.index(flag) :]


def check_lists(said: Said) -> None:
    """Refuse a list unless the clause is about each of its members."""
    denies = said.negated or "gone" in said.flags
    says_independent = "independent" in said.flags
    several_x, several_y = len(said.x) > 1, len(said.y) > 1
    if several_x and said.x_flags & {"or", "either"}:
        raise Unclear('"or" leaves open which variable is meant. State each fact apart.')
    if several_y and said.y_flags & {"or", "either"}:
        if not (denies or says_independent):
            raise Unclear('"or" leaves open which variable is meant. State each fact apart.')
    elif several_y and said.negated and "none" not in said.y_flags:
        # Unrelated to a set is unrelated to each member. No other denial works like that.
        is_joint = said.independent and not said.y_flags & {"both", "distributed"}
        if not (is_joint or "set" in said.y_flags):
            raise Unclear(_NEGATION)
    # "A, B and C are not independent" holds as soon as one pair is not.
    is_of_all = not said.y and len(said.x) > 2 and "pairwise" not in said.flags
    denies_all = is_of_all and said.negated and "none" not in said.x_flags
    if denies_all and (
        says_independent or "reference" in said.x_flags or "throughout" in said.flags
    ):
        raise Unclear(_NEGATION)
    is_set = "jointly" in said.flags or "set" in said.x_flags | said.y_flags
    if is_set and len(said.pairs) > 1 and said.independent is False:
        raise Unclear(
            "dependence on a set does not say on which of its members. State it for one pair."
        )
