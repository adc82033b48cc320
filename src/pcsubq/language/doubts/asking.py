"""From sentences that could not be read to questions back, with rewrites that can be."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache, partial
from itertools import chain, islice

from pcsubq.errors import InputError
from pcsubq.language.doubts.diagnosis import diagnosis
from pcsubq.language.doubts.doubt import Cause, Doubt, Unclear
from pcsubq.language.doubts.drafts import Drafter, capitalised, question_drafts
from pcsubq.language.grammar.clauses import Closure, Complete
from pcsubq.language.meaning.layout import NoWording, Parsed
from pcsubq.language.meaning.passage import Passage

MOST_REWRITES = 3
MOST_REWRITTEN = 30  # sentences of one text

_MOST_TRIED = 12  # drafts of one sentence
_NEIGHBOURS = 25  # A draft is read with this many sentences on either side, so time stays linear.

_WITHDRAWS = re.compile(
    r"\b(?:retract|withdr[ae]w|ignore|disregard|wrong|false|myth|kidding|hypothetical|plan to test"
    r"|rejected|all (?:\w+ ){1,2}(?:adjusted|controlled|included))",
    re.IGNORECASE,
)
_MAY_BE_LISTED = re.compile(r"(?i)independen|unrelated|uncorrel|\bno\b|\bnot\b|[⊥⫫→←]|_\||->|<-")


def doubts_of(passage: Passage, text: str, start: int) -> Iterator[Doubt]:
    """A doubt for each sentence of the passage that has one. `text` begins at `start`."""
    drafter = cache(partial(Drafter, passage))
    is_complete = (
        passage.context.read_as_closed
        or passage.context.templated
        or any(
            isinstance(clause, Closure) and clause.of is not Complete.NOT
            for sentence in passage.sentences
            for clause in sentence.clauses
        )
    )
    places = [index for index, sentence in enumerate(passage.sentences) if sentence.unclear]
    for count, index in enumerate(places):
        sentence = passage.sentences[index]
        assert sentence.unclear is not None
        typed = " ".join(text[sentence.span[0] - start : sentence.span[1] - start].split())
        unclear = diagnosis(typed) if isinstance(sentence.unclear, NoWording) else sentence.unclear
        rewrites: tuple[str, ...] = ()
        if count < MOST_REWRITTEN and unclear.cause is not Cause.LOST_ASSUMPTION:
            drafts = chain(
                unclear.drafts, () if sentence.is_printout else drafter().drafts(index, unclear)
            )
            rewrites = _readable(drafts, _Trial(passage, index, text, start))
        is_needed = (
            unclear.cause is Cause.LOST_ASSUMPTION
            or _WITHDRAWS.search(typed)
            or (
                is_complete
                and unclear.cause is not Cause.UNCLEAR_CLOSURE
                and _MAY_BE_LISTED.search(typed)
            )
        )
        yield Doubt(typed, sentence.span, unclear.cause, unclear.reason, rewrites, not is_needed)


def doubt_of_question(
    text: str, unclear: Unclear, names: Sequence[str], read: Callable[[str], object]
) -> Doubt:
    """The doubt about a hypothesis, where `read` gives a draft's meaning or raises `Unclear`."""
    if isinstance(unclear, NoWording):
        unclear = diagnosis(text.strip(), is_premise=False)
    span = (len(text) - len(text.lstrip()), len(text.rstrip()))
    # Where the reader knows what is asked, a guess at it would only offer another question.
    rewrites = _readable(unclear.drafts, read) or _readable(question_drafts(text, names), read)
    sentence = " ".join(text.split())
    return Doubt(sentence, span, unclear.cause, unclear.reason, rewrites, False, "hypothesis")


def _readable(drafts: Iterable[str], read: Callable[[str], object]) -> tuple[str, ...]:
    """The first drafts that are read, no two with one meaning.

    A draft that is only in doubt itself, as over a name, gives way to the drafts of that doubt.
    """
    found: dict[object, str] = {}
    waiting = [(draft, 0) for draft in islice(dict.fromkeys(map(capitalised, drafts)), _MOST_TRIED)]
    while waiting and len(found) < MOST_REWRITES:
        draft, depth = waiting.pop(0)
        try:
            found.setdefault(read(draft), draft)
        except Unclear as unclear:
            waiting[:0] = [(each, 1) for each in unclear.drafts[:1] if not depth]
        except InputError:
            continue
    return tuple(found.values())


class _Trial:
    """Reads a draft in the place of one sentence."""

    def __init__(self, passage: Passage, index: int, text: str, start: int) -> None:
        sentences = passage.sentences
        first, last = max(0, index - _NEIGHBOURS), index + _NEIGHBOURS
        begin = sentences[first].span[0] - start if first else 0
        end = sentences[last].span[1] - start if last < len(sentences) else len(text)
        self._before = text[begin : sentences[index].span[0] - start]
        self._after = text[sentences[index].span[1] - start : end]
        self._context = replace(passage.context, stated=passage.context.stated[-_NEIGHBOURS:])
        if first and passage.variables.is_complete:
            self._context = replace(self._context, listed=tuple(passage.variables.listed))

    def __call__(self, draft: str) -> object:
        """What the draft states. Raises `Unclear` if it is in doubt there."""
        passage = Passage(self._before + draft + self._after, 0, self._context)
        place = range(len(self._before), len(self._before) + len(draft))
        own: list[Parsed] = [each for each in passage.sentences if each.span[1] - 1 in place]
        for sentence in own:
            if sentence.unclear and len(own) == 1:
                raise sentence.unclear
            if sentence.unclear or sentence.is_waiting:
                raise Unclear(Cause.NO_WORDING, "")
        if not any(sentence.clauses for sentence in own):
            raise Unclear(Cause.NO_WORDING, "")
        made = [each for each in passage.facts.statements if each.span and each.span[0] in place]
        return (
            frozenset(map(_sense, made)),
            frozenset(passage.variables.names),
            passage.graph,
            *passage.complete,
        )


def _sense(statement: object) -> object:
    """Equal for "A is linked to B" and "B is linked to A"."""
    given = getattr(statement, "given", None)
    names = getattr(statement, "names", ())
    return statement if given is None else (type(statement), frozenset(names[:2]), frozenset(given))
