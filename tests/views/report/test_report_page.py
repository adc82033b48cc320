"""The HTML report in a real browser, with the network off."""

import pytest
from playwright.sync_api import expect

from pcsubq.api.evaluate import evaluate
from pcsubq.api.generate import generate
from pcsubq.api.report import report
from pcsubq.views.report.html import traces
from tests.support.browser import CHROMIUM, chromium
from tests.support.flawless import flawless_reply
from tests.support.runs import generated_rows, is_step, served, write_lines
from tests.support.server import LoopbackServer

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="needs chromium on PATH")

ATTACK = '</script></pre></svg><img src=x onerror="window.owned=1"><script>window.owned=1</script>'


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
        other = evaluate(problems, folder / "other", strategy="zero-shot", **served(server))
    report(run, other, out=folder / "run" / "report.html")
    return run


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def visit(browser):
    """Opens a file. The test fails if the page fetches anything, logs an error or is taken over."""
    context = browser.new_context(offline=True)
    page = context.new_page()
    requests, errors = [], []
    page.on("request", lambda request: requests.append(request.url))
    page.on("pageerror", lambda error: errors.append(error))
    page.on("console", lambda message: message.type == "error" and errors.append(message.text))

    def visit(file):
        page.goto(file.as_uri())
        expect(page.locator("#trace h3")).to_be_visible()
        return page

    yield visit
    assert (len(requests), errors, page.locator("img").count()) == (1, [], 0)
    assert page.evaluate("window.owned") is None
    context.close()


@pytest.fixture
def page(visit, run):
    return visit(run.folder / "report.html")


def test_the_page_has_the_paper_s_figures_and_stories(page):
    expect(page.locator("#scores svg").first).to_contain_text("few-shot-cot")
    expect(page.locator("#scores svg").first).not_to_contain_text("+renamed")
    expect(page.locator("#robustness svg")).to_contain_text("+paraphrased")
    expect(page.locator("#breakdown svg:visible")).to_contain_text("By number of variables")
    expect(page.locator("#steps svg:visible")).to_contain_text("first slip")
    expect(page.locator("#stories .trace")).to_have_count(2)
    expect(page.locator("#stories .step")).to_have_count(16)


def test_a_wrong_row_shows_its_steps_its_first_slip_and_both_graphs(page, run):
    wrong = [result for result in run.results("pc-subq") if result.wrong]
    page.select_option("#trace-filter", "Wrong rows")
    expect(page.locator("#trace-list button")).to_have_count(len(wrong))
    page.locator("#trace-list button").nth(1).click()
    trace = page.locator("#trace")
    expect(trace.locator("h3")).to_have_text(f"Row {wrong[1].index}")
    expect(trace.locator(".step")).to_have_count(8)
    expect(trace.locator(".first-slip strong")).to_contain_text("5. ")
    expect(trace.locator(".first-slip .difference")).to_contain_text("Missing")
    expect(trace.locator(".graphs svg")).to_have_count(2)
    expect(trace.locator(".diagnosis")).to_contain_text("first slips at step 5")
    lacking = set(run.trace(wrong[1].index, "pc-subq").true_graph.directed)
    marked = trace.locator(".graphs figure").last.locator(".apart title").all_text_contents()
    assert sorted(marked) == sorted(f"{a} → {b}" for a, b in lacking)
    trace.get_by_text("Prompt and reply").last.click()
    prompt, reply = run.calls(wrong[1].index, "pc-subq")[-1]
    expect(trace.locator("h4 + pre")).to_have_count(2)
    assert trace.locator("h4 + pre").all_text_contents() == [prompt, reply.text]


def test_hostile_text_is_shown_as_text(page):
    expect(page.locator("header")).to_contain_text(ATTACK)
    expect(page.locator("#trace .first-slip")).to_contain_text(ATTACK)
    page.fill("#trace-search", "onerror")
    expect(page.locator("#trace-list button")).to_have_count(1)
    expect(page.locator("#trace dd").first).to_have_text(ATTACK)


def test_each_choice_of_strategy_changes_its_section(page, run):
    plus = str(run.strategies.index("pc-subq-plus"))
    for section in ("trace", "breakdown", "paired"):
        page.select_option(f"#{section}-strategy", plus)
    expect(page.locator("#trace .step")).to_have_count(4)
    expect(page.locator("#breakdown figcaption:visible")).to_contain_text("pc-subq-plus")
    lines = page.locator("#comparisons tbody tr:visible").all_text_contents()
    assert len(lines) == 2 * 10
    assert all("pc-subq-plus" in line for line in lines)


def test_a_trace_says_when_and_why_a_step_was_asked_again(visit, tmp_path):
    def rambles(prompt):
        is_first_call = prompt.endswith("Reasoning:")
        return "Let me see." if is_step(2, prompt) and is_first_call else flawless_reply(prompt)

    with LoopbackServer(rambles) as server:
        run = evaluate("sample", tmp_path / "run", limit=4, **served(server))
    report(run, out=tmp_path / "page.html")
    page = visit(tmp_path / "page.html")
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
    report(evaluate(problems, tmp_path / "run", strategy="majority"), out=tmp_path / "page.html")
    page = visit(tmp_path / "page.html")
    expect(page.locator("#traces")).to_contain_text("The page holds 150 rows")
    page.select_option("#trace-filter", "Wrong rows")
    expect(page.locator("#trace-count")).to_have_text("120 of 150 rows")
    page.get_by_text("Show more").click()
    expect(page.locator("#trace-list button")).to_have_count(120)


def test_the_rows_that_flip_have_a_chart_a_table_and_a_filter(tmp_path, visit):
    written = generate(tmp_path / "hard.jsonl", hidden_causes=True, count=12, variables=5)
    with LoopbackServer(flawless_reply) as server:
        run = evaluate(written.path, tmp_path / "run", strategy="pc-subq-plus", **served(server))
    report(run, out=tmp_path / "report.html")
    page = visit(tmp_path / "report.html")
    expect(page.locator("#flips svg")).to_contain_text("rows that flip")
    expect(page.locator("#flips table")).to_contain_text(f"0.0% of {written.flips}")
    page.select_option("#trace-filter", "Hidden causes: flips to 0")
    expect(page.locator("#trace-list button")).to_have_count(written.flips)
    expect(page.locator("#trace .diagnosis")).to_contain_text("PC assumes no hidden")
