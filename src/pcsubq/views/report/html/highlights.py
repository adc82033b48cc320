"""The few figures that head the page of one run."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pcsubq.evaluation.scores.flips import Flip
from pcsubq.views.report.entries import Entry, best, chains, label_sets, ordinary


class Highlight(NamedTuple):
    figure: str
    meaning: str


def highlights(entries: Sequence[Entry]) -> Iterator[Highlight]:
    fullest = max((entry.scores for entry in entries), key=lambda scores: scores.rows)
    if len({entry.folder for entry in entries}) > 1 or not label_sets(entries):
        return
    labels = label_sets(entries)[-1]
    if compared := ordinary(entries):
        leader = best(compared, labels)
        scores = leader.scores.against(labels)
        if scores.f1 is not None:
            rank = ", the highest here," * (len(compared) > 1)
            meaning = f"for {leader.name}{rank} against the {labels} labels"
            if scores.f1_interval:
                meaning += " (95%: {:.2f} to {:.2f})".format(*scores.f1_interval)
            yield Highlight(f"F1 {scores.f1:.2f}", meaning)
        flips = leader.scores.corrected.by_flip.get(Flip.FLIPS)
        if flips and flips.accuracy is not None:
            meaning = f"right for {leader.name} on the {flips.rows:,} rows that hidden causes flip"
            if (kept := leader.scores.corrected.accuracy_where(Flip.STAYS_1)) is not None:
                meaning += f", and {kept:.0%} on those that stay 1"
            yield Highlight(f"{flips.accuracy:.0%}", meaning)
    for chain in chains(entries)[:1]:
        step = max(chain.scores.steps, key=lambda step: step.first_slip_rows)
        if step.first_slips:
            share = step.first_slip_rows / (chain.scores.rows + chain.scores.needs_calls)
            yield Highlight(
                f"Step {step.number}", f"is where {chain.name} slips first in {share:.0%} of rows"
            )
        if (usable := chain.scores.usable) is not None and usable < 1:
            yield Highlight(f"{usable:.1%}", f"of the rows of {chain.name} end in a usable answer")
    wrong = f"; {fullest.wrong_labels:,} with a wrong published label" * bool(fullest.wrong_labels)
    premises = fullest.against(labels).premises
    unit = "stories" if fullest.corrected.by_form else "premises"
    yield Highlight(f"{fullest.rows:,} rows", f"from {premises:,} {unit}{wrong}")
