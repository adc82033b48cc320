"""Rewords the library's messages for the command line, where its keywords are flags."""

import re
import shlex

import click

from pcsubq.errors import InputError, ModelError
from pcsubq.views.text import printable

_KEYWORD = re.compile(r'`(\w+)=(?:(True|False)|"([^"`\n]*)")?`')


def with_flags(message: str) -> str:
    """`shots=` becomes --shots, `closed=False` --open, and `out="run"` --out run."""
    return _KEYWORD.sub(_flag, message)


def _flag(keyword: re.Match[str]) -> str:
    from pcsubq.cli import app

    name, switch, value = keyword.groups()
    for command in app.commands.values():
        for option in command.params:
            if isinstance(option, click.Option) and option.name == name:
                flags = option.secondary_opts if switch == "False" else option.opts
                return " ".join([*flags[:1], *([] if value is None else [shlex.quote(value)])])
    return keyword[0]


def print_error_as_json(error: InputError | ModelError) -> None:
    import json

    print(json.dumps({"error": error.to_dict() | {"message": with_flags(str(error))}}))


def for_terminal(message: str) -> str:
    return printable(with_flags(message))
