"""The page on a phone, and in dark mode."""

import pytest
from playwright.sync_api import expect

OFF_SCREEN = """() => [...document.querySelectorAll("body *")]
    .filter(each => each.checkVisibility() && each.getBoundingClientRect().right > innerWidth)
    .map(each => each.outerHTML.slice(0, 80))"""

# Each visible text's contrast with what lies behind it, by WCAG 2, and the page's own luminance.
CONTRASTS = """() => {
    const luminance = colour => {
        const [r, g, b] = colour.match(/[\\d.]+/g).map(c => c / 255)
            .map(c => c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4);
        return 0.2126 * r + 0.7152 * g + 0.0722 * b;
    };
    const behind = each => {
        const colour = getComputedStyle(each).backgroundColor;
        return colour === "rgba(0, 0, 0, 0)" ? behind(each.parentElement) : luminance(colour);
    };
    const hasText = each => [...each.childNodes].some(n => n.nodeType === 3 && n.data.trim());
    const texts = [...document.querySelectorAll("body *")]
        .filter(each => each.checkVisibility() && hasText(each));
    const ratios = texts.map(each => {
        const ink = getComputedStyle(each)[each instanceof SVGElement ? "fill" : "color"];
        const pair = [luminance(ink) + 0.05, behind(each) + 0.05];
        return Math.max(...pair) / Math.min(...pair);
    });
    return [ratios, behind(document.body)];
}"""


@pytest.mark.parametrize("width", [320, 390, 820])
def test_nothing_is_off_a_narrow_screen(width, visit, two_models):
    page = visit(*two_models.values(), address="#traces?show=slip:5", width=width)
    expect(page.locator("#comparisons td[data-column='F1']:visible")).to_have_count(4)
    assert page.evaluate(OFF_SCREEN) == []


@pytest.mark.parametrize("mode", ["light", "dark"])
def test_all_text_meets_level_aa(mode, visit, two_models):
    page = visit(*two_models.values(), address="#traces?show=slip:5", mode=mode)
    ratios, luminance = page.evaluate(CONTRASTS)
    assert len(ratios) > 300
    assert min(ratios) >= 4.5
    assert (luminance < 0.1) == (mode == "dark")
