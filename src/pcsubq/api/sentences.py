"""What each sentence of a premise was read as, with no search: quick enough for every keystroke."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum, auto

from pcsubq.api.question import Asked
from pcsubq.causal.statements import Premise, Statement
from pcsubq.errors import InputError, Span
from pcsubq.language import template
from pcsubq.language.doubts.doubt import Doubt, Unreadable
from pcsubq.language.grammar import clauses
from pcsubq.language.meaning.layout import Parsed
from pcsubq.language.meaning.passage import Context, Passage
from pcsubq.language.reader import read_premise
from pcsubq.language.writer import (
    HIDDEN_CAUSES,
    join_names,
    write_statement,
    write_unobserved,
)


class Taken(StrEnum):
    """What became of a sentence."""

    READ = auto()
    SET_ASIDE = auto()  # It is routine, and has no bearing.
    IN_DOUBT = auto()
    WAITING = auto()  # It points back at a sentence that is in doubt.
    QUESTION = auto()  # It is the hypothesis, in the same text as the premise.
    OFF = auto()


_UNREAD = (Taken.IN_DOUBT, Taken.WAITING)


@dataclass
class Sentence:
    """One sentence of a text, or one graph that was pasted into it.

    Attributes:
        span: Where it starts and ends in the text.
        taken: What became of it.
        statements: The findings and the knowledge that it states.
        settings: What else it says, in words: which variables there are, or that a list is whole.
        doubt: The question back, if it is in doubt.
        closes: Whether it says that the premise, or its graph, is complete.
    """

    span: Span
    taken: Taken = Taken.READ
    statements: list[Statement] = field(default_factory=list)
    settings: list[str] = field(default_factory=list)
    doubt: Doubt | None = None
    closes: bool = False

    @property
    def read_as(self) -> list[str]:
        """All that it says, in the plainest wording."""
        return [*self.settings, *map(write_statement, self.statements)]


@dataclass(frozen=True)
class Outline:
    """A premise, sentence by sentence.

    Attributes:
        sentences: In the order of the text.
        premise: What they come to. If some are in doubt, it is what the others come to.
    """

    sentences: list[Sentence]
    premise: Premise


def outline(
    text: str, *, closed: bool | None = None, columns: Sequence[str] = (), doubts: bool = True
) -> Outline:
    """Read each sentence as `ask` would, and go on past those that are in doubt. Nothing is solved.

    Args:
        text: The premise. It may end with its hypothesis.
        closed: Whether it is taken to list every independence, which decides if its arrows are a
            whole graph. By default, as it says.
        columns: A table's columns, if the text is knowledge for `discover`.
        doubts: Whether to work out each doubt and its rewrites, which takes most of the time.
            Otherwise a sentence may be `IN_DOUBT` and have no `doubt`.

    Raises:
        InputError: The text is past a limit, or is data that can't be used.

    >>> first, second = outline("Rain is linked to mud, but not to fog. Fog may matter.").sentences
    >>> first.span, first.read_as
    ((0, 38), ['rain correlates with mud.', 'rain is independent of fog.'])
    >>> print(second.taken, second.doubt.cause)
    in_doubt hedge
    """
    asked = Asked.of(text, None)
    if isinstance(asked.facts, Mapping):
        from pcsubq.language.data import reading_from_data

        premise = reading_from_data(asked.facts).premise
        return Outline([Sentence((0, len(text)), statements=[*premise.statements])], premise)

    facts, start = str(asked.facts), asked.facts_start
    passage = Passage(facts, start, Context(read_as_closed=bool(closed)))
    sentences = [_as_parsed(each, passage) for each in passage.sentences]
    premise = passage.premise
    found: Iterable[Doubt] = ()
    # The reader has the last word where it knows more: the template, or a table's columns.
    try:
        if columns or template.read_start(facts, start) or (doubts and passage.in_doubt):
            premise = _as_read(facts, start, closed, columns)
            sentences = [Sentence(s.span) if s.taken in _UNREAD else s for s in sentences]
    except Unreadable as error:
        found = error.doubts
    except InputError:
        pass  # The fault lies with the whole text, and asking will name it.
    _hand_out(sentences, premise.statements, found)
    if isinstance(asked.hypothesis, str) and asked.hypothesis_start:
        span = asked.hypothesis_start, asked.hypothesis_start + len(asked.hypothesis)
        sentences.append(Sentence(span, Taken.QUESTION))
    return Outline(sentences, premise)


def _as_read(facts: str, start: int, closed: bool | None, columns: Sequence[str]) -> Premise:
    if not columns:
        return read_premise(facts, closed=closed or None, start=start).premise
    from pcsubq.api.know import read_knowledge

    return read_knowledge({"premise": " " * start + facts}, columns, None).premise


def _as_parsed(parsed: Parsed, passage: Passage) -> Sentence:
    if parsed.is_waiting:
        return Sentence(parsed.span, Taken.WAITING)
    if parsed.unclear:
        return Sentence(parsed.span, Taken.IN_DOUBT)
    if parsed.text in passage.set_aside:
        return Sentence(parsed.span, Taken.SET_ASIDE)
    settings = (said for clause in parsed.clauses for said in _settings(clause, passage))
    closes = any(isinstance(clause, clauses.Closure) for clause in parsed.clauses)
    return Sentence(parsed.span, settings=list(dict.fromkeys(settings)), closes=closes)


def _hand_out(
    sentences: list[Sentence], statements: Iterable[Statement], doubts: Iterable[Doubt]
) -> None:
    """Give each statement and each doubt to the sentence in which it ends."""
    ends = [sentence.span[1] for sentence in sentences]

    def holding(span: Span) -> Sentence:
        return sentences[min(bisect_left(ends, span[1]), len(ends) - 1)]

    for statement in statements:
        if statement.span:
            holding(statement.span).statements.append(statement)
    for doubt in doubts:
        sentence = holding(doubt.span)
        sentence.taken, sentence.doubt = Taken.IN_DOUBT, doubt


_WHOLE = {
    clauses.Complete.DAG: "The graph has these edges and no others.",
    clauses.Complete.CPDAG: "The graph is a whole CPDAG.",
    clauses.Complete.PAG: "The graph is a whole PAG.",
    clauses.Complete.NOT: "The premise is open.",
}
_CLASSES = (clauses.Complete.CPDAG, clauses.Complete.PAG)
_CLOSED = "The premise is closed: it lists every independence."


def _settings(clause: clauses.Clause, passage: Passage) -> Iterator[str]:
    """What a clause says besides its statements."""
    unobserved = passage.settings.unobserved
    match clause:
        case clauses.Listing():
            names = [passage.variables.of(name) for name in clause.names]
            yield f"Variable{'s' * (len(names) > 1)}: {join_names(names)}."
            yield from (write_unobserved(name) for name in names if name in unobserved)
        case clauses.Role(kind=clauses.Kind.UNOBSERVED, x=clauses.Group(names=hidden)):
            yield from (write_unobserved(passage.variables.of(name)) for name in hidden)
        case clauses.Timeline(tier=int(tier)):
            yield f"Tier {tier} in time."
        case clauses.Drawing() if passage.settings.whole_graph in _CLASSES:
            yield "Edges of the whole graph."
        case clauses.Closure(of=kind):
            is_drawn = passage.graph and kind not in _WHOLE
            yield _WHOLE.get(clauses.Complete.DAG if is_drawn else kind, _CLOSED)
        case clauses.Setting():
            if clause.hidden_causes:
                yield HIDDEN_CAUSES[True]
            if clause.best_fit:
                yield "The premise is the single best fit to a table."
            if clause.level:
                yield f"Figures are judged at the level {clause.level:g}."
    if isinstance(clause, clauses.Listing | clauses.Setting):
        if clause.sufficient:
            yield HIDDEN_CAUSES[False]
        if clause.population:
            yield f"The findings are about {clause.population}."
