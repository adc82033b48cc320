"""`pcsubq prompts`"""

import sys
from pathlib import Path
from typing import Any

from click import Argument

from pcsubq.cli.common import FORCE, PATH, PROMPTING, Option, subcommand
from pcsubq.views.text import printable


@subcommand(
    "prompts",
    Argument(["premise"], required=False),
    Argument(["hypothesis"], required=False),
    Option("--strategy -s", "NAME", "Repeat it for several. Default: all.", multiple=True),
    Option("--out", "DIR", "Write them here, to edit and use with --prompts.", type=PATH),
    FORCE,
    *PROMPTING,
)
def command(
    premise: str | None,
    hypothesis: str | None,
    strategy: tuple[str, ...],
    out: Path | None,
    force: bool,
    **options: Any,
) -> None:
    """Print or export each strategy's prompts.

    With a PREMISE and a HYPOTHESIS they are exactly as sent. With none, they have gaps.
    """
    from pcsubq.api.prompts import prompts
    from pcsubq.chains.options import Options

    found = prompts(strategy, premise, hypothesis, options=Options(**options), out=out, force=force)
    if out:
        print(f"Wrote {len(found)} prompts under {out}", file=sys.stderr)
    else:
        print(printable("\n\n".join(f"==> {name} <==\n{text}" for name, text in found.items())))
