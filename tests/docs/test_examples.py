import asyncio
import re
import subprocess
import sys
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from examples.shortest_paths import ROADS, SHORTEST_PATH, trip
from tests.support.scripted import Scripted
from tests.support.server import LoopbackServer

EXAMPLES = Path(__file__).parents[2] / "examples"
DISTANCES = "Answer: A=0, B=3, C=2, D=6, E=7"
ROUTES = {"B": "Answer: A-C-B", "D": "Answer: A-C-B-D", "E": "Answer: A-C-E"}


def test_shortest_paths_are_shared_and_graded():
    def respond(prompt):
        goal = re.search(r"leads to (\w)\?\nReasoning:$", prompt)
        return ROUTES[goal[1]] if goal else DISTANCES

    with LoopbackServer(respond) as server:
        command = [sys.executable, EXAMPLES / "shortest_paths.py", "server/m", server.url]
        printed = subprocess.check_output(command, text=True)
    assert server.count == 4
    assert re.findall(r"correct: (\w+)", printed) == ["True"] * 5 + ["False"]


def test_a_route_can_follow_from_wrong_distances():
    model = Scripted("Answer: A=0, B=5, C=2, D=8, E=9", "Answer: A-B-D")
    steps = asyncio.run(SHORTEST_PATH.run(trip(ROADS, "A", "D"), model))
    assert [(step.follows, step.correct) for step in steps] == [(False, False), (True, False)]


def test_the_notebook_runs_on_a_real_kernel_and_draws(tmp_path):
    notebook = nbformat.read(EXAMPLES / "tour.ipynb", as_version=4)
    NotebookClient(notebook, timeout=120, resources={"metadata": {"path": tmp_path}}).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", ())]
    pages = [
        output.data["text/html"] for output in outputs if "text/html" in output.get("data", ())
    ]
    assert sum("<svg" in page for page in pages) >= 3  # two answers and a run
    assert any('class="dataframe"' in page for page in pages)
