import pytest

pytest.importorskip("transformers", reason="needs the `local` extra")

import torch

from pcsubq.models.local import attention, batch
from tests.models.local.tiny import save_tiny_model


@pytest.fixture(autouse=True)
def float32(isolated, monkeypatch):
    monkeypatch.setenv("PCSUBQ_DTYPE", "float32")


@pytest.fixture(scope="module", autouse=True)
def one_thread():
    """Threads only wait on each other in models this small."""
    before = torch.get_num_threads()
    torch.set_num_threads(1)
    yield
    torch.set_num_threads(before)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return save_tiny_model(tmp_path_factory.mktemp("tiny"))


@pytest.fixture
def steps(monkeypatch):
    """How many tokens each sequence put into each step."""
    seen = []

    def forward(network, spans):
        seen.append([len(span.tokens) for span in spans])
        return attention.forward(network, spans)

    monkeypatch.setattr(batch, "forward", forward)
    return seen
