"""What the page sends with each request: all that the user has typed and switched.

Every span counts code points, as Python does.
"""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, NonNegativeInt

LONGEST_TEXT = 200_000  # characters; a browser is slow to lay out the readings of more


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Table(_Strict):
    key: str  # as `Uploads` gave it
    name: str  # the file's, for messages
    without: list[str] = []
    kinds: dict[str, str] = {}
    sheet: str | None = None
    rows: int | None = None


class Work(_Strict):
    text: str = ""  # the premise or, with a table, what is known already
    off: Annotated[list[tuple[NonNegativeInt, NonNegativeInt]], Field(max_length=5000)] = []
    question: str = ""
    hidden_causes: bool | None = None
    closed: bool | None = None
    table: Table | None = None
    columns: list[str] = []  # the table's, for reading what is known without opening it


class Export(_Strict):
    work: Work
    format: Literal["svg", "png", "pdf", "tex", "dot", "mmd", "dagitty", "html", "txt", "json"]
