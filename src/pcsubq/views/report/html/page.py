"""The report as one HTML file that needs nothing else, and as a fragment for notebooks."""

from base64 import b64encode
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from hashlib import sha256
from importlib.resources import files
from itertools import groupby

from jinja2 import Environment, PackageLoader, StrictUndefined

from pcsubq import __version__
from pcsubq.evaluation.scores.graph_scores import hamming_distance
from pcsubq.views.graph.picture import to_svgs
from pcsubq.views.report import document, notes, tables
from pcsubq.views.report.cells import Table
from pcsubq.views.report.entries import (
    Entry,
    best,
    chains,
    comparisons_by_base,
    flipping,
    label_sets,
    ordinary,
)
from pcsubq.views.report.html import charts, traces
from pcsubq.views.report.html.highlights import featured, highlights
from pcsubq.views.style.palette import paint
from pcsubq.views.style.sheet import stylesheet
from pcsubq.views.text import printable

_TEMPLATES = Environment(
    loader=PackageLoader(__package__),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    finalize=lambda value: printable(value) if type(value) is str else value,
)
_TEMPLATES.globals |= {"paint": paint, "stylesheet": stylesheet}

# The page's script, in an order in which each file uses only those before it.
_SCRIPTS = ("elements", "address", "filters", "trace", "browser", "page")


@dataclass(frozen=True, slots=True)
class Picture:
    caption: str
    svg: str


@dataclass(frozen=True, slots=True)
class Packed:
    entry: Entry
    data: str
    rows: int


@dataclass(frozen=True, slots=True)
class Panel:
    """What a section shows while one entry is chosen."""

    charts: Sequence[charts.Chart]
    tables: Sequence[Table]


def to_page(entries: Sequence[Entry], against: Entry | None = None) -> str:
    folder = files(__package__) / "script"
    script = "\n".join((folder / f"{name}.js").read_text(encoding="utf-8") for name in _SCRIPTS)
    told = {e.name: e.scores.corrected for e in ordinary(entries) if e.scores.corrected.by_form}
    flipped = {entry.name: entry.scores.corrected for entry in flipping(ordinary(entries))}
    paired = _paired(entries)
    base = against
    if paired and base not in paired:
        base = best(list(paired), label_sets(entries)[-1])
    return _TEMPLATES.get_template("page.html").render(
        version=__version__,
        descriptions=notes.descriptions(entries),
        warnings=notes.warnings(entries),
        entries=entries,
        highlights=highlights(entries, against),
        featured=featured(entries),
        tables=tables,
        strategy_charts=list(_strategy_charts(entries)),
        perturbation_charts=list(_perturbation_charts(entries)),
        slip_charts={entry: charts.slip_chart(entry) for entry in chains(entries)},
        form_chart=charts.form_chart(told) if told else None,
        flip_chart=charts.flip_chart(flipped) if flipped else None,
        breakdowns={entry: _breakdown(entry) for entry in entries},
        paired=paired,
        base=base,
        traces=[_packed(entry, stories=False) for entry in entries],
        stories=[packed for entry in entries if (packed := _packed(entry, stories=True)).rows],
        most_traces=traces.MOST_TRACES,
        script=script,
        script_hash=b64encode(sha256(script.encode()).digest()).decode(),
    )


def to_fragment(entries: Sequence[Entry]) -> str:
    """The summary and its charts, with no script and no style that reaches outside it."""
    slips = (replace(charts.slip_chart(entry), caption=entry.name) for entry in chains(entries))
    return _TEMPLATES.get_template("fragment.html").render(
        document=document.summary(entries),
        charts=[*_strategy_charts(entries), *slips],
        graphs=[pair for entry in chains(entries) if (pair := _worst_graph(entry))],
    )


def _strategy_charts(entries: Sequence[Entry]) -> Iterator[charts.Chart]:
    """Figure 4: a chart for each run, and so for each model. Perturbations have their own."""
    folders = dict.fromkeys(entry.folder for entry in entries)
    captions = dict(zip(folders, notes.descriptions(entries), strict=True))
    for folder, group in groupby(ordinary(entries), lambda entry: entry.folder):
        run = list(group)
        names = {entry.scores.strategy for entry in run}
        shown = [e for e in run if _base(e) == e.scores.strategy or _base(e) not in names]
        if labels := label_sets(shown):
            scores = {entry.scores.title: entry.scores for entry in shown}
            yield charts.score_chart(captions[folder] if len(captions) > 1 else "", scores, labels)


def _perturbation_charts(entries: Sequence[Entry]) -> Iterator[charts.Chart]:
    """Figure 5, left: one strategy with its demonstrations as written, renamed and paraphrased."""
    families = defaultdict(list)
    for entry in ordinary(entries):
        families[_base(entry), entry.scores.model, entry.manifest.dataset_sha256].append(entry)
    for (base, model, _), family in families.items():
        if len({entry.scores.strategy for entry in family}) > 1 and (labels := label_sets(family)):
            scores = {entry.name: entry.scores for entry in family}
            yield charts.score_chart(f"{base} on {model}", scores, labels)


def _base(entry: Entry) -> str:
    return entry.scores.strategy.partition("+")[0]


def _breakdown(entry: Entry) -> Panel:
    """Figure 6, against the published labels as in the paper, if the dataset has any."""
    drawn = (list(charts.breakdown_charts(entry, labels)) for labels in label_sets([entry]))
    return Panel(next(filter(None, drawn), []), list(tables.breakdowns(entry)))


def _paired(entries: Sequence[Entry]) -> dict[Entry, Panel]:
    """For each entry that can be compared with any, every other entry minus it."""
    found = {labels: comparisons_by_base(entries, labels) for labels in label_sets(entries)}
    panels = {}
    for base in entries:
        if gaps := [(each[base], labels) for labels, each in found.items() if each[base]]:
            paired = [tables.paired_with(base, *each) for each in gaps]
            panels[base] = Panel([charts.gap_chart(*gaps[-1])], paired)
    return panels


def _worst_graph(entry: Entry) -> tuple[Picture, Picture] | None:
    with entry.folder.records() as records:
        drawn = ((found, true) for found, true in records[entry.scores.strategy].graphs() if found)
        worst = max(drawn, key=lambda pair: hamming_distance(*pair), default=None)
    if worst is None or not hamming_distance(*worst):
        return None
    true, found = to_svgs(worst[::-1], differences=True)
    return Picture(f"The worst graph of {entry.name}", found), Picture("The true graph", true)


def _packed(entry: Entry, *, stories: bool) -> Packed:
    strategy = entry.scores.strategy
    with (
        entry.folder.records(stories=stories) as records,
        entry.folder.replies() as replies,
    ):
        found = list(records[strategy].traces(traces.MOST_TRACES))
        reads_only = entry.manifest.strategies[strategy].reads_only
        return Packed(entry, traces.pack(found, replies, reads_only=reads_only), len(found))
