"""`pcsubq serve`"""

from threading import Thread
from typing import Any

import click

from pcsubq.cli import common
from pcsubq.cli.common import Option, section, subcommand

PORT = 7277


@subcommand(
    "serve",
    Option(
        "--port",
        "N",
        f"The port to listen on, or 0 for any that is free. Default: {PORT}.",
        type=click.IntRange(0, 65535),
        default=PORT,
    ),
    Option("--no-browser", None, "Print the address, and open no browser."),
    *common.MODEL,
    *section(
        "Strategy", Option("--strategy -s", "NAME", "How the model is asked. Default: pc-subq.")
    ),
    *common.STRATEGY,
)
def command(port: int, no_browser: bool, **options: Any) -> None:
    """Open a page to ask questions in, on this machine.

    It reads a premise as you type, draws its graph, and takes tables too. With --model, you can
    watch that model work through a question.
    """
    import webbrowser

    from pcsubq.web.model_runs import checked_options
    from pcsubq.web.server import serve

    def on_ready(address: str) -> None:
        print(f"pcsubq is at {address} (Ctrl-C stops it)", flush=True)
        if not no_browser:  # Some browsers don't return until they are closed.
            Thread(target=webbrowser.open, args=[address], daemon=True).start()

    serve(port, checked_options(**options), on_ready)
