"""The report as one HTML file that needs nothing else, and as a fragment for notebooks."""

from base64 import b64encode
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from hashlib import sha256
from importlib.resources import files
from itertools import groupby

from jinja2 import Environment, PackageLoader, StrictUndefined

from pcsubq import __version__
from pcsubq.evaluation.scores.graph_scores import hamming_distance
from pcsubq.views.graph.picture import to_svg
from pcsubq.views.report import document, notes, tables
from pcsubq.views.report.entries import Entry, chains, comparisons, flipping, label_sets, ordinary
from pcsubq.views.report.html import charts, traces
from pcsubq.views.report.html.highlights import highlights
from pcsubq.views.text import printable

_TEMPLATES = Environment(
    loader=PackageLoader("pcsubq.views.report.html"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    finalize=lambda value: printable(value) if type(value) is str else value,
)


@dataclass(frozen=True, slots=True)
class Picture:
    caption: str
    svg: str


@dataclass(frozen=True, slots=True)
class Packed:
    name: str
    data: str
    rows: int


def to_page(entries: Sequence[Entry]) -> str:
    script = (
        files("pcsubq.views.report.html").joinpath("templates/page.js").read_text(encoding="utf-8")
    )
    told = {e.name: e.scores.corrected for e in ordinary(entries) if e.scores.corrected.by_form}
    flipped = {entry.name: entry.scores.corrected for entry in flipping(ordinary(entries))}
    return _TEMPLATES.get_template("page.html").render(
        version=__version__,
        descriptions=notes.descriptions(entries),
        warnings=notes.warnings(entries),
        entries=entries,
        highlights=list(highlights(entries)),
        first=(chains(entries) or entries)[0],
        tables=tables,
        strategy_charts=list(_strategy_charts(entries)),
        perturbation_charts=list(_perturbation_charts(entries)),
        slip_charts={entry: charts.slip_chart(entry.scores) for entry in chains(entries)},
        form_chart=charts.form_chart(told) if told else None,
        flip_chart=charts.flip_chart(flipped) if flipped else None,
        breakdown_charts={entry: _breakdown_chart(entry) for entry in entries},
        paired=[
            tables.paired(comparisons(entries, labels), labels) for labels in label_sets(entries)
        ],
        traces={entry: _packed(entry, stories=False) for entry in entries},
        stories=[packed for entry in entries if (packed := _packed(entry, stories=True)).rows],
        most_traces=traces.MOST_TRACES,
        script=script,
        script_hash=b64encode(sha256(script.encode()).digest()).decode(),
    )


def to_fragment(entries: Sequence[Entry]) -> str:
    """The summary and its charts, with no script and no style that reaches outside it."""
    return _TEMPLATES.get_template("fragment.html").render(
        document=document.summary(entries),
        charts=[
            *_strategy_charts(entries),
            *(Picture(entry.name, charts.slip_chart(entry.scores)) for entry in chains(entries)),
        ],
        graphs=[pair for entry in chains(entries) if (pair := _worst_graph(entry))],
    )


def _strategy_charts(entries: Sequence[Entry]) -> Iterator[Picture]:
    """Figure 4: a chart for each run, and so for each model. Perturbations have their own."""
    for _, group in groupby(ordinary(entries), lambda entry: entry.folder):
        run = list(group)
        names = {entry.scores.strategy for entry in run}
        shown = [e for e in run if _base(e) == e.scores.strategy or _base(e) not in names]
        if labels := label_sets(shown):
            scores = {entry.scores.title: entry.scores for entry in shown}
            caption = notes.descriptions(run)[0] if len(run) < len(entries) else ""
            yield Picture(caption, charts.score_chart(scores, labels))


def _perturbation_charts(entries: Sequence[Entry]) -> Iterator[Picture]:
    """Figure 5, left: one strategy with its demonstrations as written, renamed and paraphrased."""
    families = defaultdict(list)
    for entry in ordinary(entries):
        families[_base(entry), entry.scores.model, entry.manifest.dataset_sha256].append(entry)
    for (base, model, _), family in families.items():
        if len({entry.scores.strategy for entry in family}) > 1 and (labels := label_sets(family)):
            scores = {entry.name: entry.scores for entry in family}
            yield Picture(f"{base} on {model}", charts.score_chart(scores, labels))


def _base(entry: Entry) -> str:
    return entry.scores.strategy.partition("+")[0]


def _breakdown_chart(entry: Entry) -> Picture | None:
    """Figure 6, against the published labels as in the paper, if the dataset has any."""
    for labels in label_sets([entry]):
        if (scores := entry.scores.against(labels)).by_relation:
            caption = f"{entry.name}, against the {labels} labels"
            return Picture(caption, charts.breakdown_chart(scores))
    return None


def _worst_graph(entry: Entry) -> tuple[Picture, Picture] | None:
    with entry.folder.records() as records:
        drawn = ((found, true) for found, true in records[entry.scores.strategy].graphs() if found)
        worst = max(drawn, key=lambda pair: hamming_distance(*pair), default=None)
    if worst is None or not hamming_distance(*worst):
        return None
    found, true = map(to_svg, worst)
    return Picture(f"The worst graph of {entry.name}", found), Picture("The true graph", true)


def _packed(entry: Entry, *, stories: bool) -> Packed:
    with (
        entry.folder.records(stories=stories) as records,
        entry.folder.replies() as replies,
    ):
        found = list(records[entry.scores.strategy].traces(traces.MOST_TRACES))
        return Packed(entry.name, traces.pack(found, replies), len(found))
