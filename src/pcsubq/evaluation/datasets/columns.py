"""What each column of a dataset means. Columns that aren't named here are left alone."""

import json
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from pcsubq.causal.statements import Claim, Premise, Relation, Verdict
from pcsubq.errors import InputError
from pcsubq.evaluation.datasets.formats.record import NEEDED, WHOLE_PROBLEM, plain_name
from pcsubq.evaluation.datasets.labels import Mark, is_blank, read_mark, read_verdict_word
from pcsubq.language.data import claim_from_data, premise_from_data
from pcsubq.language.reader import split_problem

# The first of these that a file has holds its labels.
LABEL_COLUMNS = ("label", "labels", "gold_label", "gold", "ideal", "target", "answer", "verdict")
WORD_COLUMNS = ("verdict", "relation")  # beside the label, these may name it in three values
FORMS = ("sensible", "defiant", "letters")

# Files may name a relation as Corr2Cause's templates do, and knowledge as an edge or a path.
_RELATIONS = {relation.value: relation for relation in Relation} | {
    "parent": Relation.DIRECT_CAUSE,
    "edge": Relation.DIRECT_CAUSE,
    "collider": Relation.COMMON_EFFECT,
    "confounder": Relation.COMMON_CAUSE,
}


class Cells:
    """One record's cells. Each method raises InputError for a cell that can't be used."""

    __slots__ = ("_cells", "_columns")

    def __init__(self, cells: Mapping[str, Any]) -> None:
        self._cells = cells
        self._columns = _by_plain_name(tuple(cells))

    def _get(self, name: str) -> Any:
        return self._cells[self._columns[name]] if name in self._columns else None

    def texts(self) -> tuple[str, str]:
        """The premise and the hypothesis."""
        if "premise" in self._columns and "hypothesis" in self._columns:
            premise = _text("premise", self._get("premise"))
            return premise, _text("hypothesis", self._get("hypothesis"))
        whole = next((name for name in WHOLE_PROBLEM if name in self._columns), None)
        if whole is None:
            found = ", ".join(list(self._cells)[:10]) or "none"
            raise InputError(f"it needs {NEEDED} (it has: {found})")
        premise, hypothesis = split_problem(_text(whole, _user_turn(self._get(whole))))
        if not hypothesis:
            raise InputError(f'its {whole} has no part that begins with "Hypothesis:"')
        return _text("premise", premise), hypothesis

    def label_columns(self) -> tuple[str | None, str | None]:
        """The column with the label, and any other that names it in words."""
        label = words = None
        for name in LABEL_COLUMNS:
            if name in self._columns:
                label = self._columns[name]
                break
        for name in WORD_COLUMNS:
            column = self._columns.get(name)
            if column is None or column == label:
                continue
            # `relation` more often holds the kind of hypothesis, which is no label.
            cell = self._cells[column]
            if read_verdict_word(cell):
                words = column
                break
            if name == "verdict" and not is_blank(cell):
                raise InputError(f"the verdict {str(cell)[:40]!r} is not always/sometimes/never")
        return label, words

    def marks(self) -> tuple[Mark | None, Verdict | None]:
        label, words = self.label_columns()
        return (
            read_mark(self._cells[label], label) if label else None,
            read_verdict_word(self._cells[words]) if words else None,
        )

    def closed(self) -> bool | None:
        return self._flag("closed")

    def hidden_causes(self) -> bool | None:
        return self._flag("hidden_causes")

    def _flag(self, name: str) -> bool | None:
        cell = self._get(name)
        try:
            mark = read_mark(cell)
        except InputError:
            mark = 2
        if mark not in (None, 0, 1):
            raise InputError(f"`{name}` is {str(cell)[:40]!r}, not true or false")
        return None if mark is None else bool(mark)

    def story(self) -> tuple[str | None, str | None]:
        """The story's name and this row's form of it."""
        if "form" not in self._columns or is_blank(self._get("story")):
            return None, None
        form = str(self._get("form")).strip().lower()
        return (str(self._get("story")).strip(), form) if form in FORMS else (None, None)

    def stated(self) -> tuple[Premise, Claim | None] | None:
        """The problem's meaning, where the file gives it as data."""
        if is_blank(self._get("statements")) or is_blank(self._get("variables")):
            return None
        premise = premise_from_data(
            {
                "variables": self._list("variables"),
                "statements": self._list("statements"),
                "knowledge": [_knowledge(item) for item in self._list("knowledge")],
                "closed": bool(self._flag("closed") or self._flag("complete")),
            }
        )
        relation = _RELATIONS.get(str(self._get("relation")).strip().lower())
        if relation is None or is_blank(self._get("a")):
            return premise, None  # the hypothesis is then read from its text
        claim = {"relation": relation.value, "a": self._get("a"), "b": self._get("b")}
        return premise, claim_from_data(claim | {"negated": bool(self._flag("negated"))}, premise)

    def _list(self, name: str) -> list[Any]:
        cell = self._get(name)
        if is_blank(cell):
            return []
        try:
            value = json.loads(cell) if isinstance(cell, str) else cell
        except (ValueError, RecursionError):
            value = None
        if not isinstance(value, list):
            raise InputError(f"`{name}` is not a JSON list")
        return value


@lru_cache(maxsize=64)
def _by_plain_name(columns: tuple[str, ...]) -> dict[str, str]:
    found: dict[str, str] = {}
    for column in columns:
        name = plain_name(column)
        if name in found and name in (*WHOLE_PROBLEM, "premise", "hypothesis", *LABEL_COLUMNS):
            raise InputError(f"it has both {found[name]!r} and {column!r}")
        found.setdefault(name, column)
    return found


def _text(name: str, cell: Any) -> str:
    if is_blank(cell):
        raise InputError(f"its {name} is empty")
    if not isinstance(cell, str):
        raise InputError(f"its {name} is not text")
    if not cell.isascii():
        try:
            cell.encode()
        except UnicodeEncodeError:
            raise InputError(f"its {name} has half of a Unicode surrogate pair") from None
    return cell.strip()


def _user_turn(cell: Any) -> Any:
    """In the OpenAI evals format, the input is a chat whose last user turn is the problem."""
    if isinstance(cell, list):
        for turn in reversed(cell):
            if isinstance(turn, dict) and turn.get("role") == "user":
                return turn.get("content")
    return cell


def _knowledge(item: Any) -> Any:
    """Spell {"kind": "no_edge", "from": "A", "to": "B"} as a claim."""
    if not isinstance(item, dict) or set(item) != {"kind", "from", "to"}:
        return item
    kind = str(item["kind"])
    name = kind.removeprefix("not_").removeprefix("no_")
    relation = _RELATIONS[name].value if name in _RELATIONS else kind
    return {"relation": relation, "a": item["from"], "b": item["to"], "negated": name != kind}
