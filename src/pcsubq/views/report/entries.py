"""The strategies of one run or many, each under a name that tells it from the others."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

from pcsubq.evaluation.runs.folder import RunFolder
from pcsubq.evaluation.runs.manifest import Manifest
from pcsubq.evaluation.scores.bootstrap import Difference
from pcsubq.evaluation.scores.comparison import Answers, Comparison, compare, labelled_answers
from pcsubq.evaluation.scores.flips import Flip
from pcsubq.evaluation.scores.rules import RULES
from pcsubq.evaluation.scores.summary import LABELS, Scores

ScoredFolder = tuple[RunFolder, Sequence[Scores]]


@dataclass(frozen=True, eq=False)
class Entry:
    """One strategy in one run. Its name carries the marks for partial and teacher-forced runs."""

    name: str
    place: str  # the end of its folder's path, if the report has several folders
    scores: Scores
    folder: RunFolder
    manifest: Manifest

    @property
    def key(self) -> str:
        """What stands for it in the page's addresses. It stays the same as the run goes on."""
        return f"{self.place}/{self.scores.strategy}".removeprefix("/")

    @property
    def name_with_model(self) -> str:
        model = self.scores.model
        return f"{self.name} · {model}" if model and model not in self.name else self.name

    def answers(self, labels: str) -> Answers:
        with self.folder.records() as records:
            return labelled_answers(records[self.scores.strategy], labels)


def entries_of(runs: Sequence[ScoredFolder]) -> list[Entry]:
    """A name gains the model, the dataset and the folder only where they are needed."""
    every = [(folder, scores) for folder, run in runs for scores in run]
    models = {scores.model for _, scores in every} - {None}
    datasets = {scores.dataset for _, scores in every}

    def name(scores: Scores) -> str:
        model = scores.model if len(models) > 1 else None
        dataset = scores.dataset if len(datasets) > 1 else None
        return " · ".join(filter(None, (scores.title, model, dataset)))

    uses = Counter(name(scores) for _, scores in every)
    manifests = {folder: folder.manifest() for folder, _ in runs}
    places = short_paths(list(manifests))
    return [
        Entry(
            name(scores) if uses[name(scores)] == 1 else f"{name(scores)} · {places[folder]}",
            places[folder] if len(runs) > 1 else "",
            scores,
            folder,
            manifests[folder],
        )
        for folder, scores in every
    ]


def short_paths(folders: Sequence[RunFolder]) -> dict[RunFolder, str]:
    """The shortest ends of the paths that differ. A report is shared, and whole paths are not."""
    parts = {folder: folder.path.resolve().parts for folder in folders}
    length = 1
    while len({path[-length:] for path in parts.values()}) < len(set(parts.values())):
        length += 1
    return {folder: "/".join(path[-length:]) for folder, path in parts.items()}


def ordinary(entries: Iterable[Entry]) -> list[Entry]:
    """The entries that may be compared. A teacher-forced chain was handed its answers so far."""
    return [entry for entry in entries if not entry.scores.teacher_forced]


def label_sets(entries: Sequence[Entry]) -> list[str]:
    """The sets of labels worth showing: the published ones only where they add something."""
    scores = [entry.scores for entry in entries]
    differ = any(
        s.wrong_labels or not s.published.rows == s.corrected.rows == s.rows for s in scores
    )
    names = LABELS if differ else ["corrected"]
    return [name for name in names if any(s.against(name).rows for s in scores)]


def chains(entries: Iterable[Entry]) -> list[Entry]:
    return [entry for entry in entries if len(entry.scores.steps) > 1]


def flipping(entries: Iterable[Entry]) -> list[Entry]:
    """The entries with rows whose label depends on hidden causes."""
    telling = {Flip.FLIPS, Flip.NO_DAG}
    return [entry for entry in entries if not telling.isdisjoint(entry.scores.corrected.by_flip)]


def best(entries: Sequence[Entry], labels: str) -> Entry:
    """The entry with the highest F1, among those that a model answered if there are any."""
    return max(entries, key=lambda e: (bool(e.scores.model), e.scores.against(labels).f1 or 0))


def by_task(entries: Iterable[Entry]) -> list[list[Entry]]:
    """The entries in groups that share a dataset and a reading of it."""
    groups = defaultdict(list)
    for entry in entries:
        run = entry.manifest
        groups[run.dataset_sha256, run.labels, run.hidden_causes].append(entry)
    return list(groups.values())


def comparable(first: Entry, second: Entry) -> bool:
    return len(by_task((first, second))) == 1 and len(ordinary((first, second))) == 2


def comparisons(
    entries: Sequence[Entry], labels: str, against: Entry | None = None
) -> Iterator[Comparison]:
    """Every two entries that share rows or, given `against`, each other entry against that one."""
    if against:
        pairs = [(entry, against) for entry in entries if entry is not against]
    else:
        pairs = [(later, earlier) for earlier, later in combinations(entries, 2)]
    pairs = [pair for pair in pairs if comparable(*pair)]
    answers = {entry: entry.answers(labels) for entry in {e for pair in pairs for e in pair}}
    for first, second in pairs:
        # Both sides of a difference are scored by one set of rules, the newer.
        rules = RULES[max(first.scores.grading, second.scores.grading)]
        found = compare((first.name, second.name), answers[first], answers[second], rules)
        if found.rows:
            yield found


def comparisons_by_base(entries: Sequence[Entry], labels: str) -> dict[Entry, list[Comparison]]:
    """Each other entry against each entry. A pair is resampled once, and read both ways."""
    against: dict[str, list[Comparison]] = {entry.name: [] for entry in entries}
    for found in comparisons(entries, labels):
        against[found.second].append(found)
        gaps = _negated(found.f1), _negated(found.accuracy)
        turned = Comparison(found.second, found.first, found.rows, found.premises, *gaps)
        against[found.first].append(turned)
    return {entry: against[entry.name] for entry in entries}


def _negated(gap: Difference) -> Difference:
    interval = gap.interval and (-gap.interval[1], -gap.interval[0])
    return Difference(gap.value and -gap.value, interval, gap.p_value)
