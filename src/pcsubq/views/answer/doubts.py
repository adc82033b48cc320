"""A question back as titled sections: each doubtful sentence, its cause and its rewrites."""

from collections.abc import Iterator

from pcsubq.language.doubts.doubt import FORMS, Cause, Doubt, Unreadable, quote
from pcsubq.strategies.rewriting.rewrite import NotRewritten
from pcsubq.views.answer.sections import Section

MOST_SHOWN = 30
HELP_WITH_WORDING = (
    f"Forms that work: {' '.join(map(quote, FORMS))} Put a long or odd name in double quotes."
)


def doubt_sections(error: Unreadable) -> Iterator[Section]:
    """All the doubts at once, for someone who will edit the text and ask again."""
    doubts = error.doubts
    yield Section(f"Error: {headline(error)}", tone="red")
    for number, doubt in enumerate(doubts[:MOST_SHOWN], start=1):
        lines = [doubt.reason]
        for index, rewrite in enumerate(doubt.rewrites):
            lines.append(f"{'Or' if index else 'Did you mean'}: {rewrite}")
        if doubt.part == "premise" and not doubt.may_leave_out:
            lines.append("Don't just leave it out: the rest would then say something else.")
        yield Section(f"{number}. " * (len(doubts) > 1) + quote(doubt.sentence), lines)
    if len(doubts) > MOST_SHOWN:
        yield Section(f"{len(doubts) - MOST_SHOWN:,} more are in doubt. `as_json=True` lists them.")
    yield from model_note(error)
    if any(map(needs_help_with_wording, doubts)):
        yield Section("Reword each, or leave it out if it states no finding.", [HELP_WITH_WORDING])


def headline(error: Unreadable) -> str:
    if error.doubts[0].part == "hypothesis":
        return "Can't read the hypothesis."
    count = len(error.doubts)
    return f"Can't read {count:,} sentence{'s' * (count > 1)} of the premise."


def model_note(error: Unreadable) -> Iterator[Section]:
    """Why a model's rewrites were of no use, if there were any."""
    if isinstance(error, NotRewritten):
        first, *more = error.note.splitlines()
        yield Section(first, more)


def needs_help_with_wording(doubt: Doubt) -> bool:
    return doubt.cause is Cause.NO_WORDING and doubt.part == "premise" and not doubt.rewrites
