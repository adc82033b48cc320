from importlib.util import find_spec

from pcsubq.errors import missing_extra


def command() -> None:
    """Serve the exact engine to agents, over the Model Context Protocol on stdio."""
    if find_spec("mcp") is None:
        raise missing_extra("mcp", "`pcsubq mcp`")
    from pcsubq.integrations.mcp_server import server

    server.run("stdio")
