"""Clauses to statements: what the flags that the wordings set come to."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations, product

from pcsubq.causal.limits import MAX_STATEMENTS
from pcsubq.causal.statements import Claim, Dependence, Independence, Link, Statement, Statistical
from pcsubq.errors import LimitError, Span
from pcsubq.language.doubts.errors import Unclear
from pcsubq.language.grammar.clauses import Clause
from pcsubq.language.meaning import scope
from pcsubq.language.meaning.claims import CAUSAL, PATHS, claims_of
from pcsubq.language.meaning.references import Discourse, Names, Pair, Said, check_distinct
from pcsubq.language.meaning.timeline import Timeline
from pcsubq.language.names.variables import Variables

NOT_SIGNIFICANT = (
    "A weak or non-significant result was read as independence, and the verdict rests on that."
)
DEPENDS = '"Depends on" was read as statistical dependence, not as a cause.'

STATING = CAUSAL | {"dependent", "independent", "repeat"}
# What "and so is C" takes over from the clause before.
_PREDICATE = (STATING - {"repeat"}) | {
    *PATHS,
    *("only_indirect", "reverse", "either_way", "signed", "strength", "significance", "gone"),
    "attested",
    "randomised",
    "unlinked",
}


class Interpreter:
    """Reads the clauses of one text in order, and gathers their statements."""

    def __init__(self, variables: Variables, statements: Sequence[Statement] = ()) -> None:
        self.discourse = Discourse(variables)
        self.statements = list(statements)
        self.caveats: dict[str, None] = {}
        self._spoken_of = {frozenset((s.x, s.y)) for s in statements if isinstance(s, Statistical)}
        self._timeline = Timeline()

    def read(self, clause: Clause, sentence: int, source: str, span: Span | None = None) -> None:
        said = self._resolved(clause, sentence)
        scope.check_lists(said)
        if "attested" in said.flags and (said.negated or clause.has("denied")):
            raise Unclear("what is not known, or not required, may still hold. Leave it out.")
        if said.independent is None:
            made: list[Statement] = list(
                claims_of(said, clause, source, self.discourse, self._timeline)
            )
        else:
            made = list(self._statistical(said, clause, source))
        if clause.has("denied"):
            made = [_denial(made, said)]
            said.negated = not said.negated
            said.independent = made[0].independent if isinstance(made[0], Statistical) else None
        figures = "; ".join(figure.text for figure in clause.figures)
        self.statements += [replace(each, span=span, figures=figures) for each in made]
        if len(self.statements) > MAX_STATEMENTS:
            raise LimitError(f"The text makes more than {MAX_STATEMENTS:,} statements, the limit.")
        self.discourse.remember(said)

    def conclude(self) -> list[Statement]:
        """Each statement once for each sentence that makes it, then what the timeline adds."""
        stated = {(each, each.span, each.figures): each for each in self.statements}
        known = set(self.statements)
        return [*stated.values(), *(c for c in self._timeline.implied() if c not in known)]

    def _resolved(self, clause: Clause, sentence: int) -> Said:
        discourse = self.discourse
        before = discourse.recent[-1] if discourse.recent else None
        flags = frozenset(clause.flags)
        if clause.has("repeat"):
            flags |= discourse.last.flags & _PREDICATE
        said = self._sides(clause)
        said.sentence, said.negated = sentence, scope.is_negated(clause, before)
        said.givens = scope.own_conditions(clause, discourse, said.x + said.y)
        said.flags = flags.union(clause.flags)
        if flags.isdisjoint(CAUSAL):
            said.independent = ("independent" in flags) ^ said.negated ^ ("gone" in flags)
        if clause.has("same_link", "same_links"):
            links = discourse.links(clause, sum(said.givens, ()))
            said.pairs = [link.pairs[0] for link in links]
            said.x = said.pairs[0] if len(links) == 1 else ()
            if not said.givens and not clause.has("gone", "was"):
                said.givens = links[0].givens
        elif not said.pairs:
            said.pairs = self._pairs(said)
        if said.independent is not None:
            said.givens = scope.conditions(said, clause, before)
        said.pairs = scope.without_contrasted(said, clause, discourse.recent)
        return said

    def _sides(self, clause: Clause) -> Said:
        """The clause's subject and object, with what it leaves out taken from the one before."""
        discourse = self.discourse
        inherits = clause.has("same_subject") or (clause.has("repeat") and not clause.x)
        x = discourse.last.x if inherits else discourse.names(clause.x, clause)
        y = discourse.names(clause.y, clause, x)
        said = Said(x, y)
        said.x_flags = clause.x.flags if clause.x else frozenset()
        said.y_flags = clause.y.flags if clause.y else frozenset()
        if inherits and "none" in discourse.last.x_flags and not clause.has("repeat"):
            raise Unclear("it is not clear what its second part is about. Repeat the names.")
        if clause.has("one_of_its_links") and not (len(x) == 1 and {*y} < {*discourse.last.y}):
            raise Unclear("it is not clear which association is meant. Name both variables.")
        if clause.has("swapped"):
            said.x, said.y = discourse.last.y, discourse.last.x
        elif clause.has("same_pair") or (inherits and not y and not clause.has(*CAUSAL)):
            last = discourse.last
            if not (clause.has("each_other") and len(x) > 1):
                has_rival = "repeat" in last.flags and "same_pair" not in last.flags
                if has_rival or (len(last.pairs) > 1 and last.y and not clause.has("repeat")):
                    raise Unclear("it is not clear which pair is meant. Name the variables.")
                said.x, said.y, said.pairs = last.x, last.y, last.pairs
        elif clause.has("repeat"):
            said.y = y or _repeated_object(x, clause, discourse.last)
            if not clause.x and not discourse.last.y and "each_other" not in discourse.last.flags:
                raise Unclear("it is not clear what its last part is about. Repeat the names.")
        return said

    def _pairs(self, said: Said) -> list[Pair]:
        x, y = said.x, said.y
        if "other_pairs" in said.flags:
            every = combinations(self.discourse.variables.names, 2)
            return [pair for pair in every if frozenset(pair) not in self._spoken_of]
        if said.flags & {"uncaused", "inert"}:
            return [(a, b) for a in x for b in self.discourse.variables.names if a != b]
        if "respectively" in said.flags:
            if len(x) != len(y):
                raise Unclear('"respectively" needs two lists of the same length.')
            return list(zip(x, y, strict=True))
        if y:
            return list(product(x, y))
        has_partner = "reference" in said.x_flags or said.flags & {"each_other", "mutual"}
        # "None of A, B and C is related to the others", where there is no fourth variable.
        is_among_them = "others" in said.y_flags and said.independent is not None
        if len(x) < 2 or ("none" in said.x_flags and not (has_partner or is_among_them)):
            raise Unclear('it needs a second variable, as in "A is correlated with B."')
        return list(combinations(x, 2))

    def _statistical(self, said: Said, clause: Clause, source: str) -> Iterator[Statement]:
        self._check_strength(said, clause)
        earlier = _taken_for_granted(said) if any(said.givens) else None
        exceptions = _exceptions(said, self.discourse.names(clause.excepted, clause))
        for x, y in dict.fromkeys(said.pairs + exceptions):
            if earlier and frozenset((x, y)) not in self._spoken_of:
                yield earlier(x, y, (), source)
            self._spoken_of.add(frozenset((x, y)))
            kind = Independence if said.independent != ((x, y) in exceptions) else Dependence
            for given in said.givens or [()]:
                check_distinct((x, y, *given))
                yield kind(x, y, given, source)

    def _check_strength(self, said: Said, clause: Clause) -> None:
        flags, independent = said.flags, said.independent
        if flags & {"degree", "strength"} and (
            said.negated or (independent and "gone" not in flags)
        ):
            raise Unclear(
                "that a correlation is not strong, positive or linear leaves open whether there is "
                'one. Write "A is independent of B." if there is none.'
            )
        if flags & {"roughly", "fully"} and "independent" not in flags and not independent:
            raise Unclear('say plainly whether they are related: "A is correlated with B."')
        if "alternatives" in flags and not (said.negated or independent):
            raise Unclear('"or" leaves open under which condition it holds. State each apart.')
        if "fully" in flags and said.negated and independent:
            raise Unclear('say plainly whether they are related: "A is independent of B."')
        tested = {figure.significant for figure in clause.figures} - {None}
        if independent in tested:
            raise Unclear("its words and its p-value disagree on whether there is an association.")
        if independent and (tested or flags & {"significance", "roughly"}):
            self.caveats[NOT_SIGNIFICANT] = None
        if "depends" in flags and not any(said.givens):
            self.caveats[DEPENDS] = None


def _exceptions(said: Said, names: Names) -> list[Pair]:
    """The pairs of which a clause says the opposite: "A, unlike B,", "all pairs except A and B"."""
    if not names:
        return []
    if "strength" in said.flags or (not said.y and len(names) != 2):
        raise Unclear("it is not clear what holds of the exception. Give it its own sentence.")
    if said.y:
        return list(product(names, said.y) if "instead" in said.flags else product(said.x, names))
    return [pair for pair in said.pairs if {*pair} == {*names}] or [(names[0], names[1])]


def _repeated_object(x: Names, clause: Clause, last: Said) -> Names:
    """The object in "and so is C", or none in "as are C and D" after a clause about a pair."""
    if clause.has("pair") or not last.y or (len(x) == 2 and not set(x).isdisjoint(last.y)):
        return ()
    if len(x) == 2 and last.flags.isdisjoint(CAUSAL):
        if len(last.x) == 1 and last.x[0] in x:  # Said of the subject again, it would be no news.
            return ()
        raise Unclear("it is not clear whether the last two are related to each other. Say so.")
    return last.y


def _taken_for_granted(said: Said) -> type[Independence | Dependence] | None:
    """What "no longer", "still" and "become" say of the pair before the condition is added."""
    if "still" in said.flags:
        independent = said.independent
    elif said.flags & {"was", "gone", "changed"}:
        independent = (
            not said.independent if "changed" in said.flags else "independent" in said.flags
        )
    else:
        return None
    return Independence if independent else Dependence


def _denial(made: Sequence[Statement], said: Said) -> Statement:
    if len(made) != 1 or said.flags & {"degree", "signed"}:
        raise Unclear("it is not clear what is denied. Deny one plain statement at a time.")
    statement = made[0]
    if isinstance(statement, Claim | Link):
        return replace(statement, negated=not statement.negated)
    assert isinstance(statement, Statistical), "other kinds refuse a denial themselves"
    opposite = Dependence if statement.independent else Independence
    return opposite(statement.x, statement.y, statement.given, statement.source)
