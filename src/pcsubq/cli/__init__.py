"""The `pcsubq` command. Each subcommand has a file, and imports its work only when it runs."""

import io
import re
import sys

import click

from pcsubq import __version__
from pcsubq.cli import ask, audit, discover, eval, generate, mcp, prompts, regrade, report, serve
from pcsubq.cli.common import INTERRUPTED
from pcsubq.cli.wording import for_terminal, print_error_as_json
from pcsubq.errors import InputError, ModelError


def _show_completion(context: click.Context, _: click.Parameter, shell: str | None) -> None:
    if shell:
        from click.shell_completion import shell_complete

        context.exit(shell_complete(app, {}, "pcsubq", "_PCSUBQ_COMPLETE", f"{shell}_source"))


@click.group(
    commands=[
        each.command
        for each in (ask, discover, serve, eval, report, regrade, audit, generate, prompts, mcp)
    ],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(__version__, message="pcsubq %(version)s")
@click.option(
    "--show-completion",
    type=click.Choice(["bash", "zsh", "fish"]),
    callback=_show_completion,
    expose_value=False,
    help="Print a script that completes commands in this shell.",
)
def app() -> None:
    """What causes what? Exact verdicts from correlations, and graded reasoning from models."""


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    # A premise may begin with a bullet, which must not be taken for an option. The arguments are
    # changed in place, since click expands wildcards on Windows only in those that it fetches.
    sys.argv[1:] = [f" {each}" if re.match(r"-\s", each) else each for each in sys.argv[1:]]
    as_json = "--json" in sys.argv
    try:
        sys.exit(app(prog_name="pcsubq", standalone_mode=False))
    except click.ClickException as error:
        if as_json:
            print_error_as_json(InputError(error.format_message()))
        error.show()
        sys.exit(error.exit_code)
    except click.Abort:
        sys.exit(INTERRUPTED)
    except ModelError as error:  # Under --json, the command has printed what it had.
        print(f"Error: {for_terminal(str(error))}", file=sys.stderr)
        sys.exit(3)
    except (InputError, OSError) as error:
        if as_json:
            print_error_as_json(error if isinstance(error, InputError) else InputError(str(error)))
        print(f"Error: {for_terminal(str(error))}", file=sys.stderr)
        sys.exit(2)
