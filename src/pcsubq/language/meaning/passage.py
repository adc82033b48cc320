"""A whole text: its sentences are parsed, then its names settled, then its facts gathered."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice

from pcsubq.causal.assumptions import Assumptions
from pcsubq.causal.graphs.graph import Graph
from pcsubq.causal.statements import Link, Premise, Statement
from pcsubq.errors import Span
from pcsubq.language.doubts.assumptions import check_unselected
from pcsubq.language.doubts.doubt import Cause, Unclear, quote
from pcsubq.language.grammar.clauses import (
    Aside,
    Closure,
    Complete,
    Listing,
    OtherPairs,
    Setting,
)
from pcsubq.language.grammar.scanners import KnownNames
from pcsubq.language.meaning import closure
from pcsubq.language.meaning.facts import Facts
from pcsubq.language.meaning.layout import Parsed, parsed_sentences
from pcsubq.language.meaning.references import Dangling
from pcsubq.language.meaning.settings import BEST_FIT, Settings
from pcsubq.language.names.checks import NameChecks
from pcsubq.language.names.mentions import names_in
from pcsubq.language.names.spelling import stem, stems
from pcsubq.language.names.variables import Variables

_OPENING = 3  # sentences


@dataclass(frozen=True)
class Context:
    """What is known before a text is read: from Corr2Cause's template, and from the caller."""

    listed: Sequence[str] = ()
    stated: Sequence[Statement] = ()
    templated: bool = False
    hidden_causes: bool | None = None
    read_as_closed: bool = False


class Passage:
    """The reading of a text. It stands only if no sentence is `in_doubt`."""

    def __init__(self, text: str, start: int, context: Context) -> None:
        self.context = context
        self.variables = Variables(context.listed)
        self._name_checks = NameChecks(self.variables)
        self.settings = Settings(context.hidden_causes)
        self.sentences = self._parse(text, start)
        self.set_aside: list[str] = []
        self.population = ""
        self.complete = {Complete.INDEPENDENCES} if context.templated else set()

        self._each(self._list_variables)
        self._each(lambda sentence: self.variables.add_aliases(sentence.clauses))
        self._each(self._notice_names)
        for sentence in self.in_doubt:
            self.variables.notice_unread(sentence.text)
        self.variables.settle()
        self._each(lambda sentence: self._name_checks.check(sentence.clauses, sentence.text))
        self._each(lambda sentence: self.settings.read(sentence.clauses, self.variables))
        self.facts = Facts(self.variables, self.settings, context.stated)
        for sentence in self.sentences:
            self._gather(sentence)
        self.facts.statements += self.facts.time_order.claims()
        # What is left out can be judged only once all that is said has been read.
        if not self.in_doubt:
            self._each(self._fill_other_pairs)
            self._each(self._close)
        self.graph = None if self.in_doubt else self._whole_graph()

    @property
    def in_doubt(self) -> list[Parsed]:
        return [sentence for sentence in self.sentences if sentence.unclear]

    @property
    def hidden_causes(self) -> bool | None:
        """Whether the text allows them, in words or by what it draws. None if it is silent."""
        if self.settings.hidden_causes is not None:
            return self.settings.hidden_causes
        if any(isinstance(each, Link) and not each.negated for each in self.facts.statements):
            return True
        return self.graph.ancestral if self.graph else None

    @property
    def premise(self) -> Premise:
        return Premise(
            self.variables.names,
            tuple(self.facts.statements),
            Complete.INDEPENDENCES in self.complete and not self.graph,
            Assumptions(hidden_causes=self.hidden_causes is not False),
            tuple(self.settings.unobserved),
            self.graph,
        )

    @property
    def caveats(self) -> tuple[str, ...]:
        whom = [f"The findings are about {self.population}."] if self.population else []
        fit = [BEST_FIT.replace("This", "The premise")] if self.settings.is_best_fit else []
        return (*fit, *self.facts.associations.caveats, *whom)

    @property
    def _observed(self) -> tuple[str, ...]:
        return tuple(name for name in self.variables.names if name not in self.settings.unobserved)

    def _parse(self, text: str, start: int) -> list[Parsed]:
        """Parse again if need be, since a name that one sentence lists is known to all.

        A list of the variables nearly always comes first, so the opening is tried by itself.
        """
        self.known = KnownNames(self.context.listed)
        lists: dict[Span, Parsed] = {}
        for count in (_OPENING, None, None):
            parsed = islice(parsed_sentences(text, start, self.known), count)
            sentences = [lists.get(each.span, each) for each in parsed]
            lists = {
                s.span: s for s in sentences if s.clauses and isinstance(s.clauses[-1], Listing)
            }
            known, self.known = self.known, self.known.including(_declared_names(sentences))
            if count is None and known is self.known:
                break
        return sentences

    def _each(self, step: Callable[[Parsed], None]) -> None:
        for sentence in self.sentences:
            if not sentence.unclear:
                with _noting_doubt(sentence):
                    step(sentence)

    def _list_variables(self, sentence: Parsed) -> None:
        for clause in sentence.clauses:
            listing = clause.among if isinstance(clause, Closure) else clause
            if isinstance(listing, Listing):
                self.variables.add_listing(listing, sentence.text)

    def _notice_names(self, sentence: Parsed) -> None:
        for clause in sentence.clauses:
            if not isinstance(clause, Aside):
                self.variables.notice(clause, sentence.text)
                self._name_checks.notice(clause)

    def _gather(self, sentence: Parsed) -> None:
        is_read = False
        if not sentence.unclear:
            with _noting_doubt(sentence):
                for clause in sentence.clauses:
                    if isinstance(clause, Setting | Listing) and clause.population:
                        self._name_population(clause.population)
                    elif isinstance(clause, Aside):
                        self._set_aside(clause, sentence)
                self.facts.read(sentence)
                is_read = True
        if not is_read:
            self.facts.discourse.forget(broken=True)

    def _name_population(self, population: str) -> None:
        check_unselected(population, self.variables.names)
        if self.population and _says_no_more(population, self.population):
            return
        if self.population or len(self.facts.statements) > len(self.context.stated):
            raise Unclear(
                Cause.SUBGROUP,
                f"{quote(population)} may be only a part of the data, and each statement must hold "
                "for the whole. Name the population once, before the findings.",
            )
        self.population = population.replace(" ,", ",")

    def _set_aside(self, aside: Aside, sentence: Parsed) -> None:
        words = set(map(stem, aside.words))
        for name in self.variables.names if words else ():
            if stems(name) <= words:
                raise Unclear(Cause.NO_WORDING, f"It names {quote(name)}, and fits no wording.")
        self.set_aside.append(sentence.text)

    def _fill_other_pairs(self, sentence: Parsed) -> None:
        for clause in sentence.clauses:
            if isinstance(clause, OtherPairs):
                made = list(closure.other_pairs(clause, self.facts.statements, self._observed))
                self.facts.add(made, sentence)

    def _close(self, sentence: Parsed) -> None:
        for clause in sentence.clauses:
            if isinstance(clause, Closure):
                self.complete.add(
                    closure.completed(
                        clause,
                        sentence.span[0],
                        self.facts,
                        self._observed,
                        len(self.settings.unobserved),
                    )
                )
        if Complete.NOT in self.complete and len(self.complete) > 1:
            self.complete.remove(Complete.NOT)
            raise Unclear(Cause.UNCLEAR_CLOSURE, "The text says that it is complete, and also not.")

    def _whole_graph(self) -> Graph | None:
        names, kind = self.variables.names, self.settings.whole_graph
        if kind is None and Complete.DAG in self.complete:
            kind = Complete.DAG
        if (
            kind is None
            and self.context.read_as_closed
            and Complete.INDEPENDENCES not in self.complete
        ):
            with _noting_doubt(self.sentences[-1]):
                kind = Complete.DAG if closure.is_drawn_in_full(self.facts, names) else None
        graph = closure.whole_graph(kind, self.facts, names) if kind else None
        if not (graph or self.context.read_as_closed or self.complete):
            self._each(lambda sentence: closure.check_not_whole(sentence, self.settings))
        if graph:
            self._each(
                lambda sentence: closure.check_drawn(sentence.clauses, graph, self.variables)
            )
        if graph and self.settings.hidden_causes and not (graph.links or graph.ancestral):
            reason = "The text allows hidden common causes, and gives a whole graph that has none."
            allows = (
                s for s in self.sentences if any(getattr(c, "hidden_causes", 0) for c in s.clauses)
            )
            next(allows, self.sentences[-1]).unclear = Unclear(Cause.UNCLEAR_GRAPH, reason)
        return graph


def _says_no_more(population: str, earlier: str) -> bool:
    """Whether "the 200 participants" can be the "200 teachers" that were named before."""
    known = {stem(word) for word in f"{earlier} participants people subjects".split()}
    return known.issuperset(map(stem, population.split()))


def _declared_names(sentences: Sequence[Parsed]) -> list[str]:
    return [
        name.text
        for sentence in sentences
        for clause in sentence.clauses
        for name in names_in(clause)
        if name.quoted or isinstance(clause, Listing)
    ]


@contextmanager
def _noting_doubt(sentence: Parsed) -> Iterator[None]:
    try:
        yield
    except Unclear as unclear:
        sentence.unclear = unclear
    except Dangling:
        sentence.is_waiting = True
