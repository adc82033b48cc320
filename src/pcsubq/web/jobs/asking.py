"""From the user's work to the calls of `ask` and `discover`."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from pcsubq.api.ask import Answer, ask
from pcsubq.api.editing import Remainder, without
from pcsubq.errors import Span
from pcsubq.web.jobs.events import Tell
from pcsubq.web.jobs.table import choices
from pcsubq.web.work import Work

if TYPE_CHECKING:
    from pcsubq.api.discover import TableAnswer

# A table's search may take minutes, so the last one is kept for further questions and for exports.
_latest: dict[str, "TableAnswer"] = {}


def ask_about(work: Work, **options: Any) -> Answer:
    question = work.question.strip() or None
    premise = text_in_force(work)
    return ask(premise, question, closed=work.closed, hidden_causes=work.hidden_causes, **options)


def answer_to(tell: Tell, work: Work, source: str | None) -> Answer:
    """The exact answer, from the statements or else from the table that is at `source`."""
    if source is None:
        return ask_about(work)
    question, search = (
        work.question.strip() or None,
        work.model_dump_json(exclude={"question", "columns"}),
    )
    if search in _latest:
        return _latest[search].ask(question)
    found = _discover(tell, work, question, source)
    _latest.clear()
    _latest[search] = found
    return found


def remainder_of(work: Work, *, doubts: bool = False) -> Remainder:
    return without(work.text, work.off, closed=work.closed, columns=work.columns, doubts=doubts)


def text_in_force(work: Work) -> str:
    return remainder_of(work).text if work.off else work.text


def in_the_editor(work: Work, spans: Iterable[Span | None]) -> list[Span]:
    """Where the sentences that an answer quotes stand in the user's own text."""
    known = [span for span in spans if span]
    return list(map(remainder_of(work).origin, known)) if work.off else known


def _discover(tell: Tell, work: Work, question: str | None, source: str) -> "TableAnswer":
    from pcsubq.api.discover import discover

    known = text_in_force(work)
    return discover(
        source,
        question,
        {"premise": known} if known.strip() else None,  # A bare text could name a file.
        work.hidden_causes,
        progress=lambda stage, done, total: tell("progress", stage=stage, done=done, total=total),
        **choices(work),
    )
