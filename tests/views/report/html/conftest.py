"""The HTML report in a real browser, with the network off."""

from itertools import count
from zlib import crc32

import pytest
from playwright.sync_api import expect

from pcsubq.api.evaluate import evaluate
from pcsubq.api.report import report
from tests.support.runs import erratic_reply, is_step, served, write_problems
from tests.support.server import LoopbackServer

LONG_NAME = "server/some-laboratory/A-Model-With-A-Very-Long-Name-17B-128E-Instruct-FP8-"
MODELS = {"may": f"{LONG_NAME}2026-05", "november": f"{LONG_NAME}2026-11"}


@pytest.fixture(scope="package")
def two_models(tmp_path_factory):
    """A run for each of two doubles, which slip at step 5 on different premises."""
    folder = tmp_path_factory.mktemp("models")
    problems = write_problems(folder / "problems.jsonl", count=72)
    runs = {}
    for name, model in MODELS.items():

        def respond(prompt, name=name):
            slips = is_step(5, prompt) and crc32(f"{name}{prompt}".encode()) % 2
            return "Answer: none" if slips else erratic_reply(prompt)

        with LoopbackServer(respond) as server:
            options = served(server) | {"model": model, "cache": False}
            strategies = "pc-subq,zero-shot,exact,majority" if name == "may" else "pc-subq"
            runs[name] = evaluate(problems, folder / name, strategy=strategies, **options)
    return runs


@pytest.fixture
def visit(browser, tmp_path):
    """Opens a report. The test fails if it fetches anything, logs an error or is taken over."""
    context = browser.new_context(offline=True)
    requests, errors, numbers = [], [], count()

    def visit(*runs, address="", against=None, width=1280, mode="light"):
        file = tmp_path / f"report-{next(numbers)}.html"
        report(*runs, out=file, against=against)
        page = context.new_page()
        page.on("request", lambda request: requests.append(request.url))
        page.on("pageerror", lambda error: errors.append(error))
        page.on("console", lambda message: message.type == "error" and errors.append(message.text))
        page.set_viewport_size({"width": width, "height": 800})
        page.emulate_media(color_scheme=mode)
        page.goto(file.as_uri() + address)
        expect(page.locator("#trace")).not_to_be_empty()
        return page

    yield visit
    assert [url for url in requests if not url.startswith(f"{tmp_path.as_uri()}/report-")] == []
    assert errors == []
    for page in context.pages:
        assert (page.locator("img").count(), page.evaluate("window.owned")) == (0, None)
    context.close()
