"""The rule for every file that a command writes: no work of the user's is lost."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from pcsubq.errors import InputError


def check_output(path: Path, *, force: bool, inputs: Iterable[Path] = ()) -> None:
    """Refuse a path that can't or mustn't be written. Call it before any costly work."""
    if not path.exists():
        return
    if not path.is_file():
        raise InputError(f"{path} is not a plain file. Name a file to write.")
    if any(source.exists() and path.samefile(source) for source in inputs):
        raise InputError(f"{path} is this command's input, which is never overwritten.")
    if not force:
        raise InputError(f"{path} already exists. Add `force=True` to overwrite it.")


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A scratch path that takes the place of `path` once it has been written whole."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=path.parent, prefix=".pcsubq-") as folder:
        draft = Path(folder, path.name)
        yield draft
        draft.replace(path)
