"""The `pcsubq` command. Each subcommand has a file, and imports its work only when it runs."""

import io
import re
import sys
from importlib import import_module
from typing import Annotated

import typer

from pcsubq import __version__
from pcsubq.errors import InputError, ModelError
from pcsubq.views.text import printable

COMMANDS = ("ask", "eval", "report", "audit", "generate", "prompts", "mcp")

app = typer.Typer(no_args_is_help=True, pretty_exceptions_enable=False)
for _name in COMMANDS:
    app.command(_name)(import_module(f"pcsubq.cli.{_name}").command)


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"pcsubq {__version__}")
        raise typer.Exit


@app.callback()
def _root(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """What causes what? Exact verdicts from correlations, and graded reasoning from models."""


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # not every pipe takes every letter
    # A premise may begin with a bullet, which must not be taken for an option.
    arguments = [f" {each}" if re.match(r"-\s", each) else each for each in sys.argv[1:]]
    try:
        app(arguments, prog_name="pcsubq")
    except (InputError, ModelError, OSError) as error:
        print(f"Error: {printable(str(error))}", file=sys.stderr)
        sys.exit(3 if isinstance(error, ModelError) else 2)
