"""The `pcsubq` command. Each subcommand has a file, and imports its work only when it runs."""

import io
import re
import sys

import click

from pcsubq import __version__
from pcsubq.cli import ask, audit, eval, generate, mcp, prompts, regrade, report
from pcsubq.cli.common import INTERRUPTED
from pcsubq.cli.wording import for_terminal
from pcsubq.errors import InputError, ModelError


def _show_completion(context: click.Context, _: click.Parameter, shell: str | None) -> None:
    if shell:
        from click.shell_completion import shell_complete

        context.exit(shell_complete(app, {}, "pcsubq", "_PCSUBQ_COMPLETE", f"{shell}_source"))


@click.group(
    commands=[each.command for each in (ask, eval, report, regrade, audit, generate, prompts, mcp)],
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
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # not every pipe takes every letter
    # A premise may begin with a bullet, which must not be taken for an option.
    arguments = [f" {each}" if re.match(r"-\s", each) else each for each in sys.argv[1:]]
    try:
        sys.exit(app(arguments, prog_name="pcsubq", standalone_mode=False))
    except click.ClickException as error:
        error.show()
        sys.exit(error.exit_code)
    except click.Abort:
        sys.exit(INTERRUPTED)
    except (InputError, ModelError, OSError) as error:
        print(f"Error: {for_terminal(str(error))}", file=sys.stderr)
        sys.exit(3 if isinstance(error, ModelError) else 2)
