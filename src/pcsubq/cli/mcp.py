"""`pcsubq mcp`"""

from importlib.util import find_spec

from pcsubq.cli.common import subcommand
from pcsubq.errors import missing_extra


@subcommand("mcp")
def command() -> None:
    """Serve the exact engine to agents, over MCP on stdio."""
    if find_spec("mcp") is None:
        raise missing_extra("mcp", "`pcsubq mcp`")
    from pcsubq.integrations.mcp_server import server

    server.run("stdio")
