"""The one schema of statements as data. It checks what comes in, and is served as JSON Schema.

Each key has the name of the attribute that it fills, so typed objects get the same checks.
"""

from collections.abc import Callable, Collection, Mapping
from typing import Any, NamedTuple

from pcsubq.causal.graphs.graph import Mark
from pcsubq.causal.statements import Relation
from pcsubq.errors import InputError
from pcsubq.language.doubts.doubt import quote
from pcsubq.language.relations import MEANINGS


class Key(NamedTuple):
    """`read` takes a value, the key's name and its object's, and gives the value or raises."""

    read: Callable[[Any, str, str], Any]
    schema: Mapping[str, Any]
    meaning: str
    required: bool = False


class Schema:
    """The keys of one kind of object."""

    def __init__(self, **keys: Key) -> None:
        self.keys = keys

    def read(self, data: object, where: str) -> dict[str, Any]:
        """The checked values of the keys that `data` has. Errors call it `where`."""
        keys = self.keys
        if not isinstance(data, Mapping):
            raise InputError(f"{where} must be an object with the keys {', '.join(keys)}.")
        for name in data:
            if name not in keys:
                raise InputError(
                    f"{where} has the unknown key {quote(str(name))}. "
                    f"Its keys are: {', '.join(keys)}."
                )
        for name, key in keys.items():
            if key.required and name not in data:
                raise InputError(f'{where} lacks the key "{name}".')
        return {name: keys[name].read(value, name, where) for name, value in data.items()}

    def read_attributes(self, typed: object, where: str) -> dict[str, Any]:
        """The checked values of a typed object's attributes."""
        keys = self.keys.items()
        return {name: key.read(getattr(typed, name), name, where) for name, key in keys}

    def json_schema(self, *, strict: bool = False, without: Collection[str] = ()) -> dict[str, Any]:
        """With `strict`, every key is required, as a model's structured output wants."""
        keys = {name: key for name, key in self.keys.items() if name not in without}
        return {
            "type": "object",
            "properties": {
                name: {**key.schema, "description": key.meaning} for name, key in keys.items()
            },
            "required": [name for name, key in keys.items() if strict or key.required],
            "additionalProperties": False,
        }


def check_distinct(names: Collection[str], where: str) -> None:
    seen = set()
    for name in names:
        if name in seen:
            raise InputError(f"{where} has {quote(name)} twice.")
        seen.add(name)


def _name(value: Any, _: str, where: str) -> str:
    if not isinstance(value, str) or not value.strip() or not value.isprintable():
        raise InputError(f"{where}: a name must be a line of text, not {value!r:.80}.")
    return value


def _name_or_none(value: Any, key: str, where: str) -> str | None:
    return None if value is None else _name(value, key, where)


def _list(value: Any, key: str, where: str) -> tuple[Any, ...]:
    if not isinstance(value, list | tuple):
        raise InputError(f'{where}: "{key}" must be a list, not {quote(str(value))}.')
    return tuple(value)


def read_names(value: Any, key: str, where: str) -> tuple[str, ...]:
    names = tuple(_name(each, key, where) for each in _list(value, key, where))
    check_distinct(names, where)
    return names


def read_flag(value: Any, key: str, where: str) -> bool:
    if not isinstance(value, bool):
        raise InputError(f'{where}: "{key}" must be true or false, not {value!r:.80}.')
    return value


def _text(value: Any, key: str, where: str) -> str:
    if not isinstance(value, str):
        raise InputError(f'{where}: "{key}" must be text, not {value!r:.80}.')
    return value


def _relation(value: Any, _: str, where: str) -> Relation:
    if value not in list(Relation):
        raise InputError(
            f"{where} has the unknown relation {quote(str(value))}. "
            f"The relations are: {', '.join(Relation)}."
        )
    return Relation(value)


def _names_or_none(value: Any, key: str, where: str) -> tuple[str, ...] | None:
    return None if value is None else read_names(value, key, where)


def _mark(value: Any, key: str, where: str) -> Mark:
    if value not in list(Mark):
        raise InputError(f'{where}: "{key}" must be one of {", ".join(Mark)}, not {value!r:.80}.')
    return Mark(value)


def _array_of(items: Mapping[str, Any]) -> dict[str, Any]:
    return {"type": "array", "items": items}


_STRING, _BOOLEAN = {"type": "string"}, {"type": "boolean"}
_ORIGIN = {
    "source": Key(_text, _STRING, "The sentence or study that it came from."),
    "figures": Key(_text, _STRING, "Its estimates, intervals or p-values, as written."),
}

STATISTICAL = Schema(
    x=Key(_name, _STRING, "One variable.", required=True),
    y=Key(_name, _STRING, "The other.", required=True),
    given=Key(read_names, _array_of(_STRING), "The variables conditioned on or adjusted for."),
    independent=Key(
        read_flag, _BOOLEAN, "False if x and y are dependent (correlated).", required=True
    ),
    **_ORIGIN,
)
CLAIM = Schema(
    relation=Key(
        _relation,
        {**_STRING, "enum": [relation.value for relation in Relation]},
        " ".join(f"{name}: {meaning.format(a='a', b='b')}." for name, meaning in MEANINGS.items()),
        required=True,
    ),
    a=Key(_name, _STRING, "The cause, where the relation has one.", required=True),
    b=Key(_name, _STRING, "The effect, where the relation has one.", required=True),
    negated=Key(read_flag, _BOOLEAN, "True to deny the relation."),
    third=Key(
        _name_or_none, _STRING, "The mediator, common cause or common effect, if one is meant."
    ),
    **_ORIGIN,
)
_PAIR = {
    "a": Key(_name, _STRING, "One variable.", required=True),
    "b": Key(_name, _STRING, "The other.", required=True),
}
_MARK = {**_STRING, "enum": [mark.value for mark in Mark]}
LINK = Schema(**_PAIR, negated=Key(read_flag, _BOOLEAN, "True to deny the link."), **_ORIGIN)
PAG_EDGE = Schema(
    **_PAIR,
    at_a=Key(_mark, _MARK, "tail: a causes b. arrow: it does not. circle: unknown.", required=True),
    at_b=Key(_mark, _MARK, "The same, of whether b causes a.", required=True),
    **_ORIGIN,
)
ADJUSTMENT = Schema(
    a=Key(_name, _STRING, "The exposure.", required=True),
    b=Key(_name, _STRING, "The outcome.", required=True),
    candidate=Key(_names_or_none, _array_of(_STRING), "One set to check, if one is meant."),
)
PREMISE = Schema(
    variables=Key(read_names, _array_of(_STRING), "Every variable. By default, those mentioned."),
    statements=Key(_list, _array_of(STATISTICAL.json_schema()), "Dependences and independences."),
    knowledge=Key(_list, _array_of(CLAIM.json_schema()), "Causal facts that are already known."),
    links=Key(_list, _array_of(LINK.json_schema()), "Pairs with an unmeasured cause of both."),
    marks=Key(_list, _array_of(PAG_EDGE.json_schema()), "Edges of a partial ancestral graph."),
    randomised=Key(read_names, _array_of(_STRING), "Variables that were assigned at random."),
    unobserved=Key(read_names, _array_of(_STRING), "Variables that were not measured."),
    graph=Key(_text, _STRING, "The whole graph, if it is known, as dagitty's text: dag { A -> B }"),
    hidden_causes=Key(read_flag, _BOOLEAN, "False only if no hidden common cause is possible."),
    closed=Key(read_flag, _BOOLEAN, "True only if the statements list every independence."),
)
