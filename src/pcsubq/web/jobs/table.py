"""The job that shows how a table's columns would be taken."""

from typing import Any

from pcsubq.errors import InputError
from pcsubq.web.jobs.events import Tell, for_page, lines_for_page
from pcsubq.web.work import Work


def columns(tell: Tell, work: Work, source: str | None) -> None:
    from pcsubq.api.discover import preview

    table = preview(source, **choices(work))
    error = table["error"] and for_page(with_own_name(table["error"], work, source))
    tell("columns", **table | {"notes": lines_for_page(table["notes"]), "error": error})


def choices(work: Work) -> dict[str, Any]:
    """What the user has chosen for the table, as keywords of `discover`."""
    if work.table is None:
        raise InputError("There is no table.")
    table = work.table
    kinds = dict(table.kinds)
    return {"without": table.without, "kinds": kinds, "sheet": table.sheet, "rows": table.rows}


def with_own_name(message: str, work: Work, source: str | None) -> str:
    """The message with the file's name, and not the path where the server keeps it."""
    return message.replace(source, work.table.name) if source and work.table else message
