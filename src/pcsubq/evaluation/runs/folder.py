"""A run folder: its files, who may write to it, and the two files that it exports."""

import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from shutil import copyfile, rmtree
from tempfile import TemporaryDirectory
from typing import Any

from filelock import FileLock, Timeout

from pcsubq.errors import InputError
from pcsubq.evaluation.runs.database import copy_database, reading
from pcsubq.evaluation.runs.manifest import FORMAT, Manifest
from pcsubq.evaluation.runs.result_reader import ResultReader
from pcsubq.evaluation.scores.summary import Scores, score
from pcsubq.files import replacing
from pcsubq.models.store import ReplyStore
from pcsubq.models.usage import Usage

_REGRADED = "regraded.json"
_LOCK = ".lock"
_DRAFTS = ".pcsubq-*"  # what `replacing` leaves if the process is killed
_HARMLESS = (_LOCK, _DRAFTS, ".DS_Store", "Thumbs.db", "desktop.ini")


class RunFolder:
    def __init__(self, path: str | Path) -> None:
        self.path = Path(path).expanduser()
        self.manifest_file = self.path / "run.json"
        self.replies_file = self.path / "replies.sqlite"
        self.graded_file = self.path / "graded.sqlite"
        self.stories_file = self.path / "stories.sqlite"
        self.results_file = self.path / "results.jsonl"
        self.summary_file = self.path / "summary.json"
        self._exports = self.results_file, self.summary_file
        self._earlier = self.path / "earlier"
        self.databases = self.graded_file, self.stories_file

    def manifest(self) -> Manifest:
        if not self.manifest_file.is_file():
            raise InputError(
                f"{self.path} is not a run folder: it has no run.json. "
                "Name the folder of an evaluation."
            )
        return Manifest.read(self.manifest_file)

    def check_usable(self) -> None:
        """Refuse a path that holds anything but a run."""
        if self.manifest_file.exists():
            self.manifest()
        elif self.path.is_dir():
            for entry in sorted(self.path.iterdir()):
                if not any(map(entry.match, _HARMLESS)):
                    raise InputError(
                        f"{self.path} is not a run folder, and already holds {entry.name}. "
                        "Give `out=` a new or empty folder."
                    )
        elif self.path.exists():
            raise InputError(f"{self.path} is a file. Give `out=` a new or empty folder.")

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Hold the folder for this process. The system lets go of it if the process dies."""
        self.check_usable()
        self.path.mkdir(parents=True, exist_ok=True)
        try:
            lock = FileLock(self.path / _LOCK).acquire(blocking=False)
        except Timeout:
            raise InputError(
                f"Another pcsubq is running in {self.path}. Wait for it, or use another folder."
            ) from None
        with lock:
            for draft in self.path.glob(_DRAFTS):
                rmtree(draft, ignore_errors=True)
            yield

    @contextmanager
    def scratch(self) -> Iterator[Path]:
        """A folder for drafts. If the process is killed, the next to lock the run removes it."""
        with TemporaryDirectory(dir=self.path, prefix=_DRAFTS.rstrip("*")) as scratch:
            yield Path(scratch)

    def replies(self) -> ReplyStore:
        """The replies, to read. A run may have been passed on without them."""
        return ReplyStore(self.replies_file if self.replies_file.exists() else None)

    def keep_as_earlier(self, regraded: Iterable[str]) -> None:
        """Copy all but the replies, which regrading leaves alone, to a run folder in this one."""
        number = max(self._earlier_numbers(), default=0) + 1
        with self.scratch() as scratch:
            (draft := scratch / "earlier").mkdir()
            for file in filter(Path.exists, self.databases):
                copy_database(file, draft / file.name)
            for file in filter(Path.exists, (self.manifest_file, *self._exports)):
                copyfile(file, draft / file.name)
            _write(draft / _REGRADED, [json.dumps(sorted(regraded))])
            self._earlier.mkdir(exist_ok=True)
            draft.rename(self._earlier / str(number))

    def earlier(self) -> dict[str, "RunFolder"]:
        """For each strategy that has been regraded, the run as it stood before the first time."""
        found: dict[str, RunFolder] = {}
        for number in sorted(self._earlier_numbers(), reverse=True):
            folder = RunFolder(self._earlier / str(number))
            found |= dict.fromkeys(json.loads((folder.path / _REGRADED).read_bytes()), folder)
        return found

    def earlier_scores(self) -> dict[str, Scores]:
        found = {}
        for name, folder in self.earlier().items():
            with folder.records() as records:
                found[name] = score(records[name], folder.manifest())
        return found

    def _earlier_numbers(self) -> list[int]:
        names = (file.parent.name for file in self._earlier.glob(f"*/{_REGRADED}"))
        return [int(name) for name in names if name.isdecimal()]

    def save_manifest(self, manifest: Manifest) -> None:
        _write(self.manifest_file, [manifest.to_json()])

    @contextmanager
    def records(self, *, stories: bool = False) -> Iterator[dict[str, ResultReader]]:
        """Each strategy's results on the dataset, or on the paper's stories."""
        names = self.manifest().strategies
        with reading(self.stories_file if stories else self.graded_file) as db:
            yield {name: ResultReader(db, name) for name in names}

    def scores(self) -> tuple[Scores, ...]:
        manifest = self.manifest()
        with self.records() as records:
            return tuple(score(records[name], manifest) for name in manifest.strategies)

    def result_lines(self) -> Iterator[dict[str, Any]]:
        """The lines of results.jsonl."""
        manifest = self.manifest()
        with self.records() as records:
            for name in manifest.strategies:
                run = {
                    "model": manifest.model_of(name),
                    "teacher_forced": manifest.is_teacher_forced(name),
                }
                for result in records[name].results():
                    yield vars(result) | run

    def export(self, paid: Usage) -> tuple[Scores, ...]:
        """Write results.jsonl and summary.json afresh, each whole or not at all."""
        _write(self.results_file, map(json.dumps, self.result_lines()))
        scores = self.scores()
        summary = {
            "format": FORMAT,
            "complete": all(entry.complete for entry in scores),
            "paid": asdict(paid),
            "runs": [asdict(entry) for entry in scores],
        }
        _write(self.summary_file, [json.dumps(summary, indent=2)])
        return scores


def _write(path: Path, lines: Iterable[str]) -> None:
    try:
        with replacing(path) as draft, draft.open("w", encoding="utf-8", newline="\n") as file:
            file.writelines(f"{line}\n" for line in lines)
    except OSError as error:
        raise OSError(f"Can't write {path}: {error.strerror or error}.") from error
