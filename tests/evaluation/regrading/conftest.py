import json
import tarfile
from dataclasses import replace
from importlib import import_module
from pathlib import Path

import pytest

from pcsubq.api.evaluate import evaluate
from pcsubq.models.remote.model import RemoteModel
from tests.evaluation.regrading.format_1 import ARCHIVE, arguments_of
from tests.support.server import LoopbackServer


@pytest.fixture(autouse=True)
def in_old_folders(tmp_path, monkeypatch):
    """Each test works among fresh copies of the folders that 0.1.0 wrote."""
    with tarfile.open(ARCHIVE) as archive:
        archive.extractall(tmp_path, filter="data")
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def resume(monkeypatch):
    """Repeats a folder's `evaluate`, with no budget. Gives the run and the prompts that it sent.

    A folder records its server's port, which is gone, so each call is sent to a new server.
    """

    def resume(name, respond, **changes):
        recorded = json.loads(Path(name, "run.json").read_text())["model_settings"]["base_url"]
        with LoopbackServer(respond) as server:
            monkeypatch.setattr(
                import_module("pcsubq.models.connect"),
                "RemoteModel",
                lambda endpoint, settings: RemoteModel(replace(endpoint, url=server.url), settings),
            )
            more = {"base_url": recorded, "max_calls": None, "progress": False} | changes
            return evaluate(**arguments_of(name, **more)), server.prompts

    return resume
