import sys
from pathlib import Path
from typing import Annotated

from typer import Argument

from pcsubq.cli import common
from pcsubq.cli.common import value


def command(
    premise: Annotated[
        str | None, Argument(help="Fill the prompts in for this premise. With none: leave gaps.")
    ] = None,
    hypothesis: Annotated[str | None, Argument(help="And for this hypothesis.")] = None,
    strategy: Annotated[
        list[str] | None,
        value("NAME", "Repeat it for several. Default: all.", None, "--strategy", "-s"),
    ] = None,
    out: Annotated[
        Path | None, value("DIR", "Write them here, to edit and use with --prompts.")
    ] = None,
    force: common.Force = False,
    shots: common.Shots = None,
    two_calls: common.TwoCalls = False,
    rename: common.Rename = False,
    paraphrase: common.Paraphrase = False,
    prompts: common.Prompts = None,
) -> None:
    """Print or export each strategy's prompts, exactly as they are sent."""
    from pcsubq.api.prompts import prompts as find_prompts
    from pcsubq.strategies.protocol import Options
    from pcsubq.views.text import printable

    options = Options(
        shots=shots, two_calls=two_calls, rename=rename, paraphrase=paraphrase, prompts=prompts
    )
    found = find_prompts(strategy or (), premise, hypothesis, options=options, out=out, force=force)
    if out:
        print(f"Wrote {len(found)} prompts under {out}", file=sys.stderr)
    else:
        print(printable("\n\n".join(f"==> {name} <==\n{text}" for name, text in found.items())))
