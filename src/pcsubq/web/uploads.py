"""The tables that were dropped on the page. A request knows one by a key, never by a path."""

import re
import secrets
from collections.abc import AsyncIterable
from pathlib import Path

from pcsubq.errors import InputError, LimitError

LARGEST_MEGABYTES = 500
MOST_KEPT = 8
SAMPLE = "sample"
TOO_LARGE = (
    f"The page takes a table of up to {LARGEST_MEGABYTES} MB. "
    "For a larger one, run pcsubq discover."
)


class Uploads:
    """The latest few, in a folder that lasts as long as the server does."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._paths: dict[str, Path] = {}

    async def add(self, name: str, content: AsyncIterable[bytes]) -> str:
        """Keep a file, and return its key. Of its name only the suffix counts, for the format."""
        key = secrets.token_hex(16)
        suffix = re.search(r"\.[A-Za-z]{1,8}\Z", name)
        path = self._folder / (key + (suffix[0] if suffix else ""))
        try:
            with path.open("wb") as file:
                async for chunk in content:
                    if file.tell() + len(chunk) > LARGEST_MEGABYTES * 10**6:
                        raise LimitError(TOO_LARGE)
                    file.write(chunk)
        except BaseException:
            path.unlink(missing_ok=True)
            raise
        self._paths[key] = path
        if len(self._paths) > MOST_KEPT:
            self._paths.pop(next(iter(self._paths))).unlink()
        return key

    def source(self, key: str) -> str:
        """What `discover` knows the table by."""
        if key == SAMPLE:
            return SAMPLE
        if key not in self._paths:
            raise InputError(
                f"The server keeps only its latest {MOST_KEPT} tables, and none once it stops. "
                "Choose the file again; the rest of your work is kept."
            )
        return str(self._paths[key])
