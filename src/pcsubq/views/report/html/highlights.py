"""The few figures that head the page."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pcsubq.evaluation.scores.comparison import Comparison
from pcsubq.evaluation.scores.flips import Flip
from pcsubq.evaluation.scores.rules import LEAST_PREMISES
from pcsubq.views.report.cells import is_clear
from pcsubq.views.report.entries import (
    Entry,
    best,
    by_task,
    chains,
    comparisons,
    label_sets,
    ordinary,
)
from pcsubq.views.report.html.addresses import to_comparisons, to_traces


class Highlight(NamedTuple):
    figure: str
    meaning: str
    address: str = ""  # where the page says more


def highlights(entries: Sequence[Entry], against: Entry | None) -> list[list[Highlight]]:
    """A row of figures for each dataset, since scores on two datasets are not ranked."""
    return [list(_of_task(group, against)) for group in by_task(entries) if label_sets(group)]


def featured(entries: Sequence[Entry]) -> Entry:
    """The entry that the page opens on: the best chain or, if there is none, the best of all."""
    labels = (label_sets(entries) or ["corrected"])[-1]
    candidates = chains(entries) or entries
    return best(ordinary(candidates) or candidates, labels)


def _of_task(entries: Sequence[Entry], against: Entry | None) -> Iterator[Highlight]:
    labels = label_sets(entries)[-1]
    if compared := [entry for entry in ordinary(entries) if entry.scores.against(labels).rows]:
        leader = best(compared, labels)
        yield _score(leader, compared, labels)
        if rival := _rival(leader, compared, labels, against):
            yield from _lead(leader, rival, labels)
        yield from _flips(leader)
    if chains(entries):
        yield from _slips(featured(entries))
    fullest = max((entry.scores for entry in entries), key=lambda scores: scores.rows)
    wrong = f"; {fullest.wrong_labels:,} with a wrong published label" * bool(fullest.wrong_labels)
    premises = fullest.against(labels).premises
    unit = "stories" if fullest.corrected.by_form else "premises"
    yield Highlight(f"{fullest.rows:,} rows", f"from {premises:,} {unit}{wrong}.")


def _f1(entry: Entry, labels: str) -> float:
    return entry.scores.against(labels).f1 or 0


def _score(leader: Entry, compared: Sequence[Entry], labels: str) -> Highlight:
    scores = leader.scores.against(labels)
    meaning = f"for {leader.name}, against the {labels} labels"
    if scores.f1 is None:
        return Highlight(f"Accuracy {scores.accuracy:.2f}", f"{meaning}, of which none is 1.")
    if scores.f1_interval:
        meaning += " (95%: {:.2f} to {:.2f})".format(*scores.f1_interval)
    peers = [entry for entry in compared if entry.scores.model or not leader.scores.model]
    if len(peers) > 1:
        shared = sum(_f1(entry, labels) == scores.f1 for entry in peers) > 1
        rank = "joint highest" if shared else "higher" if len(peers) == 2 else "highest"
        meaning += f". It is the {rank} of the {len(peers)}"
        meaning += " that use a model" if len(peers) < len(compared) else ""
    return Highlight(f"F1 {scores.f1:.2f}", f"{meaning}.")


def _rival(
    leader: Entry, compared: Sequence[Entry], labels: str, against: Entry | None
) -> Entry | None:
    """The entry that the user named or else the next best, by preference one of a model."""
    others = [entry for entry in compared if entry is not leader]
    if against in others:
        return against
    behind = [entry for entry in others if _f1(entry, labels) <= _f1(leader, labels)]
    return best(behind, labels) if behind else None


def _lead(leader: Entry, rival: Entry, labels: str) -> Iterator[Highlight]:
    for found in comparisons([leader], labels, rival):
        if found.f1.value is not None:
            rows = {each.scores.against(labels).rows for each in (leader, rival)}
            shared = f", on the {found.rows:,} rows that both answered" * (rows != {found.rows})
            if found.f1.value:
                figure = f"{found.f1.value:+z.2f}"
                side = "ahead of" if found.f1.value > 0 else "behind"
                meaning = f"in F1 puts it {side} {rival.name}{shared}. {_whether_real(found)}"
            else:
                figure, meaning = "A tie", f"in F1 with {rival.name}{shared}."
            yield Highlight(figure, meaning, to_comparisons(rival))


def _whether_real(found: Comparison) -> str:
    if found.premises < LEAST_PREMISES:
        return f"It takes {LEAST_PREMISES} premises to tell a gap from chance."
    if found.f1.interval is None:
        return "The gap is the same in every resample."
    verdict = "is unlikely to be chance" if is_clear(found.f1, found.premises) else "may be chance"
    return "The gap {} (95%: {:+z.2f} to {:+z.2f}).".format(verdict, *found.f1.interval)


def _flips(entry: Entry) -> Iterator[Highlight]:
    flips = entry.scores.corrected.by_flip.get(Flip.FLIPS)
    if flips and flips.accuracy is not None:
        meaning = f"right for {entry.name} on the {flips.rows:,} rows that hidden causes flip"
        if (kept := entry.scores.corrected.accuracy_where(Flip.STAYS_1)) is not None:
            meaning += f", and {kept:.0%} on those that stay 1"
        yield Highlight(f"{flips.accuracy:.0%}", f"{meaning}.", to_traces(entry, "flip:flips"))


def _slips(chain: Entry) -> Iterator[Highlight]:
    step = max(chain.scores.steps, key=lambda step: step.first_slip_rows)
    if step.first_slips:
        share = step.first_slip_rows / (chain.scores.rows + chain.scores.needs_calls)
        meaning = f"is where {chain.name} slips first in {share:.0%} of rows."
        yield Highlight(f"Step {step.number}", meaning, to_traces(chain, f"slip:{step.number}"))
    if (usable := chain.scores.usable) is not None and usable < 1:
        meaning = f"of the rows of {chain.name} end in a usable answer."
        yield Highlight(f"{usable:.1%}", meaning, to_traces(chain, "unusable"))
