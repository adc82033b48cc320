"""The page's headline, and its comparisons."""

import pytest
from playwright.sync_api import expect

from pcsubq.api.evaluate import evaluate
from tests.support.runs import erratic_reply, served, write_problems
from tests.support.server import LoopbackServer
from tests.views.report.html.conftest import MODELS


def test_the_leader_is_ranked_among_models_and_its_lead_is_weighed(visit, tmp_path):
    with LoopbackServer(erratic_reply) as server:
        problems = write_problems(tmp_path / "problems.jsonl", count=72)
        strategies = "exact,zero-shot,few-shot"
        run = evaluate(problems, tmp_path / "run", strategy=strategies, **served(server))
    second, first = sorted(("few-shot", "zero-shot"), key=lambda name: run[name].corrected.f1)
    gap = run.compare(first, second).f1
    assert gap.interval[0] < 0 < gap.value
    score, lead, *_ = visit(run).locator(".highlights .card").all_text_contents()
    assert score.startswith(f"F1 {run[first].corrected.f1:.2f} for {first},")
    assert score.endswith("the higher of the 2 that use a model.")
    assert lead.startswith(f"{gap.value:+.2f} in F1 puts it ahead of {second}. The gap may be")


@pytest.mark.parametrize(("against", "side"), [("majority", "ahead of"), ("exact", "behind")])
def test_against_sets_the_headline_and_the_comparisons(against, side, visit, two_models):
    run = two_models["may"]
    page = visit(run, against=against)
    expect(page.locator(".highlights")).to_contain_text(f"{side} {against}. The gap is unlikely")
    expect(page.locator("#comparisons h3:visible")).to_have_text(f"Each strategy minus {against}")
    gap = run.compare("pc-subq", against).f1
    line = page.locator("#comparisons tr:visible", has_text="pc-subq")
    expect(line).to_contain_text("{:+.3f} [{:+.2f}, {:+.2f}]".format(gap.value, *gap.interval))


def test_two_folders_have_a_headline_and_two_datasets_one_each(visit, two_models, tmp_path):
    small = evaluate("sample", tmp_path / "small", strategy="exact,majority", limit=6)
    rows = visit(*two_models.values(), small).locator(".highlights")
    expect(rows).to_have_count(2)
    expect(rows.first).to_contain_text("the highest of the 3 that use a model")
    expect(rows.first).to_contain_text(MODELS["november"])
    expect(rows.last).to_contain_text("It takes 10 premises to tell a gap from chance.")
