"""What a reader must know of a run before reading its scores."""

import json
from collections.abc import Iterator, Sequence
from itertools import groupby
from textwrap import shorten

from pcsubq.evaluation.runs.manifest import READINGS, Manifest
from pcsubq.evaluation.scores.rules import GRADING
from pcsubq.views.report.entries import Entry, short_paths

_LONGEST_SYSTEM = 120  # characters; run.json has all of it
_CAUSES = {
    "unreadable": "that the engine can't read",
    "contradictory": "that no graph fits",
    "limit": "past the engine's limits",
}


def descriptions(entries: Sequence[Entry]) -> list[str]:
    """A line for each folder: its dataset, its model, and any setting that isn't the default."""
    manifests = {entry.folder: entry.manifest for entry in entries}
    places = short_paths(list(manifests))
    return [f"{places[folder]}: {_describe(manifest)}" for folder, manifest in manifests.items()]


def _describe(manifest: Manifest) -> str:
    rows = f"{manifest.rows:,} rows"
    if manifest.rows < manifest.dataset_rows:
        rows = f"a sample of {manifest.rows:,} of the {manifest.dataset_rows:,} rows"
    parts = [f"{rows} of {manifest.dataset}", manifest.model]
    if manifest.hidden_causes is not False:
        parts.insert(1, READINGS[manifest.hidden_causes])
    settings = {
        "seed": manifest.seed or None,
        "temperature": manifest.model_settings.get("temperature"),
        "reasoning effort": manifest.model_settings.get("reasoning_effort"),
        "reply limit": manifest.max_reply_tokens,
        **manifest.options,
    }
    if settings["samples"] == 1:
        del settings["samples"]
    for name, value in settings.items():
        if value is not None and value is not False:
            parts.append(name.replace("_", " ") + ("" if value is True else f" {value}"))
    if system := manifest.model_settings.get("system"):
        parts.append(f'system message "{shorten(system, _LONGEST_SYSTEM)}"')
    for name, value in (manifest.model_settings.get("model_args") or {}).items():
        parts.append(f"{name}={json.dumps(value, ensure_ascii=False)}")
    return ", ".join(filter(None, parts))


def warnings(entries: Sequence[Entry]) -> list[str]:
    several = len({entry.folder for entry in entries}) > 1
    places = short_paths([entry.folder for entry in entries])
    return [
        f"{places[folder]}: {warning}" if several else warning
        for folder, group in groupby(entries, lambda entry: entry.folder)
        for warning in _warnings(list(group))
    ]


def _warnings(entries: list[Entry]) -> Iterator[str]:
    scores = [entry.scores for entry in entries]
    if not all(entry.complete for entry in scores):
        failed = sum(entry.failed for entry in scores)
        cause = f" Calls failed for {_rows(failed)}, left unscored." if failed else ""
        if waiting := sum(entry.needs_calls for entry in scores):
            cause += f" Since regrading, new calls are needed for {_rows(waiting)}, left unscored."
        yield (
            "This run is partial. Its scores cover only the rows answered so far, which are no "
            f"fair sample.{cause} {_how_to_finish(entries[0])}"
        )
    if any(entry.grading < GRADING for entry in scores):
        yield (
            'Scores marked "old grading" are as an earlier pcsubq gave them. It could misread a '
            "reply, took an unusable answer for the wrong label and for a slip, and counted a "
            "shared step once a row. `pcsubq regrade` grades the same replies afresh."
        )
    fullest = max(scores, key=lambda entry: entry.rows)
    if fullest.no_verdict:
        causes = ", ".join(f"{n:,} {_CAUSES[cause]}" for cause, n in fullest.no_verdict.items())
        total = _rows(sum(fullest.no_verdict.values()))
        yield f"There is no exact verdict, and so no corrected label, for {total}: {causes}."
    if unlabelled := fullest.rows - fullest.published.rows:
        yield f"The dataset gives no label for {_rows(unlabelled)}."


def _how_to_finish(entry: Entry) -> str:
    """A folder doesn't record why its run stopped, so the advice covers a spent budget too."""
    with entry.folder.replies() as replies:
        paid = replies.paid()
    if not paid.calls:
        return "To finish it, repeat the eval command."
    return (
        "To finish it, run eval again, with a higher budget if it had one. "
        f"Calls so far: {paid.calls:,}. Tokens so far: {paid.total_tokens:,}."
    )


def _rows(count: int) -> str:
    return "1 row" if count == 1 else f"{count:,} rows"
