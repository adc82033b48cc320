"""The statements of a text, gathered clause by clause."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise, product

from pcsubq.causal.assumptions import Assumption
from pcsubq.causal.limits import MAX_STATEMENTS
from pcsubq.causal.statements import (
    Claim,
    Independence,
    Link,
    Randomised,
    Relation,
    Statement,
    Statistical,
)
from pcsubq.errors import LimitError
from pcsubq.language.doubts.assumptions import given_up
from pcsubq.language.doubts.doubt import Cause, Unclear, quote
from pcsubq.language.grammar.clauses import (
    Association,
    Clause,
    Drawing,
    Effect,
    Join,
    Kind,
    Listing,
    Order,
    Pointer,
    Predication,
    Role,
    Sign,
    Timeline,
)
from pcsubq.language.grammar.lexicon import PRIORITIES, TIMES
from pcsubq.language.grammar.scanners import is_symbol
from pcsubq.language.meaning.associations import Associations, check_figures
from pcsubq.language.meaning.conditions import FRONTED
from pcsubq.language.meaning.drawings import Drawings
from pcsubq.language.meaning.effects import directed_pairs, effects_of
from pcsubq.language.meaning.layout import Parsed
from pcsubq.language.meaning.predications import sayings
from pcsubq.language.meaning.references import Discourse, Pair, Said
from pcsubq.language.meaning.settings import Settings
from pcsubq.language.meaning.timeline import TimeOrder
from pcsubq.language.names.mentions import as_variables
from pcsubq.language.names.spelling import is_plural
from pcsubq.language.names.variables import Variables
from pcsubq.language.text.figures import Figures
from pcsubq.language.writer import write_claim, write_effect, write_name


class Facts:
    """Give it each sentence in turn. One that raises `Unclear` adds no statement."""

    def __init__(self, variables: Variables, settings: Settings, stated: Sequence[Statement] = ()):
        self.statements = list(stated)
        self.lowering: list[Pair] = []
        self.discourse = Discourse(variables)
        statistical = [each for each in stated if isinstance(each, Statistical)]
        self.associations = Associations(self.discourse, settings.level, statistical)
        self.drawings = Drawings(self.discourse, settings)
        self.time_order = TimeOrder()
        self._variables = variables
        self._settings = settings
        self._made: list[Statement] = []  # by the sentence at hand

    def read(self, sentence: Parsed) -> None:
        self.discourse.sentence += 1
        self._made = []
        figures = list(sentence.figures)
        for clause in sentence.clauses:
            own = [each for each in figures if each.after <= clause.tokens.stop]
            del figures[: len(own)]
            self._made += self._statements(clause, own, sentence)
            if len(self.statements) + len(self._made) > MAX_STATEMENTS:
                raise LimitError(
                    f"The text makes more than {MAX_STATEMENTS:,} statements, the limit."
                )
        check_figures(figures, self._settings.level, dependent=None)
        if any(isinstance(each, Predication) and each.open_ended for each in sentence.clauses[:-1]):
            raise Unclear(Cause.UNCLEAR_DENIAL, "Its denial may cover one statement or all.")
        self.add(self._made, sentence)

    def add(self, statements: Iterable[Statement], sentence: Parsed) -> None:
        self.statements += [
            replace(each, source=sentence.text, span=sentence.span)
            for each in dict.fromkeys(statements)
        ]

    def _statements(
        self, clause: Clause, figures: Sequence[Figures], sentence: Parsed
    ) -> Iterator[Statement]:
        if isinstance(clause, Predication):
            for said in list(sayings(clause, self.discourse, self._everyone(clause))):
                made = list(self._of(said, figures, sentence))
                yield from made
            self.discourse.add(said)
            return
        check_figures(figures, self._settings.level, dependent=None)
        if isinstance(clause, Listing):
            self.discourse.add(Said(None, tuple(map(self._variables.of, clause.names))))
        elif isinstance(clause, Drawing):
            _check_not_concluded(clause)
            yield from self.drawings.statements(clause, sentence)
            self.discourse.forget()
        elif isinstance(clause, Timeline):
            stages = [self.discourse.named(stage) for stage in clause.stages]
            if clause.tier is not None:
                self.time_order.add_tier(clause.tier, stages[0], sentence)
            for earlier, later in pairwise(stages):
                self.time_order.add(product(earlier, later), sentence)
            self.discourse.forget()

    def _everyone(self, clause: Predication) -> tuple[str, ...]:
        names, unobserved = self._variables.names, self._settings.unobserved
        is_statistical = not isinstance(clause, Effect | Order)
        return (
            tuple(n for n in names if n not in unobserved)
            if is_statistical and unobserved
            else names
        )

    def _of(self, said: Said, figures: Sequence[Figures], sentence: Parsed) -> Iterator[Statement]:
        clause = said.clause
        if isinstance(clause, Association):
            if clause.may_be_an_edge and self._settings.speaks_of_a_graph:
                raise Unclear(
                    Cause.UNCLEAR_GRAPH, "In a graph, a link may be an edge or a correlation."
                )
            yield from self._apart_from_the_named(said, self.associations.statements(said, figures))
            return
        is_affirmed = isinstance(clause, Effect) and not said.negated
        check_figures(figures, self._settings.level, dependent=is_affirmed or None)
        if isinstance(clause, Effect):
            text = "; ".join(each.text for each in figures)
            made = self._apart_from_the_named(said, self._knowledge(clause, said, sentence.text))
            yield from (replace(each, figures=text) for each in made)
        elif said.negated:
            raise Unclear(Cause.UNCLEAR_DENIAL, "It says what is not so, and leaves open what is.")
        elif isinstance(clause, Order):
            _check_order(clause, said, are_listed=self._variables.is_complete)
            self.time_order.add(directed_pairs(said), sentence)
        elif isinstance(clause, Role) and clause.kind is Kind.RANDOMISED:
            for name in said.xs:
                if is_plural(name) and not self._variables.is_used_again(name):
                    reason = f"{quote(name)} may be those who were assigned. Name the variable."
                    raise Unclear(Cause.UNKNOWN_NAME, reason)
            yield from map(Randomised, said.xs)
        elif not all(
            name in self._settings.unobserved
            and (is_symbol(name) or self._variables.is_used_again(name))
            for name in said.xs
        ):
            # "Nausea was not observed" may say that there was none.
            raise Unclear(
                Cause.UNCLEAR_REFERENCE, "No other sentence has what it calls unobserved."
            )

    def _knowledge(self, clause: Effect, said: Said, sentence: str) -> Iterator[Statement]:
        follows_from_time = said.negated and any(
            isinstance(each.clause, Order) for each in self.discourse.said[-1:]
        )
        if not follows_from_time:
            _check_not_concluded(clause)
        conditions = [
            each.clause.given
            for each in self.discourse.in_this_sentence
            if isinstance(each.clause, Association) and each.clause.given and each.given
        ]
        if any(clause.join is not Join.STOP or each.place in FRONTED for each in conditions):
            raise Unclear(Cause.UNCLEAR_CONDITION, "Its condition may cover its causal part too.")
        if clause.figurative and not (said.negated or all(map(is_symbol, said.xs + said.ys))):
            drafts = (
                write_effect(c) for c in effects_of(said, self.discourse) if isinstance(c, Claim)
            )
            reason = "Its words may give a cause, and have another sense too."
            raise Unclear(Cause.TWO_READINGS, reason, " ".join(drafts))
        for name in clause.third.names if clause.third and clause.through else ():
            may_be_a_time = name.definite or name.indefinite or name.text.lower() in TIMES
            if may_be_a_time and self._variables.is_lone(name):
                reason = (
                    f"No other sentence has {quote(name.text)}, which may be a time or a place."
                )
                raise Unclear(Cause.UNKNOWN_NAME, reason, as_variables([name.text]) + sentence)
        pairs = directed_pairs(said)
        if clause.presumed and said.negated:
            denial = " ".join(
                write_claim(c) for c in effects_of(said, self.discourse) if isinstance(c, Claim)
            )
            effect = " ".join(write_claim(Claim(Relation.CAUSE, *pair)) for pair in pairs)
            reason = "It may or may not say that there is such an effect."
            raise Unclear(Cause.UNCLEAR_DENIAL, reason, f"{effect} {denial}", denial)
        if clause.echoed and not said.negated and self._reverses(pairs):
            raise given_up(Assumption.NO_CYCLES)
        if clause.sign is Sign.LOWERS:
            self.lowering += pairs
        for each in effects_of(said, self.discourse):
            yield from _in_two_steps(each)
        names = self._variables.names
        effects = dict.fromkeys(b for _, b in pairs)
        if clause.sole:
            causes = {a for a, _ in pairs}
            others = [(a, b) for a, b in product(names, effects) if a != b and a not in causes]
            yield from (Claim(clause.relation, a, b, negated=True) for a, b in others)
        cause = clause.y if clause.backward else clause.x
        rules_out_all = clause.sole or (said.negated and cause and cause.unnamed_too)
        if rules_out_all:
            yield from (Link(a, b, negated=True) for a, b in product(names, effects) if a != b)

    def _reverses(self, pairs: Sequence[Pair]) -> bool:
        return {(b, a) for a, b in pairs} == set(directed_pairs(self.discourse.last))

    def _apart_from_the_named(self, said: Said, made: Iterable[Statement]) -> list[Statement]:
        """For "no other variable": without the pairs of which the text has said the opposite."""
        assert said.clause is not None
        sides = [side for side in (said.clause.x, said.clause.y) if side]
        if all(side.pointer is not Pointer.OTHERS or side.outright for side in sides):
            return list(made)
        is_first = not (self.discourse.said or self.statements or self._variables.is_complete)
        if is_first and sides[0].pointer is Pointer.OTHERS:
            raise Unclear(Cause.UNCLEAR_REFERENCE, "Nothing before it says which others are meant.")
        earlier = {_question(each): _answer(each) for each in (*self.statements, *self._made)}
        just_named = {frozenset(pair) for each in self.discourse.said[-1:] for pair in each.pairs}
        kept = []
        for each in made:
            if earlier.get(_question(each), _answer(each)) != _answer(each):
                continue
            is_just_named = frozenset(each.names[:2]) in just_named and not isinstance(each, Link)
            if is_just_named and _question(each) not in earlier:
                raise Unclear(Cause.UNCLEAR_REFERENCE, "It does not say which others are meant.")
            kept.append(each)
        return kept


def _question(statement: Statement) -> object:
    """What a statement settles, whichever way it settles it."""
    if isinstance(statement, Statistical):
        return frozenset((statement.x, statement.y)), frozenset(statement.given)
    if isinstance(statement, Claim) and not statement.relation.symmetric:
        return statement.a, statement.b
    return statement


def _answer(statement: Statement) -> bool:
    return isinstance(statement, Independence) or getattr(statement, "negated", False)


def _in_two_steps(statement: Statement) -> list[Statement]:
    """A causes C and C causes B, for "A affects B through C", which every engine can take."""
    match statement:
        case Claim(relation=Relation.MEDIATED, negated=False, third=str(third)):
            return [
                Claim(Relation.CAUSE, statement.a, third),
                Claim(Relation.CAUSE, third, statement.b),
            ]
    return [statement]


def _check_order(clause: Order, said: Said, *, are_listed: bool) -> None:
    def written(verb: str) -> str:
        return " ".join(f"{write_name(a)} {verb} {write_name(b)}." for a, b in directed_pairs(said))

    if clause.of_measuring:
        reason = "What was measured later may have arisen earlier, as a gene does."
        raise Unclear(Cause.ORDER_OF_MEASURING, reason, written("comes before"))
    if clause.first and not (are_listed and clause.join is None):
        raise Unclear(Cause.UNCLEAR_REFERENCE, "It does not say what it comes before.")
    if clause.figurative and not PRIORITIES.isdisjoint(name.lower() for name in said.xs):
        reason = "It may give an order in time, or say what matters more."
        raise Unclear(Cause.TWO_READINGS, reason, written("precedes"))


def _check_not_concluded(clause: Clause) -> None:
    if clause.concluded:
        raise Unclear(
            Cause.CONCLUSION,
            "It draws a causal conclusion. Taken as a fact it would prove itself, so give it as "
            "the hypothesis.",
        )
