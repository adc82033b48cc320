"""Writes a graph to a file, in the format that the file's suffix names."""

from collections.abc import Callable
from pathlib import Path
from typing import Unpack

from pcsubq.causal.graphs.graph import Graph
from pcsubq.errors import InputError
from pcsubq.files import replacing
from pcsubq.views.graph.emphasis import Emphasis
from pcsubq.views.graph.exports import to_dagitty, to_dot, to_mermaid
from pcsubq.views.graph.picture import to_svg
from pcsubq.views.graph.plotting import to_pdf, to_png
from pcsubq.views.graph.tikz import to_tikz

_PICTURES: dict[str, Callable[..., bytes]] = {
    ".svg": lambda graph, **emphasis: f"{to_svg(graph, key=True, **emphasis)}\n".encode(),
    ".png": to_png,
    ".pdf": to_pdf,
    ".tex": lambda graph, **emphasis: to_tikz(graph, key=True, **emphasis).encode(),
}
_LANGUAGES = {".dot": to_dot, ".gv": to_dot, ".mmd": to_mermaid, ".dagitty": to_dagitty}


def check_suffix(path: Path | str) -> None:
    """Refuse a file name that names no format. Call it before any costly work."""
    if Path(path).suffix.lower() not in (*_PICTURES, *_LANGUAGES):
        raise InputError(
            f"Can't tell a graph format from the name {path}. "
            "End it in .svg, .png, .pdf, .tex (TikZ), .dot, .mmd (Mermaid) or .dagitty."
        )


def file_contents(graph: Graph, name: Path | str, **emphasis: Unpack[Emphasis]) -> bytes:
    """What a file of that name would hold. Only pictures show the emphasis."""
    check_suffix(name)
    suffix = Path(name).suffix.lower()
    if suffix in _PICTURES:
        return _PICTURES[suffix](graph, **emphasis)
    return _LANGUAGES[suffix](graph).encode()


def save_graph(graph: Graph, path: Path | str, **emphasis: Unpack[Emphasis]) -> None:
    """Write the graph in place of any file that is there."""
    contents = file_contents(graph, path, **emphasis)
    with replacing(Path(path)) as draft:
        draft.write_bytes(contents)
