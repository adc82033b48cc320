"""The job that answers. It tells of each part once that is known, the verdict first."""

from itertools import islice
from typing import Any

from pcsubq.answers.exact import ExactAnswer
from pcsubq.answers.explanation import show_graph
from pcsubq.api.ask import Answer
from pcsubq.api.forcing import Grounds, grounds_of_clash, grounds_of_verdict
from pcsubq.api.sentences import Taken
from pcsubq.causal.engine.contradiction import Contradiction
from pcsubq.causal.questions import Adjustment, Question
from pcsubq.causal.statements import Claim, Independence, Verdict
from pcsubq.language.doubts.doubt import Unreadable
from pcsubq.language.refusals import write_refusal
from pcsubq.views.answer.sections import as_read
from pcsubq.web.jobs import next_steps, pictures
from pcsubq.web.jobs.asking import answer_to, in_the_editor, remainder_of
from pcsubq.web.jobs.events import Tell, lines_for_page
from pcsubq.web.jobs.reading import doubt_for_page
from pcsubq.web.work import Work

MOST_LINES = 60  # of an explanation, or of the list of pairs


def answer(tell: Tell, work: Work, source: str | None = None) -> None:
    # The page has asked for the rewrites already, and `ask` would work them all out again.
    sentences = [] if work.table else remainder_of(work).outline.sentences
    if in_doubt := sum(sentence.taken is Taken.IN_DOUBT for sentence in sentences):
        tell("doubts", count=in_doubt)
        return
    try:
        found = answer_to(tell, work, source)
    except Contradiction as clash:
        _tell_clash(tell, work, clash)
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
    tell(
        "verdict",
        verdict=exact.verdict,
        summary=exact.summary,
        if_right=check is not None,
        asked=exact.question and _asked(exact.question),
        is_claim=exact.hypothesis is not None,
        notes=lines_for_page([*as_read(exact), *exact.notes, exact.assumptions]),
    )
    if exact.question:
        tell("why", **_why(found, exact))
        if not work.table:
            _tell_grounds(tell, work, grounds_of_verdict(found), exact.verdict)
    tell("progress", stage="Drawing the graph")
    tell("graph", **pictures.agreed(found))
    if exact.verdict is Verdict.SOMETIMES:
        tell("progress", stage="Looking for what would settle it")
        tell("settling", **next_steps.what_would_settle(work, found))
    elif exact.question is None:
        if work.table and not check:
            _tell_causes(tell, exact)
        tell("progress", stage="Going through the pairs")
        _tell_pairs(tell, exact)


def _asked(question: Question) -> dict[str, str | None]:
    """The question as the page's menus would put it. It has no `kind` if they can't."""
    kind = None
    match question:
        case Claim(negated=False, third=None):
            kind = question.relation.value
        case Independence(given=()):
            kind = "independence"
        case Adjustment(candidate=None):
            kind = "adjustment"
    return {"kind": kind} | dict(zip("ab", question.names, strict=False))


def _why(found: Answer, exact: ExactAnswer) -> dict[str, Any]:
    examples = pictures.examples(found)
    # A line that lists a graph's edges says no more than its picture does.
    listed = tuple(f"  {show_graph(example.graph)}" for example in examples)
    lines = [line for line in exact.explanation if not line.endswith(listed)]
    if len(lines) > MOST_LINES:
        lines[MOST_LINES:] = ["… The exported answer has the rest."]
    return {
        "title": exact.explanation_title,
        "lines": lines_for_page(lines),
        "pictures": pictures.side_by_side(examples, asked=exact.question),
    }


def _tell_grounds(tell: Tell, work: Work, grounds: Grounds, tone: Verdict | None) -> None:
    spans = in_the_editor(work, grounds.spans)
    tell("grounds", spans=spans, completeness=grounds.completeness, tone=tone)


def _tell_causes(tell: Tell, exact: ExactAnswer) -> None:
    settled = getattr(exact, "causes", [])[:MOST_LINES]
    causes = [{"a": claim.a, "b": claim.b, "support": f"{share:.0%}"} for claim, share in settled]
    tell("causes", causes=causes)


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
        tell("graph", **pictures.agreed(found))


def _tell_clash(tell: Tell, work: Work, clash: Contradiction) -> None:
    tell("clash", lines=lines_for_page(write_refusal(clash).splitlines()))
    _tell_grounds(tell, work, grounds_of_clash(clash.clash), Verdict.NEVER)
    tell("progress", stage="Looking for ways out")
    tell("ways_out", **next_steps.ways_out(work, clash))
