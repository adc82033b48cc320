"""Each step's scores, from runs against doubles whose faults are known."""

import re

import pytest

from pcsubq.api.evaluate import evaluate
from pcsubq.api.report import report
from tests.support.flawless import flawless_reply, last_question, links, written
from tests.support.runs import generated_rows, is_step, served, summary_of, write_lines
from tests.support.server import LoopbackServer, Response


@pytest.fixture
def rows():
    """Four premises, with 6, 6, 6 and 2 rows."""
    return generated_rows(20)


@pytest.fixture
def run_with(rows, tmp_path):
    def run_with(respond):
        with LoopbackServer(respond) as server:
            return evaluate(
                write_lines(tmp_path / "p.jsonl", rows), tmp_path / "run", **served(server)
            )

    return run_with


def test_precision_and_recall_pool_the_items_of_each_premise_once(run_with):
    answers = []

    def swaps_edges(prompt):
        """Step 2 loses two edges that should stay, and keeps one that should go."""
        if not is_step(2, prompt):
            return flawless_reply(prompt)
        right, every = links(flawless_reply(prompt)), links(last_question(prompt))
        said = {*sorted(right, key=sorted)[2:], *sorted(every - right, key=sorted)[:1]}
        answers.append((said, right))
        return f"Answer: {written(said)}"

    run = run_with(swaps_edges)
    shared = sum(len(said & right) for said, right in answers)
    precision = shared / sum(len(said) for said, _ in answers)
    recall = shared / sum(len(right) for _, right in answers)
    assert 0 < recall < precision < 1
    second, third = summary_of(run.folder)["runs"][0]["steps"][1:3]
    assert (second["answers"], second["first_slips"], second["first_slip_rows"]) == (4, 4, 20)
    assert (second["follows_precision"], second["follows_recall"]) == (precision, recall)
    assert (second["correct_precision"], second["correct_recall"]) == (precision, recall)
    assert third["follows_recall"] == 1 > third["correct_recall"]
    for format in ("markdown", "latex", "html"):
        assert f"{precision:.2f}/{recall:.2f}" in report(run).render(format)
    assert str(recall) in report(run).render("csv")


def test_failures_of_form_are_no_slips_and_the_tables_agree_on_them(rows, run_with):
    cut, mute, shy = (rows[index]["premise"] for index in (0, 6, 12))

    def respond(prompt):
        question, is_first_call = last_question(prompt), prompt.endswith("Reasoning:")
        if is_step(1, prompt) and cut in question:
            return Response("First, let me", finish_reason="length")
        if is_step(5, prompt) and mute in question:
            return "Hm."
        if is_step(2, prompt) and shy in question and is_first_call:
            return "Hm."
        if is_step(8, prompt) and rows[19]["hypothesis"] in question:
            return "Hm."
        return flawless_reply(prompt)

    run = run_with(respond)
    scores = run["pc-subq"]
    assert (scores.cut_off, scores.unreadable, scores.usable) == (6, 1, 13 / 20)
    assert scores.asked_again == {"form": 3, "loop": 0, "default_limit": 0}
    assert [step.first_slips for step in scores.steps] == [0] * 8
    assert [step.cut_off for step in scores.steps] == [1, 0, 0, 0, 0, 0, 0, 0]
    assert [step.unreadable for step in scores.steps] == [0, 0, 0, 0, 1, 0, 0, 1]
    assert [step.rows_lost for step in scores.steps] == [6, 0, 0, 0, 0, 0, 0, 1]
    # The six rows that went on from an unreadable step are not the procedure's fault.
    assert scores.form_without_slip == 6 + 6 + 1
    assert scores.right_without_slip + scores.wrong_without_slip == 7
    assert re.search(r"pc-subq +65\.0% +1 +6 ", str(run))
    assert re.search(r"pc-subq +1 +4 +0 +0 +1 +6\n", str(run))


def test_the_tables_say_why_an_interval_is_absent(tmp_path):
    def text_of(premises):
        problems = write_lines(tmp_path / f"{premises}.jsonl", generated_rows(6 * premises))
        return str(report(evaluate(problems, tmp_path / str(premises), strategy="exact,majority")))

    few, enough = text_of(2), text_of(12)
    assert few.count("An interval takes 10 premises, and there are as few as 2 here.") == 2
    assert "same in the bootstrap's resamples has no interval" in enough
    assert "[" not in few + enough
    assert "0.001" not in few
