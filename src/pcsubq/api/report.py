"""Tables and a page for one run or many."""

from collections.abc import Sequence
from pathlib import Path

from pcsubq.api.run import Run
from pcsubq.errors import InputError
from pcsubq.evaluation.runs.folder import RunFolder
from pcsubq.files import check_output, replacing
from pcsubq.views.report import document, markup, terminal
from pcsubq.views.report.entries import Entry, entries_of, ordinary

FORMATS = {".html": "html", ".csv": "csv", ".md": "markdown", ".tex": "latex"}


class Report:
    """Runs side by side. It prints as tables, and displays as HTML in a notebook.

    Args:
        runs: Runs, or their folders. None of them is changed.
        against: The strategy, or the run folder, that the others are compared with. By default
            the model's strategy that has the best F1.

    Example:
        >>> import pcsubq, tempfile
        >>> with tempfile.TemporaryDirectory() as folder:
        ...     run = pcsubq.evaluate("sample", folder, strategy="exact,majority")
        ...     tables = pcsubq.Report([run], against="majority").render("markdown")
        >>> "### Each strategy minus majority, against the corrected labels" in tables
        True
    """

    def __init__(self, runs: Sequence[Run | str | Path], against: str | None = None) -> None:
        paths = [Path(run.folder if isinstance(run, Run) else run) for run in runs]
        if not paths:
            raise InputError("Name at least one run folder.")
        distinct = {path.expanduser().resolve(): path for path in paths}
        self._folders = [RunFolder(path) for path in distinct.values()]
        self._entries = entries_of([(folder, folder.scores()) for folder in self._folders])
        self._against = None if against is None else _named(against, ordinary(self._entries))

    def render(self, format: str) -> str:
        """The report as `html`, `csv`, `markdown` or `latex`."""
        match format:
            case "html":
                from pcsubq.views.report.html.page import to_page

                return to_page(self._entries, self._against)
            case "csv":
                return markup.to_csv(self._entries)
            case "markdown":
                return markup.to_markdown(self._document(breakdowns=True))
            case "latex":
                return markup.to_latex(self._document(breakdowns=True))
        raise InputError(f"There is no format {format!r}. Use {', '.join(FORMATS.values())}.")

    def save(self, *paths: str | Path, force: bool = False) -> None:
        """Write each file in the format that its suffix names. All are checked before any is.

        `force` overwrites a file that exists. A run's own report.html needs no force.
        """
        files = [Path(path).expanduser() for path in paths]
        own = [folder.path.resolve() for folder in self._folders]
        for file in files:
            if file.suffix.lower() not in FORMATS:
                raise InputError(f"{file} must end in one of: {', '.join(FORMATS)}.")
            is_own = file.stem == "report" and file.parent.resolve() in own
            check_output(file, force=force or is_own)
        for file in files:
            text = self.render(FORMATS[file.suffix.lower()])
            with replacing(file) as draft:
                draft.write_text(text, encoding="utf-8")

    def default_page(self) -> Path:
        """A run's page goes in its folder, and that of several runs in the working folder."""
        return (self._folders[0].path if len(self._folders) == 1 else Path()) / "report.html"

    def show(self) -> None:
        """Print the tables, fitted to the terminal."""
        terminal.show(self._document(breakdowns=False))

    def __str__(self) -> str:
        return terminal.to_text(self._document(breakdowns=False))

    def _repr_html_(self) -> str:
        from pcsubq.views.report.html.page import to_fragment

        return to_fragment(self._entries)

    def _document(self, *, breakdowns: bool) -> document.Document:
        return document.full(self._entries, self._against, breakdowns=breakdowns)


def report(
    *runs: Run | str | Path,
    out: str | Path | Sequence[str | Path] = (),
    against: str | None = None,
    force: bool = False,
) -> Report:
    """Put runs side by side, and write the report to any files that are named.

    Args:
        runs: Runs, or their folders.
        out: A file or several, each ending in .html, .csv, .md or .tex. By default none.
        against: The strategy, or the run folder, that the others are compared with. By default
            the model's strategy that has the best F1.
        force: Overwrite files that exist.

    Example:
        >>> import pcsubq, pathlib, tempfile
        >>> with tempfile.TemporaryDirectory() as folder:
        ...     run = pcsubq.evaluate("sample", f"{folder}/run", strategy="exact")
        ...     _ = pcsubq.report(run, out=f"{folder}/scores.csv")
        ...     pathlib.Path(folder, "scores.csv").read_text().split(",")[:3]
        ['run', 'strategy', 'model']
    """
    made = Report(runs, against)
    made.save(*([out] if isinstance(out, str | Path) else out), force=force)
    return made


def _named(name: str, entries: Sequence[Entry]) -> Entry:
    found = [entry for entry in entries if name == entry.name] or [
        entry
        for entry in entries
        if name == entry.scores.strategy or Path(name).resolve() == entry.folder.path.resolve()
    ]
    if len(found) != 1:
        choices = "; ".join(entry.name for entry in found or entries) or "there are none"
        raise InputError(f"`against=` must name one run that isn't teacher-forced: {choices}.")
    return found[0]
