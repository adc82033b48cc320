"""Whole runs through `evaluate`, against a real HTTP server."""

import asyncio
import json
import re
import sqlite3
from contextlib import closing
from threading import Barrier

import pytest
from sklearn.metrics import accuracy_score, f1_score

from pcsubq.answers.problem import Problem
from pcsubq.api.evaluate import estimate, evaluate
from pcsubq.api.run import Run
from pcsubq.errors import InputError, LimitError
from tests.support.flawless import flawless_reply, last_question
from tests.support.runs import (
    erratic_reply,
    generated_rows,
    is_step,
    results_of,
    served,
    summary_of,
    write_lines,
    write_problems,
)
from tests.support.server import LoopbackServer, Response
from tests.support.shared import shared_file

UNREADABLE = {"premise": "The moon hums at dusk.", "hypothesis": "A causes B.", "label": 0}
CONTRADICTORY = {
    "premise": "A correlates with B. A is independent of B.",
    "hypothesis": "A causes B.",
    "label": 0,
}


@pytest.fixture
def problems(tmp_path):
    return write_problems(tmp_path / "problems.jsonl")


@pytest.fixture
def out(tmp_path):
    return tmp_path / "run"


@pytest.mark.parametrize(("split", "f1", "wrong"), [("v1", 0.948, 37), ("v2", 0.952, 18)])
def test_exact_on_the_benchmark(split, f1, wrong, out):
    run = evaluate(shared_file(f"corr2cause/{split}_test.csv"), out)
    scores = run["exact"]
    assert (round(scores.published.f1, 3), scores.corrected.f1) == (f1, 1)
    assert scores.published.premises == 21
    assert sum(result.label != result.corrected_label for result in run.results()) == wrong
    if split == "v1":  # the paper's Figure 6 has no F1 for these sizes
        sizes = scores.published.by_variables
        assert [size for size, metrics in sizes.items() if metrics.f1 is None] == [2, 4]


def test_calls_on_the_benchmark_are_within_the_design_s_bounds(out):
    v2 = shared_file("corr2cause/v2_test.csv")
    expected = estimate(v2, strategy="pc-subq,pc-subq-plus").strategies
    assert expected["pc-subq"].calls <= 1309
    with LoopbackServer(flawless_reply, record=False) as server:
        run = evaluate(v2, out, strategy="pc-subq-plus", **served(server))
    assert run["pc-subq-plus"].calls == server.count == expected["pc-subq-plus"].calls <= 278
    assert run["pc-subq-plus"].corrected.verdict_accuracy == 1


def test_summary_follows_from_results_by_scikit_learn(tmp_path, out):
    rows = generated_rows(count=90, variables=(3, 5))
    for row in rows[::9]:
        row.update(label=1 - row["label"])
    problems = write_lines(tmp_path / "p.jsonl", rows)
    with LoopbackServer(erratic_reply) as server:
        evaluate(problems, out, **served(server))
    (summary,) = summary_of(out)["runs"]
    results = results_of(out)
    assert [result["index"] for result in results] == list(range(90))
    for status in ("unreadable", "cut_off"):
        unusable = [result for result in results if result["status"] == status]
        assert 0 < len(unusable) == summary[status]
        assert {result["prediction"] for result in unusable} == {None}

    def check(scores, group, column):
        labels = [result[column] for result in group]
        said = [-1 if r["prediction"] is None else r["prediction"] for r in group]
        f1 = f1_score(labels, said, labels=[1], average="micro", zero_division=0)
        assert scores["rows"] == len(group)
        assert scores["accuracy"] == pytest.approx(accuracy_score(labels, said))
        assert scores["f1"] == (pytest.approx(f1) if any(labels) else None)

    for name, column in (("published", "label"), ("corrected", "corrected_label")):
        scores = summary[name]
        check(scores, results, column)
        check(scores["usable_only"], [r for r in results if r["status"] == "answered"], column)
        for facet in ("relation", "variables"):
            assert scores[f"by_{facet}"].keys() == {str(result[facet]) for result in results}
            for value, group in scores[f"by_{facet}"].items():
                check(group, [r for r in results if str(r[facet]) == value], column)
    assert summary["published"]["f1"] != summary["corrected"]["f1"]


def test_the_first_slip_is_found_and_later_steps_still_follow(problems, out):
    def forgets_the_v_structures(prompt):
        return "Answer: none" if is_step(5, prompt) else flawless_reply(prompt)

    with LoopbackServer(flawless_reply) as server:
        flawless = evaluate(problems, out / "flawless", **served(server))
    with LoopbackServer(forgets_the_v_structures) as server:
        scores = evaluate(problems, out / "slipping", **served(server))["pc-subq"]
    with_arrows = sum(bool(flawless.trace(index).true_graph.directed) for index in range(24))
    assert with_arrows > 0
    assert [step.first_slip_rows for step in scores.steps] == [0, 0, 0, 0, with_arrows, 0, 0, 0]
    assert scores.steps[4].first_slips == with_arrows / 6  # six rows share each premise's answer
    assert [step.follows for step in scores.steps[4:]] == [1 - with_arrows / 24, 1, 1, 1]
    assert (scores.graph.premises, scores.graph.skeleton_f1, scores.graph.arrows_f1) == (4, 1, 0)
    assert flawless["pc-subq"].graph.exact_match > scores.graph.exact_match


def test_each_strategy_is_charged_for_the_calls_it_needs(problems, out):
    names = ["pc-subq", "pc-subq+paraphrased", "zero-shot"]
    with LoopbackServer(flawless_reply) as server:
        together = evaluate(problems, out / "all", strategy=names, **served(server))
        assert len(set(server.prompts)) == server.count == together.paid.calls
        assert server.count < sum(scores.calls for scores in together)
        expected = estimate(problems, strategy=names)
        assert expected.total.calls == server.count
        for number, name in enumerate(names):
            alone = evaluate(problems, out / str(number), strategy=name, **served(server)).paid
            scores = together[name]
            assert scores.calls == alone.calls == expected.strategies[name].calls
            assert scores.prompt_tokens == alone.prompt_tokens
            assert scores.reply_tokens == alone.reply_tokens


def test_the_folder_records_each_prompt_as_sent_and_each_step_once(problems, out):
    with LoopbackServer(flawless_reply) as server:
        run = evaluate(problems, out, **served(server))
    calls = dict(call for index in range(24) for call in run.calls(index))
    assert calls.keys() == set(server.prompts)
    assert all(reply.text == flawless_reply(prompt) for prompt, reply in calls.items())
    with closing(sqlite3.connect(out / "graded.sqlite")) as db:
        assert db.execute("SELECT count(*) FROM steps").fetchone()[0] <= 4 * 7 + 24
    manifest = json.loads((out / "run.json").read_text())
    assert (manifest["format"], len(manifest["dataset_sha256"])) == (2, 64)
    assert len(manifest["strategies"]["pc-subq"]["templates"]) == 8


def test_a_login_in_the_address_reaches_no_file(problems, out):
    with LoopbackServer(flawless_reply) as server:
        address = server.url.replace("//", "//me:hunter2@")
        evaluate(problems, out, strategy="zero-shot", **served(server) | {"base_url": address})
    assert not [file for file in out.iterdir() if b"hunter2" in file.read_bytes()]


def test_calls_stay_busy_across_premises_in_a_sorted_file(tmp_path, out):
    problems = write_problems(tmp_path / "p.jsonl", count=180, per_premise=30, variables=(6, 6))
    second_step_seen = set()
    everyone_waits = Barrier(6, timeout=30)

    def respond(prompt):
        if is_step(2, prompt) and prompt not in second_step_seen:
            second_step_seen.add(prompt)
            everyone_waits.wait()  # passes only if all six premises are in flight at once
        return flawless_reply(prompt)

    with LoopbackServer(respond) as server:
        assert evaluate(problems, out, concurrency=6, **served(server)).complete
    assert len(second_step_seen) == server.most_at_once == 6
    assert not everyone_waits.broken


def test_rows_with_no_exact_verdict_go_to_the_model_and_are_counted(tmp_path, out):
    rows = generated_rows(6)
    problems = write_lines(tmp_path / "p.jsonl", [*rows, UNREADABLE, CONTRADICTORY])
    with LoopbackServer(lambda prompt: "Answer: 0") as server:
        run = evaluate(problems, out, strategy=["exact", "zero-shot", "pc-subq"], **served(server))
    assert any("The moon hums" in prompt for prompt in server.prompts)
    for scores in run:
        assert scores.no_verdict == {"contradictory": 1, "unreadable": 1}
        assert (scores.published.rows, scores.corrected.rows) == (8, 6)
    assert (run["exact"].unreadable, run["exact"].published.accuracy) == (2, 6 / 8)
    assert {step["follows"] for step in run.trace(6, "pc-subq").steps} == {None}
    assert "no corrected label, for 2 rows" in str(run)


def test_a_search_that_runs_out_of_time_leaves_its_row_ungraded(problems, out, monkeypatch):
    slow = json.loads(problems.read_text().splitlines()[3])
    solve = Problem.verdict.func

    def verdict(problem):
        asked = problem.premise_text, problem.hypothesis_text
        if problem.hypothesis and asked == (slow["premise"], slow["hypothesis"]):
            raise LimitError("The search ran out of time.")
        return solve(problem)

    monkeypatch.setattr(Problem, "verdict", property(verdict))
    with LoopbackServer(flawless_reply) as server:
        run = evaluate(problems, out, strategy=["exact", "pc-subq"], **served(server))
    assert run.complete
    assert [scores.no_verdict for scores in run] == [{"limit": 1}] * 2
    assert run.trace(3, "pc-subq").result.prediction is not None


def test_a_dataset_with_no_labels_is_scored_against_the_engine(tmp_path, out):
    rows = ({key: row[key] for key in ("premise", "hypothesis")} for row in generated_rows())
    run = evaluate(write_lines(tmp_path / "p.jsonl", rows), out, strategy="majority")
    assert (run["majority"].published.f1, run["majority"].published.rows) == (None, 0)
    assert run["majority"].corrected.accuracy == pytest.approx(2 / 3)
    assert "published" not in str(run)


def test_a_teacher_forced_run_is_marked_and_never_compared(problems, out):
    with LoopbackServer(flawless_reply) as server:
        run = evaluate(
            problems, out, strategy="exact,pc-subq", teacher_forcing=True, **served(server)
        )
    assert [entry["teacher_forced"] for entry in summary_of(out)["runs"]] == [False, True]
    assert all(r["teacher_forced"] == (r["strategy"] == "pc-subq") for r in results_of(out))
    lines = [line for line in str(run).splitlines() if "pc-subq" in line]
    assert lines
    assert all("pc-subq (teacher-forced)" in line for line in lines)
    with pytest.raises(InputError, match="teacher-forced"):
        run.compare("pc-subq", "exact")


def test_the_reading_of_tool_is_graded(problems, out):
    def misreads_one_premise(prompt):
        return "{}" if first_premise in last_question(prompt) else flawless_reply(prompt)

    first_premise = json.loads(problems.read_text().splitlines()[0])["premise"]
    with LoopbackServer(misreads_one_premise) as server:
        run = evaluate(problems, out, strategy="tool", **served(server))
    assert (run["tool"].reading_accuracy, run["tool"].unreadable) == (18 / 24, 6)
    assert run["tool"].corrected.verdict_accuracy == 18 / 24
    assert "read rightly: 75.0%" in str(run)
    assert re.search(r"1\. Read the premise +3/4 +100\.0%", str(run))


def test_the_paper_suite_keeps_its_stories_out_of_the_scores(problems, out):
    with LoopbackServer(lambda prompt: "Answer: 0") as server:
        run = evaluate(problems, out, suite="paper", limit="25%", **served(server))
    assert len(run) == 9
    assert {scores.rows for scores in run} == {6}
    assert len(results_of(out)) == 54
    assert any("ice cream" in last_question(prompt).lower() for prompt in server.prompts)


def test_votes_and_second_calls_are_counted_and_foreseen(problems, out):
    options = {"strategy": "pc-subq-plus", "samples": 3, "two_calls": True, "limit": 4}
    with LoopbackServer(flawless_reply) as server:
        run = evaluate(problems, out, **options, **served(server))
    assert run["pc-subq-plus"].calls == server.count == estimate(problems, **options).total.calls
    assert {request.body["temperature"] for request in server.requests} == {0.7}


def test_an_estimate_takes_the_settings_of_a_model_and_sends_nothing(problems):
    with LoopbackServer(flawless_reply) as server:
        settings = {"model": "server/double", "base_url": server.url, "system": "Be brief."}
        expected = estimate(problems, strategy="zero-shot", max_calls=5, **settings)
    assert (expected.total.calls, server.count) == (24, 0)


def test_a_run_in_python(problems, out):
    async def in_a_notebook():
        with LoopbackServer(lambda prompt: Response("Answer: 1")) as server:
            return evaluate(problems, out, strategy=["exact", "zero-shot"], **served(server))

    run = asyncio.run(in_a_notebook())
    assert run.strategies == ("exact", "zero-shot")
    assert Run(out).scores == run.scores
    gap = run.compare("exact", "zero-shot")
    assert (gap.rows, gap.premises, gap.accuracy.value) == (24, 4, pytest.approx(2 / 3))
    frame = run.to_dataframe()
    assert frame.groupby("strategy")["prediction"].sum().to_dict() == {"exact": 8, "zero-shot": 24}
    assert list(run.to_dataframe("scores")["corrected_f1"]) == [1, 0.5]
    assert "<svg" in run._repr_html_()
    assert "<script" not in run._repr_html_()
    with pytest.raises(InputError, match="exact, zero-shot"):
        run.trace(0)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"strategy": "pc-subq"}, "needs a model"),
        ({"strategy": "guess"}, "no strategy 'guess'"),
        ({"suite": "mine"}, "no suite"),
        ({"base_url": "http://127.0.0.1:1/v1"}, "needs a model"),
        ({"model": "server/double"}, "base_url="),
        ({"samples": 0}, "samples="),
        ({"concurrency": 0}, "concurrency="),
        ({"limit": "lots"}, "limit="),
    ],
)
def test_bad_arguments_are_refused_before_a_folder_is_made(arguments, cause, problems, out):
    with pytest.raises(InputError, match=cause):
        evaluate(problems, out, **arguments)
    assert not out.exists()
