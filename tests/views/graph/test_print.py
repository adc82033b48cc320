"""Pictures for a paper. PDFium reads each PDF back, and pdflatex compiles the TikZ."""

import shutil
import subprocess

import numpy as np
import pypdfium2
import pytest

from pcsubq import Graph
from pcsubq.errors import LimitError
from pcsubq.views.graph.saving import save_graph
from pcsubq.views.style.palette import PALETTE
from tests.views.graph.test_exports import AWKWARD
from tests.views.graph.test_marks import MIXED, PAG

HAS_TIKZ = shutil.which("kpsewhich") and not subprocess.call(["kpsewhich", "tikz.sty"])
DOCUMENT = (
    r"\documentclass{article}\usepackage{tikz}\usepackage[papersize={40cm,40cm}]{geometry}"
    r"\begin{document}\input{graph.tex}\end{document}"
)


@pytest.fixture(
    params=[
        ".pdf",
        pytest.param(".tex", marks=pytest.mark.skipif(not HAS_TIKZ, reason="needs LaTeX and TikZ")),
    ]
)
def printed(request, tmp_path):
    """Gives the one page that a graph is drawn on."""

    def printed(graph, **emphasis):
        file = tmp_path / f"graph{request.param}"
        save_graph(graph, file, **emphasis)
        if request.param == ".tex":
            (tmp_path / "page.tex").write_text(DOCUMENT)
            command = ["pdflatex", "-halt-on-error", "-interaction=batchmode", "page"]
            subprocess.run(command, cwd=tmp_path, check=True, timeout=60)
            file = tmp_path / "page.pdf"
        (page,) = pypdfium2.PdfDocument(file.read_bytes())
        return page

    return printed


def colours_in(page):
    pixels = np.asarray(page.render(scale=2).to_pil().convert("RGB"), dtype=np.int64)
    found = set(np.unique(pixels @ [65536, 256, 1]))
    return {name for name, colour in PALETTE.items() if int(colour.light[1:], 16) in found}


@pytest.mark.filterwarnings("error")
def test_names_stay_text(printed):
    names = (*AWKWARD, r"\input{secret}", "x\n[y]", "a--b", "50% ~ #1^2", "TNF-α", "\U0010fffd")
    text = printed(Graph(names, list(zip(names, names[5:], strict=False)))).get_textpage()
    letters = "".join(text.get_text_range().split())
    for name in r"\input{secret}", "$5and$$x$$", "<b>bold</b>", "a&amp;b", "%%note", "[y]", "a--b":
        assert name in letters
    assert "TNF-α" in letters
    assert "[U+10FFFD]" in letters


def test_marks_and_arrows_differ_and_what_was_asked_is_marked(printed):
    marks, arrows = colours_in(printed(PAG, asked=["A"])), colours_in(printed(MIXED))
    assert {"ancestry", "marked"} <= marks - arrows
    assert "link" in arrows - marks


def test_a_picture_past_the_limits_of_tex_is_refused(tmp_path):
    with pytest.raises(LimitError, match=r"\.pdf"):
        save_graph(Graph(map(str, range(400))), tmp_path / "graph.tex")
