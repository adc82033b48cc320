"""What the page and its traces hold."""

import json
import tarfile

import pytest
from playwright.sync_api import expect

from pcsubq.api.evaluate import evaluate
from pcsubq.api.generate import generate
from pcsubq.views.report.html import traces
from tests.evaluation.regrading.format_1 import ARCHIVE
from tests.support.flawless import flawless_reply
from tests.support.runs import generated_rows, is_step, served, write_lines
from tests.support.server import LoopbackServer

ATTACK = '</script></pre></svg><img src=x onerror="window.owned=1"><script>window.owned=1</script>'
PLACES = """svg => Object.fromEntries([...svg.querySelectorAll(".node")].map(
    node => [node.dataset.name, ["x", "y"].map(axis => node.firstChild.getAttribute(axis))]))"""


def hostile_reply(prompt):
    """Slips at step 5 of every premise, and wraps each answer in markup."""
    if is_step(5, prompt):
        return f"{ATTACK}\nAnswer: none"
    try:
        return f"{ATTACK}\n{flawless_reply(prompt)}"
    except (LookupError, TypeError, AttributeError, ValueError, StopIteration, AssertionError):
        return f"Answer: {ATTACK}"


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("page")
    rows = [*generated_rows(12), {"premise": ATTACK, "hypothesis": ATTACK, "label": 0}]
    problems = write_lines(folder / "problems.jsonl", rows)
    with pytest.MonkeyPatch.context() as patch, LoopbackServer(hostile_reply) as server:
        patch.setenv("PCSUBQ_CACHE_DIR", str(folder / "cache"))
        options = served(server) | {"suite": "paper", "strategy": "pc-subq-plus"}
        run = evaluate(problems, folder / "run", **options | {"model": f"server/{ATTACK}"})
        evaluate(problems, folder / "other", strategy="zero-shot", **served(server))
    return run


@pytest.fixture
def page(visit, run):
    return visit(run, run.folder.with_name("other"), address="#?strategy=run/pc-subq")


def test_the_page_has_the_paper_s_figures_and_stories(page):
    expect(page.locator("#scores .chart").first).to_contain_text("few-shot-cot")
    expect(page.locator("#scores .chart").first).not_to_contain_text("+renamed")
    expect(page.locator("#robustness .chart")).to_contain_text("+paraphrased")
    expect(page.locator("#breakdown .chart:visible").last).to_contain_text("By number of variables")
    expect(page.locator("#steps .chart:visible").last).to_contain_text("first slip")
    expect(page.locator("#stories .trace")).to_have_count(2)
    expect(page.locator("#stories .step")).to_have_count(16)


def test_a_wrong_row_shows_its_steps_its_first_slip_and_both_graphs(page, run):
    wrong = [result for result in run.results("pc-subq") if result.wrong]
    page.select_option("#trace-filter", "Wrong rows")
    expect(page.locator("#trace-list a")).to_have_count(len(wrong))
    page.locator("#trace-list a").nth(1).click()
    trace = page.locator("#trace")
    expect(trace.locator("h3")).to_have_text(f"Row {wrong[1].index}")
    expect(trace.locator(".step")).to_have_count(8)
    expect(trace.locator(".first-slip strong")).to_contain_text("5. ")
    mistakes = trace.locator(".first-slip .mistakes")
    expect(mistakes).to_contain_text("Against what follows from this step's input:Missing")
    expect(trace.locator(".mistakes").last).to_contain_text("Against the truth for the premise")
    expect(trace.locator(".graphs svg")).to_have_count(2)
    expect(trace.locator(".diagnosis")).to_contain_text("first slips at step 5")
    lacking = set(run.trace(wrong[1].index, "pc-subq").true_graph.directed)
    marked = trace.locator(".graphs figure").last.locator(".apart title").all_text_contents()
    assert sorted(marked) == sorted(f"{a} → {b}" for a, b in lacking)
    found, true = (graph.evaluate(PLACES) for graph in trace.locator(".graphs svg").all())
    assert found == true != {}


def test_a_prompt_opens_on_its_question_and_is_there_in_full(page, run):
    page.get_by_text("Prompt and reply").nth(7).click()
    prompt, reply = run.calls(0, "pc-subq")[-1]
    call = page.locator("#trace .call")
    expect(call.locator("pre:visible")).to_have_count(2)
    question, answer = call.locator("pre").all_text_contents()
    assert question.count("Question:") == 1 < prompt.count("Question:")
    assert run.trace(0, "pc-subq").hypothesis in question
    call.get_by_text("demonstrations").click()
    assert f"{call.locator('.lead-in').text_content()}\n\n{question}" == prompt
    assert answer == reply.text


def test_the_names_that_tool_misread_keep_their_spaces(visit, tmp_path):
    premise = "Salt intake correlates with blood pressure. Heart rates correlate with salt intake."
    row = {"premise": premise, "hypothesis": "Salt intake causes blood pressure.", "label": 0}
    ends = {"x": "salt intake", "y": "blood pressure"}
    reading = {
        "variables": ["salt intake", "blood pressure", "heart rates"],
        "statements": [{"quote": premise, "kind": "independent", **ends}],
    }

    def misreads(prompt):
        is_second_step = "What does the hypothesis claim?" in prompt
        return json.dumps({"kind": "cause", **ends} if is_second_step else reading)

    with LoopbackServer(misreads) as server:
        problems = write_lines(tmp_path / "salt.jsonl", [row])
        options = served(server) | {"strategy": "tool", "hidden_causes": False}
        run = evaluate(problems, tmp_path / "run", **options)
    mistakes = visit(run).locator("#trace .mistakes").first
    expect(mistakes).to_contain_text("dependent(Heart rates, salt intake)")
    expect(mistakes).to_contain_text("Extraindependent(blood pressure, salt intake)")


def test_the_folders_of_the_first_release_open(visit, tmp_path):
    with tarfile.open(ARCHIVE) as archive:
        archive.extractall(tmp_path, filter="data")
    page = visit(*sorted(file.parent for file in tmp_path.glob("*/run.json")))
    expect(page.locator("main > header")).to_contain_text("old grading")
    for option in page.locator("#trace-strategy option").all():
        page.select_option("#trace-strategy", option.get_attribute("value"))
        expect(page.locator("#trace")).to_contain_text(option.get_attribute("data-source"))


def test_hostile_text_is_shown_as_text(page):
    expect(page.locator("main > header")).to_contain_text(ATTACK)
    expect(page.locator("#trace .first-slip")).to_contain_text(ATTACK)
    page.fill("#trace-search", "onerror")
    expect(page.locator("#trace-list a")).to_have_count(1)
    expect(page.locator("#trace dd").first).to_have_text(ATTACK)


def test_each_choice_of_strategy_changes_its_section(page, run):
    for section in ("trace", "breakdown", "paired"):
        page.select_option(f"#{section}-strategy", "run/pc-subq-plus")
    expect(page.locator("#trace .step")).to_have_count(4)
    expect(page.locator("#breakdown h3:visible")).to_contain_text("pc-subq-plus")
    expect(page.locator("#comparisons h3:visible")).to_contain_text("minus pc-subq-plus")
    expect(page.locator("#comparisons tbody tr:visible")).to_have_count(2 * 10)


def test_an_address_can_be_typed_with_a_plus_in_the_strategy_s_name(visit, run):
    page = visit(run, address="#traces?strategy=pc-subq+renamed&find=common%20cause")
    expect(page.locator("#trace .source")).to_contain_text("pc-subq+renamed")
    expect(page.locator("#trace-search")).to_have_value("common cause")


def test_a_trace_says_when_and_why_a_step_was_asked_again(visit, tmp_path):
    def rambles(prompt):
        is_first_call = prompt.endswith("Reasoning:")
        return "Let me see." if is_step(2, prompt) and is_first_call else flawless_reply(prompt)

    with LoopbackServer(rambles) as server:
        run = evaluate("sample", tmp_path / "run", limit=4, **served(server))
    page = visit(run)
    page.select_option("#trace-filter", "A step was asked again")
    expect(page.locator("#trace-count")).to_have_text("4 of 4 rows")
    asked_again = page.locator("#trace .step", has_text="asked again")
    expect(asked_again.locator("strong")).to_contain_text("2. ")
    expect(asked_again).to_contain_text("no answer that could be read in full")
    expect(page.locator("#trace .first-slip")).to_have_count(0)
    expect(page.locator("#scores")).to_contain_text("Failures of form")


def test_a_long_run_keeps_its_wrong_rows_and_says_so(visit, tmp_path, monkeypatch):
    problems = write_lines(tmp_path / "p.jsonl", generated_rows(12) * 30)
    monkeypatch.setattr(traces, "MOST_TRACES", 150)
    page = visit(evaluate(problems, tmp_path / "run", strategy="majority"))
    expect(page.locator("#traces")).to_contain_text("The page holds 150 rows")
    page.select_option("#trace-filter", "Wrong rows")
    expect(page.locator("#trace-count")).to_have_text("120 of 150 rows")
    page.locator("#trace-list a").last.scroll_into_view_if_needed()
    expect(page.locator("#trace-list a")).to_have_count(120)
    page.fill("#trace-search", "359")
    expect(page.locator("#trace")).to_have_text("This page has no row 359 for majority.")


def test_the_rows_that_flip_have_a_chart_a_table_and_a_filter(tmp_path, visit):
    written = generate(tmp_path / "hard.jsonl", hidden_causes=True, count=12, variables=5)
    with LoopbackServer(flawless_reply) as server:
        run = evaluate(written.path, tmp_path / "run", strategy="pc-subq-plus", **served(server))
    page = visit(run)
    expect(page.locator("#flips .chart")).to_contain_text("rows that flip")
    expect(page.locator("#flips table")).to_contain_text(f"0.0% of {written.flips}")
    page.select_option("#trace-filter", "Hidden causes: flips to 0")
    expect(page.locator("#trace-list a")).to_have_count(written.flips)
    expect(page.locator("#trace .diagnosis")).to_contain_text("PC assumes no hidden")
