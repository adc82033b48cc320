import json
import os
import subprocess
import sys
import zlib

import pytest

import pcsubq
from tests.support.flawless import flawless_reply
from tests.support.runs import generated_rows, write_lines
from tests.support.server import LoopbackServer, Response, completion

inspect_log = pytest.importorskip("inspect_ai.log", reason="needs the inspect extra")


def erratic(prompt):
    """Mostly flawless; now and then wrong, unreadable or cut off, but the same for a prompt."""
    reply = flawless_reply(prompt)
    if "Do the arrows show it" not in prompt:
        return reply
    slips = ["Answer: 1", "Answer: who knows", Response("It needs", finish_reason="length")]
    return [*slips, *[reply] * 6][zlib.crc32(prompt.encode()) % 9]


def inspect_eval(folder, server, *arguments):
    environment = {"LOCAL_BASE_URL": server.url, "LOCAL_API_KEY": "none"}
    command = [sys.executable, "-m", "inspect_ai._cli.main", "eval", *arguments]
    done = subprocess.run(
        [*command, "--model=openai-api/local/m", f"--log-dir={folder}", "--display=none"],
        env=os.environ | environment,
        cwd=folder.parent,
        capture_output=True,
        text=True,
        timeout=300,
        check=False,
    )
    assert done.returncode == 0, done.stderr
    (path,) = folder.glob("*.eval")
    log = inspect_log.read_eval_log(path)
    assert log.status == "success", log.error
    return log, {name: metric.value for name, metric in log.results.scores[0].metrics.items()}


def test_inspect_gives_the_scores_and_makes_the_calls_of_pcsubq_eval(tmp_path):
    with LoopbackServer(erratic) as server:
        pcsubq.evaluate("sample", out=tmp_path / "run", model="server/m", base_url=server.url)
        ours = sorted(server.prompts)
    with LoopbackServer(erratic) as server:
        arguments = ["pcsubq/corr2cause", "-T", "dataset=sample"]
        log, metrics = inspect_eval(tmp_path / "logs", server, *arguments)
        assert sorted(server.prompts) == ours

    (run,) = json.loads((tmp_path / "run/summary.json").read_text())["runs"]
    assert 0 < run["published"]["f1"] < 1
    for name in ("f1", "precision", "recall", "accuracy"):
        assert metrics[name] == pytest.approx(run["published"][name])
        assert metrics[f"corrected_{name}"] == pytest.approx(run["corrected"][name])
    assert metrics["usable"] == pytest.approx(run["usable"])
    for step in run["steps"]:
        for name in ("follows", "correct_precision", "follows_recall", "first_slips", "cut_off"):
            assert metrics.get(f"step_{step['number']}_{name}", 0) == pytest.approx(step[name] or 0)
    assert metrics["step_8_rows_lost"] == run["unreadable"] + run["cut_off"] > 0
    assert metrics["step_3_follows"] == 1
    assert 0 < metrics["step_8_follows"] < 1

    last = log.samples[-1]
    assert [message.role for message in last.messages].count("assistant") == 8
    assert "Step 5, Orient the v-structures" in last.scores["causal_scorer"].explanation


def test_a_failed_call_leaves_its_sample_unscored_and_labels_may_be_a_list(tmp_path):
    rows = generated_rows(6)
    rows[5]["label"] = 2
    too_long = {"error": {"message": "Too long.", "code": "context_length_exceeded"}}
    failures = [
        Response("", finish_reason="content_filter"),
        Response(status=400, body=too_long),
        Response(body=completion("", None) | {"usage": None}),
    ]

    def respond(prompt):
        for row, failure in zip(rows[1:], failures, strict=False):
            if row["hypothesis"] in prompt:
                return failure
        return flawless_reply(prompt)

    arguments = ["pcsubq/corr2cause", "-T", f"dataset={write_lines(tmp_path / 'p.jsonl', rows)}"]
    arguments += ["-T", "strategy=zero-shot", "-T", "labels=neutral,entailment,contradiction"]
    with LoopbackServer(respond) as server:
        log, metrics = inspect_eval(tmp_path / "logs", server, *arguments)
    (scores,) = log.results.scores
    assert (scores.scored_samples, scores.unscored_samples) == (3, 3)
    assert metrics["accuracy"] == metrics["usable"] == 1
    assert "filter" in log.samples[1].scores["causal_scorer"].explanation


def test_generated_problems_with_another_solver_and_fresh_replies_each_epoch(tmp_path):
    arguments = ["pcsubq/generated", "-T", "count=6", "-T", "variables=4", "--epochs", "2"]
    arguments += ["--solver", "pcsubq/pcsubq_strategy", "-S", "name=pc-subq-plus"]
    with LoopbackServer(flawless_reply) as server:
        _, metrics = inspect_eval(tmp_path / "logs", server, *arguments)
        assert len(server.prompts) == 2 * len(set(server.prompts))
    assert metrics["accuracy"] == metrics["step_4_correct"] == 1


def test_hidden_causes_are_generated_and_the_rows_that_flip_are_scored(tmp_path):
    arguments = ["pcsubq/generated", "-T", "count=12", "-T", "variables=5"]
    arguments += ["-T", "hidden_causes=true", "-T", "strategy=pc-subq-plus"]
    with LoopbackServer(flawless_reply) as server:
        _, metrics = inspect_eval(tmp_path / "logs", server, *arguments)
    names = "flips_accuracy", "stays_1_accuracy", "flip_balanced"
    assert [metrics[name] for name in names] == [0, 1, 0.5]


def test_a_silent_file_needs_a_reading(tmp_path):
    from pcsubq.integrations.inspect_tasks import corr2cause

    premise = "A correlates with C. B correlates with C. A is independent of B."
    path = write_lines(tmp_path / "p.jsonl", [{"premise": premise, "hypothesis": "A causes C."}])
    with pytest.raises(pcsubq.InputError, match="doesn't say whether there may be hidden"):
        corr2cause(str(path))
    assert corr2cause(str(path), hidden_causes=False).dataset[0].metadata["hidden_causes"] is False
