"""The job for each keystroke: what each sentence was read as."""

from typing import Any

from pcsubq.api.sentences import Sentence
from pcsubq.language.doubts.doubt import Doubt
from pcsubq.language.writer import write_name
from pcsubq.views.answer.doubts import HELP_WITH_WORDING, needs_help_with_wording
from pcsubq.web.jobs.asking import remainder_of
from pcsubq.web.jobs.events import Tell, for_page
from pcsubq.web.work import Work

MOST_SHOWN = 12  # statements of one sentence


def read(tell: Tell, work: Work, doubts: bool = False) -> None:
    """Rewrites can take longer than a keystroke may, so the page asks again for the `doubts`."""
    found = remainder_of(work, doubts=doubts).outline
    premise = found.premise
    tell(
        "reading",
        sentences=[_sentence(each) for each in found.sentences],
        variables=[
            {"name": name, "written": write_name(name)}
            for name in work.columns or premise.variables
        ],
        closed=premise.closed,
        whole_graph=premise.graph is not None,
        hidden_causes=premise.assumptions.hidden_causes,
    )


def doubt_for_page(doubt: Doubt) -> dict[str, Any]:
    advice = HELP_WITH_WORDING if needs_help_with_wording(doubt) else None
    return doubt.to_dict() | {"reason": for_page(doubt.reason), "advice": advice}


def _sentence(sentence: Sentence) -> dict[str, Any]:
    read_as = sentence.read_as
    names = {write_name(name) for each in sentence.statements[:MOST_SHOWN] for name in each.names}
    return {
        "span": sentence.span,
        "taken": sentence.taken,
        # Beside the user's own sentence, these words would say nothing.
        "read_as": [each.removeprefix("We know that ") for each in read_as[:MOST_SHOWN]],
        "more": len(read_as[MOST_SHOWN:]),
        "names": sorted(names),
        "closes": sentence.closes,
        "doubt": sentence.doubt and doubt_for_page(sentence.doubt),
    }
