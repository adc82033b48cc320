"""Regrading: the same replies, read by today's reader, with no model."""

import json
from pathlib import Path

import pytest

from pcsubq.api.evaluate import evaluate
from pcsubq.api.regrade import regrade
from pcsubq.api.report import report
from pcsubq.api.run import Run
from pcsubq.chains import consulting
from pcsubq.errors import InputError
from tests.evaluation.regrading.format_1 import chatty, is_second_call, uneven
from tests.evaluation.regrading.stored import contents, replies_in
from tests.support.command import pcsubq
from tests.support.flawless import flawless_reply
from tests.support.runs import results_of, served, summary_of
from tests.support.server import LoopbackServer


def test_right_replies_that_were_misread_are_graded_right_without_the_dataset():
    Path("problems.jsonl").unlink()
    old, replies = Run("misread"), Path("misread/replies.sqlite").read_bytes()
    assert all(
        sum(step.first_slips for step in old[name].steps) for name in ("pc-subq", "pc-subq-plus")
    )
    assert old["zero-shot-cot"].corrected.f1 == 0.5

    run = regrade("misread")
    assert run["zero-shot-cot"].corrected.f1 == 1
    for name in ("pc-subq", "pc-subq-plus"):
        # Later steps follow from what their prompts held, though that was a misreading.
        assert [(step.rows, step.follows) for step in run[name].steps] == [(36, 1)] * len(
            old[name].steps
        )
        assert run[name].steps[-1].correct < 1
        waiting = [
            r
            for r in results_of(run.folder)
            if (r["strategy"], r["status"]) == (name, "needs_calls")
        ]
        assert 0 < len(waiting) == run[name].needs_calls == 36 - run[name].rows
    assert run.earlier == {scores.strategy: scores for scores in old}
    assert Run("misread/earlier/1").scores == old.scores
    assert Path("misread/replies.sqlite").read_bytes() == replies
    for format in ("markdown", "latex", "html"):
        assert "Before and after regrading" in report(run).render(format)


def test_repeating_the_run_makes_just_the_calls_that_are_lacking(resume):
    paid_for = {prompt for prompt, _ in replies_in("misread")}
    waiting = [
        (r.index, r.strategy) for r in regrade("misread").results() if r.status == "needs_calls"
    ]
    run, sent = resume("misread", chatty)
    needed = {prompt for row in waiting for prompt, _ in run.calls(*row)}
    assert sorted(sent) == sorted(needed - paid_for) != []
    assert run.complete
    assert (run.earlier["pc-subq-plus"].corrected.f1, run["pc-subq-plus"].corrected.f1) == (0, 1)


def test_an_old_second_call_serves_and_a_reply_that_never_had_one_needs_it():
    old = Run("finished")
    run = regrade(old, strategy="zero-shot-cot")
    seen = set()
    for result in run.results("zero-shot-cot"):
        (_, first), *more = old.calls(result.index, "zero-shot-cot")
        (step,) = run.trace(result.index, "zero-shot-cot").steps
        if more:
            assert (result.status, step["asked_again"]) == ("answered", "form")
        elif "hard to say" in first.text:
            assert (result.status, step["status"], step["correct"]) == (
                "needs_calls",
                "unreadable",
                None,
            )
        else:
            assert result.status == ("cut_off" if first.cut_off else "answered")
        seen.add((result.status, bool(more)))
    assert len(seen) == 4
    assert list(run.earlier) == ["zero-shot-cot"]
    assert run["tool"] == old["tool"]


def test_a_second_call_in_other_words_that_got_no_answer_is_made_again(monkeypatch):
    def answers_today_s_wording(prompt):
        return flawless_reply(prompt) if is_second_call(prompt) else "Hm."

    with LoopbackServer(answers_today_s_wording) as server:
        options = {"strategy": "zero-shot-cot", "limit": 4, **served(server)}
        with monkeypatch.context() as earlier_release:
            earlier_release.setattr(consulting, "ASK_FOR_ANSWER", "\n\nWell?\nAnswer:")
            assert evaluate("problems.jsonl", "run", **options)["zero-shot-cot"].unreadable == 4
        assert regrade("run")["zero-shot-cot"].needs_calls == 4
        assert "new calls are needed for 4 rows" in report("run").render("html")
        assert evaluate("problems.jsonl", "run", **options)["zero-shot-cot"].usable == 1
    assert server.count == 3 * 4


def test_a_row_with_an_empty_reply_is_left_unscored():
    empty = [p for p, reply in replies_in("empty") if not reply and "Must the hypothesis" in p]
    assert regrade("empty")["zero-shot-cot"].needs_calls == len(empty) > 0


@pytest.mark.parametrize("name", ["misread", "finished", "empty", "paper", "killed"])
def test_regrading_twice_changes_nothing_more(name):
    assert {scores.grading for scores in regrade(name)} == {2}
    before = contents(name)
    regrade(name)
    assert contents(name) == before


def test_a_run_of_today_is_regraded_as_it_was_graded():
    def wavering(prompt):
        """Its three samples of a step often tie, and some are asked again."""
        if is_second_call(prompt) or "Which undirected edges" in prompt:
            return flawless_reply(prompt)
        return ["Answer: none", "Hm.", flawless_reply(prompt)][server.count % 3]

    with LoopbackServer(wavering) as server:
        options = {"strategy": "zero-shot-cot,pc-subq-plus", "samples": 3, "limit": 8}
        run = evaluate("problems.jsonl", "today", **options, **served(server))
    assert run["pc-subq-plus"].asked_again["form"]
    before = contents("today")
    assert regrade(run).earlier == {}
    assert contents("today") == before


def test_a_meaning_given_as_data_needs_the_dataset_only_in_format_1():
    before = contents("as-data")
    with pytest.raises(InputError, match=r"row 0 .* `dataset=`"):
        regrade("as-data")
    with pytest.raises(InputError, match="not the run's dataset"):
        regrade("as-data", dataset="problems.jsonl")
    assert contents("as-data").items() >= before.items()
    assert regrade("as-data", dataset="as-data.jsonl").trace(0).steps[0]["correct"] is False
    assert regrade("as-data").trace(0).steps[0]["correct"] is False


def test_a_chain_of_one_s_own_is_regraded_only_if_it_is_named(capsys, monkeypatch):
    Path("regraded_chain.py").write_text(
        "from pcsubq import Chain\n"
        "from pcsubq.strategies.baselines import ZeroShotCot\n"
        "mine = Chain('mine', [ZeroShotCot()])\n"
    )
    monkeypatch.syspath_prepend(Path.cwd())
    with LoopbackServer(uneven) as server:
        evaluate("problems.jsonl", "own", strategy="regraded_chain:mine", **served(server))
    module = __import__("regraded_chain")
    monkeypatch.setattr(module.mine.steps[0], "read", lambda answer, known: 0)
    assert regrade("own").earlier == {}
    assert "mine is your own chain" in capsys.readouterr().err
    run = regrade("own", strategy="regraded_chain:mine")
    assert run.earlier["mine"].corrected.recall > run["mine"].corrected.recall == 0


def test_what_can_t_be_regraded_is_refused():
    with pytest.raises(InputError, match=r"has no few-shot\. It has pc-subq, "):
        regrade("misread", strategy="few-shot")
    Path("misread/replies.sqlite").unlink()
    with pytest.raises(InputError, match=r"has no replies\.sqlite"):
        regrade("misread")
    assert Run("misread")["pc-subq"].grading == 1


def test_the_command():
    done = pcsubq("regrade", "misread")
    assert done.returncode == 0, done.stderr
    assert "Before and after regrading" in done.stdout
    waiting = sum(run["needs_calls"] for run in summary_of(Path("misread"))["runs"])
    assert f"new calls are needed for {waiting} rows" in done.stdout
    assert json.loads(Path("misread/run.json").read_text())["format"] == 2
