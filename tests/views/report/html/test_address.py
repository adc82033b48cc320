"""Links, reloads, Back and the keyboard."""

import re

import pytest
from playwright.sync_api import expect

from tests.views.report.html.conftest import MODELS


@pytest.fixture
def page(visit, two_models):
    return visit(*two_models.values())


def shows(page, run, strategy):
    """Each section's choice is the strategy, and so are the numbers under it."""
    key = f"{run.folder.name}/{strategy}"
    for section in ("breakdown", "paired", "trace"):
        expect(page.locator(f"#{section}-strategy")).to_have_value(key)
    by_size = run[strategy].corrected.by_variables.values()
    scores = page.locator("#breakdown table:visible").last.locator("td:last-child")
    expect(scores).to_have_text([f"{each.f1:.3f} / {each.accuracy:.3f}" for each in by_size])
    expect(page.locator("#comparisons h3:visible")).to_contain_text(f"minus {strategy}")
    expect(page.locator("#trace .source")).to_contain_text(strategy)
    wrong = sum(result.prediction == 1 - result.label for result in run.results(strategy))
    expect(page.locator("#trace-list .badge.bad")).to_have_count(wrong)


def choose(page, key):
    for section in ("breakdown", "paired", "trace"):
        page.select_option(f"#{section}-strategy", key)


def test_after_back_each_strategy_s_numbers_stand_under_its_own_name(page, two_models, tmp_path):
    choose(page, "may/zero-shot")
    (elsewhere := tmp_path / "report-elsewhere.html").write_text("Another page")
    page.goto(elsewhere.as_uri())
    page.go_back()
    shows(page, two_models["may"], "zero-shot")
    choose(page, "may/majority")
    shows(page, two_models["may"], "majority")
    for _ in range(3):
        page.go_back()
    shows(page, two_models["may"], "zero-shot")


def test_an_address_leads_to_a_strategy_a_filter_and_a_row(visit, two_models):
    slipped = [r.index for r in two_models["november"].results() if r.first_slip == 5]
    address = f"#traces?strategy=november/pc-subq&show=slip:5&row={slipped[-1]}"
    page = visit(*two_models.values(), address=address)
    expect(page.locator("#trace h3")).to_have_text(f"Row {slipped[-1]}")
    expect(page.locator("#trace .source")).to_contain_text(MODELS["november"])
    expect(page.locator("#trace-list a")).to_have_count(len(slipped))
    for part in "#traces h2", "#trace h3":
        expect(page.locator(part)).to_be_in_viewport()
    expect(page.locator("#trace-list [aria-current]")).to_be_in_viewport()


def test_a_reload_keeps_every_choice(page, two_models):
    choose(page, "may/zero-shot")
    page.select_option("#trace-filter", "Wrong rows")
    page.locator("#trace-search").press_sequentially("cause")
    page.locator("#trace-list a").nth(2).click()
    expect(page.locator("#trace-list a").nth(2)).to_have_attribute("aria-current", "true")
    page.get_by_role("link", name="Cost").click()
    before = page.locator("#traces .browser").text_content()
    page.reload()
    expect(page.locator("#traces .browser")).to_have_text(before)
    expect(page.locator("#trace-filter")).to_have_value("wrong")
    expect(page.locator("#trace-search")).to_have_value("cause")
    expect(page.locator("#breakdown-strategy")).to_have_value("may/zero-shot")
    expect(page.locator("#cost h2")).to_be_in_viewport()


def test_the_main_slip_leads_to_its_rows_and_back(page):
    page.locator(".highlights a", has_text="slips first").click()
    expect(page.locator("#trace .first-slip strong")).to_contain_text("5. ")
    expect(page.locator("#trace h3")).to_be_in_viewport()
    page.go_back()
    expect(page.locator("#trace-count")).to_have_text("72 of 72 rows")
    expect(page.locator("h1")).to_be_in_viewport()


def test_an_address_that_names_no_strategy_here_says_so(visit, two_models):
    page = visit(two_models["may"], address="#traces?strategy=gone&show=constructor&row=%3Cb%3E")
    expect(page.locator("#traces .unknown-choice")).to_contain_text('no "gone"')
    expect(page.locator("#trace")).to_contain_text("no row <b> for pc-subq")
    expect(page.locator("#trace-count")).to_have_text("72 of 72 rows")


@pytest.mark.parametrize("width", [1280, 390])
def test_another_model_keeps_the_row_and_its_whole_name_stays_in_sight(width, visit, two_models):
    may, november = ({r.index for r in run.results("pc-subq") if r.first_slip == 5}
                     for run in two_models.values())  # fmt: skip
    row = min(may - november)
    address = f"#traces?strategy=may/pc-subq&show=slip:5&row={row}"
    page = visit(*two_models.values(), address=address, width=width)
    page.select_option("#trace-strategy", "november/pc-subq")
    source = page.locator("#trace .source")
    expect(source).to_contain_text(MODELS["november"])
    expect(page.locator("#trace h3")).to_have_text(f"Row {row}")
    page.locator("#trace .step").last.scroll_into_view_if_needed()
    expect(source).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("search", ["27", "Row 27", " row #27 "])
def test_a_row_is_found_by_its_number_under_any_filter(search, visit, two_models):
    page = visit(two_models["may"], address="#traces?strategy=exact&show=wrong")
    page.fill("#trace-search", search)
    expect(page.locator("#trace h3")).to_have_text("Row 27")


def test_arrows_open_rows_and_one_tab_reaches_the_trace(page):
    page.focus("#trace-search")
    page.keyboard.press("Tab")
    for key, row in ("ArrowDown", 1), ("End", 71), ("PageUp", 61), ("ArrowUp", 60):
        page.keyboard.press(key)
        expect(page.locator("#trace h3")).to_have_text(f"Row {row}")
        expect(page.locator("#trace-list [aria-current]")).to_be_focused()
    expect(page).to_have_url(re.compile("row=60$"))
    for key in "Tab", "Enter":
        page.keyboard.press(key)
        expect(page.locator("#trace")).to_be_focused()
        page.keyboard.press("Shift+Tab")
