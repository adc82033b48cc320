"""Bringing a table to the page, in a real browser."""

from pathlib import Path

import openpyxl
from playwright.sync_api import expect

import pcsubq
from tests.web.slow import comes_to_rest, slow_table

SAMPLE = (Path(pcsubq.__file__).parent / "tables" / "sample.csv").read_text("utf-8")
DROP = """([name, text]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], name));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""


def choose(user, name, content):
    user.button("Table").click()
    with user.page.expect_file_chooser() as chooser:
        user.button("Choose a file").click()
    chooser.value.set_files({"name": name, "mimeType": "text/plain", "buffer": content})


def test_a_dropped_table_gets_the_answer_of_discover(user):
    user.ask("A causes B.")
    user.page.evaluate(DROP, ["health.csv", SAMPLE])
    expect(user.page.locator("#table-head")).to_contain_text("health.csv 2,000 rows, 7 columns")
    expect(user.page.get_by_label("Take region as")).to_have_value("category")
    expect(user.answer).to_contain_text("blood_pressure causes artery_damage.")
    user.node("exercise").click()
    user.node("artery_damage").click()
    expect(user.verdict).to_have_text("Not settled")

    user.premise.fill("Exercise was randomly assigned.")
    expect(user.readings.locator("p")).to_have_text("exercise was randomly assigned.")
    expect(user.verdict).to_have_text("Yes")
    found = pcsubq.discover("sample", user.question.input_value(), user.premise.input_value())
    expect(user.headline).to_contain_text(f"{found.support:.0%} of resamples agree")

    user.page.get_by_label("Use sleep").uncheck()
    user.page.get_by_label("Take region as").select_option("number")
    user.page.reload()
    expect(user.node("salt")).to_be_visible()
    expect(user.node("sleep")).to_have_count(0)
    expect(user.page.get_by_label("Take region as")).to_have_value("number")
    user.button("Statements").click()
    expect(user.premise).to_have_value("A causes B.")


def test_a_few_columns_are_chosen_from_none(user):
    user.button("Table").click()
    user.button("Use the sample").click()
    expect(user.page.locator("#columns tr")).to_have_count(7)
    user.page.get_by_label("Use every column").uncheck()
    expect(user.headline).to_contain_text("columns")
    for name in ("salt", "region"):
        user.page.get_by_label(f"Use {name}").check()
    expect(user.page.locator("#graph .node")).to_have_text(["region", "salt"])


def test_a_whole_graph_is_checked_against_the_table(user):
    user.button("Table").click()
    user.button("Use the sample").click()
    user.premise.fill("dag { salt -> blood_pressure -> exercise -> artery_damage }")
    expect(user.headline).to_contain_text("The data reject 3 of the 3 independences")


def test_a_scale_in_words_takes_its_order(user):
    table = (
        SAMPLE.replace(",yes", ",often").replace(",no", ",never").replace("never", "rarely", 500)
    )
    choose(user, "scale.csv", table.encode())
    user.page.get_by_label("Take smoker as").select_option("ordered")
    expect(user.page.locator("#table-status")).to_contain_text("levels of smoker under Remark")
    user.page.get_by_label("The levels of smoker").fill("never<rarely<often")
    user.page.keyboard.press("Enter")
    expect(user.node("smoker")).to_be_visible()


def test_a_workbook_asks_for_its_sheet(user, tmp_path):
    book = openpyxl.Workbook()
    for sheet in (book.active, book.create_sheet("second")):
        for line in SAMPLE.splitlines()[:200]:
            sheet.append(line.split(","))
    book.save(tmp_path / "two.xlsx")
    choose(user, "two.xlsx", (tmp_path / "two.xlsx").read_bytes())
    expect(user.page.locator("#table-status")).to_have_text(
        "two.xlsx has the sheets Sheet, second. Choose with the Sheet field."
    )
    user.page.get_by_label("Sheet").fill("second")
    user.page.keyboard.press("Enter")
    expect(user.page.locator("#table-size")).to_have_text("199 rows, 7 columns")


def test_a_table_past_the_stated_limit_is_refused_before_it_is_sent(user, tmp_path):
    user.button("Table").click()
    expect(user.page.locator("#drop")).to_contain_text("up to 500 MB")
    with (tmp_path / "large.csv").open("wb") as file:
        file.truncate(500_000_001)
    user.page.locator("#file").set_input_files(tmp_path / "large.csv")
    expect(user.page.locator("#table-status")).to_contain_text("run pcsubq discover")


def test_a_long_run_shows_its_progress_and_can_be_cancelled(user, server):
    choose(user, "wide.csv", slow_table())
    expect(user.page.locator("#progress")).to_contain_text("Searching resamples")
    expect(user.page.get_by_role("progressbar")).to_have_attribute("max", "40")
    expect(user.page.locator("#columns tr")).to_have_count(35)
    user.button("Cancel").click()
    assert comes_to_rest(server)
    expect(user.headline).to_be_empty()
