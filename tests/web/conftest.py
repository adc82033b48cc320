"""One real server for these tests, with a model whose replies a test may change, and a browser."""

import os

import pytest

from tests.support.flawless import flawless_reply
from tests.support.runs import served_options
from tests.support.served_page import served_page
from tests.support.server import LoopbackServer
from tests.web.visitor import Visitor

KEY = "sk-not-for-the-page-0123456789"


@pytest.fixture(scope="package")
def model_server():
    with LoopbackServer(flawless_reply) as server:
        yield server


@pytest.fixture
def model(model_server):
    model_server.respond, model_server.count = flawless_reply, 0
    return model_server


@pytest.fixture(scope="package")
def server(model_server, tmp_path_factory):
    folder = tmp_path_factory.mktemp("served")
    environment = os.environ | {"PCSUBQ_API_KEY": KEY, "PCSUBQ_CACHE_DIR": str(folder)}
    with served_page(*served_options(model_server), env=environment) as served:
        yield served


@pytest.fixture
def user(browser, server):
    """A first visit. No script may fail, break the page's policy, or call another address."""
    with browser.new_context(viewport={"width": 1280, "height": 900}) as context:
        visitor = Visitor(context, server.url)
        yield visitor
        assert visitor.faults == []
