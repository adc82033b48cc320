"""The shared colours against WCAG 2, and the stylesheet in a real browser."""

from itertools import product

import pytest
from playwright.sync_api import expect

from pcsubq import Graph, to_svg
from pcsubq.views.style.palette import PALETTE
from pcsubq.views.style.sheet import stylesheet
from tests.support.browser import CHROMIUM, chromium

TONES = ("accent", "good", "warn", "bad", "form")
GROUNDS = ("page", "surface", "wash")
EDGES = ("ink", "undirected", "possible", "link", "possible-link", "ancestry")
TEXT = [
    *product(("ink", "muted", *TONES), GROUNDS),
    *((text, f"{tone}-wash") for tone in TONES for text in (tone, "ink", "muted")),
    ("ink", "marked"),
]
LINES = [*product(EDGES, ("surface", "marked", "apart")), *product(["outline"], GROUNDS)]


def luminance(colour):
    channels = (value / 255 for value in bytes.fromhex(colour[1:]))
    r, g, b = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels)
    return 0.2126 * r + 0.7152 * g + 0.0722 * b


@pytest.mark.parametrize("mode", ["light", "dark"])
@pytest.mark.parametrize(("pairs", "least"), [(TEXT, 4.5), (LINES, 3)], ids=["text", "lines"])
def test_contrast_meets_level_aa(mode, pairs, least):
    def contrast(pair):
        darker, lighter = sorted(luminance(getattr(PALETTE[name], mode)) for name in pair)
        return (lighter + 0.05) / (darker + 0.05)

    assert [pair for pair in pairs if contrast(pair) < least] == []


@pytest.mark.skipif(not CHROMIUM, reason="needs chromium on PATH")
def test_a_graph_follows_a_dark_page_and_stays_dark_on_white_outside_it():
    name = 'a "long"\nname & <b>'
    svg = to_svg(Graph((name, "B"), [(name, "B")]), pickable=True)
    with chromium() as browser:
        page = browser.new_page(color_scheme="dark")
        page.set_content(f'<style>{stylesheet()}</style><div class="pcsubq">{svg}</div>{svg}')
        for number, mode, backdrop in ((0, "dark", "none"), (1, "light", "rgb(255, 255, 255)")):
            graph = page.locator("svg").nth(number)
            ink = f"rgb{tuple(bytes.fromhex(getattr(PALETTE['ink'], mode)[1:]))}"
            expect(graph.locator(".edge path")).to_have_css("stroke", ink)
            expect(graph.locator("text").first).to_have_css("fill", ink)
            expect(graph.locator(".backdrop")).to_have_css("fill", backdrop)
        page.keyboard.press("Tab")
        assert page.evaluate("document.activeElement.dataset.name") == name
