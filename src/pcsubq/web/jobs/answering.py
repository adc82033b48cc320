"""The job that answers. It tells of each part once that is known, the verdict first."""

from itertools import islice
from typing import Any

from pcsubq.answers.exact import ExactAnswer
from pcsubq.api.ask import Answer
from pcsubq.causal.engine.contradiction import Contradiction
from pcsubq.language.doubts.doubt import Unreadable
from pcsubq.views.answer.sections import as_read
from pcsubq.web.jobs import pictures
from pcsubq.web.jobs.asking import answer_to, in_the_editor
from pcsubq.web.jobs.events import Tell, for_page, lines_for_page
from pcsubq.web.jobs.reading import doubt_for_page
from pcsubq.web.work import Work

MOST_LINES = 60  # of an explanation, or of the list of pairs
_EDGE_LISTS = ("  It holds in:", "  It fails in:")  # lines that a picture says better


def answer(tell: Tell, work: Work, source: str | None = None) -> None:
    try:
        found = answer_to(tell, work, source)
    except Contradiction as clash:
        tell("clash", **_clash(work, clash))
    except Unreadable as error:
        _tell_doubts(tell, work, source, error)
    else:
        _tell_answer(tell, work, found)


def _tell_answer(tell: Tell, work: Work, found: Answer) -> None:
    exact = found.exact
    assert exact is not None  # Only a model's answer can lack it.
    if check := getattr(found, "graph_check", None):
        lines = check.lines()[:MOST_LINES]
        tell("check", summary=check.summary, lines=lines, is_rejected=bool(check.rejected))
    claim = exact.hypothesis
    tell(
        "verdict",
        verdict=exact.verdict,
        summary=exact.summary,
        if_right=check is not None,
        asked=claim and {"kind": claim.relation, "a": claim.a, "b": claim.b},
        notes=lines_for_page([*as_read(exact), *exact.notes, exact.assumptions]),
    )
    if claim:
        tell("why", **_why(work, exact))
    tell("graph", **pictures.agreed(exact))
    if not claim:
        _tell_pairs(tell, exact)


def _why(work: Work, exact: ExactAnswer) -> dict[str, Any]:
    evidence = exact.evidence
    forcing = evidence.forced_by if evidence else ()
    drawn = pictures.examples(exact)
    lines = [line for line in exact.explanation if not (drawn and line.startswith(_EDGE_LISTS))]
    return {
        "lines": lines_for_page(lines[:MOST_LINES]),
        "forced_by": in_the_editor(work, (each.span for each in forcing)),
        "pictures": drawn,
    }


def _tell_pairs(tell: Tell, exact: ExactAnswer) -> None:
    pairs = exact.pairs()
    for pair in islice(pairs, MOST_LINES):
        tell("pair", a=pair.a, b=pair.b, follows=str(pair).removeprefix(f"{pair.a} and {pair.b}: "))
    if next(pairs, None):
        tell("more_pairs")


def _tell_doubts(tell: Tell, work: Work, source: str | None, error: Unreadable) -> None:
    in_premise = sum(doubt.part == "premise" for doubt in error.doubts)
    if in_premise:
        tell("doubts", count=in_premise)
    if in_premise < len(error.doubts):
        tell("unclear_question", doubt=doubt_for_page(error.doubts[-1]))
    if work.question.strip() and not in_premise:  # The graph helps to put a better question.
        found = answer_to(tell, work.model_copy(update={"question": ""}), source)
        if found.exact:
            tell("graph", **pictures.agreed(found.exact))


def _clash(work: Work, clash: Contradiction) -> dict[str, Any]:
    spans = in_the_editor(work, (span for _, span in clash.sentences()))
    return {"lines": for_page(str(clash)).splitlines(), "spans": spans}
